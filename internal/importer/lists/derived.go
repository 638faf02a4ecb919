package lists

import (
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/allot"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// resizeEstimates resizes the estimated capacities for a new population, and says what a person should know of it.
// Neighbouring schools, and workplaces, keep their proportions. Nothing is assumed or said of what a later list replaces.
func (e *draft) resizeEstimates() (remarks []string) {
	var kept []string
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
		added := e.assumeSchools(needs)
		remarks = append(remarks, "assumed "+wording.Plural(len(added), "more school")+
			" where the others are too small for the new population: "+listSome(added))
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
	allot.SheltersByCatchment(e.Town, e.rules)
	if needs := allot.FitShelters(e.Town, e.rules); needs != nil && e.files.Shelters == "" {
		remarks = append(remarks, e.assumeShelters(needs))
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

// assumeSchools adds a school for each need, and returns their ids.
func (e *draft) assumeSchools(needs []allot.Need) (added []string) {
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
		added = append(added, s.ID.String())
	}
	return added
}

// assumeShelters adds a shelter for each need, unless the town's shelters are real ones. It returns what it did.
func (e *draft) assumeShelters(needs []allot.Need) string {
	if e.Shelters[0].Source != town.Assumed {
		return allot.ShelterShortfall(allot.Total(needs))
	}
	for _, need := range needs {
		i := e.assumeBuilding(need, town.UseShelter)
		e.Shelters = append(e.Shelters, town.Shelter{Buses: allot.Buses(need.Capacity, e.rules), Facility: town.Facility{
			ID: e.Buildings[i].ID, Name: "Public building in " + e.Districts[e.Buildings[i].District].Name, Building: i,
			Capacity: need.Capacity, Source: town.Assumed, Estimated: true, Room: e.rules.LargestShelter,
		}})
	}
	return "assumed " + wording.Plural(len(needs), "more shelter") + " where the others are too small for the new population"
}

// assumeBuilding adds a building on the first free plot around the people in need.
func (e *draft) assumeBuilding(need allot.Need, use town.Use) int32 {
	const side = allot.AssumedSide
	if e.assumed == nil {
		e.assumed, e.water = map[town.Point]bool{}, geom.NewRegion(e.Water)
	}
	outline := func(plot geom.Box) town.Polygon {
		return town.Polygon{{plot.Min, {X: plot.Max.X, Y: plot.Min.Y}, plot.Max, {X: plot.Min.X, Y: plot.Max.Y}}}
	}
	free := func(plot geom.Box) bool {
		for range e.locator.index.In(plot) {
			return false
		}
		return !e.assumed[plot.Min] && !e.water.IntersectsPolygon(outline(plot))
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
	e.locator.lastID++
	e.Buildings = append(e.Buildings, town.Building{
		ID: town.NewID(town.KindBuilding, e.locator.lastID), Use: use, Levels: allot.AssumedLevels, Source: town.Assumed,
		District: e.Buildings[need.Home].District,
		Centre:   plot.Centre(), Area: side * side / 10_000,
		Outline: outline(plot),
	})
	return int32(len(e.Buildings) - 1)
}
