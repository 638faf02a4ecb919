package storage

import (
	"slices"
	"unsafe"
)

// BlockRows is the number of rows in a block, the unit of parallel work and of change versions.
const BlockRows = 1024

const blockWords = BlockRows / 64

// Blocks returns the number of blocks that hold the given number of rows.
func Blocks(rows int) int { return int(uint(rows+BlockRows-1) / BlockRows) }

// Column holds one type's values for the rows of one table.
type Column struct {
	Data unsafe.Pointer
	// Versions holds, for each block, the version of the last write to a value.
	Versions []uint64
	// Present is nil unless the type is in place. Then it has a bit for each row, in whole blocks.
	Present []uint64
	Memory
	// Loans is like Versions, for writes through an address that the program may keep. Read both with [Column.Version].
	Loans []uint64
	// Count is the number of bits set in Present.
	Count int
	Type  *Type
	// summary has an element for every 64 blocks of Present.
	summary   []summary
	table     *Table
	revisions revisions
}

// Row returns the address of a row.
func (c *Column) Row(row uint32) unsafe.Pointer { return unsafe.Add(c.Data, uintptr(row)*c.Size) }

// Write returns the address of a row, and stamps its block.
func (c *Column) Write(row uint32, version uint64) unsafe.Pointer {
	c.Versions[row/BlockRows] = version
	return c.Row(row)
}

// erase frees and zeroes the values in n rows, present or not.
func (c *Column) erase(row uint32, n int) {
	if c.Size == 0 {
		return
	}
	if c.Type.Role == Buffer {
		for i := range uint32(n) {
			c.Type.release((*List)(c.Row(row + i)))
		}
	}
	c.Clear(c.Row(row), n)
}

func (c *Column) resize(rows, capacity int) {
	c.Data = c.resized(c.Data, rows, capacity, c.stagger())
	blocks := Blocks(capacity)
	c.Versions, c.Loans = resized(c.Versions, blocks, blocks), resized(c.Loans, blocks, blocks)
	if c.Type.InPlace {
		c.Present = resized(c.Present, blocks*blockWords, blocks*blockWords)
		c.summary = resized(c.summary, summaries(blocks), summaries(blocks))
	}
}

// stagger returns how many bytes to leave before a large column. The allocator starts large arrays on a page, so the same row of
// each column would otherwise compete for one set of the cache, which holds only about eight lines.
func (c *Column) stagger() uintptr {
	const line, linesInPage = 64, 64
	place := len(c.table.Columns)
	if i, found := slices.BinarySearchFunc(c.table.Columns, c, byName); found {
		place = i
	}
	// Both steps are odd, so they reach every line before they repeat.
	return uintptr((5*place+13*int(c.table.ID))%linesInPage) * line
}
