package emergency

import (
	"slices"

	"github.com/borough/borough/ecs"
)

// publish keeps each shelter's flags true to its state, and gives it a reversed request exactly while it has a bus idle
// and some zone has yet to be struck. Every shift ends with it, so both hold at every barrier.
func (s *shift) publish() {
	needed := slices.ContainsFunc(s.active, func(r *Record) bool { return r.State == Warned })
	offers := map[ecs.Entity]ecs.Entity{}
	for c := range s.requests.Chunks(s.task) {
		for i, request := range s.request.Read.Column(c) {
			if !request.Reversed {
				continue
			}
			if r := s.refugeOf[request.Place]; needed && r != nil && r.hasBus() {
				offers[request.Place] = c.Entities()[i]
			} else {
				s.commands.Destroy(c.Entities()[i])
			}
		}
	}
	for _, r := range s.refuges {
		before, _ := s.state.Lookup(s.task).Get(r.entity)
		state := EmergencyShelter{offers[r.entity], before.Flags&^(HasAvailableVehicles|HasShelterSpace|Active|Occupied) | r.flags()}
		if needed && r.hasBus() && state.TargetRequest.IsNull() {
			state.TargetRequest = s.commands.Spawn(s.request)
			s.request.Set(s.commands, state.TargetRequest, Request{Place: r.entity, Reversed: true})
		}
		if state != before {
			s.state.Set(s.commands, r.entity, state)
		}
	}
}

func (r *refuge) flags() Flags {
	var flags Flags
	if r.BusesOut < r.Buses {
		flags |= HasAvailableVehicles
	}
	if r.room() > 0 {
		flags |= HasShelterSpace
	}
	if r.open {
		flags |= Active
	}
	if r.Occupants > 0 {
		flags |= Occupied
	}
	return flags
}
