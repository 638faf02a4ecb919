package server

import (
	"context"
	"flag"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs/save"
	"github.com/borough/borough/internal/launch"
	"github.com/borough/borough/internal/server/scene"
)

var benchCitizens = flag.Int("citizens", 20_000, "the population for BenchmarkWatching")

// BenchmarkWatching runs the same day flat out three ways: bare, as borough run does; served, with no page; and watched
// by a client that asks for frames of the whole town as fast as they come, and polls as a page does.
func BenchmarkWatching(b *testing.B) {
	c := open(b, launch.Spec{Citizens: *benchCitizens})
	var dawn save.Snapshot
	if err := dawn.Take(c.World()); err != nil {
		b.Fatal(err)
	}
	s := start(b, c, paused)
	between := func(do func() error) {
		if err := s.loop.Change(b.Context(), do); err != nil {
			b.Fatal(err)
		}
	}
	rewind := func() {
		between(func() error {
			defer s.scene.Rewind()
			return dawn.Restore(c.World())
		})
	}
	var bare, served, watched time.Duration
	var frames, bytes atomic.Int64
	day := func(total *time.Duration, run func()) {
		began := time.Now()
		run()
		*total += time.Since(began)
	}
	for b.Loop() {
		rewind()
		day(&bare, func() { between(func() error { return c.Run(core.TicksPerDay) }) })
		rewind()
		day(&served, func() { s.step(core.TicksPerDay) })
		rewind()
		stop := s.actAsPage(&frames, &bytes)
		day(&watched, func() { s.step(core.TicksPerDay) })
		stop()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(bare.Seconds()/float64(b.N), "bare-s/day")
	b.ReportMetric(served.Seconds()/float64(b.N), "served-s/day")
	b.ReportMetric(watched.Seconds()/float64(b.N), "watched-s/day")
	b.ReportMetric(100*(watched.Seconds()/bare.Seconds()-1), "%slower")
	b.ReportMetric(float64(frames.Load())/watched.Seconds(), "frames/s")
	b.ReportMetric(float64(bytes.Load())/watched.Seconds()/1000, "kB/s")
}

// actAsPage loads the town, and then watches it until stop is called.
func (s *site) actAsPage(frames, bytes *atomic.Int64) (stop func()) {
	page, view := s.watch(), scene.View{Box: everywhere.Box}
	page.look(view)
	ctx, cancel := context.WithCancel(s.t.Context())
	var clients sync.WaitGroup
	clients.Go(func() {
		for page.request(view) == nil {
			_, message, _ := page.socket.Read(ctx)
			frames.Add(1)
			bytes.Add(int64(len(message)))
		}
	})
	for path, period := range map[string]time.Duration{"disasters": 700, "chirps": 1000, "figures": 1500, "landmarks": 2000} {
		clients.Go(func() {
			request := must(http.NewRequestWithContext(ctx, http.MethodGet, s.web.URL+"/api/"+path, nil))
			for ctx.Err() == nil {
				if response, err := s.web.Client().Do(request); err == nil {
					n, _ := io.Copy(io.Discard, response.Body)
					bytes.Add(n)
					response.Body.Close()
				}
				select {
				case <-time.After(period * time.Millisecond):
				case <-ctx.Done():
				}
			}
		})
	}
	return func() {
		cancel()
		_ = page.socket.CloseNow()
		clients.Wait()
	}
}
