package lists

import (
	"slices"

	"github.com/borough/borough/internal/allot"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// derived says which capacities were worked out from the population, as against given by the map.
type derived struct{ schools, shelters []bool }

// findDerived works the capacities out again for the old population, and sees which agree.
func (e *edit) findDerived() derived {
	trial := *e.Town
	trial.Schools = slices.Clone(e.Schools)
	sites := make([]town.Point, len(e.Schools))
	for i, s := range e.Schools {
		trial.Schools[i].Capacity, sites[i] = 0, e.Buildings[s.Building].Centre
	}
	allot.Schools(&trial, e.rules)
	index := geom.IndexPoints(sites)
	var d derived
	for i, s := range e.Schools {
		// Schools that pooled their seats have equal shares, which lie between the seats of their catchments.
		own := trial.Schools[i].Capacity
		least, most := own, own
		for k := range index.In(geom.At(sites[i]).Grow(2 * allot.FewStreets)) {
			if o := e.Schools[k]; o.Level == s.Level && max(o.Capacity-s.Capacity, s.Capacity-o.Capacity) <= 1 {
				least, most = min(least, trial.Schools[k].Capacity), max(most, trial.Schools[k].Capacity)
			}
		}
		d.schools = append(d.schools, madeUp(s.Source) || least <= s.Capacity && s.Capacity <= most)
	}
	missing := allot.Places(e.Town, e.rules)
	for _, s := range e.Shelters {
		missing -= int64(s.Capacity)
	}
	for _, s := range e.Shelters {
		d.shelters = append(d.shelters, madeUp(s.Source) || missing == 0)
	}
	return d
}

func madeUp(s town.Source) bool { return s == town.Generated || s == town.Assumed }

// rederive sizes for a new population whatever was sized for the old one, and returns the ids of the schools and
// shelters that it left alone. Workplaces keep their proportions.
func (e *edit) rederive(d derived) (kept []string) {
	for i := range e.Schools {
		if s := &e.Schools[i]; d.schools[i] {
			s.Capacity = 0
		} else {
			kept = append(kept, s.ID.String())
		}
	}
	allot.PooledSchools(e.Town, e.rules)
	seats := map[town.ID]int32{}
	for _, s := range e.Schools {
		seats[s.ID] = s.Capacity
	}

	weights := make([]int64, len(e.Workplaces))
	for i := range e.Workplaces {
		w := &e.Workplaces[i]
		if n, isSchool := seats[w.ID]; isSchool {
			w.Capacity = allot.Staff(n)
		} else if w.Source != town.FromUser {
			weights[i], w.Capacity = int64(w.Capacity), 0
		}
	}
	allot.Jobs(e.Town, weights, e.rules)

	for i := range e.Shelters {
		if s := &e.Shelters[i]; d.shelters[i] {
			s.Capacity, s.Buses = 0, 0
		} else {
			kept = append(kept, s.ID.String())
		}
	}
	allot.SheltersByCatchment(e.Town, e.rules)
	return kept
}
