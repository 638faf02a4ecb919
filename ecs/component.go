package ecs

import (
	"slices"
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

// Type is a handle to a component type that gives no access to values, and so makes no system wait. It tests presence,
// and makes or records changes. [Read] and [Write] can do all that it does.
//
// Values are copied in together with the slices that they hold, so no two components share memory except through
// pointers and maps. Where the engine gives one value to several entities, as in AddAll and Clone, it copies those too,
// through the type's [Encoder].
type Type[T any] struct{ presence }

// TypeOf returns a handle to T that declares no access.
func TypeOf[T any](s Scope) Type[T] {
	return Type[T]{presence{take[T](s, storage.Component, noAccess)}}
}

// Spawn makes an entity that has the value, and the other types as [World.Spawn] gives them. From [Commands] it returns a
// placeholder.
func (t Type[T]) Spawn(to Target, value T, others ...Component) Entity {
	h, rest := t.h, hidden(others)
	if w, direct := to.(*World); direct && w == h.world {
		if e, table, row := w.spawnDirect(h.typ, rest); !e.IsNull() {
			put(h.typ, unsafe.Add(h.typ.Columns[table].Data, uintptr(row)*unsafe.Sizeof(value)), value)
			return e
		}
	} else if c, recorded := to.(*Commands); recorded && c.world == h.world {
		if b := c.worker.bundles.find(c.world, h.typ, rest); b != nil && b.packed {
			e, record := c.recordPackedSpawn(b), c.newRecord(b)
			*(*T)(record) = value
			b.pack(record, rest)
			return e
		}
	}
	return spawnValue(to.target(), t.Of(value), rest)
}

func spawnValue[T any](to Target, first Value[T], others []Component) Entity {
	if c, recorded := to.(*Commands); recorded {
		var one [1]Entity
		staged := len(c.parts)
		first.stagePart(c)
		o := c.recordSpawn(opSpawn, one[:], Entity{}, others)
		o.first, o.count = uint32(staged), o.count+1
		return one[0]
	}
	w, _ := to.(*World)
	w.mustAllow(opSpawn, first.h, nil)
	defer w.endChange(w.beginChange())
	first.stagePart(w.staging)
	return w.spawnStaged(opSpawn, others)
}

// Add gives e the value, in place of any that it has. If e is not alive, a world panics and playback skips the command.
func (t Type[T]) Add(to Target, e Entity, value T) {
	h := t.h
	if w, direct := to.(*World); direct && w == h.world && w.canSkipChecks() {
		row := h.store.Add(h.typ, e.id)
		if row == nil {
			panic(w.missing(opAdd, h.typ, e))
		}
		put(h.typ, row, value)
		return
	}
	c, recorded := to.(*Commands)
	if !recorded || !h.typ.Packable() {
		change(to, opAdd, h, e, nil, value)
		return
	}
	if c.world.mustOwn(h.world); unsafe.Sizeof(value) == 0 && h.typ.InPlace {
		c.recordRun(opAddTag, uint32(h.typ.ID), e)
		return
	}
	b := c.worker.bundles.root(h.typ)
	c.recordTarget(opAddPacked, b, e)
	*(*T)(c.newRecord(b)) = value
}

// Set replaces e's value. If e is not alive or has none, a world panics and playback skips the command.
func (t Type[T]) Set(to Target, e Entity, value T) {
	h := t.h
	if w, direct := to.(*World); direct && w == h.world && w.canSkipChecks() {
		c, row := h.store.Find(h.typ, e.id)
		if c == nil {
			panic(w.missing(opSet, h.typ, e))
		}
		put(h.typ, c.Write(row, h.store.Version), value)
		return
	}
	change(to, opSet, h, e, nil, value)
}

// AddEach adds the value to each of the entities, in order.
func (t Type[T]) AddEach(to Target, entities []Entity, value T) {
	if c, recorded := to.(*Commands); recorded && unsafe.Sizeof(value) == 0 && t.h.typ.InPlace {
		c.world.mustOwn(t.h.world)
		c.recordRunEach(opAddTag, uint32(t.h.typ.ID), entities)
		return
	}
	for _, e := range copyIfDirect(to, entities) {
		if t.h.typ.CopiedByCodec() {
			t.Add(to, e, unshared(t.h, value)[0])
		} else {
			t.Add(to, e, value)
		}
	}
}

// unshared returns copies of values that encode themselves, which share no map or pointer with them.
func unshared[T any](h *handle, values ...T) []T {
	own := slices.Clone(values)
	h.store.Unshare(h.typ, unsafe.Pointer(unsafe.SliceData(own)), len(own), nil)
	return own
}

// AddAll adds the value to every entity that matches q when the change is made, whatever q's change filter.
func (t Type[T]) AddAll(to Target, q *Query, value T) { change(to, opAddAll, t.h, Entity{}, q, value) }

// canSkipChecks reports whether a direct change needs none of the checks in apply.
func (w *World) canSkipChecks() bool { return !w.running && w.loops == 0 && !w.checked }

func put[T any](t *storage.Type, row unsafe.Pointer, value T) {
	*(*T)(row) = value
	// The size is known to the compiler, which drops the test for a type too small to hold a slice.
	if unsafe.Sizeof(value) >= unsafe.Sizeof([]byte{}) && t.Shape.Slices {
		t.Detach(row, 1)
	}
}

// change makes or records a change to one type.
func change[T any](to Target, kind opKind, h *handle, e Entity, q *Query, values ...T) {
	to = to.target()
	if c, recorded := to.(*Commands); recorded {
		o := c.record(kind, h, e)
		if q != nil {
			c.attach(o, q)
		}
		o.count = uint32(len(values))
		o.first, _ = stage(c, h.typ.Recorded(), values)
		return
	}
	w, _ := to.(*World)
	w.mustAllow(kind, h, q)
	defer w.endChange(w.beginChange())
	// The values are copied first, since they may be a view of a row that the change will move.
	_, staged := stage(w.staging, h.typ.Recorded(), values)
	w.apply(kind, h.typ, e, q, staged, len(values))
}

// stage copies values into c, and returns the position and address of the first.
func stage[T any](c *Commands, t *storage.Type, values []T) (uint32, unsafe.Pointer) {
	if len(values) == 0 || t.Value.Size == 0 {
		return 0, unsafe.Pointer(&c.none)
	}
	v := c.valuesOf(t)
	first := v.Len()
	p := v.Extend(&t.Value, len(values))
	if len(values) == 1 {
		put(t, p, values[0])
	} else {
		copy(unsafe.Slice((*T)(p), len(values)), values)
		t.Detach(p, len(values))
	}
	return uint32(first), p
}

// Read is a handle that reads a component type.
type Read[T any] struct{ Type[T] }

// Reads returns a handle that reads T. The system's jobs will wait for earlier writers of T.
func Reads[T any](s Scope) Read[T] {
	return Read[T]{Type[T]{presence{take[T](s, storage.Component, readAccess)}}}
}

func (r Read[T]) component() (*handle, access) { return r.h, readAccess }

// Column returns the chunk's values, which must not be changed, or nil if the type is optional and these rows lack it.
// The slice is valid until the callback or loop body ends. Column panics if the handle is not in the chunk's query.
func (r Read[T]) Column(c *Chunk) []T {
	h := r.h
	if k := c.find(h); k != nil {
		return rowsOf[T](c, k.data)
	}
	col := c.column(h, readAccess)
	if col == nil {
		return nil
	}
	if c.world.checked {
		c.watch(h.typ, col.Row(uint32(c.first)), c.Len())
	} else if len(col.Versions) > 1 {
		c.remember(h, col, readAccess)
	}
	return rowsOf[T](c, col.Data)
}

// readColumn reads a column as values of T, which must be how it is stored.
func readColumn[T any](h *handle, c *Chunk) []T { return Read[T]{Type[T]{presence{h}}}.Column(c) }

// Lookup returns a way to read any entity's value. It panics in a parallel job that writes T.
func (r Read[T]) Lookup(in Context) Lookup[T] {
	in.context().checkAccess(r.h, readAccess)
	return Lookup[T]{r.h.store, r.h.typ}
}

// Write is a handle that reads and writes a component type. Its Read field is the same handle, for reading only.
type Write[T any] struct{ Read[T] }

// Writes returns a handle that writes T. The system's jobs will wait for earlier readers and writers of T.
func Writes[T any](s Scope) Write[T] {
	return Write[T]{Read[T]{Type[T]{presence{take[T](s, storage.Component, writeAccess)}}}}
}

func (w Write[T]) component() (*handle, access) { return w.h, writeAccess }

// Column is like [Read.Column], but the values may be changed. The chunk's block counts as changed.
func (w Write[T]) Column(c *Chunk) []T {
	if k := c.find(w.h); k != nil && k.stamps != nil {
		c.stamp(k)
		return rowsOf[T](c, k.data)
	}
	col := c.column(w.h, writeAccess)
	if col == nil {
		return nil
	}
	if c.write(col); len(col.Versions) > 1 {
		c.remember(w.h, col, writeAccess)
	}
	return rowsOf[T](c, col.Data)
}

// Edit returns a way to change any entity's value.
func (w Write[T]) Edit(in Exclusive) Editor[T] {
	c := in.context()
	c.checkAccess(w.h, writeAccess)
	return Editor[T]{w.h.store, w.h.typ, c.version}
}

// Lookup reads components by entity. It is valid as long as the context that it came from.
type Lookup[T any] struct {
	store *storage.Store
	typ   *storage.Type
}

// Get returns e's value, or the zero value and false if e is not alive or has none.
func (l Lookup[T]) Get(e Entity) (value T, ok bool) {
	inlined(func() {
		// This is Store.Find, spelt out so that its result need not be tested again.
		if records, slot := l.store.Records, uint(e.id.Index); slot < uint(len(records)) {
			if r, columns := &records[slot], l.typ.Columns; r.Gen == e.id.Gen && uint(r.Table) < uint(len(columns)) {
				if c := columns[r.Table]; c != nil && c.Has(r.Row) {
					value, ok = *(*T)(unsafe.Add(c.Data, uintptr(r.Row)*unsafe.Sizeof(value))), true
				}
			}
		}
	})
	return value, ok
}

// inlined calls f. The inliner counts a function literal as cheap, so a lookup written as one fits the inlining budget, and
// the literal is then inlined in its turn. With no call in a loop of lookups, more cache misses overlap.
func inlined(f func()) { f() }

// Editor writes components by entity. It is valid as long as the context that it came from.
type Editor[T any] struct {
	store   *storage.Store
	typ     *storage.Type
	version *uint64
}

// Get returns a pointer to e's value, or nil if e is not alive or has none. The pointer is valid until the next
// structural change, and e's block counts as changed.
func (ed Editor[T]) Get(e Entity) (value *T) {
	inlined(func() {
		if c, row := ed.store.Find(ed.typ, e.id); c != nil {
			value = (*T)(lend(c, row, *ed.version))
		}
	})
	return value
}

// lend lets generic code inline the method. That is compiled in its user's package, which can inline a method of storage only if
// this package has done so.
func lend(c *storage.Column, row uint32, version uint64) unsafe.Pointer { return c.Lend(row, version) }
