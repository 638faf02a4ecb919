package storage

import (
	"math/bits"
	"unsafe"
)

// The functions here change every entity that matches a filter. Whether a table is moved whole or row by row decides
// the order of rows, so it depends only on whether every row matches, which a load reproduces.

// eachMatch calls whole for each table whose rows all match, and one for each matching entity of the other tables.
// Rows that arrive in a table not yet visited are met again there, so both must be harmless to repeat.
func (s *Store) eachMatch(f *Filter, whole func(*Table), one func(Entity)) {
	f.Refresh(s)
	for i := range f.Matches {
		m := &f.Matches[i]
		switch m.Count(Always) {
		case 0:
		case m.Table.Len():
			whole(m.Table)
			s.Structure++
		default:
			s.selected = m.AppendEntities(s.selected[:0], Always)
			for _, e := range s.selected {
				one(e)
			}
		}
	}
}

// DestroyAll destroys every entity that matches.
func (s *Store) DestroyAll(f *Filter) {
	if s.hasLinks() {
		s.destroyMatching(f)
		return
	}
	s.eachMatch(f, func(t *Table) {
		for _, c := range t.special {
			s.lostColumn(t, c, true)
		}
		// Last first, so that the slots are used again in ascending order.
		for i := t.Len() - 1; i >= 0; i-- {
			slot := t.Entities[i].Index
			s.vacate(&s.Records[slot], slot)
		}
		t.Empty()
	}, s.Destroy)
}

// destroyMatching lists the entities before it destroys any, since a source that loses its target may come to match, or
// cease to.
func (s *Store) destroyMatching(f *Filter) {
	f.Refresh(s)
	s.selected = s.selected[:0]
	for i := range f.Matches {
		s.selected = f.Matches[i].AppendEntities(s.selected, Always)
	}
	for _, e := range s.selected {
		s.Destroy(e)
	}
}

// AddAll gives every entity that matches a copy of the n values at src, as [Store.Put] takes them. The type must be no
// relation.
func (s *Store) AddAll(f *Filter, typ *Type, src unsafe.Pointer, n int) {
	s.eachMatch(f, func(t *Table) {
		first := uint32(0)
		if typ.InPlace {
			c := t.InPlaceColumn(typ)
			s.gainedColumn(t, c, 0)
			c.markAll(t.Len())
		} else if typ.Column(t.ID) == nil {
			t, first = s.moveAll(t, s.recipeEdge(&typ.alone, t.ID, true).to)
			s.gainedColumn(t, typ.Columns[t.ID], first)
		}
		c := typ.Columns[t.ID]
		t.stamp(c, first, s.Version)
		s.fill(t, c, first, src, n)
	}, func(e Entity) { s.PutCopy(typ, e, s.Add(typ, e), src, n) })
}

// gainedColumn tells of the rows from first on, or if the type is in place of those that are about to be marked.
func (s *Store) gainedColumn(t *Table, c *Column, first uint32) {
	for row := first; c.Type.special && int(row) < t.Len(); row++ {
		if !c.Type.InPlace || !c.Has(row) {
			s.gained(c, t.Entities[row], c.Row(row))
		}
	}
}

// RemoveAll takes typ from every entity that matches.
func (s *Store) RemoveAll(f *Filter, typ *Type) {
	s.eachMatch(f, func(t *Table) {
		switch c := typ.Column(t.ID); {
		case c == nil:
		case !typ.InPlace:
			s.lostColumn(t, c, false)
			c.erase(0, t.Len())
			s.moveAll(t, s.recipeEdge(&typ.alone, t.ID, false).to)
		case c.Count > 0:
			s.lostColumn(t, c, false)
			c.emptyInPlace(t.Len())
			t.stamp(c, 0, s.Version)
		}
	}, func(e Entity) { s.Remove(typ, e) })
}

// TagEach calls [Store.Add] on the entities in order. It stops at one that is not alive, and returns those from it on.
func (s *Store) TagEach(typ *Type, entities []Entity) []Entity {
	s.Structure++
	for i, e := range entities {
		r := s.Locate(e)
		if r == nil {
			return entities[i:]
		}
		if c, row := typ.Column(r.Table), r.Row; c != nil && !c.Has(row) && !typ.special {
			c.Mark(row)
			s.Tables[r.Table].Versions[row/BlockRows] = s.Version
		} else {
			s.Add(typ, e)
		}
	}
	return nil
}

// RemoveEach calls [Store.Remove] on the entities in order.
func (s *Store) RemoveEach(typ *Type, entities []Entity) {
	if !typ.InPlace || typ.Row.Size > 0 || typ.special {
		for _, e := range entities {
			s.Remove(typ, e)
		}
		return
	}
	s.Structure++
	for _, e := range entities {
		if c, row := s.Find(typ, e); c != nil {
			c.unmark(row)
			s.Tables[s.Records[e.Index].Table].Versions[row/BlockRows] = s.Version
		}
	}
}

func (t *Table) stamp(c *Column, firstRow uint32, version uint64) {
	for b := int(firstRow) / BlockRows; b < Blocks(t.Len()); b++ {
		t.presenceVersions(c)[b] = version
	}
}

// fill gives the rows from first on a copy of the n values at src.
func (s *Store) fill(t *Table, c *Column, first uint32, src unsafe.Pointer, n int) {
	rows := t.Len() - int(first)
	if c.Size == 0 {
		return
	}
	if c.Type.Role != Component || c.Type.Shape.Slices || c.Type.CopiedByCodec() {
		for i := range uint32(rows) {
			s.PutCopy(c.Type, t.Entities[first+i], c.Row(first+i), src, n)
		}
		return
	}
	// The pattern doubles until it is a block long, and then stays in the cache while it is repeated.
	c.Type.Assign(c.Row(first), src, n)
	for done := 1; done < rows; {
		step := min(done, rows-done, BlockRows)
		c.Copy(c.Row(first+uint32(done)), c.Row(first), step)
		done += step
	}
}

// moveAll moves every row to the end of another table, and returns that and the first row. Values that it lacks must have
// been erased.
func (s *Store) moveAll(from, to *Table) (*Table, uint32) {
	n := from.Len()
	if to.Len() == 0 && cap(to.Entities) != cap(from.Entities) {
		to.resize(cap(from.Entities))
	}
	first := to.Extend(n, s.Version)
	// An empty target has the same capacity and is all zeros, so the two can swap their memory.
	if first == 0 {
		to.Entities, from.Entities = from.Entities, to.Entities
	} else {
		copy(to.Entities[first:], from.Entities)
	}
	for _, c := range from.sized {
		switch other := c.Type.Column(to.ID); {
		case other == nil:
		case first == 0:
			other.Data, c.Data = c.Data, other.Data
		default:
			c.Copy(other.Row(first), c.Data, n)
			c.Clear(c.Data, n)
		}
	}
	for _, c := range from.InPlace {
		for w := 0; c.Count > 0; w++ {
			for word := c.Present[w]; word != 0; word &= word - 1 {
				row := uint32(w*64 + bits.TrailingZeros64(word))
				c.moveInPlace(to.InPlaceColumn(c.Type), first+row, row)
			}
		}
	}
	from.Entities = from.Entities[:0]
	records := s.Records
	for i, e := range to.Entities[first:] {
		r := &records[e.Index]
		r.Table, r.Row = to.ID, first+uint32(i)
	}
	return to, first
}
