package storage

import (
	"math/bits"
	"slices"
)

// Mask has a bit for each row of a block.
type Mask [blockWords]uint64

func (m *Mask) count() int {
	n := 0
	for _, word := range m {
		n += bits.OnesCount64(word)
	}
	return n
}

// lowBits returns a word with its lowest n bits set, for any n.
func lowBits(n int) uint64 { return 1<<uint(max(n, 0)) - 1 }

// fullMask has every bit set.
var fullMask = Mask(slices.Repeat([]uint64{^uint64(0)}, blockWords))

func (m *Mask) setFirst(n int) {
	if *m = fullMask; n < BlockRows {
		m[n/64] = lowBits(n % 64)
		clear(m[n/64+1:])
	}
}

func (c *Column) blockMask(block int) *Mask { return (*Mask)(c.Present[block*blockWords:]) }

type coverage uint8

const (
	noRows coverage = iota
	someRows
	allRows
)

// mask finds the matching rows of a block. They are in out only if it returns someRows.
func (m *Match) mask(out *Mask, block int, since uint64) coverage {
	result := noRows
	for i := range m.clauses {
		c := &m.clauses[i]
		if !m.changed(c, block, since) {
			continue
		}
		if len(c.All)+len(c.Any) == 0 && !m.anyInUse(c.None) {
			return allRows
		}
		if result == noRows {
			if m.clauseMask(out, c, block) {
				result = someRows
			}
			continue
		}
		var more Mask
		if m.clauseMask(&more, c, block) {
			for w, word := range &more {
				out[w] |= word
			}
		}
	}
	return result
}

func (m *Match) anyInUse(types []*Type) bool {
	for _, t := range types {
		if m.inUse(t) != nil {
			return true
		}
	}
	return false
}

func (m *Match) changed(c *Clause, block int, since uint64) bool {
	if len(c.Changed) == 0 || since == Always || m.Table.Version(block) > since {
		return true
	}
	for _, t := range c.Changed {
		if col := t.Column(m.Table.ID); col != nil && col.Version(block) > since {
			return true
		}
	}
	return false
}

// clauseMask fills rows, and reports whether any row fits.
func (m *Match) clauseMask(rows *Mask, c *Clause, block int) bool {
	if len(c.Any) == 0 {
		rows.setFirst(m.blockLen(block))
	} else {
		*rows = Mask{}
	}
	for _, t := range c.Any {
		if col := m.inUse(t); col != nil {
			for w, word := range col.blockMask(block) {
				rows[w] |= word
			}
		}
	}
	for _, t := range c.All {
		col := m.inUse(t)
		if col == nil {
			return false
		}
		for w, word := range col.blockMask(block) {
			rows[w] &= word
		}
	}
	for _, t := range c.None {
		if col := m.inUse(t); col != nil {
			for w, word := range col.blockMask(block) {
				rows[w] &^= word
			}
		}
	}
	return *rows != Mask{}
}

// Runs walks the runs of matching rows in one block.
type Runs struct {
	// First and End bound the current run, as rows of the table.
	First, End int
	// Widened is set if some rows between the two do not match. Listed is then the number that do, once they have been listed.
	Widened bool
	listed  int

	// whole is set if the one run, still to come, is the block. Otherwise next is the first row of the block that has yet to be
	// looked at, and rows holds those that match.
	whole      bool
	base, next int
	rows       Mask
	// cuts has a bit for each row that differs from the one before in a split type. MayWiden is set if the walk has no such type.
	cuts     Mask
	mayWiden bool
}

// Start begins the walk of a block.
func (r *Runs) Start(m *Match, block int, since uint64) {
	r.Stop()
	r.base, r.next, r.whole = block*BlockRows, BlockRows, false
	covered := allRows
	if !m.plain {
		covered = m.mask(&r.rows, block, since)
	}
	switch {
	case covered == noRows:
		return
	case covered == allRows && !m.anyInUse(m.split):
		r.whole, r.First, r.End = true, r.base, r.base+m.blockLen(block)
		return
	case covered == allRows:
		r.rows.setFirst(m.blockLen(block))
	}
	r.next, r.cuts, r.mayWiden = 0, Mask{}, true
	for _, t := range m.split {
		if col := m.inUse(t); col != nil {
			r.cuts.addEdges(col.blockMask(block))
			r.mayWiden = false
		}
	}
}

func (m *Mask) addEdges(of *Mask) {
	above := uint64(0)
	for w, word := range of {
		m[w] |= word ^ (word<<1 | above)
		above = word >> 63
	}
}

// Next moves to the next run, and reports whether there is one.
func (r *Runs) Next() bool {
	if r.whole {
		r.whole = false
		return true
	}
	if r.next >= BlockRows {
		return false
	}
	w := uint(r.next) / 64
	word := r.rows[w] >> (uint(r.next) % 64) << (uint(r.next) % 64)
	for ; word == 0; word = r.rows[w] {
		if w++; w == blockWords {
			return false
		}
	}
	first := uint(bits.TrailingZeros64(word))
	r.First = r.base + int(w*64+first)
	// The run ends at the first later row that does not match, or is cut off.
	for word = (^r.rows[w] | r.cuts[w]) & (^uint64(1) << (first % 64)); word == 0; word = ^r.rows[w] | r.cuts[w] {
		if w++; w == blockWords {
			r.next, r.End = BlockRows, r.base+BlockRows
			return true
		}
	}
	r.next = int(w*64) + bits.TrailingZeros64(word)
	r.End = r.base + r.next
	return true
}

// Stop ends the walk, so that there is no run to widen.
func (r *Runs) Stop() { r.Widened, r.mayWiden = false, false }

// Widen makes one run of the current one and all that follow it in the block, if only holes part them. It reports whether the
// run has holes.
func (r *Runs) Widen() bool {
	if !r.mayWiden || r.Widened {
		return r.Widened
	}
	last := blockWords - 1
	for r.rows[last] == 0 {
		last--
	}
	if end := r.base + last*64 + bits.Len64(r.rows[last]); end > r.End {
		first := r.First - r.base
		r.rows[first/64] &^= lowBits(first % 64)
		r.End, r.Widened, r.listed, r.next = end, true, 0, BlockRows
	}
	return r.Widened
}

// Matches reports whether a row of the table, which lies in the current run, is no hole.
func (r *Runs) Matches(row uint32) bool {
	return !r.Widened || r.rows[row/64%blockWords]&(1<<(row%64)) != 0
}
