package lines

import (
	"slices"

	"github.com/borough/borough/town"
)

// Clone returns a copy that shares no memory.
func Clone(t *town.Transit) town.Transit {
	c := town.Transit{Stops: slices.Clone(t.Stops), Lines: slices.Clone(t.Lines), Transfers: slices.Clone(t.Transfers), Date: t.Date}
	for i := range c.Lines {
		patterns := slices.Clone(c.Lines[i].Patterns)
		for k := range patterns {
			p := &patterns[k]
			p.Calls, p.Timings, p.Runs = slices.Clone(p.Calls), slices.Clone(p.Timings), slices.Clone(p.Runs)
			for n := range p.Timings {
				p.Timings[n] = slices.Clone(p.Timings[n])
			}
		}
		c.Lines[i].Patterns = patterns
	}
	return c
}
