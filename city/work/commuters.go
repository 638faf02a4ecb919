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

// incomer is a commuter to be made.
type incomer struct {
	place town.ID
	citizens.Commuter
	Worker
}

// drawCommuters tops a workplace's commuters up to their share of each level, which its id rounds up or down for good.
func (h *hiring) drawCommuters(c *ecs.Chunk, o *opening, slots Workplaces, employees []Employee) {
	rules, dice := &h.env.Rules(c).Work, h.env.Dice(c)
	rounding, gates := dice.Trait(o.id, "commuters"), dice.Roll(o.id, "gates")
	if !h.hasTurn(c, uint32(gates.Uint64()), 0, founding.CommuterPasses) {
		return
	}
	var wanted Workplaces
	for level := range wanted {
		wanted[level] = (slots[level]*int(rules.CommuteIn) + rounding.IntN(100)) / 100
	}
	for _, e := range employees {
		if e.Commuter {
			wanted[e.Level]--
		}
	}
	for level := range wanted {
		for range min(wanted[level], o.slots[level]) {
			commuter := citizens.Commuter{From: gates.Uint64()}
			if j, ok := h.ways.forCommuter(c, commuter, o.workplace); ok {
				o.slots[level]--
				o.changed = true
				h.commuters.Add(c, incomer{o.id, commuter, Worker{Workplace: o.workplace, Journey: j, Level: core.Education(level)}})
			}
		}
	}
}

func (h *hiring) hireCommuters(t *ecs.Task) {
	incomers, rules, now := h.commuters.Items(t), &h.env.Rules(t).Work, core.Now(t)
	slices.SortStableFunc(incomers, func(a, b incomer) int { return cmp.Compare(a.place, b.place) })
	first := 1
	if now == 0 {
		first += h.hiredCommuters.Count(t)
	}
	for i, in := range incomers {
		id := ids.Citizen(now, ids.Commuting, first+i)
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
		h.employ(t, h.outsiders.spawn(t.Commands(), id, person, in.Commuter), id, in.Worker, true)
	}
}

// outsiders is the handles that make citizens who are at home in another town.
type outsiders struct {
	identity    ecs.Type[core.Identity]
	citizen     ecs.Type[citizens.Citizen]
	whereabouts ecs.Type[travel.Whereabouts]
	purpose     ecs.Type[citizens.TravelPurpose]
	commuter    ecs.Type[citizens.Commuter]
	all         []ecs.Component
}

func newOutsiders(s ecs.Scope) outsiders {
	o := outsiders{
		identity: ecs.TypeOf[core.Identity](s), citizen: ecs.TypeOf[citizens.Citizen](s), whereabouts: ecs.TypeOf[travel.Whereabouts](s),
		purpose: ecs.TypeOf[citizens.TravelPurpose](s), commuter: ecs.TypeOf[citizens.Commuter](s),
	}
	o.all = []ecs.Component{o.identity, o.citizen, ecs.TypeOf[citizens.Due](s), o.purpose, o.whereabouts, o.commuter}
	return o
}

func (o *outsiders) spawn(to ecs.Target, id town.ID, c citizens.Citizen, commuter citizens.Commuter) ecs.Entity {
	e := to.Spawn(o.all...)
	o.identity.Set(to, e, core.Identity{ID: id})
	o.citizen.Set(to, e, c)
	o.whereabouts.Set(to, e, travel.Whereabouts{ToOutside: true})
	o.purpose.Set(to, e, citizens.TravelPurpose{Purpose: citizens.AtHome})
	o.commuter.Set(to, e, commuter)
	return e
}
