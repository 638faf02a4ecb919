package vec_test

import (
	"math"
	"strings"
	"testing"

	"github.com/borough/borough/ecs/vec"
)

func TestAMistakeIsAPanicThatNamesTheTypesAndTheFix(t *testing.T) {
	type (
		mixed struct {
			X float32
			N int32
		}
		flagged struct {
			X  float64
			On bool
		}
		linked struct{ Next *float64 }
		blank  struct{ X, _ float32 }
		padded struct {
			X float32
			_ [0]float64
		}
		tag  struct{}
		pose struct{ X, Y, Angle float64 }
	)
	pos, vel, points := make([]position, 3), make([]velocity, 3), make([]point, 3)
	for _, c := range []struct {
		call func()
		want string
	}{
		{func() { vec.Sum([]mixed{}) }, "vec_test.mixed mixes float32 and int32: use a type made only of"},
		{func() { vec.Scale([]flagged{}, 1) }, "vec_test.flagged holds bool: use"},
		{func() { vec.MinMax([]linked{}) }, "vec_test.linked holds ptr: use"},
		{func() { vec.Clamp([]uint32{}, 0, 1) }, "uint32 holds uint32: use"},
		{func() { vec.AppendInBox(nil, nil, blank{}, blank{}) }, "vec_test.blank has a blank field: use"},
		{func() { vec.AppendInRadius(nil, nil, padded{}, 1) }, "vec_test.padded has padding"},
		{func() { vec.Sum([]tag{{}}) }, "vec_test.tag holds no number: use"},
		{func() { vec.Add(pos, make([]flagged, 3)) }, "vec_test.flagged holds bool: use"},
		{func() { vec.Add(make([]pose, 3), vel) }, "vec_test.pose is 3 × float64, but vec_test.velocity is 2 × float64: give both"},
		{func() { vec.Add(pos, make([][4]float32, 3)) }, "vec_test.position is 2 × float64, but [4]float32 is 4 × float32"},
		{func() { vec.AddScaled(points, make([][2]float32, 3), 1) }, "vec_test.point is 2 × int32, but [2]float32 is 2 × float32"},
		{func() { vec.Add(pos, make([]struct{ Y, X float64 }, 3)) }, "has [Y X]: fields pair by position"},
		{func() { vec.Add(pos, vel[:2]) }, "3 rows of vec_test.position, but 2 of vec_test.velocity: pass columns of one chunk"},
		{func() { vec.AddScaled(pos[:0], vel, 1) }, "0 rows of vec_test.position, but 3 of"},
		{func() { vec.Add(pos[1:], pos[:2]) }, "vec_test.position and vec_test.position overlap in part: copy"},
		{func() { vec.AddScaled(pos[:2], pos[1:], 1) }, "overlap in part"},
		{func() { vec.Scale(points, 0.5) }, "vec_test.point is made of int32, but the factor is 0.5: give a whole number"},
		{func() { vec.AddScaled(points, points, 1<<31) }, "the factor is 2.147483648e+09"},
		{func() { vec.AppendInRadius(nil, points, point{}, nan) }, "the radius is NaN"},
		{func() { vec.AppendInRadius(nil, []float32{}, 0, 1e20) }, "the radius 1e+20 overflows a field of float32: for no limit"},
		{func() { vec.Clamp(points, point{0, 2}, point{1, 1}) }, "cannot clamp vec_test.point between {0 2} and {1 1}: give"},
		{func() { vec.Clamp(pos, position{}, position{1, nan}) }, "between {0 0} and {1 NaN}"},
		{func() { vec.Sum([]point{{0, math.MaxInt32}, {0, 1}}) }, "vec_test.point sums to 2147483648, which does not fit an int32"},
	} {
		// The second call would differ if a refused type were remembered as checked.
		for range 2 {
			if got := panicOf(c.call); !strings.HasPrefix(got, "vec: ") || !strings.Contains(got, c.want) {
				t.Errorf("got the panic %q, want one with %q", got, c.want)
			}
		}
	}
}
