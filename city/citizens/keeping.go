package citizens

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/census"
	"github.com/borough/borough/city/internal/synthesis"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

const (
	// keepingTick follows the month's deaths and moves, and comes before the review of cars.
	keepingTick = monthTick + 6
	// catchUpMonths spreads a correction, so that areas within one another do not overshoot together.
	catchUpMonths = 4
	// oversampling is how many households are looked at for each that must change.
	oversampling = 16
)

// keeping holds each area that was given households or cars to as many of them for each resident as it started with. It
// changes nobody's age or address: households of one building join or part, and the odds of owning a car shift. Homes that
// were built later are left out, so that an estate of families parts no couple elsewhere.
type keeping struct {
	regrouping
	character ecs.WriteSingleton[character]
	address   ecs.Read[Household]
	owned     ecs.Read[Cars]
	all       *ecs.Query
	keep      *ecs.Job
}

func (k *keeping) Create(s *ecs.Setup) {
	k.create(s)
	k.character, k.address, k.owned = ecs.WritesSingleton[character](s), ecs.Reads[Household](s), ecs.Reads[Cars](s)
	k.all = core.Live(s, ecs.All(k.address, k.memberLists, k.owned))
	s.Require(k.character)
	s.EveryAt(core.TicksPerDay, keepingTick)
	k.keep = s.Single(k.keepAll)
}

func (k *keeping) Update(f *ecs.Frame) {
	if k.own.Get(f).KeepFigures == 1 {
		f.Schedule(k.keep)
	}
}

func (k *keeping) keepAll(t *ecs.Task) {
	figures, zones := k.places.Get(t), k.character.Edit(t).Zones
	sized, motorised := areasWith(figures, town.Households), areasWith(figures, town.Cars)
	if len(sized)+len(motorised) == 0 {
		return
	}
	now := make([]headcount, len(zones))
	k.eachOriginal(t, func(zone int32, _ Resident, count headcount) { now[zone].add(count) })

	for _, a := range motorised {
		if has, due := standing(a, zones, now); beyondChance(has.Cars, due.Cars) != 0 {
			for _, z := range a.Zones {
				shifted := zones[z].Cars + synthesis.Ratio(due.Cars, has.Cars)/catchUpMonths
				zones[z].Cars = min(max(shifted, -synthesis.MostLevel), synthesis.MostLevel)
			}
		}
	}

	changes := k.findChanges(t, sized, zones, now)
	for _, a := range sized {
		has, due := standing(a, zones, now)
		if excess := beyondChance(has.Households, due.Households); excess != 0 {
			k.regroup(t, a, changes, excess, now)
		}
	}
}

// areasWith returns those that have a figure, the smaller first.
func areasWith(c *census.Census, measure town.Measure) (areas []*census.Area) {
	for i := range c.Areas {
		if _, given := c.Areas[i].Target(measure); given {
			areas = append(areas, &c.Areas[i])
		}
	}
	slices.SortStableFunc(areas, func(a, b *census.Area) int { return cmp.Compare(len(a.Zones), len(b.Zones)) })
	return areas
}

// eachOriginal visits the households in the homes that the figures were given for.
func (k *keeping) eachOriginal(t *ecs.Task, visit func(zone int32, address Resident, count headcount)) {
	for c := range k.all.Chunks(t) {
		cars := k.owned.Column(c)
		for i, h := range k.address.Column(c) {
			if zone, original := k.places.ZoneOf(t, h.Home); original {
				visit(zone, Resident{c.Entities()[i], h.Home}, headcount{int64(len(k.memberLists.At(c, i))), 1, int64(cars[i].Count)})
			}
		}
	}
}

// standing returns what an area has, and what its present residents would have had at the start.
func standing(a *census.Area, zones []zoneCharacter, now []headcount) (has, due headcount) {
	var start headcount
	for _, z := range a.Zones {
		start.add(zones[z].Start)
		has.add(now[z])
	}
	if start.Residents == 0 {
		return has, has
	}
	scaled := func(n int64) int64 { return (n*has.Residents + start.Residents/2) / start.Residents }
	return has, headcount{has.Residents, scaled(start.Households), scaled(start.Cars)}
}

// beyondChance returns a month's part of how far a count is above what is due, or below if negative. A gap of two, or of one
// in two hundred, is left to come and go.
func beyondChance(has, due int64) int64 {
	gap := max(0, max(has-due, due-has)-max(2, due/200))
	return int64(cmp.Compare(has, due)) * ((gap + catchUpMonths - 1) / catchUpMonths)
}

// findChanges returns, by zone, the ways to join and part the households of some homes: more of them the further off an area is.
func (k *keeping) findChanges(t *ecs.Task, areas []*census.Area, zones []zoneCharacter, now []headcount) [][]change {
	const scale = 1 << 20
	chances, changes := make([]int, len(zones)), make([][]change, len(zones))
	for _, a := range areas {
		has, due := standing(a, zones, now)
		excess := beyondChance(has.Households, due.Households)
		for _, z := range a.Zones {
			chances[z] = max(chances[z], int(max(excess, -excess)*oversampling*scale/max(1, has.Households)))
		}
	}
	if slices.Max(chances) == 0 {
		return changes
	}
	var drawn []neighbour
	dice := k.env.Dice(t)
	k.eachOriginal(t, func(zone int32, address Resident, _ headcount) {
		if chances[zone] == 0 {
			return
		}
		if r := dice.Roll(k.env.ID(t, address.Home), "regroup"); r.Chance(chances[zone], scale) {
			drawn = append(drawn, k.describe(t, zone, address))
		}
	})
	for _, c := range k.changesAmong(t, drawn) {
		changes[c.first.zone] = append(changes[c.first.zone], c)
	}
	return changes
}

// regroup makes the likeliest changes that take an excess of households away, or make up for a negative one.
func (k *keeping) regroup(t *ecs.Task, a *census.Area, byZone [][]change, excess int64, now []headcount) {
	var changes []change
	for _, z := range a.Zones {
		changes = append(changes, byZone[z]...)
	}
	changes = slices.DeleteFunc(changes, func(c change) bool { return c.joins() != (excess > 0) })
	slices.SortFunc(changes, func(a, b change) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.first.head, b.first.head))
	})
	for _, c := range changes {
		if excess == 0 {
			return
		}
		gained := k.apply(t, c)
		excess += gained
		now[c.first.zone].Households += gained
	}
}
