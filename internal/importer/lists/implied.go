package lists

import (
	"fmt"
	"slices"

	"github.com/borough/borough/internal/importer/survey"
	"github.com/borough/borough/town"
)

// impliedResidents returns each area's residents: as given, or else the sum of its age bands if they hold every age, or else
// what its households suggest.
func (c *census) impliedResidents() (figures []int32, implied bool) {
	figures = slices.Clone(c.columns[town.Residents].values)
	var byAge, byHouseholds []string
	// These are of the areas with households: those whose residents are known, and those whose residents are estimated.
	var known, estimated struct{ people, households int64 }
	var wanting []int32
	for _, i := range c.order {
		if aged, _ := c.agesOf(i); figures[i] == absent && aged.complete {
			figures[i], byAge = int32(min(aged.people, survey.MaxCitizens+1)), append(byAge, c.labelOf(i))
		}
		switch households, given := c.given(town.Households, i); {
		case given && figures[i] != absent:
			known.people, known.households = known.people+int64(figures[i]), known.households+households
		case given:
			estimated.people, estimated.households = estimated.people+sum(c.areas[i].zones, estimateOf), estimated.households+households
			wanting, byHouseholds = append(wanting, i), append(byHouseholds, c.labelOf(i))
		}
	}
	// Households in Europe and North America have about 2.3 people, and in few towns under 1.8 or over 3.
	size, why := known, "as elsewhere in the list"
	between := func(least, most int64) bool { // in tenths of a person
		return 10*estimated.people > least*estimated.households && 10*estimated.people <= most*estimated.households
	}
	switch {
	case known.households > 0:
	case c.citizens != 0 && estimated.people >= int64(c.citizens) && between(12, 60):
		// A guess would have the households scaled to --citizens, though both can hold.
		size, why = estimated, "to agree with --citizens"
	case between(18, 30):
		size, why = estimated, "as the town's estimate has it"
	default:
		size.people, size.households, why = 23, 10, "which is a guess"
	}
	// Rounding the running sum keeps the total.
	var households, people int64
	for _, i := range wanting {
		more, _ := c.given(town.Households, i)
		households += more
		next := scaled(households, size.people, size.households)
		figures[i], people = int32(min(next-people, survey.MaxCitizens+1)), next
	}
	hundredths := scaled(100, size.people, size.households)
	c.remark(byAge, "without residents, so they are the sum of the age bands")
	c.remark(byHouseholds, fmt.Sprintf("without residents, so a household is taken to have %d.%02d people, %s", hundredths/100, hundredths%100, why))
	return figures, byAge != nil || wanting != nil
}

// impliedJobs returns each area's jobs as given, and more than it has been given for one that has no figure and too few for its
// commuters. Those come out of a larger area's figure. Where there is none, the city adds jobs for them.
func (c *census) impliedJobs() (figures []int32, implied bool) {
	given := c.columns[town.Jobs].values
	figures = slices.Clone(given)
	for _, i := range c.order {
		commuters, _ := c.given(town.CommutersIn, i)
		if zones := c.areas[i].zones; given[i] == absent && commuters > sum(zones, countOf) &&
			!slices.ContainsFunc(zones, func(z *zone) bool { return z.owner(given) < 0 }) {
			// A guess, which leaves a tenth for residents.
			figures[i], implied = int32(commuters*10/9), true
		}
	}
	return figures, implied
}

// hasUncountedJobs reports whether a zone has estimated jobs that no figure counts, which the city may add to.
func (c *census) hasUncountedJobs(z *zone) bool {
	return z.estimate > 0 && z.owner(c.columns[town.Jobs].values) < 0
}
