package vec

import (
	"fmt"
	"math"
	"reflect"
)

// Clamp raises each field that is less than that field of lo, and lowers each that is greater than that of hi. Any other
// keeps its bits, so a NaN stays, and so does the sign of a zero. It panics unless lo <= hi in every field.
func Clamp[T any](column []T, lo, hi T) {
	switch k := kindOf[T, T](); k {
	case kindFloat32:
		clamp[float32](k, column, &lo, &hi)
	case kindFloat64:
		clamp[float64](k, column, &lo, &hi)
	default:
		clamp[int32](k, column, &lo, &hi)
	}
}

func clamp[N number, T any](k kind, column []T, lo, hi *T) {
	for f := range fieldCount[N, T]() {
		if ordered := *field[N](lo, f) <= *field[N](hi, f); !ordered {
			panic(fmt.Sprintf("vec: cannot clamp %v between %v and %v: give bounds with lo <= hi in every field",
				reflect.TypeFor[T](), *lo, *hi))
		}
	}
	blocks, rest := inBlocks(column)
	if blocks > 0 {
		var loBlock, hiBlock block
		fill(&loBlock, lo)
		fill(&hiBlock, hi)
		clampBlocks(k, start(column), blocks, &loBlock, &hiBlock)
	}
	for f := range fieldCount[N, T]() {
		low, high := *field[N](lo, f), *field[N](hi, f)
		for i := range rest {
			if x := field[N](&rest[i], f); *x < low {
				*x = low
			} else if *x > high {
				*x = high
			}
		}
	}
}

// MinMax returns the least and the greatest value of each field, which are the corners of the column's bounding box. It
// skips NaNs, and returns a zero of either sign as +0.
//
// A field with no values, as in an empty column, has +Inf in lo and -Inf in hi, or for int32 [math.MaxInt32] and
// [math.MinInt32]. That box holds nothing, and changes no other that it is merged with by min and max.
func MinMax[T any](column []T) (lo, hi T) {
	switch k := kindOf[T, T](); k {
	case kindFloat32:
		minMax(k, column, &lo, &hi, float32(math.Inf(-1)), float32(math.Inf(1)))
	case kindFloat64:
		minMax(k, column, &lo, &hi, math.Inf(-1), math.Inf(1))
	default:
		minMax[int32](k, column, &lo, &hi, math.MinInt32, math.MaxInt32)
	}
	return lo, hi
}

func minMax[N number, T any](k kind, column []T, lo, hi *T, least, greatest N) {
	var loBlock, hiBlock block
	var loRows, hiRows []T
	blocks, rest := inBlocks(column)
	if blocks > 0 {
		minMaxBlocks(k, start(column), blocks, filledWith(least), filledWith(greatest), &loBlock, &hiBlock)
		loRows, hiRows = rowsOf[T](&loBlock), rowsOf[T](&hiBlock)
	}
	for f := range fieldCount[N, T]() {
		low, high := greatest, least
		for i := range loRows {
			low, high = widen(low, high, *field[N](&loRows[i], f), *field[N](&hiRows[i], f))
		}
		for i := range rest {
			x := *field[N](&rest[i], f)
			low, high = widen(low, high, x, x)
		}
		// Adding +0 turns -0 into +0. Otherwise the sign would be that of whichever zero was met first.
		*field[N](lo, f), *field[N](hi, f) = low+0, high+0
	}
}

// widen differs from min and max in that it skips a NaN.
func widen[N number](low, high, down, up N) (N, N) {
	if down < low {
		low = down
	}
	if up > high {
		high = up
	}
	return low, high
}
