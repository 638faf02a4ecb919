package work

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/founding"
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
		id := citizens.NewID(now, citizens.Commuting, first+i)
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
		h.employ(t, h.people.SpawnCommuter(t.Commands(), id, person, in.Commuter), id, in.Worker, true)
	}
}
