package citizens

import (
	"math"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/synthesis"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// carsTick follows the month's changes to households, and comes before anyone next acts.
const carsTick = monthTick + 8

// The ages at which the rules' shares of car owners change.
const youngBelow, oldFrom = 25, 75

// noCar is the threshold of someone who has none in any place.
const noCar synthesis.Tilt = math.MaxInt32

// carModel says who has a car. Each adult has a lasting reluctance, drawn so that the rules' share of their age has one
// where the place makes no difference. So a household's cars change only with its people, their ages and its address.
type carModel struct {
	rules *Rules
	dice  core.Dice
}

// thresholds returns the tilts of a place above which someone has a first car and a second. The second is always positive,
// so it takes figures to give a household more cars than adults.
func (m carModel) thresholds(id town.ID, years int32) (first, second synthesis.Tilt) {
	const scale = 1 << 24
	share := int64(m.rules.CarOwners)
	switch {
	case years < m.rules.DrivingAge:
		share = 0
	case years < youngBelow:
		share = int64(m.rules.YoungCarOwners)
	case years >= oldFrom:
		share = int64(m.rules.OldCarOwners)
	}
	if share == 0 {
		return noCar, noCar
	}
	r := m.dice.Trait(id, "car")
	draw := int64(r.IntN(scale))
	first = synthesis.Ratio(draw, scale-draw) - synthesis.Ratio(share*scale, (100-share)*scale)
	return first, 3*synthesis.Doubling + max(first, -first)
}

// add gives a household the cars of one more member.
func (m carModel) add(to *Cars, id town.ID, years int32, place synthesis.Tilt) {
	first, second := m.thresholds(id, years)
	for _, threshold := range [...]synthesis.Tilt{first, second} {
		if threshold < place && to.Usual < math.MaxUint8 {
			to.Usual++
		}
	}
	to.Count = to.Usual
}

// newCarReview keeps each household's cars in step with its people, once a month.
func newCarReview(s *ecs.Setup) *ecs.Job {
	env, rules := core.NewEnv(s), ecs.ReadsSingleton[Rules](s)
	members, citizen, cars := ecs.ReadsBuffer[Member](s), ecs.Reads[Citizen](s), ecs.Writes[Cars](s)
	address, places := ecs.Reads[Household](s), newPlaces(s)
	s.EveryAt(core.TicksPerDay, carsTick)

	return s.Parallel(core.Live(s, ecs.All(members, address), ecs.Optional(cars)), func(c *ecs.Chunk) {
		model, people, now, owned := carModel{rules.Get(c), env.Dice(c)}, citizen.Lookup(c), core.Now(c), cars.Column(c)
		for i, e := range c.Entities() {
			var due Cars
			place := places.of(c, address.Column(c)[i].Home)
			for _, m := range members.At(c, i) {
				person, _ := people.Get(m.Citizen)
				model.add(&due, env.ID(c, m.Citizen), person.Years(now), place.Cars)
			}
			switch {
			case owned == nil:
				cars.Add(c.Commands(), e, due)
			case owned[i].Usual != due.Usual:
				owned[i] = due
			}
		}
	})
}
