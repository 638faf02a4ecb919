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
	j, ok := p.planner.Plan(p.chunk, p.siteAt(p.where.To, p.where.Place), p.siteAt(to.point, to.place), who)
	if to.outside || p.where.ToOutside {
		j.Out += core.Minutes(p.rules.Travel.OutsideMinutes)
	}
	return ok && p.setOut(to, j.Out, j.Mode)
}

// trek starts a walk of any length to a place, and reports whether it could. It is the last resort of someone whom an
// evacuation or an edit has left far from where they belong, with no road at one end.
func (p *person) trek(place ecs.Entity) bool {
	site, exists := p.sites.Get(place)
	if !exists || p.closures || p.where.ToOutside {
		return false
	}
	j, ok := p.planner.Walk(p.chunk, p.siteAt(p.where.To, p.where.Place), site)
	return ok && p.setOut(end{place, site.Point, false}, j.Out, j.Mode)
}

// siteAt spares the search for a road if the point is that of the place.
func (p *person) siteAt(point town.Point, place ecs.Entity) travel.Site {
	if site, ok := p.sites.Get(place); ok && site.Point == point {
		return site
	}
	return p.planner.Join(p.chunk, point)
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
