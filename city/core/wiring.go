package core

import (
	"github.com/borough/borough/city/internal/wiring"
	"github.com/borough/borough/ecs"
)

func init() { wiring.Core = wiring.Domain{Register: register, AddSystems: addSystems} }

func register(m *ecs.Module) {
	ecs.Register[Identity](m, "core.Identity")
	ecs.Register[Name](m, "core.Name")
	ecs.Register[Facility](m, "core.Facility")
	ecs.Register[Outside](m, "core.Outside")
	ecs.Register[Created](m, "core.Created", ecs.InPlace())
	ecs.Register[Updated](m, "core.Updated", ecs.InPlace())
	ecs.Register[BatchesUpdated](m, "core.BatchesUpdated", ecs.InPlace())
	ecs.Register[Deleted](m, "core.Deleted", ecs.InPlace())
	ecs.Register[Hidden](m, "core.Hidden", ecs.InPlace())
	ecs.Register[Temp](m, "core.Temp")
	ecs.Register[Event](m, "core.Event")
	ecs.RegisterSingleton[Seed](m, "core.Seed")
	ecs.RegisterSingleton[Place](m, "core.Place")
	ecs.RegisterSingleton[Rules](m, "core.Rules")
}

func addSystems(w *ecs.World, _ wiring.FromMods) {
	w.AddSystem("core.cleanup", Cleanup, &cleanup{})
}
