package lists

import (
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/survey"
	"github.com/borough/borough/town"
)

// rebuildAssumed is for a table of buildings from an earlier run, which names assumed ones that the map does not have. It puts
// back those with residents, and drops the rows of the others, since those are assumed afresh.
func (c *census) rebuildAssumed() error {
	source := slices.IndexFunc(c.header, func(title string) bool { return headerKey(title) == "source" })
	if source < 0 || !c.has(fieldID) {
		return nil
	}
	known := map[town.ID]bool{}
	for i := range c.Buildings {
		known[c.Buildings[i].ID] = true
	}
	isLost := func(r row) bool {
		id, _ := parseID(c.cell(r, fieldID).text)
		return id.Kind() == town.KindBuilding && !known[id] && r.at(source).text == town.Assumed.String()
	}
	residents, err := c.counts(fieldResidents, 0, survey.MaxCitizens, func(i int) bool { return isLost(c.rows[i]) })
	if err != nil {
		return err
	}
	var kept []row
	for i, r := range c.rows {
		if residents[i] != 0 {
			kept = append(kept, r)
		}
		if residents[i] <= 0 || !isLost(r) {
			continue
		}
		shape, err := c.shape(r)
		if err != nil {
			return err
		}
		if rings := c.locator.project(shape); len(rings) > 0 && c.extent.Contains(rings[0][0]) {
			id, _ := parseID(c.cell(r, fieldID).text)
			c.rebuildHome(id, geom.Inside(rings), int64(residents[i]))
			known[id] = true
		}
	}
	if c.rows = kept; c.housed > 0 {
		c.locator = c.locator.renewed(c.rules)
	}
	return nil
}

func (c *census) rebuildHome(id town.ID, at town.Point, people int64) {
	const widest = 16 // metres, so that it stays on its plot whichever way the street runs
	side, levels := massing(people*c.homeDensity().usual, widest)
	b := &c.Buildings[c.addAssumed(at, squareOutline(geom.At(at).Grow(side/2)), town.UseResidential, levels, c.districtAt(at))]
	b.ID, c.housed = id, c.housed+people
}
