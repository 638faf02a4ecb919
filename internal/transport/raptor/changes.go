package raptor

import (
	"cmp"
	"math"
	"slices"
)

// findChanges keeps those of the Spec that some best journey may need.
func (n *network) findChanges(t *Timetable, spec *Spec, mirror bool) {
	all := gather(t.stops, func(add func(int32, Walk)) {
		for stop, walks := range spec.Changes {
			for _, w := range walks {
				switch off, on := &t.places[stop], &t.places[w.Stop]; {
				case off.arrives == 0 || on.departs == 0 || w.Seconds > longest:
				case mirror:
					add(on.number, Walk{off.number, w.Seconds})
				default:
					add(off.number, Walk{on.number, w.Seconds})
				}
			}
		}
	})
	n.changes = lists[Walk]{first: make([]int32, t.stops+1)}
	seconds := slices.Repeat([]int32{math.MaxInt32}, t.stops)
	for stop := range int32(t.stops) {
		walks := all.of(stop)
		slices.SortFunc(walks, func(a, b Walk) int { return cmp.Or(cmp.Compare(a.Seconds, b.Seconds), cmp.Compare(a.Stop, b.Stop)) })
		for _, w := range walks {
			seconds[w.Stop] = min(seconds[w.Stop], w.Seconds)
		}
		for _, w := range walks {
			if slices.ContainsFunc(n.boardings.of(w.Stop), func(b boarding) bool { return n.needs(b, stop, w.Seconds, seconds) }) {
				n.changes.items = append(n.changes.items, w)
			}
		}
		for _, w := range walks {
			seconds[w.Stop] = math.MaxInt32
		}
		n.changes.first[stop+1] = int32(len(n.changes.items))
	}
	n.changes.items = slices.Clone(n.changes.items)
}

// needs reports whether a rider who got off at a stop could gain by a walk to a boarding, given the seconds of all changes from there.
// They cannot if a shorter walk catches every run at the call before, or if the runs come to their own stop next.
func (n *network) needs(b boarding, off, walk int32, seconds []int32) bool {
	r := &n.routes[b.route]
	if next := r.calls[b.call+1]; next.Stop == off && !next.NoPickUp && seconds[off] < walk {
		return false
	}
	if b.call == 0 || r.calls[b.call-1].NoPickUp {
		return true
	}
	return seconds[r.calls[b.call-1].Stop] >= walk-r.slowest[b.call]
}
