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

// setBits holds, for each byte, the positions of its set bits as eight 16-bit numbers, and how many bytes those take.
var setBits, setBytes = func() (positions [256]twoWords, size [256]uint8) {
	for b := range positions {
		lanes := (*[8]uint16)(unsafe.Pointer(&positions[b]))
		for i, rest := 0, uint8(b); rest != 0; i, rest = i+1, rest&(rest-1) {
			lanes[i] = uint16(bits.TrailingZeros8(rest))
			size[b] += 2
		}
	}
	return positions, size
}()

// List returns the matching rows of a run that has holes, counted from its first.
//
// It takes eight rows at a step, with no branch that depends on them. Each step writes eight numbers and keeps as many as are set.
func (r *Runs) List(into *RowList) []uint16 {
	if r.listed == 0 {
		const eachLane = 0x0001_0001_0001_0001
		// The offset is negative at the first step, but a borrow spoils only lanes above those that are kept.
		first, at := r.First-r.base, uintptr(0)
		offset := uint64(first&^7-first) * eachLane
		for _, b := range (*[BlockRows / 8]uint8)(unsafe.Pointer(&r.lasts))[first/8 : (r.End-r.base+7)/8] {
			*(*twoWords)(unsafe.Add(unsafe.Pointer(into), at)) = twoWords{setBits[b].Low + offset, setBits[b].High + offset}
			at += uintptr(setBytes[b])
			offset += 8 * eachLane
		}
		r.listed = int(at / 2)
	}
	return into[:r.listed]
}
