package vec

import (
	"unsafe"

	"github.com/borough/borough/internal/cpu"
)

// The assembly takes the front of a column, in whole vectors or whole blocks, and plain Go takes the rest. Where there is
// no assembly the rest is everything, so the code for the last few rows is also the portable twin.
const (
	// vectorBytes is the unit of the kernels that treat all fields alike.
	vectorBytes = 32
	// blockBytes is the unit of those that tell fields apart. It is the least multiple of a vector that rows of 1 to 4
	// fields divide, so each lane of a block always meets the same field.
	blockBytes = 96
)

type block [blockBytes / 8]uint64

func hasVectors() bool { return cpu.AVX2 || cpu.NEON }

// inVectors returns how many of a column's bytes the assembly takes.
func inVectors(bytes int) int {
	if !hasVectors() {
		return 0
	}
	return bytes &^ (vectorBytes - 1)
}

// blockRows returns how many rows make a block, or 0 if no number of them does.
func blockRows[T any]() int {
	if blockBytes%sizeOf[T]() != 0 {
		return 0
	}
	return blockBytes / sizeOf[T]()
}

// inBlocks returns how many blocks the assembly takes, and the rows that follow them.
func inBlocks[T any](column []T) (blocks int, rest []T) {
	rows := blockRows[T]()
	if rows == 0 || !hasVectors() {
		return 0, column
	}
	blocks = len(column) / rows
	return blocks, column[blocks*rows:]
}

func rowsOf[T any](b *block) []T { return unsafe.Slice((*T)(unsafe.Pointer(b)), blockRows[T]()) }

// fill repeats a row over a block.
func fill[T any](b *block, row *T) {
	rows := rowsOf[T](b)
	for i := range rows {
		rows[i] = *row
	}
}

// filledWith returns the bits of x, twice if it has 32.
func filledWith[N number](x N) uint64 {
	if unsafe.Sizeof(x) == 4 {
		return uint64(*(*uint32)(unsafe.Pointer(&x))) * (1<<32 + 1)
	}
	return *(*uint64)(unsafe.Pointer(&x))
}
