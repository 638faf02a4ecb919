package recipes

import (
	"fmt"

	"github.com/borough/borough/ecs"
)

type Health struct{ Points int }
type Archer struct{ Target ecs.Entity }

type Hit struct {
	Target ecs.Entity
	Damage int
}

// shoot sends events from a parallel job.
func shoot(s *ecs.Setup) *ecs.Job {
	archers, hits := ecs.Reads[Archer](s), ecs.TypeOf[Hit](s)
	return s.Parallel(s.Query(ecs.All(archers)), func(c *ecs.Chunk) {
		for _, a := range archers.Column(c) {
			hits.Spawn(c.Commands(), Hit{a.Target, 3})
		}
	})
}

// wound receives them in a single job, which may write to any entity.
func wound(s *ecs.Setup) *ecs.Job {
	hits, health := ecs.Reads[Hit](s), ecs.Writes[Health](s)
	sent := s.Query(ecs.All(hits))
	s.Require(sent)
	return s.Single(func(t *ecs.Task) {
		for c := range sent.Chunks(t) {
			for _, hit := range hits.Column(c) {
				if h := health.Edit(t).Get(hit.Target); h != nil {
					h.Points -= hit.Damage
				}
			}
		}
		t.Commands().DestroyAll(sent)
	})
}

func Example_events() {
	w := ecs.NewWorld(ecs.Config{Phases: []ecs.Phase{"Act", "React"}, Checked: true})
	defer w.Close()
	w.AddSystem("shoot", "Act", ecs.JobFunc(shoot))
	w.AddSystem("wound", "React", ecs.JobFunc(wound))

	health := ecs.Reads[Health](w)
	troll := w.Spawn()
	health.Add(w, troll, Health{100})
	ecs.TypeOf[Archer](w).AddEach(w, []ecs.Entity{w.Spawn(), w.Spawn()}, Archer{troll})

	err := w.Run(5)
	left, _ := health.Lookup(w).Get(troll)
	fmt.Println(err, left.Points, "points and", w.Query(ecs.With[Hit]()).Count(w), "events left")
	// Output: <nil> 70 points and 0 events left
}
