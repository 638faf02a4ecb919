package city

import (
	"github.com/borough/borough/city/internal/census"
	"github.com/borough/borough/city/internal/reporting"
	"github.com/borough/borough/town"
)

// Fitted is a figure of [town.Town.Census], beside what the city has. It is a row of the table fit.
type Fitted struct {
	Area     string
	Figure   town.Figure
	Achieved int
}

// Met reports whether it is as near as set-up aims for: exact for residents and jobs, and otherwise within 2% or 5.
func (f Fitted) Met() bool { return census.Met(f.Figure, int64(f.Achieved)) }

// Fit counts the city as it stands against every figure that it was set up with, in their order.
func (c *City) Fit() (all []Fitted) {
	for _, f := range reporting.Fit(c.world) {
		all = append(all, Fitted(f))
	}
	return all
}
