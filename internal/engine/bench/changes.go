package bench

import "github.com/borough/borough/ecs"

// The workloads here make structural changes.

func createAndDestroy(n int) Case {
	w, made := newWorld(1), make([]ecs.Entity, n)
	return w.running(func() { w.createAndDestroy(made) })
}

//go:noinline
func (w world) createAndDestroy(made []ecs.Entity) {
	vel := w.vel.Edit(w.World)
	for i := range made {
		e := w.pos.Spawn(w.World, PositionOf(i), w.vel)
		*vel.Get(e), made[i] = VelocityOf(i), e
	}
	for _, e := range made {
		w.Destroy(e)
	}
}

func createInBatch(n int) Case {
	w := newWorld(1)
	c, all := w.running(func() { w.fill(0, n) }), w.Query()
	c.Reset = func() { w.DestroyAll(all) }
	return c
}

// withPositions returns a world of entities that have no velocity.
func withPositions(n int) world {
	w := newWorld(1)
	w.fill(0, n)
	w.vel.RemoveAll(w.World, w.Query())
	return w
}

func addAndRemove(n int) Case { return withPositions(n).addingAndRemoving() }

func (w world) addingAndRemoving() Case {
	entities := w.entities()
	return w.running(func() {
		for i, e := range entities {
			w.vel.Add(w.World, e, VelocityOf(i))
		}
		for _, e := range entities {
			w.vel.Remove(w.World, e)
		}
	})
}

func addAndRemoveAll(n int) Case {
	w := withPositions(n)
	still, moving := w.Query(ecs.All(w.pos), ecs.Without[Velocity]()), w.Query(ecs.All(w.pos, w.vel))
	return w.running(func() {
		w.vel.AddAll(w.World, still, VelocityOf(1))
		w.vel.RemoveAll(w.World, moving)
	})
}

// tagging records its commands for the whole list at once, or else entity by entity.
func tagging(asList bool) Side {
	return func(n int) Case {
		w := newWorld(1)
		w.fill(0, n)
		tag, chosen, commands := ecs.TypeOf[marked](w.World), Pick(w.entities(), 10), w.NewCommands()
		if asList {
			return w.running(func() {
				tag.AddEach(commands, chosen, marked{})
				must(commands.Flush())
				tag.RemoveEach(commands, chosen)
				must(commands.Flush())
			})
		}
		return w.running(func() {
			for _, e := range chosen {
				tag.Add(commands, e, marked{})
			}
			must(commands.Flush())
			for _, e := range chosen {
				tag.Remove(commands, e)
			}
			must(commands.Flush())
		})
	}
}

// Extra is a family of components of two float64s: Extra[[0]byte], Extra[[1]byte] and so on.
type Extra[T any] struct{ X, Y float64 }

// ExtraA is an extra to which the workloads give values.
type ExtraA = Extra[[0]byte]

// ExtraB is another.
type ExtraB = Extra[[1]byte]

// createByCommands records a spawn with four values for each entity, and then a destroy. The sum is taken between the two.
func createByCommands(n int) Case {
	w := newWorld(1)
	a, b, all, commands := ecs.TypeOf[ExtraA](w), ecs.TypeOf[ExtraB](w), w.Query(), w.NewCommands()
	create := func() {
		for i := range n {
			commands.Spawn(w.pos.Of(PositionOf(i)), w.vel.Of(VelocityOf(i)), a.Of(ExtraA{1, 2}), b.Of(ExtraB{3, 4}))
		}
		must(commands.Flush())
	}
	return Case{Sum: func() float64 { create(); return w.sum() }, Run: func() {
		create()
		for c := range all.Chunks(w.World) {
			for _, e := range c.Entities() {
				commands.Destroy(e)
			}
		}
		must(commands.Flush())
	}}
}

// createByJobs is the same work, recorded by two parallel jobs and played at their barriers.
func createByJobs(workers int) Side {
	return func(n int) Case {
		w := ecs.NewWorld(ecs.Config{Workers: workers, Phases: []ecs.Phase{"create", "destroy"}})
		w.AddSystem("create", "create", ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
			pos, vel, a, b := ecs.TypeOf[Position](s), ecs.TypeOf[Velocity](s), ecs.TypeOf[ExtraA](s), ecs.TypeOf[ExtraB](s)
			return s.ParallelRange(func(ecs.Context) int { return n }, 1024, func(r *ecs.Span) {
				for i := r.First; i < r.End; i++ {
					r.Commands().Spawn(pos.Of(PositionOf(i)), vel.Of(VelocityOf(i)), a.Of(ExtraA{1, 2}), b.Of(ExtraB{3, 4}))
				}
			})
		}))
		w.AddSystem("destroy", "destroy", ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
			return s.Parallel(s.Query(), func(c *ecs.Chunk) {
				for _, e := range c.Entities() {
					c.Commands().Destroy(e)
				}
			})
		}))
		return Case{Close: w.Close, Run: func() { must(w.Run(1)) }, Sum: func() float64 {
			must(w.RunPhases("create"))
			return world{World: w, pos: ecs.Writes[Position](w)}.sum()
		}}
	}
}

func createInNewWorld(n int) Case {
	w := newWorld(1)
	return Case{Sum: func() float64 { return w.sum() }, Reset: func() { w = newWorld(1) }, Run: func() {
		for i := range n {
			w.Spawn(w.pos.Of(PositionOf(i)), w.vel.Of(VelocityOf(i)))
		}
	}}
}

func addAndRemoveThree(n int) Case {
	w := withPositions(n)
	entities, a, b := w.entities(), ecs.TypeOf[ExtraA](w), ecs.TypeOf[ExtraB](w)
	return w.running(func() {
		for i, e := range entities {
			w.Add(e, w.vel.Of(VelocityOf(i)), a.Of(ExtraA{1, 2}), b.Of(ExtraB{3, 4}))
		}
		for _, e := range entities {
			w.Remove(e, w.vel, a, b)
		}
	})
}

func addAndRemoveByCommands(n int) Case {
	w := withPositions(n)
	entities, commands := w.entities(), w.NewCommands()
	return w.running(func() {
		for i, e := range entities {
			w.vel.Add(commands, e, VelocityOf(i))
		}
		must(commands.Flush())
		for _, e := range entities {
			w.vel.Remove(commands, e)
		}
		must(commands.Flush())
	})
}

// wideExtras is how many components a wide entity has besides its position.
const wideExtras = 10

func addAndRemoveOnWide(n int) Case {
	w := newWorld(1)
	w.fill(0, n, ecs.TypeOf[ExtraA](w), ecs.TypeOf[ExtraB](w), ecs.TypeOf[Extra[[2]byte]](w), ecs.TypeOf[Extra[[3]byte]](w),
		ecs.TypeOf[Extra[[4]byte]](w), ecs.TypeOf[Extra[[5]byte]](w), ecs.TypeOf[Extra[[6]byte]](w), ecs.TypeOf[Extra[[7]byte]](w),
		ecs.TypeOf[Extra[[8]byte]](w), ecs.TypeOf[Extra[[9]byte]](w))
	w.vel.RemoveAll(w.World, w.Query())
	return w.addingAndRemoving()
}
