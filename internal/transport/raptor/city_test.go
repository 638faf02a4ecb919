package raptor_test

import (
	"math/rand/v2"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/transport/raptor"
	"github.com/borough/borough/town"
)

const (
	metre = 100
	hour  = 3600
)

// testCity is a timetable whose walks go by the straight line.
type testCity struct {
	spec  raptor.Spec
	index *geom.Index
	// served has the stops at which anything calls, and sides the stops before and after each of a stop's calls.
	served []int32
	sides  [][][2]int32
}

func newTestCity(transit town.Transit) *testCity {
	c := &testCity{spec: raptor.Spec{ChangePenalty: 300}, sides: make([][][2]int32, len(transit.Stops))}
	for _, s := range transit.Stops {
		c.spec.Stops = append(c.spec.Stops, s.At)
	}
	c.index = geom.IndexPoints(c.spec.Stops)
	for _, line := range transit.Lines {
		c.spec.Patterns = append(c.spec.Patterns, line.Patterns...)
	}
	for _, p := range c.spec.Patterns {
		for i, call := range p.Calls {
			c.sides[call.Stop] = append(c.sides[call.Stop], [2]int32{p.Calls[max(i-1, 0)].Stop, p.Calls[min(i+1, len(p.Calls)-1)].Stop})
		}
	}
	for s, at := range c.spec.Stops {
		c.spec.Changes = append(c.spec.Changes, c.around(at, 300*metre, 60))
		if len(c.sides[s]) > 0 {
			c.served = append(c.served, int32(s))
		}
	}
	return c
}

// around returns the walks to the stops within a distance, at a metre a second, which allows for detours.
func (c *testCity) around(at town.Point, within, extra int32) (walks []raptor.Walk) {
	for s := range c.index.In(geom.At(at).Grow(within)) {
		if d := int32(at.Distance(c.spec.Stops[s])); d <= within {
			walks = append(walks, raptor.Walk{Stop: int32(s), Seconds: d/metre + extra})
		}
	}
	return walks
}

// door returns a place near a stop, and its walks to the stops that are nearer than their neighbours along some pattern.
func (c *testCity) door(r *rand.Rand) []raptor.Walk {
	at := c.spec.Stops[c.served[r.IntN(len(c.served))]]
	at.X += r.Int32N(400*metre) - 200*metre
	at.Y += r.Int32N(400*metre) - 200*metre
	distance := func(stop int32) int64 { return geom.Distance2(at, c.spec.Stops[stop]) }
	return slices.Clone(slices.DeleteFunc(c.around(at, 800*metre, 0), func(w raptor.Walk) bool {
		return !slices.ContainsFunc(c.sides[w.Stop], func(side [2]int32) bool { return distance(w.Stop) <= min(distance(side[0]), distance(side[1])) })
	}))
}

// workload gives the ranges of queries' times of day and of their limits.
type workload struct {
	name                     string
	from, until, least, most int32
}

// Porto Alegre's sample has buses only in the early afternoon.
var workloads = []workload{
	{"service/wide", 12 * hour, 15 * hour, 2 * hour, 2 * hour},
	{"service/tight", 12 * hour, 15 * hour, 15 * 60, 45 * 60},
	{"day/wide", 0, raptor.Day, 2 * hour, 2 * hour},
	{"day/tight", 0, raptor.Day, 15 * 60, 45 * 60},
}

func (c *testCity) queries(w workload, n int) []raptor.Query {
	r := rand.New(rand.NewPCG(uint64(w.from), uint64(w.most)))
	queries := make([]raptor.Query, n)
	for i := range queries {
		queries[i] = raptor.Query{
			From: c.door(r), To: c.door(r), ArriveBy: i%2 == 1,
			At: w.from + r.Int32N(w.until-w.from), Limit: w.least + r.Int32N(w.most-w.least+1),
		}
	}
	return queries
}

// gridTown has side x side stops, 400 m apart, and along every street a line each way, every 10 to 20 minutes.
func gridTown(side int32) town.Transit {
	var t town.Transit
	for i := range side * side {
		t.Stops = append(t.Stops, town.Stop{At: town.Point{X: i % side * 400 * metre, Y: i / side * 400 * metre}})
	}
	for street := range 2 * side {
		out := town.Pattern{Timings: make([][]town.CallTime, 1), Runs: town.RunsEvery(600+street%3*300, 5*hour+street*97%600, hour/2)}
		for i := range side {
			out.Calls = append(out.Calls, town.Call{Stop: [2]int32{street/2*side + i, i*side + street/2}[street%2]})
			out.Timings[0] = append(out.Timings[0], town.CallTime{Arrives: i * 75, Departs: i*75 + 25})
		}
		back := out
		back.Calls = slices.Clone(out.Calls)
		slices.Reverse(back.Calls)
		t.Lines = append(t.Lines, town.Line{Patterns: []town.Pattern{out, back}})
	}
	return t
}
