package raptor

import (
	"math"
	"slices"
)

// bucketBits sets the span of costs that the queue does not tell apart. It affects only speed and the choice among equal journeys.
const bucketBits = 7

// Searcher is one goroutine's scratch.
type Searcher struct {
	t *Timetable
	n *network
	// at is the query's At in the network's time. The search counts its own times from it.
	at int32
	// most is the greatest cost that is still of use. Like every cost in the search, it leaves out goal.nearest.
	most int32
	best ending
	goal goal
	// starts and ends are the query's walks that may be of use, in the network's direction.
	starts, ends []Walk

	stops []stopState
	// doors has one more than the last walk from each stop of ends. marks is for brief use. Elsewhere both are zero.
	doors []uint16
	marks []int32
	// routes is by the routes of either network, and seen lists those whose state is not zero.
	routes []routeState
	seen   []int32
	// The first of rides and of labels is unused, so that zero can end a list.
	rides  []riding
	labels []label
	// queue sorts what is left to do by the least that a journey through it could cost. The search is at the bucket now.
	queue [longest>>bucketBits + 1]bucket
	now   int32
}

// bucket holds the heads of three lists: labels that are ready to get on, rides to follow, and labels that got off.
type bucket struct{ ready, aboard, off int32 }

// stopState has the soonest that a rider is ready to get on at a stop, and that one gets off there.
type stopState struct{ ready, off soonest }

// soonest holds a time for each number of changes: the best with that many or fewer. Each has 15 bits of 16.
type soonest uint64

const never soonest = math.MaxInt16 * eachCost

func (s soonest) with(changes int32) int32 { return int32(uint16(s >> (changes & 3 * 16))) }

func (s *soonest) lower(changes, at int32) {
	*s = soonest(least(uint64(*s), uint64(at)*eachCost|uint64(never)&(1<<(changes&3*16)-1)))
}

type routeState struct {
	// covers is by the number of changes.
	covers [MostRides]cover
	// newest heads a list of the route's rides.
	newest int32
}

// cover says that from a call on, nothing is gained by a rider who has missed the trip that starts at some time. It holds that time as
// its lead over coverNever, so that the zero cover says nothing.
type cover struct{ call, lead int32 }

const coverNever = 16 * Day

// label is a rider at a stop, who got off a ride at one of its calls, or has come from the door if ride is zero.
type label struct {
	stop, at   int32
	ride, call int32
	changes    int32
	next       int32
}

// riding is a rider on a trip, who got on at the call board after so many changes, and has been followed as far as call.
// Beyond last, the route ends or another ride is as good.
type riding struct {
	trip              trip
	route             int32
	board, call, last int32
	changes           int32
	// from is the ride before, and left the call at which the rider got off it.
	from, left int32
	// next is in the same bucket, and older on the same route.
	next, older int32
}

// ending is where a journey leaves its last ride. The least rank is the best.
type ending struct {
	rank       int64
	ride, call int32
}

// NewSearcher returns one for the timetable.
func (t *Timetable) NewSearcher() *Searcher {
	return &Searcher{
		t: t, goal: goal{units: make([]bound, t.forward.bounds.blocks*blockStops)},
		stops: slices.Repeat([]stopState{{never, never}}, t.stops), doors: make([]uint16, t.stops), marks: make([]int32, t.stops),
		routes: make([]routeState, max(len(t.forward.routes), len(t.backward.routes))),
		rides:  make([]riding, 1), labels: make([]label, 1),
	}
}

// Find writes the best journey, or returns false if there is none within the limit. The answer follows from the Spec and the query alone.
func (s *Searcher) Find(q *Query, j *Journey) bool {
	limit := min(q.Limit, longest)
	if !s.keepServed(q, limit) || !s.begin(limit) {
		return false
	}
	s.search()
	found := s.best.ride != 0
	if found {
		s.write(j, q.ArriveBy)
	}
	s.tidy(limit)
	return found
}

// keepServed takes up a query, less the stops that have no service within its limit. It reports whether some are left at both ends.
func (s *Searcher) keepServed(q *Query, limit int32) bool {
	if limit < 0 {
		return false
	}
	during := slotsBetween(q.At, q.At+limit)
	if q.ArriveBy {
		during = slotsBetween(q.At-limit, q.At)
	}
	s.starts, s.ends = s.starts[:0], s.ends[:0]
	for _, w := range q.From {
		if s.t.places[w.Stop].departs&during != 0 && w.Seconds <= limit {
			s.starts = append(s.starts, w)
		}
	}
	if len(s.starts) == 0 {
		return false
	}
	for _, w := range q.To {
		if s.t.places[w.Stop].arrives&during != 0 && w.Seconds <= limit {
			s.ends = append(s.ends, w)
		}
	}
	if len(s.ends) == 0 {
		return false
	}
	s.n, s.at = &s.t.forward, q.At
	if q.ArriveBy {
		s.n, s.at, s.starts, s.ends = &s.t.backward, -q.At, s.ends, s.starts
	}
	return true
}

// begin queues the first stops whose bounds are within the limit, and reports whether there are any.
func (s *Searcher) begin(limit int32) bool {
	places := s.t.places
	s.goal.aim(&s.n.bounds, places, s.ends)
	s.most, s.now, s.best = limit-s.goal.nearest, 0, ending{rank: math.MaxInt64}
	for _, w := range s.starts {
		stop := places[w.Stop].number
		if cost := w.Seconds + s.goal.leavingOnce(stop); cost <= s.most {
			s.stops[stop].ready.lower(0, w.Seconds)
			s.addLabel(&s.bucketOf(cost).ready, stop, w.Seconds, 0, 0, 0)
		}
	}
	if len(s.labels) == 1 {
		return false
	}
	for _, w := range s.ends {
		s.doors[places[w.Stop].number] = uint16(w.Seconds + 1)
	}
	return true
}

// tidy undoes what a search wrote, in time that follows the search and not the timetable.
func (s *Searcher) tidy(limit int32) {
	for i := 1; i < len(s.labels); i++ {
		s.stops[s.labels[i].stop] = stopState{never, never}
	}
	for _, w := range s.ends {
		s.doors[s.t.places[w.Stop].number] = 0
	}
	for _, route := range s.seen {
		s.routes[route] = routeState{}
	}
	s.labels, s.rides, s.seen = s.labels[:1], s.rides[:1], s.seen[:0]
	clear(s.queue[:limit>>bucketBits+1])
}

// bucketOf never returns one that the search has left: bounds are rounded, so a cost may be less than the one that it came from.
func (s *Searcher) bucketOf(cost int32) *bucket { return &s.queue[max(cost>>bucketBits, s.now)] }

func (s *Searcher) addLabel(list *int32, stop, at, ride, call, changes int32) {
	s.labels = append(s.labels, label{})
	l := &s.labels[len(s.labels)-1]
	l.stop, l.at, l.ride, l.call, l.changes, l.next = stop, at, ride, call, changes, *list
	*list = int32(len(s.labels) - 1)
}
