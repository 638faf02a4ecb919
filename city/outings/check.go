package outings

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/internal/audit"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// checkPlans checks that every venue is somewhere, that each plan lies within the day's list and is in order, and that whoever is at a
// visit is at its place.
func checkPlans(a *audit.Auditor) func() {
	w := a.World
	venue, plan, day := ecs.Reads[Venue](w), ecs.Reads[plans.Plan](w), ecs.ReadsSingleton[plans.Day](w)
	site, building := ecs.TypeOf[travel.Site](w), ecs.TypeOf[objects.Building](w)
	where, due := ecs.Reads[travel.Whereabouts](w), ecs.Reads[citizens.Due](w)
	purpose, diverted := ecs.Reads[citizens.TravelPurpose](w), ecs.TypeOf[citizens.Diverted](w)
	venues, planners := a.Real(ecs.All(venue)), a.Real(ecs.All(plan))
	return func() {
		audit.Each(a, venues, venue, func(e ecs.Entity, v Venue) {
			if !site.Has(v.place(e)) || !v.Building.IsNull() && !building.Has(v.Building) {
				a.FailTown("the venue %v is in no building, and has no site of its own", v.ID)
			}
		})
		all := day.Get(w)
		audit.Each(a, planners, plan, func(e ecs.Entity, p plans.Plan) {
			if int(p.First)+int(p.Count) > len(all.Visits) || p.Done > p.Count {
				a.Fail(e, "has a plan that lies outside the day's visits")
				return
			}
			visits := all.Of(&p)
			for i := 1; i < len(visits); i++ {
				if visits[i].Leave < visits[i-1].Leave {
					a.Fail(e, "has a plan that is out of order")
				}
			}
			if p.Until == 0 || p.Done == p.Count || diverted.Has(e) {
				return
			}
			at, _ := where.Lookup(w).Get(e)
			next, _ := due.Lookup(w).Get(e)
			if doing, _ := purpose.Lookup(w).Get(e); next != 0 && doing.Purpose == visits[p.Done].Kind.Staying() &&
				at.Mode == travel.Still && next > p.Until && at.Place == visits[p.Done].Place {
				a.Fail(e, "stays on at a visit that is over")
			}
		})
	}
}
