package synthesis

import (
	"slices"

	"github.com/borough/borough/city/internal/census"
)

const (
	// rounds bounds the climb. In each, a zone gets one try for every 16 residents, so that none takes up all that a larger
	// area lacks.
	rounds = 240
	// After so many failures in a row, a zone also tries households that its weights make unlikely, then stops if its figures
	// are met, and then stops in any case.
	widenAfter, contentAfter, giveUpAfter = 24, 100, 1200
)

// climb makes random exchanges, and keeps those that bring the figures nearer.
func (f *fitter) climb(zones []*zone) {
	for range rounds {
		if zones = slices.DeleteFunc(zones, (*zone).finished); len(zones) == 0 {
			return
		}
		for _, z := range zones {
			for range z.residents/16 + 16 {
				if z.failures++; f.exchange(z) {
					z.failures = 0
				}
			}
		}
	}
}

func (z *zone) finished() bool {
	patience := 0
	for _, a := range z.areas {
		for _, fig := range a.figures {
			switch met := census.Met(fig.Figure, int64(fig.Target)+2*fig.excess); { // with half the allowance to spare
			case !met && !fig.guessed:
				// The last few households that are wrong take longer to find among many.
				return z.failures >= giveUpAfter+int(z.residents)
			case !met || fig.excess != 0 && !fig.guessed:
				patience = contentAfter
			}
		}
	}
	return z.failures >= patience
}

// count adds a household to the zone's figures, or with a sign of -1 takes it out, and returns the change in their cost.
func (f *fitter) count(z *zone, h *Household, sign int64) (cost int64) {
	add := func(fig *figure) {
		if fig != nil {
			cost += fig.weight * (2*fig.excess*sign + 1)
			fig.excess += sign
		}
	}
	for _, a := range z.areas {
		add(a.households)
		for _, years := range h.ages() {
			add(a.ofBand[f.bandOf[years]])
		}
	}
	return cost
}

// exchange tries other households in the place of one or two that share a home, and reports whether they were better.
func (f *fitter) exchange(z *zone) bool {
	r := f.random
	i, _ := slices.BinarySearch(z.upTo, 1+int64(r.IntN(int(z.residents))))
	home := z.homes[i]
	all, kept := home.Households, len(home.Households)
	for kept == len(all) || kept == len(all)-1 && kept > 0 && r.Chance(1, 3) {
		j := r.IntN(kept)
		kept--
		all[j], all[kept] = all[kept], all[j]
	}
	var space [2 * MaxSize]Household
	before, after := all[kept:], f.propose(z, all[kept:], space[:0])
	if f.replace(z, before, after) >= 0 {
		f.replace(z, after, before)
		return false
	}
	home.Households = append(all[:kept], after...)
	return true
}

func (f *fitter) replace(z *zone, before, after []Household) (cost int64) {
	for i := range before {
		cost += f.count(z, &before[i], -1)
	}
	for i := range after {
		cost += f.count(z, &after[i], 1)
	}
	return cost
}

// propose appends households that have as many people as those before.
func (f *fitter) propose(z *zone, before, after []Household) []Household {
	r, room := f.random, 0
	for _, h := range before {
		room += int(h.Size)
	}
	if len(before) == 1 && r.Chance(1, 3) {
		return append(after, f.withOtherAge(before[0]))
	}
	for room > 0 {
		var h Household
		switch {
		case z.failures > widenAfter && r.Chance(1, 2):
			size := min(room, MaxSize)
			if r.Chance(1, 2) {
				size = 1 + r.IntN(size)
			}
			h = f.pool.bySize[size][r.IntN(len(f.pool.bySize[size]))].Household
		case len(before) == 1 && len(after) == 0 && r.Chance(1, 2):
			h = z.sample.draw(r, room, room)
		default:
			h = z.sample.draw(r, 1, room)
		}
		after, room = append(after, h), room-int(h.Size)
	}
	return after
}

// withOtherAge makes one member a few years older or younger, if the household can still be one.
func (f *fitter) withOtherAge(h Household) Household {
	const mostYears, oldestDependant, oldest = 6, 30, 100
	i := f.random.IntN(int(h.Size))
	least, most := 0, min(oldestDependant, int(slices.Min(h.Years[:h.Adults]))-generation)
	if i < int(h.Adults) {
		least, most = adultAge, oldest
		for _, child := range h.Years[h.Adults:h.Size] {
			least = max(least, int(child)+generation)
		}
	}
	if years := int(h.Years[i]) + f.random.IntN(2*mostYears+1) - mostYears; years >= least && years <= most {
		h.Years[i] = uint8(years)
	}
	return h
}
