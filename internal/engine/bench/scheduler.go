package bench

import "github.com/borough/borough/ecs"

// FewMatches is a tick of `Pos += Vel` on ten of n entities, which are picked out by having an in-place tag, or by lacking it.
func FewMatches(having bool) Side {
	return func(n int) Case {
		w := newWorld(1)
		w.fill(0, n)
		tag, few := ecs.TypeOf[marked](w), Pick(w.entities(), 100)[:10]
		if having {
			tag.AddEach(w.World, few, marked{})
			return w.moving(Move, ecs.With[marked]())
		}
		tag.AddAll(w.World, w.Query(), marked{})
		tag.RemoveEach(w.World, few)
		return w.moving(Move, ecs.Without[marked]())
	}
}

// heavySteps makes the work on one value take about 100 µs.
const heavySteps = 40_000

func heavy(x float64) float64 {
	for range heavySteps {
		x = float64(x/2) + 1
	}
	return x
}

// TwoJobs is a tick, on two workers, of a system with two heavy single jobs over different types. They declare what they use,
// or else have the system's access.
func TwoJobs(declared bool) Side {
	return func(n int) Case {
		w := newWorld(2)
		w.fill(0, n)
		w.AddSystem("two", ecs.Update, &twoJobs{entities: w.entities(), declared: declared})
		return w.running(w.tick)
	}
}

type twoJobs struct {
	entities      []ecs.Entity
	declared      bool
	first, second *ecs.Job
}

func (t *twoJobs) Create(s *ecs.Setup) {
	pos, vel := ecs.Writes[Position](s), ecs.Writes[Velocity](s)
	t.first = s.Single(func(in *ecs.Task) {
		for _, e := range t.entities {
			p := pos.Edit(in).Get(e)
			p.X = heavy(p.X)
		}
	})
	t.second = s.Single(func(in *ecs.Task) {
		for _, e := range t.entities {
			v := vel.Edit(in).Get(e)
			v.X = heavy(v.X)
		}
	})
	if t.declared {
		t.first.Uses(pos)
		t.second.Uses(vel)
	}
}

func (t *twoJobs) Update(f *ecs.Frame) { f.Schedule(t.first, t.second) }

// HeavyEntities is a tick, on two workers, of one parallel job that takes long on each entity. A grain of 0 leaves the default.
func HeavyEntities(grain int) Side {
	return func(n int) Case {
		w := newWorld(2)
		w.fill(0, n)
		w.AddSystem("heavy", ecs.Update, ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
			pos := ecs.Writes[Position](s)
			job := s.Parallel(s.Query(ecs.All(pos)), func(c *ecs.Chunk) {
				column := pos.Column(c)
				for i := range column {
					column[i].X = heavy(column[i].X)
				}
			})
			if grain > 0 {
				job.Grain(grain)
			}
			return job
		}))
		return w.running(w.tick)
	}
}
