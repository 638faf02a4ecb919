package emergency

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/wiring"
	"github.com/borough/borough/ecs"
)

func init() {
	wiring.Emergency = wiring.Domain{Register: register, AddSystems: addSystems}
	wiring.StartDisaster = func(w *ecs.World, d any) error { return start(w, d.(Disaster)) }
}

func register(m *ecs.Module) {
	ecs.Register[Shelter](m, "emergency.Shelter")
	ecs.Register[EmergencyShelter](m, "emergency.EmergencyShelter")
	ecs.Register[Evacuee](m, "emergency.Evacuee")
	ecs.Register[Request](m, "emergency.Request")
	ecs.Register[Bus](m, "emergency.Bus")
	ecs.RegisterBuffer[Rider](m, "emergency.Rider")
	ecs.RegisterSingleton[Log](m, "emergency.Log")
	ecs.RegisterSingleton[alarm](m, "emergency.Alarm")
	ecs.RegisterSingleton[agenda](m, "emergency.Agenda")
}

func addSystems(w *ecs.World, _ wiring.FromMods) {
	w.AddSystem("emergency.warning", core.Tool, &warning{})
	w.AddSystem("emergency.upkeep", core.ModificationEnd, ecs.JobFunc(newUpkeep))
	w.AddSystem(evacuationSystem, core.Simulation, ecs.JobFunc(newEvacuation))
}
