package citizens

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// monthTick is the tick of the day, soon after midnight, in which a month passes for every household.
const monthTick = 4096

// lives lets a month pass for every household. At most one thing happens to each: a death, moving away, a child leaving
// home, or a birth. The last two need a bed, so the parallel job only requests them, and a single job then assigns the
// beds.
type lives struct {
	housing
	newcomers
	newHome  ecs.Write[NewHome]
	address  ecs.Read[Household]
	homeless ecs.Read[Homeless]
	leaving  ecs.Type[Leaving]
	ledger   ecs.WriteSingleton[Ledger]

	households, newHomes *ecs.Query
	births, leavingHome  *ecs.List[bedRequest]
	age, assign          *ecs.Job
	vacancies            []vacancy
	// arrived counts the month's newcomers so far.
	arrived int
}

// bedRequest is a citizen who needs a bed, for a baby or to leave home, with their present address.
type bedRequest struct {
	id      town.ID
	citizen ecs.Entity
	Resident
}

func (l *lives) Create(s *ecs.Setup) {
	l.create(s)
	l.newHome, l.address, l.homeless = ecs.Writes[NewHome](s), ecs.Reads[Household](s), ecs.Reads[Homeless](s)
	l.leaving, l.ledger = ecs.TypeOf[Leaving](s), ecs.WritesSingleton[Ledger](s)
	l.births, l.leavingHome = ecs.NewList[bedRequest](s), ecs.NewList[bedRequest](s)
	l.households = core.Live(s, ecs.All(l.address, l.memberLists), ecs.Optional(l.homeless))
	l.newHomes = core.Live(s, ecs.All(l.newHome.Read, l.home.Read))
	s.Require(l.ledger)
	s.EveryAt(core.TicksPerDay, monthTick)
	l.age, l.assign = s.Parallel(l.households, l.ageChunk), s.Single(l.assignBeds)
}

func (l *lives) Update(f *ecs.Frame) {
	l.prepare(l.env.Rules(f))
	f.Schedule(l.age, l.assign)
}

func (l *lives) ageChunk(c *ecs.Chunk) {
	m := householdMonth{l, c, core.Now(c), l.env.Dice(c), l.citizen.Lookup(c), l.ids.Lookup(c)}
	homeless := l.homeless.Column(c)
	for i, address := range l.address.Column(c) {
		members := l.memberLists.At(c, i)
		switch {
		case m.anyDies(members):
		case homeless != nil:
			if m.now.Day()-homeless[i].SinceDay >= l.rules.Lives.HomelessMonths {
				m.moveAway(members)
			}
		default:
			m.drawLifeEvent(members, Resident{c.Entities()[i], address.Home})
		}
	}
}

// householdMonth holds what is needed to simulate one month for the households of one chunk.
type householdMonth struct {
	*lives
	chunk      *ecs.Chunk
	now        core.Tick
	dice       core.Dice
	people     ecs.Lookup[Citizen]
	identities ecs.Lookup[core.Identity]
}

func (m *householdMonth) get(member Member) (Citizen, town.ID) {
	c, _ := m.people.Get(member.Citizen)
	identity, _ := m.identities.Get(member.Citizen)
	return c, identity.ID
}

func (m *householdMonth) anyDies(members []Member) (died bool) {
	for _, member := range members {
		c, id := m.get(member)
		if r := m.dice.Roll(id, "death"); r.Chance(m.dies[min(maxAge, max(0, c.Months(m.now)))], certain) {
			m.leaving.Add(m.chunk.Commands(), member.Citizen, Leaving{Died: true})
			died = true
		}
	}
	return died
}

func (m *householdMonth) moveAway(members []Member) {
	for _, member := range members {
		m.leaving.Add(m.chunk.Commands(), member.Citizen, Leaving{})
	}
}

func (m *householdMonth) drawLifeEvent(members []Member, address Resident) {
	rules := &m.rules.Lives
	for i, member := range members {
		c, id := m.get(member)
		r, years := m.dice.Roll(id, "life"), c.Years(m.now)
		switch {
		case i == 0 && years < m.rules.Work.RetirementAge && r.Chance(int(rules.MovingAway), 12*1000):
			m.moveAway(members)
		case c.Dependant && c.LeftSchool && years >= rules.LeaveHomeAge && r.Chance(int(rules.LeaveHome), 1000):
			m.leavingHome.Add(m.chunk, bedRequest{id, member.Citizen, address})
		case !c.Dependant && years >= rules.FirstParentAge && years < rules.LastParentAge &&
			r.Chance(int(rules.Children*m.places.of(m.chunk, address.Home).Births/100), 2*100*fertileMonths(rules)):
			m.births.Add(m.chunk, bedRequest{id, member.Citizen, address})
		default:
			continue
		}
		return
	}
}
