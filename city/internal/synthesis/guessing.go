package synthesis

import (
	"slices"

	"github.com/borough/borough/town"
)

const (
	// oldAge begins the oldest band that is guessed.
	oldAge = 65
	// guessDiscount makes a guess count for so little that it gives way to any figure.
	guessDiscount = 64
)

// guessAges gives the zones that have figures of households, and none of ages, a figure for their children and one for their
// old. Without them a change of size is met mostly with families and widows, though real towns of one size of household differ
// more in how many adults live together. The figures are for all those zones together, so a suburb still has more children
// than a centre.
func (f *fitter) guessAges() {
	a := &area{ofBand: make([]*figure, f.bands)}
	var households int64 // in 1/precision
	for i := range f.zones {
		z := &f.zones[i]
		if len(z.areas) == 0 || slices.ContainsFunc(z.areas, (*area).hasAges) {
			continue
		}
		smallest := slices.MinFunc(z.areas, func(a, b *area) int { return int(a.residents - b.residents) })
		households += min(int64(smallest.households.Target), smallest.residents) * precision * z.residents / smallest.residents
		a.zones, a.residents, z.areas = append(a.zones, z), a.residents+z.residents, append(z.areas, a)
	}
	if a.residents == 0 {
		return
	}
	children, old := f.pool.usual.likelyAges(a.residents, households/precision)
	for _, band := range []town.Figure{
		{Measure: town.Aged, BelowAge: adultAge, Target: int32(children)}, {Measure: town.Aged, FromAge: oldAge, Target: int32(old)},
	} {
		fig := f.addFigure(a, band)
		fig.weight, fig.guessed = max(1, fig.weight/guessDiscount), true
	}
	f.areas = append(f.areas, a)
}

func (a *area) hasAges() bool {
	return slices.ContainsFunc(a.ofBand, func(fig *figure) bool { return fig != nil })
}

// makeUp counts some households and their people.
type makeUp struct{ households, people, children, old int64 }

func (m *makeUp) add(h *Household) {
	m.households, m.people = m.households+1, m.people+int64(h.Size)
	for _, years := range h.ages() {
		if years < adultAge {
			m.children++
		} else if years >= oldAge {
			m.old++
		}
	}
}

// likelyAges returns the children and the old among some people, given the make-up of the usual households. Both keep their
// usual shares, but for three guesses. Smaller households have no more children than usual for each member after the first.
// Larger ones have no more old people than usual for each household. Beyond two and a half people, every second one is a child.
func (m *makeUp) likelyAges(people, households int64) (children, old int64) {
	children = min(people*m.children/m.people, (people-households)*m.children/max(1, m.people-m.households))
	if beyond := people - 5*households/2; beyond > 0 {
		children = (people-beyond)*m.children/m.people + beyond/2
	}
	return children, min(people*m.old/m.people, households*m.old/m.households)
}
