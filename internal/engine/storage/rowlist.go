package storage

import (
	"math/bits"
	"unsafe"
)

// RowList is room for the indexes of a block's rows, and for the few more that [Runs.List] writes and does not keep.
type RowList [BlockRows + 8]uint16

// EveryRow lists all the rows of a block. It must not be changed.
var EveryRow = func() (rows RowList) {
	for i := range rows {
		rows[i] = uint16(i)
	}
	return rows
}()

// byteRows holds the positions of a byte's set bits as eight 16-bit numbers, and how many bytes of those are used.
type byteRows struct {
	rows  twoWords
	bytes uint8
}

var setBits = func() *[256]byteRows {
	table := new([256]byteRows)
	for b := range table {
		lanes := (*[8]uint16)(unsafe.Pointer(&table[b].rows))
		for i, rest := 0, uint8(b); rest != 0; i, rest = i+1, rest&(rest-1) {
			lanes[i] = uint16(bits.TrailingZeros8(rest))
			table[b].bytes += 2
		}
	}
	return table
}()

// List returns the matching rows of a run that has been widened, counted from its first.
//
// It takes eight rows at a step, with no branch that depends on them. Each step writes eight numbers and keeps as many as are set.
func (r *Runs) List(into *RowList) []uint16 {
	if r.listed == 0 {
		const eachLane = 0x0001_0001_0001_0001
		// The offset is negative at the first step, but a borrow spoils only lanes above those that are kept.
		first, at, table := r.First-r.base, uintptr(0), setBits
		offset := uint64(first&^7-first) * eachLane
		for _, b := range (*[BlockRows / 8]uint8)(unsafe.Pointer(&r.rows))[first/8 : (r.End-r.base+7)/8] {
			set := &table[b]
			*(*twoWords)(unsafe.Add(unsafe.Pointer(into), at)) = twoWords{set.rows.Low + offset, set.rows.High + offset}
			at += uintptr(set.bytes)
			offset += 8 * eachLane
		}
		r.listed = int(at / 2)
	}
	return into[:r.listed]
}
