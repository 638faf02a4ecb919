package traffic

import (
	"fmt"
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/columns"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/timetable"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/internal/transport/queues"
	"github.com/borough/borough/town"
)

// commute is one way of someone's daily drive.
type commute struct {
	owner    ecs.Entity
	from, to town.Point
	// at is the time of day at which the drive is to end, if it is outward, and otherwise to start.
	at      core.Duration
	outward bool
	route   int32
}

// found gives a new city its queues, with routes near equilibrium. Where the roads are congested, people then think again of their modes
// and gates, a share at a time, and the day is tried out anew after each.
func (k *keeper) found() error {
	const worthAThought = 45_000 // milliseconds, for the mean drive
	w := k.world
	if k.rules.Get(w).Queues == 0 {
		return nil
	}
	commutes, last := k.switchOn()
	for round := uint8(1); len(commutes) > 0; round++ {
		lost, m := expectDelays(w, k.memory.Get(w), commutes), k.open(w)
		// Small delays need no more trials. People still weigh them now, or the first edit that made them think again would get the credit.
		slight := lost < worthAThought*int64(len(commutes)/2)
		call := choice.Call{Round: round}
		if slight && round == 1 {
			call = choice.Call{Delayed: true}
		} else if slight || uint64(round) > m.affordableRounds() {
			break
		}
		ecs.Sends[choice.Call](w).Send(w, call)
		if err := w.RunPhases(core.ModificationEnd); err != nil {
			return err
		}
		if slight {
			break
		}
		k.dropUsual()
		commutes, last = k.open(w).reloadRoutes(w, last, round)
		k.refresh()
	}
	if k.locked = ""; last.forced > max(100, len(commutes)/20) {
		k.locked = fmt.Sprintf("the roads cannot carry the %s daily drives, and lock: times and delays will mean little. "+
			"If fewer drive, give the town's cars with --population, or modes.work_car in the rules", wording.Number(len(commutes)))
	}
	return nil
}

// reloadRoutes tries out the daily drives as they now are, with the routes that are known.
func (m *model) reloadRoutes(w *ecs.World, last trial, round uint8) ([]commute, trial) {
	commutes, rules := listCommutes(w), &m.env.Rules(w).Travel
	driven, known := make([]bool, len(m.memory.Routes)), 0
	for i := range commutes {
		c := &commutes[i]
		if c.route = m.memory.recall(c.owner, endsOf(c.from, c.to, rules)); c.route != 0 {
			driven[c.route-1] = true
			commutes[known], *c = *c, commutes[known]
			known++
		}
	}
	for i, is := range driven {
		if !is {
			m.memory.Routes[i].Ends = 0
		}
	}
	m.memory.forget(func(r *route) bool { return r.Ends == 0 })
	m.findFirstRoutes(commutes[known:])
	loaded := m.routesWhere(func(*route) bool { return true })
	m.learn(loaded, last.totals, uint64(round)<<8)
	last = m.tryOut(loaded)
	m.compact()
	return commutes, last
}

// loadRoutes gives every daily drive a route, and brings them near equilibrium by trying out days. The drives are loaded in
// slices, each of which goes round the delays of those before it. Then drivers learn, as they will each night.
func (m *model) loadRoutes(w *ecs.World) (_ []commute, last trial) {
	const settled = 3 // a gap in percent
	commutes := listCommutes(w)
	m.findFirstRoutes(commutes)
	var loaded []int32
	from := uint64(0)
	for _, upTo := range m.affordableSlices() {
		slice := m.routesWhere(func(r *route) bool { return r.Ends>>1%100 >= from && r.Ends>>1%100 < upTo })
		loaded = append(loaded, slice...)
		if len(m.memory.Delays.Bins) > 0 {
			m.improve(slice, last.totals)
		}
		from = upTo
		last = m.tryOut(loaded)
	}
	for round := range m.affordableRounds() {
		if lost, taken := m.gap(loaded); 100*lost <= settled*taken {
			break
		}
		m.learn(loaded, last.totals, round)
		last = m.tryOut(loaded)
	}
	m.compact()
	return commutes, last
}

// affordableSlices returns the percentages of the drives that are tried out in turn.
func (m *model) affordableSlices() []uint64 {
	if m.affordableRounds() == fewestRounds {
		return []uint64{100}
	}
	return []uint64{60, 100}
}

const fewestRounds = 2

// affordableRounds is fewer in a large city, where a day takes seconds to try out.
func (m *model) affordableRounds() uint64 {
	const words = 6_000_000 // of routes, each for about 50 links
	return uint64(max(fewestRounds, min(10, words/max(1, len(m.fleet.Plans.Words)))))
}

// listCommutes leaves out pupils, whose buses are few.
func listCommutes(w *ecs.World) (all []commute) {
	env, doors, commuter := core.NewEnv(w), citizens.NewDoors(w), ecs.TypeOf[citizens.Commuter](w)
	rules, dice := env.Rules(w), env.Dice(w)
	drivers := 0
	columns.EachLive(w, func(_ ecs.Entity, job work.Worker) {
		if job.Journey.Mode == travel.Driving {
			drivers++
		}
	})
	all = make([]commute, 0, 2*(drivers+drivers/8)) // with room for the students
	add := func(e, place ecs.Entity, j travel.Journey, opens, lasts core.Duration) {
		if j.Mode != travel.Driving || j.Blocked {
			return
		}
		site, inTown := doors.Site(w, place)
		var home town.Point
		there, aside := site.Point, core.Minutes(rules.Travel.CarMinutes)/2
		if commuter.Has(e) {
			home = doors.Gate(w, j, there)
		} else if home = doors.Of(w, e).Point; !inTown {
			there, aside = doors.Gate(w, j, home), aside+core.Minutes(rules.Travel.OutsideMinutes)
		}
		all = append(all, commute{e, home, there, opens - aside, true, 0}, commute{e, there, home, opens + lasts + aside, false, 0})
	}
	columns.EachLive(w, func(e ecs.Entity, job work.Worker) {
		opens, lasts := timetable.Work(&rules.Work, dice, env.ID(w, e), job.Shift)
		add(e, job.Workplace, job.Journey, opens, lasts)
	})
	columns.EachLive(w, func(e ecs.Entity, s schools.Student) {
		if schools.Traveller(s.Level) == travel.Adult {
			opens, lasts := timetable.School(&rules.Schools, dice, env.ID(w, e), s.Level)
			add(e, s.School, s.Journey, opens, lasts)
		}
	})
	return all
}

func (m *model) findFirstRoutes(commutes []commute) {
	const batch, together = 256, 1 << 15
	network, rules := m.roads.Network, &m.env.Rules(m.in).Travel
	m.memory.Routes = slices.Grow(m.memory.Routes, len(commutes)+len(commutes)/16)
	found := make([]drive, min(together, len(commutes)))
	for some := range slices.Chunk(commutes, together) {
		inParallel(network, m.workers, len(some), batch, func(f *finder, first, end int) {
			for i := first; i < end; i++ {
				c, d := &some[i], &found[i]
				cost, ok := f.Itinerary(network.Join(c.from), network.Join(c.to), nil, &f.it)
				d.found = ok && d.path.pack(network, m.graph, &f.it)
				d.route = route{
					Ends: endsOf(c.from, c.to, rules), Lead: queues.Time(f.it.Lead), Tail: queues.Time(f.it.Tail), Quickest: queues.Time(cost),
					Starts: queues.Time(driving.Milliseconds(c.at)), Day: uint16(m.now.Day() - 1),
				}
				if c.outward {
					d.route.Starts -= d.route.Quickest
				}
				// Those who share a time set out over a step, as they will.
				spread := queues.Time(d.route.Ends >> 8 % uint64(driving.Milliseconds(core.TicksPerStep)))
				d.route.Starts = ((d.route.Starts+spread)%queues.Day + queues.Day) % queues.Day
			}
		})
		for i := range some {
			if d := &found[i]; d.found {
				d.route.Path = d.path.store(&m.fleet.Plans)
				some[i].route = m.memory.remember(some[i].owner, d.route)
			}
		}
	}
}

// expectDelays has each driver expect what their way there was found to lose, and returns the sum in milliseconds.
func expectDelays(w *ecs.World, known *memory, commutes []commute) (sum int64) {
	workers, students := ecs.Writes[work.Worker](w).Edit(w), ecs.Writes[schools.Student](w).Edit(w)
	for _, c := range commutes {
		if c.route == 0 || !c.outward {
			continue
		}
		stake := known.Routes[c.route-1].atStake()
		lost := driving.Ticks(stake)
		sum += stake
		if job := workers.Get(c.owner); job != nil {
			job.Journey = job.Journey.Expecting(lost)
		} else if s := students.Get(c.owner); s != nil {
			s.Journey = s.Journey.Expecting(lost)
		}
	}
	return sum
}
