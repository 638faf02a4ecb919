package ecs

import (
	"fmt"
	"hash/crc32"
	"sync"
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

const sharedWorld = "a world was used by several goroutines at once, even if only to read: " +
	"give it to one at a time, or read it from a Parallel job"

// claim locks what direct use of a checked world writes to, and panics if another goroutine has it. The only code of the
// program's that runs under the lock is Encode and Decode.
func (w *World) claim() *sync.Mutex {
	if !w.directUse.TryLock() {
		panicMisuse(sharedWorld)
	}
	return &w.directUse
}

// beginChange claims a checked world for a direct change, and reports whether it has. During a tick the change is about to be
// refused, with a better message.
func (w *World) beginChange() (claimed bool) {
	if !w.checked || w.running {
		return false
	}
	w.claim()
	w.changing.Store(true)
	return true
}

// endChange drops the staged values, and gives up the claim.
func (w *World) endChange(claimed bool) {
	if w.staging.reset(); claimed {
		w.changing.Store(false)
		w.directUse.Unlock()
	}
}

// mustNotBeChanging is for uses that write nothing, and so may overlap one another but no change.
func (w *World) mustNotBeChanging() {
	if w.changing.Load() {
		panicMisuse(sharedWorld)
	}
}

// orSharedWorld ends a message about a mistake that looks the same when another goroutine has the world.
const orSharedWorld = "; or, if several goroutines use the world, give it to one at a time"

// guarded reports whether the context must claim the world.
func (c *context) guarded() bool { return c.world.checked && c.mode == directMode }

// watch is memory that a read handle returned in checked mode, and its checksum at the time.
type watch struct {
	typ   *storage.Type
	bytes []byte
	sum   uint32
	// hole is set for rows of a widened chunk that do not match.
	hole bool
}

func (ws *workerState) watchHole(t *storage.Type, bytes []byte) {
	ws.watches = append(ws.watches, watch{t, bytes, crc32.ChecksumIEEE(bytes), true})
}

// watch records the checksum of n values at p, unless the same code also has a write handle and so may change them.
func (c *context) watch(t *storage.Type, p unsafe.Pointer, n int) {
	switch c.mode {
	case directMode:
		defer c.world.claim().Unlock()
		if c.world.loops == 0 || c.world.taken.level(t) == writeAccess {
			return
		}
	case parallelMode:
		if c.writing != nil && c.writing.level(t) == writeAccess {
			return
		}
	case updateMode, singleMode:
		if c.system.access.level(t) == writeAccess && (c.limited == nil || c.limited.access.level(t) == writeAccess) {
			return
		}
	}
	bytes, ws := t.Value.Bytes(p, n), c.worker
	// A singleton is often asked for again and again.
	for _, w := range ws.watches[max(0, len(ws.watches)-4):] {
		if unsafe.SliceData(w.bytes) == (*byte)(p) && len(w.bytes) == len(bytes) {
			return
		}
	}
	ws.watches = append(ws.watches, watch{t, bytes, crc32.ChecksumIEEE(bytes), false})
}

// unwatch stops watching a type, because it is now being written through a write handle.
func (c *context) unwatch(t *storage.Type) {
	if c.world.running {
		return
	}
	defer c.world.claim().Unlock()
	c.worker.unwatch(t)
}

func (ws *workerState) unwatch(t *storage.Type) {
	for i, w := range ws.watches {
		if w.typ == t {
			ws.watches[i] = watch{} // the checksum of no bytes is 0, so this always passes
		}
	}
}

// verifyWatches checks and ends the watches from the given one on.
func (ws *workerState) verifyWatches(first int) {
	watches := ws.watches[first:]
	ws.watches = ws.watches[:first]
	defer clear(watches)
	for _, w := range watches {
		switch {
		case crc32.ChecksumIEEE(w.bytes) == w.sum:
		case w.hole:
			panicMisuse(w.typ.Name + " was changed in a hole of a widened chunk: write only to the rows that Widen returns")
		default:
			panicMisuse(w.typ.Name + " was changed through a read handle: take a write handle")
		}
	}
}

// placeholderFinder notes whether any entity that it visits is a placeholder.
type placeholderFinder struct{ found bool }

func (f *placeholderFinder) VisitEntity(e *storage.Entity) { f.found = f.found || e.IsPlaceholder() }

// checkDirectWrite is for a change that has claimed the world.
func (w *World) checkDirectWrite(kind opKind, t *storage.Type, src unsafe.Pointer, n int) {
	w.direct.worker.unwatch(t)
	if !t.Shape.Entities {
		return
	}
	var f placeholderFinder
	if t.Shape.EachEntity(src, n, &f); f.found {
		panicMisuse(fmt.Sprintf("%v of %s was given a placeholder: record the change in the Commands that made it", kind, t.Name))
	}
}

// findEscaped looks for a placeholder in the types that s writes, in the blocks written since the given version.
func (w *World) findEscaped(s *system, in *accessSet, since uint64) error {
	for _, t := range in.types {
		if in.level(t) == writeAccess && t.Shape.Entities && w.holdsPlaceholder(t, since) {
			return fmt.Errorf("ecs: %sa placeholder escaped into %s: record the value in the Commands that made it", s.prefix(), t.Name)
		}
	}
	return nil
}

func (w *World) holdsPlaceholder(t *storage.Type, since uint64) bool {
	var f placeholderFinder
	if t.Present {
		t.Shape.EachEntity(t.Single, 1, &f)
	}
	for id, c := range t.Columns {
		if c == nil {
			continue
		}
		rows := w.store.Tables[id].Len()
		for first := 0; first < rows; first += storage.BlockRows {
			if c.Version(first/storage.BlockRows) < since {
				continue
			}
			for row := first; row < min(rows, first+storage.BlockRows); row++ {
				values, n := t.Values(c.Row(uint32(row)))
				t.Shape.EachEntity(values, n, &f)
			}
		}
	}
	return f.found
}
