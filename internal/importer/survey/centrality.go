package survey

import (
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// centreSign says how much an activity marks a town's centre. Shops and inns stand in any village, and offices and public
// buildings mostly where people work. The weights are guesses.
func centreSign(t *activity) int64 {
	switch t {
	case office, civic:
		return 6
	case practice, hall, mall:
		return 2
	case shop, restaurant, hotel, shopHouse:
		return 1
	}
	return 0
}

// fullCentre is the sum of the signs around a place that is wholly central: a high street of some forty shops, or a few
// public buildings and banks with their cafés.
const fullCentre = 40

// centrality knows where the map's businesses and public buildings cluster.
type centrality struct {
	at    []town.Point
	signs []int64
	index *geom.Index
	reach int32
}

func (s *surveyor) findCentrality() *centrality {
	c := &centrality{reach: s.Rules.CentreDistance * metre}
	for i := range s.sites {
		site, b := &s.sites[i], &s.town.Buildings[i]
		var signs int64
		for _, n := range site.tenants {
			signs += centreSign(s.tenants[n].activity)
		}
		if signs = max(signs, centreSign(site.activity)); signs > 0 {
			c.at, c.signs = append(c.at, b.Centre), append(c.signs, signs)
		}
	}
	c.index = geom.IndexPoints(c.at)
	return c
}

// percent returns how central a point is, from 0 to 100. A sign counts for less the further off it is.
func (c *centrality) percent(p town.Point) int64 {
	reach := int64(c.reach)
	if reach == 0 {
		return 0
	}
	var sum int64
	for i := range c.index.In(geom.At(p).Grow(c.reach)) {
		if sum += c.signs[i] * max(reach-p.Distance(c.at[i]), 0); sum >= fullCentre*reach {
			return 100
		}
	}
	return sum * 100 / (fullCentre * reach)
}

// jobDensity returns the jobs of a building's floor, as a percentage of those that its trade usually has.
func (s *surveyor) jobDensity(i int32, t *activity) int64 {
	// The ground beyond shed_footprint is mostly machines, racks and aisles.
	const vastPercent = 40
	b, percent := &s.town.Buildings[i], int64(100)
	area, shed, tagged := int64(b.Area), int64(s.Rules.ShedFootprint), taggedLevels(s.sites[i].tags, s.Rules)
	if shed > 0 && area > shed && tagged < 3 && t != hospital && t != office && t != civic {
		beyond := (area - shed) * vastPercent
		if tagged == 0 {
			beyond /= int64(max(b.Levels, 1)) // upper floors that are only a guess cover the front of it
		}
		percent = (shed*100 + beyond) / area
	}
	if t.use == town.UseIndustrial || t.use == town.UseFarm {
		return percent
	}
	return percent * (100 + int64(max(s.Rules.CentreJobs-100, 0))*s.centrality.percent(b.Centre)/100) / 100
}

// centralOffices returns the floor of offices and shops that a building is assumed to have. Maps leave out most of a centre's firms, and
// its large buildings of no stated type are seldom only homes.
func (s *surveyor) centralOffices(i int32) int64 {
	const leastArea, leastCentrality = 200, 20
	site, b := &s.sites[i], &s.town.Buildings[i]
	if site.typed || site.activity != dwelling || b.Area < leastArea {
		return 0
	}
	central := s.centrality.percent(b.Centre)
	if central < leastCentrality {
		return 0
	}
	return min(int64(b.Area), floorArea(b)/2) * central / 100
}
