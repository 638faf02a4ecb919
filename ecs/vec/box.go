package vec

import (
	"encoding/binary"
	"math/bits"
)

// AppendInBox appends to rows, in ascending order, the index of each row that has lo <= row <= hi in every field, and
// returns the longer slice. A row with a NaN is in no box, and a box with a NaN, or with lo > hi in a field, is empty.
//
// To leave a field out of the test, give it the widest bounds.
func AppendInBox[T any](rows []int, column []T, lo, hi T) []int {
	switch k := kindOf[T, T](); k {
	case kindFloat32:
		return appendInBox[float32](k, rows, column, &lo, &hi)
	case kindFloat64:
		return appendInBox[float64](k, rows, column, &lo, &hi)
	default:
		return appendInBox[int32](k, rows, column, &lo, &hi)
	}
}

func appendInBox[N number, T any](k kind, rows []int, column []T, lo, hi *T) []int {
	blocks, rest := inBlocks(column)
	if blocks > 0 {
		rows = appendBlocksInBox(k, rows, column, blocks, lo, hi)
	}
next:
	for i := len(column) - len(rest); i < len(column); i++ {
		for f := range fieldCount[N, T]() {
			x := *field[N](&column[i], f)
			if inside := *field[N](lo, f) <= x && x <= *field[N](hi, f); !inside {
				continue next
			}
		}
		rows = append(rows, i)
	}
	return rows
}

const (
	// markBytes is the size of a block's marks: a bit for every four bytes, set if their number is out of bounds.
	markBytes = blockBytes / 4 / 8
	// The marks of two blocks are read at a time, so a batch has an even number.
	pairBits    = 2 * 8 * markBytes
	batchBlocks = 64
)

func appendBlocksInBox[T any](k kind, rows []int, column []T, blocks int, lo, hi *T) []int {
	var loBlock, hiBlock block
	fill(&loBlock, lo)
	fill(&hiBlock, hi)

	rowBits := uint(sizeOf[T]() / 4)
	const all = uint64(1)<<pairBits - 1
	last := all / (1<<rowBits - 1) << (rowBits - 1) // each row's last bit
	others := all &^ last

	var marks [batchBlocks*markBytes + 8]byte
	for done := 0; done < blocks; done += batchBlocks {
		n, first := min(batchBlocks, blocks-done), done*blockRows[T]()
		markBlocks(k, start(column[first:]), n, &loBlock, &hiBlock, &marks[0])
		*(*[markBytes]byte)(marks[n*markBytes:]) = [markBytes]byte{0xff, 0xff, 0xff} // an odd block's partner is all outside
		for at := 0; at < n*markBytes; at += 2 * markBytes {
			outside := binary.LittleEndian.Uint64(marks[at:])
			// The addition carries into a row's last bit if any of its others is set.
			for inside := last &^ (outside | (outside&others + others)); inside != 0; inside &= inside - 1 {
				rows = append(rows, first+int(uint(bits.TrailingZeros64(inside))/rowBits))
			}
			first += 2 * blockRows[T]()
		}
	}
	return rows
}
