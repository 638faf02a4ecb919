package synthesis

import (
	"cmp"
	"slices"

	"github.com/borough/borough/ecs"
)

const (
	usualHouseholds, rareHouseholds = 12_000, 4000
	// rarity leaves the rare kinds about 2% of all households, until figures ask for more.
	rarity = -4 * Doubling
	// adultAge is the least at which someone heads a household, and generation the least by which a parent is older.
	adultAge, generation = 18, 16
)

// Pool stands in for a census's sample of households.
type Pool struct {
	bySize [MaxSize + 1][]candidate
	usual  makeUp
}

type candidate struct {
	Household
	prior Tilt
}

// NewPool draws the households that the city's rules make, and adds kinds that they never do but that some places are full of.
func NewPool(usual func() Household, r *ecs.Random) *Pool {
	p := new(Pool)
	add := func(h Household, prior Tilt) { p.bySize[h.Size] = append(p.bySize[h.Size], candidate{h, prior}) }
	for range usualHouseholds {
		h := usual()
		add(h, 0)
		p.usual.add(&h)
	}
	for i := range rareHouseholds {
		add([...]func(*ecs.Random) Household{sharedFlat, sharedFlat, extendedFamily, loneParent}[i%4](r), rarity)
	}
	for size := 1; size <= MaxSize; size++ {
		add(family(r, min(size, 2), max(0, size-2)), rarity) // so that no size is missing
	}
	// In this order, every nth household is a fair sample.
	for _, all := range p.bySize {
		slices.SortStableFunc(all, func(a, b candidate) int {
			return cmp.Or(cmp.Compare(a.prior, b.prior), cmp.Compare(a.Years[0], b.Years[0]))
		})
	}
	return p
}

// sharedFlat draws students or young workers, of whom about half live alone.
func sharedFlat(r *ecs.Random) (h Household) {
	for h.Size == 0 || h.Size < 6 && r.Chance(1, 2) {
		h.Add(adultAge+r.IntN(5)+r.IntN(5), false)
	}
	return h
}

func loneParent(r *ecs.Random) Household { return family(r, 1, 1+r.IntN(2)*r.IntN(3)) }

// extendedFamily draws a couple with children, often many, and up to two grandparents.
func extendedFamily(r *ecs.Random) Household { return family(r, 2+r.IntN(3), 1+r.IntN(3)+r.IntN(3)) }

// family draws parents and their children. Adults after the second are grandparents.
func family(r *ecs.Random, adults, children int) (h Household) {
	head := 26 + r.IntN(22)
	for i := range adults {
		h.Add(head+min(i, 1)*(r.IntN(7)-3)+i/2*(22+r.IntN(12)), false)
	}
	for range children {
		h.Add(r.IntN(min(20, head-20)), true)
	}
	return h
}

// sample is the part of the pool that one zone draws from, in order of size.
type sample struct {
	candidates []candidate
	// first holds the index of the first of each size, and ends with their number.
	first [MaxSize + 2]int
	// upTo holds the weight of all before each candidate, and ends with the total.
	upTo []int64

	// The rest is what the weights make the zone expect, in 1/precision of a household or a person, unless it is stale.
	households int64
	people     []int64
	fresh      bool
}

// sample takes about one household for every four residents, and a hundred or so at the least, so that the work of weighting
// grows with the town and not with its zones.
func (p *Pool) sample(residents int64, r *ecs.Random) (s sample) {
	every := int(min(max(1, 4*(usualHouseholds+rareHouseholds)/residents), 160))
	for size := 1; size <= MaxSize; size++ {
		all := p.bySize[size]
		taken, offset := (len(all)+every-1)/every, r.IntN(len(all))
		for i := range taken {
			c := all[(i*len(all)+offset)/taken]
			c.prior += Log(int64(len(all))) - Log(int64(taken))
			s.candidates = append(s.candidates, c)
		}
		s.first[size+1] = len(s.candidates)
	}
	s.upTo = make([]int64, len(s.candidates)+1)
	return s
}

// draw returns a household within a range of sizes, by weight.
func (s *sample) draw(r *ecs.Random, least, most int) Household {
	from, to := s.first[least], s.first[min(most, MaxSize)+1]
	i, _ := slices.BinarySearch(s.upTo[from+1:to+1], s.upTo[from]+1+int64(r.IntN(int(s.upTo[to]-s.upTo[from]))))
	return s.candidates[from+i].Household
}
