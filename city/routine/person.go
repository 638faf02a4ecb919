package routine

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// person is one citizen at the moment of deciding.
type person struct {
	*round
	chunk   *ecs.Chunk
	now     core.Tick
	rules   *core.Rules
	dice    core.Dice
	sites   ecs.Lookup[travel.Site]
	errands ecs.Lookup[Errand]
	// closures is whether any zone is closed.
	closures bool

	entity ecs.Entity
	id     town.ID
	self   *citizens.Citizen
	where  *travel.Whereabouts
	// Each of these is nil if it does not apply.
	lives   *citizens.Resident
	studies *schools.Student
	works   *work.Worker
}

// retry is how long someone waits before they look again for a way that they could not find.
const retry = core.TicksPerDay / 32

// act ends a trip that is over and starts what comes next. It returns what they are doing and until when, or false if
// they are still on their way.
func (p *person) act() (purpose citizens.Purpose, until core.Tick, decided bool) {
	if p.where.Mode != travel.Still {
		if p.now < p.where.Arrival() {
			return 0, p.where.Arrival(), false
		}
		p.where.Arrive()
	}
	if p.closures && !p.where.ToOutside && p.planner.Closed(p.chunk, p.where.To) {
		// Whoever was there at the warning is Diverted, so this is a baby or a newcomer, who waits in another town.
		*p.where = travel.Whereabouts{To: p.where.To, ToOutside: true}
	}
	if p.anyErrands {
		if errand, ok := p.errands.Get(p.entity); ok {
			if purpose, until, ok := p.runErrand(errand); ok {
				return purpose, until, true
			}
			p.errand.Remove(p.chunk.Commands(), p.entity)
		}
	}
	d := p.duty()
	if left := d.left(p.now); left > 0 {
		if p.where.Place == d.place {
			return d.staying, p.now.Add(left), true
		}
		// Nobody sets out for what will be over when they get there.
		if left > d.journey.Out && p.goToDuty(&d) {
			if p.where.Mode == travel.Still {
				return d.staying, p.now.Add(left), true
			}
			return d.going, p.where.Arrival(), true
		}
	}
	purpose, until = p.beHome(&d)
	return purpose, until, true
}

func (p *person) runErrand(errand Errand) (purpose citizens.Purpose, until core.Tick, goesOn bool) {
	site, exists := p.sites.Get(errand.Place)
	switch {
	case !exists || errand.Until != 0 && p.now >= errand.Until:
		return 0, 0, false
	case p.where.Place != errand.Place:
		ok := p.findWay(end{errand.Place, site.Point, false})
		return errand.Going, p.where.Arrival(), ok
	case errand.Until == 0:
		errand.Until = p.now.Add(max(1, errand.Stay))
		p.errand.Set(p.chunk.Commands(), p.entity, errand)
	}
	return errand.Staying, errand.Until, true
}

func (p *person) atHome() bool {
	if p.lives == nil {
		return p.where.ToOutside && p.where.Place.IsNull()
	}
	return !p.lives.Home.IsNull() && p.where.Place == p.lives.Home
}

func (p *person) goToDuty(d *duty) bool {
	site, inTown := p.sites.Get(d.place)
	to := end{d.place, site.Point, !inTown}
	if !inTown {
		to.point = p.planner.Gate(p.chunk, d.journey, p.where.To)
	}
	if !p.atHome() {
		return p.findWay(to)
	}
	if p.lives == nil {
		p.where.To = p.planner.Gate(p.chunk, d.journey, site.Point)
	}
	return p.setOut(to, d.journey.Out, d.journey.Mode)
}

func (p *person) beHome(d *duty) (citizens.Purpose, core.Tick) {
	homeless := p.lives != nil && p.lives.Home.IsNull()
	if homeless && !p.where.ToOutside {
		p.where.Place = ecs.Entity{}
	} else if !p.atHome() {
		if !p.goHome(d) {
			p.leaveIfDone()
			return citizens.Idle, p.now.Add(retry)
		}
		if p.where.Mode != travel.Still {
			return citizens.GoingHome, p.where.Arrival()
		}
	}
	p.leaveIfDone()
	asleep, until := p.rest(d)
	switch {
	case asleep:
		return citizens.Sleeping, until
	case homeless:
		return citizens.Idle, until
	}
	return citizens.AtHome, until
}

// leaveIfDone takes a commuter who has no job to come back to out of the city.
func (p *person) leaveIfDone() {
	if p.lives == nil && p.works == nil {
		p.leaving.Add(p.chunk.Commands(), p.entity, citizens.Leaving{})
	}
}

func (p *person) goHome(d *duty) bool {
	fromDuty := !d.place.IsNull() && p.where.Place == d.place
	if p.lives == nil {
		if fromDuty {
			return p.setOut(end{point: p.planner.Gate(p.chunk, d.journey, p.where.To), outside: true}, d.journey.Back, d.journey.Mode)
		}
		j, ok := p.planner.PlanOutside(p.chunk, p.planner.Join(p.chunk, p.where.To), travel.Adult, p.id)
		if !ok {
			return p.trek(d.place) // back to their car
		}
		return p.setOut(end{point: p.planner.Gate(p.chunk, j, p.where.To), outside: true}, j.Out, j.Mode)
	}
	site, housed := p.sites.Get(p.lives.Home)
	switch {
	case !housed:
		return p.findWay(end{point: p.where.To}) // back into town, at least
	case fromDuty:
		return p.setOut(end{p.lives.Home, site.Point, false}, d.journey.Back, d.journey.Mode)
	}
	return p.findWay(end{p.lives.Home, site.Point, false}) || p.trek(p.lives.Home)
}
