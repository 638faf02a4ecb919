package storage

import (
	"fmt"
	"reflect"
	"unsafe"
)

// Role says how a world holds the values of a type.
type Role uint8

// The roles of a type.
const (
	Component Role = iota
	Buffer
	Singleton
	// Relation is a component that holds the entity's target, and Shared one that holds an index into a [Pool].
	Relation
	Shared
)

func (r Role) String() string {
	return [...]string{"component", "buffer", "singleton", "relation", "shared value"}[r]
}

// Type is a registered type and the columns that hold its values.
type Type struct {
	// Columns is indexed by Table.ID. It may be shorter than the list of tables, and holds nil where a table has none.
	Columns []*Column
	// Row is the memory of one row of a column, and Value that of one value. They differ only for a buffer, whose row
	// is a [List] and whose values are its elements.
	Row, Value Memory
	Shape      *Shape

	// special is set if the type is local, or needs to hear of gains and losses.
	special bool
	// Links is set for a relation, and Pool for a shared type that the program knows.
	Links *Links
	Pool  Pool
	// OnGain and OnLoss are set by [Store.Watch].
	OnGain, OnLoss Watcher

	ID      int
	Name    string
	Aliases []string
	Module  string
	Role    Role
	// InPlace types are no part of an archetype. Transient ones have no value in a hash or a save.
	InPlace, Transient bool
	// Local types are both, and their presence too is left out of hashes, saves and the changes of other types.
	Local bool
	// Kept types came from a save and are unknown to the program. KeptVersion is the version that wrote their values.
	Kept        bool
	KeptVersion uint32
	// Encode and Decode are set for a type that encodes itself. They take the address of one value.
	Encode func(value unsafe.Pointer, w *Writer)
	Decode func(value unsafe.Pointer, r *Reader) error
	// CopyValue, if not nil, is how a snapshot copies a singleton.
	CopyValue func(dst, src unsafe.Pointer)

	// Count is the number of entities that have an in-place type.
	Count int
	// Single is the address of a singleton's value, which never changes, and Present whether it has one.
	Single  unsafe.Pointer
	Present bool
	// Gained fires when an entity gains an in-place type, when a singleton is set or removed, and when events reach a queue.
	Gained Signal

	// Item describes what commands record for the type, where that is not one of its own values: an event for the singleton
	// that queues them, or a value for a shared type. It has this type's ID, and is in no store.
	Item *Type

	// Inline is the number of elements that fit in a buffer's row.
	Inline int
	spills spills
	// alone is the recipe of this type and no other.
	alone Recipe
	// uses is a snapshot's copy of [Pool.Uses].
	uses []uint32
	// scratch is room for one value, once that has been needed.
	scratch unsafe.Pointer
	// undecided is set for a component that may yet turn out to be a buffer, and is the memory of a row if it does.
	undecided TypedMemory
}

// Describe returns a Type for T with its shape and memory filled in, ready to be named and registered.
func Describe[T any](role Role) *Type {
	return NewType(role, reflect.TypeFor[T](), typed[T]{}, typed[pointerRow[T]]{})
}

// Undecided returns a Type for T that is a component unless [Type.Decide] makes it a buffer.
func Undecided[T any]() *Type {
	t := Describe[T](Component)
	t.undecided = typed[pointerRow[T]]{}
	return t
}

// Decide settles the role of an undecided type, which has no column yet. It does nothing to another.
func (t *Type) Decide(role Role) {
	if t.undecided != nil && role == Buffer {
		t.Role = Buffer
		t.layOutBuffer(t.undecided)
	}
	t.undecided = nil
}

// NewType is [Describe] for a type that is known only at run time. The two TypedMemory values are used only if the type
// has pointers: one for the type, and one for a buffer's row, a struct of a [List] and an array of [PointerInline] values.
func NewType(role Role, goType reflect.Type, value, bufferRow TypedMemory) *Type {
	t := &Type{Role: role, Shape: ShapeOf(goType), Value: Memory{Size: goType.Size()}}
	if t.Shape.Pointers {
		t.Value.Typed = value
	}
	t.Row = t.Value
	if role == Buffer {
		t.layOutBuffer(bufferRow)
	}
	if role == Relation {
		t.Links = &Links{}
	}
	return t
}

// Register adds t to the store, where [Store.TypeFor] will find it by the key unless that is nil. It fails if the name or an
// alias is taken.
func (s *Store) Register(t *Type, key reflect.Type) error {
	names := append([]string{t.Name}, t.Aliases...)
	for _, name := range names {
		if other := s.byName[name]; other != nil {
			return fmt.Errorf("the name %q already belongs to %s", name, other.Shape.Go)
		}
	}
	for _, name := range names {
		s.byName[name] = t
	}
	if key != nil && s.byGo[key] == nil {
		s.byGo[key] = t
	}
	s.Include(t)
	if t.Item != nil {
		t.Item.ID, t.Item.Module, t.Item.Transient = t.ID, t.Module, t.Transient
	}
	return nil
}

// TypeFor returns the type registered for a Go type, or nil.
func (s *Store) TypeFor(goType reflect.Type) *Type { return s.byGo[goType] }

// TypeNamed returns the type that has the name or alias, or nil.
func (s *Store) TypeNamed(name string) *Type { return s.byName[name] }

// Recorded returns the description of the values that commands hold for the type.
func (t *Type) Recorded() *Type {
	if t.Item != nil {
		return t.Item
	}
	return t
}

// Column returns the type's column in a table, or nil.
func (t *Type) Column(table uint32) *Column {
	if uint(table) < uint(len(t.Columns)) {
		return t.Columns[table]
	}
	return nil
}

// Find returns the column and row of e's value, or a nil column if e is not alive or has none.
func (s *Store) Find(t *Type, e Entity) (*Column, uint32) {
	if uint(e.Index) < uint(len(s.Records)) {
		// A free slot needs no test of its own: table 0 has no columns.
		if r := s.Records[e.Index]; r.Gen == e.Gen && uint(r.Table) < uint(len(t.Columns)) {
			if c := t.Columns[r.Table]; c != nil && c.Has(r.Row) {
				return c, r.Row
			}
		}
	}
	return nil, 0
}

// Detach gives n values at p their own slices. Transient values are managed by the program, and are left shared.
func (t *Type) Detach(p unsafe.Pointer, n int) {
	if t.Shape.Slices && !t.Transient {
		for i := range n {
			t.Shape.Detach(t.Value.At(p, i))
		}
	}
}

// Assign replaces the contents of a row, or of a singleton, with a copy of the n values at src, which
// must lie elsewhere. Unless the type is a buffer, n is 1, or 0 for the zero value.
func (t *Type) Assign(row, src unsafe.Pointer, n int) {
	switch {
	case t.Role == Buffer:
		list := (*List)(row)
		t.Truncate(list, 0)
		t.Append(list, src, n)
	case n == 0:
		t.Value.Clear(row, 1)
	default:
		t.Value.Copy(row, src, 1)
		t.Detach(row, 1)
	}
}

// Values returns the address and the number of the values in a row: a buffer's elements, or else the row itself.
func (t *Type) Values(row unsafe.Pointer) (unsafe.Pointer, int) {
	if t.Role == Buffer {
		list := (*List)(row)
		return t.Elements(list), int(list.Len)
	}
	return row, 1
}

// SetPresent makes a singleton present or absent.
func (s *Store) SetPresent(t *Type, present bool) {
	if !present {
		t.Value.Clear(t.Single, 1)
	}
	t.Present = present
	t.Gained.Fire()
	s.Structure++
}
