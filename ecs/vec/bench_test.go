package vec_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/borough/borough/ecs/vec"
)

type call struct {
	name string
	run  func()
}

// calls returns a call of each function, on rows that are spread evenly between -1000 and 1000.
func calls[T any, N number](rows int) []call {
	fields := sizeOf[T]() / sizeOf[N]()
	r := rand.NewPCG(1, 2)
	column, source := as[T](draw[N](r, rows*fields, 0)), make([]T, rows)
	all := func(x N) T {
		row := make([]N, fields)
		for f := range row {
			row[f] = x
		}
		return as[T](row)[0]
	}
	lo, hi, centre, found := all(-1000), all(1000), all(0), make([]int, 0, rows)
	nearLo, nearHi := all(-100), all(100)
	return []call{
		{"Add", func() { vec.Add(column, source) }},
		{"AddScaled", func() { vec.AddScaled(column, source, 3) }},
		{"Scale", func() { vec.Scale(column, -1) }},
		{"Clamp", func() { vec.Clamp(column, lo, hi) }},
		{"MinMax", func() { vec.MinMax(column) }},
		{"Sum", func() { vec.Sum(column) }},
		{"SmallBox", func() { vec.AppendInBox(found, column, nearLo, nearHi) }},
		{"LargeBox", func() { vec.AppendInBox(found, column, lo, hi) }},
		{"SmallRadius", func() { vec.AppendInRadius(found, column, centre, 100) }},
		{"LargeRadius", func() { vec.AppendInRadius(found, column, centre, 1000) }},
	}
}

// One row shows the fixed cost of a call, and 1,024 are a full chunk.
func Benchmark(b *testing.B) {
	for _, shape := range []struct {
		name  string
		calls func(rows int) []call
	}{
		{"2×float64", calls[position, float64]},
		{"3×float32", calls[[3]float32, float32]},
		{"2×int32", calls[point, int32]},
	} {
		for _, rows := range []int{1, 16, 1024} {
			for _, c := range shape.calls(rows) {
				for _, p := range paths() {
					b.Run(fmt.Sprintf("%s/%s/%d/%s", c.name, shape.name, rows, p.name), func(b *testing.B) {
						p.take(b)
						for b.Loop() {
							c.run()
						}
					})
				}
			}
		}
	}
}
