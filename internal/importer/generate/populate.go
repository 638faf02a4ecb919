package generate

import (
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/allot"
	"github.com/borough/borough/internal/importer/venues"
	"github.com/borough/borough/town"
)

// businessKind is a kind of business, with its complexity.
type businessKind struct {
	name       string
	complexity uint8
}

// businessKinds lists the businesses for each use of building. No name appears twice.
var businessKinds = map[town.Use][]businessKind{
	town.UseMixed: {
		{"Bakery", 0}, {"Laundry", 0}, {"Café", 0}, {"Books", 1}, {"Tailors", 1}, {"Restaurant", 1}, {"Florists", 1},
		{"Pharmacy", 2}, {"Opticians", 2}, {"Dental Practice", 3},
	},
	town.UseCommercial: {
		{"Grocers", 0}, {"Inn", 0}, {"Stores", 1}, {"Hardware", 1}, {"Market", 1}, {"Salon", 1}, {"Vets", 2},
		{"Surgery", 3},
	},
	town.UseOffice: {
		{"Travel", 1}, {"Lettings", 1}, {"Couriers", 1}, {"Insurance", 2}, {"Bank", 2}, {"Accountants", 2},
		{"Publishing", 2}, {"Architects", 2}, {"Software", 3}, {"Laboratories", 3},
	},
	town.UseIndustrial: {
		{"Timber", 0}, {"Haulage", 0}, {"Foundry", 0}, {"Builders", 0}, {"Joinery", 1}, {"Motors", 1}, {"Foods", 1},
		{"Engineering", 2}, {"Electronics", 3},
	},
	town.UseFarm: {{"Farm", 0}, {"Nurseries", 0}},
}

// jobMix holds the percentages of jobs by complexity that suit the education of an ordinary population.
var jobMix = [4]int64{22, 35, 31, 12}

// chooseBusiness draws three kinds and takes the one whose complexity is furthest below its share, so that even a small
// town has a balanced mix.
func (g *generator) chooseBusiness(choice []businessKind, jobs int32) businessKind {
	filled := func(t businessKind) int64 { return g.jobsBy[t.complexity] * perMille / jobMix[t.complexity] }
	var best businessKind
	for try := range 3 {
		if t := choice[g.between(0, int64(len(choice)-1))]; try == 0 || filled(t) < filled(best) {
			best = t
		}
	}
	g.jobsBy[best.complexity] += int64(jobs)
	return best
}

var landmarkNames = [...]string{
	primary: "Primary School", secondary: "Secondary School", college: "College", university: "University",
	allThrough: "School", townHall: "Town Hall", hospital: "Hospital", shelter: "Community Hall",
}

// populate fills in everything but the roads.
func (g *generator) populate(t *town.Town) {
	centres := g.centres(int(min(geom.Sqrt(g.citizens/500), 1+g.citizens/1200)))
	if len(centres) == 0 {
		centres = []town.Point{{}}
	}
	for _, at := range centres {
		name := t.Name
		if len(centres) > 1 {
			name = g.names.place()
		}
		t.Districts = append(t.Districts, town.District{Name: name, Centre: g.land.warp(at)})
	}
	districts := geom.IndexPoints(centres)

	count := 0
	for i := range g.blocks {
		count += int(g.blocks[i].end - g.blocks[i].first)
	}
	t.Buildings = make([]town.Building, 0, count)
	rings, corners := make([][]town.Point, count), append([]town.Point(nil), g.corners...)
	homeFloor := make([]int64, 0, count)
	var jobs []int64
	// Visit blocks in the index's Hilbert order, so that neighbours on the map are mostly neighbours in memory.
	blocks := geom.NewIndex(len(g.blocks), func(i int) geom.Box { return geom.At(g.blocks[i].middle) })
	for k := range blocks.In(geom.At(town.Point{}).Grow(geom.Limit)) {
		b := &g.blocks[k]
		district := int32(districts.Nearest(b.middle, nil))
		if b.zone == zonePark {
			g.addPark(t, b, district)
		}
		for _, h := range g.buildings[b.first:b.end] {
			i, end := len(t.Buildings), h.first+int32(h.corners)
			rings[i] = corners[h.first:end:end]
			t.Buildings = append(t.Buildings, town.Building{
				ID: town.NewID(town.KindBuilding, int64(i+1)), Use: h.use, Levels: h.levels, District: district,
				Source: town.Generated, Centre: h.centre, Outline: rings[i : i+1 : i+1], Area: h.area,
			})
			homeFloor = append(homeFloor, int64(h.homeFloor))
			g.addFacilities(t, h, b)
			if len(jobs) < len(t.Workplaces) {
				jobs = append(jobs, int64(h.jobs))
			}
		}
	}

	allot.Residents(t.Buildings, nil, homeFloor, int(g.citizens), g.rules)
	allot.Schools(t, g.rules)
	for _, s := range t.Schools {
		t.Workplaces, jobs = append(t.Workplaces, allot.SchoolWorkplace(s, g.rules)), append(jobs, 0)
	}
	allot.Jobs(t, jobs, g.rules)
	allot.SheltersByCatchment(t, g.rules)
	venues.Assume(t, g.rules)
}

// addFacilities adds whatever is in the town's last building.
func (g *generator) addFacilities(t *town.Town, h structure, in *block) {
	b := &t.Buildings[len(t.Buildings)-1]
	district := t.Districts[b.District].Name
	facility := func(kind town.Kind, before int, name string) town.Facility {
		return town.Facility{
			ID: town.NewID(kind, int64(before+1)), Name: name, Building: int32(len(t.Buildings) - 1), Source: town.Generated,
		}
	}
	school := func(level landmark, name string) {
		t.Schools = append(t.Schools, town.School{
			Facility: facility(town.KindSchool, len(t.Schools), name), Level: uint8(level),
		})
	}
	workplace := func(name, sort string, complexity uint8) {
		t.Workplaces = append(t.Workplaces, town.Workplace{
			Facility:   facility(town.KindWorkplace, len(t.Workplaces), name),
			Complexity: complexity, Level: uint8(g.between(1, 5)),
		})
		g.addVenue(t, t.Workplaces[len(t.Workplaces)-1].Facility, sort, in)
	}
	if h.landmark == townHall || h.landmark == university {
		district = t.Name
	}
	if h.landmark != 0 {
		b.Name = g.names.after(district, landmarkNames[h.landmark])
	}
	switch h.landmark {
	case primary, secondary, college, university:
		school(h.landmark, b.Name)
	case allThrough:
		school(primary, g.names.after(district, landmarkNames[primary]))
		school(secondary, g.names.after(district, landmarkNames[secondary]))
	case townHall:
		workplace(b.Name, landmarkNames[townHall], 2)
	case hospital:
		workplace(b.Name, landmarkNames[hospital], 3)
	case shelter:
		t.Shelters = append(t.Shelters, town.Shelter{Facility: facility(town.KindShelter, len(t.Shelters), b.Name)})
		g.addVenue(t, t.Shelters[len(t.Shelters)-1].Facility, landmarkNames[shelter], in)
	default:
		if choice := businessKinds[h.use]; choice != nil {
			business := g.chooseBusiness(choice, h.jobs)
			workplace(g.names.next(business.name), business.name, business.complexity)
		}
	}
}
