package allot

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// schoolAges has the age at which each level begins, and that at which the last one ends. They are those that the rules'
// seats per 1,000 residents are reckoned for.
var schoolAges = [...]int{6, 12, 18, 21, 23}

// lastAge is one that nobody in the usual town reaches.
const lastAge = 102

// usualCohort is the relative number of people of an age in the town that the rules' seats suit: as many in each year up to
// 60, and then steadily fewer. That puts 74 in 1,000 at elementary school and 20% over 65.
func usualCohort(age int) int64 { return int64(min(lastAge-age, lastAge-60)) }

// SeatsNeeded returns the seats that a town's residents need at each level, in thousandths, at the index of the level. They are
// the rules' seats per 1,000 residents, and more or fewer where the town's census has more or fewer of that age than usual.
func SeatsNeeded(t *town.Town, rules town.Rules) (thousandths [len(schoolAges)]int64) {
	cohorts := findCohorts(t)
	for level := uint8(1); level <= 4; level++ {
		var people int64
		for i := range t.Buildings {
			people += cohorts.weigh(t, i, level)
		}
		thousandths[level] = people * SeatsPerThousand(rules, level) / usual
	}
	return thousandths
}

// usual is the weight of a resident where the ages are as usual.
const usual = 1 << 16

// cohorts holds each building's group, or nil. It is nil for a town with no figures of age.
type cohorts []*ageGroup

// ageGroup is the buildings that are in just the same areas with figures of age.
type ageGroup struct {
	residents int64
	// people holds those of each span of ages, times usual.
	people []int64
	// weights has that of a resident, for each level.
	weights [len(schoolAges)]int64
}

// weigh returns the residents of a building, weighted by how many of them are of the age for a level.
func (c cohorts) weigh(t *town.Town, building int, level uint8) int64 {
	residents := int64(t.Buildings[building].Residents)
	if c == nil || c[building] == nil {
		return residents * usual
	}
	return residents * c[building].weights[level]
}

// agedArea is an area of the census that has figures of age.
type agedArea struct {
	bands     []town.Figure
	buildings []int32
	groups    []*ageGroup
}

// findCohorts fits the ages of each group to the bands of all its areas, by iterative proportional fitting.
func findCohorts(t *town.Town) cohorts {
	const rounds = 8
	areas := agedAreas(t)
	if areas == nil {
		return nil
	}
	// The ages are cut into spans, each wholly in or out of every band and level.
	cuts := append([]int{0, lastAge}, schoolAges[:]...)
	for _, a := range areas {
		for _, band := range a.bands {
			if from, below := agesOf(band); !slices.Contains(cuts, from) || !slices.Contains(cuts, below) {
				cuts = append(cuts, from, below)
			}
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	spans := make([]int64, len(cuts)-1)
	for n := range spans {
		for age := cuts[n]; age < cuts[n+1]; age++ {
			spans[n] += usualCohort(age)
		}
	}
	c, groups := groupByAreas(t, areas)
	for _, g := range groups {
		g.people = slices.Clone(spans)
		g.settle()
	}
	for range rounds {
		for _, a := range areas {
			a.fit(cuts)
		}
	}
	for _, g := range groups {
		for level := 1; level < len(schoolAges); level++ {
			from, below := slices.Index(cuts, schoolAges[level-1]), slices.Index(cuts, schoolAges[level])
			g.weights[level] = geom.MulDiv(sum(g.people[from:below]), sum(spans), sum(spans[from:below])*g.residents)
		}
	}
	return c
}

func agesOf(band town.Figure) (from, below int) {
	return min(int(band.FromAge), lastAge), min(cmp.Or(int(band.BelowAge), lastAge), lastAge)
}

func sum(values []int64) (total int64) {
	for _, n := range values {
		total += n
	}
	return total
}

// agedAreas returns the largest first, each with its homes that are lived in.
func agedAreas(t *town.Town) (areas []*agedArea) {
	var homes map[town.ID]int32
	for _, from := range t.Census {
		a := &agedArea{bands: slices.DeleteFunc(slices.Clone(from.Figures), func(f town.Figure) bool { return f.Measure != town.Aged })}
		if len(a.bands) == 0 {
			continue
		}
		if homes == nil && !from.Whole {
			homes = make(map[town.ID]int32, len(t.Buildings))
			for i := range t.Buildings {
				homes[t.Buildings[i].ID] = int32(i)
			}
		}
		for i := 0; from.Whole && i < len(t.Buildings); i++ {
			a.buildings = append(a.buildings, int32(i))
		}
		for _, id := range from.Buildings {
			if i, found := homes[id]; found && !from.Whole {
				a.buildings = append(a.buildings, i)
			}
		}
		a.buildings = slices.DeleteFunc(a.buildings, func(i int32) bool { return t.Buildings[i].Residents <= 0 })
		areas = append(areas, a)
	}
	slices.SortStableFunc(areas, func(a, b *agedArea) int { return cmp.Compare(len(b.buildings), len(a.buildings)) })
	return areas
}

// groupByAreas also gives each area its groups.
func groupByAreas(t *town.Town, areas []*agedArea) (c cohorts, groups []*ageGroup) {
	c = make(cohorts, len(t.Buildings))
	for _, a := range areas {
		parts := map[*ageGroup]*ageGroup{}
		for _, i := range a.buildings {
			if parts[c[i]] == nil {
				parts[c[i]] = new(ageGroup)
			}
			c[i] = parts[c[i]]
		}
	}
	for i, g := range c {
		if g != nil {
			if g.residents == 0 {
				groups = append(groups, g)
			}
			g.residents += int64(t.Buildings[i].Residents)
		}
	}
	for _, a := range areas {
		seen := map[*ageGroup]bool{}
		for _, i := range a.buildings {
			if g := c[i]; !seen[g] {
				seen[g], a.groups = true, append(a.groups, g)
			}
		}
	}
	return c, groups
}

// fit scales each band to its figure, and the ages in no band to the residents that are left.
func (a *agedArea) fit(cuts []int) {
	other := len(a.bands)
	bandOf := slices.Repeat([]int{other}, len(cuts)-1)
	have, want := make([]int64, other+1), make([]int64, other+1)
	for n, band := range a.bands {
		from, below := agesOf(band)
		for span := slices.Index(cuts, from); cuts[span] < below; span++ {
			bandOf[span] = n
		}
		want[n] = int64(max(band.Target, 0)) * usual
		want[other] -= want[n]
	}
	for _, g := range a.groups {
		want[other] += g.residents * usual
		for span, people := range g.people {
			have[bandOf[span]] += people
		}
	}
	for _, g := range a.groups {
		for span, band := range bandOf {
			// No span becomes empty, so that another area's figure can still fill it.
			g.people[span] = max(geom.MulDiv(g.people[span], max(want[band], 0), max(have[band], 1)), 1)
		}
		g.settle()
	}
}

// settle scales a group's people to its residents.
func (g *ageGroup) settle() {
	total := max(sum(g.people), 1)
	for span, people := range g.people {
		g.people[span] = geom.MulDiv(people, g.residents*usual, total)
	}
}
