package game

import (
	"testing"

	"github.com/borough/borough/ecs"
)

func BenchmarkScaling(b *testing.B) {
	var timings ecs.Timings
	for b.Loop() {
		m := NewMatch(ecs.Config{Workers: 1}, [2]Canvas{})
		w := m.peers[0].world
		w.StartProfiling(b.Context())
		if _, err := m.demo(); err != nil {
			b.Fatal(err)
		}
		timings = w.Timings()
		m.Close()
	}
	b.Log(timings)
}
