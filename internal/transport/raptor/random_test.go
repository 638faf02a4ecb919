package raptor_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/borough/borough/internal/transport/raptor"
	"github.com/borough/borough/town"
)

// randomSpec has loops, runs that overtake or last for hours, calls that are closed, and changes that go one way. Its times are
// multiples of a step, and the coarser that is, the more journeys tie. Most runs start within a span after a busy time of day.
func randomSpec(r *rand.Rand, stops int32) (spec raptor.Spec, step, busy int32) {
	step = []int32{1, 7, 60, 300}[r.IntN(4)]
	upTo := func(most int32) int32 { return r.Int32N(most/step+1) * step }
	busy = []int32{0, raptor.Day - 3600, upTo(raptor.Day - 1)}[r.IntN(3)]
	span := []int32{1800, 7200, raptor.Day}[r.IntN(3)]
	hop := []int32{60, 300, 900}[r.IntN(3)]
	spec.ChangePenalty = []int32{0, 1, 300, 300, 3600}[r.IntN(5)]
	for s := range stops {
		spec.Stops = append(spec.Stops, town.Point{X: r.Int32N(500_000), Y: r.Int32N(3)})
		var walks []raptor.Walk
		if r.IntN(8) > 0 {
			walks = append(walks, raptor.Walk{Stop: s, Seconds: upTo(300)})
		}
		for _, w := range randomWalks(r, stops, r.IntN(4), step) {
			if w.Stop != s {
				walks = append(walks, w)
			}
		}
		spec.Changes = append(spec.Changes, walks)
	}
	for range 1 + r.Int32N(stops/2+4) {
		var p town.Pattern
		for range 2 + r.IntN(9) {
			p.Calls = append(p.Calls, town.Call{Stop: r.Int32N(stops), NoPickUp: r.IntN(9) == 0, NoDropOff: r.IntN(9) == 0})
		}
		if len(spec.Patterns) > 0 && r.IntN(3) == 0 { // the same street, either way
			p.Calls = slices.Clone(spec.Patterns[r.IntN(len(spec.Patterns))].Calls)
			if r.IntN(2) == 0 {
				slices.Reverse(p.Calls)
			}
		}
		for range 1 + r.IntN(3) {
			var times []town.CallTime
			at := upTo(600) * r.Int32N(2)
			for range p.Calls {
				leaves := min(at+upTo(300)*r.Int32N(2), raptor.Day)
				times = append(times, town.CallTime{Arrives: at, Departs: leaves})
				if at = leaves + upTo(hop)*min(r.Int32N(5), 1); r.IntN(60) == 0 {
					at += upTo(raptor.Day)
				}
				at = min(at, raptor.Day)
			}
			p.Timings = append(p.Timings, times)
		}
		for range r.IntN([]int{3, 12, 60}[r.IntN(3)]) {
			p.Runs = append(p.Runs, town.Run{Starts: (busy + upTo(span)) % raptor.Day, Timing: r.Int32N(int32(len(p.Timings)))})
		}
		slices.SortStableFunc(p.Runs, func(a, b town.Run) int { return cmp.Compare(a.Starts, b.Starts) })
		spec.Patterns = append(spec.Patterns, p)
		for i := 1; i < len(p.Calls) && r.IntN(4) > 0; i++ { // walks along the line, which a ride may or may not beat
			from, to := p.Calls[i-1].Stop, p.Calls[i].Stop
			if r.IntN(2) == 0 {
				from, to = to, from
			}
			if _, listed := walkTo(spec.Changes[from], to); !listed {
				spec.Changes[from] = append(spec.Changes[from], raptor.Walk{Stop: to, Seconds: upTo(900)})
			}
		}
	}
	return spec, step, busy
}

func randomWalks(r *rand.Rand, stops int32, most int, step int32) (walks []raptor.Walk) {
	for range most {
		stop := r.Int32N(stops)
		if _, listed := walkTo(walks, stop); !listed {
			walks = append(walks, raptor.Walk{Stop: stop, Seconds: r.Int32N(600/step+1) * step})
		}
	}
	return walks
}

// agree checks a query against the brute force, and then at the limits on either side of its cost. It returns the number of rides.
func agree(t *testing.T, spec *raptor.Spec, s *raptor.Searcher, q raptor.Query) int32 {
	t.Helper()
	cost, rides := bruteForce(spec, &q)
	var j, again raptor.Journey
	if found := s.Find(&q, &j); found != (rides > 0) || found && (j.Cost != cost || j.Count != rides) {
		t.Fatalf("%+v: found is %v, with %+v; want cost %d in %d rides", q, found, j, cost, rides)
	}
	if rides == 0 {
		return 0
	}
	if err := fault(spec, &q, &j); err != nil {
		t.Fatalf("%+v: %+v: %v", q, j, err)
	}
	if q.Limit = cost; !s.Find(&q, &again) || again.Cost != cost || again.Count != rides {
		t.Fatalf("%+v: got %+v, and with a wider limit %+v", q, again, j)
	}
	if q.Limit--; s.Find(&q, &again) {
		t.Fatalf("%+v: %+v is past the limit", q, again)
	}
	return rides
}

func TestRandomTimetablesAgreeWithBruteForce(t *testing.T) {
	var byRides [raptor.MostRides + 1]int
	for seed := range uint64(soak(1500)) {
		r := rand.New(rand.NewPCG(seed, 0))
		stops := 2 + r.Int32N([]int32{6, 30, 90}[seed%3])
		spec, step, busy := randomSpec(r, stops)
		s := raptor.New(spec, 1).NewSearcher()
		if seed%4 == 0 {
			s = raptor.NewCoarse(spec, 1+r.IntN(20)).NewSearcher()
		}
		for range 40 {
			q := raptor.Query{
				From: randomWalks(r, stops, 1+r.IntN(3), step), To: randomWalks(r, stops, 1+r.IntN(3), step),
				At:       (busy + raptor.Day - 1800 + r.Int32N(10800/step)*step) % raptor.Day,
				ArriveBy: r.IntN(2) == 0, Limit: []int32{r.Int32N(3600), 7200, raptor.Day / 4}[r.IntN(3)],
			}
			if r.IntN(8) == 0 {
				q.At = r.Int32N(raptor.Day)
			}
			byRides[agree(t, &spec, s, q)]++
		}
	}
	if slices.Min(byRides[:]) < 50 {
		t.Errorf("journeys by their rides are %v: too few of some kind to tell", byRides)
	}
}
