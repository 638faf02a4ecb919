package lists

import (
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/plots"
	"github.com/borough/borough/town"
)

// mapCover is what is known of where a map has ground for buildings that it lacks.
type mapCover struct {
	// extent is a box around the map's buildings and streets.
	extent geom.Box
	// bare says that the map lacks most of its homes.
	bare bool
	// districtAt returns that of the nearest building that the town began with.
	districtAt func(town.Point) int32
	// streets is made when it is first needed.
	streets *plots.Streets
}

func (e *draft) measureMap() {
	index, buildings := e.locator.index, e.Buildings
	e.districtAt = func(p town.Point) int32 { return buildings[index.Nearest(p, nil)].District }
	e.extent = e.locator.bounds
	for _, l := range e.Roads.Links {
		if l.Class == town.Street {
			e.extent = e.extent.Add(e.Roads.Junctions[l.From]).Add(e.Roads.Junctions[l.To])
		}
	}
	e.dropStandIns()
	e.extent = e.extent.Grow(e.offStreet())
	if cut := e.files.BBox; cut != nil {
		e.extent = geom.Box{Min: e.Projection.Project(cut.SouthWest), Max: e.Projection.Project(cut.NorthEast)}
	}
}

// offStreet returns how far from a road a building may be assumed, in centimetres. Where a map has its buildings, a place
// with neither them nor streets is more likely beyond its edge.
func (e *draft) offStreet() int32 {
	if e.bare {
		return plots.Furthest
	}
	return 200 * 100
}

// dropStandIns removes the homes with which the survey marked the districts of a bare map, and all that it assumed for them.
func (e *draft) dropStandIns() {
	if e.bare = slices.ContainsFunc(e.Buildings, func(b town.Building) bool { return b.Source == town.Assumed && isHome(&b) }); !e.bare {
		return
	}
	e.Schools = slices.DeleteFunc(e.Schools, func(s town.School) bool { return s.Source == town.Assumed })
	e.Workplaces = slices.DeleteFunc(e.Workplaces, func(w town.Workplace) bool { return w.Source == town.Assumed })
	e.Shelters = slices.DeleteFunc(e.Shelters, func(s town.Shelter) bool { return s.Source == town.Assumed })
	e.Venues = slices.DeleteFunc(slices.Clone(e.Venues), func(v town.Venue) bool { return v.Source == town.Assumed })
	var hosts []*int32
	for i := range e.Schools {
		hosts = append(hosts, &e.Schools[i].Building)
	}
	for i := range e.Workplaces {
		hosts = append(hosts, &e.Workplaces[i].Building)
	}
	for i := range e.Shelters {
		hosts = append(hosts, &e.Shelters[i].Building)
	}
	used, moved := make([]bool, len(e.Buildings)), make([]int32, len(e.Buildings))
	for _, i := range hosts {
		used[*i] = true
	}
	var kept []town.Building
	for i, b := range e.Buildings {
		if b.Source == town.Assumed && isHome(&b) {
			b.Use, b.Residents, b.Beds = town.UseCommercial, 0, 0
		}
		if b.Source != town.Assumed || used[i] {
			moved[i], kept = int32(len(kept)), append(kept, b)
		}
	}
	for _, i := range hosts {
		*i = moved[*i]
	}
	e.Buildings = kept
	e.locator = e.locator.renewed(e.rules)
}

// freeGround returns a finder of the plots that the town's buildings now leave, or nil if it has no roads.
func (e *draft) freeGround() *plots.Finder {
	if len(e.Roads.Links) == 0 {
		return nil
	}
	if e.streets == nil {
		e.streets = plots.NewStreets(&e.Roads, e.Water)
	}
	return e.streets.Among(e.Buildings)
}

// The sizes of assumed buildings. They are guesses, and larger than most real ones so that a city needs fewer.
const (
	// usualFloor is that of one with plenty of ground around it, in square metres.
	usualFloor = 480
	// tallLevels is reached before more than half of the plots are built on, or any away from the streets.
	tallLevels = 12
	tallFloor  = tallLevels * (plots.LargeSide / 100) * (plots.LargeSide / 100)
	mostLevels = 60
)

// findPlots looks for free ground in the areas whose buildings are too few for their counts, and reports whether there are any.
func (c *census) findPlots(figures []int32, d density, m town.Measure) bool {
	floorEach := int64(floorPerJob)
	if m == town.Residents {
		floorEach = d.usual
	}
	// The floor that each area lacks, and -1 for what is in none.
	lacking := map[int32]int64{}
	for _, i := range c.order {
		if figures[i] > 0 && c.areas[i].onMap {
			own := c.ownZones(i, figures)
			if n := d.lacking(own, int64(figures[i])-sum(c.areas[i].zones, countOf)+sum(own, countOf)); n > 0 {
				lacking[i] = n * floorEach
			}
		}
	}
	if m == town.Jobs && c.bare {
		lacking[-1] = 1
	}
	if len(lacking) == 0 {
		return false
	}
	if ground := c.freeGround(); ground != nil {
		c.surveyPlots(ground, figures, lacking)
	}
	for _, i := range c.order {
		if m == town.Residents && lacking[i] > 0 && c.areas[i].kind == gridCell {
			c.adoptHome(c.ownZones(i, figures))
		}
	}
	return true
}

func (c *census) surveyPlots(ground *plots.Finder, figures []int32, lacking map[int32]int64) {
	const largestWithoutStreets = 4_000_000 // square metres
	zoneAt := func(p town.Point) *zone { return c.zoneAt(p, c.districtAt(p), false) }
	suits := func(p town.Point) bool {
		if c.grid != nil {
			if cell := c.grid.cellAt(p); cell >= 0 && c.grid.onEdge(cell, p) {
				return false
			}
		}
		return c.extent.Contains(p)
	}
	keep := func(found []plots.Plot) {
		for _, p := range found {
			z := zoneAt(p.Centre)
			z.plots = append(z.plots, p)
		}
	}
	keep(ground.AlongStreets(func(p town.Point) bool { return lacking[zoneAt(p).owner(figures)] > 0 && suits(p) }))
	for _, i := range c.order {
		a := &c.areas[i]
		if lacking[i] == 0 || a.kind != gridCell && a.kind != polygon {
			continue
		}
		own := c.ownZones(i, figures)
		switch room := tallFloor * sum(own, func(z *zone) int64 { return int64(len(z.plots)) }); {
		case room >= lacking[i]:
		case sharedGround(a.bounds, a.bounds) <= largestWithoutStreets:
			keep(ground.Within(a.bounds, c.offStreet(), func(p town.Point) bool { return zoneAt(p).owner(figures) == i && suits(p) }))
		default: // the map has no more of it than the end of a road
			for _, z := range own {
				z.plots = nil
			}
		}
	}
}

// adoptHome takes the largest building of a cell for a home, if it has no other place for its people.
func (c *census) adoptHome(zones []*zone) {
	var largest *town.Building
	for _, z := range zones {
		if z.space > 0 || len(z.plots) > 0 {
			return
		}
		for _, i := range z.buildings {
			if b := &c.Buildings[i]; b.Use != town.UseSchool && (largest == nil || livingSpace(b) > livingSpace(largest)) {
				largest = b
			}
		}
	}
	if largest != nil && largest.Use == town.UseOther {
		largest.Use = town.UseResidential
	} else if largest != nil {
		largest.Use = town.UseMixed
	}
}

func (c *census) assumeHomes(z *zone, people int64) []int32 {
	return c.assumeFloor(z, people*c.homeDensity().usual, usualFloor, town.UseResidential)
}

// assumeFloor adds buildings with so many square metres in all, spread evenly over a zone's plots, and returns them. Homes
// keep off the main roads, and workplaces keep to them, if there are plots enough.
func (c *census) assumeFloor(z *zone, floor, usual int64, use town.Use) (added []int32) {
	free := z.plots
	n := min(ceilDiv(floor, usual), max(int64(len(free))/2, ceilDiv(floor, tallFloor)), int64(len(free)))
	liked := slices.DeleteFunc(slices.Clone(free), func(p plots.Plot) bool { return p.OnMainRoad == (use == town.UseResidential) })
	if int64(len(liked)) >= 2*n {
		free = liked
	}
	chosen := make([]plots.Plot, n)
	var ground int64
	for k := range n {
		// Plots alternate between the sides of a street, so an even stride would leave one side empty.
		at := (2*k + 1) * int64(len(free)) / (2 * n)
		if int64(len(free)) >= 2*n {
			at = at&^1 + k%2
		}
		chosen[k] = free[min(at, int64(len(free))-1)]
		ground += int64(chosen[k].Side) * int64(chosen[k].Side)
	}
	for _, p := range slices.Compact(chosen) {
		own := geom.MulDiv(floor, int64(p.Side)*int64(p.Side), ground)
		// A small one has two floors. A larger one spreads over its plot before it grows higher.
		side := min(max(geom.Sqrt(own/2), 6), int64(p.Side)/100)
		levels := min(max(scaled(own, 1, side*side), 1), mostLevels)
		added = append(added, c.addAssumed(p.Centre, p.Outline(int32(side*100)), use, uint8(levels), c.districtAt(p.Centre)))
	}
	z.plots = nil
	return added
}

func ceilDiv(n, d int64) int64 { return (n + d - 1) / d }

func (e *draft) addAssumed(centre town.Point, outline town.Polygon, use town.Use, levels uint8, district int32) int32 {
	e.locator.lastID++
	e.Buildings = append(e.Buildings, town.Building{
		ID: town.NewID(town.KindBuilding, e.locator.lastID), Use: use, Levels: levels, Source: town.Assumed,
		District: district, Centre: centre, Outline: outline, Area: int32(geom.Area(outline)),
	})
	return int32(len(e.Buildings) - 1)
}
