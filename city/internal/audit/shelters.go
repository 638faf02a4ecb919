package audit

import (
	"github.com/borough/borough/city/emergency"
	"github.com/borough/borough/ecs"
)

// shelters checks that none is over capacity, and that the flags of each are true to its state.
func (a *Auditor) shelters() func() {
	w := a.world
	shelter, state := ecs.Reads[emergency.Shelter](w), ecs.Reads[emergency.EmergencyShelter](w)
	all := a.real(ecs.All(shelter))

	return func() {
		each(a, all, shelter, func(e ecs.Entity, s emergency.Shelter) {
			got, _ := state.Lookup(w).Get(e)
			has := func(f emergency.Flags) bool { return got.Flags&f != 0 }
			switch {
			case a.edited(e):
			case s.Occupants > s.Capacity:
				a.fail(e, "has %d occupants in %d places", s.Occupants, s.Capacity)
			case has(emergency.HasShelterSpace) != (s.Occupants < s.Capacity) || has(emergency.Occupied) != (s.Occupants > 0) ||
				has(emergency.HasAvailableVehicles) != (s.Buses > 0):
				a.fail(e, "has the flags %04b, which are not true of %+v", got.Flags, s)
			}
		})
	}
}
