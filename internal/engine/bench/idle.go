package bench

import (
	"fmt"

	"github.com/borough/borough/ecs"
)

// Idleness is what else goes on in a tick in which 50 systems have nothing to do.
type Idleness int

// The kinds of idleness, from the cheapest.
const (
	// Quiet is a tick in which nothing runs.
	Quiet Idleness = iota
	// BesideAnUpdate has one more system, whose Update runs and does nothing.
	BesideAnUpdate
	// AfterAChange follows a spawn and a destroy, which touch none of their queries.
	AfterAChange
)

// Idle is a tick of a world of n entities, in which 50 systems each require a query that matches nothing. Half of the
// queries need an in-place tag that no entity has, and half need an archetype that is empty.
func Idle(kind Idleness) Side {
	return func(n int) Case {
		w := newWorld(2)
		w.fill(0, n)
		w.Destroy(w.Spawn(append(w.tags(1), w.pos)...))
		for i := range 50 {
			w.AddSystem(fmt.Sprint("idle ", i), ecs.Update, ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
				missing := []ecs.Term{ecs.With[marked](), ecs.With[Tag[[0]byte]]()}[i%2]
				return s.Parallel(s.Query(ecs.All(ecs.Writes[Position](s)), missing), func(*ecs.Chunk) { panic("not idle") })
			}))
		}
		switch kind {
		case BesideAnUpdate:
			w.AddSystem("awake", ecs.Update, awake{})
		case AfterAChange:
			return w.running(func() {
				w.Destroy(w.Spawn(w.pos, w.vel))
				w.tick()
			})
		case Quiet:
		}
		return w.running(w.tick)
	}
}

type awake struct{}

func (awake) Create(*ecs.Setup) {}
func (awake) Update(*ecs.Frame) {}
