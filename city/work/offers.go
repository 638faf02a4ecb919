package work

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/founding"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// planning returns the job in which seekers look at the trip to the job that they were offered in one try, and accept or refuse it.
func (h *hiring) planning(s *ecs.Setup, try int32) *ecs.Job {
	return s.ParallelRange(h.seekers.Len, 64, func(r *ecs.Span) {
		seekers, last := h.seekers.Items(r)[r.First:r.End], try >= h.market.rules.Work.Tries || h.isPass(r, founding.LastResidents)
		for i := range seekers {
			if s := &seekers[i]; s.chosen != noOpening && !s.accepts {
				s.journey, s.accepts = h.tripPlanner.forResident(r, s.citizen, h.market.workplace(s))
				counted := s.chosen == outsideTown && h.market.outside.groups[s.group].counted
				s.accepts = s.accepts && (h.tripPlanner.shortEnough(r, s.journey) || counted && h.tripPlanner.mayBeLong(r))
				s.accepts = s.accepts && (last || !h.tripPlanner.needsLift(r, s.citizen, h.market.workplace(s), s.journey))
			}
		}
	})
}

func (h *hiring) hire(t *ecs.Task) {
	commands, seekers := t.Commands(), h.seekers.Items(t)
	h.releaseRefused(seekers)
	// In the order of ids, people are mostly in the order of their rows, which playback moves much faster.
	slices.SortFunc(seekers, func(a, b seeker) int { return cmp.Compare(a.id, b.id) })
	for i := range seekers {
		s := &seekers[i]
		if !s.accepts {
			continue
		}
		workplace, event := h.market.workplace(s), "hired"
		if old, ok := h.worker.Lookup(t).Get(s.citizen); ok {
			h.removed.Add(commands, old.Workplace, EmployeesRemoved{})
			event = "moved_up"
		}
		h.employ(t, s.citizen, s.id, Worker{Workplace: workplace, Journey: s.journey, Level: s.level}, false)
		if t.Tick() > 0 { // the hires of a new city are not announced
			h.env.Tell(commands, core.Event{Kind: event, Subject: s.id, About: h.env.Name(t, workplace)})
		}
	}
	h.hireCommuters(t)
	for _, o := range h.market.openings {
		if o.changed {
			h.free.Set(commands, o.workplace, NewFreeWorkplaces(o.slots))
		}
	}
}

func (h *hiring) employ(t *ecs.Task, citizen ecs.Entity, id town.ID, w Worker, commuter bool) {
	rules, r := &h.env.Rules(t).Work, h.env.Dice(t).Roll(id, "shift")
	if draw := int32(r.IntN(100)); draw < rules.NightShift {
		w.Shift = Night
	} else if draw < rules.NightShift+rules.EveningShift {
		w.Shift = Evening
	}
	h.worker.Add(t.Commands(), citizen, w)
	h.staff.Append(t.Commands(), w.Workplace, Employee{citizen, w.Level, commuter})
	h.due.Set(t.Commands(), citizen, 0)
}
