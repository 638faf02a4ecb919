package bench

import (
	"bytes"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

// marked is the in-place tag.
type marked struct{}

type world struct {
	*ecs.World
	pos ecs.Write[Position]
	vel ecs.Write[Velocity]
}

func newWorld(workers int) world {
	w := ecs.NewWorld(ecs.Config{Workers: workers})
	ecs.Register[marked](w, "marked", ecs.InPlace())
	return world{w, ecs.Writes[Position](w), ecs.Writes[Velocity](w)}
}

// fill makes entities first to first+n with both components and the given tags.
func (w world) fill(first, n int, tags ...ecs.Component) {
	w.SpawnMany(n, func(c *ecs.Chunk) {
		pos, vel, at := w.pos.Column(c), w.vel.Column(c), first
		for i := range pos {
			pos[i], vel[i] = PositionOf(at+i), VelocityOf(at+i)
		}
		first += len(pos)
	}, append([]ecs.Component{w.pos, w.vel}, tags...)...)
}

func (w world) entities() []ecs.Entity { return w.Query().AppendEntities(w.World, nil) }

func (w world) sum() (sum float64) {
	for c := range w.Query(ecs.All(w.pos)).Chunks(w.World) {
		sum += SumX(w.pos.Read.Column(c))
	}
	return sum
}

func (w world) running(run func()) Case { return Case{Run: run, Sum: w.sum, Close: w.Close} }

func (w world) tick() { must(w.Run(1)) }

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// moving returns a case whose run is one tick of a system that calls move on each chunk.
func (w world) moving(move func([]Position, []Velocity), terms ...ecs.Term) Case {
	w.AddSystem("move", ecs.Update, ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
		pos, vel := ecs.Writes[Position](s), ecs.Reads[Velocity](s)
		return s.Parallel(s.Query(append(terms, ecs.All(pos, vel))...), func(c *ecs.Chunk) {
			move(pos.Column(c), vel.Column(c))
		})
	}))
	return w.running(w.tick)
}

// Moving is a tick of one parallel job on one archetype.
func Moving(workers int, move func([]Position, []Velocity)) Side {
	return func(n int) Case {
		w := newWorld(workers)
		w.fill(0, n)
		return w.moving(move)
	}
}

// Tag is a family of types with no fields: Tag[[0]byte], Tag[[1]byte] and so on.
type Tag[T any] struct{}

// tags returns the tag for each of the low eight bits that is set.
func (w world) tags(bits int) (chosen []ecs.Component) {
	s := w.World
	for i, tag := range []ecs.Component{
		ecs.TypeOf[Tag[[0]byte]](s), ecs.TypeOf[Tag[[1]byte]](s), ecs.TypeOf[Tag[[2]byte]](s), ecs.TypeOf[Tag[[3]byte]](s),
		ecs.TypeOf[Tag[[4]byte]](s), ecs.TypeOf[Tag[[5]byte]](s), ecs.TypeOf[Tag[[6]byte]](s), ecs.TypeOf[Tag[[7]byte]](s),
	} {
		if bits>>i&1 != 0 {
			chosen = append(chosen, tag)
		}
	}
	return chosen
}

func movingInArchetypes(n int) Case {
	w := newWorld(1)
	for i := range 32 {
		w.fill(i*n/32, (i+1)*n/32-i*n/32, w.tags(i)...)
	}
	return w.moving(Move)
}

func movingBesideOthers(n int) Case {
	w := newWorld(1)
	w.fill(0, n)
	for i := range 256 {
		w.SpawnMany(4, nil, append(w.tags(i), w.pos)...)
	}
	return w.moving(Move)
}

func withHoles(n, percent int) world {
	w := newWorld(1)
	w.fill(0, n)
	ecs.TypeOf[marked](w.World).AddEach(w.World, Pick(w.entities(), percent), marked{})
	return w
}

// movingBetweenHoles has a chunk for each run of rows.
func movingBetweenHoles(percent int) Side {
	return func(n int) Case { return withHoles(n, percent).moving(Move, ecs.Without[marked]()) }
}

func movingPastHoles(percent int) Side {
	return func(n int) Case {
		w := withHoles(n, percent)
		w.AddSystem("move", ecs.Update, ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
			pos, vel := ecs.Writes[Position](s), ecs.Reads[Velocity](s)
			return s.Parallel(s.Query(ecs.All(pos, vel), ecs.Without[marked]()), func(c *ecs.Chunk) { moveWidened(c, pos, vel) })
		}))
		return w.running(w.tick)
	}
}

//go:noinline
func moveWidened(c *ecs.Chunk, positions ecs.Write[Position], velocities ecs.Read[Velocity]) {
	rows := c.Widen()
	pos, vel := positions.Column(c), velocities.Column(c)
	vel = vel[:len(pos)]
	for i := range rows {
		pos[i].X += vel[i].X
		pos[i].Y += vel[i].Y
	}
}

func shuffledReads(n int) Case {
	w := newWorld(1)
	w.fill(0, n)
	handles, total := Pick(w.entities(), 100), 0.0
	return Case{Run: func() { total = sumThrough(w.pos.Lookup(w.World), handles) }, Sum: func() float64 { return total }}
}

//go:noinline
func sumThrough(positions ecs.Lookup[Position], handles []ecs.Entity) (sum float64) {
	for _, e := range handles {
		p, _ := positions.Get(e)
		sum += p.X
	}
	return sum
}

func scatteredWorld(n int) world {
	w := newWorld(2)
	pos, vel := Scattered(n)
	w.SpawnMany(n, func(c *ecs.Chunk) {
		pos, vel = pos[copy(w.pos.Column(c), pos):], vel[copy(w.vel.Column(c), vel):]
	}, w.pos, w.vel)
	return w
}

func saving(n int) Case {
	w := scatteredWorld(n)
	var file bytes.Buffer
	return w.running(func() {
		file.Reset()
		must(save.Write(&file, w.World))
	})
}

func loading(n int) Case {
	var file bytes.Buffer
	w := scatteredWorld(n)
	must(save.Write(&file, w.World))
	return Case{Sum: func() float64 { return w.sum() }, Run: func() {
		w = newWorld(2)
		must(save.Read(bytes.NewReader(file.Bytes()), w.World))
	}}
}
