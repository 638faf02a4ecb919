package vec_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/borough/borough/ecs/vec"
)

// long repeats rows until there are enough for every kernel, and some over.
func long[T any](rows ...T) []T { return slices.Repeat(rows, 101) }

// want compares as printed, which tells -0 from 0 and finds a NaN equal to another.
func want[T any](t *testing.T, what string, got, expected T) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(expected) {
		t.Errorf("%s: got %v, want %v", what, got, expected)
	}
}

var (
	inf, nan     = math.Inf(1), math.NaN()
	negativeZero = math.Copysign(0, -1)
)

func TestTypesNeedOnlyTheSameNumbers(t *testing.T) {
	type metres float32
	type corner struct{ x, y metres }
	type box struct {
		_        [0]func()
		From, To corner
	}
	boxes := long(box{From: corner{1, 2}, To: corner{3, 4}})
	vec.Add(boxes, long([2][2]float32{{10, 20}, {30, 40}}))
	want(t, "boxes", boxes, long(box{From: corner{11, 22}, To: corner{33, 44}}))
}

func TestAProductIsRoundedBeforeItIsAdded(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		// Fused, these would give -2⁻⁶⁰ and -2⁻²⁶.
		wide, narrow := long(-1.0), long[float32](-1)
		vec.AddScaled(wide, long(1+0x1p-30), 1-0x1p-30)
		vec.AddScaled(narrow, long[float32](1+0x1p-13), 1-0x1p-13)
		want(t, "float64", wide, long(0.0))
		want(t, "float32", narrow, long[float32](0))
	})
}

func TestEveryNaNFromArithmeticHasAllBitsSet(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		column := long(inf, nan)
		vec.Add(column, long(-inf, 1))
		want(t, "Add", as[int64](column), long[int64](-1, -1))
		want(t, "Sum", math.Float64bits(vec.Sum(long(inf, -inf))), math.MaxUint64)
	})
}

func TestALoneNaNIsFoundWhereverItIs(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		for at := range 101 {
			wide, narrow := long(1.0), long[float32](1)
			wide[at], narrow[at] = nan, float32(nan)
			vec.Scale(wide, 2)
			vec.Scale(narrow, 2)
			want(t, fmt.Sprint("at ", at), []int64{as[int64](wide)[at], int64(as[int32](narrow)[at])}, []int64{-1, -1})
		}
	})
}

func TestZerosAndNaNsInBounds(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		column := long(position{negativeZero, nan})
		vec.Clamp(column, position{0, 0}, position{0, 1})
		want(t, "clamped", column, long(position{negativeZero, nan}))
		lo, hi := vec.MinMax(column)
		want(t, "bounds", []position{lo, hi}, []position{{0, inf}, {0, -inf}})
		want(t, "in the widest box", vec.AppendInBox(nil, column, position{-inf, -inf}, position{inf, inf}), nil)
	})
}

func TestABoxIncludesItsEdgesAndMayBeEmpty(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		column := long(position{1, 2})
		found := func(lo, hi position) int { return len(vec.AppendInBox(nil, column, lo, hi)) }
		want(t, "in a point", found(position{1, 2}, position{1, 2}), len(column))
		want(t, "inside out", found(position{0, 3}, position{9, 1}), 0)
		want(t, "with a NaN", found(position{nan, 0}, position{9, 9}), 0)
	})
}

func TestInt32sWrapInAddButNotInSum(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		column := long[int32](math.MaxInt32)
		vec.Add(column, long[int32](1))
		want(t, "Add", column, long[int32](math.MinInt32))
		want(t, "a sum that leaves the range and returns", vec.Sum(append(column, long[int32](math.MaxInt32)...)), -101)
	})
}

func TestAnInt32RadiusIsExactOverTheWholeRange(t *testing.T) {
	const far, k = math.MaxInt32, math.MaxInt32 / 5
	onEachPath(t, func(t *testing.T) {
		edge := long(point{3 * k, 4 * k}, point{3 * k, 4*k + 1}, point{5 * k, 1})
		want(t, "on the edge", len(vec.AppendInRadius(nil, edge, point{}, 5*k)), 101)
		want(t, "at the other end", vec.AppendInRadius(nil, long(point{-far, -far}), point{far, far}, far), nil)
		corners := long([6]int32{far, far, far, far, 1 << 17})
		want(t, "a squared distance just over 2⁶⁴", vec.AppendInRadius(nil, corners, [6]int32{}, far), nil)
	})
}

func TestAFloatRadiusFollowsItsFormulaWhereThatRounds(t *testing.T) {
	onEachPath(t, func(t *testing.T) {
		want(t, "a square that underflows", len(vec.AppendInRadius(nil, long[float32](1e-30), 0, 0)), 101)
		want(t, "the same in float64", len(vec.AppendInRadius(nil, long(1e-200), 0, 0)), 101)
		want(t, "a difference that rounds down", len(vec.AppendInRadius(nil, long(0x1p-60), -1, 1)), 101)
		want(t, "no limit", len(vec.AppendInRadius(nil, long(1e300, -inf, nan), 0, inf)), 202)
		want(t, "a negative radius", vec.AppendInRadius(nil, long(0.0), 0, -1e-300), nil)
	})
}

// So near the circle, fusing a square with its addition would change which side some rows are on.
func TestSquaresAreRoundedBeforeTheyAreAdded(t *testing.T) {
	m := model[float64]{fields: 2, centre: []float64{0, 0}, radius: 1000}
	for _, x := range draw[float64](rand.NewPCG(1, 2), 1000, 0) {
		m.column = append(m.column, x, math.Sqrt((1000-x)*(1000+x)))
	}
	want(t, "rows", vec.AppendInRadius(nil, as[position](m.column), position{}, 1000), m.inRadius())
}

func TestColumnsMayAdjoin(t *testing.T) {
	column := []int32{1, 2, 10, 20}
	vec.Add(column[:2], column[2:])
	vec.Add(column[2:], column[:2])
	want(t, "the column", column, []int32{11, 22, 21, 42})
}

func TestNothingAllocates(t *testing.T) {
	rows := make([]int, 0, 100)
	want(t, "allocations", testing.AllocsPerRun(10, func() {
		var pos [100]position
		var vel [100]velocity
		vec.Add(pos[:], vel[:])
		vec.AddScaled(pos[:], vel[:], 2)
		vec.Scale(pos[:], 2)
		lo, hi := vec.MinMax(pos[:])
		vec.Clamp(pos[:], lo, hi)
		rows = vec.AppendInBox(rows[:0], pos[:], lo, hi)
		rows = vec.AppendInRadius(rows[:0], pos[:], vec.Sum(pos[:]), 1)
	}), 0)
}

func TestTypesMayBeFirstUsedOnManyGoroutines(t *testing.T) {
	type count int32
	type length float32
	var group sync.WaitGroup
	for range 16 {
		group.Go(func() {
			want(t, "counts", vec.Sum(long[count](-1)), -101)
			want(t, "lengths", vec.Sum(long[length](-1)), -101)
		})
	}
	group.Wait()
}
