// Kernel moves entities with the processor's vector instructions. A column is a dense Go slice, so the job only passes it
// to package vec.
//
// The hash is the same on every processor, and when -tags purego leaves the vector instructions out.
package main

import (
	"fmt"
	"log"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/vec"
	"github.com/borough/borough/examples/kernel/motion"
)

func newMove(s *ecs.Setup) *ecs.Job {
	pos, vel := ecs.Writes[motion.Position](s), ecs.Reads[motion.Velocity](s)
	return s.Parallel(s.Query(ecs.All(pos, vel)), func(c *ecs.Chunk) {
		vec.Add(pos.Column(c), vel.Column(c))
	})
}

func main() {
	w := ecs.NewWorld(ecs.Config{})
	defer w.Close()
	w.AddSystem("move", ecs.Update, ecs.JobFunc(newMove))

	vel := ecs.Writes[motion.Velocity](w)
	w.SpawnMany(100_003, func(c *ecs.Chunk) {
		column := vel.Column(c)
		for i, e := range c.Entities() {
			column[i] = motion.Velocity{X: 1 / float64(e.Index()), Y: 0.1}
		}
	}, ecs.TypeOf[motion.Position](w), vel)

	if err := w.Run(100); err != nil {
		log.Print(err)
	}
	fmt.Printf("hash %016x\n", w.Hash())
}
