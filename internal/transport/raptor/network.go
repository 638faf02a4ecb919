package raptor

import (
	"cmp"
	"slices"

	"github.com/borough/borough/town"
)

// none stands for a missing index.
const none = -1

// network is the timetable in one direction of time. In the mirrored one, every time is negated, and vehicles and walks go backwards.
type network struct {
	// routes has those of one pattern together.
	routes []route
	// boardings and changes are by stop. A stop's changes are in order of their time.
	boardings lists[boarding]
	changes   lists[Walk]
	bounds    bounds
}

// boarding is a call at which riders may get on a route.
type boarding struct {
	route, call int32
	// latest is the longest that a run takes from its start to leaving here.
	latest int32
}

// lists holds a list for each stop, in one block.
type lists[T any] struct {
	first []int32
	items []T
}

func (l *lists[T]) of(stop int32) []T { return l.items[l.first[stop]:l.first[stop+1]] }

// gather makes lists of what each adds. It calls it twice.
func gather[T any](stops int, each func(add func(stop int32, item T))) lists[T] {
	first := make([]int32, stops+2)
	each(func(stop int32, _ T) { first[stop+2]++ })
	for i := range stops {
		first[i+2] += first[i+1]
	}
	items := make([]T, first[stops+1])
	each(func(stop int32, item T) {
		items[first[stop+1]] = item
		first[stop+1]++
	})
	return lists[T]{first[:stops+1], items}
}

func (n *network) build(t *Timetable, spec *Spec, mirror bool, workers int) {
	var legs []leg
	for i, p := range spec.Patterns {
		if len(p.Runs) > 0 {
			whole := t.routeOf(&p, mirror)
			whole.pattern = int32(i)
			n.routes = whole.split(n.routes)
			legs = whole.appendLegs(legs)
		}
	}
	n.boardings = gather(t.stops, func(add func(int32, boarding)) {
		for i := range n.routes {
			r := &n.routes[i]
			for c, call := range r.calls[:len(r.calls)-1] {
				if !call.NoPickUp {
					add(call.Stop, boarding{int32(i), int32(c), r.latest[c]})
				}
			}
		}
	})
	n.findChanges(t, spec, mirror)
	n.findBounds(t, legs, workers)
}

// routeOf returns all the runs of a pattern as one route, though they may overtake.
func (t *Timetable) routeOf(p *town.Pattern, mirror bool) route {
	calls := len(p.Calls)
	r := route{
		calls: slices.Clone(p.Calls), latest: make([]int32, calls), slowest: make([]int32, calls),
		runs: make([]run, len(p.Runs)), times: make([]town.CallTime, 0, calls*len(p.Timings)),
	}
	for i, c := range r.calls {
		r.calls[i].Stop = t.places[c.Stop].number
		if mirror {
			r.calls[i].NoPickUp, r.calls[i].NoDropOff = c.NoDropOff, c.NoPickUp
		}
	}
	if mirror {
		slices.Reverse(r.calls)
	}
	for _, timing := range p.Timings {
		for i, at := range timing {
			if mirror {
				end, at := timing[calls-1].Arrives, timing[calls-1-i]
				r.times = append(r.times, town.CallTime{Arrives: end - at.Departs, Departs: end - at.Arrives})
			} else {
				r.times = append(r.times, town.CallTime{Arrives: at.Arrives - timing[0].Departs, Departs: at.Departs - timing[0].Departs})
			}
			r.latest[i] = max(r.latest[i], r.times[len(r.times)-1].Departs)
			if i > 0 {
				r.slowest[i] = max(r.slowest[i], r.times[len(r.times)-1].Departs-r.times[len(r.times)-2].Departs)
			}
		}
	}
	for i, given := range p.Runs {
		timing := p.Timings[given.Timing]
		starts := given.Starts + timing[0].Departs
		if mirror {
			starts = 2*Day - given.Starts - timing[calls-1].Arrives
		}
		r.runs[i] = run{starts % Day, given.Timing * int32(calls)}
	}
	slices.SortFunc(r.runs, func(a, b run) int { return cmp.Or(cmp.Compare(a.starts, b.starts), cmp.Compare(a.times, b.times)) })
	return r
}
