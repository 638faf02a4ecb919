package outings

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/ecs"
)

// planning replaces every resident's plan at dawn. Households are planned in parallel, a round at a time, which bounds the memory
// that their visits take on the way to the day's list.
type planning struct {
	*planner
	plan       ecs.Write[plans.Plan]
	day        ecs.WriteSingleton[plans.Day]
	due        ecs.Write[citizens.Due]
	households *ecs.Query
	scratch    *ecs.Scratch[household]

	clear, begin, draw, file, end *ecs.Job

	// These last for one run. Waiting holds the households of this round and those after it.
	town    *today
	waiting []ecs.Entity
	drafts  [spansInRound]draft
}

const spansInRound, householdsInSpan = 256, 128

// draft is the plans of some people. A plan's First counts within the draft.
type draft struct {
	people []ecs.Entity
	plans  []plans.Plan
	visits []plans.Visit
}

func (p *planning) Create(s *ecs.Setup) {
	p.planner, p.scratch = newPlanner(s), ecs.NewScratch[household](s)
	p.plan, p.day, p.due = ecs.Writes[plans.Plan](s), ecs.WritesSingleton[plans.Day](s), ecs.Writes[citizens.Due](s)
	p.households = core.Live(s, ecs.With[citizens.Household]())
	s.EveryAt(core.TicksPerDay, plans.Dawn+2) // once the keys have been handed out, and journeys chosen
	s.Require(p.day)
	p.clear = s.Parallel(s.Query(ecs.All(p.plan)), func(c *ecs.Chunk) { clear(p.plan.Column(c)) })
	p.begin = s.Single(func(t *ecs.Task) {
		day := p.day.Edit(t)
		if p.rules.Get(t).Per100Residents == 0 {
			day.Visits = nil
			return
		}
		p.town, p.waiting = p.today(t), p.households.AppendEntities(t, nil)
		if day.Visits = day.Visits[:0]; cap(day.Visits) == 0 {
			day.Visits = make([]plans.Visit, 0, p.town.mostVisits)
		}
	})
	p.draw = s.ParallelRange(func(ecs.Context) int { return spansInRound }, 1, p.drawSpans)
	p.file = s.Single(p.fileDrafts)
	p.end = s.Single(func(*ecs.Task) { p.town, p.waiting, p.drafts = nil, nil, [spansInRound]draft{} })
}

func (p *planning) Update(f *ecs.Frame) {
	on := p.rules.Get(f).Per100Residents > 0
	f.Schedule(p.clear, p.begin)
	for left := p.households.Count(f); left > 0 && on; left -= spansInRound * householdsInSpan {
		f.Schedule(p.draw, p.file)
	}
	f.Schedule(p.end)
}

func (p *planning) drawSpans(s *ecs.Span) {
	h := p.scratch.Get(s)
	for span := s.First; span < s.End; span++ {
		d, some := &p.drafts[span], p.waiting[min(span*householdsInSpan, len(p.waiting)):]
		d.people, d.plans, d.visits = d.people[:0], d.plans[:0], d.visits[:0]
		for _, e := range some[:min(householdsInSpan, len(some))] {
			h.plan(s, p.planner, p.town, e)
			for i := range h.Members {
				if own := &h.days[i]; len(own.visits) > 0 || own.flags != 0 {
					d.people = append(d.people, h.Members[i].Entity)
					d.plans = append(d.plans, plans.Plan{First: uint32(len(d.visits)), Count: uint8(len(own.visits)), Flags: own.flags})
					d.visits = append(d.visits, own.visits...)
				}
			}
		}
	}
	h.today = nil
}

func (p *planning) fileDrafts(t *ecs.Task) {
	day, own, dues := p.day.Edit(t), p.plan.Edit(t), p.due.Edit(t)
	for i := range p.drafts {
		d := &p.drafts[i]
		for k, e := range d.people {
			plan, kept, due := d.plans[k], own.Get(e), dues.Get(e)
			if kept == nil || due == nil {
				continue
			}
			if plan.Count > 0 && *due != citizens.Never {
				*due = min(*due, d.visits[plan.First].Leave)
			}
			plan.First += uint32(len(day.Visits))
			*kept = plan
		}
		day.Visits = append(day.Visits, d.visits...)
	}
	p.waiting = p.waiting[min(spansInRound*householdsInSpan, len(p.waiting)):]
}

// newEnrolling gives newcomers an empty plan, just before dawn.
func newEnrolling(s *ecs.Setup) *ecs.Job {
	rules, plan := ecs.ReadsSingleton[Rules](s), ecs.TypeOf[plans.Plan](s)
	s.EveryAt(core.TicksPerDay, plans.Dawn-1)
	return s.Parallel(planless(s), func(c *ecs.Chunk) {
		if rules.Get(c).Per100Residents > 0 {
			plan.AddEach(c.Commands(), c.Entities(), plans.Plan{})
		}
	})
}

func planless(s ecs.Scope) *ecs.Query {
	return core.Live(s, ecs.With[citizens.Resident](), ecs.Without[plans.Plan]())
}
