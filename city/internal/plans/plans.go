// Package plans holds what people have planned for the day beside school and work. Package outings writes it at dawn, and
// package routine follows it.
package plans

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// Dawn is the time of day at which the day's plans are made: just after the morning's admissions, and before anyone is up.
const Dawn = 5*core.TicksPerDay/24 + 2

// Visit is one stay away from home.
type Visit struct {
	Place ecs.Entity
	// Leave is when they set out for it, and Stay counts the steps from when they get there.
	Leave citizens.Due
	Stay  uint8
	Kind  Kind
	// Mode is that of the tour which it is part of.
	Mode travel.Mode
	From Origin
	// There and Onward are the trips to it and from it, if they are known.
	There, Onward choice.Leg
}

// Origin is where someone sets out from for a visit. Its number is stored in saves.
type Origin uint8

// The origins of a visit.
const (
	// Anywhere is wherever they are once it is time and their school or work is over, which is mostly at home.
	Anywhere Origin = iota
	// LastVisit is the visit before it, whenever that is over.
	LastVisit
	// Break is their school or job, to which they go back.
	Break
)

// Kind is what a visit is for. Its number is stored in saves.
type Kind uint8

// The kinds of visit.
const (
	Shopping Kind = iota
	Leisure
	Visiting
	// Escorting is taking a child to school or fetching it, and DroppingOff is taking it there on the way to one's own school or job.
	Escorting
	DroppingOff
)

var purposes = [...]citizens.Purpose{
	citizens.GoingToShop, citizens.Shopping, citizens.GoingToLeisure, citizens.AtLeisure, citizens.GoingToVisit, citizens.Visiting,
	citizens.Escorting, citizens.Escorting,
}

// Going returns the purpose on the way there.
func (k Kind) Going() citizens.Purpose { return purposes[2*min(k, Escorting)] }

// Staying returns the purpose while there.
func (k Kind) Staying() citizens.Purpose { return purposes[2*min(k, Escorting)+1] }

// Day is the singleton that holds everyone's visits, each person's together and in order. Most people have one or none, so this
// takes a third of the memory that a buffer on each would.
type Day struct{ Visits []Visit }

// Plan is on a resident, and says which of the day's visits are theirs and how far they have got.
type Plan struct {
	First uint32
	// Until is the end of the present stay, and zero before it has begun.
	Until       citizens.Due
	Count, Done uint8
	// Tour is the mode of the visits that they are out on, and Still once they are home or at their school or job.
	Tour  travel.Mode
	Flags Flags
}

// Flags are facts about a plan. Their numbers are stored in saves.
type Flags uint8

// The facts about a plan.
const (
	// Going says that they have set out for the next visit.
	Going Flags = 1 << iota
	// Taken says that someone takes them to school today, and Fetched that someone fetches them.
	Taken
	Fetched
)

// ForgetLegs must follow any change to the roads or to the rules of travel.
func ForgetLegs(w *ecs.World) {
	if day := ecs.WritesSingleton[Day](w).Edit(w); day != nil {
		for i := range day.Visits {
			day.Visits[i].There, day.Visits[i].Onward = choice.Leg{}, choice.Leg{}
		}
	}
}

// Of returns a plan's visits.
func (d *Day) Of(p *Plan) []Visit { return d.Visits[p.First:][:p.Count] }

// Register adds the package's types to a city's module.
func Register(m *ecs.Module) {
	ecs.RegisterSingleton[Day](m, "city.routine.Day")
	ecs.Register[Plan](m, "city.routine.Plan")
}
