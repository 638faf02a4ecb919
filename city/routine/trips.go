package routine

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// end is where a trip goes. For one beyond the town, the point is a gate.
type end struct {
	place   ecs.Entity
	point   town.Point
	outside bool
}

// findWay plans and starts a trip that is not the daily journey, and reports whether there is a way.
func (p *person) findWay(to end) bool {
	if p.closures && !to.outside && p.planner.Closed(p.chunk, to.point) {
		return false
	}
	who := travel.Adult
	if p.studies != nil {
		who = schools.Traveller(p.studies.Level)
	}
	j, ok := p.planner.Plan(p.chunk, p.planner.Join(p.chunk, p.where.To), p.planner.Join(p.chunk, to.point), who)
	if to.outside || p.where.ToOutside {
		j.Out += core.Minutes(p.rules.Travel.OutsideMinutes)
	}
	return ok && p.setOut(to, j.Out, j.Mode)
}

// setOut starts a trip, and reports whether it could. Every trip of the daily round starts here.
func (p *person) setOut(to end, takes core.Duration, mode travel.Mode) bool {
	trip := travel.Whereabouts{
		Place: to.place, From: p.where.To, To: to.point, Departed: p.now, Takes: takes, Mode: mode,
		FromOutside: p.where.ToOutside, ToOutside: to.outside,
	}
	if p.closures && !p.planner.Divert(p.chunk, &trip, p.where.Place) {
		return false
	}
	*p.where = trip
	if p.now == 0 {
		p.where.Arrive() // a new city's night shift is at work already
	}
	return true
}
