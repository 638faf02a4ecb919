// Package emergency holds shelters.
package emergency

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// Shelter is a facility that takes people in during a disaster. It has an EmergencyShelter too.
type Shelter struct {
	Capacity, Occupants int32
	Buses               int32
}

// Register adds the package's types to a city's module.
func Register(m *ecs.Module) {
	ecs.Register[Shelter](m, "emergency.Shelter")
	ecs.Register[EmergencyShelter](m, "emergency.EmergencyShelter")
	ecs.RegisterSingleton[Log](m, "emergency.Log")
}

// AddSystems adds the package's systems to a city's world.
func AddSystems(w *ecs.World) {
	w.AddSystem("emergency.flags", core.ModificationEnd, ecs.JobFunc(newFlags))
}
