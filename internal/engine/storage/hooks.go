package storage

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// Some types need more than their bytes moved when an entity gains or loses them: relations, shared values, and types that
// are watched. Every change calls gained and lost for those, and for no others. Watching must never alter the order of rows.

// Pool interns the values of a shared type, whose column holds indexes. Index 0 is the zero value, and is not counted.
type Pool interface {
	// Intern returns the index of a value, and counts one more use of it.
	Intern(value unsafe.Pointer) uint32
	// Value returns the address of the value that an index stands for.
	Value(index uint32) unsafe.Pointer
	Retain(index uint32)
	Release(index uint32)
	// Uses returns the number of uses of each index.
	Uses() []uint32
	// Recount follows a load. Restored follows a restore, and is given what Uses returned when the snapshot was taken.
	Recount()
	Restored(uses []uint32)
}

// SharedValue returns the value that a row of a type with a pool stands for.
func (t *Type) SharedValue(c *Column, row uint32) reflect.Value {
	return reflect.NewAt(t.Item.Shape.Go, t.Pool.Value(*(*uint32)(c.Row(row)))).Elem()
}

// Watcher is told of an entity and its row. It must not change the store's entities.
type Watcher func(e Entity, row unsafe.Pointer, destroyed bool)

// Watch sets what is told when an entity that is no prefab gains t, and when one loses it. Either may be nil. The row of a
// gain holds nothing yet, unless t is a relation.
func (s *Store) Watch(t *Type, gain, loss Watcher) {
	t.OnGain, t.OnLoss = gain, loss
	t.classify()
	for _, other := range s.Types {
		other.alone.forgetEdges()
	}
	for id, c := range t.Columns {
		if c != nil {
			s.Tables[id].classify()
		}
	}
}

func (t *Type) classify() {
	t.special = t.Local || t.Links != nil || t.Pool != nil || t.OnGain != nil || t.OnLoss != nil
}

func (t *Table) classify() {
	t.special = slices.DeleteFunc(slices.Concat(t.Columns, t.InPlace), func(c *Column) bool { return !c.Type.special })
	t.watched = slices.ContainsFunc(t.special, func(c *Column) bool { return c.Type.OnGain != nil })
	t.plainWords = !slices.ContainsFunc(t.Columns, func(c *Column) bool {
		return c.Type.special || c.Type.Role == Buffer || !c.fewWords()
	})
}

// gained follows e's getting a row of c, which holds zero or a copy of another entity's.
func (s *Store) gained(c *Column, e Entity, row unsafe.Pointer) {
	t := c.Type
	switch {
	case t.Links != nil:
		target := (*Entity)(row).Index
		if target == 0 {
			return // Put will follow
		}
		t.Links.attach(e.Index, target)
	case t.Pool != nil:
		t.Pool.Retain(*(*uint32)(row))
	}
	if t.OnGain != nil && !c.table.Prefab {
		t.OnGain(e, row, false)
	}
}

// lost precedes e's losing a row of c.
func (s *Store) lost(c *Column, e Entity, row unsafe.Pointer, destroyed bool) {
	t := c.Type
	if t.OnLoss != nil && !c.table.Prefab {
		t.OnLoss(e, row, destroyed)
	}
	switch {
	case t.Links != nil:
		t.Links.detach(e.Index)
	case t.Pool != nil:
		t.Pool.Release(*(*uint32)(row))
	}
}

// gainedRows follows the making of a table's rows from first on.
func (s *Store) gainedRows(t *Table, first uint32) {
	for _, c := range t.special {
		for row := first; int(row) < t.Len(); row++ {
			if c.Has(row) {
				s.gained(c, t.Entities[row], c.Row(row))
			}
		}
	}
}

// lostColumn precedes the loss of every value in a table's column.
func (s *Store) lostColumn(t *Table, c *Column, destroyed bool) {
	if !c.Type.special {
		return
	}
	for row, e := range t.Entities {
		if c.Has(uint32(row)) {
			s.lost(c, e, c.Row(uint32(row)), destroyed)
		}
	}
}

// Put is [Type.Assign] for e's row of any type. It takes a relation's target, which [Store.CanLink] must allow, and a shared
// type's value.
func (s *Store) Put(t *Type, e Entity, row, src unsafe.Pointer, n int) {
	switch {
	case t.Links != nil:
		s.Relink(t, e, row, *(*Entity)(src))
	case t.Pool != nil:
		index := (*uint32)(row)
		old := *index
		*index = t.Pool.Intern(src)
		t.Pool.Release(old)
	case t.Row.Size > 0:
		t.Assign(row, src, n)
	}
}

// PutCopy is [Store.Put] for a value that other entities are given too.
func (s *Store) PutCopy(t *Type, e Entity, row, src unsafe.Pointer, n int) {
	s.Put(t, e, row, src, n)
	s.unshareRow(t, row, nil)
}

// CopiedByCodec reports whether a value can be copied in full only by encoding and decoding it.
func (t *Type) CopiedByCodec() bool { return t.Shape.Opaque && t.Encode != nil && !t.Transient }

func (s *Store) unshareRow(t *Type, row unsafe.Pointer, remap EntityVisitor) {
	if t.CopiedByCodec() {
		values, n := t.Values(row)
		s.Unshare(t, values, n, remap)
	}
}

// Unshare gives n values of a type that is [Type.CopiedByCodec] their own maps and pointers. If remap is not nil it sees each
// entity in them. It is safe on any goroutine, and panics if the type cannot decode what it encodes.
func (s *Store) Unshare(t *Type, p unsafe.Pointer, n int, remap EntityVisitor) {
	w, r := Writer{remap: remap}, Reader{}
	for i := range n {
		value := t.Value.At(p, i)
		w.out = w.out[:0]
		t.Encode(value, &w)
		t.Value.Clear(value, 1)
		if err := t.decode(value, &r, w.out, s.VersionOf(t)); err != nil {
			panic(fmt.Sprintf("ecs: a value could not be copied, since Decode must accept what Encode writes: %v", err))
		}
	}
}
