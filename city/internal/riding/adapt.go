package riding

import (
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/internal/geom"
)

// adapt has vehicles and riders answer a new timetable: other runs, closed roads or a disaster's zone.
func (s *service) adapt() {
	s.State.Edition = s.Timetable.Edition
	for i := range s.Riders {
		s.Riders[i].Stale = s.Riders[i].Doing != 0
	}
	s.joinRuns()
	for i := range int32(len(s.Vehicles)) {
		v := &s.Vehicles[i]
		if v.Phase != Timed && v.Phase != Queued {
			continue
		}
		// Traffic finds a bus in the queues its own way round.
		if s.InZone(s.stopAt(v, v.Call)) || v.Phase == Timed && s.hasZoneAhead(v) {
			if v.Phase == Queued {
				s.queues.Recall(i)
			}
			s.turnBack(i)
		}
	}
	for i := range int32(len(s.Riders)) {
		switch r := &s.Riders[i]; {
		case !r.Stale:
		case r.Doing == Waiting:
			if stop := r.Where; !s.canCatch(r) {
				if s.leaveStop(i); s.planAgainAt(i, stop, 0) {
					s.Waiting[stop] = append(s.Waiting[stop], i)
				}
			}
		case r.Doing == ToStop || r.Doing == ToDoor:
			s.keepOutOfZones(i)
		}
	}
}

// hasZoneAhead reports whether the rest of a hop that goes by the clock leads into a zone, and has no way round.
func (s *service) hasZoneAhead(v *Vehicle) bool {
	from, to, hop := s.stopAt(v, v.Last), s.stopAt(v, v.Call), &s.way(v)[v.Last]
	if v.Reached <= s.Clock || s.InZone(from) || hop.Served && hop.OnRoad && hop.Next == v.Call {
		return false
	}
	gone, takes := int64(max(0, s.Clock-v.Left)), int64(max(1, v.Reached-v.Left))
	return s.CrossesZone(geom.Between(from, to, gone, takes), to)
}

// keepOutOfZones has someone whose walk now leads into a zone plan again from where it began.
func (s *service) keepOutOfZones(i int32) {
	r := &s.Riders[i]
	goal, beyond := r.To, r.Flags&driving.ToOutside != 0
	if r.Doing == ToStop {
		goal, beyond = s.Stops[r.Where].At, s.Stops[r.Where].Beyond
	}
	if !beyond && s.CrossesZone(r.Foothold, goal) && !s.InZone(r.Foothold) {
		if r.Due = 0; s.planAgain(i, lines.End{Door: s.roads.Get(s.in).Join(r.Foothold)}, 0) {
			s.walkToStop(i, s.Clock)
		}
	}
}

// joinRuns gives a vehicle to each run that the timetable has under way and that lacks one, as at the start of a city or on a new line.
// Riders plan on those too.
func (s *service) joinRuns() {
	type run struct {
		line, pattern int32
		starts        lines.Second
	}
	out := map[run]bool{}
	for i := range s.Vehicles {
		if v := &s.Vehicles[i]; v.Phase != 0 {
			out[run{v.Line, v.Pattern, v.Starts}] = true
		}
	}
	for _, start := range s.Starts {
		due := s.Clock - 1 - (s.Clock-1-lines.Second(start.At)+lines.Day)%lines.Day
		times := s.Lines[start.Line].Patterns[start.Pattern].Timings[start.Timing]
		starts := due - lines.Second(times[0].Arrives)
		for call := 0; call < len(times)-1 && !out[run{start.Line, start.Pattern, starts}]; call++ {
			if starts+lines.Second(times[call].Departs) >= s.Clock {
				s.serveFrom(s.newVehicle(start, due), int32(call))
				break
			}
		}
	}
}
