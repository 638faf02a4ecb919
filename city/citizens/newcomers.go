package citizens

import (
	"math"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/synthesis"
	"github.com/borough/borough/ecs"
)

const (
	// choices is how many households are drawn for a home that favours some kinds. More would follow its weights more closely.
	choices = 24
	// youngChild is the age below which a child makes a young family.
	youngChild = 12
)

// newcomers draws the households of working age that move to the town.
type newcomers struct {
	demography
	candidates [choices][]Citizen
}

// preference is what a home looks for in a household.
type preference struct {
	// weights is nil where the town's figures say nothing of the people.
	weights  *synthesis.Weights
	zone     int32
	families synthesis.Tilt
	// room is the most people that it takes.
	room int
}

// preferenceOf returns the liking of a home for households like those that its zone was fitted to.
func (p places) preferenceOf(in ecs.Context, home ecs.Entity) preference {
	wants := preference{room: synthesis.MaxSize}
	if c := p.character.Get(in); c != nil {
		if wants.zone, _ = p.ZoneOf(in, home); len(c.Weights.Zones[wants.zone].Tilts) > 0 {
			wants.weights = &c.Weights
		}
	}
	return wants
}

func (p preference) tilt(people []Citizen, now core.Tick) (tilt synthesis.Tilt) {
	if p.weights != nil {
		for _, c := range people {
			tilt += p.weights.Of(p.zone, c.Years(now))
		}
	}
	if slices.ContainsFunc(people, func(c Citizen) bool { return c.Years(now) < youngChild }) {
		tilt += p.families
	}
	return tilt
}

// draw returns a household, which is good until the next call.
func (n *newcomers) draw(r *ecs.Random, now core.Tick, wants preference) []Citizen {
	candidate := func(i int) []Citizen {
		n.candidates[i] = n.drawHousehold(n.candidates[i][:0], r, now.Day(), int(n.rules.Work.RetirementAge)*12)
		return n.candidates[i]
	}
	if wants.weights == nil && wants.families == 0 && wants.room >= synthesis.MaxSize {
		return candidate(0)
	}
	const tooLarge = math.MinInt32 / 2
	var tilts [choices]synthesis.Tilt
	for i := range tilts {
		if tilts[i] = tooLarge; len(candidate(i)) <= wants.room {
			tilts[i] = wants.tilt(n.candidates[i], now)
		}
	}
	most, total, chosen := slices.Max(tilts[:]), 0, 0
	for i, tilt := range tilts {
		weight := int((tilt - most).Of(1 << 20))
		if total += weight; weight > 0 && r.Chance(weight, total) {
			chosen = i
		}
	}
	// If none fits, those who do come alone. Adults are first.
	return n.candidates[chosen][:min(wants.room, len(n.candidates[chosen]))]
}
