package ecs

import (
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

// BufferType is to buffers of T what [Type] is to components: it tests presence, and makes or records changes.
//
// Where a method needs the entity to be alive, or to have the buffer, and it is not so, a world panics and playback
// skips the command.
type BufferType[T any] struct{ presence }

// BufferOf returns a handle to buffers of T that declares no access.
func BufferOf[T any](s Scope) BufferType[T] {
	return BufferType[T]{presence{take[T](s, storage.Buffer, noAccess)}}
}

// Add gives e a buffer that holds the values, in place of any that it has.
func (b BufferType[T]) Add(to Target, e Entity, values ...T) {
	change(to, opAdd, b.h, e, nil, values...)
}

// AddEach adds the buffer to each of the entities, in order.
func (b BufferType[T]) AddEach(to Target, entities []Entity, values ...T) {
	if _, direct := to.target().(*World); direct {
		values = append([]T(nil), values...)
	}
	for _, e := range copyIfDirect(to, entities) {
		if b.h.typ.CopiedByCodec() {
			b.Add(to, e, unshared(b.h, values...)...)
		} else {
			b.Add(to, e, values...)
		}
	}
}

// AddAll adds the buffer to every entity that matches q when the change is made, whatever q's change filter.
func (b BufferType[T]) AddAll(to Target, q *Query, values ...T) {
	change(to, opAddAll, b.h, Entity{}, q, values...)
}

// Set replaces the elements of e's buffer. With no values it clears it.
func (b BufferType[T]) Set(to Target, e Entity, values ...T) {
	change(to, opSet, b.h, e, nil, values...)
}

// Append adds the values at the end of e's buffer.
func (b BufferType[T]) Append(to Target, e Entity, values ...T) {
	change(to, opAppend, b.h, e, nil, values...)
}

// Delete removes, for each of the values, the first element of e's buffer that is equal to it in content, if there is
// one. The rest keep their order.
func (b BufferType[T]) Delete(to Target, e Entity, values ...T) {
	change(to, opDelete, b.h, e, nil, values...)
}

// ReadBuffer is a handle that reads buffers of T.
type ReadBuffer[T any] struct{ BufferType[T] }

// ReadsBuffer is [Reads] for buffers of T.
func ReadsBuffer[T any](s Scope) ReadBuffer[T] {
	return ReadBuffer[T]{BufferType[T]{presence{take[T](s, storage.Buffer, readAccess)}}}
}

func (r ReadBuffer[T]) component() (*handle, access) { return r.h, readAccess }

// At returns the elements of the chunk's row i, which must not be changed, or nil if the type is optional and these rows
// lack it. It panics if the handle is not in the chunk's query.
func (r ReadBuffer[T]) At(c *Chunk, i int) []T {
	col := c.column(r.h, readAccess)
	if col == nil {
		return nil
	}
	return view[T](c.ctx, r.h.typ, col.Row(c.row(i)))
}

func view[T any](c *context, t *storage.Type, row unsafe.Pointer) []T {
	list := (*storage.List)(row)
	if c.world.checked {
		c.watch(t, t.Elements(list), int(list.Len))
	}
	return elements[T](t, list)
}

// Lookup returns a way to read any entity's buffer. It panics in a parallel job that writes buffers of T.
func (r ReadBuffer[T]) Lookup(in Context) BufferLookup[T] {
	c := in.context()
	c.checkAccess(r.h, readAccess)
	return BufferLookup[T]{r.h, c}
}

// WriteBuffer is a handle that reads and writes buffers of T. Its ReadBuffer field is the same handle, for reading only.
type WriteBuffer[T any] struct{ ReadBuffer[T] }

// WritesBuffer is [Writes] for buffers of T.
func WritesBuffer[T any](s Scope) WriteBuffer[T] {
	return WriteBuffer[T]{ReadBuffer[T]{BufferType[T]{presence{take[T](s, storage.Buffer, writeAccess)}}}}
}

func (w WriteBuffer[T]) component() (*handle, access) { return w.h, writeAccess }

// At returns the buffer of the chunk's row i, whose block counts as changed. It panics if the handle is not in the
// chunk's query, or if the type is optional and these rows lack it.
func (w WriteBuffer[T]) At(c *Chunk, i int) Buffer[T] {
	col := c.column(w.h, writeAccess)
	if col == nil {
		panicMisuse("this chunk has no " + w.h.typ.Name + ": test it with In first")
	}
	return Buffer[T]{w.h.typ, (*storage.List)(col.LendShared(c.row(i), *c.version))}
}

// Edit returns a way to change any entity's buffer.
func (w WriteBuffer[T]) Edit(in Exclusive) BufferEditor[T] {
	c := in.context()
	c.checkAccess(w.h, writeAccess)
	return BufferEditor[T]{w.h, c.version}
}

// BufferLookup reads buffers by entity. It is valid as long as the context that it came from.
type BufferLookup[T any] struct {
	h  *handle
	in *context
}

// Get returns the elements of e's buffer, which must not be changed, or nil if e is not alive or has none. The slice
// is valid until the buffer is changed or the next structural change.
func (l BufferLookup[T]) Get(e Entity) []T {
	c, row := l.h.store.Find(l.h.typ, e.id)
	if c == nil {
		return nil
	}
	return view[T](l.in, l.h.typ, c.Row(row))
}

// BufferEditor writes buffers by entity. It is valid as long as the context that it came from.
type BufferEditor[T any] struct {
	h       *handle
	version *uint64
}

// Get returns e's buffer, or false if e is not alive or has none. Its block counts as changed.
func (ed BufferEditor[T]) Get(e Entity) (Buffer[T], bool) {
	c, row := ed.h.store.Find(ed.h.typ, e.id)
	if c == nil {
		return Buffer[T]{}, false
	}
	return Buffer[T]{ed.h.typ, (*storage.List)(c.Lend(row, *ed.version))}, true
}
