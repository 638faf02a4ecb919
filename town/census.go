package town

import "fmt"

// Area is a part of a town, or all of it, for which the user has figures. A new city's people are fitted to them. Areas may
// lie within one another.
type Area struct {
	// Name is what the table fit calls it, and "*" for the whole town.
	Name string
	// Whole says that it holds every building. Otherwise Buildings has their ids, of which any that the town lacks are passed over.
	Whole     bool
	Buildings []ID
	Figures   []Figure
}

// Figure is one count that an area should have.
type Figure struct {
	Measure Measure
	// FromAge and BelowAge bound the years of a figure of Aged. A BelowAge of zero sets no limit.
	FromAge, BelowAge uint8
	Target            int32
}

// Measure is what a Figure counts.
type Measure uint8

// The measures. Their numbers are stored in saves.
const (
	Residents Measure = iota
	Households
	// Jobs counts the people who work in an area, wherever they live.
	Jobs
	// CommutersIn work in the area and live in another town. CommutersOut live in the area and work in another town.
	CommutersIn
	CommutersOut
	Cars
	// Aged counts the residents of a band of ages.
	Aged
)

// Column returns the figure's header in a list of population, such as "households" or "age_65_up".
func (f Figure) Column() string {
	switch {
	case f.Measure != Aged:
		return nameOf([]string{"residents", "households", "jobs", "commuters_in", "commuters_out", "cars"}, uint8(f.Measure))
	case f.BelowAge == 0:
		return fmt.Sprintf("age_%d_up", f.FromAge)
	}
	return fmt.Sprintf("age_%d_%d", f.FromAge, f.BelowAge-1)
}
