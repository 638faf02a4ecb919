package ecs

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

// Chunk is a run of at most 1,024 consecutive rows of one table, all of which match a query until it is
// widened by [Chunk.Widen]. A type that the query names in [Optional] or [Any] is on all of its matching rows or on none.
type Chunk struct {
	// What is read for every chunk comes first, and so lies in few cache lines.
	first, end int
	version    *uint64
	// The first knownCount of known are columns of this table.
	knownCount int
	known      [8]knownColumn

	tickContext
	world *World
	// query is nil for the new rows of SpawnMany, where every handle is allowed.
	query *Query
	table *storage.Table
	// scope is that of the query's handles, or nil where every use needs checking in full. Allowed is the query's.
	scope   *accessSet
	allowed [writeAccess + 1]uint64
	runs    storage.Runs
	// firstWatch is where the watches of a loop's body start. Earlier ones belong to outer loops.
	firstWatch int
	// These are made when first needed. As pointers they leave a Chunk small and comparable.
	groups *groups
	listed *storage.RowList
}

// Len returns the number of rows.
func (c *Chunk) Len() int { return c.end - c.first }

// Entities returns the entity of each row. The slice must not be changed or kept.
func (c *Chunk) Entities() []Entity { return publicEntities(c.table.Entities[c.first:c.end:c.end]) }

func (c *Chunk) row(i int) uint32 {
	if uint(i) >= uint(c.Len()) {
		panic(fmt.Sprintf("ecs: row %d is outside a chunk of %d", i, c.Len()))
	}
	if !c.runs.Matches(uint32(c.first + i)) {
		panic(fmt.Sprintf("ecs: row %d of a widened chunk is a hole: visit only the rows that Widen returns", i))
	}
	return uint32(c.first + i)
}

// open points the chunk at a query, which may be nil.
func (c *Chunk) open(q *Query) {
	c.query, c.scope = q, nil
	c.runs.Stop()
	if q != nil && !c.world.checked {
		c.scope, c.allowed = c.world.accessOf(q.system), q.allowed
	}
}

// enter points the chunk at a table. With nil it lets go of the last one's memory.
func (c *Chunk) enter(table *storage.Table) {
	if c.table = table; c.knownCount > 0 {
		c.forget()
	}
}

//go:noinline
func (c *Chunk) forget() {
	clear(c.known[:c.knownCount])
	c.knownCount = 0
}

// knownColumn is a column that a handle has been allowed, in a table of several blocks. A loop over a block pushes everything else
// out of the L1 cache, so following the pointers again for each chunk would cost a tight loop a twentieth of its speed.
type knownColumn struct {
	handle *handle
	data   unsafe.Pointer
	// stamps is the first of its versions, or nil if it has only been read.
	stamps *uint64
}

func (c *Chunk) find(h *handle) *knownColumn {
	for i := range c.knownCount {
		if k := &c.known[uint(i)%uint(len(c.known))]; k.handle == h {
			return k
		}
	}
	return nil
}

// remember follows a use of a column.
func (c *Chunk) remember(h *handle, col *storage.Column, used access) {
	if c.scope == nil || col.Present != nil {
		return
	}
	k := c.find(h)
	if k == nil && c.knownCount < len(c.known) {
		k = &c.known[c.knownCount]
		k.handle, k.data = h, col.Data
		c.knownCount++
	}
	if k != nil && used == writeAccess {
		k.stamps = &col.Versions[0]
	}
}

// stamp is [Chunk.write] for a known column.
func (c *Chunk) stamp(k *knownColumn) {
	storage.StampShared((*uint64)(unsafe.Add(unsafe.Pointer(k.stamps), uint(c.first)/storage.BlockRows*8)), *c.version)
}

// rowsOf returns the chunk's part of a column that starts at data.
func rowsOf[T any](c *Chunk, data unsafe.Pointer) []T {
	return unsafe.Slice((*T)(unsafe.Add(data, uintptr(c.first)*unsafe.Sizeof(*new(T)))), c.Len())
}

// column returns the column of a handle that may be used on the chunk, or nil if the rows lack the type.
func (c *Chunk) column(h *handle, need access) (col *storage.Column) {
	inlined(func() {
		if h.scope != c.scope || h.bit&c.allowed[need] == 0 {
			c.checkAccess(h, need)
		}
		if col = h.typ.Column(c.table.ID); col != nil && !col.Has(uint32(c.first)) {
			col = nil
		}
	})
	return col
}

// checkAccess panics unless the handle may be used on the chunk.
func (c *Chunk) checkAccess(h *handle, need access) {
	q := c.query
	if q == nil || h.system != q.system || h.world != c.world {
		c.ctx.mustShareScope(h.world, h.system, h.typ.Name)
	}
	if q != nil && q.access.level(h.typ) < need {
		c.panicNotInQuery(h, need)
	}
	if c.world.checked && need == writeAccess {
		c.ctx.unwatch(h.typ)
		if col := c.present(h.typ); col != nil && c.runs.Widened && h.typ.Role == storage.Component {
			c.watchHoles(col)
		}
	}
}

// write stamps the chunk's block.
func (c *Chunk) write(col *storage.Column) {
	storage.StampShared(&col.Versions[uint(c.first)/storage.BlockRows], *c.version)
}

func (c *Chunk) present(t *storage.Type) *storage.Column {
	if col := t.Column(c.table.ID); col != nil && col.Has(uint32(c.first)) {
		return col
	}
	return nil
}

func (c *Chunk) panicNotInQuery(h *handle, need access) {
	kind := [...]string{"a", "a read", "a write"}[need]
	panicMisuse(fmt.Sprintf("the chunk's query has no such handle to %s: put %s handle in All, Any or Optional", h.typ.Name, kind))
}

func (c *Chunk) watch(t *storage.Type, p unsafe.Pointer, n int) { c.ctx.watch(t, p, n) }

// beginLoop returns the chunk for a loop. Until endLoop, direct structural changes are refused.
func (c *context) beginLoop() *Chunk {
	if c.guarded() {
		defer c.world.claim().Unlock()
	}
	ws := c.worker
	if ws.depth == len(ws.loops) {
		ws.loops = append(ws.loops, &Chunk{world: c.world})
	}
	chunk := ws.loops[ws.depth]
	chunk.ctx, chunk.version, chunk.firstWatch = c, c.version, len(ws.watches)
	ws.depth++
	if c.mode == directMode {
		c.world.loops++
	}
	return chunk
}

// endChunk follows each pass of a loop's body.
func (c *context) endChunk(chunk *Chunk) {
	if c.guarded() {
		c.checkChunk(chunk)
	}
}

func (c *context) checkChunk(chunk *Chunk) {
	defer c.world.claim().Unlock()
	ws := c.worker
	// One goroutine's loops nest. So if a later loop is still open, it is another's.
	if ws.loops[ws.depth-1] != chunk {
		panicMisuse(sharedWorld)
	}
	ws.verifyWatches(min(chunk.firstWatch, len(ws.watches)))
}

func (c *context) endLoop(chunk *Chunk) {
	ws := c.worker
	if c.guarded() {
		c.world.directUse.Lock()
		defer c.world.directUse.Unlock()
		// The loop is the last unless another goroutine's is open, which must keep its own chunk.
		at := slices.Index(ws.loops, chunk)
		copy(ws.loops[at:], ws.loops[at+1:ws.depth])
		ws.loops[ws.depth-1] = chunk
		ws.watches = ws.watches[:min(chunk.firstWatch, len(ws.watches))]
	}
	chunk.enter(nil)
	ws.depth--
	if c.mode == directMode {
		c.world.loops--
	}
}
