package lists

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/borough/borough/internal/importer/allot"
	"github.com/borough/borough/internal/importer/survey"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

func isHome(b *town.Building) bool {
	return b.Beds > 0 || b.Use == town.UseResidential || b.Use == town.UseMixed
}

// livingSpace leaves out the shops on the ground floor of a mixed building.
func livingSpace(b *town.Building) int64 {
	levels := int64(b.Levels)
	if b.Use == town.UseMixed && levels > 1 {
		levels--
	}
	return max(int64(b.Area)*levels, 1)
}

// homesIn counts any building as a home that a row gives residents by its id.
func (c *census) homesIn(z *zone) []int32 {
	if len(z.areas) > 0 && c.areas[z.areas[0]].kind == oneBuilding && c.columns[town.Residents].values[z.areas[0]] != absent {
		return z.buildings
	}
	return slices.DeleteFunc(slices.Clone(z.buildings), func(i int32) bool { return !isHome(&c.Buildings[i]) })
}

// setPopulation houses the list's residents. Its jobs wait for the other lists: see [census.setJobs].
func (e *draft) setPopulation(s *sheet) (string, error) {
	e.measureMap()
	c := &census{draft: e, sheet: s}
	e.census = c
	for _, step := range []func() error{c.rebuildAssumed, c.readAreas, c.findZones, c.checkRows, c.setResidents} {
		if err := step(); err != nil {
			return "", err
		}
	}
	c.gatherHouseholds()
	c.remarkDisagreements()
	c.record()
	var given []string
	for _, f := range c.columns {
		if hasAny(f.values) {
			given = append(given, f.Column())
		}
	}
	summary := fmt.Sprintf("read %s for %s", strings.Join(given, ", "), wording.Plural(len(c.order), "area"))
	if !e.repeopled && !slices.ContainsFunc(c.columns[town.Aged:], func(f column) bool { return hasAny(f.values) }) {
		return summary, nil
	}
	s.remarks = append(s.remarks, e.resizeEstimates()...)
	return summary + "; seats, jobs and shelter places that were estimates follow the new population", nil
}

func hasAny(figures []int32) bool {
	return slices.ContainsFunc(figures, func(n int32) bool { return n != absent })
}

func (c *census) homeDensity() density {
	least := int64(max(c.rules.LeastFloorArea, 1))
	return density{least: least, usual: max(int64(c.rules.FloorAreaPerPerson), least), outgrows: true}
}

func (c *census) measureHomes() {
	for _, z := range c.zones {
		z.holding = holding{draw: int64(len(z.plots))}
		for _, i := range c.homesIn(z) {
			z.estimate, z.space = z.estimate+int64(c.Buildings[i].Residents), z.space+livingSpace(&c.Buildings[i])
		}
	}
}

// setResidents gives every area its residents, in assumed homes where the map has too few.
func (c *census) setResidents() error {
	d, given := c.homeDensity(), c.columns[town.Residents].values
	c.measureHomes()
	figures, implied := c.impliedResidents()
	if c.share(figures, d); c.findPlots(figures, d, town.Residents) {
		c.measureHomes()
		c.share(figures, d)
	}
	if implied {
		// What was only implied gives way to what was given.
		for _, z := range c.zones {
			z.estimate = z.count
		}
		c.share(given, density{usual: d.usual})
	}
	if err := c.checkCounts(town.Residents); err != nil {
		return err
	}
	if err := c.checkNested(town.Residents); err != nil {
		return err
	}
	if total := sum(c.zones, countOf); total > survey.MaxCitizens || total == 0 {
		return fmt.Errorf("the town would have %d residents, and must have 1 to %d", total, survey.MaxCitizens)
	}
	if c.repeopled = hasAny(figures) || c.bare; !c.repeopled {
		return nil
	}
	source := c.meetCitizens(figures)
	c.remarkChanges(figures)
	c.house(figures)

	rest, areas, homes := c.unlisted(figures), 0, 0
	for _, z := range rest {
		homes += len(c.homesIn(z))
	}
	for _, i := range c.order {
		if figures[i] != absent {
			areas++
		}
	}
	c.PopulationNote = fmt.Sprintf("%s, %s for %s", wording.Plural(c.Population(), "resident"), source, wording.Plural(areas, "area"))
	if people := sum(rest, countOf); people > 0 {
		c.PopulationNote += ", with an estimated " + wording.Number(people) + " elsewhere"
		c.remarks = append(c.remarks, fmt.Sprintf("%s in no listed area hold an estimated %s more; list them to change that",
			wording.Plural(homes, "home"), wording.Number(people)))
	}
	return nil
}

func (c *census) residentsIn(z *zone) (people int64) {
	for _, i := range z.buildings {
		people += int64(c.Buildings[i].Residents)
	}
	return people
}

// house puts each zone's count into its homes.
func (c *census) house(figures []int32) {
	d := c.homeDensity()
	var built, housed int64
	for _, z := range c.zones {
		homes := c.homesIn(z)
		lacking := d.lacking([]*zone{z}, z.count)
		if lacking > 0 && len(z.plots) > 0 {
			added := c.assumeHomes(z, lacking)
			built, housed = built+int64(len(added)), housed+lacking
			c.fillHomes(added, lacking)
			c.fillHomes(homes, z.count-lacking)
			for _, i := range added {
				z.space += livingSpace(&c.Buildings[i])
			}
		} else if z.count != c.residentsIn(z) {
			c.fillHomes(homes, z.count)
		}
	}
	var crowded []string
	for _, i := range c.order {
		if figures[i] == absent || c.citizens != 0 {
			continue
		}
		if own := c.ownZones(i, figures); d.lacking(own, sum(own, countOf)) > 0 {
			crowded = append(crowded, c.labelOf(i))
		}
	}
	c.remark(crowded, fmt.Sprintf("with under %d m² for each resident, as when the map shows only part of the area", d.least))
	c.housed += housed
	c.bare = c.bare || 2*c.housed > sum(c.zones, countOf)
	if built > 0 {
		c.remarks = append(c.remarks, fmt.Sprintf("assumed %s for %s, where the map has too few; the table buildings marks them",
			wording.Plural(built, "home"), wording.Plural(housed, "resident")))
		c.placeNewBuildings()
		c.locator = c.locator.renewed(c.rules)
	}
}

// remarkChanges says which areas the list changes by much, the greatest change first. A true figure for an area
// that the town draws differently would otherwise add or remove people unseen.
func (c *census) remarkChanges(figures []int32) {
	if c.bare {
		return // the town had no estimate to speak of
	}
	type change struct {
		text string
		by   int64
	}
	var changes []change
	for _, i := range slices.Sorted(slices.Values(c.order)) {
		was, now := sum(c.areas[i].zones, c.residentsIn), sum(c.areas[i].zones, countOf)
		if figures[i] != absent && i != c.whole && isMuch(abs(now-was), was) {
			changes = append(changes, change{c.labelOf(i) + " " + fromTo(was, now), abs(now - was)})
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(b.by, a.by) })
	labels := make([]string, len(changes))
	for i := range changes {
		labels[i] = changes[i].text
	}
	c.remark(labels, "with a figure far from what the town had, so check that both mean the same area")
	if was, now := int64(c.Population()), sum(c.zones, countOf); now != was && (len(changes) > 0 || isMuch(abs(now-was), was)) {
		c.remarks = append(c.remarks, "the whole town goes "+fromTo(was, now))
	}
}

// isMuch reports whether a change in a number of people is more than a few years of growth, or a fair estimate's error.
func isMuch(by, of int64) bool { return by >= 1000 || (by >= 50 && by*5 >= of) }

func fromTo(was, now int64) string {
	how := wording.Number(now-was) + " more"
	if now < was {
		how = wording.Number(was-now) + " fewer"
	}
	return fmt.Sprintf("from %s to %s (%s)", wording.Number(was), wording.Plural(now, "resident"), how)
}

// fillHomes spreads people in proportion to those already there, since that spread allows for holiday
// homes. If the population more than doubles, it goes by floor area instead.
func (e *draft) fillHomes(homes []int32, people int64) {
	if len(homes) == 0 {
		return
	}
	weights := make([]int64, len(homes))
	var previous int64
	for i, home := range homes {
		weights[i] = int64(e.Buildings[home].Residents)
		previous += weights[i]
	}
	if 2*previous < people {
		for i, home := range homes {
			weights[i] = livingSpace(&e.Buildings[home])
		}
	}
	allot.Residents(e.Buildings, homes, weights, int(people), e.rules)
}
