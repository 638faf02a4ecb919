package lists

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/text/fold"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// area is the part of the town that one row of a population list is about.
type area struct {
	kind areaKind
	// key tells apart the buildings, the districts and the cells: it is an index of one.
	key int32
	// These are of a polygon or a cell. Ground is in square metres.
	shape  *geom.Shape
	middle town.Point
	bounds geom.Box
	ground int64
	// onMap says that the map covers it, so that buildings may be assumed in it.
	onMap bool
	zones []*zone
	// rank is its place in census.order.
	rank int32
	// staff counts that of the schools that were assumed in it.
	staff int32
}

type areaKind uint8

const (
	// noArea is for a row that is skipped.
	noArea areaKind = iota
	oneBuilding
	gridCell
	polygon
	district
	wholeTown
)

// wholeName stands for the whole town in a list.
const wholeName = "*"

// census is a population list, matched to the town. Areas have the indexes of their rows.
type census struct {
	*draft
	*sheet
	areas   []area
	columns []column
	// order has the areas that are not skipped, each before any that holds it.
	order []int32
	// districtKeys has, for each district, the first of those with its name.
	districtKeys []int32
	atlas
	// scaled says that the figures are no longer the user's, because of --citizens.
	scaled bool
	// disagreements are the figures that cannot all hold, but are near enough.
	disagreements []string
}

func (c *census) labelOf(i int32) string { return c.label(c.rows[i]) }

// given returns an area's figure, and whether it has one.
func (c *census) given(m town.Measure, i int32) (int64, bool) {
	n := c.columns[m].values[i]
	return int64(n), n != absent
}

// readAreas finds each row's place and figures.
func (c *census) readAreas() error {
	c.areas = make([]area, len(c.rows))
	fields := c.figureFields()
	var blank, totals, unmatched []string
	var left []int32
	districts := c.districtsByName()
	buildings := map[town.ID]int32{}
	if c.has(fieldID) {
		for i := range c.Buildings {
			buildings[c.Buildings[i].ID] = int32(i)
		}
	}
	for i, r := range c.rows {
		if !slices.ContainsFunc(fields, func(f field) bool { return numberText(c.cell(r, f)) != "" }) {
			blank = append(blank, c.label(r))
			continue
		}
		if fault := c.cell(r, fieldName).fault(); fault != "" {
			return c.cellError(r, fieldName, fault)
		}
		var err error
		switch c.areas[i], err = c.areaOf(r, districts, buildings); {
		case err != nil:
			return err
		case c.areas[i].kind == noArea && c.isTotal(r):
			totals = append(totals, c.label(r))
		default:
			left = append(left, int32(i))
		}
	}
	if err := c.findCells(left); err != nil {
		return err
	}
	var err error
	if c.columns, err = c.readFigures(func(i int) bool { return c.areas[i].kind != noArea }); err != nil {
		return err
	}
	for _, i := range left {
		if c.areas[i].kind == noArea {
			unmatched = append(unmatched, c.labelOf(i))
		}
	}
	switch {
	case left == nil:
		return errors.New("no row has a number of residents, or any other figure")
	case len(unmatched) == len(left):
		return c.noMatch(unmatched)
	}
	c.remark(blank, "skipped for want of a figure")
	c.remark(totals, "skipped as a total (the name * gives the whole town's figures)")
	c.remark(unmatched, "skipped as matching no homes in the town ("+c.hint()+")")
	return c.mergeRepeats()
}

func (c *census) noMatch(labels []string) error {
	return fmt.Errorf("no %s matches any homes in the town: %s; %s", c.unit, listSome(labels), c.hint())
}

// hint says what a row could have matched.
func (c *census) hint() string {
	if c.hasGeometry || c.grid != nil || !c.has(fieldName) && c.has(fieldLat) {
		return "the town is around " + c.locator.describe()
	}
	var names []string
	for _, d := range c.Districts {
		names = append(names, d.Name)
	}
	return fmt.Sprintf("the town's districts are %.40q", names[:min(len(names), 40)])
}

func (c *census) districtsByName() map[string]int32 {
	keys := map[string]int32{}
	for i, d := range c.Districts {
		name := fold.Key(d.Name)
		if _, seen := keys[name]; !seen {
			keys[name] = int32(i)
		}
		c.districtKeys = append(c.districtKeys, keys[name])
	}
	delete(keys, "")
	return keys
}

// areaOf goes by the name *, or else by a row's building's id, its polygon or its district's name.
func (c *census) areaOf(r row, districts map[string]int32, buildings map[town.ID]int32) (area, error) {
	name := c.cell(r, fieldName).text
	if name == wholeName || name == "" && c.cell(r, fieldID).text == wholeName {
		return area{kind: wholeTown, onMap: true}, nil
	}
	id, own := parseID(c.cell(r, fieldID).text)
	building, isBuilding := buildings[id]
	if isBuilding = isBuilding && own; len(r.shape) > 0 && len(r.shape[0]) > 2 {
		rings := c.locator.project(r.shape)
		if isBuilding && geom.Contains(rings, c.Buildings[building].Centre) {
			return area{kind: oneBuilding, key: building}, nil
		}
		bounds := geom.Bounds(rings...)
		if !bounds.Intersects(c.extent) {
			return area{}, c.locator.checkSwapped(r.shape, c.whereShape(r))
		}
		a := area{kind: polygon, shape: geom.NewShape(rings), middle: geom.Inside(rings), bounds: bounds}
		for _, ring := range rings { // rings run either way, so this counts holes in
			a.ground = max(a.ground, abs(geom.RingArea(ring))/10_000)
		}
		a.onMap = 2*sharedGround(bounds, c.extent) >= sharedGround(bounds, bounds)
		return a, nil
	}
	if isBuilding {
		return area{kind: oneBuilding, key: building}, nil
	}
	if d, found := districts[fold.Key(name)]; found {
		return area{kind: district, key: d, onMap: true}, nil
	}
	return area{}, nil
}

// sharedGround returns the square metres that are in both boxes.
func sharedGround(a, b geom.Box) int64 {
	side := func(from, to int32) int64 { return max(int64(to)-int64(from), 0) / 100 }
	return side(max(a.Min.X, b.Min.X), min(a.Max.X, b.Max.X)) * side(max(a.Min.Y, b.Min.Y), min(a.Max.Y, b.Max.Y))
}

// cellRows returns those of some rows that are cells. A position beside a building's id, or in a list of named districts,
// only says where that is. But where several positions have one district's name, they are the cells in it.
func (c *census) cellRows(rows []int32) (cells []int32) {
	position := func(r row) string {
		if r.shape != nil {
			return fmt.Sprint(r.shape)
		}
		if !c.has(fieldLon) || !c.has(fieldLat) {
			return " "
		}
		return numberText(c.cell(r, fieldLon)) + " " + numberText(c.cell(r, fieldLat))
	}
	districts, repeated := map[int32]string{}, false
	for _, i := range rows {
		r, a := c.rows[i], &c.areas[i]
		if a.kind != noArea && a.kind != district || len(r.shape) > 0 && len(r.shape[0]) > 2 || position(r) == " " {
			continue
		}
		if a.kind == district {
			repeated = repeated || cmp.Or(districts[a.key], position(r)) != position(r)
			districts[a.key] = position(r)
		}
		if _, own := parseID(c.cell(r, fieldID).text); !own {
			cells = append(cells, i)
		}
	}
	if len(districts) == 0 || repeated {
		return cells
	}
	return slices.DeleteFunc(cells, func(i int32) bool { return c.cell(c.rows[i], fieldName).text != "" })
}

// findCells makes the grid from those of some rows that are its cells.
func (c *census) findCells(rows []int32) error {
	const around = 30_000 * 100 // cells further from the map say nothing of the shape of those on it
	var centres []town.Point
	var near []int32
	keys := map[town.Point]int32{}
	for _, i := range c.cellRows(rows) {
		r := c.rows[i]
		c.areas[i] = area{}
		shape, err := c.shape(r)
		if err != nil {
			return err
		}
		at := c.locator.project(shape)
		if at == nil || !c.extent.Grow(around).Contains(at[0][0]) {
			if err := c.locator.checkSwapped(shape, c.whereShape(r)); err != nil {
				return err
			}
			continue
		}
		if _, seen := keys[at[0][0]]; !seen {
			keys[at[0][0]], centres = int32(len(centres)), append(centres, at[0][0])
		}
		c.areas[i], near = area{key: keys[at[0][0]], middle: at[0][0]}, append(near, i)
	}
	switch len(centres) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%s is the only cell of a grid, so its size is not known; add a neighbour, or give a polygon", c.labelOf(near[0]))
	}
	c.grid = newGrid(centres)
	for _, i := range near {
		if a := &c.areas[i]; c.grid.bounds(int(a.key)).Intersects(c.extent) {
			a.kind, a.bounds, a.ground, a.onMap = gridCell, c.grid.bounds(int(a.key)), c.grid.ground(), c.extent.Contains(a.middle)
		}
	}
	c.remarks = append(c.remarks, fmt.Sprintf("took %s with a position for %v", wording.Plural(len(near), c.unit), c.grid))
	return nil
}

// mergeRepeats gives the figures of all the rows about one place to the first of them.
func (c *census) mergeRepeats() error {
	firsts := map[[2]int32]int32{}
	for i := range int32(len(c.areas)) {
		a := &c.areas[i]
		if a.kind == noArea || a.kind == polygon {
			continue
		}
		place := [2]int32{int32(a.kind), a.key}
		first, seen := firsts[place]
		if !seen {
			firsts[place] = i
			continue
		}
		for _, column := range c.columns {
			if n := column.values[i]; n != absent {
				if was := column.values[first]; was != absent && was != n {
					return fmt.Errorf("%s, with %s %s and not %s; give each area once",
						c.countedTwice(first, i), column.Column(), wording.Number(was), wording.Number(n))
				}
				column.values[first] = n
			}
		}
		c.skip(i)
	}
	return nil
}

func (c *census) countedTwice(first, later int32) string {
	return fmt.Sprintf("%s covers homes that %s %d has counted", c.labelOf(later), c.unit, c.rows[first].number)
}

func (c *census) skip(i int32) {
	c.areas[i].kind = noArea
	for _, column := range c.columns {
		column.values[i] = absent
	}
}

// record puts the figures into the town, with the buildings that it has now.
func (c *census) record() {
	c.placeNewBuildings()
	uses := map[string]int{}
	for _, i := range c.order {
		uses[c.cell(c.rows[i], fieldName).text]++
	}
	rows := slices.Sorted(slices.Values(c.order))
	if c.whole >= 0 {
		rows = slices.Insert(slices.DeleteFunc(rows, func(i int32) bool { return i == c.whole }), 0, c.whole)
	}
	c.Census = make([]town.Area, len(rows))
	for n, i := range rows {
		a, r, to := &c.areas[i], c.rows[i], &c.Census[n]
		switch name := c.cell(r, fieldName).text; {
		case a.kind == wholeTown:
			to.Name, to.Whole = wholeName, true
		case a.kind == district:
			to.Name = c.Districts[a.key].Name
		case a.kind == oneBuilding:
			to.Name = c.Buildings[a.key].ID.String()
		case name != "" && uses[name] == 1:
			to.Name = name
		default:
			to.Name = cmp.Or(c.cell(r, fieldID).text, c.label(r))
		}
		for _, column := range c.columns {
			if column.Target = column.values[i]; column.Target != absent {
				to.Figures = append(to.Figures, column.Figure)
			}
		}
		if !to.Whole {
			for _, z := range a.zones {
				for _, b := range z.buildings {
					to.Buildings = append(to.Buildings, c.Buildings[b].ID)
				}
			}
			slices.Sort(to.Buildings)
		}
	}
}
