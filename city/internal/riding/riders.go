package riding

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/internal/transport/routing"
)

func (s *service) begin(i int32, doing Doing, since, next lines.Second) {
	r := &s.Riders[i]
	r.Doing, r.Since, r.Next = doing, since, max(next, s.Clock)
	s.Agenda.push(newEvent(r.Next, riderDue, i))
}

// act ends what a rider is doing, when its time is up.
func (s *service) act(i int32) {
	switch r := &s.Riders[i]; r.Doing {
	case ToStop:
		if s.standAt(r, r.Where); s.canCatch(r) {
			s.wait(i)
		} else if !s.planAgainAt(i, r.Where, 0) {
			return
		}
		s.Waiting[r.Where] = append(s.Waiting[r.Where], i)
	case Waiting:
		s.leaveStop(i)
		walk, canWalk := s.restOnFoot(r)
		s.giveUp(i, walk, canWalk)
	case ToDoor:
		took := max(1, core.Duration(s.Clock.Tick()-r.Departed))
		s.end(i, driving.Outcome{Took: took, Flags: r.Flags})
	case Aboard:
	}
}

func (s *service) walkToStop(i int32, from lines.Second) {
	r := &s.Riders[i]
	ride := &r.Plan.Rides[r.On]
	if r.Where = s.StopOf(ride.Line, ride.Pattern, int32(ride.Board)); !s.Stops[r.Where].Beyond {
		r.Metres += int32(ride.Walk) * int32(r.Pace) / 60
	}
	if r.Due == 0 {
		r.Due = r.Plan.Leaves + lines.Second(ride.Departs)
	}
	s.begin(i, ToStop, from, from+lines.Second(ride.Walk))
}

func (s *service) standAt(r *Rider, stop int32) {
	if door, ok := s.Door(stop); ok {
		r.Foothold = door.Point
	}
}

// canCatch reports whether the run that a rider wants is still to come, or one before it that is late.
func (s *service) canCatch(r *Rider) bool {
	ride := &r.Plan.Rides[r.On]
	board := int32(ride.Board)
	if !s.Ways[ride.Line][ride.Pattern].Joins(board, int32(ride.Alight)) {
		return false
	}
	departs := r.Plan.Leaves + lines.Second(ride.Departs)
	if s.Clock <= departs && !r.Stale {
		return true
	}
	for k := range s.Vehicles {
		if v := &s.Vehicles[k]; v.Phase != 0 && v.Line == ride.Line && v.Pattern == ride.Pattern && v.Call <= board {
			if _, due := v.due(s.Timetable, board); due <= max(departs, s.Clock) {
				return true
			}
		}
	}
	return false
}

func (s *service) patience(r *Rider) lines.Second {
	return r.Due + lines.Second(60*s.Rules.LongestWait)
}

// wait leaves it to the caller to put them in the stop's list.
func (s *service) wait(i int32) { s.begin(i, Waiting, s.Clock, s.patience(&s.Riders[i])+1) }

func (s *service) leaveStop(i int32) {
	list := &s.Waiting[s.Riders[i].Where]
	*list = slices.DeleteFunc(*list, func(other int32) bool { return other == i })
}

// alight leaves it to the caller to take them out of the vehicle's list.
func (s *service) alight(i int32, v *Vehicle) {
	r, stop := &s.Riders[i], s.StopOf(v.Line, v.Pattern, v.Call)
	s.countAlighting(stop)
	r.Metres += v.Metres
	s.standAt(r, stop)
	// Only a zone can spoil the last walk.
	asPlanned := v.Call == int32(r.Plan.Rides[r.On].Alight) && (!r.Stale || r.On+1 == r.Plan.Count && !s.HasZones())
	switch r.On++; {
	case asPlanned && r.On < r.Plan.Count:
		s.walkToStop(i, s.Clock)
	case asPlanned:
		s.walkToDoor(i, int32(r.Plan.LastWalk))
	case r.Flags&driving.ToOutside != 0 && s.Stops[stop].Beyond:
		s.walkToDoor(i, max(60*s.Rules.OutsideMinutes, int32(r.Plan.LastWalk)))
	case s.planAgainAt(i, stop, 0):
		s.Waiting[stop] = append(s.Waiting[stop], i)
	}
}

func (s *service) countAlighting(stop int32) {
	s.tally.Stops[stop].Alightings++
	s.Alighted++
}

func (s *service) walkToDoor(i, seconds int32) {
	if r := &s.Riders[i]; r.Flags&driving.ToOutside == 0 {
		r.Metres += seconds * int32(r.Pace) / 60
	}
	s.begin(i, ToDoor, s.Clock, s.Clock+lines.Second(seconds))
}

// planAgainAt plans from a stop, some seconds from now. It returns true if they wait on there, and the caller must then have them in its list.
func (s *service) planAgainAt(i, stop int32, after lines.Second) (waits bool) {
	if !s.planAgain(i, lines.End{Stop: stop + 1}, after) {
		return false
	}
	r := &s.Riders[i]
	if first := &r.Plan.Rides[0]; s.StopOf(first.Line, first.Pattern, int32(first.Board)) != stop {
		s.walkToStop(i, s.Clock)
		return false
	}
	if r.Where = stop; r.Due == 0 {
		r.Due = r.Plan.Leaves + lines.Second(r.Plan.Rides[0].Departs)
	}
	s.wait(i)
	return true
}

// planAgain gives a rider a new plan, and returns true. If walking is quicker, or there is none that they would wait for, they give up.
func (s *service) planAgain(i int32, from lines.End, after lines.Second) bool {
	r := &s.Riders[i]
	wish := lines.Wish{From: from, At: s.Clock + after, Pace: int32(r.Pace), Limit: lines.Day}
	if wish.To.Outside = r.Flags&driving.ToOutside != 0; wish.To.Outside {
		wish.To.Door.Point = r.To
	} else {
		wish.To.Door = s.roads.Get(s.in).Join(r.To)
	}
	walk, canWalk := s.restOnFoot(r)
	if canWalk {
		// The longer they have been kept waiting, the less they trust the next run.
		wish.Limit = walk - int32(max(0, s.Clock-cmp.Or(r.Due, s.Clock)))
	}
	var plan lines.Plan
	if !s.Plan(&wish, &plan) || r.Due != 0 && plan.Leaves+lines.Second(plan.Rides[0].Departs) > s.patience(r) {
		s.giveUp(i, walk, canWalk)
		return false
	}
	r.Plan, r.On, r.Stale = plan, 0, false
	return true
}

// inTown reports whether a rider has been anywhere in it.
func (r *Rider) inTown() bool { return r.Flags&driving.FromOutside == 0 || r.Foothold != r.From }

// restOnFoot returns the seconds of the walk from a rider's foothold to their door, if that is within the longest walk.
func (s *service) restOnFoot(r *Rider) (int32, bool) {
	longest := 100 * int64(s.rules.Get(s.in).Travel.LongestWalk)
	if r.Flags&driving.ToOutside != 0 || !r.inTown() || r.Foothold.Distance(r.To) > longest {
		return 0, false
	}
	network := s.roads.Get(s.in)
	search := network.Borrow()
	defer network.Return(search)
	walk := search.Walk
	if zones := network.Closure.Barrier(0); zones != nil {
		walk = func(a, b routing.Anchor, limit routing.Cost) (routing.Cost, bool) {
			return zones.Walk(search, a, b, limit)
		}
	}
	length, ok := walk(network.Join(r.Foothold), network.Join(r.To), routing.Cost(longest))
	return int32(roads.WalkTime(length, int32(r.Pace)).Seconds()), ok
}

// giveUp has someone walk the rest in so many seconds, if they can. Otherwise they are left standing, to go on by another mode.
func (s *service) giveUp(i, walk int32, canWalk bool) {
	r := &s.Riders[i]
	if canWalk {
		s.walkToDoor(i, walk)
		return
	}
	o := driving.Outcome{Flags: r.Flags | driving.CutShort, At: r.Foothold}
	if r.inTown() {
		o.Took = max(0, core.Duration(s.Clock.Tick()-r.Departed))
	}
	s.stranded.Send(s.in, driving.Stranded{Owner: r.Owner})
	s.end(i, o)
}

// end tells travel how a journey went. Its delay is the time beyond the first plan, or if it was given up the time lost so far.
func (s *service) end(i int32, o driving.Outcome) {
	r := &s.Riders[i]
	late := s.Clock - r.Promised
	if o.Flags&driving.CutShort != 0 && r.Due != 0 {
		late, o.Feared = s.Clock-r.Due, core.Seconds(int64(max(s.Clock, s.patience(r))-r.Due))
	}
	if s.HasZones() { // which teach nothing about a usual day
		o.Flags |= driving.Detour
	}
	o.Owner, o.Key, o.Metres, o.Walked, o.Delay = r.Owner, r.Key, r.Metres, !r.Rode, core.Seconds(int64(max(0, late)))
	s.outcomes.Send(s.in, o)
	s.free(i)
}

func (s *service) free(i int32) { s.Riders[i], s.SpareRiders = Rider{}, append(s.SpareRiders, i) }

// remove takes a rider out of wherever they are, and tells nobody.
func (s *service) remove(i int32) {
	switch r := &s.Riders[i]; r.Doing {
	case Waiting:
		s.leaveStop(i)
	case Aboard:
		v := &s.Vehicles[r.Where]
		v.Aboard = slices.DeleteFunc(v.Aboard, func(other int32) bool { return other == i })
		s.countAlighting(s.StopOf(v.Line, v.Pattern, v.Call))
	case ToStop, ToDoor:
	}
	s.free(i)
}
