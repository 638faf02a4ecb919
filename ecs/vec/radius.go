package vec

import (
	"fmt"
	"math"
	"reflect"
)

// AppendInRadius appends to rows, in ascending order, the index of each row whose distance from centre, over all its
// fields, is at most radius, and returns the longer slice. A negative radius holds nothing. The search first appends the
// rows in the enclosing box, so it may use more of the slice's capacity than it returns. It is fastest
// when that box holds few of the rows.
//
// For int32 the test is exact, and cannot overflow. It panics unless the radius is a whole number that fits an int32.
//
// For floats the test is dx*dx + dy*dy + ... <= radius*radius, from left to right, with the radius and each step rounded
// to the column's precision. A NaN on either side fails it, and no row is near an infinite centre. The radius may be
// +Inf, but a finite one whose square overflows is a panic.
func AppendInRadius[T any](rows []int, column []T, centre T, radius float64) []int {
	switch k := kindOf[T, T](); k {
	case kindFloat32:
		return appendInRoundedRadius[float32](k, rows, column, &centre, radius, 0x1p-60)
	case kindFloat64:
		return appendInRoundedRadius[float64](k, rows, column, &centre, radius, 0x1p-500)
	default:
		return appendInExactRadius(rows, column, &centre, int64(whole[T]("radius", radius)))
	}
}

// appendInRoundedRadius takes as tiny a length whose square does not underflow.
func appendInRoundedRadius[N float32 | float64, T any](k kind, rows []int, column []T, centre *T, radius float64, tiny N) []int {
	if radius < 0 {
		return rows
	}
	r := N(radius)
	limit := r * r
	if math.IsInf(float64(limit), 1) && !math.IsInf(radius, 1) {
		panic(fmt.Sprintf("vec: the square of the radius %v overflows a field of %v: for no limit, give math.Inf(1)",
			radius, reflect.TypeFor[T]()))
	}
	// Rounding and underflow let a row pass that is a little further away than r, so the box is a little larger.
	reach := product(r, 1+0x1p-10) + tiny
	var lo, hi T
	for f := range fieldCount[N, T]() {
		c := *field[N](centre, f)
		*field[N](&lo, f), *field[N](&hi, f) = c-reach, c+reach
	}
	before := len(rows)
	rows = appendInBox[N](k, rows, column, &lo, &hi)
	return rows[:before+keepRounded(rows[before:], column, centre, limit)]
}

// keepRounded moves to the front the rows whose squared distance is at most limit, and returns how many they are.
func keepRounded[N float32 | float64, T any](rows []int, column []T, centre *T, limit N) (kept int) {
	for _, row := range rows {
		var squared N
		at := &column[row]
		for f := range fieldCount[N, T]() {
			d := *field[N](at, f) - *field[N](centre, f)
			squared += product(d, d)
		}
		if rows[kept] = row; squared <= limit {
			kept++
		}
	}
	return kept
}

func appendInExactRadius[T any](rows []int, column []T, centre *T, radius int64) []int {
	if radius < 0 {
		return rows
	}
	var lo, hi T
	for f := range fieldCount[int32, T]() {
		c := int64(*field[int32](centre, f))
		*field[int32](&lo, f), *field[int32](&hi, f) = int32(max(c-radius, math.MinInt32)), int32(min(c+radius, math.MaxInt32))
	}
	before := len(rows)
	rows = appendInBox[int32](kindInt32, rows, column, &lo, &hi)
	return rows[:before+keepExact(rows[before:], column, centre, radius*radius)]
}

// keepExact is like [keepRounded]. Its rows must be in the enclosing box, where each square is under 2⁶².
func keepExact[T any](rows []int, column []T, centre *T, limit int64) (kept int) {
	for _, row := range rows {
		spare, at := limit, &column[row]
		for f := range fieldCount[int32, T]() {
			d := int64(*field[int32](at, f)) - int64(*field[int32](centre, f))
			spare = max(spare-d*d, -1) // so that many fields cannot overflow it
		}
		if rows[kept] = row; spare >= 0 {
			kept++
		}
	}
	return kept
}
