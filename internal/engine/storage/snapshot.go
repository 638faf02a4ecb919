package storage

import "errors"

// Snapshot is a copy of a store's contents. The zero value is empty.
//
// The copy is itself a store, whose types and tables have the ids of the original's. So taking and restoring are one
// operation, run in opposite directions. It copies the blocks whose [revision] differs between the two.
type Snapshot struct {
	of, mirror *Store
	valid      bool
	// Shallow copies what values point to by address, and so never fails. It suits contents that are being discarded.
	Shallow bool

	// restoring: the destination is the live store.
	restoring bool
	// whole: the store's revisions were forgotten, so its links may not agree with its rows.
	whole bool
	// indirect is set when a value is copied that has contents outside its own memory, which no stamp covers.
	indirect bool
	writer   Writer
	reader   Reader
	err      error
}

// Take copies the store's contents, reusing the memory of the last copy. It writes to the store, though not to its state.
func (m *Snapshot) Take(s *Store) error {
	if !m.Shallow {
		if err := s.Storable(); err != nil {
			return err
		}
	}
	// A copy that failed may have left revisions that its contents do not match.
	if m.of != s || !m.valid {
		m.of, m.mirror = s, New(nil)
	}
	if err := m.prepare(); err != nil {
		return err
	}
	m.valid, m.restoring = false, false
	m.copyStore(m.mirror, s)
	for id, t := range s.Types {
		if twin := m.mirror.Types[id]; t.Pool != nil {
			twin.uses = append(twin.uses[:0], t.Pool.Uses()...)
		}
	}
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
	if err := m.prepare(); err != nil {
		return err
	}
	m.restoring = true
	s.history.known = false // in case an encoder panics
	m.copyStore(s, m.mirror)
	s.history.known = m.err == nil
	for id, t := range s.Types {
		if t.Pool != nil {
			t.Pool.Restored(m.mirror.Types[id].uses)
		}
	}
	s.swapped()
	return m.err
}

// prepare makes the revisions of the store and the mirror comparable. It changes the contents of neither.
func (m *Snapshot) prepare() error {
	m.syncMirror()
	m.whole = !m.of.history.known
	m.of.revise()
	if !m.of.Checked {
		return nil
	}
	err := m.findUnstamped()
	if err != nil {
		m.of.ForgetRevisions()
	}
	return err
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
	dst.copyHeader(src)
	// The index and the links go first, since what differs in them is worked out from the rows that dst still has.
	dst.copyIndex(src)
	for _, from := range src.Relations {
		m.copyLinks(dst, src, from)
	}
	for id, t := range src.Tables {
		m.copyTable(dst, dst.Tables[id], src, t)
	}
	for id, from := range src.Types {
		to := dst.Types[id]
		switch {
		case from.Present && from.CopyValue != nil:
			from.CopyValue(to.Single, from.Single)
		case from.Present:
			m.copyValues(to, to.Single, from.Single, 1)
		case to.Present:
			to.Value.Clear(to.Single, 1)
		}
		to.Present = from.Present
	}
}

func (m *Snapshot) copyTable(dst *Store, to *Table, src *Store, from *Table) {
	had, rows := to.Len(), from.Len()
	if rows > cap(to.Entities) {
		to.resize(grown(cap(to.Entities), rows))
	}
	to.Entities = to.Entities[:rows]
	copyEntities(to.Entities, from.Entities, &to.revisions, from.revisions)
	to.copyStamps(from)
	for i, c := range from.Columns {
		m.copyColumn(to.Columns[i], c, had, rows)
	}
	for _, c := range from.InPlace {
		if c.Count > 0 {
			to.InPlaceColumn(dst.Types[c.Type.ID])
		}
	}
	for _, c := range to.InPlace {
		source := src.Types[c.Type.ID].Column(from.ID)
		if source == nil || source.Count == 0 {
			source = &Column{} // all of its blocks are blank
		}
		if c.Count == 0 && source.Count == 0 {
			c.copyStamps(source)
			continue
		}
		c.copyPresence(source)
		m.copyColumn(c, source, had, rows)
	}
}

// copyEntities copies the blocks that differ between two lists of one length, and their revisions.
func copyEntities(to, from []Entity, have *revisions, want revisions) {
	have.setLen(len(want))
	for run := have.differing(want, 0); run.first < run.end; run = have.differing(want, run.end) {
		copy(run.of(to), run.of(from))
		copy((*have)[run.first:run.end], want[run.first:])
	}
}

// copyPresence copies an in-place column's bits and count. It must come before the revisions are copied.
func (c *Column) copyPresence(from *Column) {
	for run := c.revisions.differing(from.revisions, 0); run.first < run.end; run = c.revisions.differing(from.revisions, run.end) {
		if words := c.Present[run.first*blockWords : run.end*blockWords]; from.revisions.at(run.first) == blank {
			clear(words)
		} else {
			copy(words, from.Present[run.first*blockWords:])
		}
		for b := run.first; b < run.end; b++ {
			c.summariseBlock(b)
		}
	}
	c.Type.Count += from.Count - c.Count
	c.Count = from.Count
}

func (m *Snapshot) copyColumn(to, from *Column, had, rows int) {
	to.copyStamps(from)
	if had > rows {
		to.erase(uint32(rows), had-rows)
	}
	to.revisions.setLen(Blocks(rows))
	have, want := to.revisions, from.revisions
	for run := have.differing(want, 0); run.first < run.end; run = have.differing(want, run.end) {
		first, end := run.rows(rows)
		switch {
		case want.at(run.first) == blank:
			to.erase(uint32(first), end-first)
			clear(have[run.first:run.end])
		case m.flatRows(to, from, run):
			to.Copy(to.Row(uint32(first)), from.Row(uint32(first)), end-first)
			copy(have[run.first:run.end], want[run.first:])
		default:
			for b := run.first; b < run.end; b++ {
				m.indirect = false
				m.copyBlock(to, from, b, min(BlockRows, rows-b*BlockRows))
				if have[b] = want[b]; m.indirect {
					have[b] = volatile
				}
			}
		}
	}
}

// flatRows reports whether copying the memory of a run's rows copies all that they hold.
func (m *Snapshot) flatRows(to, from *Column, run blockRun) bool {
	if to.Type.spills.used != 0 || from.Type.spills.used != 0 {
		return false
	}
	// A block of the mirror's is volatile if it has a slice that is not nil, or an encoded value.
	return m.flat(to.Type) || m.restoring && from.revisions[run.first] != volatile
}

// copyBlock copies the n rows of a block. Absent rows are zero, and are copied like any other unless that takes an encoder.
func (m *Snapshot) copyBlock(to, from *Column, block, n int) {
	t, first := to.Type, uint32(block*BlockRows)
	dst, src := to.Row(first), from.Row(first)
	switch {
	case t.Role == Buffer:
		m.copyLists(to, from, first, n)
		m.indirect = m.indirect || m.of.Types[t.ID].spills.lent.Load() && from.hasSpill(first, n)
	case !m.encodes(t):
		if m.restoring || to.revisions[block] == volatile || !t.copyIfSlicesAreNil(dst, src, n) {
			m.copyValues(t, dst, src, n)
		}
	default:
		for row := first; row < first+uint32(n); row++ {
			if to.erase(row, 1); from.Has(row) {
				m.copyValues(t, to.Row(row), from.Row(row), 1)
			}
		}
	}
}
