package routine

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// replan has the next tick work out anew whatever people keep that followed from the old rules: their journeys, and the
// time of their next move. Rules that are only restated change nothing.
func replan(w *ecs.World, before, after *core.Rules) {
	if before.Travel != after.Travel || before.Schools.LongestTrip != after.Schools.LongestTrip ||
		before.Work.LongestTrip != after.Work.LongestTrip {
		plans.ForgetLegs(w)
		travellers := core.Live(w, ecs.Any(ecs.TypeOf[schools.Student](w), ecs.TypeOf[work.Worker](w)))
		ecs.TypeOf[core.Updated](w).AddEach(w, travellers.AppendEntities(w, nil), core.Updated{})
	}
	if before.Lives != after.Lives || before.Schools != after.Schools || before.Work != after.Work {
		due := ecs.Writes[citizens.Due](w)
		for chunk := range core.Live(w, ecs.All(due), ecs.Without[citizens.Diverted]()).Chunks(w) {
			clear(due.Column(chunk))
		}
	}
}
