package routine

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/audit"
	"github.com/borough/borough/city/internal/domain"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
)

// Domain plugs the package into a city. Only package city has a use for it.
func Domain() domain.Domain {
	return domain.Domain{
		Name: "routine", Register: register,
		AddSystems:       addSystems,
		CoreRulesChanged: replan,
		RoadsChanged: func(w *ecs.World, _ roads.Change) {
			plans.ForgetLegs(w)
			callForReplan(w, driving.RoadsChanged)
		},
		Migrate: func(w *ecs.World, from ecs.Version) error {
			if from < core.Traffic {
				callForReplan(w, driving.Unmeasured)
			}
			return nil
		},
		Checks: []audit.Check{checkPeople},
	}
}

func register(m *ecs.Module) {
	ecs.Register[Errand](m, "routine.Errand", ecs.InPlace())
	ecs.RegisterBuffer[waitingErrand](m, "city.routine.WaitingErrand", ecs.InPlace())
	ecs.RegisterEvent[sentErrand](m, "city.routine.SentErrand")
	plans.Register(m)
}

func addSystems(w *ecs.World) {
	w.AddSystem("routine.places", core.ModificationEnd, &places{})
	w.AddSystem("routine.replanning", core.ModificationEnd, ecs.JobFunc(newReplanning))
	w.AddSystem("city.routine.choosing", core.ModificationEnd, ecs.JobFunc(newChoosing))
	w.AddSystem("city.routine.rechoosing", core.ModificationEnd, ecs.JobFunc(newRechoosing))
	w.AddSystem("city.routine.errands", core.ModificationEnd, ecs.JobFunc(newQueueing))
	w.AddSystem("routine.reconsidering", core.Simulation, ecs.JobFunc(newReconsidering))
	w.AddSystem("routine.arrivals", core.Simulation, ecs.JobFunc(newArrivals))
	w.AddSystem("routine.round", core.Simulation, &round{})
}
