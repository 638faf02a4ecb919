package raptor

import (
	"math/bits"
	"slices"
)

// search empties the queue as far as the best journey. A label that another has beaten since it was queued is passed over.
func (s *Searcher) search() {
	for ; s.now<<bucketBits <= s.most; s.now++ {
		for b := &s.queue[s.now]; b.ready|b.aboard|b.off != 0; {
			for b.ready != 0 {
				l := &s.labels[b.ready]
				b.ready = l.next
				if s.stops[l.stop].ready.with(l.changes) == l.at {
					s.getOn(l)
				}
			}
			for b.aboard != 0 {
				ride := b.aboard
				b.aboard = s.rides[ride].next
				s.follow(ride)
			}
			for b.off != 0 {
				l := &s.labels[b.off]
				b.off = l.next
				if s.stops[l.stop].off.with(l.changes) == l.at {
					s.change(l)
				}
			}
		}
	}
}

// negative returns 1 or 0. Most boardings and changes are of no use, at random, so they are sifted into a word's bits without branches.
func negative(x int32) uint64 { return uint64(uint32(x) >> 31) }

// getOn tries each route from a stop that no cover rules out.
func (s *Searcher) getOn(l *label) {
	rest := l.changes*s.t.penalty + s.goal.at(l.stop).leaving()
	routes, changes, at := s.routes, l.changes&3, l.at-coverNever
	for some := range slices.Chunk(s.n.boardings.of(l.stop), 64) {
		var open uint64
		for i := range some {
			b := &some[i]
			c := routes[b.route].covers[changes]
			open |= negative((b.call-c.call)|(at-b.latest+c.lead-1)) << (i & 63)
		}
		for ; open != 0; open &= open - 1 {
			s.board(l, &some[bits.TrailingZeros64(open)], rest)
		}
	}
}

// board queues the first trip that a rider can catch, unless it is too late or a rider with no more changes is on it or ahead of it.
// Rest is the least that the journey costs beside the time until it leaves.
func (s *Searcher) board(l *label, b *boarding, rest int32) {
	r, state := &s.n.routes[b.route], &s.routes[b.route]
	t, departs := r.catch(b.call, b.latest, s.at+l.at)
	departs -= s.at
	c := &state.covers[l.changes&3]
	c.call, c.lead = b.call, coverNever-(r.starts(r.before(t))-s.at)
	s.seen = append(s.seen, b.route)
	if departs+rest > s.most {
		if departs-b.latest > s.most { // it has not even started by then
			c.call = 0
		}
		return
	}
	// Where two rides share calls, the one that is no better ends, so no call is followed twice to no purpose. Of two that are alike, the
	// one that got on further along goes on. The list keeps only those that the new one does not stand in for.
	last := int32(len(r.calls) - 1)
	for link := &state.newest; *link != 0; {
		other := &s.rides[*link]
		behind, more := t.behind(other.trip), l.changes-other.changes
		noBetter, noWorse := behind|more >= 0, -behind|-more >= 0
		switch {
		case noBetter && other.board <= b.call:
			c.call = other.board
			return
		case noBetter:
			last = min(last, other.board)
		case noWorse:
			other.last = min(other.last, b.call)
		}
		if noWorse && b.call <= other.board {
			*link = other.older
		} else {
			link = &other.older
		}
	}
	id, list := int32(len(s.rides)), &s.bucketOf(departs+rest).aboard
	s.rides = append(s.rides, riding{})
	ride := &s.rides[id]
	ride.trip, ride.route, ride.board, ride.call, ride.last = t, b.route, b.call, b.call, last
	ride.changes, ride.from, ride.left = l.changes, l.ride, l.call
	ride.next, ride.older, *list, state.newest = *list, state.newest, id, id
}

// follow takes a ride from call to call, for as long as it is as promising as anything in the queue.
func (s *Searcher) follow(id int32) {
	ride := &s.rides[id]
	r := &s.n.routes[ride.route]
	calls := r.calls[:ride.last+1]
	times := r.times[r.runs[ride.trip.run].times:][:len(calls)]
	starts, changes := r.starts(ride.trip)-s.at, ride.changes
	penalties := changes * s.t.penalty
	for c := int(ride.call) + 1; c < len(calls); c++ {
		stop, at := calls[c].Stop, starts+times[c].Arrives
		rest := s.goal.at(stop)
		if !calls[c].NoDropOff {
			if door := s.doors[stop]; door != 0 {
				s.end(id, int32(c), at+penalties, int32(door)-1)
			}
			off, cost := &s.stops[stop].off, at+penalties+rest.changing()
			if negative((s.most-cost)|(off.with(changes)-at-1)|(MostRides-2-changes)) == 0 {
				off.lower(changes, at)
				s.addLabel(&s.bucketOf(cost).off, stop, at, id, int32(c), changes)
			}
		}
		if cost := starts + times[c].Departs + penalties + rest.leaving(); cost>>bucketBits > s.now {
			if cost <= s.most {
				list := &s.bucketOf(cost).aboard
				ride.call, ride.next, *list = int32(c), *list, id
			}
			return
		}
	}
}

// end takes note of a journey. Of those that cost the same it keeps the one with the fewest rides, and then the shortest last walk.
func (s *Searcher) end(ride, call, spent, walk int32) {
	cost := spent + walk - s.goal.nearest
	if rank := int64(cost)<<32 | int64(s.rides[ride].changes)<<16 | int64(walk); cost <= s.most && rank < s.best.rank {
		s.most, s.best = cost, ending{rank, ride, call}
	}
}

// change queues the stops at which a rider who got off can get on sooner than anyone has.
func (s *Searcher) change(l *label) {
	off, ride, call, changes := l.at, l.ride, l.call, l.changes+1
	stops, penalties := s.stops, changes*s.t.penalty
	for some := range slices.Chunk(s.n.changes.of(l.stop), 64) {
		var open uint64
		for i, w := range some {
			open |= negative(off+w.Seconds-stops[w.Stop].ready.with(changes)) << (i & 63)
		}
		for ; open != 0; open &= open - 1 {
			w := some[bits.TrailingZeros64(open)]
			at := off + w.Seconds
			if cost := at + penalties + s.goal.at(w.Stop).leaving(); cost <= s.most {
				stops[w.Stop].ready.lower(changes, at)
				s.addLabel(&s.bucketOf(cost).ready, w.Stop, at, ride, call, changes)
			}
		}
	}
}
