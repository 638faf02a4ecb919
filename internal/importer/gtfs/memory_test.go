package gtfs

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// heapWatch notes the most memory that is live whenever another stretch of a file has been read.
type heapWatch struct {
	io.ReadCloser
	every, since int
	peak         *uint64
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools take two
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func (w *heapWatch) Read(to []byte) (int, error) {
	n, err := w.ReadCloser.Read(to)
	if w.since += n; w.since >= w.every || err != nil {
		w.since, *w.peak = 0, max(*w.peak, liveHeap())
	}
	return n, err
}

// The feed has 20 calls to a trip, listed call by call so that no trip's rows are together. With BOROUGH_SOAK it is the size of Germany's.
func TestMemoryFollowsTheTownAndNotTheFeed(t *testing.T) {
	stops, trips := 20_000, 20_000
	if os.Getenv("BOROUGH_SOAK") != "" {
		stops, trips = 600_000, 2_000_000
	}
	small, peak := plain(), uint64(0)
	rest := map[string]func(w *bufio.Writer){
		stopsFile: func(w *bufio.Writer) {
			for i := range stops {
				fmt.Fprintf(w, "de:%d,Stop %[1]d,%d.%03d,%d.%03d\n", i, 48+i%7, i%997, 6+i%9, i%991)
			}
		},
		tripsFile: func(w *bufio.Writer) {
			for i := range trips {
				fmt.Fprintf(w, "r,week,trip-%d\n", i)
			}
		},
		stopTimesFile: func(w *bufio.Writer) {
			for call := range 20 {
				times, sequence := fmt.Sprintf(",09:%02d:00,09:%02[1]d:30,de:", call), fmt.Sprintf(",%d\n", call)
				for i := range trips {
					w.WriteString("trip-" + strconv.Itoa(i) + times + strconv.Itoa((i*20+call)%stops) + sequence)
				}
			}
		},
	}
	src := &source{path: "country", files: map[string]entry{}}
	for name, text := range small {
		src.files[name] = entry{open: func() (io.ReadCloser, error) {
			if rest[name] == nil {
				return io.NopCloser(strings.NewReader(text)), nil
			}
			r, w := io.Pipe()
			go func() {
				buffered := bufio.NewWriterSize(w, 64<<10)
				buffered.WriteString(text)
				rest[name](buffered)
				w.CloseWithError(buffered.Flush())
			}()
			return &heapWatch{ReadCloser: r, every: trips * 200, peak: &peak}, nil
		}}
	}
	before := liveHeap()
	transit, report, err := readFeeds([]*feed{{source: src, name: "country", area: newArea(village()), budget: newBudget()}}, nil)
	must(t, err)
	wantRuns(t, transit, "r: A 08:00, B 08:02, C 08:10")
	grown := (int64(peak) - int64(before)) >> 10
	t.Logf("the heap grew by %d KiB for:%s", grown, report.Text)
	if grown > 400 {
		t.Errorf("the heap grew by %d KiB", grown)
	}
}
