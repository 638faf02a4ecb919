package storage

import (
	"bytes"
	"fmt"
)

// findUnstamped compares the blocks that a copy would skip, and returns an error if one differs.
func (m *Snapshot) findUnstamped() error {
	for id, twin := range m.mirror.Types {
		for table, copied := range twin.Columns {
			if copied == nil || copied.Size == 0 {
				continue
			}
			c, entities := m.of.Types[id].Columns[table], m.of.Tables[table].Entities
			for b, rev := range copied.revisions {
				if rev == blank || !copied.revisions.matches(c.revisions, b) {
					continue
				}
				for row, end := (blockRun{b, b + 1}).rows(len(entities)); row < end; row++ {
					if e := entities[row]; !m.sameRow(c, copied, uint32(row)) {
						return fmt.Errorf("%s of entity %dv%d was changed in a way that a snapshot would miss: write through a write handle, "+
							"and keep no column past its callback, and no pointer or buffer past a structural change", twin.Name, e.Index, e.Gen)
					}
				}
			}
		}
	}
	return nil
}

func (m *Snapshot) sameRow(a, b *Column, row uint32) bool {
	t := a.Type
	x, n := t.Values(a.Row(row))
	y, other := b.Type.Values(b.Row(row))
	if m.flat(t) {
		return n == other && bytes.Equal(t.Value.Bytes(x, n), t.Value.Bytes(y, n))
	}
	return n == other && (n == 0 || t.Shape.sameContent(x, y, n))
}
