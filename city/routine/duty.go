package routine

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/city/internal/timetable"
	"github.com/borough/borough/city/travel"
)

// earliest is how long before it is time to set out someone who is already there stays. Nobody's duty ends so close to that.
const earliest = core.TicksPerDay / 8

// attend keeps someone at their school or job, or on the way there, while it is time for that. With early set, they go now if it is
// soon time.
func (p *person) attend(d *timetable.Duty, early bool) (_ citizens.Purpose, until core.Tick, attends bool) {
	going, staying := citizens.GoingToWork, citizens.Working
	if p.Studies != nil {
		going, staying = citizens.GoingToSchool, citizens.Studying
	}
	left, there := d.Left(p.now), p.mover.Place() == d.Place
	// A journey that has just become shorter gets someone there before they would now set out.
	if wait := core.Duration(p.now.Next(d.Start) - p.now); left <= 0 && d.Length > 0 && wait <= earliest && (there || early) {
		left = wait + d.Length
	}
	switch {
	case left <= 0:
		return 0, 0, false
	case there:
	// Nobody sets out for what will be over when they get there.
	case left <= d.Journey.Out || !p.goToDuty(d, going):
		return 0, 0, false
	case !p.mover.Still():
		return going, p.mover.Arrival(), true
	}
	if p.plan != nil {
		p.plan.Tour = travel.Still
	}
	return staying, p.now.Add(left), true
}

func (p *person) goToDuty(d *timetable.Duty, purpose citizens.Purpose) bool {
	site, inTown := p.sites.Get(d.Place)
	to := travel.Destination{Place: d.Place, Point: site.Point, Outside: !inTown}
	if !inTown {
		to.Point = p.trips.Gate(p.chunk, d.Journey, p.mover.Point())
	}
	if p.mover = p.mover.For(travel.Purpose(purpose)); !p.atHome() {
		return p.made(p.goOn(to), to)
	}
	if p.lives == nil {
		p.mover.Put(p.gate(d.Journey, site.Point))
	}
	trip := p.today(d, plans.Taken).Outward(to, p.Traveller())
	if d.Since(p.now) == 0 {
		trip.Wait = max(1, d.Slack)
	}
	return p.made(p.mover.Start(trip), to)
}

// today returns their usual journey, or if they lack the means for that the best that they can do. A child who is usually driven needs
// the given flag of its plan.
func (p *person) today(d *timetable.Duty, escorted plans.Flags) travel.Journey {
	j, wheels, who := d.Journey, p.mover.Wheels(), p.Traveller()
	var lacking choice.Mode
	switch {
	case wheels == nil || j.Blocked:
		return j
	case who == travel.Adult && j.Mode == travel.Driving && !wheels.CarAt(p.mover.Point()):
		lacking = choice.Car
	case who == travel.Pupil && j.Mode == travel.Driven && (p.plan == nil || p.plan.Flags&escorted == 0):
		lacking = choice.Passenger
	default:
		return j
	}
	chooser := wheels.Commuting(p.ID, who, p.Works != nil)
	chooser.Open &^= lacking.If(true) | choice.Cycle.If(!wheels.Allow(travel.Cycling, p.mover.Point()))
	var ends []travel.Site
	home, housed := p.sites.Get(p.lives.Home)
	if site, inTown := p.sites.Get(d.Place); inTown && housed {
		ends = []travel.Site{home, site}
	}
	if other, ok := p.trips.ChooseJourney(p.chunk, chooser, j, ends); ok {
		return other
	}
	return j
}

// cameAsUsual reports whether someone at their school or job can go back by their usual journey, and leave no car or bicycle there.
func (p *person) cameAsUsual(d *timetable.Duty) bool {
	if d.Place.IsNull() || p.mover.Place() != d.Place || d.Journey.Blocked {
		return false
	}
	wheels := p.mover.Wheels()
	return wheels == nil || (d.Journey.Mode == travel.Cycling) == (wheels.Tour == travel.Cycling) &&
		(d.Journey.Mode == travel.Driving || !p.hasCarOut())
}
