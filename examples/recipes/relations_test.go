package recipes

import (
	"fmt"

	"github.com/borough/borough/ecs"
)

type Parent struct{ Entity ecs.Entity } // a component
type Child struct{ Entity ecs.Entity }  // the element of a buffer

type family struct {
	parent   ecs.Read[Parent]
	children ecs.BufferType[Child]
}

// adopt is the only code that changes either side, so the two agree. The parent must have a buffer.
func (f family) adopt(in ecs.Context, to ecs.Target, parent, child ecs.Entity) {
	if old, ok := f.parent.Lookup(in).Get(child); ok && in.Alive(old.Entity) {
		f.children.Delete(to, old.Entity, Child{child})
	}
	f.parent.Add(to, child, Parent{parent})
	f.children.Append(to, parent, Child{child})
}

func Example_relations() {
	w := ecs.NewWorld(ecs.Config{})
	children := ecs.ReadsBuffer[Child](w)
	f := family{ecs.Reads[Parent](w), children.BufferType}
	ship, raft := w.Spawn(children), w.Spawn(children)
	ada, bo := w.Spawn(), w.Spawn()

	f.adopt(w, w, ship, ada)
	f.adopt(w, w, ship, bo)
	f.adopt(w, w, raft, ada)
	fmt.Println(children.Lookup(w).Get(ship), children.Lookup(w).Get(raft))

	w.Destroy(raft)
	of, _ := f.parent.Lookup(w).Get(ada)
	fmt.Println("Ada's parent is alive:", w.Alive(of.Entity))
	// Output:
	// [{4v1}] [{3v1}]
	// Ada's parent is alive: false
}

func Example_relationsFromAJob() {
	w := ecs.NewWorld(ecs.Config{Checked: true})
	defer w.Close()
	children := ecs.ReadsBuffer[Child](w)
	ship := w.Spawn(children)
	w.SpawnMany(2, nil)
	w.AddSystem("board", ecs.Update, ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
		f := family{ecs.Reads[Parent](s), ecs.BufferOf[Child](s)}
		return s.Parallel(s.Query(ecs.Without[Parent](), ecs.Without[Child]()), func(c *ecs.Chunk) {
			for _, e := range c.Entities() {
				f.adopt(c, c.Commands(), ship, e)
			}
		})
	}))
	fmt.Println(w.Run(2), children.Lookup(w).Get(ship))
	// Output: <nil> [{2v1} {3v1}]
}
