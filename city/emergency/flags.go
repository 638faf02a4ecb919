package emergency

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// newFlags keeps a shelter's flags true to its state.
func newFlags(s *ecs.Setup) *ecs.Job {
	shelter, state := ecs.Reads[Shelter](s), ecs.Writes[EmergencyShelter](s)
	edited := core.Live(s, ecs.All(shelter, state), ecs.Any(ecs.TypeOf[core.Created](s), ecs.TypeOf[core.Updated](s)))

	return s.Parallel(edited, func(c *ecs.Chunk) {
		states := state.Column(c)
		for i, now := range shelter.Column(c) {
			flags := states[i].Flags&^(HasAvailableVehicles|HasShelterSpace|Occupied) | Active
			if now.Buses > 0 {
				flags |= HasAvailableVehicles
			}
			if now.Occupants < now.Capacity {
				flags |= HasShelterSpace
			}
			if now.Occupants > 0 {
				flags |= Occupied
			}
			states[i].Flags = flags
		}
	})
}
