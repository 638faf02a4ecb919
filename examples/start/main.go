// Start moves a ball by its velocity, with no systems and no scheduler.
package main

import (
	"fmt"

	"github.com/borough/borough/ecs"
)

type position struct{ X, Y float64 }
type velocity struct{ X, Y float64 }

func main() {
	w := ecs.NewWorld(ecs.Config{})
	pos, vel := ecs.Writes[position](w), ecs.Reads[velocity](w)
	moving := w.Query(ecs.All(pos, vel))

	ball := w.Spawn(pos, vel)
	vel.Set(w, ball, velocity{X: 1, Y: 2})

	for range 3 {
		for c := range moving.Chunks(w) {
			p, v := pos.Column(c), vel.Column(c)
			for i := range p {
				p[i].X += v[i].X
				p[i].Y += v[i].Y
			}
		}
	}
	fmt.Println(pos.Lookup(w).Get(ball))
}
