package storage

import "slices"

// Records and link nodes are kept by slot, and have no stamps. Which of them differ between two stores is worked out from the
// entities in the blocks that differ.

// One straight copy is faster than visiting the rows that differ, once there is one for every so many records or nodes. Rows
// are counted in both stores.
const (
	recordsPerRow = 8
	nodesPerRow   = 12
)

// differingRows counts the rows of both lists that lie in blocks whose revisions differ.
func differingRows(a, b []Entity, ofA, ofB revisions) (n int) {
	for run := ofA.differing(ofB, 0); run.first < run.end; run = ofA.differing(ofB, run.end) {
		n += len(run.of(a)) + len(run.of(b))
	}
	return n
}

// copyIndex gives s the index of src, and what its history knows of that.
func (s *Store) copyIndex(src *Store) {
	h, from := &s.history, &src.history
	rows := differingRows(h.free, from.free, h.freeRevisions, from.freeRevisions)
	for id, t := range src.Tables {
		rows += differingRows(s.Tables[id].Entities, t.Entities, s.Tables[id].revisions, t.revisions)
	}
	if rows*recordsPerRow > len(src.Records) {
		s.Records = append(s.Records[:0], src.Records...)
	} else {
		s.copyDifferingRecords(src)
	}
	s.Free, s.Living = src.Free, src.Living
	h.free = slices.Grow(h.free, max(0, len(from.free)-len(h.free)))[:len(from.free)]
	copyEntities(h.free, from.free, &h.freeRevisions, from.freeRevisions)
	h.retired = from.retired
	h.rows = h.rows[:0]
	for _, t := range src.Tables {
		h.rows = append(h.rows, t.Len())
	}
}

// copyDifferingRecords relies on every slot's being in a table, on the free list, or retired. One that has retired in both
// stores has the same record in both.
func (s *Store) copyDifferingRecords(src *Store) {
	shared := min(len(s.Records), len(src.Records))
	s.Records = append(s.Records[:shared], src.Records[shared:]...)
	to, from := s.Records[:shared], src.Records[:shared]
	for id, t := range src.Tables {
		have, want := s.Tables[id].revisions, t.revisions
		for run := have.differing(want, 0); run.first < run.end; run = have.differing(want, run.end) {
			a, b := run.of(s.Tables[id].Entities), run.of(t.Entities)
			copyRecords(to, from, a, b)
			copyRecords(to, from, b, a)
		}
	}
	// A free slot's record names the next one, so it may differ although the slot is in the same place.
	have, want := s.history.freeRevisions, src.history.freeRevisions
	for run := have.differing(want, 0); run.first < run.end; run = have.differing(want, run.end) {
		copyRecords(to, from, run.of(s.history.free), nil)
		copyRecords(to, from, run.of(src.history.free), nil)
	}
}

// copyRecords copies the record of each of the entities that is not at the same position in others.
func copyRecords(to, from []Record, entities, others []Entity) {
	for i, e := range entities {
		if (i >= len(others) || others[i] != e) && uint(e.Index) < uint(len(to)) {
			to[e.Index] = from[e.Index]
		}
	}
}

// copyLinks gives dst the far side of one of src's relations.
//
// Linking and unlinking stamp the source's block. So the sources in blocks that match have the same targets in both stores, in
// the same order, and a node can differ only if it belongs to a source in another block, to its target, or to a source beside it.
func (m *Snapshot) copyLinks(dst, src *Store, from *Type) {
	to := dst.Types[from.ID]
	rows := 0
	dst.eachDifferingRun(src, from, func(a, b []Entity) { rows += len(a) + len(b) })
	if m.whole || rows*nodesPerRow > len(from.Links.Nodes) {
		to.Links.copyFrom(from.Links)
		return
	}
	slots := m.of.history.slots[:0]
	dst.eachDifferingRun(src, from, func(a, b []Entity) {
		slots = from.Links.appendAround(to.Links.appendAround(slots, a), b)
	})
	to.Links.copyCounts(from.Links)
	nodes, wanted := to.Links.Nodes, from.Links.Nodes
	for _, slot := range slots {
		if uint(slot) < uint(len(nodes)) {
			nodes[slot] = wanted[slot]
		}
	}
	m.of.history.slots = slots
}

// eachDifferingRun visits the entities that s and src have in each run of blocks where one of src's types differs.
func (s *Store) eachDifferingRun(src *Store, t *Type, visit func(own, theirs []Entity)) {
	own := s.Types[t.ID]
	for id := range uint32(max(len(own.Columns), len(t.Columns))) {
		have, want := own.revisionsIn(id), t.revisionsIn(id)
		for run := have.differing(want, 0); run.first < run.end; run = have.differing(want, run.end) {
			visit(run.of(s.Tables[id].Entities), run.of(src.Tables[id].Entities))
		}
	}
}

func (t *Type) revisionsIn(table uint32) revisions {
	if c := t.Column(table); c != nil {
		return c.revisions
	}
	return nil
}

// appendAround appends the slot of each of the entities that is a source, and those of the nodes that refer to it.
func (l *Links) appendAround(slots []uint32, entities []Entity) []uint32 {
	first := len(slots)
	for _, e := range entities {
		if n := l.Node(e.Index); n.Target != 0 {
			slots = append(slots, n.Target, n.Next, n.previous, e.Index)
		}
	}
	// The last source is the previous of the first. In a loop of its own, many of these cache misses are under way at once.
	for i := first; i < len(slots); i += 4 {
		head, next := l.Nodes[slots[i]].First, slots[i+1]
		if next == 0 {
			next = head
		}
		slots[i+1] = next
	}
	return slots
}
