package routine

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/internal/timetable"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/town"
)

func (p *person) atHome() bool {
	if p.lives == nil {
		return p.mover.Outside() && p.mover.Place().IsNull()
	}
	return !p.lives.Home.IsNull() && p.mover.Place() == p.lives.Home
}

// endTour leaves someone who is home free to take any mode.
func (p *person) endTour() {
	if wheels := p.mover.Wheels(); wheels != nil {
		wheels.Tour = travel.Still
	}
	if p.plan != nil {
		p.plan.Tour = travel.Still
	}
}

func (p *person) beHome(d *timetable.Duty) (citizens.Purpose, core.Tick) {
	homeless := p.lives != nil && p.lives.Home.IsNull()
	if homeless && !p.mover.Outside() {
		p.mover.Stop()
	} else if !p.atHome() {
		if p.fetchCar() {
			return citizens.FetchingCar, p.mover.Arrival()
		}
		if !p.goHome(d) {
			p.leaveIfDone()
			return citizens.Idle, p.now.Add(retry)
		}
		if !p.mover.Still() {
			return citizens.GoingHome, p.mover.Arrival()
		}
	}
	p.leaveIfDone()
	asleep, until := p.rest(d)
	switch {
	case asleep:
		return citizens.Sleeping, until
	case homeless:
		return citizens.Idle, until
	case p.fetchCar():
		return citizens.FetchingCar, p.mover.Arrival()
	}
	return citizens.AtHome, until
}

// rest returns whether someone at home is asleep, and when that or their being at home ends.
func (p *person) rest(d *timetable.Duty) (asleep bool, until core.Tick) {
	sleep, until := p.Sleep(&p.rules.Lives, p.dice, d), p.now+core.TicksPerDay
	if d.Length > 0 {
		until = min(until, p.now.Next(d.Start))
	}
	if left := sleep.Left(p.now); left > 0 {
		return true, min(until, p.now.Add(left))
	}
	return false, min(until, p.now.Next(sleep.Start))
}

// fetchCar sends someone to a car that they had to leave, once no zone is closed and it can be driven home.
func (p *person) fetchCar() bool {
	wheels := p.mover.Wheels()
	if wheels == nil || !wheels.Keys || wheels.Car == p.mover.Point() || p.closures || p.lives == nil {
		return false
	}
	home, housed := p.sites.Get(p.lives.Home)
	if !housed || wheels.Car == home.Point || p.mover.Outside() {
		return false
	}
	_, drivable := p.trips.Drive(p.chunk, p.trips.Join(p.chunk, wheels.Car), home)
	return drivable && p.mover.For(travel.Purpose(citizens.FetchingCar)).Go(travel.Destination{Point: wheels.Car}, travel.Adult)
}

// leaveIfDone takes a commuter who has no job to come back to out of the city.
func (p *person) leaveIfDone() {
	if p.lives == nil && p.Works == nil {
		p.leaving.Add(p.chunk.Commands(), p.entity, citizens.Leaving{})
	}
}

func (p *person) goHome(d *timetable.Duty) bool {
	fromDuty, who := p.cameAsUsual(d), p.Traveller()
	p.mover = p.mover.For(travel.Purpose(citizens.GoingHome))
	if p.lives == nil {
		to := p.gate(d.Journey, p.mover.Point())
		if fromDuty {
			return p.made(p.commute(d, 0, func(j travel.Journey) bool { return p.mover.Start(j.Homeward(p.gate(j, p.mover.Point()), who)) }), to)
		}
		j, ok := p.trips.PlanOutside(p.chunk, p.trips.Join(p.chunk, p.mover.Point()), travel.Adult, p.otherTown())
		if !ok {
			return p.made(p.mover.Place() != d.Place && p.mover.Walk(d.Place, travel.Adult), to) // back to their car
		}
		if d.Journey.Mode != travel.Driving {
			j.Mode = travel.Driven
		}
		return p.made(p.mover.Start(j.Outward(p.gate(j, p.mover.Point()), who)), to)
	}
	site, housed := p.sites.Get(p.lives.Home)
	home := travel.Destination{Place: p.lives.Home, Point: site.Point}
	switch {
	case housed && p.mover.Outside() && (!fromDuty || p.gate(d.Journey, site.Point).Point != p.mover.Point()) &&
		(p.rules.Travel.OutsideSpeed > 0 || !p.leadsTo(site)):
		// They start from their other town, and not from the gate by which they left.
		j, ok := p.trips.PlanOutside(p.chunk, site, who, p.ID)
		if ok {
			p.mover.Put(p.gate(j, site.Point))
		}
		return p.made(ok && p.mover.Start(j.Homeward(home, who)), home)
	case !housed:
		return p.goOn(travel.Destination{Point: p.mover.Point()}) // back into town, at least
	case fromDuty:
		return p.made(p.commute(d, plans.Fetched, func(j travel.Journey) bool {
			if j.Gate != d.Journey.Gate && p.mover.Outside() {
				p.mover.Put(travel.Destination{Place: d.Place, Point: p.gate(j, site.Point).Point, Outside: true})
			}
			return p.mover.Start(j.Homeward(home, who))
		}), home)
	}
	// An evacuation or an edit may have left them far away, with no road at one end. Then they walk, however far it is.
	return p.made(p.goOn(home) || p.mover.Walk(p.lives.Home, who), home)
}

// otherTown returns the key that picks a commuter's own gate. Where gates lead nowhere in particular, any will do.
func (p *person) otherTown() town.ID {
	if commuter, commutes := p.commuter.Lookup(p.chunk).Get(p.entity); commutes && p.rules.Travel.OutsideSpeed > 0 {
		return town.ID(commuter.From)
	}
	return p.ID
}

// leadsTo reports whether the gate by which they left the town still leads to a site. The roads may have changed since.
func (p *person) leadsTo(site travel.Site) bool {
	network := p.roads.Get(p.chunk).Network
	search := network.Borrow()
	defer network.Return(search)
	_, ok := search.Drive(network.Join(p.mover.Point()), roads.Site(site).Anchor())
	return ok
}

// gate returns the far end of a journey between a point in the town and another town.
func (p *person) gate(j travel.Journey, inTown town.Point) travel.Destination {
	return travel.Destination{Point: p.trips.Gate(p.chunk, j, inTown), Outside: true}
}
