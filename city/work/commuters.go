package work

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/founding"
	"github.com/borough/borough/city/internal/ids"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// newCommuter is a commuter who has been given a slot and is yet to be spawned.
type newCommuter struct {
	place town.ID
	citizens.Commuter
	Worker
}

// drawCommuters adds commuters to a workplace until they hold their share of each level. Whether a share is rounded up or
// down depends on the workplace's id alone, so it is the same every day. Q is nil for a workplace that has no quota.
func (h *hiring) drawCommuters(c *ecs.Chunk, o *opening, q *quota, slots Workplaces, employees []Employee) {
	dice := h.env.Dice(c)
	rounding, origins := dice.Trait(o.id, "commuters"), dice.Roll(o.id, "gates")
	var wanted Workplaces
	switch {
	case h.inThisPass(c, uint32(origins.Uint64()), 0, founding.CommuterPasses):
		wanted = h.lackingCommuters(c, q, slots, employees, &rounding)
	case h.pass == founding.LastCommuters && o.counted:
		wanted, origins = o.slots, dice.Roll(o.id, "last gates")
	}
	counted, drawn := q != nil && (q.CountedJobs || q.CountedCommuters), int32(0)
	for level := range wanted {
		for range min(wanted[level], o.slots[level]) {
			if commuter, j, ok := h.findCommuter(c, o.workplace, counted, &origins); ok {
				o.slots[level]--
				o.changed, drawn = true, drawn+1
				h.commuters.Add(c, newCommuter{o.id, commuter, Worker{Workplace: o.workplace, Journey: j, Level: core.Education(level)}})
			}
		}
	}
	if h.isPass(c, founding.LastCommuters) && drawn > 0 { // no resident could take these slots, so they stay commuters'
		raised := *q
		raised.Commuters = min(q.Commuters+drawn, q.Slots)
		h.quota.Set(c.Commands(), o.workplace, raised)
	}
}

// lackingCommuters returns how many more a workplace should have at each level.
func (h *hiring) lackingCommuters(in ecs.Context, q *quota, slots Workplaces, employees []Employee, rounding *ecs.Random) Workplaces {
	var wanted Workplaces
	if q != nil && q.Slots > 0 && h.env.Rules(in).Work.CommuteIn == h.tripPlanner.fit.Get(in).CommuteIn.Rule {
		// The remainder is carried from level to level, so that the sum is exact.
		carried := int64(rounding.IntN(int(q.Slots)))
		for level := range wanted {
			carried += int64(slots[level]) * int64(q.Commuters)
			wanted[level], carried = int(carried/int64(q.Slots)), carried%int64(q.Slots)
		}
	} else {
		share := int(h.inForce.Get(in).CommuteIn)
		for level := range wanted {
			wanted[level] = (slots[level]*share + rounding.IntN(100)) / 100
		}
	}
	for _, e := range employees {
		if e.Commuter {
			wanted[e.Level]--
		}
	}
	return wanted
}

// findCommuter draws someone from another town, who comes if the trip is short enough. For a slot that a census counts it draws up to
// the rule tries, and failing that takes the one with the shortest trip.
func (h *hiring) findCommuter(in ecs.Context, workplace ecs.Entity, counted bool, origins *ecs.Random) (citizens.Commuter, travel.Journey, bool) {
	var best citizens.Commuter
	var shortest travel.Journey
	found := false
	for range h.env.Rules(in).Work.Tries {
		commuter := citizens.Commuter{From: origins.Uint64()}
		j, ok := h.tripPlanner.forCommuter(in, commuter, workplace)
		if comes := ok && h.tripPlanner.shortEnough(in, j); comes || !counted {
			return commuter, j, comes
		}
		if ok && (!found || j.Out < shortest.Out) {
			best, shortest, found = commuter, j, true
		}
	}
	return best, shortest, found && h.tripPlanner.mayBeLong(in)
}

// nextCommuterID follows those that were given today. Hiring runs several times at set-up, and a mod may wake it.
func (h *hiring) nextCommuterID(t *ecs.Task) town.ID {
	next := ids.Citizen(core.Now(t), ids.Commuting, 1)
	for c := range h.hiredCommuters.Chunks(t) {
		for _, hired := range h.identity.Column(c) {
			if hired.ID >= next && hired.ID <= ids.Citizen(core.Now(t), ids.Commuting, ids.PerOrigin) {
				next = hired.ID + 1
			}
		}
	}
	return next
}

func (h *hiring) hireCommuters(t *ecs.Task) {
	hires, rules, now := h.commuters.Items(t), &h.env.Rules(t).Work, core.Now(t)
	slices.SortStableFunc(hires, func(a, b newCommuter) int { return cmp.Compare(a.place, b.place) })
	first := h.nextCommuterID(t)
	for i, in := range hires {
		id := first + town.ID(i)
		// They are old enough to have had the schooling that the slot needs.
		person := citizens.Citizen{Education: max(in.Level, core.Educated), LeftSchool: true}
		schools := &h.env.Rules(t).Schools
		youngest := schools.StartAge * 12
		for level := range person.Education {
			youngest += schools.Months(level + 1)
		}
		youngest = max(youngest, rules.WorkingAge*12)
		r := h.env.Dice(t).Trait(id, "age")
		person.Born = now.Day() - youngest - int32(r.IntN(int(max(1, rules.RetirementAge*12-youngest))))
		h.employ(t, h.commuterSpawner.spawn(t.Commands(), id, person, in.Commuter), id, in.Worker, true)
	}
}

// commuterSpawner holds the handles needed to create citizens who live in another town.
type commuterSpawner struct {
	identity    ecs.Type[core.Identity]
	citizen     ecs.Type[citizens.Citizen]
	whereabouts ecs.Type[travel.Whereabouts]
	purpose     ecs.Type[citizens.TravelPurpose]
	commuter    ecs.Type[citizens.Commuter]
	all         []ecs.Component
}

func newCommuterSpawner(s ecs.Scope) commuterSpawner {
	o := commuterSpawner{
		identity: ecs.TypeOf[core.Identity](s), citizen: ecs.TypeOf[citizens.Citizen](s), whereabouts: ecs.TypeOf[travel.Whereabouts](s),
		purpose: ecs.TypeOf[citizens.TravelPurpose](s), commuter: ecs.TypeOf[citizens.Commuter](s),
	}
	o.all = []ecs.Component{o.identity, o.citizen, ecs.TypeOf[citizens.Due](s), o.purpose, o.whereabouts, o.commuter}
	return o
}

func (o *commuterSpawner) spawn(to ecs.Target, id town.ID, c citizens.Citizen, commuter citizens.Commuter) ecs.Entity {
	e := to.Spawn(o.all...)
	o.identity.Set(to, e, core.Identity{ID: id})
	o.citizen.Set(to, e, c)
	o.whereabouts.Set(to, e, travel.At(travel.Destination{Outside: true}))
	o.purpose.Set(to, e, citizens.TravelPurpose{Purpose: citizens.AtHome})
	o.commuter.Set(to, e, commuter)
	return e
}
