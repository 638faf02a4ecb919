// Package routine takes every citizen through their day: sleep, school or work, errands, and the trips between them.
//
// To send someone somewhere, use [Errands.Send].
package routine

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// Errand is on a citizen who has somewhere to be that comes before their daily round. It is removed when the stay is over,
// or the place is gone or cannot be reached.
type Errand struct {
	// Place is a building or facility.
	Place ecs.Entity
	// Going and Staying are the purposes on the way there and while there.
	Going, Staying citizens.Purpose
	Stay           core.Duration
	// Until is zero before they arrive, and then the end of the stay.
	Until core.Tick
}

// Errands is the handles that send people somewhere.
type Errands struct {
	errand ecs.Type[Errand]
	due    ecs.Type[citizens.Due]
}

// NewErrands takes the handles, from a system's set-up or from a city's world.
func NewErrands(s ecs.Scope) Errands {
	return Errands{ecs.TypeOf[Errand](s), ecs.TypeOf[citizens.Due](s)}
}

// Send gives a citizen an errand, in place of any other. They set out within a step, or once their present trip is over.
// A trip that starts at tick 0 takes no time. If the entity is no living citizen, a world panics and playback skips it.
func (e Errands) Send(to ecs.Target, citizen ecs.Entity, errand Errand) {
	e.errand.Add(to, citizen, errand)
	e.due.Set(to, citizen, 0)
}
