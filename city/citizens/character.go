package citizens

import (
	"github.com/borough/borough/city/internal/census"
	"github.com/borough/borough/city/internal/synthesis"
	"github.com/borough/borough/ecs"
)

// character is the singleton that says how the people of a city that was fitted to a census differ from those of the rules.
type character struct {
	// Weights choose among newcomers.
	Weights synthesis.Weights
	// Zones go by those of the census.
	Zones []zoneCharacter
}

type zoneCharacter struct {
	// Cars is the tilt on the odds of owning one, and Births the percentage of the rules' births.
	Cars   synthesis.Tilt
	Births int32
	Start  headcount
}

type headcount struct{ Residents, Households, Cars int64 }

func (h *headcount) add(other headcount) {
	h.Residents, h.Households, h.Cars = h.Residents+other.Residents, h.Households+other.Households, h.Cars+other.Cars
}

// places finds the character of a home's zone.
type places struct {
	census.Reader
	character ecs.ReadSingleton[character]
}

func newPlaces(s ecs.Scope) places {
	return places{census.NewReader(s), ecs.ReadsSingleton[character](s)}
}

func (p places) of(in ecs.Context, home ecs.Entity) zoneCharacter {
	c := p.character.Get(in)
	if c == nil {
		return zoneCharacter{Births: 100}
	}
	zone, _ := p.ZoneOf(in, home)
	return c.Zones[zone]
}
