package lists

import (
	"fmt"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/allot"
	"github.com/borough/borough/internal/importer/survey"
	"github.com/borough/borough/town"
)

// scaled returns n times part/whole, rounded.
func scaled(n, part, whole int64) int64 { return (geom.MulDiv(2*n, part, whole) + 1) / 2 }

// meetCitizens makes the zones' counts add up to --citizens, and returns how the residents were reached.
func (c *census) meetCitizens(figures []int32) (source string) {
	want, total := int64(c.citizens), sum(c.zones, countOf)
	if want == 0 || want == total {
		return "as listed"
	}
	for _, z := range c.zones {
		z.estimate = c.residentsIn(z)
	}
	rest := slices.DeleteFunc(c.unlisted(figures), func(z *zone) bool { return z.space == 0 })
	listed, others := total-sum(rest, countOf), sum(rest, countOf)
	if len(rest) > 0 && want >= listed && (!c.bare || listed == 0) {
		c.homeDensity().split(rest, want-listed)
		return "as asked, and spread as listed"
	}
	// The unlisted homes cannot take up the difference, so they keep their share and the figures are scaled to the rest.
	share := allot.Apportion(want, []int64{max(sum(c.zones, estimateOf)-others, 1), others})[1]
	if c.bare {
		share = scaled(others, want, total)
	}
	inAreas := slices.DeleteFunc(slices.Clone(c.zones), func(z *zone) bool { return z.owner(figures) < 0 || z.count == 0 })
	for _, z := range inAreas {
		z.estimate, z.count = z.count, 0
	}
	spread(inAreas, want-share, estimateOf)
	c.homeDensity().split(rest, share)
	for _, f := range c.columns {
		// Rounding the running sum keeps the total of many small figures.
		var before, after int64
		for i, n := range f.values {
			if n != absent {
				before += int64(n)
				next := scaled(before, want-share, max(listed, 1))
				f.values[i], after = int32(min(next-after, survey.MaxCitizens)), next
			}
		}
	}
	c.scaled = true
	c.takeCounts(town.Residents)
	c.remarks = append(c.remarks, fmt.Sprintf("scaled the figures to fit --citizens %d", want))
	return "as asked, and spread as listed"
}

// takeCounts replaces scaled figures, which were rounded one by one, with the counts that their areas got.
func (c *census) takeCounts(m town.Measure) {
	for _, i := range c.order {
		if figures := c.columns[m].values; figures[i] != absent {
			figures[i] = int32(sum(c.areas[i].zones, countOf))
		}
	}
}
