package survey

import (
	"slices"
	"strings"

	"github.com/borough/borough/internal/importer/plots"
	"github.com/borough/borough/internal/importer/venues"
	"github.com/borough/borough/town"
)

// streetPositions returns a place on each road, for a map that has no building to centre the projection on.
func (s *surveyor) streetPositions() (positions []town.LonLat) {
	for i := range s.m.Ways {
		if way := &s.m.Ways[i]; isStreetOnGround(way.Tags) {
			if lines, _ := s.m.Lines(way); len(lines) > 0 {
				positions = append(positions, lines[0][0])
			}
		}
	}
	return positions
}

// addStandIns puts a few assumed houses along the streets of a map that lacks its homes, so that it can be divided into
// districts like any other. Package lists replaces them with as many as its figures need.
func (s *surveyor) addStandIns() {
	const step = 150 * metre
	found := Found{StreetKm: s.streetKm(), Buildings: len(s.sites)}
	if !found.lacksBuildings() && slices.ContainsFunc(s.sites, func(b site) bool { return b.activity == nil || b.activity.hasHomes() }) {
		return
	}
	for p := range plots.Frontage(&s.town.Roads, step, smallSide) {
		if s.inTown(p.Centre) && s.buildingNear(p.Centre, smallSide, func(int32) bool { return true }) < 0 {
			s.lastBuildingNumber++
			i := s.addBuilding(&feature{id: town.NewID(town.KindBuilding, s.lastBuildingNumber), at: p.Centre}, p.Outline(smallSide))
			s.sites[i].activity, s.sites[i].typed, s.town.Buildings[i].Source = bungalow, true, town.Assumed
			s.report.Found.MadeBuildings++
		}
	}
	s.indexBuildings()
}

// isStandIn reports whether a building is one of those, and so will not be in the finished town.
func isStandIn(b *town.Building) bool {
	return b.Source == town.Assumed && b.Use != town.UseSchool && b.Use != town.UseShelter
}

// After returns the report for the town as lists have left it. Housed says that they have assumed the homes that it lacked.
func (r Report) After(t *town.Town, housed bool) *Report {
	r.Found.MadeBuildings += len(t.Buildings) - r.Found.Buildings
	r.Found.Buildings, r.Found.Uses, r.Venues = len(t.Buildings), countUses(t), venues.Tally(t)
	if housed {
		r.Warnings = slices.DeleteFunc(slices.Clone(r.Warnings), func(w Warning) bool { return strings.HasSuffix(w.Text, getBuildings) })
	}
	return &r
}

func countUses(t *town.Town) (counts []UseCount) {
	var uses [town.UseShelter + 1]int
	for i := range t.Buildings {
		uses[t.Buildings[i].Use]++
	}
	for use, n := range uses {
		if n > 0 {
			counts = append(counts, UseCount{town.Use(use).String(), n})
		}
	}
	return counts
}
