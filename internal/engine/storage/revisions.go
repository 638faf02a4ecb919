package storage

import (
	"math"
	"slices"
)

// A revision names the contents of a block. If a block has the same revision in a store and in one of its snapshots, it has the
// same contents in both. Versions cannot do this: a restore rewinds them, and they are then used again for other writes.
type revision uint64

const (
	// blank is the revision of a block with no row, or with no value of an in-place type.
	blank revision = 0
	// volatile is equal to no revision, itself included. It marks a copy of values that can change without a stamp, through
	// a slice, map or pointer that they hold.
	volatile revision = math.MaxUint64
)

func (r revision) isLike(other revision) bool {
	return (r == blank) == (other == blank) && (r == volatile) == (other == volatile)
}

// revisions has an element for each block. Those past its end are blank.
type revisions []revision

func (r revisions) at(block int) revision {
	if block < len(r) {
		return r[block]
	}
	return blank
}

func (r *revisions) setLen(blocks int) {
	if short := blocks - len(*r); short > 0 {
		*r = append(*r, make(revisions, short)...)
	}
	*r = (*r)[:blocks]
}

func (r revisions) matches(other revisions, block int) bool {
	return r.at(block) == other.at(block) && r.at(block) != volatile
}

// blockRun is the blocks from first up to end.
type blockRun struct{ first, end int }

// rows returns the bounds of the run in a list of n rows.
func (r blockRun) rows(n int) (first, end int) {
	return min(r.first*BlockRows, n), min(r.end*BlockRows, n)
}

func (r blockRun) of(entities []Entity) []Entity {
	first, end := r.rows(len(entities))
	return entities[first:end]
}

// differing returns the next run of blocks, from the given one on, that do not match those of src. In src they are all blank,
// all volatile, or all neither. The run is empty if there is no such block.
func (r revisions) differing(src revisions, block int) blockRun {
	blocks := max(len(r), len(src))
	for block < blocks && r.matches(src, block) {
		block++
	}
	end := block
	for end < blocks && !r.matches(src, end) && src.at(end).isLike(src.at(block)) {
		end++
	}
	return blockRun{block, end}
}

// history is what a store keeps in order to give revisions to its blocks. It is no part of the state.
type history struct {
	// latest is the last revision given. Nothing rewinds it.
	latest revision
	// known is false if something may have changed without a stamp since then.
	known bool
	// rows holds the length that each table had then, by Table.ID.
	rows []int
	// free holds the free list as it was then, with the next slot to be used last, and retired counts the other vacant slots.
	free          []Entity
	freeRevisions revisions
	retired       int
	// slots is scratch.
	slots []uint32
}

func (h *history) shrink() { h.free, h.slots = slices.Clone(h.free), nil }

// ForgetRevisions makes each snapshot copy everything when it is next taken or restored. It must follow any change that stamps
// no block.
func (s *Store) ForgetRevisions() { s.history.known = false }

// revise gives a new revision to every block that may have changed since the last call.
func (s *Store) revise() {
	h := &s.history
	h.latest++
	h.rows = extendTo(h.rows, uint32(len(s.Tables)-1))
	var changedAt uint64
	for _, t := range s.Ordered {
		changedAt = max(changedAt, h.reviseRows(t))
	}
	if !h.known {
		changedAt = 0 // the stamps may be a save's, and tell nothing of what happened here
	}
	for _, t := range s.Ordered {
		for _, c := range t.Columns {
			h.reviseColumn(c, t, changedAt)
		}
		for _, c := range t.InPlace {
			h.reviseColumn(c, t, changedAt)
		}
	}
	h.reviseFree(&s.Index)
	h.known = true
}

// reviseRows returns 0 if the table has had no structural change, and otherwise a version no later than that of its last.
func (h *history) reviseRows(t *Table) (changedAt uint64) {
	rows := t.Len()
	t.revisions.setLen(Blocks(rows))
	for b, stamp := range t.Versions[:len(t.revisions)] {
		if fresh(stamp) || !h.known {
			t.Versions[b], t.revisions[b], changedAt = stamp|noted, h.latest, max(changedAt, stamp)
		}
	}
	// The last row fills the gap that a removal leaves, and its own block is not stamped.
	if rows < h.rows[t.ID] {
		if changedAt = max(changedAt, 1); rows%BlockRows != 0 {
			t.revisions[rows/BlockRows] = h.latest
		}
	}
	h.rows[t.ID] = rows
	return changedAt
}

// reviseColumn counts a block that is on loan as written, and ends the loans that came before a structural change. ChangedAt is
// the highest that reviseRows returned.
func (h *history) reviseColumn(c *Column, t *Table, changedAt uint64) {
	c.revisions.setLen(len(t.revisions))
	for b, ofRows := range t.revisions {
		loan := c.Loans[b]
		if ofRows != h.latest && !fresh(c.Versions[b]) && loan == 0 {
			continue
		}
		if changedAt > 0 && (!fresh(loan) || loan < changedAt) {
			c.Versions[b], c.Loans[b] = c.Version(b), 0
		} else if loan != 0 {
			c.Loans[b] |= noted
		}
		c.Versions[b] |= noted
		c.revisions[b] = h.latest
		if c.Present != nil && [blockWords]uint64(c.Present[b*blockWords:]) == [blockWords]uint64{} {
			c.revisions[b] = blank
		}
	}
}

// reviseFree brings the copy of the free list up to date. A slot's generation rises whenever it is freed, so one that is listed
// with the generation that it had has not been used since, and nor has any that comes after it.
//
// That holds only within one line of play. Two snapshots can agree on a slot and differ on the next, so they are compared
// by revision.
func (h *history) reviseFree(x *Index) {
	if !h.known {
		h.free = h.free[:0]
	}
	vacant := len(x.Records) - 1 - x.Living
	had, kept := len(h.free), 0
	// If a slot has retired meanwhile the positions are wrong, nothing matches, and the whole list is read.
	for slot, at := x.Free, vacant-h.retired-1; slot != 0; slot, at = x.Records[slot].Row, at-1 {
		if uint(at) < uint(had) && h.free[at] == x.Occupant(slot) {
			kept = at + 1
			break
		}
		h.free = append(h.free, x.Occupant(slot))
	}
	changed := kept < len(h.free)
	slices.Reverse(h.free[had:])
	h.free = append(h.free[:kept], h.free[had:]...)
	h.retired = vacant - len(h.free)
	h.freeRevisions.setLen(Blocks(len(h.free)))
	for b := kept / BlockRows; changed && b < len(h.freeRevisions); b++ {
		h.freeRevisions[b] = h.latest
	}
}
