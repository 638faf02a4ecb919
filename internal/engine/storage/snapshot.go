package storage

import (
	"bytes"
	"errors"
	"reflect"
	"unsafe"
)

// Snapshot is a copy of a store's contents. The zero value is empty.
//
// The copy is itself a store, whose types and tables have the ids of the original's. So taking and restoring are one
// operation, run in opposite directions.
type Snapshot struct {
	of, mirror *Store
	valid      bool
	// Shallow copies what values point to by address, and so never fails. It suits contents that are being discarded.
	Shallow bool

	// restoring: the destination is the live store.
	restoring bool
	writer    Writer
	reader    Reader
	err       error
}

// Take copies the store's contents, reusing the memory of the last copy.
func (m *Snapshot) Take(s *Store) error {
	if !m.Shallow {
		if err := s.Storable(); err != nil {
			return err
		}
	}
	if m.of != s {
		m.of, m.mirror = s, New(nil)
	}
	m.valid, m.restoring = false, false
	m.copyStore(m.mirror, s)
	m.valid = m.err == nil
	return m.err
}

// Restore gives the store the contents that it had at the last Take.
func (m *Snapshot) Restore(s *Store) error {
	if !m.valid {
		return errors.New("the snapshot is empty: take it first")
	}
	if m.of != s {
		return errors.New("the snapshot was taken from another world: use a save to move between worlds")
	}
	m.restoring = true
	m.copyStore(s, m.mirror)
	s.swapped()
	return m.err
}

// syncMirror gives the mirror the types and tables that the store has gained.
func (m *Snapshot) syncMirror() {
	for _, t := range m.of.Types[len(m.mirror.Types):] {
		m.mirror.Include(t.Twin())
	}
	for id, t := range m.of.Types {
		if t.undecided == nil {
			m.mirror.Types[id].Decide(t.Role)
		}
	}
	for _, t := range m.of.Tables[len(m.mirror.Tables):] {
		types := t.types()
		for i, typ := range types {
			types[i] = m.mirror.Types[typ.ID]
		}
		m.mirror.TableFor(types)
	}
}

func (m *Snapshot) copyStore(dst, src *Store) {
	m.err = nil
	m.syncMirror()
	dst.copyHeader(src)
	dst.Records = append(dst.Records[:0], src.Records...)
	dst.Free, dst.Living = src.Free, src.Living
	for id, t := range src.Tables {
		m.copyTable(dst, dst.Tables[id], src, t)
	}
	for id, from := range src.Types {
		to := dst.Types[id]
		switch {
		case from.Links != nil:
			to.Links.copyFrom(from.Links)
		case from.Present && from.CopyValue != nil:
			from.CopyValue(to.Single, from.Single)
		case from.Present:
			m.copyValues(to, to.Single, from.Single, 1)
		case to.Present:
			to.Value.Clear(to.Single, 1)
		}
		to.Present, to.Count = from.Present, from.Count
	}
}

func (m *Snapshot) copyTable(dst *Store, to *Table, src *Store, from *Table) {
	had, rows := to.Len(), from.Len()
	if rows > cap(to.Entities) {
		to.resize(grown(cap(to.Entities), rows))
	}
	to.Entities = append(to.Entities[:0], from.Entities...)
	overwrite(to.Versions, from.Versions[:Blocks(rows)])
	for i, c := range from.Columns {
		m.copyColumn(to.Columns[i], c, had, rows)
	}
	for _, c := range to.InPlace {
		if source := src.Types[c.Type.ID].Column(from.ID); source == nil || source.Count == 0 {
			c.emptyInPlace(had)
			clear(c.Versions)
		}
	}
	for _, source := range from.InPlace {
		if source.Count > 0 {
			c := to.InPlaceColumn(dst.Types[source.Type.ID])
			m.copyColumn(c, source, had, rows)
			overwrite(c.Present, source.Present[:(rows+63)/64])
			c.Count = source.Count
			c.summarise()
		}
	}
}

// overwrite copies src and zeroes the rest of dst. Otherwise a version written after the snapshot would survive a restore,
// and look like a change.
func overwrite(dst, src []uint64) { clear(dst[copy(dst, src):]) }

func (m *Snapshot) copyColumn(to, from *Column, had, rows int) {
	overwrite(to.Versions, from.Versions[:Blocks(rows)])
	if had > rows {
		to.erase(uint32(rows), had-rows)
	}
	t := to.Type
	switch {
	case m.flat(t) && t.spills.used == 0 && from.Type.spills.used == 0:
		to.Copy(to.Data, from.Data, rows)
	case t.Role == Buffer:
		m.copyLists(to, from, uint32(rows))
	case !t.InPlace || !m.encodes(t): // absent rows are zero, and are copied like any other
		m.copyValues(t, to.Data, from.Data, rows)
	default:
		for row := range uint32(rows) {
			if to.erase(row, 1); from.Has(row) {
				m.copyValues(t, to.Row(row), from.Row(row), 1)
			}
		}
	}
}

// copyLists copies a buffer's rows. Each side keeps its own spills.
func (m *Snapshot) copyLists(to, from *Column, rows uint32) {
	t, flat := to.Type, m.flat(to.Type)
	for row := uint32(0); row < rows; row++ {
		first := row
		for flat && row < rows && (*List)(to.Row(row)).Spill|(*List)(from.Row(row)).Spill == 0 {
			row++
		}
		if to.Copy(to.Row(first), from.Row(first), int(row-first)); row == rows {
			return
		}
		values, n := from.Type.Values(from.Row(row))
		list := (*List)(to.Row(row))
		t.Truncate(list, n)
		t.Reserve(list, n)
		list.Len = uint32(n)
		m.copyValues(t, t.Elements(list), values, n)
	}
}

// encodes reports whether a type's values can be copied only through its encoder.
func (m *Snapshot) encodes(t *Type) bool { return t.Shape.Opaque && !t.Transient && !m.Shallow }

// flat reports whether copying a value's own memory copies all of it. Strings never change, so they may be shared, and
// the slices of a transient value are the program's.
func (m *Snapshot) flat(t *Type) bool {
	return m.Shallow || t.Transient || !t.Shape.Slices && !m.encodes(t)
}

func (m *Snapshot) copyValues(t *Type, dst, src unsafe.Pointer, n int) {
	if m.flat(t) {
		t.Value.Copy(dst, src, n)
		return
	}
	if !m.encodes(t) {
		m.copyDeep(t.Shape, dst, src, n)
		return
	}
	t.Value.Clear(dst, n)
	for i := 0; i < n && m.err == nil; i++ {
		m.writer.out = m.writer.out[:0]
		t.Encode(t.Value.At(src, i), &m.writer)
		m.err = t.decode(t.Value.At(dst, i), &m.reader, m.writer.out, m.of.VersionOf(t))
	}
}

// copyDeep copies n values so that they share no slice with their sources.
func (m *Snapshot) copyDeep(s *Shape, dst, src unsafe.Pointer, n int) {
	if !s.Pointers {
		copy(s.bytes(dst, n), s.bytes(src, n))
		return
	}
	// Field by field, over as many values as stay in the cache, so that the shape is walked seldom.
	const batch = 128
	for i := 0; i < n; i += batch {
		m.copyPart(s, s.at(dst, i), s.at(src, i), uintptr(min(batch, n-i))*s.Size, s.Size)
	}
}

// copyPart copies one part of each of the values that lie stride apart in a stretch of memory.
func (m *Snapshot) copyPart(s *Shape, dst, src unsafe.Pointer, extent, stride uintptr) {
	switch {
	case s.Size == 0:
	case !s.Pointers && s.Size == 4:
		copyEach[[4]byte](dst, src, extent, stride)
	case !s.Pointers && s.Size == 8:
		copyEach[[8]byte](dst, src, extent, stride)
	case s.Kind == reflect.String:
		copyEach[string](dst, src, extent, stride)
	case s.Pointers && s.Kind == reflect.Struct:
		for _, f := range s.Fields {
			m.copyPart(f.Shape, unsafe.Add(dst, f.Offset), unsafe.Add(src, f.Offset), extent, stride)
		}
	default:
		for at := uintptr(0); at < extent; at += stride {
			switch to, from := unsafe.Add(dst, at), unsafe.Add(src, at); {
			case !s.Pointers:
				copy(s.bytes(to, 1), s.bytes(from, 1))
			case s.Kind == reflect.Array:
				m.copyDeep(s.Elem, to, from, s.Len)
			case s.Kind != reflect.Slice:
				reflected{s.Go}.Copy(to, from, 1)
			case (*sliceHeader)(from).data == nil:
				*(*sliceHeader)(to) = sliceHeader{}
			default:
				m.copySlice(s, to, from)
			}
		}
	}
}

func copyEach[T any](dst, src unsafe.Pointer, extent, stride uintptr) {
	for at := uintptr(0); at < extent; at += stride {
		*(*T)(unsafe.Add(dst, at)) = *(*T)(unsafe.Add(src, at))
	}
}

// copySlice writes over a slice of the mirror's, but never over a live one, which the program may also hold. A live
// slice that already has the right content stays.
func (m *Snapshot) copySlice(s *Shape, dst, src unsafe.Pointer) {
	to, from := (*sliceHeader)(dst), (*sliceHeader)(src)
	switch {
	case m.restoring && to.data != nil && s.sameContent(dst, src, 1):
		return
	case m.restoring || to.data == nil || to.cap < from.len:
		*to = sliceHeader{s.Elem.allocate(from.len), from.len, from.len}
	}
	to.len = from.len
	m.copyDeep(s.Elem, to.data, from.data, from.len)
}

// sameContent reports whether two runs of n values are known to be equal.
func (s *Shape) sameContent(a, b unsafe.Pointer, n int) bool {
	if !s.Pointers {
		return bytes.Equal(s.bytes(a, n), s.bytes(b, n))
	}
	same := !s.Opaque
	for i := 0; i < n && same; i++ {
		x, y := s.at(a, i), s.at(b, i)
		switch s.Kind {
		case reflect.String:
			same = *(*string)(x) == *(*string)(y)
		case reflect.Struct:
			for _, f := range s.Fields {
				same = same && f.Shape.sameContent(unsafe.Add(x, f.Offset), unsafe.Add(y, f.Offset), 1)
			}
		default:
			xs, count := s.elements(x)
			ys, other := s.elements(y)
			same = count == other && s.Elem.sameContent(xs, ys, count)
		}
	}
	return same
}
