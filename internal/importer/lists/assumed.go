package lists

import (
	"maps"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/plots"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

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
			n := d.lacking(own, int64(figures[i])-sum(c.areas[i].zones, countOf)+sum(own, countOf))
			if n > 0 && (m == town.Residents || n > sum(own, c.groundFloorJobs)) {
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
		if c.bare {
			c.surveyIslands(ground, figures, lacking, m)
		}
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
	keep := func(found []plots.Plot) {
		for _, p := range found {
			z := c.zoneOfGround(p.Centre)
			z.plots = append(z.plots, p)
		}
	}
	// Most of a large town needs nothing, and boxes show that quickly.
	var boxes []geom.Box
	for _, i := range slices.Sorted(maps.Keys(lacking)) {
		if i < 0 || c.areas[i].kind >= district {
			boxes = append(boxes, c.extent)
		} else {
			boxes = append(boxes, c.areas[i].bounds)
		}
	}
	needy := geom.NewIndex(len(boxes), func(i int) geom.Box { return boxes[i] })
	keep(ground.AlongStreets(func(p town.Point) bool {
		for range needy.In(geom.At(p)) {
			return lacking[c.zoneOfGround(p).owner(figures)] > 0 && c.suits(p)
		}
		return false
	}))
	for _, i := range c.order {
		a := &c.areas[i]
		if lacking[i] == 0 || a.kind != gridCell && a.kind != polygon {
			continue
		}
		own := c.ownZones(i, figures)
		switch room := tallFloor * sum(own, func(z *zone) int64 { return int64(len(z.plots)) }); {
		case room >= lacking[i]:
		case sharedGround(a.bounds, a.bounds) <= largestWithoutStreets:
			keep(ground.Within(a.bounds, c.offStreet(), func(p town.Point) bool { return c.zoneOfGround(p).owner(figures) == i && c.suits(p) }))
		default: // the map has no more of it than the end of a road
			for _, z := range own {
				z.plots = nil
			}
		}
	}
}

// surveyIslands looks again in the areas that have no place at all, and takes roads that the map does not join to the rest.
func (c *census) surveyIslands(ground *plots.Finder, figures []int32, lacking map[int32]int64, m town.Measure) {
	placed := func(i int32) bool {
		return slices.ContainsFunc(c.ownZones(i, figures), func(z *zone) bool { return z.isOpen() || len(z.plots) > 0 })
	}
	left := map[int32]int64{}
	for _, i := range c.order {
		// What is left of a larger area is better noted than put on an island.
		if lacking[i] > 0 && !placed(i) && len(c.ownZones(i, figures)) == len(c.areas[i].zones) {
			left[i] = lacking[i]
		}
	}
	if len(left) == 0 {
		return
	}
	ground.AnyNetwork = true
	c.surveyPlots(ground, figures, left)
	var cutOff []string
	for _, i := range c.order {
		if left[i] > 0 && placed(i) {
			cutOff = append(cutOff, c.labelOf(i)+" with "+wording.Number(figures[i]))
		}
	}
	c.remark(cutOff, "whose "+c.columns[m].Column()+" are cut off, on roads that the map does not join to the rest")
}

// suits reports whether a building may be assumed at a point.
func (c *census) suits(p town.Point) bool {
	if c.grid != nil {
		if cell := c.grid.cellAt(p); cell >= 0 && c.grid.onEdge(cell, p) {
			return false
		}
	}
	return c.extent.Contains(p)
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
		side, levels := massing(geom.MulDiv(floor, int64(p.Side)*int64(p.Side), ground), int64(p.Side)/100)
		added = append(added, c.addAssumed(p.Centre, p.Outline(side), use, levels, c.districtAt(p.Centre)))
	}
	z.plots = nil
	return added
}

// massing returns the side, in centimetres, and the levels of a square building with so much floor. A small one has two
// levels. A larger one spreads to the widest, in metres, before it grows higher.
func massing(floor, widest int64) (int32, uint8) {
	const narrowest = 6
	side := min(max(geom.Sqrt(floor/2), narrowest), widest)
	return int32(side * 100), uint8(min(max(scaled(floor, 1, side*side), 1), mostLevels))
}

func squareOutline(b geom.Box) town.Polygon {
	return town.Polygon{{b.Min, {X: b.Max.X, Y: b.Min.Y}, b.Max, {X: b.Min.X, Y: b.Max.Y}}}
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
