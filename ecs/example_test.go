package ecs_test

import (
	"fmt"

	"github.com/borough/borough/ecs"
)

type Position struct{ X, Y float64 }

type Velocity struct{ X, Y float64 }

// A world needs no systems: a program can use it directly.
func Example() {
	w := ecs.NewWorld(ecs.Config{})
	pos, vel := ecs.Writes[Position](w), ecs.Reads[Velocity](w)

	ball := w.Spawn(pos, vel)
	vel.Set(w, ball, Velocity{X: 1, Y: 2})

	for c := range w.Query(ecs.All(pos, vel)).Chunks(w) {
		p, v := pos.Column(c), vel.Column(c)
		for i := range p {
			p[i].X += v[i].X
			p[i].Y += v[i].Y
		}
	}
	fmt.Println(pos.Lookup(w).Get(ball))
	// Output: {1 2} true
}

// A system that runs one job needs only a function.
func ExampleJobFunc() {
	w := ecs.NewWorld(ecs.Config{})
	defer w.Close()
	w.AddSystem("move", ecs.Update, ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
		pos, vel := ecs.Writes[Position](s), ecs.Reads[Velocity](s)
		return s.Parallel(s.Query(ecs.All(pos, vel)), func(c *ecs.Chunk) {
			p, v := pos.Column(c), vel.Column(c)
			for i := range p {
				p[i].X += v[i].X
			}
		})
	}))

	pos, vel := ecs.Reads[Position](w), ecs.TypeOf[Velocity](w)
	ball := w.Spawn(pos, vel)
	vel.Set(w, ball, Velocity{X: 2})
	if err := w.Run(10); err != nil {
		fmt.Println(err)
	}
	fmt.Println(pos.Lookup(w).Get(ball))
	// Output: {20 0} true
}
