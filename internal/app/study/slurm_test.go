//go:build unix

package study_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// onSlurm returns a desk if .ci/slurm has started its cluster, whose arrays hold four tasks. No other cluster is used.
func onSlurm(t *testing.T, study string) *desk {
	t.Helper()
	if os.Getenv("BOROUGH_TEST_SLURM") == "" {
		t.Skip("this test needs the Slurm cluster that .ci/slurm starts")
	}
	return newDesk(t, study)
}

// queued returns how many tasks of a test's own job name are in the queue.
func (d *desk) queued() int {
	out, err := exec.Command("squeue", "--noheader", "--array", "--name", d.Name()).Output()
	d.must(err)
	return strings.Count(string(out), "\n")
}

// submit starts the study. Its one option for sbatch shows that they pass through, since queued depends on it.
func (d *desk) submit(out string, flags ...string) *process {
	return d.start(out, append(flags, "--on", "slurm", "--", "--job-name", d.Name())...)
}

func TestSlurmGivesTheSameTablesAsThisMachine(t *testing.T) {
	d := onSlurm(t, withAwkwardNames("input = 'a map.json'\ndays = 0.5\nseeds = 2\n[[variant]]\nname = 'close'\nscenario = 'close.toml'\n"+
		"[[variant]]\nname = 'flood'\nscenario = 'flood.toml'\n"))
	d.write("a map.json", village())
	d.write("close.toml", closeWest)
	d.write("flood.toml", flood)
	const out = `it's "100%j" $(touch oops) ü`
	if output := d.submit(out).ends(0, "an array of 2", "10 of 10 runs ended"); strings.Count(output, "an array of 4") != 2 {
		t.Errorf("want ten runs in arrays of 4, 4 and 2:\n%s", output)
	}
	d.start("local").ends(0)
	d.sameTables(out, "local")
	if exists(d.at("oops")) {
		t.Error("a name was run as a command")
	}
}

func TestSlurmReportsAFailedRunAndRepeatsOnlyIt(t *testing.T) {
	d := onSlurm(t, small)
	d.write("fail-2", "")
	d.submit(`back\slash`).ends(1, `"turned" failed with seed 2`, "the saboteur struck")
	d.remove("fail-2")
	d.started()
	d.submit(`back\slash`, "--jobs", "1").ends(0, "an array of 1")
	if got := d.started(); !slices.Equal(got, []string{"2"}) {
		t.Errorf("ran seeds %v again, want only 2", got)
	}
}

func TestSlurmJobsAreCancelledByCtrlC(t *testing.T) {
	d := onSlurm(t, small)
	d.write("hold-1", "")
	p := d.submit("out")
	d.awaitHeld(1)
	if d.queued() == 0 {
		t.Fatal("the job's name did not reach sbatch")
	}
	d.must(p.Process.Signal(syscall.SIGINT))
	p.ends(1, "Cancelled Slurm jobs", "interrupted")
	d.await("the queue is empty", func() bool { return d.queued() == 0 })
}

func TestSlurmSaysWhyItEndedARun(t *testing.T) {
	d := onSlurm(t, strings.Replace(small, "seeds = 3", "seeds = 1", 1))
	d.write("hold-1", "")
	p := d.submit("100%j")
	d.awaitHeld(1)
	d.must(exec.Command("scancel", "--name", t.Name()).Run())
	p.ends(1, "CANCELLED", "2 runs failed")
}

func TestSlurmJobsOfAKilledStudyAreTakenUpAgain(t *testing.T) {
	d := onSlurm(t, strings.Replace(small, "seeds = 3", "seeds = 2", 1))
	d.write("hold-2", "")
	p := d.submit("out")
	d.awaitHeld(2)
	d.must(p.Process.Kill())
	p.ends(-1)

	d.must(os.Symlink("out", d.at("same")))
	d.env = []string{"LOG=" + d.at("log")}
	p = d.launch("", "sh", "-c", `exec "$0" study study.toml --out same --on slurm 2>"$LOG"`, d.program)
	d.await("it has found the jobs", func() bool { return exists(d.at("log")) && strings.Contains(d.read("log"), "Waiting for Slurm jobs") })
	d.remove("hold-2")
	p.ends(0)
	if got := d.started(); len(got) != 4 {
		t.Errorf("four runs took the starts %v", got)
	}
}

func TestSlurmJobsOfAChangedStudyAreCancelled(t *testing.T) {
	d := onSlurm(t, strings.Replace(small, "seeds = 3", "seeds = [7]", 1))
	d.write("hold-7", "")
	p := d.submit("out")
	d.awaitHeld(7)
	d.must(p.Process.Kill())
	p.ends(-1)
	d.write("study.toml", strings.Replace(small, "seeds = 3", "seeds = [8]", 1))
	d.submit("out").ends(0, "Cancelling Slurm jobs from before the study changed")
}

func TestSlurmRefusingAnOptionIsAnError(t *testing.T) {
	onSlurm(t, small).start("out", "--on", "slurm", "--", "--partition=none").ends(1, "sbatch failed", "nvalid partition")
}

func TestSlurmReadsTimetablesFromTheStudysFolder(t *testing.T) {
	d := onSlurm(t, withTimetables)
	d.writeTimetables()
	d.submit("cluster").ends(0, "4 of 4 runs ended")
	d.start("local").ends(0)
	d.sameTables("cluster", "local")
}
