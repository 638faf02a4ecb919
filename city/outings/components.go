// Package outings plans what residents do beside school and work: shopping, leisure, visits, and taking small children to school.
//
// Each dawn every household plans its day, and package routine follows the plan.
//
// # By task
//
//   - Tune outings, or switch them off: [Rules].
//   - Give people somewhere else to go: spawn a [Venue], or add a town.Venue before the city is set up.
//   - Add something of your own to a person's day: routine.Errands.SendAt.
package outings

import (
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Venue is somewhere that outings go, from the next dawn on. One in the open has a travel.Site and a core.Identity of its own, and one
// in a building is deleted with that.
type Venue struct {
	ID town.ID
	// Building is null for a place in the open.
	Building ecs.Entity
	// Pull is as in [town.Venue].
	Pull   int32
	Kind   town.VenueKind
	Source town.Source
}
