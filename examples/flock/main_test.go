package main

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/borough/borough/ecs"
)

// agreement is 1 when all neighbours fly the same way, and near 0 when they fly at random. It compares every pair.
func agreement(w *ecs.World) float64 {
	pos, vel := ecs.Reads[position](w).Lookup(w), ecs.Reads[velocity](w).Lookup(w)
	var birds []bird
	for _, e := range w.Query().AppendEntities(w, nil) {
		p, _ := pos.Get(e)
		v, _ := vel.Get(e)
		birds = append(birds, bird{vector(p), vector(v)})
	}
	sum, pairs := 0.0, 0.0
	for i, a := range birds {
		for _, b := range birds[:i] {
			if a.pos.plus(b.pos, -1).squared() < sight*sight {
				sum += (a.vel.X*b.vel.X + a.vel.Y*b.vel.Y) / (speed * speed)
				pairs++
			}
		}
	}
	return sum / pairs
}

func TestNeighboursComeToFlyTogetherAlikeWithAnyNumberOfWorkers(t *testing.T) {
	hashes := map[uint64]bool{}
	for _, workers := range []int{1, 4} {
		w := newFlock(2100, workers)
		defer w.Close()
		before := agreement(w)
		if err := w.Run(60); err != nil {
			t.Fatal(err)
		}
		if after := agreement(w); before > 0.1 || after < 0.8 {
			t.Errorf("agreement went from %.2f to %.2f, want from under 0.1 to over 0.8", before, after)
		}
		hashes[w.Hash()] = true
	}
	if len(hashes) != 1 {
		t.Error("the number of workers changed the flock")
	}
}

func TestTheInspectorShowsTheSystemsWhileTheFlockFlies(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error, 1)
	go func() { ended <- run(ctx, newFlock(100, 2), listener) }()

	response, err := http.Get("http://" + listener.Addr().String() + "/?view=systems")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(page), `href="#steer"`) {
		t.Errorf("the page does not show that fly waits for steer: %v\n%s", err, page)
	}
	stop()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

func BenchmarkScaling(b *testing.B) {
	w := newFlock(5000, 1)
	w.StartProfiling(b.Context())
	for b.Loop() {
		if err := w.Run(1); err != nil {
			b.Fatal(err)
		}
	}
	b.Log(w.Timings())
}
