package cli_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/borough/borough"
	"github.com/borough/borough/internal/testdir"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"borough": func() { borough.Main() }})
}

func runScripts(t *testing.T, dir string, env ...string) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir: dir, RequireExplicitExec: true,
		Setup: func(e *testscript.Env) error {
			e.Vars = append(append(e.Vars, env...), "GORACE=atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"fails": fails, "same": same, "rows": rows, "cut": cut, "await": await,
		},
	})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

func TestScriptsOnARealTown(t *testing.T) {
	runScripts(t, "testdata/real", "MAP="+testdir.File(t, "towns/liechtenstein.osm.pbf"))
}

// fails STATUS PATTERN ARGS... runs borough, which must exit so, with a message of a line or two that matches.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	exit, ok := errors.AsType[*exec.ExitError](ts.Exec("borough", args[2:]...))
	if !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", exit, args[0])
	}
	message := ts.ReadFile("stderr")
	if !regexp.MustCompile(args[1]).MatchString(message) || strings.Count(message, "\n") > 2 {
		ts.Fatalf("want at most two lines that match %s", args[1])
	}
}

func jsonField(ts *testscript.TestScript, file, key string) string {
	var object map[string]json.RawMessage
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(file)), &object))
	if object[key] == nil {
		ts.Fatalf("%s has no %s", file, key)
	}
	return string(object[key])
}

// same KEY FILE FILE compares a field of two JSON objects.
func same(ts *testscript.TestScript, negated bool, args []string) {
	if a, b := jsonField(ts, args[1], args[0]), jsonField(ts, args[2], args[0]); (a == b) == negated {
		ts.Fatalf("%s is %s and %s", args[0], a, b)
	}
}

// rows FILE N COLUMN=PATTERN... counts the rows of a CSV file in which each cell matches in full. N may be FILE:KEY, for a
// field of a JSON object.
func rows(ts *testscript.TestScript, negated bool, args []string) {
	all, err := csv.NewReader(strings.NewReader(ts.ReadFile(args[0]))).ReadAll()
	ts.Check(err)
	header, found := all[0], all[1:]
	for _, condition := range args[2:] {
		name, pattern, _ := strings.Cut(condition, "=")
		column, matcher := slices.Index(header, name), regexp.MustCompile("^("+pattern+")$")
		if column < 0 {
			ts.Fatalf("%s has no column %s", args[0], name)
		}
		found = slices.DeleteFunc(found, func(row []string) bool { return !matcher.MatchString(row[column]) })
	}
	want := args[1]
	if file, key, ok := strings.Cut(want, ":"); ok {
		want = jsonField(ts, file, key)
	}
	if (strconv.Itoa(len(found)) == want) == negated {
		ts.Fatalf("%d rows match, against %s", len(found), want)
	}
}

// cut FROM TO copies the first half of a file.
func cut(ts *testscript.TestScript, _ bool, args []string) {
	data := ts.ReadFile(args[0])
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(data[:len(data)/2]), 0o600))
}

// await FILE waits for a program in the background to write a file.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		}
	}
	ts.Fatalf("%s never appeared", args[0])
}
