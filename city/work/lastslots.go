package work

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/nearby"
	"github.com/borough/borough/ecs"
)

// fillLastSlots offers each counted job that a new city has left free to the nearest of the jobless. A seeker who chose among so few
// would mostly draw one that is too far, and keep it from its neighbours.
func (m *market) fillLastSlots(t *ecs.Task, seekers []seeker) {
	var jobless nearby.Finder
	for i := range seekers {
		switch s := &seekers[i]; {
		case s.accepts:
		case m.outside.isOpenTo(s):
			m.chooseOutside(s)
		case s.tooFar == 0:
			jobless.Add(nearby.Spot{At: s.home.Point, ID: s.id, Item: int32(i), Room: int32(s.maxLevel) + 1})
		}
	}
	jobless.Build()
	counted := where(len(m.openings), func(i int32) bool { return m.openings[i].counted })
	slices.SortFunc(counted, func(a, b int32) int { return cmp.Compare(m.openings[a].id, m.openings[b].id) })
	for _, i := range counted {
		o := &m.openings[i]
		for level := len(o.slots) - 1; level >= 0; level-- {
			for o.slots[level] > 0 {
				s := m.takeNearest(t, &jobless, seekers, o, level)
				if s == nil {
					break
				}
				s.chosen, s.level, s.offered = i, core.Education(level), true
				m.take(o, level, 1)
			}
		}
	}
}

// takeNearest removes and returns one of the few nearest seekers who could take a slot, with the education for it if any has.
func (m *market) takeNearest(t *ecs.Task, jobless *nearby.Finder, seekers []seeker, o *opening, level int) *seeker {
	var few [8]nearby.Found
	for _, need := range [...]int32{int32(level) + 1, 1} {
		for _, found := range jobless.Several(few[:0], o.at.Point, need) {
			if s := &seekers[jobless.Spot(found).Item]; m.cost(t, s, o, level) >= 0 {
				jobless.SetRoom(found, 0)
				return s
			}
		}
	}
	return nil
}
