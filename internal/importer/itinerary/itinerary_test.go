package itinerary

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/borough/borough/town"
)

func TestAnyTangleOfWaysGivesTripsThatCallAtEveryStopInTheTown(t *testing.T) {
	for seed := range uint64(3000) {
		d := rand.New(rand.NewPCG(seed, 1))
		point := func(steps int32) town.Point {
			return town.Point{X: d.Int32N(steps) * 1600 * metre / steps, Y: d.Int32N(steps) * 1600 * metre / steps}
		}
		r := Route{Unlisted: d.IntN(4) == 0, OneWay: d.IntN(2) == 0, Ways: make([]Way, d.IntN(8))}
		for i := range r.Ways {
			if d.IntN(5) > 0 {
				r.Ways[i] = Way{[]town.Point{point(3), point(3), point(3)}, d.IntN(3) - 1, [2]bool{d.IntN(9) == 0, d.IntN(9) == 0}}
			}
		}
		for range d.IntN(9) {
			r.Stops = append(r.Stops, Stop{point(6), d.IntN(5) == 0, (d.IntN(3) - 1) * int(seed%2)})
		}
		var called []int
		for _, trip := range Trace(&r).Trips {
			called = append(called, trip.Stops...)
		}
		for i, s := range r.Stops {
			if slices.Contains(called, i) == s.Absent {
				t.Fatalf("seed %d: calls at %v of %+v", seed, called, r.Stops)
			}
		}
	}
}

func BenchmarkAThousandStopsInNoOrder(b *testing.B) {
	var r Route
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(1000) {
		x := int32(i) * 200 * metre
		r.Ways = append(r.Ways, Way{Points: []town.Point{{X: x}, {X: x + 200*metre}}})
		r.Stops = append(r.Stops, Stop{At: town.Point{X: x + 50*metre}})
	}
	for b.Loop() {
		Trace(&r)
	}
}
