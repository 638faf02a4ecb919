package storage

import "math/bits"

// The functions here change which rows have an in-place type, and keep the counts and the summary true.

// summary has a bit for each of 64 blocks. It lets a filter pass over blocks without reading their rows' bits.
type summary struct {
	// some is set for a block in which a row is present, and full for one in which all 1,024 are.
	some, full uint64
}

func summaries(blocks int) int { return (blocks + 63) / 64 }

// Has reports whether a row holds a value.
func (c *Column) Has(row uint32) bool {
	return c.Present == nil || c.Present[row/64]&(1<<(row%64)) != 0
}

// Mark sets the presence bit of an in-place row that is absent.
func (c *Column) Mark(row uint32) {
	inlined(func() {
		word, block := &c.Present[row/64], row/BlockRows
		*word |= 1 << (row % 64)
		c.Count++
		c.Type.Count++
		c.Type.Gained.Fire()
		c.table.changed.Fire()
		if c.summary[block/64].some |= 1 << (block % 64); *word == ^uint64(0) {
			c.summariseBlock(int(block))
		}
	})
}

func (c *Column) unmark(row uint32) {
	inlined(func() {
		word, block := &c.Present[row/64], row/BlockRows
		*word &^= 1 << (row % 64)
		c.Count--
		c.Type.Count--
		c.table.changed.Fire()
		// The next word usually shows that a block which is not sparse has rows left.
		if c.summary[block/64].full &^= 1 << (block % 64); *word == 0 && c.Present[row/64^1] == 0 {
			c.summariseBlock(int(block))
		}
	})
}

func (c *Column) summariseBlock(block int) {
	some, all := uint64(0), ^uint64(0)
	for _, word := range c.blockMask(block) {
		some, all = some|word, all&word
	}
	s, bit := &c.summary[block/64], uint64(1)<<(block%64)
	s.some, s.full = s.some&^bit, s.full&^bit
	if some != 0 {
		s.some |= bit
	}
	if all == ^uint64(0) {
		s.full |= bit
	}
}

// summarise follows a direct write to the presence bits.
func (c *Column) summarise() {
	for block := range len(c.Present) / blockWords {
		c.summariseBlock(block)
	}
}

func (c *Column) markAll(rows int) {
	for w := 0; w*64 < rows; w++ {
		c.Present[w] = lowBits(rows - w*64)
	}
	c.Type.Count += rows - c.Count
	c.Count = rows
	c.summarise()
	c.Type.Gained.Fire()
	c.table.changed.Fire()
}

// emptyInPlace frees and zeroes every value of a table with the given number of rows.
func (c *Column) emptyInPlace(rows int) {
	if c.Count == 0 {
		return
	}
	for w := range c.summary {
		for blocks := c.summary[w].some; blocks != 0; blocks &= blocks - 1 {
			block := w*64 + bits.TrailingZeros64(blocks)
			c.erase(uint32(block*BlockRows), min(BlockRows, rows-block*BlockRows))
			*c.blockMask(block) = Mask{}
		}
		c.summary[w] = summary{}
	}
	c.Type.Count -= c.Count
	c.Count = 0
	c.table.changed.Fire()
}
