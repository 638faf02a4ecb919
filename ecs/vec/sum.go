package vec

import (
	"fmt"
	"reflect"
	"unsafe"
)

// Sum returns the sum of each field, or zeros for an empty column.
//
// A sum of int32 is exact, and never wraps: Sum panics if a field's total does not fit an int32.
//
// A sum of floats is rounded at each step, in an order that depends only on T, and may differ in its last bits from that
// of a plain loop. If n rows make exactly 96 bytes, row i is added to running sum i%n, and those sums are then added in
// order. Rows of any other size are added in order. Every sum starts at +0.
func Sum[T any](column []T) (total T) {
	switch k := kindOf[T, T](); k {
	case kindFloat32:
		sum[float32, float32](k, column, &total)
	case kindFloat64:
		sum[float64, float64](k, column, &total)
	default:
		sum[int32, int64](k, column, &total)
	}
	return total
}

// accumulator is what numbers are added up in. An int64 holds the sum of any 2³² int32s.
type accumulator interface{ float32 | float64 | int64 }

func sum[N number, A accumulator, T any](k kind, column []T, total *T) {
	var running [blockBytes / 4]A
	var lanes []A
	rest := column
	// Within one block each running sum would have one term, so adding the rows in order gives the same.
	if rows := blockRows[T](); rows > 0 && len(column) > rows {
		var blocks int
		if blocks, rest = inBlocks(column); blocks > 0 {
			sumBlocks(k, start(column), blocks, unsafe.Pointer(&running))
		}
		lanes = running[:blockBytes/sizeOf[N]()]
		addInTurn(lanes, unsafe.Slice((*N)(start(rest)), len(rest)*fieldCount[N, T]()))
		rest = nil
	}
	for f := range fieldCount[N, T]() {
		var s A
		for i := f; i < len(lanes); i += fieldCount[N, T]() {
			s += lanes[i]
		}
		for i := range rest {
			s += A(*field[N](&rest[i], f))
		}
		if k == kindInt32 && A(N(s)) != s {
			panic(fmt.Sprintf("vec: a column of %v sums to %v, which does not fit an int32: add it up in an int64 yourself",
				reflect.TypeFor[T](), s))
		}
		*field[N](total, f) = canonical(N(s))
	}
}

// addInTurn adds value i to lane i%len(lanes).
func addInTurn[N number, A accumulator](lanes []A, values []N) {
	for len(values) > 0 {
		n := min(len(lanes), len(values))
		for i, x := range values[:n] {
			lanes[i] += A(x)
		}
		values = values[n:]
	}
}
