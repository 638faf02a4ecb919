package outings

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/family"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/city/internal/timetable"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// household is one that is planning its day, and scratch for the next.
type household struct {
	*planner
	*today
	family.Family
	in   ecs.Context
	dice core.Dice
	// habits keys its usual places.
	habits uint64
	days   []memberDay
	party  []int
	// sample, while a calibration is sampling, takes each tour from home.
	sample func(choice.Tour)
}

// memberDay is what one member has planned so far.
type memberDay struct {
	visits []plans.Visit
	flags  plans.Flags
	// wanted counts the outings that they have yet to plan.
	wanted int
	// onTheWay counts the stops between home and their own school or job, and afterWork says that one is on the way back.
	onTheWay           int32
	afterWork, atLunch bool
}

// plan fills h.days for a household. Children's needs come first, so the youngest plans first.
func (h *household) plan(in ecs.Context, p *planner, t *today, e ecs.Entity) {
	h.planner, h.today, h.in, h.dice = p, t, in, p.env.Dice(in)
	p.families.Read(in, e, &h.Family)
	h.days = slices.Grow(h.days[:0], len(h.Members))[:len(h.Members)]
	for i := range h.days {
		h.days[i] = memberDay{visits: h.days[i].visits[:0]}
	}
	if !h.Housed || !h.Site.Reachable() || len(h.Members) == 0 || h.Per100Residents == 0 {
		return
	}
	p.families.ReadDays(in, &h.Family)
	habits := h.dice.Trait(h.Members[0].ID, "usual places")
	h.habits = habits.Uint64()
	for i := range h.Members {
		h.days[i].wanted = h.drawWanted(&h.Members[i])
		h.escort(i)
	}
	for i := len(h.Members) - 1; i >= 0; i-- {
		for r := h.dice.Roll(h.Members[i].ID, "outings"); h.days[i].wanted > 0; {
			// Each outing has numbers of its own, so that a change to one leaves the others as they were.
			own := ecs.NewRandom(r.Uint64(), 0, 0, "")
			h.days[i].wanted--
			h.goOut(i, &own)
		}
	}
	for i := range h.days {
		slices.SortStableFunc(h.days[i].visits, func(a, b plans.Visit) int { return cmp.Compare(a.Leave, b.Leave) })
	}
}

func (h *household) drawWanted(m *family.Member) (n int) {
	const chances = 5
	r, mean := h.dice.Roll(m.ID, "wants to go out"), h.busyMean
	if m.Duty.Length == 0 {
		if mean = h.freeMean; r.Chance(int(h.Homebound), 100) {
			return 0
		}
	}
	for range max(chances, mean/500) {
		if r.Chance(mean, 1000*max(chances, mean/500)) {
			n++
		}
	}
	return n
}

func (h *household) step(timeOfDay core.Duration) citizens.Due {
	return citizens.DueAt(h.midnight.Add(timeOfDay & (core.TicksPerDay - 1)))
}

func steps(d core.Duration) uint8 { return uint8(max(1, min(d/core.TicksPerStep, 255))) }

// escort finds grown-ups to take a young pupil to school and to fetch it. One tour serves all who go to one school by one mode.
func (h *household) escort(i int) {
	child, own := &h.Members[i], &h.days[i]
	j := &child.Duty.Journey
	if _, inTown := h.trips.Site(h.in, child.Duty.Place); !inTown || child.Traveller() != travel.Pupil || child.Years >= h.AloneAge || j.Blocked {
		return
	}
	mode := travel.Driving
	if j.Mode != travel.Driven {
		if r := h.dice.Trait(h.Members[0].ID, "escorts"); !j.Mode.OnPaths() || !r.Chance(int(h.Escorted), 100) {
			return
		}
		mode = j.Mode
	}
	for k := range i {
		if elder := &h.Members[k]; elder.Duty.Place == child.Duty.Place && elder.Duty.Journey.Mode == j.Mode && h.days[k].flags != 0 {
			own.flags = h.days[k].flags
			return
		}
	}
	if e, ok := h.Taker(child, mode, j.Out-j.Delay); ok {
		own.flags |= plans.Taken
		h.addEscort(e, child, mode)
	}
	if e, ok := h.Fetcher(child, mode); ok {
		own.flags |= plans.Fetched
		h.addEscort(e, child, mode)
	}
}

func (h *household) addEscort(e family.Escort, child *family.Member, mode travel.Mode) {
	m, own := &h.Members[e.Member], &h.days[e.Member]
	v := plans.Visit{Place: child.Duty.Place, Leave: h.step(e.Out.Start), Stay: 1, Kind: plans.Escorting, Mode: mode}
	if e.OnTheWay {
		v.Kind = plans.DroppingOff
		own.onTheWay++
	} else if h.sample != nil {
		h.sample(choice.Tour{Costs: only(mode), Trips: 2})
	}
	own.visits, m.Booked = append(own.visits, v), append(m.Booked, e.Out)
}

// usualTrip is what people allow for a trip before they know where it goes.
const usualTrip = core.TicksPerDay / 96

// goOut plans one outing of a member's, if there is a time and a place for it.
func (h *household) goOut(i int, r *ecs.Random) {
	const tries = 12
	k := drawByWeight(h.shares[:], r)
	if k < 0 {
		return
	}
	m, first := &h.Members[i], stop{kind: kind(k), usual: r.IntN(int(h.UsualPlaces))}
	first.stay = h.drawStay(first.kind, r)
	byWork, company := int32(r.IntN(100)), ecs.NewRandom(r.Uint64(), 0, 0, "")
	for try := range tries {
		if try == tries/2 {
			first.stay /= 2
		}
		out := timetable.Window{Start: first.kind.drawTime(r), Length: first.stay + 2*usualTrip}
		if byWork < h.AtLunch+h.AfterWork && out.Overlaps(m.Away()) {
			if byWork < h.AtLunch && h.stopAtLunch(i, first, r) || h.stopAfterWork(i, first) {
				return
			}
			byWork = h.AtLunch + h.AfterWork
		}
		if h.gather(i, out, &company) {
			h.goFromHome(first, out, &company)
			return
		}
	}
}

func (h *household) available(i int, w timetable.Window) bool {
	m := &h.Members[i]
	return m.Free(w) && !w.Overlaps(m.Sleep)
}

// gather sets h.party to those who go out together at a time, and reports whether a member can go then. The party's first leads it: whoever
// has a car, or else the eldest.
func (h *household) gather(i int, out timetable.Window, r *ecs.Random) bool {
	if !h.available(i, out) {
		return false
	}
	h.party = append(h.party[:0], i)
	minded := h.Members[i].Years >= h.AloneAge || !h.Members[i].Self.Dependant
	for k := range h.Members {
		if k != i && h.days[k].wanted > 0 && h.available(k, out) {
			if grownUp := !h.Members[k].Self.Dependant; r.Chance(int(h.Together), 100) || !minded && grownUp {
				h.party, minded = append(h.party, k), minded || grownUp
			}
		}
	}
	for k := 0; k < len(h.Members) && !minded; k++ {
		if minded = !h.Members[k].Self.Dependant && h.available(k, out); minded {
			h.party = append(h.party, k)
		}
	}
	if !minded {
		return false
	}
	for _, k := range h.party[1:] {
		h.days[k].wanted--
	}
	slices.Sort(h.party)
	driver := max(0, slices.IndexFunc(h.party, func(k int) bool { return h.Members[k].Wheels.Keys }))
	h.party[0], h.party[driver] = h.party[driver], h.party[0]
	return true
}
