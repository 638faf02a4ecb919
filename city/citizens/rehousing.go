package citizens

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// rehousing gives each homeless household the nearest home that has beds for all of it, if there is one.
type rehousing struct {
	housing
	homeless ecs.Type[Homeless]
	where    ecs.Read[travel.Whereabouts]
	waiting  *ecs.Query
	place    *ecs.Job
	queue    []applicant
}

type applicant struct {
	household ecs.Entity
	size      int
	head      town.ID
	at        town.Point
}

func (r *rehousing) Create(s *ecs.Setup) {
	r.create(s)
	r.homeless, r.where = ecs.TypeOf[Homeless](s), ecs.Reads[travel.Whereabouts](s)
	r.waiting = core.Live(s, ecs.All(r.homeless, r.memberLists))
	s.Require(r.waiting)
	// Every hour and a half, and never in the same tick as the monthly changes to households.
	s.EveryAt(core.TicksPerDay/16, monthTick+2)
	r.place = s.Single(r.placeAll)
}

func (r *rehousing) Update(f *ecs.Frame) { f.Schedule(r.place) }

func (r *rehousing) placeAll(t *ecs.Task) {
	r.queue = r.queue[:0]
	for c := range r.waiting.Chunks(t) {
		for i, e := range c.Entities() {
			members := r.memberLists.At(c, i)
			w, _ := r.where.Lookup(t).Get(members[0].Citizen)
			r.queue = append(r.queue, applicant{e, len(members), r.env.ID(t, members[0].Citizen), w.To})
		}
	}
	// The largest go first, since they have the fewest homes to choose from.
	slices.SortFunc(r.queue, func(a, b applicant) int { return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(a.head, b.head)) })
	r.indexFreeBeds(t, func(ecs.Entity, town.ID, town.Point, Home) {})
	for _, a := range r.queue {
		if home, _, ok := r.claimBeds(t, a.at, a.size); ok {
			r.move(t, a.household, home)
			r.homeless.Remove(t.Commands(), a.household)
		}
	}
}
