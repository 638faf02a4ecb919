package routine

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/city/internal/timetable"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// person is one citizen at the moment of deciding.
type person struct {
	*round
	chunk *ecs.Chunk
	now   core.Tick
	rules *core.Rules
	dice  core.Dice
	sites ecs.Lookup[travel.Site]
	// closures is whether any zone is closed.
	closures bool

	day *plans.Day

	timetable.Person
	entity ecs.Entity
	mover  travel.Mover
	// Each of these is nil if it does not apply.
	lives *citizens.Resident
	plan  *plans.Plan

	// wake is the next time that their plan has something for them, and droppedOff says that they have just left a child at school.
	wake       core.Tick
	droppedOff bool
	// known is the trip that their plan expects next.
	known choice.Leg
}

// retry is how long someone waits before they look again for a way that they could not find.
const retry = core.TicksPerDay / 32

// act ends a trip that is over and starts what comes next: an errand, a visit, school or work, or else home. It returns what they
// are doing and until when, or false if they are still on their way.
func (p *person) act() (purpose citizens.Purpose, until core.Tick, decided bool) {
	if expected, arrived := p.mover.Arrive(p.now); !arrived && !p.mover.Still() {
		return 0, expected, false
	}
	if p.closures && !p.mover.Outside() && p.trips.Closed(p.chunk, p.mover.Point()) {
		// Whoever was there at the warning is Diverted, so this is a baby or a newcomer, who waits in another town.
		p.mover.Put(travel.Destination{Point: p.mover.Point(), Outside: true})
	}
	if p.wake, p.droppedOff, p.known = p.now+core.TicksPerDay, false, (choice.Leg{}); p.atHome() {
		p.endTour()
	}
	if p.anyErrands {
		if purpose, until, decided = p.runErrands(); decided {
			return purpose, until, true
		}
	}
	d := p.Duty(p.rules, p.dice)
	if purpose, until, decided = p.visit(&d); !decided {
		if purpose, until, decided = p.attend(&d, p.droppedOff); !decided {
			purpose, until = p.beHome(&d)
		}
	}
	if p.mover.Still() {
		until = min(until, p.wake)
	}
	return purpose, until, true
}

// made counts a trip that could not be started as cancelled.
func (p *person) made(started bool, to travel.Destination) bool {
	if !started {
		p.mover.GiveUp(to)
	}
	return started
}
