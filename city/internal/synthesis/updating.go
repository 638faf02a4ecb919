package synthesis

import (
	"math"
	"slices"
)

const (
	// precision is the parts of one in an expected count.
	precision = 256
	// updates bounds the passes over the areas. Figures that agree need about ten.
	updates = 16
	// mostTilt keeps figures that cannot be met from leaving a zone a single kind of household.
	mostTilt = 6 * Doubling
)

// update tilts each area's zones in turn towards its figures, until all expect about what they should.
func (f *fitter) update() {
	steps, people := make([]Tilt, f.bands), make([]int64, f.bands)
	for range updates {
		moved := false
		for _, a := range f.areas {
			clear(people)
			var households int64
			for _, z := range a.zones {
				f.weigh(z)
				households += z.sample.households
				for band, n := range z.sample.people {
					people[band] += n
				}
			}
			if a.steps(steps, households, people, int(f.bandOf[adultAge])); !slices.ContainsFunc(steps, func(t Tilt) bool { return t != 0 }) {
				continue
			}
			moved = true
			for _, z := range a.zones {
				for band, step := range steps {
					z.tilts[band] = min(max(z.tilts[band]+step, -mostTilt), mostTilt)
				}
				z.sample.fresh = false
			}
		}
		if !moved {
			return
		}
	}
}

// steps works out the change to each band's tilt from what the area expects now.
func (a *area) steps(steps []Tilt, households int64, people []int64, firstAdults int) {
	// Ages that no figure counts are a band of their own, which has the residents that are left.
	expected, given := map[*figure]int64{}, int64(0)
	for band, fig := range a.ofBand {
		if _, seen := expected[fig]; !seen && fig != nil {
			given += int64(fig.Target)
		}
		expected[fig] += people[band]
	}
	var rest int64
	if _, some := expected[nil]; some {
		rest = max(0, a.residents-given)
	}
	var larger Tilt
	if a.households != nil {
		// With the residents fixed, fewer households means favouring every further member.
		larger = -step(min(max(int64(a.households.Target), a.residents/MaxSize), a.residents)*precision, households)
	}
	for band, fig := range a.ofBand {
		target := rest
		if fig != nil {
			target = int64(fig.Target)
		}
		// Places with larger households have somewhat more children, but differ more in how many adults live together.
		if steps[band] = larger; band < firstAdults {
			steps[band] = larger / 3
		}
		// Bands that do not add up to the residents are taken as shares. Half a step is enough, as people of an age live together.
		if total := given + rest; total > 0 {
			steps[band] += step(target<<24/total*a.residents*precision>>24, expected[fig]) / 2
		}
	}
}

// step returns the tilt from an expected count to its target, or zero if a draw would differ by more.
func step(target, expected int64) Tilt {
	if max(target-expected, expected-target) <= precision/2+target/200 {
		return 0
	}
	return min(max(Ratio(target+precision/2, expected+precision/2), -2*Doubling), 2*Doubling)
}

// weigh brings a zone's sample up to date with its tilts.
func (f *fitter) weigh(z *zone) {
	s := &z.sample
	if s.fresh {
		return
	}
	most := Tilt(math.MinInt32)
	for i := range s.candidates {
		tilt := s.candidates[i].prior
		for _, years := range s.candidates[i].ages() {
			tilt += z.tilts[f.bandOf[years]]
		}
		s.upTo[i+1], most = int64(tilt), max(most, tilt)
	}
	s.people = append(s.people[:0], make([]int64, f.bands)...)
	var everyone int64
	for i := range s.candidates {
		weight := 1 + (Tilt(s.upTo[i+1]) - most).Of(1<<22)
		s.upTo[i+1] = s.upTo[i] + weight
		everyone += weight * int64(s.candidates[i].Size)
		for _, years := range s.candidates[i].ages() {
			s.people[f.bandOf[years]] += weight
		}
	}
	scaled := func(weight int64) int64 { return weight << 20 / everyone * z.residents * precision >> 20 }
	for band, weight := range s.people {
		s.people[band] = scaled(weight)
	}
	s.households, s.fresh = scaled(s.upTo[len(s.candidates)]), true
}
