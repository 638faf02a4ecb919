package routine

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/wiring"
	"github.com/borough/borough/ecs"
)

func init() { wiring.Routine = wiring.Domain{Register: register, AddSystems: addSystems} }

func register(m *ecs.Module) {
	ecs.Register[Errand](m, "routine.Errand", ecs.InPlace())
}

func addSystems(w *ecs.World, _ wiring.FromMods) {
	w.AddSystem("routine.places", core.ModificationEnd, &places{})
	w.AddSystem("routine.round", core.Simulation, &round{})
}
