package travel

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/domain"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
)

// Domain plugs the package into a city, to prepare its roads on so many workers. Only package city has a use for it.
func Domain(workers int) domain.Domain {
	var keeper *roads.Keeper
	return domain.Domain{
		Name: "travel", Register: register,
		AddSystems: func(w *ecs.World) {
			keeper = roads.NewKeeper(w, workers)
			w.AddSystem("travel.roads", core.Tool, keeper)
			w.AddSystem("travel.arrivals", core.Simulation, ecs.JobFunc(newArrivals))
		},
		CoreRulesChanged: func(*ecs.World, *core.Rules, *core.Rules) { keeper.Refresh() },
	}
}

func register(m *ecs.Module) {
	roads.Register(m)
	driving.Register(m)
	choice.Register(m)
	ecs.Register[Wheels](m, "city.modes.Wheels")
	ecs.Register[Site](m, "travel.Site")
	ecs.Register[Whereabouts](m, "travel.Whereabouts")
}
