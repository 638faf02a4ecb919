package storage

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// Table holds the entities of one archetype.
type Table struct {
	// Entities has one element for each row. Its capacity is the table's.
	Entities []Entity
	// Versions holds, for each block, the version of the last structural change to one of its rows. That counts as a
	// write to every column. Read it with [Table.Version].
	Versions []uint64
	ID       uint32
	// Columns is the archetype, in name order.
	Columns []*Column
	// InPlace holds, in name order, a column for each in-place type that a row has ever had. Which of these exist depends
	// on past changes and is not saved, so one whose Count is 0 must behave as if it were absent.
	InPlace []*Column
	// sized holds those of Columns that take up memory.
	sized   []*Column
	buffers bool
	// plainWords is set if every column is of [Memory.fewWords], and none is special or a buffer. Then dropped has each of
	// sized, with no pair.
	plainWords bool
	dropped    wordColumns
	// watched is set if a column has a watcher of gains. Nothing else is told of a row that holds zeros.
	watched bool
	// Prefab is set if the archetype has the tag of prefabs.
	Prefab bool
	// special holds the columns, in place or not, whose types are.
	special []*Column
	// changed fires when it gains a row, or a row gains or loses an in-place type.
	changed Signal
	// departure is 0 unless a [Batch] has yet to move its values. Then it is the number of its departure, or receiving.
	departure int
	revisions revisions
	growth    growth
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.Entities) }

func byName(a, b *Column) int { return cmp.Compare(a.Type.Name, b.Type.Name) }

func compareTables(a, b *Table) int { return slices.CompareFunc(a.Columns, b.Columns, byName) }

// TableFor returns the table for an archetype, and makes it if need be. The types may repeat and come in any order, and
// in-place ones are ignored.
func (s *Store) TableFor(types []*Type) *Table {
	types = slices.DeleteFunc(slices.Clone(types), func(t *Type) bool { return t.InPlace })
	slices.SortFunc(types, func(a, b *Type) int { return cmp.Compare(a.Name, b.Name) })
	types = slices.Compact(types)
	var key []byte
	for _, t := range types {
		key = binary.AppendUvarint(key, uint64(t.ID))
	}
	if table := s.byKey[string(key)]; table != nil {
		return table
	}
	table := &Table{ID: uint32(len(s.Tables)), Prefab: slices.ContainsFunc(types, func(t *Type) bool { return t.Name == PrefabName })}
	for _, t := range types {
		c := table.newColumn(t)
		table.Columns = append(table.Columns, c)
		if c.Size > 0 {
			table.sized = append(table.sized, c)
			table.dropped.add(columnPair{from: c})
		}
		table.buffers = table.buffers || t.Role == Buffer
	}
	table.classify()
	s.byKey[string(key)] = table
	s.Tables = append(s.Tables, table)
	at, _ := slices.BinarySearchFunc(s.Ordered, table, compareTables)
	s.Ordered = slices.Insert(s.Ordered, at, table)
	s.newTable.Fire()
	return table
}

func (t *Table) newColumn(typ *Type) *Column {
	c := &Column{Memory: typ.Row, Type: typ, table: t}
	c.resize(0, cap(t.Entities))
	typ.Columns = extendTo(typ.Columns, t.ID)
	typ.Columns[t.ID] = c
	return c
}

// extendTo extends s with zeros until it has an element i.
func extendTo[T any](s []T, i uint32) []T {
	if short := int(i) + 1 - len(s); short > 0 {
		return append(s, make([]T, short)...)
	}
	return s
}

// InPlaceColumn returns the table's column for an in-place type, and makes it if need be.
func (t *Table) InPlaceColumn(typ *Type) *Column {
	if c := typ.Column(t.ID); c != nil {
		return c
	}
	c := t.newColumn(typ)
	at, _ := slices.BinarySearchFunc(t.InPlace, c, byName)
	t.InPlace = slices.Insert(t.InPlace, at, c)
	t.classify()
	return c
}

// Extend adds n zero rows and returns the first. The caller fills in their entities.
func (t *Table) Extend(n int, version uint64) uint32 {
	first := t.Len()
	if first+n > cap(t.Entities) {
		t.resize(t.growth.next(cap(t.Entities), first+n, version))
	}
	t.Entities = t.Entities[:first+n]
	t.changed.Fire()
	for b := first / BlockRows; b < Blocks(first+n); b++ {
		t.Versions[b] = version
	}
	return uint32(first)
}

func (t *Table) resize(capacity int) {
	t.Entities = resized(t.Entities, t.Len(), capacity)
	t.Versions = resized(t.Versions, Blocks(capacity), Blocks(capacity))
	for _, c := range t.Columns {
		c.resize(t.Len(), capacity)
	}
	for _, c := range t.InPlace {
		c.resize(t.Len(), capacity)
	}
}

// Empty frees and zeroes every value in the table and drops its rows. It leaves the index alone.
func (t *Table) Empty() {
	if t.Len() == 0 {
		return
	}
	for _, c := range t.sized {
		c.erase(0, t.Len())
	}
	for _, c := range t.InPlace {
		c.emptyInPlace(t.Len())
	}
	t.Entities = t.Entities[:0]
}

// types returns a new list of the archetype's types.
func (t *Table) types() []*Type {
	types := make([]*Type, len(t.Columns))
	for i, c := range t.Columns {
		types[i] = c.Type
	}
	return types
}
