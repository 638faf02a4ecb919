package ecs

import (
	"iter"
	"slices"

	"github.com/borough/borough/internal/engine/storage"
)

// Query finds the entities that fit a description. It remembers its tables, so make it once and keep it. It is a
// [Condition], which holds when an entity matches, whatever the change filter.
//
// Entities come in the order of their tables' sorted component names, and then of their rows.
type Query struct {
	world  *World
	system *system
	filter storage.Filter
	access accessSet
	// allowed has, for each level of access, the bit of each type that the query gives it to.
	allowed [writeAccess + 1]uint64
	// named holds the types given by handle, and watched those of the change filter.
	named, watched []*storage.Type
	// lastLoop is the version at the end of the last direct loop, which holds until the world's contents are replaced.
	lastLoop, replacements uint64
}

// Query returns a query, for use between ticks, that matches the entities which fit all the terms.
func (w *World) Query(terms ...Term) *Query { return newQuery(w, terms) }

func (q *Query) names(t *storage.Type) bool { return slices.Contains(q.named, t) }

func (q *Query) owner() *World {
	if q == nil {
		return nil
	}
	return q.world
}

func (q *Query) holds() bool {
	q.filter.Refresh(q.world.store)
	return !q.filter.IsEmpty(storage.Always)
}

func (q *Query) rouses(system int) { q.world.store.WaitForMatch(&q.filter, &q.world.alarm, system) }

// open checks that the query may be used in a context, and returns the version since which its filter looks for changes.
func (q *Query) open(c *context) (since uint64) {
	if q.system != c.system || c.mode == directMode {
		c.mustShareScope(q.world, q.system, "a query")
		q.refresh(c)
	}
	for _, t := range q.watched {
		c.checkTypeAccess(t, readAccess)
	}
	switch {
	case c.system != nil:
		return c.system.since
	case q.replacements == q.world.replacements:
		return q.lastLoop
	}
	return storage.Always
}

func (q *Query) refresh(c *context) {
	if c.guarded() {
		defer c.world.claim().Unlock()
	}
	q.filter.Refresh(q.world.store)
}

// Count returns the number of entities that match.
func (q *Query) Count(in Context) int {
	since, n := q.open(in.context()), 0
	for i := range q.filter.Matches {
		n += q.filter.Matches[i].Count(since)
	}
	return n
}

// IsEmpty reports whether no entity matches.
func (q *Query) IsEmpty(in Context) bool {
	since := q.open(in.context())
	return q.filter.IsEmpty(since)
}

// AppendEntities appends the entities that match to list, and returns the result.
func (q *Query) AppendEntities(in Context, list []Entity) []Entity {
	since, stored := q.open(in.context()), storedEntities(list)
	for i := range q.filter.Matches {
		stored = q.filter.Matches[i].AppendEntities(stored, since)
	}
	return publicEntities(stored)
}

// Chunks returns the matching chunks, one after another on the caller's goroutine. The loop may be left at any point.
// In a parallel job it panics if the query has a write handle, or reads what the job writes.
func (q *Query) Chunks(in Context) iter.Seq[*Chunk] {
	return func(yield func(*Chunk) bool) { q.loop(in.context(), yield) }
}

func (q *Query) loop(ctx *context, yield func(*Chunk) bool) {
	since := q.open(ctx)
	for _, t := range q.access.types {
		ctx.checkTypeAccess(t, q.access.level(t))
	}
	c := ctx.beginLoop()
	defer ctx.endLoop(c)
	c.open(q)
	for i := range q.filter.Matches {
		m := &q.filter.Matches[i]
		if !m.Possible() {
			continue
		}
		c.enter(m.Table)
		for block := range m.Blocks(0, storage.Blocks(m.Table.Len())) {
			for c.runs.Start(m, block, since); c.runs.Next(); {
				c.first, c.end = c.runs.First, c.runs.End
				more := yield(c)
				ctx.endChunk(c)
				if !more {
					return
				}
			}
		}
	}
	if ctx.mode == directMode && len(q.watched) > 0 {
		store := q.world.store
		q.lastLoop, q.replacements = store.Version, q.world.replacements
		store.Version++
	}
}
