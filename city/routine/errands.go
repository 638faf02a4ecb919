package routine

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// Errands is the handles that send people somewhere.
type Errands struct {
	errand ecs.Type[Errand]
	due    ecs.Type[citizens.Due]
	sent   ecs.Sender[sentErrand]
}

// NewErrands takes the handles, from a system's set-up or from a city's world.
func NewErrands(s ecs.Scope) Errands {
	return Errands{ecs.TypeOf[Errand](s), ecs.TypeOf[citizens.Due](s), ecs.Sends[sentErrand](s)}
}

// Send gives a citizen an errand, after any that they have. They set out within a step, or once their present trip and those errands
// are over. A trip that starts at tick 0 takes no time. If the entity is no living citizen, a world panics and playback skips it.
func (e Errands) Send(to ecs.Target, citizen ecs.Entity, errand Errand) {
	first := !e.errand.Has(citizen)
	if first {
		e.errand.Add(to, citizen, errand)
	}
	e.due.Set(to, citizen, 0)
	e.sent.Send(to, sentErrand{citizen, waitingErrand{Errand: errand}, first})
}

// SendAt adds an errand to a citizen's plan. They set out for it at a moment, from wherever they are then, and only from then on do
// they have the component [Errand]. Errands that are due together are run in the order in which they were sent.
func (e Errands) SendAt(to ecs.Target, citizen ecs.Entity, errand Errand, leave core.Tick) {
	e.due.Set(to, citizen, 0)
	e.sent.Send(to, sentErrand{citizen, waitingErrand{errand, leave}, false})
}

// waitingErrand is an element of a citizen's list of the errands that they have yet to start.
type waitingErrand struct {
	Errand
	Leave core.Tick
}

// sentErrand is the event of one. Given says that it was made the citizen's Errand, as others may have been at the same barrier.
type sentErrand struct {
	Citizen ecs.Entity
	Waiting waitingErrand
	Given   bool
}

// newQueueing puts every errand but the one that a citizen is on into their list, so that none replaces another.
func newQueueing(s *ecs.Setup) *ecs.Job {
	sent, errand, waiting := ecs.Receives[sentErrand](s), ecs.Writes[Errand](s), ecs.BufferOf[waitingErrand](s)
	due := ecs.TypeOf[citizens.Due](s)
	s.Require(sent)
	return s.Single(func(t *ecs.Task) {
		all, commands := slices.Clone(sent.Items(t)), t.Commands()
		slices.SortStableFunc(all, func(a, b sentErrand) int { return a.Citizen.Compare(b.Citizen) })
		var last ecs.Entity
		var given, listed bool
		for _, s := range all {
			if s.Citizen != last {
				last, given, listed = s.Citizen, false, waiting.Has(s.Citizen)
			}
			current := errand.Edit(t).Get(s.Citizen)
			switch {
			case !due.Has(s.Citizen):
			case s.Given && !given:
				if given = true; current != nil && countGiven(all, s.Citizen) > 1 {
					*current = s.Waiting.Errand
				}
			case listed:
				waiting.Append(commands, s.Citizen, s.Waiting)
				due.Set(commands, s.Citizen, 0)
			default:
				listed = true
				waiting.Add(commands, s.Citizen, s.Waiting)
				due.Set(commands, s.Citizen, 0)
			}
		}
	})
}

// countGiven takes events in order of citizen.
func countGiven(all []sentErrand, citizen ecs.Entity) (n int) {
	first, _ := slices.BinarySearchFunc(all, citizen, func(s sentErrand, e ecs.Entity) int { return s.Citizen.Compare(e) })
	for ; first < len(all) && all[first].Citizen == citizen; first++ {
		if all[first].Given {
			n++
		}
	}
	return n
}

// runErrands keeps someone on their errand, or starts the next that is due.
func (p *person) runErrands() (_ citizens.Purpose, until core.Tick, busy bool) {
	commands := p.chunk.Commands()
	if errand, ok := p.errand.Lookup(p.chunk).Get(p.entity); ok {
		before := errand
		if purpose, until, ok := p.runErrand(&errand); ok {
			if errand != before {
				p.errand.Set(commands, p.entity, errand)
			}
			return purpose, until, true
		}
		p.errand.Remove(commands, p.entity)
	}
	list := p.waiting.Lookup(p.chunk).Get(p.entity)
	if len(list) == 0 && p.waiting.Has(p.entity) {
		p.waiting.Remove(commands, p.entity)
	}
	for _, next := range list {
		if next.Leave > p.now {
			p.wake = min(p.wake, next.Leave)
			continue
		}
		p.waiting.Delete(commands, p.entity, next)
		if purpose, until, ok := p.runErrand(&next.Errand); ok {
			p.errand.Add(commands, p.entity, next.Errand)
			p.sent.Send(commands, sentErrand{p.entity, next, true}) // another may be given at the same barrier
			return purpose, until, true
		}
	}
	return 0, 0, false
}

func (p *person) runErrand(errand *Errand) (purpose citizens.Purpose, until core.Tick, goesOn bool) {
	site, exists := p.sites.Get(errand.Place)
	switch {
	case !exists || errand.Until != 0 && p.now >= errand.Until:
		return 0, 0, false
	case p.mover.Place() != errand.Place:
		p.mover = p.mover.For(travel.Purpose(errand.Going))
		to := travel.Destination{Place: errand.Place, Point: site.Point}
		ok := p.made(p.goOn(to), to)
		return errand.Going, p.mover.Arrival(), ok
	}
	errand.Until = cmp.Or(errand.Until, p.now.Add(max(1, errand.Stay)))
	return errand.Staying, errand.Until, true
}
