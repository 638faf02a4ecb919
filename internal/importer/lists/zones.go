package lists

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/plots"
	"github.com/borough/borough/town"
)

// zone is all of the town that lies in just the same areas. The areas' borders cut the town into zones.
type zone struct {
	// areas are in census.order.
	areas     []int32
	buildings []int32
	// plots are free for assumed buildings. They are looked for only where some are needed.
	plots []plots.Plot
	// within holds the zones that are in one more area than this, by that area.
	within map[int32]*zone
	holding
}

// atlas finds the zone of a place.
type atlas struct {
	// zones begins with what is in no area, and zoneOf has each building's.
	zones  []*zone
	zoneOf []*zone
	grid   *grid
	// These hold indexes of areas, or -1.
	whole                          int32
	ofDistrict, ofCell, ofBuilding []int32
	polygons                       *geom.Index
	// overlaps counts the homes of a later polygon that went to an earlier one beside it.
	overlaps             map[[2]int32]int
	ranked, hasDistricts bool
	scratch              []int32
}

// findZones divides the town's buildings, and puts the areas in order.
func (c *census) findZones() error {
	none := func(n int) []int32 { return slices.Repeat([]int32{-1}, n) }
	c.zones, c.whole, c.overlaps = []*zone{{}}, -1, map[[2]int32]int{}
	c.ofDistrict, c.ofBuilding = none(len(c.Districts)), none(len(c.Buildings))
	if c.grid != nil {
		c.ofCell = none(len(c.grid.centres))
	}
	for i, a := range c.areas {
		switch a.kind {
		case wholeTown:
			c.whole = int32(i)
		case district:
			c.ofDistrict[a.key], c.hasDistricts = int32(i), true
		case gridCell:
			c.ofCell[a.key] = int32(i)
		case oneBuilding:
			c.ofBuilding[a.key] = int32(i)
		}
	}
	c.polygons = geom.NewIndex(len(c.areas), func(i int) geom.Box {
		if c.areas[i].kind != polygon {
			return geom.Empty()
		}
		return c.areas[i].bounds
	})
	c.placeNewBuildings()
	if err := c.checkOverlaps(); err != nil {
		return err
	}
	return c.rankAreas()
}

// placeNewBuildings adds to their zones the buildings that are in none yet.
func (c *census) placeNewBuildings() {
	for i := len(c.zoneOf); i < len(c.Buildings); i++ {
		b := &c.Buildings[i]
		z := c.zoneAt(b.Centre, b.District, !c.ranked && isHome(b))
		if i < len(c.ofBuilding) {
			z = c.inside(z, c.ofBuilding[i])
		}
		z.buildings, c.zoneOf = append(z.buildings, int32(i)), append(c.zoneOf, z)
	}
}

// zoneOfGround returns the zone that a new building at a point would be in.
func (c *census) zoneOfGround(p town.Point) *zone {
	if !c.hasDistricts {
		return c.zoneAt(p, 0, false)
	}
	return c.zoneAt(p, c.districtAt(p), false)
}

// zoneAt returns the zone of a point in a district. If there is a home at it, it counts towards the overlaps.
func (c *census) zoneAt(p town.Point, district int32, home bool) *zone {
	z := c.inside(c.zones[0], c.whole)
	if int(district) < len(c.districtKeys) {
		z = c.inside(z, c.ofDistrict[c.districtKeys[district]])
	}
	c.scratch = c.scratch[:0]
	for i := range c.polygons.In(geom.At(p)) {
		if c.areas[i].shape.Contains(p) {
			c.scratch = append(c.scratch, int32(i))
		}
	}
	slices.Sort(c.scratch)
	for _, i := range c.scratch {
		if first := slices.IndexFunc(z.areas, func(k int32) bool { return c.sideBySide(k, i) }); first < 0 {
			z = c.inside(z, i)
		} else if home {
			c.overlaps[[2]int32{z.areas[first], i}]++
		}
	}
	if c.grid != nil {
		if cell := c.grid.cellAt(p); cell >= 0 {
			z = c.inside(z, c.ofCell[cell])
		}
	}
	return z
}

// inside returns the part of a zone's areas that is also in one more, if that is one.
func (c *census) inside(z *zone, i int32) *zone {
	if i < 0 || c.areas[i].kind == noArea {
		return z
	}
	if known := z.within[i]; known != nil {
		return known
	}
	part := &zone{areas: append([]int32{i}, z.areas...)}
	if c.ranked {
		c.sortAreas(part)
	}
	for _, k := range part.areas {
		c.areas[k].zones = append(c.areas[k].zones, part)
	}
	if c.zones = append(c.zones, part); c.areas[i].kind == oneBuilding {
		return part // nothing else is in it
	}
	if z.within == nil {
		z.within = map[int32]*zone{}
	}
	z.within[i] = part
	return part
}

// sideBySide reports whether two areas are polygons that count the same thing, and neither lies in the other.
func (c *census) sideBySide(i, k int32) bool {
	small, large := &c.areas[i], &c.areas[k]
	if small.kind != polygon || large.kind != polygon {
		return false
	}
	if small.ground > large.ground {
		small, large = large, small
	}
	if large.shape.Contains(small.middle) && 10*sharedGround(small.bounds, large.bounds) >= 9*sharedGround(small.bounds, small.bounds) {
		return false
	}
	return slices.ContainsFunc(c.columns, func(f column) bool { return f.values[i] != absent && f.values[k] != absent })
}

// checkOverlaps allows neighbours to share a few homes, as borders are seldom exact. More than one in twenty means that
// people would be counted twice.
func (c *census) checkOverlaps() error {
	for _, pair := range slices.SortedFunc(maps.Keys(c.overlaps), func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) }) {
		shared := c.overlaps[pair]
		homes := shared
		for _, z := range c.areas[pair[1]].zones {
			homes += len(c.homesIn(z))
		}
		if shared*20 > homes {
			return errors.New(c.countedTwice(pair[0], pair[1]) + "; one polygon may lie in another, but not partly")
		}
	}
	return nil
}

// rankAreas puts small areas before large ones, and skips those that are not on the map and hold none of its buildings.
func (c *census) rankAreas() error {
	sizes := make([]int, len(c.areas))
	var outside []string
	for i := range int32(len(c.areas)) {
		a := &c.areas[i]
		for _, z := range a.zones {
			sizes[i] += len(z.buildings)
		}
		if a.kind != noArea && sizes[i] == 0 && !a.onMap {
			outside = append(outside, c.labelOf(i))
			c.skip(i)
		} else if a.kind != noArea {
			c.order = append(c.order, i)
		}
	}
	if c.order == nil {
		return c.noMatch(outside)
	}
	c.remark(outside, "skipped as beyond the edge of the map")
	slices.SortFunc(c.order, func(i, k int32) int {
		a, b := &c.areas[i], &c.areas[k]
		if a.kind == oneBuilding || b.kind == oneBuilding {
			return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(i, k))
		}
		return cmp.Or(cmp.Compare(sizes[i], sizes[k]), cmp.Compare(max(a.kind, polygon), max(b.kind, polygon)),
			cmp.Compare(a.ground, b.ground), cmp.Compare(i, k))
	})
	for rank, i := range c.order {
		c.areas[i].rank = int32(rank)
	}
	for _, z := range c.zones {
		c.sortAreas(z)
	}
	c.ranked = true
	return nil
}

func (c *census) sortAreas(z *zone) {
	slices.SortFunc(z.areas, func(i, k int32) int { return cmp.Compare(c.areas[i].rank, c.areas[k].rank) })
}

// holders returns the two smallest of a zone's areas that have a figure, or -1 for each that there is not.
func (z *zone) holders(figures []int32) (owner, next int32) {
	owner = -1
	for _, i := range z.areas {
		if figures[i] == absent {
			continue
		}
		if owner >= 0 {
			return owner, i
		}
		owner = i
	}
	return owner, -1
}

// owner returns the smallest of a zone's areas that has a figure, or -1.
func (z *zone) owner(figures []int32) int32 {
	owner, _ := z.holders(figures)
	return owner
}

// ownZones returns the zones of an area that are in no smaller one with a figure.
func (c *census) ownZones(i int32, figures []int32) []*zone {
	return slices.DeleteFunc(slices.Clone(c.areas[i].zones), func(z *zone) bool { return z.owner(figures) != i })
}

// unlisted returns the zones that are in no area with a figure.
func (c *census) unlisted(figures []int32) []*zone {
	return slices.DeleteFunc(slices.Clone(c.zones), func(z *zone) bool { return z.owner(figures) >= 0 })
}
