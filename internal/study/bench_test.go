//go:build unix

package study_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/borough/borough/internal/testdir"
)

// BenchmarkTwentyRuns reports the time of a whole study on two cores, with its check and its report, as a ratio to the
// summed times of its runs' own commands with one worker each.
func BenchmarkTwentyRuns(b *testing.B) {
	measure := func(b *testing.B, town, target string) {
		d := newDesk(b, town+"\ndays = 3\nseeds = 10\n[[variant]]\nname = 'close'\nscenario = 'close.toml'\n")
		d.write("close.toml", strings.Replace(closeWest, "way/2", target, 1))
		d.env = []string{"GOMAXPROCS=2"}
		var together, apart time.Duration
		for i := 0; b.Loop(); i++ {
			out, start := fmt.Sprint("out", i), time.Now()
			d.start(out).ends(0, "20 to do")
			together += time.Since(start)
			for _, r := range d.table(out + "/runs.csv") {
				start = time.Now()
				d.launch(out, d.program, append(strings.Fields(r["command"])[1:], "--workers", "1")...).ends(0, r["hash"])
				apart += time.Since(start)
			}
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(together.Seconds()/float64(b.N), "study-s")
		b.ReportMetric(apart.Seconds()/float64(b.N), "summed-s")
		b.ReportMetric(together.Seconds()/apart.Seconds(), "ratio")
	}
	b.Run("generated", func(b *testing.B) { measure(b, "citizens = 30000", "school/1") })
	b.Run("Liechtenstein", func(b *testing.B) {
		measure(b, fmt.Sprintf("input = %q", testdir.File(b, "towns/liechtenstein.osm.pbf")), "way/44963556")
	})
}
