package storage

import (
	"iter"
	"math/bits"
	"slices"
)

// Clause is one description of entities. Changed, if not empty, keeps only blocks in which one of its types was written.
type Clause struct {
	All, Any, None, Changed []*Type
	// Prefabs makes it fit prefabs, and nothing else.
	Prefabs bool
}

// Filter finds the entities that fit any of its clauses.
type Filter struct {
	Clauses []Clause
	// Split lists in-place types that must be on all of a run's rows or on none.
	Split []*Type
	// Matches holds the tables that can have matching rows, in table order.
	Matches []Match
	seen    int
}

// Match is a table and what remains to be tested on its rows.
type Match struct {
	Table *Table
	// clauses are those that the archetype fits, with only their in-place types left in All, Any and None.
	clauses []Clause
	split   []*Type
	// plain: every row matches, in one run for each block.
	plain bool
}

// Plain reports whether every row matches, in one run for each block, whatever is written or marked.
func (m *Match) Plain() bool { return m.plain }

// Always lets every block through, when given as the version since which to look for changes.
const Always = 0

// Refresh adds the tables that were made since the last call.
func (f *Filter) Refresh(s *Store) {
	if f.seen != len(s.Tables) {
		f.addNewTables(s)
	}
}

func (f *Filter) addNewTables(s *Store) {
	had := len(f.Matches)
	for _, t := range s.Tables[max(f.seen, 1):] {
		m := Match{Table: t, split: f.Split}
		for _, c := range f.Clauses {
			if rest, ok := c.remainder(t); ok {
				m.clauses = append(m.clauses, rest)
				m.plain = m.plain || len(rest.All)+len(rest.Any)+len(rest.None)+len(rest.Changed)+len(f.Split) == 0
			}
		}
		if len(m.clauses) > 0 {
			f.Matches = append(f.Matches, m)
		}
	}
	f.seen = len(s.Tables)
	if len(f.Matches) > had {
		slices.SortFunc(f.Matches, func(a, b Match) int { return compareTables(a.Table, b.Table) })
	}
}

// remainder returns the part of c that t's archetype leaves open, and false if the archetype rules it out.
func (c Clause) remainder(t *Table) (Clause, bool) {
	has := func(typ *Type) bool { return !typ.InPlace && typ.Column(t.ID) != nil }
	lacks := func(typ *Type) bool { return !typ.InPlace && typ.Column(t.ID) == nil }
	if t.Prefab != c.Prefabs || slices.ContainsFunc(c.All, lacks) || slices.ContainsFunc(c.None, has) {
		return Clause{}, false
	}
	rest := Clause{All: inPlaceOnly(c.All), None: inPlaceOnly(c.None), Changed: c.Changed}
	if len(c.Any) > 0 && !slices.ContainsFunc(c.Any, has) {
		rest.Any = inPlaceOnly(c.Any)
		return rest, len(rest.Any) > 0
	}
	return rest, true
}

func inPlaceOnly(types []*Type) []*Type {
	return slices.DeleteFunc(slices.Clone(types), func(t *Type) bool { return !t.InPlace })
}

// IsEmpty reports whether no entity matches.
func (f *Filter) IsEmpty(since uint64) bool {
	if !f.possible() {
		return true
	}
	for i := range f.Matches {
		if m := &f.Matches[i]; m.Table.Len() > 0 && (m.plain || m.hasRows(since)) {
			return false
		}
	}
	return true
}

func (m *Match) hasRows(since uint64) bool {
	if !m.Possible() {
		return false
	}
	var rows Mask
	for b := range m.Blocks(0, Blocks(m.Table.Len())) {
		if m.mask(&rows, b, since) != noRows {
			return true
		}
	}
	return false
}

func (f *Filter) possible() bool {
	for i := range f.Clauses {
		if f.Clauses[i].possible() {
			return true
		}
	}
	return false
}

// possible is false when the clause needs an in-place type that no entity has, the usual state of a lifecycle tag.
func (c *Clause) possible() bool {
	unused := func(t *Type) bool { return t.InPlace && t.Count == 0 }
	used := func(t *Type) bool { return !unused(t) }
	return !slices.ContainsFunc(c.All, unused) && (len(c.Any) == 0 || slices.ContainsFunc(c.Any, used))
}

// Possible is false when counts alone show that no row of the table matches.
func (m *Match) Possible() bool { return len(m.Table.Entities) > 0 && (m.plain || m.countsAllow()) }

func (m *Match) countsAllow() bool {
	some := func(t *Type) bool { return m.inUse(t) != nil }
	none := func(t *Type) bool { return m.inUse(t) == nil }
	for i := range m.clauses {
		if c := &m.clauses[i]; !slices.ContainsFunc(c.All, none) && (len(c.Any) == 0 || slices.ContainsFunc(c.Any, some)) {
			return true
		}
	}
	return false
}

// inUse returns the table's column of an in-place type, or nil if no row has the type.
func (m *Match) inUse(t *Type) *Column {
	if c := t.Column(m.Table.ID); c != nil && c.Count > 0 {
		return c
	}
	return nil
}

// Blocks returns, in order, those of the blocks from first up to end that may have a matching row.
func (m *Match) Blocks(first, end int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for w := first / 64; w*64 < end; w++ {
			for blocks := m.candidates(w) & lowBits(end-w*64) &^ lowBits(first-w*64); blocks != 0; blocks &= blocks - 1 {
				if !yield(w*64 + bits.TrailingZeros64(blocks)) {
					return
				}
			}
		}
	}
}

// candidates returns a bit for each of the 64 blocks from 64w on, which is clear if the summaries rule the block out.
func (m *Match) candidates(w int) (blocks uint64) {
	if m.plain {
		return ^uint64(0)
	}
	of := func(t *Type) summary {
		if c := t.Column(m.Table.ID); c != nil {
			return c.summary[w]
		}
		return summary{}
	}
	for i := range m.clauses {
		c, fit := &m.clauses[i], uint64(0)
		if len(c.Any) == 0 {
			fit = ^uint64(0)
		}
		for _, t := range c.Any {
			fit |= of(t).some
		}
		for _, t := range c.All {
			fit &= of(t).some
		}
		for _, t := range c.None {
			fit &^= of(t).full
		}
		blocks |= fit
	}
	return blocks
}

// Count returns the number of matching rows.
func (m *Match) Count(since uint64) int {
	if m.plain {
		return m.Table.Len()
	}
	if !m.Possible() {
		return 0
	}
	n := 0
	var rows Mask
	for b := range m.Blocks(0, Blocks(m.Table.Len())) {
		switch m.mask(&rows, b, since) {
		case allRows:
			n += m.blockLen(b)
		case someRows:
			n += rows.count()
		case noRows:
		}
	}
	return n
}

// AppendEntities appends the entities of the matching rows.
func (m *Match) AppendEntities(out []Entity, since uint64) []Entity {
	if !m.Possible() {
		return out
	}
	var runs Runs
	for b := range m.Blocks(0, Blocks(m.Table.Len())) {
		for runs.Start(m, b, since); runs.Next(); {
			out = append(out, m.Table.Entities[runs.First:runs.End]...)
		}
	}
	return out
}

func (m *Match) blockLen(block int) int { return min(BlockRows, m.Table.Len()-block*BlockRows) }
