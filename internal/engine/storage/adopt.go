package storage

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

// A save is loaded into a store of its own, a stage, and checked and migrated there. Only then does the world's store
// adopt the stage's memory, which cannot fail.

// Stage gives an empty table exactly the given number of zero rows.
func (t *Table) Stage(rows int) {
	t.resize(rows)
	t.Entities = t.Entities[:rows]
}

// CountPresent updates the counts after presence bits were written directly. It fails if none is set, or one past the last
// row.
func (c *Column) CountPresent(rows int) error {
	if rows%64 != 0 && c.Present[rows/64]>>(rows%64) != 0 {
		return errors.New("a row past the end is marked as present")
	}
	for _, word := range c.Present {
		c.Count += bits.OnesCount64(word)
	}
	if c.Count == 0 {
		return errors.New("no row is marked as present")
	}
	c.Type.Count += c.Count
	c.summarise()
	return nil
}

// Vacant returns the slots that have no occupant: those of the free list, in order, and then those that are retired.
func (x *Index) Vacant() (slots []Entity, free int) {
	slots = make([]Entity, 0, len(x.Records)-1-x.Living)
	for i := x.Free; i != 0; i = x.Records[i].Row {
		slots = append(slots, Entity{i, x.Records[i].Gen})
	}
	if free = len(slots); free == cap(slots) {
		return slots, free
	}
	listed := make([]bool, len(x.Records))
	for _, e := range slots {
		listed[e.Index] = true
	}
	for i, r := range x.Records {
		if i > 0 && r.Table == 0 && !listed[i] {
			slots = append(slots, Entity{uint32(i), r.Gen})
		}
	}
	return slots, free
}

// BuildIndex makes the index from the tables' entities and what [Index.Vacant] returned. It fails unless they name every
// slot exactly once, so the index that it builds is consistent whatever it is given.
func (s *Store) BuildIndex(vacant []Entity, free int) error {
	s.Living = 0
	for _, t := range s.Tables {
		s.Living += t.Len()
	}
	records := make([]Record, 1+s.Living+len(vacant))
	claim := func(entities []Entity, table uint32) error {
		for row, e := range entities {
			if e.Index == 0 || uint(e.Index) >= uint(len(records)) || e.Gen-1 >= PlaceholderBit-1 ||
				records[e.Index].Gen != 0 {
				return fmt.Errorf("entity %dv%d is out of range or shares its slot", e.Index, e.Gen)
			}
			records[e.Index] = Record{e.Gen, table, uint32(row)}
		}
		return nil
	}
	for _, t := range s.Tables {
		if err := claim(t.Entities, t.ID); err != nil {
			return err
		}
	}
	if err := claim(vacant, 0); err != nil {
		return err
	}
	s.Records, s.Free = records, 0
	for i, e := range slices.Backward(vacant) {
		records[e.Index].Row = s.Free
		if i < free {
			s.Free = e.Index
		}
	}
	return nil
}

// Relocate moves a staged type's values into a copy of the type with the other storage option, and returns the copy.
func (s *Store) Relocate(t *Type) *Type {
	clone := t.Twin()
	clone.InPlace = !t.InPlace
	// Links are kept by slot, so they need not hear of the move.
	links := t.Links
	t.Links, clone.Links = nil, nil
	s.Include(clone)
	var holders []Entity
	for _, table := range s.Ordered {
		if c := t.Column(table.ID); c != nil {
			for row, e := range table.Entities {
				if c.Has(uint32(row)) {
					holders = append(holders, e)
				}
			}
		}
	}
	for _, e := range holders {
		to := s.Add(clone, e)
		c, row := s.Find(t, e)
		values, n := t.Values(c.Row(row))
		clone.Assign(to, values, n)
		s.Remove(t, e)
	}
	clone.Links = links
	return clone
}

// Adopt replaces the store's contents with those of a stage, which it uses up. Each staged type that has values is
// either in targets, with a type of the same layout and options, or is kept under its own name.
func (s *Store) Adopt(stage *Store, targets map[*Type]*Type) {
	s.dropContents()
	for _, staged := range stage.Types {
		if !stage.InUse(staged) {
			continue
		}
		t := targets[staged]
		if t == nil {
			t = s.Include(staged.Twin())
			s.byName[t.Name], targets[staged] = t, t
		}
		t.Count, t.Present = staged.Count, staged.Present
		t.spills.takeOver(&staged.spills)
		if t.Links != nil {
			t.Links.Nodes, t.Links.Count = staged.Links.Nodes, staged.Links.Count
		}
		if t.Present {
			t.Value.Copy(t.Single, staged.Single, 1)
		}
	}
	ids, renumbered := make([]uint32, len(stage.Tables)), false
	for _, staged := range stage.Ordered {
		if staged.Len() > 0 {
			ids[staged.ID] = s.adoptTable(staged, targets).ID
			renumbered = renumbered || ids[staged.ID] != staged.ID
		}
	}
	s.Index = stage.Index
	if renumbered {
		records := s.Records
		for i := range records {
			records[i].Table = ids[records[i].Table]
		}
	}
	s.copyHeader(stage)
	s.ForgetRevisions()
	for _, t := range s.Types {
		if t.Pool != nil {
			t.Pool.Recount()
		}
	}
	s.swapped()
}

func (s *Store) swapped() {
	if s.Host != nil {
		s.Host.Swapped()
	}
}

func (s *Store) dropContents() {
	for _, t := range s.Ordered {
		t.Entities = t.Entities[:0]
		t.resize(0)
		for _, c := range t.InPlace {
			c.Count = 0
		}
	}
	for _, t := range s.Types {
		if t.Links != nil {
			t.Links.copyFrom(&Links{})
		}
		t.Count = 0
		t.spills.takeOver(&spills{})
		if t.Present {
			s.SetPresent(t, false)
		}
	}
}

func (s *Store) adoptTable(staged *Table, targets map[*Type]*Type) *Table {
	var types []*Type
	for _, c := range staged.Columns {
		types = append(types, targets[c.Type])
	}
	t := s.TableFor(types)
	for _, c := range staged.Columns {
		targets[c.Type].Columns[t.ID].takeOver(c)
	}
	for _, c := range staged.InPlace {
		if c.Count > 0 {
			t.InPlaceColumn(targets[c.Type]).takeOver(c)
		}
	}
	t.Entities, t.Versions = staged.Entities, staged.Versions
	for _, c := range t.InPlace {
		if c.Count == 0 {
			c.resize(0, cap(t.Entities))
		}
	}
	return t
}

func (c *Column) takeOver(from *Column) {
	c.Data, c.Present, c.summary, c.Count = from.Data, from.Present, from.summary, from.Count
	c.Versions, c.Loans = from.Versions, from.Loans
}

func (s *spills) takeOver(from *spills) {
	s.pages.Store(from.pages.Load())
	s.used, s.free = from.used, from.free
}
