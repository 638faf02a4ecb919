package raptor

import "encoding/binary"

// goal is the bounds to one query's last door: for each stop, the least over the cells from which the rider can walk there. It works
// them out a block at a time, as a search comes to them.
type goal struct {
	bounds *bounds
	cells  []goalCell
	// nearest is the shortest of the last walks. Bounds leave it out, so that it is not rounded.
	nearest int32
	// units is by stop. It is zero but for the blocks that known lists, in which every byte has its top bit set.
	units []bound
	known []int32
	// touched is written only so that the loads that make it are kept.
	touched uint8
}

// goalCell has the shortest walk from a cell to the door, in units.
type goalCell struct{ cell, walk int32 }

// bound is a stop's two bytes of a block.
type bound uint16

// leaving returns the least cost from the moment that a rider's vehicle leaves the stop.
func (b bound) leaving() int32 { return int32(b&farthest) << unitBits }

// changing returns the least cost from getting off there to take another.
func (b bound) changing() int32 { return int32(b>>8&farthest) << unitBits }

func (g *goal) aim(b *bounds, places []place, ends []Walk) {
	for _, i := range g.known {
		*g.block(i) = [blockStops]bound{}
	}
	g.bounds, g.cells, g.known, g.nearest = b, g.cells[:0], g.known[:0], longest
	for _, w := range ends {
		g.nearest = min(g.nearest, w.Seconds)
	}
next:
	for _, w := range ends {
		c := goalCell{places[w.Stop].cell, min((w.Seconds-g.nearest)>>unitBits, farthest)}
		for i := range g.cells {
			if have := &g.cells[i]; have.cell == c.cell {
				have.walk = min(have.walk, c.walk)
				continue next
			}
		}
		g.cells = append(g.cells, c)
	}
}

// leavingOnce is at(stop).leaving(), without the rest of the block, which most queries never need.
func (g *goal) leavingOnce(stop int32) int32 {
	units, byCell := int32(farthest), g.bounds.of(stop/blockStops)
	for _, c := range g.cells {
		units = min(units, int32(byCell[c.cell][uint32(stop)%blockStops*2])+c.walk)
	}
	return units << unitBits
}

func (g *goal) at(stop int32) bound {
	if b := g.units[stop]; b != 0 {
		return b
	}
	return g.learn(stop)
}

func (g *goal) block(i int32) *[blockStops]bound { return (*[blockStops]bound)(g.units[i*blockStops:]) }

const (
	eachUnit = 0x0101_0101_0101_0101
	topBits  = eachUnit << 7
)

// leastUnits compares eight bytes at once. Those of x have their top bits set, which do not count, and so do those of the result.
func leastUnits(x, y uint64) uint64 {
	over := x - y&^topBits
	more := over & topBits &^ y
	return x - over&(more-more>>7)
}

// learn is at, for a stop whose block is not yet known.
func (g *goal) learn(stop int32) bound {
	i := stop / blockStops
	g.known = append(g.known, i)
	byCell := g.bounds.of(i)
	// Asking for every cell's line first lets the waits for memory overlap.
	for _, c := range g.cells {
		g.touched |= byCell[c.cell][0]
	}
	var words [blockStops / 4]uint64
	for w := range words {
		words[w] = farthest*eachUnit | topBits
	}
	for _, c := range g.cells {
		from, walk := &byCell[c.cell], uint64(c.walk)*eachUnit
		for w := range words {
			words[w] = leastUnits(words[w], binary.LittleEndian.Uint64(from[8*w:])+walk)
		}
	}
	to := g.block(i)
	for w, word := range words {
		to[4*w], to[4*w+1], to[4*w+2], to[4*w+3] = bound(word), bound(word>>16), bound(word>>32), bound(word>>48)
	}
	return g.units[stop]
}
