package ecs

import (
	"iter"

	"github.com/borough/borough/internal/engine/storage"
)

// Sparse lets a query's chunks run across holes: rows that an [InPlace] type keeps from matching. Without it each hole
// ends a chunk, which is slow where there are many.
//
// A sparse chunk's columns, Entities and Len include its holes. Visit the other rows with [Chunk.Rows], and write to no hole.
// A union is sparse if any of its parts is.
func Sparse() Term { return Term{kind: sparseTerm} }

// Rows returns the index of each row that matches, in order. That is every row, unless the query is [Sparse].
func (c *Chunk) Rows() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, row := range c.rows() {
			if !yield(int(row)) {
				return
			}
		}
	}
}

func (c *Chunk) rows() []uint16 {
	if !c.runs.Holes {
		return storage.EveryRow[:c.Len()]
	}
	if c.listed == nil {
		c.listed = new(storage.RowList)
	}
	return c.runs.List(c.listed)
}

// watchHoles has checked mode find a write to a hole. Only in a parallel job is there no other way to reach one.
func (c *Chunk) watchHoles(col *storage.Column) {
	if c.ctx.mode != parallelMode || col.Size == 0 {
		return
	}
	next := 0
	for row := range c.Rows() {
		if row > next {
			c.ctx.worker.watchHole(col.Type, col.Bytes(col.Row(uint32(c.first+next)), row-next))
		}
		next = row + 1
	}
}
