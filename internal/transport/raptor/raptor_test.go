package raptor_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/borough/borough/internal/transport/raptor"
	"github.com/borough/borough/town"
)

// line calls at stops, with 100 seconds between each and the next.
func line(stops []int32, starts ...int32) town.Pattern {
	p := town.Pattern{Timings: make([][]town.CallTime, 1)}
	for i, s := range stops {
		p.Calls = append(p.Calls, town.Call{Stop: s})
		p.Timings[0] = append(p.Timings[0], town.CallTime{Arrives: int32(i) * 100, Departs: int32(i) * 100})
	}
	for _, at := range starts {
		p.Runs = append(p.Runs, town.Run{Starts: at})
	}
	return p
}

// walks takes pairs of a stop and its seconds.
func walks(pairs ...int32) (list []raptor.Walk) {
	for pair := range slices.Chunk(pairs, 2) {
		list = append(list, raptor.Walk{Stop: pair[0], Seconds: pair[1]})
	}
	return list
}

// journey takes for each ride its pattern, its two calls and its two times.
func journey(leaves, arrives, cost int32, rides ...[5]int32) raptor.Journey {
	j := raptor.Journey{Leaves: leaves, Arrives: arrives, Cost: cost, Count: int32(len(rides))}
	for i, r := range rides {
		j.Rides[i] = raptor.Ride{Pattern: r[0], Board: r[1], Alight: r[2], Departs: r[3], Arrives: r[4]}
	}
	return j
}

func TestJourneysAreThoseThatAPersonWouldMake(t *testing.T) {
	const day = raptor.Day
	type (
		stops    = []int32
		patterns = []town.Pattern
		changes  = [][]raptor.Walk
		ride     = [5]int32
	)
	express := line(stops{0, 1}, 1000, 1020)
	express.Timings = append(express.Timings, []town.CallTime{{}, {Arrives: 50, Departs: 50}})
	express.Runs[1].Timing = 1
	for name, c := range map[string]struct {
		patterns patterns
		changes  changes
		query    raptor.Query
		want     raptor.Journey
	}{
		"no lines": {query: raptor.Query{From: walks(0, 0), To: walks(1, 0)}},
		"no runs":  {patterns{line(stops{0, 1})}, nil, raptor.Query{From: walks(0, 0), To: walks(1, 0)}, raptor.Journey{}},
		"tomorrow's first run": {
			patterns{line(stops{0, 1}, 200)}, nil, raptor.Query{From: walks(0, 10), To: walks(1, 20), At: day - 100},
			journey(day+190, day+320, 420, ride{0, 0, 1, day + 200, day + 300}),
		},
		"yesterday's run that is still out": {
			patterns{line(stops{0, 1, 2}, day-50)}, nil, raptor.Query{From: walks(1, 10), To: walks(2, 20)},
			journey(40, 170, 170, ride{0, 1, 2, 50, 150}),
		},
		"leaving yesterday to be there in time": {
			patterns{line(stops{0, 1}, 50, day-500)}, nil, raptor.Query{From: walks(0, 10), To: walks(1, 20), At: 100, ArriveBy: true},
			journey(-510, -380, 610, ride{0, 0, 1, -500, -400}),
		},
		"a later run that overtakes": {
			patterns{express}, nil, raptor.Query{From: walks(0, 0), To: walks(1, 0)}, journey(1020, 1070, 1070, ride{0, 0, 1, 1020, 1070}),
		},
		"round a loop to the stop at both doors": {
			patterns{line(stops{0, 1, 0}, 100)}, nil, raptor.Query{From: walks(0, 0), To: walks(0, 0)}, journey(100, 300, 300, ride{0, 0, 2, 100, 300}),
		},
		"no ending on foot after a change": {
			patterns{line(stops{0, 1}, 100), line(stops{2, 3, 2}, 5*hour)}, changes{1: walks(2, 10)},
			raptor.Query{From: walks(0, 0), To: walks(2, 0)}, raptor.Journey{},
		},
		"no walk without end": {
			patterns{line(stops{0, 1}, 100), line(stops{1, 2}, 500)}, changes{1: walks(1, math.MaxInt32)},
			raptor.Query{From: walks(0, 0, 1, math.MaxInt32), To: walks(1, math.MaxInt32, 2, 0)}, raptor.Journey{},
		},
		"no walking up the line to the same bus": {
			patterns{line(stops{0, 1, 2, 3}, 1000)}, nil, raptor.Query{From: walks(0, 300, 1, 30, 2, 300), To: walks(3, 0)},
			journey(1070, 1300, 1300, ride{0, 1, 3, 1100, 1300}),
		},
		"no riding past the door with time to spare": {
			patterns{line(stops{0, 1, 2, 3}, 1000)}, nil, raptor.Query{From: walks(0, 0), To: walks(1, 300, 2, 30, 3, 300), At: 3000, ArriveBy: true},
			journey(1000, 1230, 2000, ride{0, 0, 2, 1000, 1200}),
		},
		"waiting at the door, and changing where the walk is shortest": {
			patterns{line(stops{0, 1, 2, 3}, 0, 600, 1200, 1800), line(stops{4, 2, 5, 6}, 1800)}, changes{1: walks(4, 200), 2: walks(2, 60), 3: walks(5, 200)},
			raptor.Query{From: walks(0, 0), To: walks(6, 0)}, journey(1200, 2100, 2400, ride{0, 0, 2, 1200, 1400}, ride{1, 1, 3, 1900, 2100}),
		},
		"no riding on only to come back": {
			patterns{line(stops{0, 1, 2, 3}, 0), line(stops{3, 2, 1, 4}, 1000)}, changes{1: walks(1, 60), 2: walks(2, 60), 3: walks(3, 60)},
			raptor.Query{From: walks(0, 0), To: walks(4, 0)}, journey(0, 1300, 1600, ride{0, 0, 1, 0, 100}, ride{1, 2, 3, 1200, 1300}),
		},
	} {
		t.Run(name, func(t *testing.T) {
			spec := raptor.Spec{Stops: make([]town.Point, 7), Patterns: c.patterns, Changes: c.changes, ChangePenalty: 300}
			c.query.Limit = 5*hour + 100
			var got raptor.Journey
			if found := raptor.New(spec, 1).NewSearcher().Find(&c.query, &got); got != c.want || found != (got.Count > 0) {
				t.Errorf("found is %v, with %+v; want %+v", found, got, c.want)
			}
		})
	}
}

// The search sifts a stop's routes and changes 64 at a time.
func TestEveryLineOfALargeInterchangeIsFound(t *testing.T) {
	const lines = 150
	spec := raptor.Spec{Stops: make([]town.Point, 2+3*lines), Patterns: []town.Pattern{line([]int32{0, 1}, 0)}, Changes: make([][]raptor.Walk, 2+3*lines)}
	spec.Changes[1] = walks(1, 0)
	for stop := int32(2); stop < 2+3*lines; stop += 3 {
		spec.Patterns = append(spec.Patterns, line([]int32{1, stop}, 900), line([]int32{stop + 1, stop + 2}, 900))
		spec.Changes[1] = append(spec.Changes[1], raptor.Walk{Stop: stop + 1, Seconds: stop})
	}
	s := raptor.New(spec, 1).NewSearcher()
	for stop := int32(2); stop < 2+3*lines; stop += 3 {
		for _, to := range []int32{stop, stop + 2} {
			if rides := agree(t, &spec, s, raptor.Query{From: walks(0, 0), To: walks(to, 0), Limit: hour}); rides != 2 {
				t.Fatalf("stop %d takes %d rides, want 2", to, rides)
			}
		}
	}
}

func TestAnswersDependOnNeitherWorkersNorEarlierQueries(t *testing.T) {
	c := newTestCity(gridTown(15))
	queries := slices.Concat(c.queries(workloads[0], 200), c.queries(workloads[3], 200))
	alone, want := raptor.New(c.spec, 1), make([]raptor.Journey, len(queries))
	for i := range queries {
		alone.NewSearcher().Find(&queries[i], &want[i])
	}
	shared := raptor.New(c.spec, 7)
	var group sync.WaitGroup
	for _, stride := range []int{1, 7, 13} {
		group.Go(func() {
			s := shared.NewSearcher()
			for n := range queries {
				var got raptor.Journey
				i := n * stride % len(queries)
				if s.Find(&queries[i], &got); got != want[i] {
					t.Errorf("query %d gives %+v, and alone %+v", i, got, want[i])
					return
				}
			}
		})
	}
	group.Wait()
}

func TestSearchesDoNotAllocate(t *testing.T) {
	c := newTestCity(gridTown(15))
	s, queries := raptor.New(c.spec, 1).NewSearcher(), c.queries(workloads[0], 100)
	if n := testing.AllocsPerRun(2, func() {
		for i := range queries {
			s.Find(&queries[i], new(raptor.Journey))
		}
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
