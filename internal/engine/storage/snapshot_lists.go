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
	// The rows are copied as one piece, and those that have spilled on either side are then put right.
	const batch = 256
	var spilled [batch]spilledRow
	for ; n > 0; first, n = first+batch, n-batch {
		dst, src, count := to.Row(first), from.Row(first), min(n, batch)
		found := findSpilled(&spilled, dst, src, uintptr(count)*to.Size, to.Size)
		to.Copy(dst, src, count)
		for _, r := range spilled[:found] {
			m.mendList(t, (*List)(unsafe.Add(dst, r.offset)), r.had, from.Type, (*List)(unsafe.Add(src, r.offset)))
		}
	}
}

// spilledRow is where a row lies in its batch, and the head that the destination had there.
type spilledRow struct {
	offset uintptr
	had    List
}

// findSpilled notes every row and keeps only some, since a branch on which would often be mispredicted.
func findSpilled(out *[256]spilledRow, dst, src unsafe.Pointer, extent, stride uintptr) (found int) {
	for at := uintptr(0); at < extent; at += stride {
		had := *(*List)(unsafe.Add(dst, at))
		out[uint8(found)] = spilledRow{at, had}
		found += int(min(1, had.Spill|(*List)(unsafe.Add(src, at)).Spill))
	}
	return found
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
