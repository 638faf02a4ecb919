package work

import (
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/nearby"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// opening is a workplace and its exact count of free slots, which FreeWorkplaces caps at 255.
type opening struct {
	workplace ecs.Entity
	id        town.ID
	at        roads.Door
	slots     Workplaces
	// counted says that a figure for jobs covers it.
	counted, changed bool
}

// seeker wants a slot of a level from minLevel to maxLevel.
type seeker struct {
	citizen ecs.Entity
	id      town.ID
	home    roads.Door
	rank    uint32
	// group is an index into the groups of the outsideMarket.
	group int32
	// chosen is an index into the openings, or noOpening or outsideTown, and level is that of the slot.
	chosen int32
	found  nearby.Found
	// tooFar is the straight line, in metres, from which a trip has proved too long, or 0.
	tooFar int32
	// staysInTown is set once the trip to another town has.
	staysInTown               bool
	journey                   travel.Journey
	minLevel, maxLevel, level core.Education
	// offered says that the slot came from fillLastSlots, and so found is not set.
	offered        bool
	tried, accepts bool
	// needsLift says that they refuse the slot only for lack of a car. They may yet take one as far away.
	needsLift bool
}

const (
	noOpening   = -1
	outsideTown = -2
)

// market hands out slots. It keeps the openings of each level in a tree, so that a seeker looks at a handful and never
// at all of them.
type market struct {
	score    func(ecs.Context, Offer) int64
	rules    *core.Rules
	network  *roads.Network
	openings []opening
	levels   [len(Workplaces{})]nearby.Finder
	// total counts the town's free slots.
	total   Workplaces
	outside outsideMarket
	// anyCounted says that a figure covers some opening. The jobless take a slot there that is above their education if there is no
	// other, since the census counts it as filled.
	anyCounted bool
	// uncounted is how many more may take a job that no figure counts. It leaves a new city the people for those that one does.
	uncounted int
}

func (m *market) open(openings []opening, rules *core.Rules, network *roads.Network) {
	m.openings, m.rules, m.network, m.total = openings, rules, network, Workplaces{}
	m.anyCounted = slices.ContainsFunc(openings, func(o opening) bool { return o.counted })
	for level := range m.levels {
		finder := &m.levels[level]
		finder.Reset()
		for i, o := range openings {
			if o.slots[level] > 0 {
				m.total[level] += o.slots[level]
				finder.Add(nearby.Spot{At: o.at.Point, ID: o.id, Item: int32(i), Room: int32(o.slots[level])})
			}
		}
		finder.Build()
	}
}

// choose reserves a slot for the seeker, if there is one. Someone without a job takes one outside the town by chance, or
// when the town has none for them.
func (m *market) choose(t *ecs.Task, s *seeker, r *ecs.Random) {
	mayLeave := m.outside.isOpenTo(s)
	s.chosen = noOpening
	if prefersOutside := m.outside.prefers(s, r); !prefersOutside || !mayLeave {
		free := NewFreeWorkplaces(m.total)
		for level := free.BestFor(int(s.maxLevel)); level >= int(s.minLevel) && s.chosen == noOpening; level = free.BestFor(level - 1) {
			m.chooseAt(t, s, level, r)
		}
		for level := int(s.maxLevel) + 1; level < len(free) && s.chosen == noOpening && m.anyCounted && s.minLevel == 0; level++ {
			m.chooseAt(t, s, level, r)
		}
	}
	if s.chosen == noOpening && mayLeave {
		m.chooseOutside(s)
	}
}

func (m *market) chooseOutside(s *seeker) {
	s.chosen, s.level = outsideTown, s.maxLevel
	m.outside.take(s, 1)
}

// chooseAt compares the openings of one level that lie nearest to a few spots around the seeker's home.
func (m *market) chooseAt(t *ecs.Task, s *seeker, level int, r *ecs.Random) {
	finder, radius := &m.levels[level], int(m.rules.Work.SearchRadius)
	if s.tooFar > 0 {
		radius = min(radius, int(s.tooFar))
	}
	var best nearby.Found
	lowestCost := int64(-1)
	for choice := range m.rules.Work.Choices {
		around := geom.Polar(s.home.Point, int64(r.IntN(radius*100+1)), geom.Angle(r.Uint64()))
		if s.tried && choice == 0 {
			around = s.home.Point
		}
		found, ok := finder.Nearest(around, 1)
		for ; ok && m.uncounted <= 0 && !m.openings[finder.Spot(found).Item].counted; found, ok = finder.Nearest(around, 1) {
			finder.SetRoom(found, 0)
		}
		if !ok {
			return
		}
		if cost := m.cost(t, s, &m.openings[finder.Spot(found).Item], level); cost >= 0 && (lowestCost < 0 || cost < lowestCost) {
			best, lowestCost = found, cost
		}
	}
	if lowestCost < 0 {
		return
	}
	s.chosen, s.found, s.level = finder.Spot(best).Item, best, core.Education(level)
	o := &m.openings[s.chosen]
	m.take(o, level, 1)
	finder.SetRoom(best, int32(o.slots[level]))
}

// cost is negative for a slot that the seeker would not take.
func (m *market) cost(t *ecs.Task, s *seeker, o *opening, level int) int64 {
	if level > int(s.maxLevel) && !o.counted {
		return -1
	}
	rules := m.rules
	reach := max(int64(rules.Travel.LongestWalk), int64(rules.Work.LongestTrip-rules.Travel.CarMinutes)*int64(rules.Travel.OpenSpeed)*1000/60)
	if s.tooFar > 0 {
		reach = min(reach, int64(s.tooFar)-1)
	}
	// A workplace that is cut off keeps its slots free, and would otherwise draw a seeker to each at every hiring.
	cost := s.home.Point.Distance(o.at.Point) / 100
	if cost > reach || !m.network.MayJoin(s.home, o.at, int64(rules.Travel.LongestWalk)*100) {
		return -1
	}
	if m.score != nil {
		return m.score(t, Offer{s.citizen, o.workplace, core.Education(level), cost})
	}
	return cost
}

// take reserves a slot, or with -1 frees one.
func (m *market) take(o *opening, level, slots int) {
	o.slots[level] -= slots
	m.total[level] -= slots
	if o.changed = true; !o.counted {
		m.uncounted -= slots
	}
}

func (m *market) workplace(s *seeker) ecs.Entity {
	if s.chosen == outsideTown {
		return m.outside.workplace
	}
	return m.openings[s.chosen].workplace
}

// release frees what the seeker reserved and has turned down, and keeps them from choosing its like again.
func (m *market) release(s *seeker) {
	switch s.chosen {
	case noOpening:
	case outsideTown:
		m.outside.take(s, -1)
		s.staysInTown = true
	default:
		o := &m.openings[s.chosen]
		if m.take(o, int(s.level), -1); !s.offered {
			m.levels[s.level].SetRoom(s.found, int32(o.slots[s.level]))
		}
		if s.needsLift {
			break
		}
		// They reckon that other roads are as slow as this one was.
		distance, longest := s.home.Point.Distance(o.at.Point)/100, core.Minutes(m.rules.Work.LongestTrip)
		s.tooFar = int32(max(1, distance*int64(longest)/int64(max(s.journey.Out, longest))))
	}
	s.chosen, s.tried = noOpening, true
}
