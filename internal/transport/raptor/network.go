package raptor

import (
	"cmp"
	"slices"
	"sort"

	"github.com/borough/borough/town"
)

// network is the timetable in one direction of time.
type network struct {
	routes  []route
	boards  [][]visit
	changes [][]Walk
}

type visit struct{ route, call int32 }

// route is runs of one pattern of which none overtakes another, on the same day or the next.
type route struct {
	pattern int32
	calls   []town.Call
	runs    []run
}

type run struct {
	starts int32
	times  []town.CallTime
}

func newNetwork(spec *Spec, mirror bool) network {
	n := network{boards: make([][]visit, len(spec.Stops)), changes: make([][]Walk, len(spec.Stops))}
	for from, walks := range spec.Changes {
		for _, w := range walks {
			if mirror {
				n.changes[w.Stop] = append(n.changes[w.Stop], Walk{int32(from), w.Seconds})
			} else {
				n.changes[from] = append(n.changes[from], w)
			}
		}
	}
	for p, pattern := range spec.Patterns {
		calls, timings := pattern.Calls, pattern.Timings
		if mirror {
			calls, timings = nil, nil
			for _, c := range slices.Backward(pattern.Calls) {
				calls = append(calls, town.Call{Stop: c.Stop, NoPickUp: c.NoDropOff, NoDropOff: c.NoPickUp})
			}
			for _, timing := range pattern.Timings {
				var times []town.CallTime
				for _, t := range slices.Backward(timing) {
					times = append(times, town.CallTime{Arrives: -t.Departs, Departs: -t.Arrives})
				}
				timings = append(timings, times)
			}
		}
		var runs []run
		for _, r := range pattern.Runs {
			if mirror {
				r.Starts = -r.Starts
			}
			times := timings[r.Timing]
			runs = append(runs, run{r.Starts - wholeDays(r.Starts+times[0].Departs), times})
		}
		slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(a.starts+a.times[0].Departs, b.starts+b.times[0].Departs) })
		first := len(n.routes)
		for _, r := range runs {
			i := slices.IndexFunc(n.routes[first:], func(to route) bool {
				return keepsAhead(to.runs[len(to.runs)-1], r, 0) && keepsAhead(r, to.runs[0], Day)
			})
			if i < 0 {
				i = len(n.routes) - first
				for c, call := range calls[:len(calls)-1] {
					if !call.NoPickUp {
						n.boards[call.Stop] = append(n.boards[call.Stop], visit{int32(len(n.routes)), int32(c)})
					}
				}
				n.routes = append(n.routes, route{pattern: int32(p), calls: calls})
			}
			n.routes[first+i].runs = append(n.routes[first+i].runs, r)
		}
	}
	return n
}

func keepsAhead(a, b run, later int32) bool {
	gap := b.starts + later - a.starts
	for i, t := range a.times {
		if t.Arrives > gap+b.times[i].Arrives || t.Departs > gap+b.times[i].Departs {
			return false
		}
	}
	return true
}

// wholeDays rounds a moment down to a midnight.
func wholeDays(t int32) int32 { return t - (t%Day+Day)%Day }

// next returns the first run that leaves a call at a moment or after it.
func (r *route) next(call, at int32) run {
	last := r.runs[len(r.runs)-1]
	shift := -wholeDays(last.starts + last.times[call].Departs - at)
	found := r.runs[sort.Search(len(r.runs), func(i int) bool { return r.runs[i].starts+r.runs[i].times[call].Departs+shift >= at })]
	found.starts += shift
	return found
}

// last returns the last run that reaches a call at a moment or before it.
func (r *route) last(call, by int32) run {
	shift := wholeDays(by - r.runs[0].starts - r.runs[0].times[call].Arrives)
	found := r.runs[sort.Search(len(r.runs), func(i int) bool { return r.runs[i].starts+r.runs[i].times[call].Arrives+shift > by })-1]
	found.starts += shift
	return found
}
