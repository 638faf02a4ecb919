package storage

import "unsafe"

// copyLists copies n rows of one block of a buffer. Each side keeps its own spills. Every row starts with a [List].
func (m *Snapshot) copyLists(to, from *Column, first uint32, n int) {
	t := to.Type
	if !m.flat(t) {
		for row := first; row < first+uint32(n); row++ {
			m.copyList(t, (*List)(to.Row(row)), from.Type, (*List)(from.Row(row)))
		}
		return
	}
	// The rows are copied as they are, and those that have spilled on either side are then put right.
	var spilled spilledRows
	for ; n > 0; first, n = first+listBatch, n-listBatch {
		dst, src := to.Row(first), from.Row(first)
		for _, r := range spilled[:spilled.copyRows(&to.Memory, dst, src, min(n, listBatch))] {
			m.mendList(t, (*List)(unsafe.Add(dst, r.offset)), r.had, from.Type, (*List)(unsafe.Add(src, r.offset)))
		}
	}
}

func (c *Column) hasSpill(first uint32, n int) bool {
	for row := range uint32(n) {
		if (*List)(c.Row(first+row)).Spill != 0 {
			return true
		}
	}
	return false
}

const listBatch = 256

// spilledRows holds where each spilled row lies in its batch, and the head that the destination had there.
type spilledRows [listBatch]struct {
	offset uintptr
	had    List
}

// usualRow is the row of a buffer whose elements have no pointers and fill the inline space.
type usualRow struct {
	List
	low, high twoWords
}

// copyRows copies n rows, and returns how many it has noted.
func (s *spilledRows) copyRows(m *Memory, dst, src unsafe.Pointer, n int) (found int) {
	if m.plainSize() != unsafe.Sizeof(usualRow{}) {
		for i := range n {
			found = s.note(found, uintptr(i)*m.Size, *(*List)(m.At(dst, i)), *(*List)(m.At(src, i)))
		}
		m.Copy(dst, src, n)
		return found
	}
	// Memory sets the pace, and one pass keeps it busy in both directions.
	to, from := unsafe.Slice((*usualRow)(dst), n), unsafe.Slice((*usualRow)(src), n)
	for i := range to {
		a, b := &to[i], &from[i]
		found = s.note(found, uintptr(i)*unsafe.Sizeof(*a), a.List, b.List)
		a.List, a.low, a.high = b.List, b.low, b.high
	}
	return found
}

// note writes down every row and counts only some, since a branch on which would often be mispredicted.
func (s *spilledRows) note(found int, offset uintptr, dst, src List) int {
	r := &s[uint(found)%listBatch]
	r.offset, r.had = offset, dst
	return found + int((uint64(dst.Spill|src.Spill)+1<<32-1)>>32)
}

// mendList gives a list its own spill back, with the elements of src, after its row was overwritten with that of src.
func (m *Snapshot) mendList(t *Type, dst *List, had List, srcType *Type, src *List) {
	switch {
	case had.Spill == 0:
		*dst = List{}
	case src.Spill == 0:
		t.Truncate(dst, 0)
		*dst = had
	default:
		if own := t.spills.at(had.Spill); had.Len <= src.Len && int(src.Len) <= own.cap {
			dst.Spill = had.Spill
			t.Value.Copy(own.data, srcType.spills.at(src.Spill).data, int(src.Len))
			return
		}
		*dst = had
	}
	m.copyList(t, dst, srcType, src)
}

func (m *Snapshot) copyList(t *Type, dst *List, srcType *Type, src *List) {
	n := int(src.Len)
	t.Truncate(dst, n)
	t.Reserve(dst, n)
	dst.Len = src.Len
	m.copyValues(t, t.Elements(dst), srcType.Elements(src), n)
}
