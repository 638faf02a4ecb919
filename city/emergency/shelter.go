package emergency

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// Flags says what state a shelter is in. Bits that have no name here are kept as they are.
type Flags uint8

// The flags of a shelter.
const (
	HasAvailableVehicles Flags = 1 << iota // a bus is idle
	HasShelterSpace                        // there is room
	Active                                 // it is operating
	Occupied                               // someone is inside
)

// EmergencyShelter is the state that a shelter shows to dispatchers and to people looking for one.
//
//nolint:revive // Modders know the component by this name.
type EmergencyShelter struct {
	// TargetRequest is the shelter's reversed request: an idle provider asking for work. It may be null or dead.
	TargetRequest ecs.Entity
	Flags         Flags
}

// Encode writes the request, then the flags as one byte.
func (s EmergencyShelter) Encode(w *ecs.Writer) {
	w.Entity(s.TargetRequest)
	w.Uint8(uint8(s.Flags))
}

// Decode reads what Encode wrote, or the flags alone from a save before [core.ReverseServiceRequests].
func (s *EmergencyShelter) Decode(r *ecs.Reader) error {
	if r.Version() >= core.ReverseServiceRequests {
		s.TargetRequest = r.Entity()
	}
	s.Flags = Flags(r.Uint8())
	return nil
}
