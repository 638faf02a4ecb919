package census

import (
	"fmt"

	"github.com/borough/borough/town"
)

// Validate returns an error for figures that a program has put together wrongly. Figures that merely cannot be met are none.
func Validate(areas []town.Area) error {
	for _, a := range areas {
		for i, f := range a.Figures {
			if err := validate(f, a.Figures[:i]); err != nil {
				return fmt.Errorf("the census area %q %w", a.Name, err)
			}
		}
	}
	return nil
}

func validate(f town.Figure, earlier []town.Figure) error {
	switch {
	case f.Measure > town.Aged:
		return fmt.Errorf("has a figure of measure %d, which does not exist", f.Measure)
	case f.Measure == town.Aged && f.BelowAge != 0 && f.BelowAge <= f.FromAge:
		return fmt.Errorf("has a band of ages from %d and below %d, which holds nobody", f.FromAge, f.BelowAge)
	case f.Target < 0:
		return fmt.Errorf("has %d for %s, and a count cannot be negative", f.Target, f.Column())
	}
	for _, other := range earlier {
		switch {
		case other.Measure != f.Measure:
		case f.Measure != town.Aged:
			return fmt.Errorf("gives %s twice", f.Column())
		case InBand(f, int32(other.FromAge)) || InBand(other, int32(f.FromAge)):
			return fmt.Errorf("has the bands %s and %s, which overlap", other.Column(), f.Column())
		}
	}
	return nil
}

// InBand reports whether a figure is a band of ages that holds an age in years.
func InBand(f town.Figure, years int32) bool {
	return f.Measure == town.Aged && years >= int32(f.FromAge) && (f.BelowAge == 0 || years < int32(f.BelowAge))
}
