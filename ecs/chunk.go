package ecs

import (
	"fmt"
	"unsafe"

	"github.com/borough/borough/internal/storage"
)

// Chunk is a run of at most 1,024 consecutive rows of one table, all of which match a query. A type that the query
// names in [Optional] or [Any] is on all of its rows or on none.
type Chunk struct {
	within
	world   *World
	version *uint64
	// query is nil for the new rows of SpawnMany, where every handle is allowed.
	query      *Query
	table      *storage.Table
	first, end int
	runs       storage.Runs
	// firstWatch is where the watches of a loop's body start. Earlier ones belong to outer loops.
	firstWatch int
}

// Len returns the number of rows.
func (c *Chunk) Len() int { return c.end - c.first }

// Entities returns the entity of each row. The slice must not be changed or kept.
func (c *Chunk) Entities() []Entity { return publicEntities(c.table.Entities[c.first:c.end:c.end]) }

func (c *Chunk) row(i int) uint32 {
	if uint(i) >= uint(c.Len()) {
		refuse(fmt.Sprintf("row %d is outside a chunk of %d", i, c.Len()))
	}
	return uint32(c.first + i)
}

// column returns the column of a handle that may be used on the chunk, or nil if the rows lack the type.
func (c *Chunk) column(h *handle, need access) *storage.Column {
	if q := c.query; q == nil || h.system != q.system || h.world != c.world || q.access.level(h.typ) < need {
		c.ctx.mustShareScope(h.world, h.system, h.typ.Name)
		if q != nil && q.access.level(h.typ) < need {
			c.refuseType(h, need)
		}
	}
	if need == writeAccess && c.world.checked {
		c.ctx.lane.forget(h.typ)
	}
	return c.present(h.typ)
}

func (c *Chunk) present(t *storage.Type) *storage.Column {
	if col := t.Column(c.table.ID); col != nil && col.Has(uint32(c.first)) {
		return col
	}
	return nil
}

func (c *Chunk) refuseType(h *handle, need access) {
	kind := [...]string{"a", "a read", "a write"}[need]
	refuse(fmt.Sprintf("the chunk's query has no such handle to %s: put %s handle in All, Any or Optional", h.typ.Name, kind))
}

func (c *Chunk) watch(t *storage.Type, p unsafe.Pointer, n int) { c.ctx.watch(t, p, n) }

// beginLoop returns the chunk for a loop over q. Until endLoop, direct structural changes are refused.
func (c *context) beginLoop(q *Query) *Chunk {
	l := c.lane
	if l.depth == len(l.loops) {
		l.loops = append(l.loops, &Chunk{world: c.world})
	}
	chunk := l.loops[l.depth]
	chunk.ctx, chunk.version, chunk.query, chunk.firstWatch = c, c.version, q, len(l.watches)
	l.depth++
	if c.mode == directMode {
		c.world.loops++
	}
	return chunk
}

// endChunk follows each pass of a loop's body.
func (c *context) endChunk(chunk *Chunk) {
	if len(c.lane.watches) > chunk.firstWatch && c.mode == directMode {
		c.lane.verifyWatches(chunk.firstWatch)
	}
}

func (c *context) endLoop() {
	c.lane.depth--
	if c.mode == directMode {
		c.world.loops--
		c.lane.watches = c.lane.watches[:c.lane.loops[c.lane.depth].firstWatch]
	}
}
