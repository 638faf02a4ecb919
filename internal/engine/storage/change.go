package storage

import "unsafe"

// The functions here are the inner loop of structural change. They are split so that their common paths inline, or make
// no call.

// inlined calls f. The inliner counts a function literal as cheap, so code written as one fits the inlining budget, and the
// literal is then inlined in its turn.
func inlined(f func()) { f() }

// makeRoom lets the table take one more row.
func (s *Store) makeRoom(t *Table) {
	if len(t.Entities) == cap(t.Entities) {
		s.grow(t)
	}
}

//go:noinline
func (s *Store) grow(t *Table) { t.resize(t.growth.next(t.Len(), t.Len()+1, s.Version)) }

// push adds a zero row for e to a table that has room.
func (s *Store) push(t *Table, e Entity) {
	inlined(func() {
		row := len(t.Entities)
		t.Entities = t.Entities[:row+1]
		t.Entities[row] = e
		t.Versions[uint(row)/BlockRows] = s.Version
		t.changed.Fire()
		s.Structure++
	})
}

// swapRemove removes a row by giving its place to the last one. It leaves the record of the row's own entity alone. The caller
// moves the values.
func (s *Store) swapRemove(t *Table, row uint32) {
	inlined(func() {
		last := len(t.Entities) - 1
		if moved := t.Entities[last]; int(row) != last {
			t.Entities[row] = moved
			s.Records[moved.Index].Row = row
		}
		t.Entities = t.Entities[:last]
		t.Versions[row/BlockRows] = s.Version
		s.Structure++
	})
}

// leave is swapRemove, together with the values of some columns. One that has a pair goes to its toRow.
func (s *Store) leave(t *Table, row uint32, columns *wordColumns, toRow uint32) {
	last := uint32(len(t.Entities) - 1)
	s.swapRemove(t, row)
	const size = unsafe.Sizeof(twoWords{})
	for _, p := range columns.sixteens {
		gap, end := (*twoWords)(unsafe.Add(p.from.Data, uintptr(row)*size)), (*twoWords)(unsafe.Add(p.from.Data, uintptr(last)*size))
		if p.to != nil {
			*(*twoWords)(unsafe.Add(p.to.Data, uintptr(toRow)*size)) = *gap
		}
		*gap = *end
		*end = twoWords{}
	}
	for _, p := range columns.rest {
		size, gap, end := p.from.Size, p.from.Row(row), p.from.Row(last)
		to := gap
		if p.to != nil {
			to = unsafe.Add(p.to.Data, uintptr(toRow)*size)
		}
		if size&4 != 0 {
			size -= 4
			transferWord(word32(to, size), word32(gap, size), word32(end, size))
		}
		for size > 0 {
			size -= 8
			transferWord(word64(to, size), word64(gap, size), word64(end, size))
		}
	}
}

func transferWord[T uint32 | uint64](to, gap, end *T) {
	*to = *gap
	*gap = *end
	*end = 0
}

// swapRemoveInPlace moves the last row's in-place values into a row that has none.
func (t *Table) swapRemoveInPlace(row uint32) {
	last := uint32(t.Len() - 1)
	for _, c := range t.InPlace {
		if c.Count > 0 && c.Has(last) {
			c.moveInPlace(c, row, last)
		}
	}
}

func (c *Column) moveInPlace(to *Column, toRow, fromRow uint32) {
	c.unmark(fromRow)
	to.Mark(toRow)
	if c.Size > 0 {
		c.Move(to.Row(toRow), c.Row(fromRow))
	}
}

// Destroy removes an entity and its values. It does nothing to one that is not alive.
func (s *Store) Destroy(e Entity) {
	r := s.Locate(e)
	if r == nil {
		return
	}
	if s.isTarget(e.Index) {
		s.destroyTarget(e)
		return
	}
	t, row := s.Tables[r.Table], r.Row
	if !t.plainWords || len(t.InPlace) > 0 {
		s.destroyAny(r, e.Index)
		return
	}
	s.vacate(r, e.Index)
	s.leave(t, row, &t.dropped, 0)
}

// destroyAny is Destroy for a table of any kind.
func (s *Store) destroyAny(r *Record, slot uint32) {
	t, row := s.Tables[r.Table], r.Row
	for _, c := range t.special {
		if c.Has(row) {
			s.lost(c, t.Entities[row], c.Row(row), true)
		}
	}
	t.releaseLists(row)
	t.dropInPlace(row)
	last := uint32(t.Len() - 1)
	for _, c := range t.sized {
		c.Move(c.Row(row), c.Row(last))
	}
	s.swapRemove(t, row)
	s.vacate(r, slot)
}

func (t *Table) releaseLists(row uint32) {
	if t.buffers {
		for _, c := range t.sized {
			if c.Type.Role == Buffer {
				c.Type.release((*List)(c.Row(row)))
			}
		}
	}
}

// dropInPlace frees a row's in-place values, and gives it the last row's.
func (t *Table) dropInPlace(row uint32) {
	for _, c := range t.InPlace {
		if c.Count > 0 && c.Has(row) {
			c.unmark(row)
			c.erase(row, 1)
		}
	}
	t.swapRemoveInPlace(row)
}

// Clone makes a copy of e, or returns the null entity if e is not alive.
func (s *Store) Clone(e Entity) Entity {
	r := s.Locate(e)
	if r == nil {
		return Entity{}
	}
	t, from := s.Tables[r.Table], r.Row
	row := uint32(t.Len())
	s.makeRoom(t)
	clone := s.occupy(t.ID, row, s.Version)
	s.push(t, clone)
	for _, c := range t.sized {
		s.cloneRow(c, row, from)
	}
	for _, c := range t.InPlace {
		if c.Has(from) {
			c.Mark(row)
			s.cloneRow(c, row, from)
		}
	}
	s.gainedRows(t, row)
	return clone
}

func (s *Store) cloneRow(c *Column, to, from uint32) {
	values, n := c.Type.Values(c.Row(from))
	c.Type.Assign(c.Row(to), values, n)
	s.unshareRow(c.Type, c.Row(to), nil)
}

// Add gives e a zero value of typ unless it has one. It returns the address of the row, which counts as written, or
// nil if e is not alive.
func (s *Store) Add(typ *Type, e Entity) unsafe.Pointer {
	r := s.Locate(e)
	if r == nil {
		return nil
	}
	c := typ.Column(r.Table)
	switch {
	case c != nil && c.Has(r.Row):
		return c.Write(r.Row, s.Version)
	case typ.InPlace:
		t := s.Tables[r.Table]
		if c == nil {
			c = t.InPlaceColumn(typ)
		}
		c.Mark(r.Row)
		t.presenceVersions(c)[r.Row/BlockRows] = s.Version
		s.Structure++
	default:
		s.moveAlongEdge(e, r, s.recipeEdge(&typ.alone, r.Table, true))
		c = typ.Columns[r.Table]
	}
	row := c.Row(r.Row)
	if typ.special {
		s.gained(c, e, row)
	}
	return row
}

// presenceVersions returns where to stamp a row's gaining or losing an in-place type.
func (t *Table) presenceVersions(c *Column) []uint64 {
	if c.Type.Local {
		return c.Versions
	}
	return t.Versions
}

// Remove takes typ from e. It does nothing if e is not alive or has none.
func (s *Store) Remove(typ *Type, e Entity) {
	c, row := s.Find(typ, e)
	if c == nil {
		return
	}
	if typ.special {
		s.lost(c, e, c.Row(row), false)
	}
	r := &s.Records[e.Index]
	if typ.InPlace {
		if c.unmark(row); c.Size > 0 {
			c.erase(row, 1)
		}
		s.Tables[r.Table].presenceVersions(c)[row/BlockRows] = s.Version
		s.Structure++
		return
	}
	if typ.Role == Buffer {
		typ.release((*List)(c.Row(row)))
	}
	s.moveAlongEdge(e, r, s.recipeEdge(&typ.alone, r.Table, false))
}

// moveAlongEdge moves e to another table. If that drops a list, it must have been released.
func (s *Store) moveAlongEdge(e Entity, r *Record, edge *edge) {
	from, to, row := edge.from, edge.to, r.Row
	toRow := uint32(to.Len())
	if len(edge.others) > 0 || len(from.InPlace) > 0 || to.Len() == cap(to.Entities) {
		s.moveOthers(edge, row)
	}
	r.Table, r.Row = to.ID, toRow
	s.push(to, e)
	s.leave(from, row, &edge.words, toRow)
}

// moveOthers makes room for a row, and moves all of it but its words.
func (s *Store) moveOthers(e *edge, row uint32) {
	toRow, last := uint32(e.to.Len()), uint32(e.from.Len()-1)
	s.makeRoom(e.to)
	for _, p := range e.others {
		c := p.from
		if p.to != nil {
			c.Copy(p.to.Row(toRow), c.Row(row), 1)
		}
		c.Move(c.Row(row), c.Row(last))
	}
	e.from.transferInPlace(e.to, toRow, row)
}

// transferInPlace moves a row's in-place values to another table, and gives it the last row's.
func (t *Table) transferInPlace(to *Table, toRow, row uint32) {
	for _, c := range t.InPlace {
		if c.Count > 0 && c.Has(row) {
			c.moveInPlace(to.InPlaceColumn(c.Type), toRow, row)
		}
	}
	t.swapRemoveInPlace(row)
}
