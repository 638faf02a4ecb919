package storage

import "unsafe"

// push adds a zero row for e.
func (s *Store) push(t *Table, e Entity) {
	row := len(t.Entities)
	if row == cap(t.Entities) {
		t.resize(grown(row, row+1))
	}
	t.Entities = t.Entities[:row+1]
	t.Entities[row] = e
	t.Versions[uint(row)/BlockRows] = s.Version
	s.Structure++
}

// pull removes a row by moving the last one into it. The row's lists must have been released or moved, and its in-place
// values erased or moved.
func (s *Store) pull(t *Table, row uint32) {
	last := uint32(t.Len() - 1)
	for _, c := range t.filled {
		c.Move(c.Row(row), c.Row(last))
	}
	if row != last {
		for _, c := range t.InPlace {
			if c.Count > 0 && c.Has(last) {
				c.moveInPlace(c, row, last)
			}
		}
		e := t.Entities[last]
		t.Entities[row] = e
		s.Records[e.Index].Row = row
	}
	t.Entities = t.Entities[:last]
	t.Versions[row/BlockRows] = s.Version
	s.Structure++
}

func (c *Column) moveInPlace(to *Column, toRow, fromRow uint32) {
	c.unmark(fromRow)
	to.Mark(toRow)
	if c.Size > 0 {
		c.Move(to.Row(toRow), c.Row(fromRow))
	}
}

// Destroy ends an entity's life. It does nothing to one that is not alive.
func (s *Store) Destroy(e Entity) {
	r := s.Locate(e)
	if r == nil {
		return
	}
	t, row := s.Tables[r.Table], r.Row
	if t.buffers {
		for _, c := range t.filled {
			if c.Type.Role == Buffer {
				c.Type.release((*List)(c.Row(row)))
			}
		}
	}
	for _, c := range t.InPlace {
		if c.Count > 0 && c.Has(row) {
			c.unmark(row)
			c.erase(row, 1)
		}
	}
	s.pull(t, row)
	s.vacate(e.Index)
}

// Clone makes a copy of e, or returns the null entity if e is not alive.
func (s *Store) Clone(e Entity) Entity {
	r := s.Locate(e)
	if r == nil {
		return Entity{}
	}
	t, from := s.Tables[r.Table], r.Row
	row := uint32(t.Len())
	clone := s.occupy(t.ID, row)
	s.push(t, clone)
	for _, c := range t.filled {
		c.cloneRow(row, from)
	}
	for _, c := range t.InPlace {
		if c.Has(from) {
			c.Mark(row)
			c.cloneRow(row, from)
		}
	}
	return clone
}

func (c *Column) cloneRow(to, from uint32) {
	values, n := c.Type.Values(c.Row(from))
	c.Type.Assign(c.Row(to), values, n)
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
		t.Versions[r.Row/BlockRows] = s.Version
		s.Structure++
		return c.Row(r.Row)
	}
	s.cross(e, r, typ)
	return typ.Columns[r.Table].Row(r.Row)
}

// Remove takes typ from e. It does nothing if e is not alive or has none.
func (s *Store) Remove(typ *Type, e Entity) {
	c, row := s.Find(typ, e)
	if c == nil {
		return
	}
	r := &s.Records[e.Index]
	if typ.InPlace {
		c.unmark(row)
		c.erase(row, 1)
		s.Tables[r.Table].Versions[row/BlockRows] = s.Version
		s.Structure++
		return
	}
	if typ.Role == Buffer {
		typ.release((*List)(c.Row(row)))
	}
	s.cross(e, r, typ)
}

// cross moves e to the table that differs from its own by typ.
func (s *Store) cross(e Entity, r *Record, typ *Type) {
	from, fromRow := s.Tables[r.Table], r.Row
	edge := s.toggle(from, typ)
	to, toRow := edge.to, uint32(edge.to.Len())
	s.push(to, e)
	for _, p := range edge.shared {
		p.from.Move(p.to.Row(toRow), p.from.Row(fromRow))
	}
	for _, c := range from.InPlace {
		if c.Count > 0 && c.Has(fromRow) {
			c.moveInPlace(to.InPlaceColumn(c.Type), toRow, fromRow)
		}
	}
	s.pull(from, fromRow)
	r.Table, r.Row = to.ID, toRow
}
