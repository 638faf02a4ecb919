package ecs_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/borough/borough/ecs"
)

// The random systems work on four cell types, two of them in place, a buffer and a singleton.
type (
	cellA uint64
	cellB uint64
	cellC uint64
	cellD uint64
	trail uint64
	tally struct{ N uint64 }

	cell interface{ ~uint64 }
)

// plan describes a random system.
type plan struct {
	Behaviour, Pair, Phase, Barrier int
	Interval                        uint64
	OnlyChanged                     bool
}

var testPhases = []ecs.Phase{"first", "second"}

func stir(a, b uint64) uint64 { return (a^b>>7)*0x9e3779b97f4a7c15 + b + 1 }

func TestRandomSystemsGiveTheSerialHashOnAnyWorkers(t *testing.T) {
	plans := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) plan {
		p := plan{
			Behaviour:   rapid.IntRange(0, behaviourCount-1).Draw(t, "behaviour"),
			Pair:        rapid.IntRange(0, len(cellPairs)-1).Draw(t, "types"),
			Phase:       rapid.IntRange(0, 1).Draw(t, "phase"),
			Interval:    rapid.SampledFrom([]uint64{1, 1, 2}).Draw(t, "interval"),
			OnlyChanged: rapid.Bool().Draw(t, "only changed"),
		}
		p.Barrier = rapid.IntRange(p.Phase, 1).Draw(t, "barrier")
		return p
	}), 3, 10)
	rapid.Check(t, func(t *rapid.T) {
		plans := plans.Draw(t, "systems")
		// One worker runs each job on the spot, which is serial execution.
		want := hashesOf(t, plans, ecs.Config{Workers: 1})
		for _, config := range []ecs.Config{{Workers: 1, Checked: true}, {Workers: 2}, {Workers: 3}, {Workers: 16}} {
			if got := hashesOf(t, plans, config); !slices.Equal(got, want) {
				t.Fatalf("%+v gave the hashes %x, want %x", config, got, want)
			}
		}
	})
}

func hashesOf(t *rapid.T, plans []plan, config ecs.Config) []uint64 {
	config.Phases = testPhases
	w := ecs.NewWorld(config)
	defer w.Close()
	w.ShareAll()
	ecs.Register[cellC](w, "c", ecs.InPlace())
	ecs.Register[cellD](w, "d", ecs.InPlace())
	a, b, c, d := ecs.TypeOf[cellA](w), ecs.TypeOf[cellB](w), ecs.TypeOf[cellC](w), ecs.TypeOf[cellD](w)
	link, trails := ecs.TypeOf[Link](w), ecs.BufferOf[trail](w)
	made := slices.Concat(spawnCounted(w, 2100, a, b, c, link), spawnCounted(w, 300, a, d, link, trails))
	for i, e := range made {
		link.Set(w, e, Link{made[i*7%len(made)]})
		a.Set(w, e, cellA(i))
		if i%50 < 10 {
			d.Add(w, e, cellD(i))
		}
	}
	ecs.SingletonOf[tally](w).Set(w, tally{})
	for i, p := range plans {
		w.AddSystem(fmt.Sprint("system ", i), testPhases[p.Phase], cellPairs[p.Pair](p))
	}
	var hashes []uint64
	for range 4 {
		// Checked mode reports commands on entities that another system destroyed, which is no fault here.
		if err := w.Run(1); err != nil && w.Skipped() == 0 {
			t.Fatal(err)
		}
		hashes = append(hashes, w.Hash(), w.Skipped())
	}
	return hashes
}

var cellPairs = []func(plan) ecs.System{
	randomSystem[cellA, cellB], randomSystem[cellB, cellA], randomSystem[cellC, cellA], randomSystem[cellA, cellD],
	randomSystem[cellD, cellC], randomSystem[cellB, cellC], randomSystem[cellC, cellD],
}

const behaviourCount = 8

func randomSystem[W, R cell](p plan) ecs.System {
	return system(func(s *ecs.Setup) func(*ecs.Frame) {
		s.Every(p.Interval)
		b := behaviours[W, R]{s: s, in: ecs.Reads[R](s), barrier: s.Barrier(testPhases[p.Barrier]), onlyChanged: p.OnlyChanged}
		return [behaviourCount]func() func(*ecs.Frame){
			b.combine, b.follow, b.breed, b.toggle, b.collect, b.scatter, b.inUpdate, b.extend,
		}[p.Behaviour]()
	})
}

// behaviours make systems that read R and change W, each in a way that shows any slip in order.
type behaviours[W, R cell] struct {
	s           *ecs.Setup
	in          ecs.Read[R]
	barrier     ecs.Barrier
	onlyChanged bool
}

func (b behaviours[W, R]) query(handles ...ecs.Component) *ecs.Query {
	if b.onlyChanged {
		return b.s.Query(ecs.All(b.in), ecs.All(handles...), ecs.Changed(b.in))
	}
	return b.s.Query(ecs.All(b.in), ecs.All(handles...))
}

func scheduling(jobs ...*ecs.Job) func(*ecs.Frame) { return func(f *ecs.Frame) { f.Schedule(jobs...) } }

// rows declares a parallel job that calls visit for each row.
func (b behaviours[W, R]) rows(visit func(c *ecs.Chunk, i int, v uint64), handles ...ecs.Component) *ecs.Job {
	return b.s.Parallel(b.query(handles...), func(c *ecs.Chunk) {
		for i, v := range b.in.Column(c) {
			visit(c, i, stir(uint64(v), uint64(c.Entities()[i].Index())+c.Tick()))
		}
	})
}

func (b behaviours[W, R]) combine() func(*ecs.Frame) {
	out := ecs.Writes[W](b.s)
	return scheduling(b.rows(func(c *ecs.Chunk, i int, v uint64) {
		out.Column(c)[i] = W(stir(uint64(out.Column(c)[i]), v))
	}, out))
}

func (b behaviours[W, R]) follow() func(*ecs.Frame) {
	out, link := ecs.Writes[W](b.s), ecs.Reads[Link](b.s)
	return scheduling(b.rows(func(c *ecs.Chunk, i int, v uint64) {
		far, _ := b.in.Lookup(c).Get(link.Column(c)[i].To)
		out.Column(c)[i] = W(stir(v, uint64(far)))
	}, out, link))
}

func (b behaviours[W, R]) breed() func(*ecs.Frame) {
	out, link := ecs.TypeOf[W](b.s), ecs.TypeOf[Link](b.s)
	return scheduling(b.rows(func(c *ecs.Chunk, i int, v uint64) {
		commands, e := b.barrier.Commands(c), c.Entities()[i]
		switch v >> 32 % 64 {
		case 0:
			child := commands.Spawn(b.in, link)
			out.Add(commands, child, W(v))
			link.Add(commands, e, Link{child})
		case 1:
			link.Add(commands, commands.Clone(e), Link{e})
		case 2, 3:
			commands.Destroy(e)
		}
	}))
}

func (b behaviours[W, R]) toggle() func(*ecs.Frame) {
	out, link := ecs.TypeOf[W](b.s), ecs.Reads[Link](b.s)
	return scheduling(b.rows(func(c *ecs.Chunk, i int, v uint64) {
		switch to := link.Column(c)[i].To; {
		case v>>32%16 != 0:
		case out.Has(to):
			out.Remove(b.barrier.Commands(c), to)
		default:
			out.Add(b.barrier.Commands(c), to, W(v))
		}
	}, link))
}

func (b behaviours[W, R]) collect() func(*ecs.Frame) {
	list, firsts, sum := ecs.NewList[uint64](b.s), ecs.NewMap[uint64, uint64](b.s), ecs.NewSum[float64](b.s)
	total := ecs.WritesSingleton[tally](b.s)
	gather := b.rows(func(c *ecs.Chunk, _ int, v uint64) {
		if sum.Add(c, 1/float64(v%1000+1)); v>>32%8 == 0 {
			list.Add(c, v)
		}
	})
	index := b.s.ParallelRange(list.Len, 16, func(r *ecs.Span) {
		for _, v := range list.Items(r)[r.First:r.End] {
			firsts.Put(r, v>>40%32, v)
		}
	})
	return scheduling(gather, index, b.s.Single(func(t *ecs.Task) {
		n := &total.Edit(t).N
		*n = stir(*n, uint64(sum.Total(t)*(1<<48)))
		for key, v := range firsts.All(t) {
			*n = stir(*n, key+v)
		}
	}))
}

func (b behaviours[W, R]) scatter() func(*ecs.Frame) {
	out, link, total := ecs.Writes[W](b.s), ecs.Reads[Link](b.s), ecs.ReadsSingleton[tally](b.s)
	q := b.query(link)
	return scheduling(b.s.Single(func(t *ecs.Task) {
		for c := range q.Chunks(t) {
			for i, v := range b.in.Column(c) {
				if far := out.Edit(t).Get(link.Column(c)[i].To); far != nil {
					*far = W(stir(uint64(*far), uint64(v)+total.Get(t).N))
				}
			}
		}
	}))
}

func (b behaviours[W, R]) inUpdate() func(*ecs.Frame) {
	total, q, before := ecs.WritesSingleton[tally](b.s), b.query(), b.combine()
	return func(f *ecs.Frame) {
		before(f)
		for c := range q.Chunks(f) {
			n := &total.Edit(f).N
			*n = stir(*n, uint64(b.in.Column(c)[c.Len()-1]))
		}
	}
}

func (b behaviours[W, R]) extend() func(*ecs.Frame) {
	trails := ecs.WritesBuffer[trail](b.s)
	return scheduling(b.rows(func(c *ecs.Chunk, i int, v uint64) {
		for range v >> 32 % 4 {
			trails.At(c, i).Append(trail(v))
		}
	}, trails))
}
