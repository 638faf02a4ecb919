package raptor_test

import (
	"fmt"
	"math"
	"slices"

	"github.com/borough/borough/internal/transport/raptor"
	"github.com/borough/borough/town"
)

// bruteForce returns the least cost and the fewest rides for it, or no rides. It tries every run of every day near the query once
// for each ride, and shares nothing with the package.
func bruteForce(spec *raptor.Spec, q *raptor.Query) (cost, rides int32) {
	const none = math.MaxInt32 / 2
	// Both hold the time between the query's At and being at a stop: before a ride, and after it. With ArriveBy, the other way round.
	near := slices.Repeat([]int32{none}, len(spec.Stops))
	starts, ends := q.From, q.To
	if q.ArriveBy {
		starts, ends = ends, starts
	}
	for _, w := range starts {
		near[w.Stop] = w.Seconds
	}
	cost = q.Limit + 1
	for k := range int32(raptor.MostRides) {
		far := slices.Repeat([]int32{none}, len(spec.Stops))
		for _, p := range spec.Patterns {
			for _, run := range p.Runs {
				times := p.Timings[run.Timing]
				for day := int32(-3); day <= 2; day++ {
					zero, aboard := day*raptor.Day+run.Starts-q.At, false
					if zero+times[0].Departs > q.Limit || zero+times[len(times)-1].Arrives < -q.Limit {
						continue
					}
					if q.ArriveBy {
						for i, c := range slices.Backward(p.Calls) {
							if aboard && !c.NoPickUp {
								far[c.Stop] = min(far[c.Stop], -zero-times[i].Departs)
							}
							aboard = aboard || !c.NoDropOff && near[c.Stop] <= -zero-times[i].Arrives
						}
						continue
					}
					for i, c := range p.Calls {
						if aboard && !c.NoDropOff {
							far[c.Stop] = min(far[c.Stop], zero+times[i].Arrives)
						}
						aboard = aboard || !c.NoPickUp && near[c.Stop] <= zero+times[i].Departs
					}
				}
			}
		}
		for _, w := range ends {
			if c := far[w.Stop] + w.Seconds + k*spec.ChangePenalty; c < cost {
				cost, rides = c, k+1
			}
		}
		near = slices.Repeat([]int32{none}, len(spec.Stops))
		for off, walks := range spec.Changes {
			for _, w := range walks {
				if q.ArriveBy {
					near[off] = min(near[off], far[w.Stop]+w.Seconds)
				} else {
					near[w.Stop] = min(near[w.Stop], far[off]+w.Seconds)
				}
			}
		}
	}
	return cost, rides
}

func walkTo(walks []raptor.Walk, stop int32) (seconds int32, ok bool) {
	for _, w := range walks {
		if w.Stop == stop && (!ok || w.Seconds < seconds) {
			seconds, ok = w.Seconds, true
		}
	}
	return seconds, ok
}

// fault says why a journey cannot be made as it is written, or why it waits on the way.
func fault(spec *raptor.Spec, q *raptor.Query, j *raptor.Journey) error {
	ready, walks := j.Leaves, q.From
	var stop int32
	var slack [raptor.MostRides + 1]int32 // before each ride
	for k, r := range j.Rides[:j.Count] {
		p := &spec.Patterns[r.Pattern]
		walk, ok := walkTo(walks, p.Calls[r.Board].Stop)
		switch slack[k] = r.Departs - ready - walk; {
		case !ok || slack[k] < 0 || k == 0 && slack[k] > 0:
			return fmt.Errorf("the walk to ride %d is wrong", k)
		case r.Board >= r.Alight || p.Calls[r.Board].NoPickUp || p.Calls[r.Alight].NoDropOff:
			return fmt.Errorf("ride %d has the wrong calls", k)
		case !slices.ContainsFunc(p.Runs, func(run town.Run) bool {
			on, off := p.Timings[run.Timing][r.Board].Departs, p.Timings[run.Timing][r.Alight].Arrives
			return (r.Departs-run.Starts-on)%raptor.Day == 0 && r.Arrives-r.Departs == off-on
		}):
			return fmt.Errorf("no run makes ride %d", k)
		}
		stop = p.Calls[r.Alight].Stop
		ready, walks = r.Arrives, spec.Changes[stop]
	}
	if walk, ok := walkTo(q.To, stop); !ok || ready+walk != j.Arrives {
		return fmt.Errorf("the last walk is wrong")
	}
	spent, spare := j.Arrives-q.At, j.Leaves-q.At
	if q.ArriveBy {
		spent, spare = q.At-j.Leaves, q.At-j.Arrives
	}
	if spare < 0 || j.Cost != spent+(j.Count-1)*spec.ChangePenalty {
		return fmt.Errorf("the times at the doors are wrong")
	}
	for k, r := range j.Rides[:j.Count] {
		p := &spec.Patterns[r.Pattern]
		for _, run := range p.Runs {
			on, off := p.Timings[run.Timing][r.Board].Departs, p.Timings[run.Timing][r.Alight].Arrives
			for day := int32(-3); day <= 2; day++ {
				departs, arrives := day*raptor.Day+run.Starts+on, day*raptor.Day+run.Starts+off
				if !q.ArriveBy && departs > r.Departs && arrives <= r.Arrives+slack[k+1] ||
					q.ArriveBy && arrives < r.Arrives && departs >= r.Departs-slack[k] {
					return fmt.Errorf("ride %d could leave at %d, and wait less on the way", k, departs)
				}
			}
		}
	}
	return nil
}
