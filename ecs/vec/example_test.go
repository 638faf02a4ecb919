package vec_test

import (
	"fmt"
	"math"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/vec"
)

func Example() {
	type Position struct{ X, Y float64 }
	type Velocity struct{ X, Y float64 }

	w := ecs.NewWorld(ecs.Config{})
	defer w.Close()
	pos, vel := ecs.Writes[Position](w), ecs.Reads[Velocity](w)
	w.Spawn(pos, vel.Of(Velocity{3, 4}))
	w.Spawn(pos, vel.Of(Velocity{900, -1}))

	var near []int
	for c := range w.Query(ecs.All(pos, vel)).Chunks(w) {
		vec.Add(pos.Column(c), vel.Column(c))
		vec.Clamp(pos.Column(c), Position{0, 0}, Position{640, 480})
		near = vec.AppendInRadius(near[:0], pos.Column(c), Position{0, 0}, 5)
		fmt.Println(pos.Column(c), near)
	}
	// Output: [{3 4} {640 0}] [0]
}

func ExampleAddScaled() {
	pos, vel := []position{{0, 0}, {10, 10}}, []velocity{{4, 8}, {-4, 0}}
	const seconds = 0.25
	vec.AddScaled(pos, vel, seconds)
	fmt.Println(pos)
	// Output: [{1 2} {9 10}]
}

func ExampleScale() {
	type heat float32
	column := []heat{100, 30}
	vec.Scale(column, 0.5)
	fmt.Println(column)
	// Output: [50 15]
}

func ExampleSum() {
	pos := []position{{0, 0}, {4, 0}, {2, 9}}
	total, n := vec.Sum(pos), float64(len(pos))
	fmt.Println("the centre is", total.X/n, total.Y/n)
	// Output: the centre is 2 3
}

func ExampleMinMax() {
	fmt.Println(vec.MinMax([]position{{1, 7}, {-2, 9}, {5, math.NaN()}}))
	// Output: {-2 7} {5 9}
}

// The widest bounds leave the angle out of the test.
func ExampleAppendInBox() {
	type pose struct{ X, Y, Angle float64 }
	poses := []pose{{5, 5, 3.1}, {11, 5, 0}, {10, 0, -2}}
	fmt.Println(vec.AppendInBox(nil, poses, pose{0, 0, math.Inf(-1)}, pose{10, 10, math.Inf(1)}))
	// Output: [0 2]
}
