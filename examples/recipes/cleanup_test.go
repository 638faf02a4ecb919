package recipes

import (
	"fmt"

	"github.com/borough/borough/ecs"
)

type Deleted struct{}

// leaveParent takes a deleted entity off its parent's list. Its components are all still there to read.
func leaveParent(s *ecs.Setup) *ecs.Job {
	parent, children := ecs.Reads[Parent](s), ecs.BufferOf[Child](s)
	return s.Parallel(s.Query(ecs.All(parent), ecs.With[Deleted]()), func(c *ecs.Chunk) {
		for i, p := range parent.Column(c) {
			if children.Has(p.Entity) {
				children.Delete(c.Commands(), p.Entity, Child{c.Entities()[i]})
			}
		}
	})
}

func destroyDeleted(s *ecs.Setup) *ecs.Job {
	deleted := s.Query(ecs.With[Deleted]())
	s.Require(deleted)
	return s.Single(func(t *ecs.Task) { t.Commands().DestroyAll(deleted) })
}

func Example_cleanUp() {
	w := ecs.NewWorld(ecs.Config{Phases: []ecs.Phase{"Play", "CleanUp", "Destroy"}, Checked: true})
	ecs.Register[Deleted](w, "Deleted", ecs.InPlace())
	w.AddSystem("leave parent", "CleanUp", ecs.JobFunc(leaveParent))
	w.AddSystem("destroy deleted", "Destroy", ecs.JobFunc(destroyDeleted))
	defer w.Close()

	children := ecs.ReadsBuffer[Child](w)
	f := family{ecs.Reads[Parent](w), children.BufferType}
	ship, ada, bo := w.Spawn(children), w.Spawn(), w.Spawn()
	f.adopt(w, w, ship, ada)
	f.adopt(w, w, ship, bo)

	ecs.TypeOf[Deleted](w).Add(w, ada, Deleted{})
	fmt.Println(w.Run(1), w.Alive(ada), children.Lookup(w).Get(ship))

	// A parent and its child may go in the same tick.
	ecs.TypeOf[Deleted](w).AddEach(w, []ecs.Entity{ship, bo}, Deleted{})
	fmt.Println(w.Run(1), w.Len())
	// Output:
	// <nil> false [{3v1}]
	// <nil> 0
}
