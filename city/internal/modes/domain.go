// Package modes gives residents the means to travel, and calibrates their choice of mode. Package travel makes the choice itself.
package modes

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/audit"
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/domain"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Domain plugs the package into a city.
func Domain() domain.Domain {
	return domain.Domain{
		Name:       "modes",
		Register:   func(m *ecs.Module) { ecs.RegisterSingleton[results](m, "city.modes.Results") },
		AddSystems: func(w *ecs.World) { w.AddSystem("city.modes.keys", core.Simulation, &keys{}) },
		Rules:      domain.Rules(rulesChanged),
		SetUp: func(w *ecs.World, _ *town.Town, _ []ecs.Entity) {
			if choosing(w) {
				ecs.TypeOf[travel.Wheels](w).AddAll(w, residents(w), travel.Wheels{})
			}
		},
		Founded: found,
		Settled: settle,
		Checks:  []audit.Check{checkCars},
		Tables:  func(w *ecs.World) []table.Table { return []table.Table{shareTable(w)} },
	}
}

func choosing(w *ecs.World) bool { return ecs.ReadsSingleton[travel.ModeRules](w).Get(w).Choice != 0 }

// rulesChanged has everyone choose again. Once the choice is switched on, residents get their wheels at the next dawn.
func rulesChanged(w *ecs.World, before, after travel.ModeRules) {
	plans.ForgetLegs(w)
	if before.Choice != 0 && after.Choice == 0 {
		ecs.TypeOf[travel.Wheels](w).RemoveAll(w, w.Query(ecs.With[travel.Wheels]()))
		ecs.Sends[driving.Replan](w).Send(w, driving.Replan{Why: driving.RulesChanged})
	} else if after.Choice != 0 {
		ecs.Sends[choice.Call](w).Send(w, choice.Call{Everyone: true})
	}
}
