package citizens

import (
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/census"
	"github.com/borough/borough/city/internal/ids"
	"github.com/borough/borough/city/internal/synthesis"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// fitting makes a new city's people to its census, and finds the character that they give each zone.
type fitting struct {
	*householdSupply
	census *census.Census
	// homes go by the town's buildings.
	homes []synthesis.Home
	character
	// families counts, in each zone that was fitted, the children and the adults who might be their parents.
	families []childRatio
	usual    childRatio
}

// fit returns everyone who founds the city, in the order of their homes and households, with the size of each household.
func (f *fitting) fit(cars carModel) (people []Citizen, sizes []uint8) {
	f.Weights = synthesis.Fit(f.census, f.homes, synthesis.NewPool(f.drawAges, &f.random), &f.random)
	f.Zones, f.families = make([]zoneCharacter, len(f.census.Zones)), make([]childRatio, len(f.census.Zones))
	thresholds := make([][]synthesis.Tilt, len(f.Zones))
	for _, home := range f.homes {
		for left, i := int(home.Residents), 0; left > 0; i++ {
			first := len(people)
			if home.Households == nil {
				people = append(people, f.next(left)...)
			} else {
				people = f.appendPeople(people, home.Households[i])
				f.families[home.Zone].add(home.Households[i], &f.rules.Lives)
			}
			size := len(people) - first
			sizes, left = append(sizes, uint8(size)), left-size
			f.Zones[home.Zone].Start.add(headcount{Residents: int64(size), Households: 1})
			for n := first; n < len(people); n++ {
				if one, two := cars.thresholds(ids.Citizen(0, ids.Founding, n+1), people[n].Years(0)); one != noCar {
					thresholds[home.Zone] = append(thresholds[home.Zone], one, two)
				}
			}
		}
	}
	for z, level := range synthesis.Levels(f.census, town.Cars, thresholds) {
		cars, _ := slices.BinarySearch(thresholds[z], level)
		f.Zones[z].Cars, f.Zones[z].Start.Cars = level, int64(cars)
	}
	f.fitBirths()
	f.fillEmptyZones()
	return people, sizes
}

// drawAges draws a household of the rules for the pool.
func (f *fitting) drawAges() (h synthesis.Household) {
	f.drawn = f.drawHousehold(f.drawn[:0], &f.random, f.today, maxAge)
	for _, c := range f.drawn {
		h.Add(int(c.Years(0)), c.Dependant)
	}
	f.usual.add(h, &f.rules.Lives)
	return h
}

func (f *fitting) appendPeople(people []Citizen, h synthesis.Household) []Citizen {
	for i, years := range h.Years[:h.Size] {
		c := f.person(&f.random, f.today, 12*int(years)+f.random.IntN(12))
		c.Dependant = i >= int(h.Adults)
		people = append(people, c)
	}
	return people
}

// childRatio is the demographers' child-woman ratio, for people who have no sex.
type childRatio struct{ children, parents int64 }

func (c *childRatio) add(h synthesis.Household, rules *core.LifeRules) {
	const childYears = 10
	for _, years := range h.Years[:h.Size] {
		switch years := int32(years); {
		case years < childYears:
			c.children++
		case years >= rules.FirstParentAge && years < rules.LastParentAge+childYears/2:
			c.parents++
		}
	}
}

// fitBirths has each zone's people go on having children at the rate that the ages show. A small zone says little, so it leans
// towards the town, and a small town towards the rules.
func (f *fitting) fitBirths() {
	const leanParents, least, most = 200, 50, 200
	percent := func(c childRatio, towards int64) int64 {
		return (100*c.children*f.usual.parents/max(1, f.usual.children) + leanParents*towards) / (c.parents + leanParents)
	}
	var all childRatio
	for _, c := range f.families {
		all.children, all.parents = all.children+c.children, all.parents+c.parents
	}
	for z, c := range f.families {
		if f.Zones[z].Births = 100; len(f.Weights.Zones[z].Tilts) > 0 {
			f.Zones[z].Births = int32(min(max(percent(c, percent(all, 100)), least), most))
		}
	}
}

// fillEmptyZones gives a zone where nobody lives yet the mean character of the smallest area around it where somebody does,
// or else of the town.
func (f *fitting) fillEmptyZones() {
	everywhere := make([]int32, len(f.Zones))
	for z := range everywhere {
		everywhere[z] = int32(z)
	}
	whole, means := f.mean(everywhere), make([]meanCharacter, len(f.census.Areas))
	for i, a := range f.census.Areas {
		means[i] = f.mean(a.Zones)
	}
	for z, zone := range f.census.Zones {
		if f.Zones[z].Start.Residents > 0 {
			continue
		}
		around := whole
		for _, a := range zone.Areas {
			if means[a].residents > 0 && means[a].residents < around.residents {
				around = means[a]
			}
		}
		f.Zones[z], f.Weights.Zones[z].Tilts = around.zoneCharacter, slices.Clone(around.tilts)
	}
}

type meanCharacter struct {
	zoneCharacter
	tilts     []synthesis.Tilt
	residents int64
}

func (f *fitting) mean(zones []int32) (m meanCharacter) {
	var cars, births int64
	var tilts []int64
	for _, z := range zones {
		n, own := f.Zones[z].Start.Residents, f.Weights.Zones[z].Tilts
		m.residents, cars, births = m.residents+n, cars+n*int64(f.Zones[z].Cars), births+n*int64(f.Zones[z].Births)
		if tilts == nil && len(own) > 0 {
			tilts = make([]int64, len(own))
		}
		for band, tilt := range own {
			tilts[band] += n * int64(tilt)
		}
	}
	if m.residents == 0 {
		return meanCharacter{zoneCharacter: zoneCharacter{Births: 100}}
	}
	m.Cars, m.Births = synthesis.Tilt(cars/m.residents), int32(births/m.residents)
	for _, sum := range tilts {
		m.tilts = append(m.tilts, synthesis.Tilt(sum/m.residents))
	}
	return m
}

// fitToCensus gives a city its character, and returns the way to get each home's households in turn, as from
// householdSupply.next.
func fitToCensus(w *ecs.World, sp *spawner, supply *householdSupply, buildings []ecs.Entity) func(room int) []Citizen {
	f := fitting{householdSupply: supply, census: sp.places.Get(w), homes: make([]synthesis.Home, len(buildings))}
	homes := ecs.Reads[Home](w).Lookup(w)
	for i, e := range buildings {
		home, _ := homes.Get(e)
		zone, _ := sp.places.ZoneOf(w, e)
		f.homes[i] = synthesis.Home{Zone: zone, Residents: home.Occupied}
	}
	people, sizes := f.fit(sp.carModel(w))
	ecs.SingletonOf[character](w).Set(w, f.character)
	return func(int) (members []Citizen) {
		members, people, sizes = people[:sizes[0]], people[sizes[0]:], sizes[1:]
		return members
	}
}
