package raptor

import "slices"

// stage is a ride of the best journey, and the walk before it.
type stage struct {
	route               *route
	index               int32
	trip                trip
	board, alight, walk int32
}

// write turns the best ending into a journey. The search got on everywhere as soon as it could, which may be a long walk up the line
// and a long wait further on. So from the last ride back, this chooses the stops and runs again, and keeps only the routes.
func (s *Searcher) write(j *Journey, mirror bool) {
	var all [MostRides]stage
	stages := all[:s.rides[s.best.ride].changes+1]
	for id, alight := s.best.ride, s.best.call; id != 0; {
		r := &s.rides[id]
		stages[r.changes] = stage{route: &s.n.routes[r.route], index: r.route, trip: r.trip, board: r.board, alight: alight}
		id, alight = r.from, r.left
	}
	for k := len(stages) - 1; k > 0; k-- {
		s.chooseChange(&stages[k-1], &stages[k])
	}
	s.chooseFirstStop(&stages[0])

	last := &stages[len(stages)-1]
	by := last.route.arrives(last.trip, last.alight)
	*j = Journey{
		Arrives: by + int32(s.doors[last.route.calls[last.alight].Stop]) - 1,
		Cost:    s.most + s.goal.nearest, Count: int32(len(stages)),
	}
	for k := len(stages) - 1; k >= 0; k-- {
		j.Rides[k] = s.n.lastRide(&stages[k], by)
		by = j.Rides[k].Departs - stages[k].walk
	}
	j.Leaves = by
	if mirror {
		j.Leaves, j.Arrives = -j.Arrives, -j.Leaves
		for k, r := range j.Rides[:j.Count] {
			end := int32(len(stages[k].route.calls) - 1)
			j.Rides[k] = Ride{r.Pattern, end - r.Alight, end - r.Board, -r.Arrives, -r.Departs}
		}
		slices.Reverse(j.Rides[:j.Count])
	}
}

// chooseChange finds where to change from one ride to the trip of the next: so as to take the latest trip before it, then to walk least,
// and then to have the most time in hand.
func (s *Searcher) chooseChange(from, to *stage) {
	calls := to.route.calls[:to.alight]
	for c, call := range calls {
		if !call.NoPickUp {
			s.marks[call.Stop] = int32(c + 1) // on a loop, the later call is the easier to catch
		}
	}
	latest, spare := to.route.departs(to.trip, to.alight-1), int32(none)
	for c := from.board + 1; int(c) < len(from.route.calls) && from.route.arrives(from.trip, c) <= latest; c++ {
		if from.route.calls[c].NoDropOff {
			continue
		}
		for _, w := range s.n.changes.of(from.route.calls[c].Stop) {
			board := s.marks[w.Stop] - 1
			if board == none {
				continue
			}
			by := to.route.departs(to.trip, board) - w.Seconds
			t := from.route.lastBy(from.trip, c, by)
			left := by - from.route.arrives(t, c)
			if left >= 0 && (spare == none || t != from.trip || w.Seconds < to.walk || w.Seconds == to.walk && left > spare) {
				from.trip, from.alight, to.board, to.walk, spare = t, c, board, w.Seconds, left
			}
		}
	}
	for _, call := range calls {
		s.marks[call.Stop] = 0
	}
}

// chooseFirstStop finds where to get on so as to leave the door last, and then to walk least.
func (s *Searcher) chooseFirstStop(first *stage) {
	for _, w := range s.starts {
		s.marks[s.t.places[w.Stop].number] = w.Seconds + 1
	}
	leaves := s.at - 1
	for c, call := range first.route.calls[:first.alight] {
		if walk := s.marks[call.Stop] - 1; walk != none && !call.NoPickUp {
			if at := first.route.departs(first.trip, int32(c)) - walk; at > leaves || at == leaves && walk < first.walk {
				leaves, first.board, first.walk = at, int32(c), walk
			}
		}
	}
	for _, w := range s.starts {
		s.marks[s.t.places[w.Stop].number] = 0
	}
}

// lastRide returns the ride between a stage's calls that leaves last and arrives by a moment, on any route of its pattern.
func (n *network) lastRide(st *stage, by int32) Ride {
	ride := Ride{st.route.pattern, st.board, st.alight, st.route.departs(st.trip, st.board), st.route.arrives(st.trip, st.alight)}
	i := int(st.index)
	for i > 0 && n.routes[i-1].pattern == ride.Pattern {
		i--
	}
	for ; i < len(n.routes) && n.routes[i].pattern == ride.Pattern; i++ {
		r := &n.routes[i]
		t, _ := r.catch(st.board, r.latest[st.board], ride.Departs+1)
		if t = r.lastBy(t, st.alight, by); r.arrives(t, st.alight) <= by {
			ride.Departs, ride.Arrives = r.departs(t, st.board), r.arrives(t, st.alight)
		}
	}
	return ride
}
