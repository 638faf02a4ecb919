package travel

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/transport/routing"
)

// chooser weighs the modes for one person's tour, which goes from stop to stop and back to the first.
type chooser struct {
	rides
	person choice.Person
	stops  []Site
	// leaves is the time of day, or daily for a journey to school or work.
	leaves core.Duration
	// bias is what each mode costs beside its time.
	bias choice.Costs
	// ways holds the tour by each mode that has been worked out, with the first trip as Out and the rest as Back.
	ways   [choice.Modes]Journey
	worked choice.Set
	// usual is the journey that they make now, if any.
	usual Journey
	// tolerable is the longest daily trip that they make by choice.
	tolerable core.Duration
}

const daily = -1

func (p Planner) newChooser(in ecs.Context, person choice.Person, stops []Site, leaves core.Duration) chooser {
	c := chooser{rides: p.newRides(in, Adult), person: person, stops: stops, leaves: leaves}
	rules := c.modes
	if c.tolerable = core.Minutes(p.rules.Get(in).Schools.LongestTrip); person.ToWork {
		c.tolerable = core.Minutes(p.rules.Get(in).Work.LongestTrip)
	}
	c.bias = choice.Tastes(p.env.Dice(in), person.ID, core.Minutes(rules.Taste))
	c.bias[choice.Car] += core.Minutes(rules.CarPenalty)
	c.bias[choice.Cycle] += core.Minutes(rules.CyclePenalty)
	c.bias[choice.SchoolBus] += core.Minutes(rules.SchoolBusPenalty)
	if !person.Open.Has(choice.SchoolBus) {
		c.bias[choice.Passenger] += core.Minutes(rules.PassengerPenalty)
	}
	if added := p.calibration.Get(in); added != nil {
		c.bias = c.bias.Plus(added.For(person.ToWork))
	}
	return c
}

// travelling returns how the rest of the package speaks of a mode.
func travelling(m choice.Mode, pupil bool) (Mode, Traveller) {
	mode := [choice.Modes]Mode{choice.Walk: Walking, choice.Car: Driving, choice.SchoolBus: Driving, choice.Cycle: Cycling, choice.Passenger: Driven}[m]
	if m == choice.SchoolBus || m == choice.Walk && pupil {
		return mode, Pupil
	}
	return mode, Adult
}

// leastCosts returns a bound on each mode's cost that takes no search.
func (c *chooser) leastCosts() (costs choice.Costs) {
	var sum, longest int64
	ferries := false
	for i, stop := range c.stops {
		next := c.stops[(i+1)%len(c.stops)].Point
		straight := max(0, stop.Point.Distance(next)-100)
		sum, longest = sum+straight, max(longest, straight)
		ferries = ferries || c.network.ToPiers(stop.Point, next) <= int64(c.modes.LongestCycle+c.rules.LongestWalk)*100
	}
	if ferries {
		sum, longest = 0, 0
	}
	for m := range choice.Modes {
		switch mode, who := travelling(m, c.person.Pupil); {
		case !c.person.Open.Has(m) || mode.OnPaths() && longest > c.longest(mode):
			costs[m] = choice.Closed
		case mode.OnPaths():
			costs[m] = c.bias[m] + c.pathTime(mode, who, roads.Trip{Cost: routing.Cost(sum / int64(len(c.stops)))})
		default:
			costs[m] = c.bias[m] + who.rideTime(0, c.rules)
		}
	}
	return costs
}

// cost works out the tour by a mode.
func (c *chooser) cost(m choice.Mode) core.Duration {
	mode, who := travelling(m, c.person.Pupil)
	j := &c.ways[m]
	switch {
	case m == choice.Car && c.worked.Has(choice.Passenger):
		*j = c.ways[choice.Passenger]
	case m == choice.Passenger && c.worked.Has(choice.Car):
		*j = c.ways[choice.Car]
	default:
		*j = c.round(mode, who)
	}
	if c.worked |= m.If(true); j.Mode == Still {
		return choice.Closed
	}
	cost := c.bias[m] + (j.Out+j.Back)/core.Duration(len(c.stops))
	if j.Mode = mode; c.leaves == daily && j.Out-j.Delay > c.tolerable {
		cost += core.TicksPerDay
	}
	return cost
}

// round returns the zero journey if there is no way.
func (c *chooser) round(mode Mode, who Traveller) Journey {
	j := Journey{Mode: mode}
	var first routing.Cost
	for i, stop := range c.stops {
		if i == 1 && len(c.stops) == 2 && mode.OnPaths() {
			j.Back, j.metres[1] = j.Out, j.metres[0]
			break
		}
		takes, metres, cost, ok := c.leg(mode, who, stop.anchor(), c.stops[(i+1)%len(c.stops)].anchor())
		switch {
		case !ok:
			return Journey{}
		case i == 0:
			j.Out, j.metres[0], first = takes, metres, cost
		default:
			j.Back, j.metres[1] = j.Back+takes, j.metres[1]+metres
		}
	}
	from, to := c.stops[0].anchor(), c.stops[1].anchor()
	switch was := c.usual.Expecting(0); {
	case mode.OnPaths():
		return j
	case c.leaves != daily:
		return j.Expecting(c.delayAt(from, to, c.leaves))
	case was.Mode == Driving && !was.Blocked && was.Out == j.Out && was.Back == j.Back && was.metres == j.metres:
		return j.Expecting(c.usual.Delay) // what they have met themselves
	}
	return j.Expecting(c.delay(from, to, first))
}

// choose works out only those modes that could still be the cheapest.
func (c *chooser) choose() (Journey, bool) {
	for costs := c.leastCosts(); ; {
		m, open := costs.Cheapest()
		if !open || c.worked.Has(m) {
			return c.ways[m], open
		}
		costs[m] = c.cost(m)
	}
}

// ChooseTour is for the city's own domains. It returns the mode that someone takes for a round of two stops or more, setting out
// at a time of day, and the mean time of its trips. The mode is Still if they have no way.
func (p Planner) ChooseTour(in ecs.Context, person choice.Person, stops []Site, leaves core.Duration) (Mode, core.Duration) {
	c := p.newChooser(in, person, stops, leaves)
	defer c.done()
	j, ok := c.choose()
	if !ok {
		return Still, 0
	}
	return j.Mode, (j.Out + j.Back) / core.Duration(len(stops))
}

// Weigh is for the city's own domains. It returns all the costs that [Planner.ChooseTour] would compare, or with a negative time
// [Planner.ChooseJourney].
func (p Planner) Weigh(in ecs.Context, person choice.Person, usual Journey, stops []Site, leaves core.Duration) choice.Costs {
	c := p.newChooser(in, person, stops, leaves)
	defer c.done()
	if c.usual = usual; len(stops) == 0 {
		return c.rideCosts()
	}
	costs := c.leastCosts()
	for m := range choice.Modes {
		if costs[m] != choice.Closed {
			costs[m] = c.cost(m)
		}
	}
	return costs
}

// rideCosts is for a journey to or from another town, which is always a ride.
func (c *chooser) rideCosts() choice.Costs {
	costs := c.bias
	for m := range choice.Modes {
		if mode, _ := travelling(m, false); mode.OnPaths() || !c.person.Open.Has(m) || m == choice.Passenger && c.person.Pupil {
			costs[m] = choice.Closed
		}
	}
	return costs
}

// ChooseJourney is for the city's own domains. It returns the journey that someone takes between two sites, given the one that
// they have now, or false if they have no way. With no sites the journey is to or from another town, and only its mode changes.
func (p Planner) ChooseJourney(in ecs.Context, person choice.Person, usual Journey, ends []Site) (Journey, bool) {
	c := p.newChooser(in, person, ends, daily)
	defer c.done()
	j, ok := usual, !usual.Blocked
	if c.usual = usual; len(ends) > 0 {
		j, ok = c.choose()
	} else {
		costs := c.rideCosts()
		m, _ := costs.Cheapest()
		j.Mode, _ = travelling(m, false)
	}
	j.basis = usual.basis&^chosenAmong | basisOf(person.Open)
	return j, ok
}

// chosenAmong is the bits of a journey's basis that hold the modes from which it was chosen.
const chosenAmong = (1<<choice.Modes - 1) << 1

func basisOf(open choice.Set) uint32 { return uint32(open) << 1 }

// ChosenAmong is for the city's own domains. It reports whether the journey was chosen from just these modes.
func (j Journey) ChosenAmong(open choice.Set) bool { return j.basis&chosenAmong == basisOf(open) }
