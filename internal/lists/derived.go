package lists

import (
	"slices"

	"github.com/borough/borough/internal/allot"
	"github.com/borough/borough/town"
)

// findDerived says which schools have the seats that their catchment gives, as against a figure from the map. It must
// see the old population.
func (e *edit) findDerived() []bool {
	trial := *e.Town
	trial.Schools = slices.Clone(e.Schools)
	for i := range trial.Schools {
		trial.Schools[i].Capacity = 0
	}
	allot.Schools(&trial, e.rules)
	derived := make([]bool, len(e.Schools))
	for i, s := range e.Schools {
		derived[i] = madeUp(s.Source) || s.Source == town.FromMap && s.Capacity == trial.Schools[i].Capacity
	}
	return derived
}

func madeUp(s town.Source) bool { return s == town.Generated || s == town.Assumed }

// rederive sizes for a new population whatever was sized for the old one. Workplaces and shelters keep their
// proportions.
func (e *edit) rederive(derivedSchools []bool) {
	for i, derived := range derivedSchools {
		if derived {
			e.Schools[i].Capacity = 0
		}
	}
	allot.Schools(e.Town, e.rules)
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

	weights = make([]int64, len(e.Shelters))
	for i := range e.Shelters {
		if s := &e.Shelters[i]; madeUp(s.Source) {
			weights[i], s.Capacity, s.Buses = int64(s.Capacity), 0, 0
		}
	}
	allot.Shelters(e.Town, weights, e.rules)
}
