package ecs

import (
	"fmt"
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

// Target is where a structural change goes. A [*World] makes it at once, and [*Commands] records it for later.
//
// A world refuses, with a panic, any change but Set and buffer edits inside a query loop, and every change during a tick.
type Target interface {
	Spawn(types ...Component) Entity
	SpawnPrefab(types ...Component) Entity
	Instantiate(root Entity, types ...Component) Entity
	InstantiateMany(copies []Entity, root Entity, types ...Component)
	Clone(e Entity) Entity
	Add(e Entity, types ...Component)
	Remove(e Entity, types ...Component)
	Destroy(e Entity)
	DestroyEach(entities []Entity)
	DestroyAll(q *Query)
	// target returns the world or the commands themselves, where a program's own type embeds them.
	target() Target
	Outbox
}

func (w *World) target() Target { return w }

// Spawn makes an entity that has each of the types: a [Value] as given, and for a plain handle the zero value. It panics if a
// link is refused.
func (w *World) Spawn(types ...Component) Entity {
	list := hidden(types)
	if e, _, _ := w.spawnDirect(nil, list); !e.IsNull() {
		return e
	}
	w.mustAllowChange("Spawn")
	return w.spawnWith(opSpawn, list)
}

// spawnDirect makes an entity with no staging, and says where it is. The first type, unless it is nil, has yet to be given
// its value. It returns the null entity, having done nothing, if the list or the world's state needs more care.
func (w *World) spawnDirect(first *storage.Type, list []Component) (_ Entity, table, row uint32) {
	if !w.canSkipChecks() {
		return Entity{}, 0, 0
	}
	b := w.direct.worker.bundles.find(w, first, list)
	if b == nil || !b.direct || b.links && !b.allowsLinks(w.store, list) {
		return Entity{}, 0, 0
	}
	e, table, row := w.store.Spawn(b.recipeIn(w.store))
	if b.values {
		b.write(w.store, e, table, row, true, list)
	}
	return Entity{e}, table, row
}

// SpawnMany makes n entities as [World.Spawn] does, but faster. If fill is not nil it is handed the new entities, chunk
// by chunk, and may take the column of any of the handles.
func (w *World) SpawnMany(n int, fill func(*Chunk), types ...Component) {
	w.mustAllowChange("SpawnMany")
	if n < 0 {
		panicMisuse(fmt.Sprintf("SpawnMany was asked for %d entities: give a count of 0 or more", n))
	}
	table := w.spawnManyWith(n, hidden(types))
	if fill == nil {
		return
	}
	c := w.direct.beginLoop()
	defer w.direct.endLoop(c)
	c.open(nil)
	c.enter(table)
	for c.first = table.Len() - n; c.first < table.Len(); c.first = c.end {
		c.end = min(table.Len(), (c.first/storage.BlockRows+1)*storage.BlockRows)
		fill(c)
		w.direct.endChunk(c)
	}
}

func (w *World) spawnManyWith(n int, types []Component) *storage.Table {
	defer w.endChange(w.beginChange())
	return spawnMany(w.store, n, w.stageDirect(opSpawn, Entity{}, types))
}

// Clone makes an entity with a copy of each of e's components, and with its targets but none of its sources. It
// panics if e is not alive.
func (w *World) Clone(e Entity) Entity {
	w.mustAllowChange("Clone")
	if w.checked {
		defer w.endChange(w.beginChange())
	}
	if !w.Alive(e) {
		panicMisuse(fmt.Sprintf("Clone of %v, which is not alive: test it with Alive first", e))
	}
	return Entity{w.store.Clone(e.id)}
}

// Destroy removes e and its components from the world, and unlinks or destroys its sources. It does nothing if e is not alive.
func (w *World) Destroy(e Entity) {
	if w.mustAllowChange("Destroy"); w.checked {
		w.DestroyEach([]Entity{e})
		return
	}
	w.store.Destroy(e.id)
}

// DestroyEach destroys the entities in order.
func (w *World) DestroyEach(entities []Entity) {
	w.mustAllowChange("DestroyEach")
	defer w.endChange(w.beginChange())
	for _, e := range w.copyEntities(entities) {
		w.store.Destroy(e.id)
	}
}

// DestroyAll destroys every entity that matches q, whatever its change filter.
func (w *World) DestroyAll(q *Query) {
	w.mustAllowChange("DestroyAll")
	w.mustOwn(q.world)
	defer w.endChange(w.beginChange())
	w.store.DestroyAll(&q.filter)
}

// copyEntities copies a list that may be a view of the world's own memory, which a structural change would move.
func (w *World) copyEntities(entities []Entity) []Entity {
	w.listed = append(w.listed[:0], entities...)
	return w.listed
}

func (w *World) mustOwn(owner *World) {
	if owner != w {
		panic("ecs: a handle or query of one world was used on another: take it from the world that it is used on")
	}
}

func (w *World) mustAllowChange(action string) {
	if w.running || w.loops > 0 {
		panic(directChangeMessage(action))
	}
}

//go:noinline
func directChangeMessage(action string) any {
	return "ecs: " + action + " was made directly while a query or a job runs: record it in Commands instead" + orSharedWorld
}

func (w *World) mustAllow(kind opKind, h *handle, q *Query) {
	w.mustOwn(h.world)
	if q != nil {
		w.mustOwn(q.world)
	}
	if w.running || w.loops > 0 && kind.structural() {
		panic(directChangeMessage(kind.String() + " of " + h.typ.Name))
	}
}

// apply makes a change that mustAllow has let through, with the n values at src.
func (w *World) apply(kind opKind, t *storage.Type, e Entity, q *Query, src unsafe.Pointer, n int) {
	if w.checked {
		w.checkDirectWrite(kind, t.Recorded(), src, n)
	}
	if !execute(w.store, kind, t, e.id, q, src, n) {
		panic(w.missing(kind, t, e))
	}
}

func (w *World) missing(kind opKind, t *storage.Type, e Entity) string {
	return "ecs: " + w.describeSkip(kind, t, e.id, testAlive)
}

// What to do about an entity that is not alive, for a direct change and for a command.
const (
	testAlive  = "test it with Alive first"
	useIfAlive = "if it may be destroyed before its barrier, record the change in Commands.IfAlive"
)

// describeSkip says why a change could not be made, and what to do about it.
func (w *World) describeSkip(kind opKind, t *storage.Type, e storage.Entity, ifDead string) string {
	what := kind.String()
	if t != nil {
		what += " of " + t.Name
	}
	if w.store.Locate(e) == nil {
		return fmt.Sprintf("%s on %v, which is not alive: %s", what, Entity{e}, ifDead)
	}
	return fmt.Sprintf("%s on %v, which has none: use Add, or test it with Has first", what, Entity{e})
}
