package gravity

import (
	"math"
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

func TestPlacesAreDrawnByPullAndDecay(t *testing.T) {
	var f Field
	r, decay := ecs.NewRandom(1, 0, 0, ""), Decay{Near: 500_00, Furthest: 6000_00, Keeps: 25}
	// Each weight is the pull times what is left of it at that distance.
	weights := map[town.ID]float64{}
	for i, p := range []struct {
		x, y, pull int32
		weight     float64
	}{
		{100, 0, 100, 100}, {0, -400, 300, 300}, {-750, 0, 400, 400 * 0.625}, {600, 800, 400, 100}, {0, 2000, 1600, 100}, {-3000, 0, 6400, 250},
		{0, 0, 1000, 0}, {5000, 5000, 100_000, 0},
	} {
		f.Add(Place{ID: town.ID(i), At: town.Point{X: p.x * 100, Y: p.y * 100}, Pull: p.pull})
		weights[town.ID(i)] = p.weight / 1100
	}
	f.Add(Place{ID: 99, At: town.Point{X: 50_00}, Pull: 500, Shut: true})
	f.Build()
	const draws = 40_000
	got := map[town.ID]float64{}
	for range draws {
		got[f.Draw(town.Point{}, decay, &r).ID] += 1.0 / draws
	}
	weights[99] = 0
	for id, want := range weights {
		if math.Abs(got[id]-want) > 0.01 || want == 0 && got[id] > 0 {
			t.Errorf("place %d has %.3f of the draws, want %.3f", id, got[id], want)
		}
	}
	if p := f.Draw(town.Point{X: -90_000_00}, decay, &r); p != nil {
		t.Errorf("from far away: %+v", p)
	}
	if p := new(Field).Draw(town.Point{}, decay, &r); p != nil {
		t.Errorf("with no places: %+v", p)
	}
}
