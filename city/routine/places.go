package routine

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// places updates people when the building or facility that they are in, or going to, changes. Whoever is in one that is deleted
// is left standing there, and one that moves takes its people along, unless they are Diverted or it moves into a closed
// zone. Whoever is on the way to either stops, and decides anew.
type places struct {
	trips      *travel.Trips
	due        ecs.Write[citizens.Due]
	errand     ecs.Read[Errand]
	deleted    ecs.Type[core.Deleted]
	updated    ecs.Type[core.Updated]
	diverted   ecs.Type[citizens.Diverted]
	mend, drop *ecs.Job
}

func (p *places) Create(s *ecs.Setup) {
	p.trips, p.due = travel.NewTrips(s), ecs.Writes[citizens.Due](s)
	p.errand, p.deleted, p.updated = ecs.Reads[Errand](s), ecs.TypeOf[core.Deleted](s), ecs.TypeOf[core.Updated](s)
	p.diverted = ecs.TypeOf[citizens.Diverted](s)
	s.Require(s.Query(ecs.With[travel.Site](), ecs.Any(p.deleted, p.updated), ecs.Without[core.Temp]()))
	p.mend = s.Parallel(core.Live(s, ecs.All(p.due), p.trips.Term(), p.trips.WheelsTerm()), p.mendWhereabouts)
	p.drop = s.Parallel(core.Live(s, ecs.All(p.errand)), p.dropErrands)
}

func (p *places) Update(f *ecs.Frame) { f.Schedule(p.mend, p.drop) }

func (p *places) mendWhereabouts(c *ecs.Chunk) {
	movers, due := p.trips.Movers(c).WithWheels(), p.due.Column(c)
	for i := range due {
		m := movers.At(i)
		gone := p.deleted.Has(m.Place())
		if !gone && !p.updated.Has(m.Place()) {
			continue
		}
		switch site, _ := p.trips.Site(c, m.Place()); {
		case !gone && site.Point == m.Point():
		case !gone && m.Still() && !p.diverted.Has(c.Entities()[i]) && !p.trips.Closed(c, site.Point):
			m.Put(travel.Destination{Place: m.Place(), Point: site.Point})
		default:
			m.Stop()
			due[i] = 0
		}
	}
}

func (p *places) dropErrands(c *ecs.Chunk) {
	for i, errand := range p.errand.Column(c) {
		if p.deleted.Has(errand.Place) {
			p.errand.Remove(c.Commands(), c.Entities()[i])
		}
	}
}
