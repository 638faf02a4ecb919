package ecs_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/borough/borough/ecs"
)

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestBytesPerEntityFor32BytesOfComponents(t *testing.T) {
	singly := func(w *ecs.World, n int, types ...ecs.Component) {
		for range n {
			w.Spawn(types...)
		}
	}
	for _, c := range []struct {
		name  string
		limit float64
		spawn func(w *ecs.World, n int, types ...ecs.Component)
	}{
		{"in a batch", 56, func(w *ecs.World, n int, types ...ecs.Component) { w.SpawnMany(n, nil, types...) }},
		{"one at a time", 52 * 1.25, singly},
		{"one at a time and shrunk", 56, func(w *ecs.World, n int, types ...ecs.Component) {
			singly(w, n, types...)
			w.Shrink()
		}},
	} {
		for _, n := range []int{100_000, 1_000_000} {
			t.Run(fmt.Sprint(n, " ", c.name), func(t *testing.T) {
				before := liveBytes()
				w := newWorld(t, ecs.Config{})
				c.spawn(w, n, ecs.TypeOf[Position](w), ecs.TypeOf[Velocity](w))
				each := (liveBytes() - before) / float64(n)
				if t.Logf("%.1f bytes each", each); each > c.limit || each < 32 {
					t.Errorf("want from 32 to %v", c.limit)
				}
			})
		}
	}
}

func TestOnlyALargeTableThatIsFilledAtOnceDoubles(t *testing.T) {
	const n = 530_000 // just past a power of two
	for _, c := range []struct{ eachTick, least, most float64 }{{n, 1.9, 2}, {10_000, 1, 1.125}} {
		before := liveBytes()
		w := newWorld(t, ecs.Config{Workers: 1})
		w.AddSystem("idle", ecs.Update, system(func(*ecs.Setup) func(*ecs.Frame) { return func(*ecs.Frame) {} }))
		pos, vel := ecs.TypeOf[Position](w), ecs.TypeOf[Velocity](w)
		for i := range n {
			if w.Spawn(pos, vel); i%int(c.eachTick) == 0 {
				run(t, w, 1)
			}
		}
		if times := (liveBytes() - before) / n / 52; times < c.least || times > c.most {
			t.Errorf("with %v in each tick it takes %.2f times what it needs, want %v to %v", c.eachTick, times, c.least, c.most)
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 2} {
		w := newWorld(t, ecs.Config{Workers: workers})
		ecs.Register[Frozen](w, "frozen", ecs.InPlace())
		spawnCounted(w, 3000, ecs.BufferOf[Item](w))
		ecs.SingletonOf[Score](w).Set(w, Score{})
		w.AddSystem("busy", ecs.Update, system(busySystem))
		// Each worker's buffers have to grow to the most that it is ever given.
		run(t, w, 200)
		equal(t, fmt.Sprint("allocations on ", workers), testing.AllocsPerRun(100, func() { run(t, w, 1) }), 0)
	}
}

// busySystem uses every kind of job, command and collector.
func busySystem(s *ecs.Setup) func(*ecs.Frame) {
	count, items, score := ecs.Writes[Count](s), ecs.WritesBuffer[Item](s), ecs.WritesSingleton[Score](s)
	frozen, link, other := ecs.TypeOf[Frozen](s), ecs.TypeOf[Link](s), ecs.TypeOf[Other](s)
	list, byCount, sum := ecs.NewList[ecs.Entity](s), ecs.NewMap[int, ecs.Entity](s), ecs.NewSum[int](s)
	counted, spawned := s.Query(ecs.All(count, items)), s.Query(ecs.All(link))
	gather := s.Parallel(counted, func(c *ecs.Chunk) {
		for i, n := range count.Column(c) {
			if e := c.Entities()[i]; n.N%100 == 0 {
				list.Add(c, e)
				byCount.Put(c, n.N, e)
				sum.Add(c, n.N)
				items.At(c, i).Clear()
				items.At(c, i).Append(Item{1})
			}
		}
	})
	record := s.ParallelRange(list.Len, 8, func(r *ecs.Span) {
		to := r.Commands()
		for _, e := range list.Items(r)[r.First:r.End] {
			child := to.Spawn(link)
			link.Set(to, child, Link{to.Clone(child)})
			other.Add(to, child, Other{1})
			frozen.Add(to, e, Frozen{})
			items.Append(to, e, Item{2}, Item{3})
			items.Delete(to, e, Item{2})
		}
	})
	tidy := s.Single(func(t *ecs.Task) {
		t.Commands().DestroyAll(spawned)
		frozen.RemoveAll(t.Commands(), counted)
		score.Edit(t).N = sum.Total(t)
		for _, e := range byCount.All(t) {
			count.Edit(t).Get(e).N += 100
		}
	})
	return func(f *ecs.Frame) {
		f.Schedule(gather, record, tidy)
		for c := range counted.Chunks(f) {
			score.Edit(f).N += c.Len()
		}
	}
}

func TestDirectUseAllocatesNothing(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	count, other, items := ecs.Writes[Count](w), ecs.TypeOf[Other](w), ecs.BufferOf[Item](w)
	q, commands := w.Query(ecs.All(count)), w.NewCommands()
	equal(t, "allocations", testing.AllocsPerRun(10, func() {
		e := w.Spawn(count)
		other.Add(w, e, Other{1})
		items.Add(w, e, Item{1}, Item{2}) // short enough for its row
		for c := range q.Chunks(w) {
			count.Set(w, e, Count{c.Len()})
			commands.Destroy(e)
		}
		flush(t, commands)
	}), 0)
}

func TestShrinkGivesBackWhatOneLargeTickNeeded(t *testing.T) {
	w := newWorld(t, ecs.Config{Workers: 1})
	var list *ecs.List[Position]
	w.AddSystem("burst", ecs.Update, ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
		pos := ecs.TypeOf[Position](s)
		list = ecs.NewList[Position](s)
		return s.Single(func(task *ecs.Task) {
			for range 100_000 {
				task.Commands().Destroy(pos.Spawn(task.Commands(), Position{X: 1}))
				list.Add(task, Position{})
			}
		})
	}))
	before := liveBytes()
	for range 2 { // it still works afterwards
		if err := w.Run(1); err != nil || list.Len(w) != 100_000 {
			t.Fatal(err, list.Len(w))
		}
		if w.Shrink(); liveBytes()-before > 500_000 || list.Len(w) != 0 {
			t.Errorf("%.0f bytes are still held", liveBytes()-before)
		}
	}
}
