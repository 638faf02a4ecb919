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
	if size.households == 0 {
		if size, why = estimated, "as the town's estimate has it"; 10*size.people <= 18*size.households || size.people > 3*size.households || size.people == 0 {
			size.people, size.households, why = 23, 10, "which is a guess"
		}
	}
	for _, i := range wanting {
		households, _ := c.given(town.Households, i)
		figures[i] = int32(min(scaled(households, size.people, size.households), survey.MaxCitizens+1))
	}
	hundredths := scaled(100, size.people, size.households)
	c.remark(byAge, "without residents, so they are the sum of the age bands")
	c.remark(byHouseholds, fmt.Sprintf("without residents, so a household is taken to have %d.%02d people, %s", hundredths/100, hundredths%100, why))
	return figures, byAge != nil || wanting != nil
}
