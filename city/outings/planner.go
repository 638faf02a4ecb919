package outings

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/family"
	"github.com/borough/borough/city/internal/gravity"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// planner is the handles that plan a household's day. They only read.
type planner struct {
	env      core.Env
	rules    ecs.ReadSingleton[Rules]
	owning   ecs.ReadSingleton[citizens.Rules]
	roads    ecs.ReadSingleton[roads.Prepared]
	trips    travel.Planner
	families *family.Reader
	places   *places

	residents, busy *ecs.Query
}

func newPlanner(s ecs.Scope) *planner {
	resident := ecs.With[citizens.Resident]()
	return &planner{
		core.NewEnv(s), ecs.ReadsSingleton[Rules](s), ecs.ReadsSingleton[citizens.Rules](s), ecs.ReadsSingleton[roads.Prepared](s),
		travel.NewPlanner(s), family.NewReader(s), newPlaces(s),
		core.Live(s, resident), core.Live(s, resident, ecs.Any(ecs.TypeOf[schools.Student](s), ecs.TypeOf[work.Worker](s))),
	}
}

// today is what all households plan with.
type today struct {
	*Rules
	midnight core.Tick
	fields   *[kinds]gravity.Field
	// shares leaves out the kinds that have no place.
	shares [kinds]int32
	// busyMean and freeMean are the outings, in thousandths, of someone with a school or a job, and of someone else who is not homebound.
	busyMean, freeMean int
	// mostVisits is more than the day is likely to have.
	mostVisits int
}

func (p *planner) today(in ecs.Context) *today {
	now, rules := core.Now(in), p.rules.Get(in)
	t := &today{Rules: rules, midnight: now - core.Tick(now.TimeOfDay()), fields: p.places.fields(in), shares: rules.shares()}
	for k := range t.shares {
		if t.fields[k].Len() == 0 {
			t.shares[k] = 0
		}
	}
	all, busy := p.residents.Count(in), p.busy.Count(in)
	// The share of the busy is rounded, so that one job more or less changes nobody else's day.
	busyShare := (100*busy + all/2) / max(1, all)
	t.busyMean = int(rules.Per100Residents) * 100_000 / max(1, 100*busyShare+(100-busyShare)*int(rules.FreeDay))
	t.freeMean = t.busyMean * int(rules.FreeDay) / int(100-rules.Homebound)
	t.mostVisits = all * int(rules.Per100Residents+8) / 100
	return t
}
