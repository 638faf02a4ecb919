package ecs

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

// Widen extends the chunk over the query's later chunks in its block, which are then not visited again, and returns the index of
// each row that matches. It is for tight loops past many holes: rows that an [InPlace] type keeps from matching, each of
// which would otherwise end a chunk.
//
// Call it before taking a column. From then on the chunk's columns, Entities and Len include the holes, which must be neither
// written nor counted. The chunk stays as it is in a job with a [Job.Grain], and in a table that has some of an in-place type
// which the query names in [Optional] or [Any].
func (c *Chunk) Widen() iter.Seq[int] {
	rows := c.widen()
	return func(yield func(int) bool) {
		for _, row := range rows {
			if !yield(int(row)) {
				return
			}
		}
	}
}

func (c *Chunk) widen() []uint16 {
	if !c.runs.Widen() {
		return storage.EveryRow[:c.Len()]
	}
	if c.end = c.runs.End; c.listed == nil {
		c.listed = new(storage.RowList)
	}
	return c.runs.List(c.listed)
}

// watchHoles has checked mode find a write to a hole. Outside a parallel job the same code may write any entity's value by other
// means, so only holes that have no value are watched.
func (c *Chunk) watchHoles(col *storage.Column) {
	if c.ctx.guarded() {
		defer c.world.claim().Unlock()
	}
	ws := c.ctx.worker
	for row, checked := uint32(c.first), false; int(row) < c.end && col.Size > 0; row++ {
		if c.runs.Matches(row) || c.ctx.mode != parallelMode && col.Has(row) {
			continue
		}
		// A column is often asked for again and again.
		if !checked && slices.ContainsFunc(ws.watches, func(w watch) bool { return unsafe.SliceData(w.bytes) == (*byte)(col.Row(row)) && w.hole }) {
			return
		}
		checked = true
		ws.watchHole(col.Type, col.Bytes(col.Row(row), 1))
	}
}
