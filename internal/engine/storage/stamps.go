package storage

import "unsafe"

// A stamp is an element of [Table.Versions], [Column.Versions] or [Column.Loans]: a version, and the bit noted.
//
// Writes between ticks share one version, so versions cannot tell a write after a snapshot from one before it. A snapshot
// therefore sets the bit in each stamp that it has seen, and a write, which stores a bare version, clears it at no cost.
// The bit is no part of the state: whatever compares or saves versions must read them through the methods here.
const noted = 1 << 63

// MaxVersion is the highest version that a store may start from. No run is long enough to take it from there to the bit
// that snapshots use.
const MaxVersion = noted / 2

// fresh reports whether a stamp was written since a snapshot last looked.
func fresh(stamp uint64) bool { return int64(stamp) > 0 }

// Version returns the version of the last structural change to a block.
func (t *Table) Version(block int) uint64 { return t.Versions[block] &^ noted }

// Version returns the version of the last write to a value in a block.
func (c *Column) Version(block int) uint64 {
	return max(c.Versions[block]&^noted, c.Loans[block]&^noted)
}

// StampShared stamps a block that other workers may be writing too. Then it must be stamped already, and is only read.
func StampShared(stamp *uint64, version uint64) {
	if *stamp != version {
		*stamp = version
	}
}

// Lend is [Column.Write] for an address that the program may keep, and write through, until the next structural change.
func (c *Column) Lend(row uint32, version uint64) unsafe.Pointer {
	c.Loans[row/BlockRows] = version
	return c.Row(row)
}

// LendShared is [Column.Lend] for a block that other workers may be writing too, which must be on loan already.
func (c *Column) LendShared(row uint32, version uint64) unsafe.Pointer {
	StampShared(&c.Loans[row/BlockRows], version)
	return c.Row(row)
}

// copyStamps zeroes the stamps past the last block. Otherwise a version written after the snapshot would survive a restore,
// and look like a change.
func (t *Table) copyStamps(from *Table) {
	clear(t.Versions[copy(t.Versions, from.Versions[:len(from.revisions)]):])
}

// copyStamps does as [Table.copyStamps]. A loan loses its version but goes on, since the program may still hold the address.
func (c *Column) copyStamps(from *Column) {
	for b := range from.revisions {
		c.Versions[b] = from.Version(b) | noted
	}
	clear(c.Versions[len(from.revisions):])
	for b, loan := range c.Loans {
		if loan != 0 {
			c.Loans[b] = noted
		}
	}
}
