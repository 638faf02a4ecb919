package lists

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/allot"
	"github.com/borough/borough/internal/importer/plots"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// resizeEstimates resizes the estimated capacities for a new population, and says what a person should know of it.
// Neighbouring schools, and workplaces, keep their proportions. Nothing is assumed or said of what a later list replaces.
func (e *draft) resizeEstimates() (remarks []string) {
	var kept []string
	if e.streets != nil {
		e.ground = e.freeGround()
	}
	first := len(e.Schools)
	if e.bare && e.files.Schools == "" {
		e.assumeSchools(e.firstSchools())
	}
	oldSeats := make([]int64, len(e.Schools))
	for i := range e.Schools {
		if s := &e.Schools[i]; s.Estimated {
			oldSeats[i], s.Capacity = int64(s.Capacity), 0
		} else if e.files.Schools == "" {
			kept = append(kept, s.ID.String())
		}
	}
	allot.PooledSchools(e.Town, oldSeats, e.rules)
	if needs := allot.FitSchools(e.Town, e.rules); needs != nil && e.files.Schools == "" {
		e.assumeSchools(needs)
	}
	if len(e.Schools) > first {
		var added []string
		for _, s := range e.Schools[first:] {
			added = append(added, s.ID.String())
		}
		remarks = append(remarks, "assumed "+wording.Plural(len(added), "more school")+
			" where the others are too few or too small for the new population: "+listSome(added)+"; --schools gives your own list")
	}
	seats := map[town.ID]int32{}
	for _, s := range e.Schools {
		seats[s.ID] = s.Capacity
	}

	weights := make([]int64, len(e.Workplaces))
	for i := range e.Workplaces {
		w := &e.Workplaces[i]
		if n, isSchool := seats[w.ID]; isSchool {
			w.Capacity = allot.Staff(n, e.rules)
		} else if w.Source != town.FromUser {
			weights[i], w.Capacity = int64(w.Capacity), 0
		}
	}
	allot.Jobs(e.Town, weights, e.rules)

	for i := range e.Shelters {
		if s := &e.Shelters[i]; s.Estimated {
			s.Capacity, s.Buses = 0, 0
		} else if e.files.Shelters == "" {
			kept = append(kept, s.ID.String())
		}
	}
	first = len(e.Shelters)
	if first == 0 && e.bare && e.rules.ShelterPlaces > 0 && e.files.Shelters == "" {
		e.assumeShelters([]allot.Need{e.needAmong(e.livedIn(), 0)})
	}
	allot.SheltersByCatchment(e.Town, e.rules)
	switch needs := allot.FitShelters(e.Town, e.rules); {
	case needs == nil || e.files.Shelters != "":
	case e.Shelters[0].Source == town.Assumed:
		e.assumeShelters(needs)
	default:
		remarks = append(remarks, allot.ShelterShortfall(allot.Total(needs)))
	}
	if len(e.Shelters) > first {
		remarks = append(remarks, "assumed "+wording.Plural(len(e.Shelters)-first, "more shelter")+
			" where the others are too few or too small for the new population; --shelters gives your own list")
	}
	if kept != nil {
		remarks = append(remarks, "kept the capacity that the map gives "+listSome(kept))
	}
	return remarks
}

// sizeListedSchools estimates the seats that a list leaves out, and returns those that no school has room for. A row's
// position does not show how much of a campus is the school's, so the limit is the largest believable school.
func (e *draft) sizeListedSchools() []allot.Need {
	allot.PooledSchools(e.Town, nil, e.rules)
	for i := range e.Schools {
		if s := &e.Schools[i]; s.Estimated && s.Level <= 2 {
			s.Room = allot.LargestSchool(e.rules, s.Level)
		}
	}
	return allot.FitSchools(e.Town, e.rules)
}

// firstSchools returns the schools that a bare map starts from, as yet without seats: an elementary one in each sizeable
// district that has none, and a secondary one if the town is large enough. More follow where these are too small.
func (e *draft) firstSchools() (needs []allot.Need) {
	served, secondary := make([]bool, len(e.Districts)), false
	for _, s := range e.Schools {
		d := e.Buildings[s.Building].District
		served[d], secondary = served[d] || s.Level == 1, secondary || s.Level == 2
	}
	homes, residents := make([][]int32, len(e.Districts)), make([]int32, len(e.Districts))
	for _, i := range e.livedIn() {
		b := &e.Buildings[i]
		homes[b.District], residents[b.District] = append(homes[b.District], i), residents[b.District]+b.Residents
	}
	for d := range homes {
		if !served[d] && homes[d] != nil && residents[d] >= e.rules.SchoolSettlement {
			needs = append(needs, e.needAmong(homes[d], 1))
		}
	}
	if needs == nil && !slices.Contains(served, true) {
		needs = append(needs, e.needAmong(e.livedIn(), 1))
	}
	if !secondary && e.Population() >= int(e.rules.ResidentsPerSecondary) {
		needs = append(needs, e.needAmong(e.livedIn(), 2))
	}
	return needs
}

func (e *draft) livedIn() (homes []int32) {
	for i := range e.Buildings {
		if e.Buildings[i].Residents > 0 {
			homes = append(homes, int32(i))
		}
	}
	return homes
}

func (e *draft) needAmong(homes []int32, level uint8) allot.Need {
	home := allot.Middle(e.Town, homes)
	return allot.Need{Home: home, Near: e.Buildings[home].Centre, Level: level}
}

// assumeSchools adds a school for each need.
func (e *draft) assumeSchools(needs []allot.Need) {
	var last int64
	for _, s := range e.Schools {
		if s.ID.Kind() == town.KindSchool {
			last = max(last, s.ID.Number())
		}
	}
	for _, need := range needs {
		last++
		s := allot.AssumedSchool(e.Town, town.NewID(town.KindSchool, last), need.Level, e.Buildings[need.Home].District, e.rules)
		s.Building, s.Capacity, s.Estimated = e.assumeBuilding(need, town.UseSchool), need.Capacity, true
		e.Schools, e.Workplaces = append(e.Schools, s), append(e.Workplaces, allot.SchoolWorkplace(s, e.rules))
	}
}

// assumeShelters adds a shelter for each need.
func (e *draft) assumeShelters(needs []allot.Need) {
	for _, need := range needs {
		i := e.assumeBuilding(need, town.UseShelter)
		e.Shelters = append(e.Shelters, town.Shelter{Buses: allot.Buses(need.Capacity, e.rules), Facility: town.Facility{
			ID: e.Buildings[i].ID, Name: "Public building in " + e.Districts[e.Buildings[i].District].Name, Building: i,
			Capacity: need.Capacity, Source: town.Assumed, Estimated: true, Room: e.rules.LargestShelter,
		}})
	}
}

// assumeBuilding adds a building on the first free plot around the people in need.
func (e *draft) assumeBuilding(need allot.Need, use town.Use) int32 {
	const side = allot.AssumedSide
	district := e.Buildings[need.Home].District
	if e.ground != nil {
		if p, found := e.census.plotFor(need); found {
			return e.addAssumed(p.Centre, p.Outline(p.Side), use, allot.AssumedLevels, district)
		}
	}
	if e.assumed == nil {
		e.assumed, e.water = map[town.Point]bool{}, geom.NewRegion(e.Water)
	}
	free := func(plot geom.Box) bool {
		for range e.locator.index.In(plot) {
			return false
		}
		return !e.assumed[plot.Min] && !e.water.IntersectsPolygon(squareOutline(plot))
	}
	// Plots lie on a grid, so two that differ do not overlap.
	plotAt := func(p town.Point) geom.Box {
		return geom.At(town.Point{X: p.X / side * side, Y: p.Y / side * side}).Grow(side / 2)
	}
	plot := plotAt(need.Near)
	for ring := int64(1); ring <= 50 && !free(plot); ring++ {
		for step := int64(0); step < 6*ring && !free(plot); step++ {
			plot = plotAt(geom.Polar(need.Near, ring*side, geom.Turn(step, 6*ring)))
		}
	}
	e.assumed[plot.Min] = true
	return e.addAssumed(plot.Centre(), squareOutline(plot), use, allot.AssumedLevels, district)
}

// plotFor finds free ground for a school or a shelter. A school goes where the list has jobs for its staff, if that is near.
func (c *census) plotFor(need allot.Need) (plots.Plot, bool) {
	const near, far = 600 * 100, 2000 * 100
	jobs := c.columns[town.Jobs].values
	ownerAt := func(p town.Point) int32 { return c.zoneOfGround(p).owner(jobs) }
	if need.Level > 0 && c.grid != nil {
		staff := allot.Staff(cmp.Or(need.Capacity, allot.LargestSchool(c.rules, need.Level)), c.rules)
		p, found := c.ground.Near(need.Near, allot.AssumedSide, near*int64(need.Level), func(p town.Point) bool {
			owner := ownerAt(p)
			return owner >= 0 && jobs[owner] >= c.areas[owner].staff+staff && c.suits(p)
		})
		if found {
			c.areas[ownerAt(p.Centre)].staff += staff
			return p, true
		}
	}
	return c.ground.Near(need.Near, allot.AssumedSide, far, c.suits)
}
