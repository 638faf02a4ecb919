package routine

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// places keeps people true to the buildings and facilities that they are in or going to. Whoever is in one that is deleted
// is left standing there, and one that moves takes its people along, unless they are Diverted or it moves into a closed
// zone. Whoever is on the way to either stops, and decides anew.
type places struct {
	planner     travel.Planner
	whereabouts ecs.Write[travel.Whereabouts]
	due         ecs.Write[citizens.Due]
	errand      ecs.Read[Errand]
	deleted     ecs.Type[core.Deleted]
	updated     ecs.Type[core.Updated]
	diverted    ecs.Type[citizens.Diverted]
	mend, drop  *ecs.Job
}

func (p *places) Create(s *ecs.Setup) {
	p.planner, p.whereabouts, p.due = travel.NewPlanner(s), ecs.Writes[travel.Whereabouts](s), ecs.Writes[citizens.Due](s)
	p.errand, p.deleted, p.updated = ecs.Reads[Errand](s), ecs.TypeOf[core.Deleted](s), ecs.TypeOf[core.Updated](s)
	p.diverted = ecs.TypeOf[citizens.Diverted](s)
	s.Require(s.Query(ecs.With[travel.Site](), ecs.Any(p.deleted, p.updated), ecs.Without[core.Temp]()))
	p.mend = s.Parallel(core.Live(s, ecs.All(p.whereabouts, p.due)), p.mendWhereabouts)
	p.drop = s.Parallel(core.Live(s, ecs.All(p.errand)), p.dropErrands)
}

func (p *places) Update(f *ecs.Frame) { f.Schedule(p.mend, p.drop) }

func (p *places) mendWhereabouts(c *ecs.Chunk) {
	whereabouts, due := p.whereabouts.Column(c), p.due.Column(c)
	for i := range whereabouts {
		w := &whereabouts[i]
		gone := p.deleted.Has(w.Place)
		if !gone && !p.updated.Has(w.Place) {
			continue
		}
		switch site, _ := p.planner.Site(c, w.Place); {
		case !gone && site.Point == w.To:
		case !gone && w.Mode == travel.Still && !p.diverted.Has(c.Entities()[i]) && !p.planner.Closed(c, site.Point):
			w.To = site.Point
		default:
			at, inTown := p.planner.Position(c, *w)
			*w, due[i] = travel.Whereabouts{To: at, ToOutside: !inTown}, 0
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
