package lists

import (
	"slices"

	"github.com/borough/borough/internal/importer/allot"
)

// holding is what a zone has of the residents or the jobs that are being shared out.
type holding struct {
	// fixed are there whatever else is, and estimate is how many more the town had.
	fixed, estimate int64
	// space is what its buildings have for those that are not fixed.
	space int64
	// draw is its part of those for whom there is no space.
	draw  int64
	count int64
}

func (h *holding) isOpen() bool { return h.fixed > 0 || h.space > 0 || h.draw > 0 }

func fixedOf(z *zone) int64    { return z.fixed }
func estimateOf(z *zone) int64 { return z.estimate }
func spaceOf(z *zone) int64    { return z.space }
func drawOf(z *zone) int64     { return z.draw }
func countOf(z *zone) int64    { return z.count }

func sum(zones []*zone, of func(*zone) int64) (total int64) {
	for _, z := range zones {
		total += of(z)
	}
	return total
}

// spread adds a total to the counts of some zones, in proportion to their weights. A negative total is taken away.
func spread(zones []*zone, total int64, weight func(*zone) int64) {
	if len(zones) == 1 {
		zones[0].count += total
		return
	}
	weights := make([]int64, len(zones))
	for i, z := range zones {
		weights[i] = weight(z)
	}
	for i, share := range allot.Apportion(abs(total), weights) {
		if total < 0 {
			share = -share
		}
		zones[i].count += share
	}
}

// density says how residents or jobs fill space.
type density struct {
	// least is the space that each must have. Where there is less, each gets the usual, and buildings are assumed for the rest.
	least, usual int64
	// outgrows says that an estimate is no guide to where they are, once they are more than twice as many.
	outgrows bool
}

// lacking returns how many of a total have no space in some zones.
func (d density) lacking(zones []*zone, total int64) int64 {
	total -= sum(zones, fixedOf)
	if space := sum(zones, spaceOf); total > 0 && (total*d.least > space || space == 0) {
		return total - space/d.usual
	}
	return 0
}

// split sets the counts of some open zones so that they add up to a total.
func (d density) split(zones []*zone, total int64) {
	for _, z := range zones {
		z.count = 0
	}
	fixed := min(total, sum(zones, fixedOf))
	spread(zones, fixed, fixedOf)
	left, estimate := total-fixed, sum(zones, estimateOf)
	switch lacking := d.lacking(zones, total); {
	case lacking > 0 && sum(zones, drawOf) > 0 && (d.least > 0 || estimate == 0):
		spread(zones, left-lacking, spaceOf)
		spread(zones, lacking, drawOf)
	case estimate == 0 || d.outgrows && 2*estimate < left:
		spread(zones, left, spaceOf)
	default:
		spread(zones, left, estimateOf)
	}
}

// sharing gives the zones counts that add up to the figure of every area, as far as that can be done. Small areas come
// first, and each larger one puts what is left of its figure in the rest of it. Where that fails, counts move across its
// border within the smaller areas that straddle it, as grid cells do a district's.
type sharing struct {
	*census
	density
	figures []int32
	// open holds each finished area's own zones that can hold any.
	open [][]*zone
	// straddlers lists the finished areas that lie partly in an area, or in none for -1.
	straddlers map[int32][]straddler
}

// straddler is an area's own zones, divided by the next larger area that they are in.
type straddler []part

type part struct {
	area  int32
	zones []*zone
}

func (s straddler) in(area int32) []*zone {
	if i := slices.IndexFunc(s, func(p part) bool { return p.area == area }); i >= 0 {
		return s[i].zones
	}
	return nil
}

// share sets every zone's count. One in no area with a figure keeps what it had.
func (c *census) share(figures []int32, d density) {
	s := &sharing{c, d, figures, make([][]*zone, len(c.areas)), map[int32][]straddler{}}
	for _, z := range c.zones {
		z.count = 0
		if owner := z.owner(figures); owner < 0 {
			z.count = z.fixed + z.estimate
		} else if z.isOpen() {
			s.open[owner] = append(s.open[owner], z)
		}
	}
	for _, i := range c.order {
		if figures[i] == absent {
			continue
		}
		own, left := s.open[i], int64(figures[i])-sum(c.areas[i].zones, countOf)
		if left < 0 || left > 0 && own == nil {
			s.moveAcross(i, left)
		} else if own != nil {
			d.split(own, left)
		}
		if len(own) > 1 {
			s.noteStraddler(own)
		}
	}
}

func (s *sharing) noteStraddler(own []*zone) {
	var parts straddler
	for _, z := range own {
		_, next := z.holders(s.figures)
		if i := slices.IndexFunc(parts, func(p part) bool { return p.area == next }); i >= 0 {
			parts[i].zones = append(parts[i].zones, z)
		} else {
			parts = append(parts, part{next, []*zone{z}})
		}
	}
	if len(parts) > 1 {
		for _, p := range parts {
			s.straddlers[p.area] = append(s.straddlers[p.area], parts)
		}
	}
}

// moveAcross brings as many as it can of those that an area lacks into it, or sends away those that it has too many of.
// They pass along a chain of neighbours to one that can make up for it, as in a search for the greatest flow.
func (s *sharing) moveAcross(area int32, lacking int64) {
	for lacking != 0 {
		chain := s.chainFrom(area, lacking > 0)
		if chain == nil {
			return
		}
		end, n := chain[0], abs(lacking)
		finished := end >= 0 && s.areas[end].rank < s.areas[area].rank
		if lacking < 0 {
			if slices.Reverse(chain); finished {
				n = min(n, sum(s.open[end], countOf))
			}
		}
		for k := range chain[1:] {
			var movable int64
			for _, across := range s.between(chain[k], chain[k+1]) {
				movable += sum(across.in(chain[k]), countOf)
			}
			n = min(n, movable)
		}
		for k := range chain[1:] {
			s.move(chain[k], chain[k+1], n)
		}
		if lacking < 0 {
			n = -n
		}
		if lacking -= n; finished {
			s.split(s.open[end], sum(s.open[end], countOf)+n)
		}
	}
}

// chainFrom returns the shortest chain of neighbours that leads to an area from one that can give, or can take, or nil.
func (s *sharing) chainFrom(area int32, inwards bool) []int32 {
	reachedFrom := map[int32]int32{area: area}
	for queue := []int32{area}; len(queue) > 0; queue = queue[1:] {
		for _, across := range s.straddlers[queue[0]] {
			for _, p := range across {
				giver := p.zones
				if !inwards {
					giver = across.in(queue[0])
				}
				if _, seen := reachedFrom[p.area]; seen || sum(giver, countOf) == 0 {
					continue
				}
				reachedFrom[p.area], queue = queue[0], append(queue, p.area)
				if p.area < 0 || s.areas[p.area].rank > s.areas[area].rank ||
					inwards && s.open[p.area] != nil || sum(s.open[p.area], countOf) > 0 {
					chain := []int32{p.area}
					for at := p.area; at != area; at = reachedFrom[at] {
						chain = append(chain, reachedFrom[at])
					}
					return chain
				}
			}
		}
	}
	return nil
}

func (s *sharing) between(a, b int32) []straddler {
	return slices.DeleteFunc(slices.Clone(s.straddlers[a]), func(across straddler) bool { return across.in(b) == nil })
}

// move takes from every area that straddles the border of two, in proportion to what it has on the giving side.
func (s *sharing) move(from, to int32, n int64) {
	border := s.between(from, to)
	weights := make([]int64, len(border))
	for i, across := range border {
		weights[i] = sum(across.in(from), countOf)
	}
	for i, share := range allot.Apportion(n, weights) {
		spread(border[i].in(from), -share, countOf)
		spread(border[i].in(to), share, spaceOf)
	}
}
