package raptor

import (
	"iter"

	"github.com/borough/borough/internal/parallel"
)

const (
	// A bound is a number of units of 1<<unitBits seconds, rounded down. Farthest means that many or more.
	unitBits = 6
	farthest = 127
	// far is the most seconds that round to a bound.
	far = (farthest+1)<<unitBits - 1
	// blockStops fill a cache line.
	blockStops = 32
)

// cellsFor keeps the two tables to 10 MB, until that would make the cells too coarse to be of use. A cell for each stop would
// double the work of preparing a small town, and gain little.
func cellsFor(stops int) int { return min(max(2_500_000/max(stops, 1), 128), (stops+1)/2) }

// bounds holds the least that it could cost to ride from each stop to each cell, if every run were the fastest and nobody waited.
type bounds struct {
	// table is by block of stops and then by cell, so that a door's cells are close together.
	table         []block
	blocks, cells int
}

// block has two bounds for each of its stops: from leaving it on a vehicle, and from getting off there to change.
type block [2 * blockStops]uint8

func (b *bounds) of(block int32) []block { return b.table[int(block)*b.cells:] }

// leg is the way to a call from the one before: the least time that any run takes, and then stands there.
type leg struct {
	from, to   int32
	hop, dwell uint16
	// last is set on a pattern's last leg.
	last, noDropOff bool
}

// appendLegs adds a pattern's, from its last to its first.
func (r *route) appendLegs(legs []leg) []leg {
	for c := len(r.calls) - 1; c > 0; c-- {
		hop, dwell := int32(far), int32(far)
		for i := c; i < len(r.times); i += len(r.calls) {
			hop = min(hop, r.times[i].Arrives-r.times[i-1].Departs)
			dwell = min(dwell, r.times[i].Departs-r.times[i].Arrives)
		}
		legs = append(legs, leg{r.calls[c-1].Stop, r.calls[c].Stop, uint16(hop), uint16(dwell), c == len(r.calls)-1, r.calls[c].NoDropOff})
	}
	return legs
}

// costs holds seconds to each of 16 cells, in 15 bits of every 16, so that one pass over the network serves them all.
type costs struct{ a, b, c, d uint64 }

const (
	costsCells = 16
	eachCost   = 0x0001_0001_0001_0001
)

// least compares four numbers of 15 bits at once.
func least(x, y uint64) uint64 {
	const top = eachCost << 15
	over := (x | top) - y
	more := over & top
	return x - over&(more-more>>15)
}

func (x costs) plus(seconds uint64) costs {
	seconds *= eachCost
	return costs{x.a + seconds, x.b + seconds, x.c + seconds, x.d + seconds}
}

// lane returns the word that holds a cell's seconds, and their place in it.
func (x *costs) lane(cell int) (word *uint64, shift int) {
	return [...]*uint64{&x.a, &x.b, &x.c, &x.d}[cell/4], cell % 4 * 16
}

func (x *costs) units(cell int) uint8 {
	word, shift := x.lane(cell)
	return uint8(uint16(*word>>shift) >> unitBits)
}

// findBounds searches backwards from the cells, in a round for each ride.
func (n *network) findBounds(t *Timetable, legs []leg, workers int) {
	blocks := (t.stops + blockStops - 1) / blockStops
	n.bounds = bounds{make([]block, blocks*t.cells), blocks, t.cells}
	parallel.Batches(workers, t.cells, costsCells, func(_ int, batches iter.Seq2[int, int]) {
		leaving, off := make([]costs, t.stops), make([]costs, t.stops)
		for first, end := range batches {
			for i := range off {
				leaving[i], off[i] = costs{}.plus(far), costs{}.plus(far)
			}
			for range MostRides {
				for _, p := range t.places {
					if cell := int(p.cell); p.number != none && cell >= first && cell < end {
						word, shift := off[p.number].lane(cell - first)
						*word &^= far << shift
					}
				}
				addRide(legs, leaving, off)
				n.addChange(off, leaving, t.penalty)
			}
			for stop := range leaving {
				byCell, i := n.bounds.of(int32(stop / blockStops))[first:end], stop%blockStops*2
				for cell := range byCell {
					byCell[cell][i], byCell[cell][i+1] = leaving[stop].units(cell), off[stop].units(cell)
				}
			}
		}
	})
}

// addRide lowers the costs of leaving each stop, given those of getting off. It ignores NoPickUp, since they serve riders aboard too.
func addRide(legs []leg, leaving, off []costs) {
	beyond := costs{}.plus(far)
	var x costs
	for i := range legs {
		l := &legs[i]
		if l.last {
			x = beyond
		}
		y := &off[l.to]
		if l.noDropOff {
			y = &beyond
		}
		x = x.plus(uint64(l.dwell))
		x = costs{least(x.a, y.a), least(x.b, y.b), least(x.c, y.c), least(x.d, y.d)}.plus(uint64(l.hop))
		y = &leaving[l.from]
		*y = costs{least(x.a, y.a), least(x.b, y.b), least(x.c, y.c), least(x.d, y.d)}
	}
}

// addChange sets the costs of getting off at each stop to change.
func (n *network) addChange(off, leaving []costs, penalty int32) {
	for stop := range off {
		x := costs{}.plus(far)
		for _, w := range n.changes.of(int32(stop)) {
			y := leaving[w.Stop].plus(uint64(min(w.Seconds+penalty, far)))
			x = costs{least(x.a, y.a), least(x.b, y.b), least(x.c, y.c), least(x.d, y.d)}
		}
		off[stop] = x
	}
}
