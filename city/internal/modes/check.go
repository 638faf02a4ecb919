package modes

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/audit"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// checkCars checks that whoever drives has a car, which is going where they are, and that no household has handed out more keys than it has
// cars. Households change by night, so the keys are counted only in the hour after they have been handed out.
func checkCars(a *audit.Auditor) func() {
	w := a.World
	wheels, where, diverted := ecs.Reads[travel.Wheels](w), ecs.Reads[travel.Whereabouts](w), ecs.TypeOf[citizens.Diverted](w)
	members, cars := ecs.ReadsBuffer[citizens.Member](w), ecs.Reads[citizens.Cars](w)
	choosers, households := a.Real(ecs.All(wheels)), a.Real(ecs.All(cars))
	return func() {
		now := core.Now(w)
		dawn := (now - 1).Next(plans.Dawn) - core.TicksPerDay
		audit.Each(a, choosers, wheels, func(e ecs.Entity, own travel.Wheels) {
			at, _ := where.Lookup(w).Get(e)
			if at.Mode == travel.Driving && own.Tour == travel.Driving && at.Departed > dawn && !own.CarAt(at.To) && !diverted.Has(e) {
				a.Fail(e, "drives without a car")
			}
		})
		if now-dawn > core.TicksPerDay/24 {
			return
		}
		audit.Each(a, households, cars, func(e ecs.Entity, owned citizens.Cars) {
			keys := 0
			for _, m := range members.Lookup(w).Get(e) {
				if own, _ := wheels.Lookup(w).Get(m.Citizen); own.Keys {
					keys++
				}
			}
			if keys > int(owned.Count) {
				a.Fail(e, "a household uses %d cars, and owns %d", keys, owned.Count)
			}
		})
	}
}
