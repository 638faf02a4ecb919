package chirps

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/wiring"
	"github.com/borough/borough/ecs"
)

func init() { wiring.Chirps = wiring.Domain{Register: register, AddSystems: addSystems} }

func register(m *ecs.Module) {
	ecs.Register[Chirp](m, "chirps.Chirp")
	ecs.Register[LifePathEvent](m, "chirps.LifePathEvent")
	ecs.RegisterSingleton[LimitSettings](m, "chirps.LimitSettings")
	ecs.RegisterSingleton[feed](m, "chirps.Feed")
}

func addSystems(w *ecs.World, mods wiring.FromMods) {
	ecs.SingletonOf[feed](w).Set(w, feed{})
	w.AddSystem("chirps.posting", core.Simulation, &posting{words: mods.Words})
	w.AddSystem("chirps.trimming", core.Simulation, &trimming{})
}
