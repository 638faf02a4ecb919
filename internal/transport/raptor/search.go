package raptor

import (
	"math"
	"slices"
)

const never = math.MaxInt32

// label is a way to be ready to get on at a stop.
type label struct{ stop, at, walk, before, route, board, alight int32 }

// Searcher is one goroutine's scratch.
type Searcher struct {
	t                  *Timetable
	labels             []label
	ready, off, egress []int32
}

// NewSearcher returns one for the timetable.
func (t *Timetable) NewSearcher() *Searcher {
	fresh := func() []int32 { return slices.Repeat([]int32{never}, t.stops) }
	return &Searcher{t: t, ready: fresh(), off: fresh(), egress: fresh()}
}

// Find writes the best journey, or returns false if there is none within the limit. The answer follows from the Spec and the query alone.
func (s *Searcher) Find(q *Query, j *Journey) bool {
	n, from, to, at := &s.t.forward, q.From, q.To, q.At
	if q.ArriveBy {
		n, from, to, at = &s.t.backward, to, from, -at
	}
	for i := range s.ready {
		s.ready[i], s.off[i], s.egress[i] = never, never, never
	}
	s.labels = s.labels[:0]
	for _, w := range to {
		s.egress[w.Stop] = w.Seconds
	}
	for _, w := range from {
		s.ready[w.Stop] = at + w.Seconds
		s.labels = append(s.labels, label{stop: w.Stop, at: at + w.Seconds, walk: w.Seconds, before: -1})
	}
	var best label
	cost, count, first := q.Limit+1, int32(0), 0
	for k := range int32(MostRides) {
		end := len(s.labels)
		for i := first; i < end; i++ {
			l := s.labels[i]
			for _, v := range n.boards[l.stop] {
				r := &n.routes[v.route]
				run := r.next(v.call, l.at)
				for c := v.call + 1; int(c) < len(r.calls); c++ {
					stop, t := r.calls[c].Stop, run.starts+run.times[c].Arrives
					spent := t - at + k*s.t.penalty
					if spent >= cost {
						break
					}
					if r.calls[c].NoDropOff || t >= s.off[stop] {
						continue
					}
					s.off[stop] = t
					if e := s.egress[stop]; e < cost-spent {
						cost, count, best = spent+e, k+1, label{stop, t + e, e, int32(i), v.route, v.call, c}
					}
					for _, w := range n.changes[stop] {
						if t+w.Seconds < s.ready[w.Stop] {
							s.ready[w.Stop] = t + w.Seconds
							s.labels = append(s.labels, label{w.Stop, t + w.Seconds, w.Seconds, int32(i), v.route, v.call, c})
						}
					}
				}
			}
		}
		first = end
		kept := slices.DeleteFunc(s.labels[first:], func(l label) bool { return l.at > s.ready[l.stop] })
		s.labels = s.labels[:first+len(kept)]
	}
	if count == 0 {
		return false
	}
	*j = Journey{Arrives: best.at, Cost: cost, Count: count}
	by, l := best.at, best
	for k := count - 1; k >= 0; k-- {
		r := &n.routes[l.route]
		run := r.last(l.alight, by-l.walk)
		by = run.starts + run.times[l.board].Departs
		j.Rides[k] = Ride{r.pattern, l.board, l.alight, by, run.starts + run.times[l.alight].Arrives}
		if q.ArriveBy {
			last := int32(len(r.calls) - 1)
			j.Rides[k] = Ride{r.pattern, last - l.alight, last - l.board, -j.Rides[k].Arrives, -by}
		}
		l = s.labels[l.before]
	}
	j.Leaves = by - l.walk
	if q.ArriveBy {
		j.Leaves, j.Arrives = -j.Arrives, -j.Leaves
		slices.Reverse(j.Rides[:count])
	}
	return true
}
