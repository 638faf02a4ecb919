// Package synthesis makes whole households that match a census, in integers.
//
// It works in three steps. Iterative proportional updating, in its entropy form, weights a sample of households in each
// zone until the expected counts match the figures. Each home is then filled by drawing with those weights. Last, hill
// climbing exchanges households within homes, to remove what chance and the homes' sizes have left over.
package synthesis

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/internal/census"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// The limits on a household.
const (
	MaxSize  = 10
	MaxYears = 110
)

// Household is the ages of people who live together. The first are its Adults, and the rest their dependants, of any age.
type Household struct {
	Size, Adults uint8
	Years        [MaxSize]uint8
}

// Add gives the household one more member. Adults come before any dependant.
func (h *Household) Add(years int, dependant bool) {
	h.Years[h.Size] = uint8(min(years, MaxYears))
	if h.Size++; !dependant {
		h.Adults++
	}
}

func (h *Household) ages() []uint8 { return h.Years[:h.Size] }

// Home is a building to fill.
type Home struct {
	Zone, Residents int32
	// Households is the result. It stays nil where no figure says anything of households or ages.
	Households []Household
}

// Weights say how a fitted town's households differ from the usual ones.
type Weights struct {
	// BandOf numbers each year of age. Years that no figure tells apart have one number.
	BandOf []uint8
	// Zones holds, for each zone, what a member of each band adds to a household's weight. It is empty for one not fitted.
	Zones []Bands
}

// Bands has a tilt for each band of ages.
type Bands struct{ Tilts []Tilt }

// Of returns what someone of an age adds to the weight of a household in a zone.
func (w *Weights) Of(zone, years int32) Tilt {
	if tilts := w.Zones[zone].Tilts; len(tilts) > 0 {
		return tilts[w.BandOf[min(max(years, 0), MaxYears)]]
	}
	return 0
}

// fitter holds one synthesis.
type fitter struct {
	random *ecs.Random
	pool   *Pool
	bandOf []uint8
	bands  int
	// areas are those with figures of households or ages, and someone to fit to them, largest first.
	areas []*area
	zones []zone
}

type area struct {
	zones     []*zone
	residents int64
	figures   []*figure
	// households, and the figure that counts each band, are nil if not given.
	households *figure
	ofBand     []*figure
}

type figure struct {
	town.Figure
	// excess is the count less the target, and weight the cost of its square.
	excess, weight int64
	// guessed says that the census does not have it.
	guessed bool
}

type zone struct {
	areas []*area
	homes []*Home
	// upTo holds the residents of each home and all before it.
	upTo      []int64
	residents int64
	tilts     []Tilt
	sample    sample
	// failures counts the exchanges that were tried since one last helped.
	failures int
}

// Fit gives each home households of exactly its residents, which together come as near as they can to the figures of
// households and ages.
func Fit(c *census.Census, homes []Home, pool *Pool, random *ecs.Random) Weights {
	f := &fitter{random: random, pool: pool, zones: make([]zone, len(c.Zones))}
	f.cutBands(c)
	for i := range homes {
		if h := &homes[i]; h.Residents > 0 {
			z := &f.zones[h.Zone]
			z.residents += int64(h.Residents)
			z.homes, z.upTo = append(z.homes, h), append(z.upTo, z.residents)
		}
	}
	for i := range c.Areas {
		f.addArea(&c.Areas[i])
	}
	f.guessAges()
	slices.SortStableFunc(f.areas, func(a, b *area) int { return cmp.Compare(b.residents, a.residents) })

	weights := Weights{f.bandOf, make([]Bands, len(f.zones))}
	var fitted []*zone
	for i := range f.zones {
		if z := &f.zones[i]; len(z.areas) > 0 {
			z.tilts, z.sample = make([]Tilt, f.bands), pool.sample(z.residents, random)
			fitted, weights.Zones[i].Tilts = append(fitted, z), z.tilts
		}
	}
	f.update()
	for _, z := range fitted {
		f.fill(z)
	}
	f.climb(fitted)
	return weights
}

// cutBands divides the ages wherever any figure does, and between children, adults and the old.
func (f *fitter) cutBands(c *census.Census) {
	var starts [256]bool
	for _, a := range c.Areas {
		for _, given := range a.Figures {
			if given.Measure == town.Aged {
				starts[given.FromAge], starts[given.BelowAge] = true, true
			}
		}
	}
	f.bandOf = make([]uint8, MaxYears+1)
	for years := range f.bandOf {
		if years == 0 || years == adultAge || years == oldAge || starts[years] {
			f.bands++
		}
		f.bandOf[years] = uint8(f.bands - 1)
	}
}

func (f *fitter) addArea(from *census.Area) {
	a := &area{ofBand: make([]*figure, f.bands)}
	for _, given := range from.Figures {
		if given.Measure == town.Households || given.Measure == town.Aged {
			f.addFigure(a, given)
		}
	}
	if len(a.figures) == 0 {
		return
	}
	for _, i := range from.Zones {
		if z := &f.zones[i]; z.residents > 0 {
			a.zones, a.residents, z.areas = append(a.zones, z), a.residents+z.residents, append(z.areas, a)
		}
	}
	if a.residents > 0 {
		f.areas = append(f.areas, a)
	}
}

func (f *fitter) addFigure(a *area, given town.Figure) *figure {
	// As in chi-squared, a miss of one matters less in a larger count.
	fig := &figure{Figure: given, excess: -int64(given.Target), weight: max(1, 1<<26/max(100, int64(given.Target)))}
	if a.figures = append(a.figures, fig); given.Measure == town.Households {
		a.households = fig
	}
	for years, band := range f.bandOf {
		if census.InBand(given, int32(years)) {
			a.ofBand[band] = fig
		}
	}
	return fig
}
