package save_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

// A scenario fills a world, and returns what changes some neighbouring entities. It may replace them in the list.
type scenario func(g *game, n int) (change func(some []ecs.Entity))

var scenarios = []struct {
	name  string
	build scenario
}{
	{"values", func(g *game, n int) func([]ecs.Entity) {
		values := spawnFloats(g, n).Edit(g.World)
		return each(func(e ecs.Entity) { values.Get(e).X++ })
	}},
	{"toggles", func(g *game, n int) func([]ecs.Entity) {
		spawnFloats(g, n)
		return toggle(g, g.hidden)
	}},
	{"moves", func(g *game, n int) func([]ecs.Entity) {
		spawnFloats(g, n)
		return toggle(g, ecs.TypeOf[bonus](g.World))
	}},
	{"respawns", func(g *game, n int) func([]ecs.Entity) {
		values, others := spawnFloats(g, n), ecs.TypeOf[second[float64]](g.World)
		return func(some []ecs.Entity) {
			g.DestroyEach(some)
			for i := range some {
				some[i] = g.Spawn(g.position, values, others)
			}
		}
	}},
	{"links to neighbours", relinks(func(r *rand.Rand, source, _ int) int { return source/64*64 + r.IntN(4) })},
	{"links to anywhere", relinks(func(r *rand.Rand, _, n int) int { return r.IntN(n) })},
	{"shared values", func(g *game, n int) func([]ecs.Entity) {
		ecs.RegisterShared[colour](g.World, "colour")
		colours, r := ecs.ReadsShared[colour](g.World), rand.New(rand.NewPCG(1, 2))
		spawnFloats(g, n, colours.Of(colour{"red"}))
		return each(func(e ecs.Entity) { colours.Add(g.World, e, colour{fmt.Sprint(r.IntN(16))}) })
	}},
	{"strings and buffers", func(g *game, n int) func([]ecs.Entity) {
		g.SpawnMany(n, nil, g.position, g.label, g.friends)
		r := rand.New(rand.NewPCG(1, 2))
		change := each(func(e ecs.Entity) {
			g.label.Set(g.World, e, label{Text: fmt.Sprint("Resident ", r.IntN(5000))})
			g.friends.Set(g.World, e, slices.Repeat([]friend{{e}}, r.IntN(6))...)
		})
		change(g.all.AppendEntities(g.World, nil))
		return change
	}},
	{"slices", func(g *game, n int) func([]ecs.Entity) {
		trails := ecs.Writes[trail](g.World)
		spawnFloats(g, n, trails.Of(trail{make([]int32, 4)}))
		return each(func(e ecs.Entity) { trails.Edit(g.World).Get(e).Steps[0]++ })
	}},
}

type (
	bonus struct{ N int64 }
	trail struct{ Steps []int32 }
)

func spawnFloats(g *game, n int, others ...ecs.Component) ecs.Write[pair[float64]] {
	values := ecs.Writes[pair[float64]](g.World)
	g.SpawnMany(n, nil, append(others, g.position, values, ecs.TypeOf[second[float64]](g.World))...)
	return values
}

func each(change func(ecs.Entity)) func([]ecs.Entity) {
	return func(some []ecs.Entity) {
		for _, e := range some {
			change(e)
		}
	}
}

func toggle[T any](g *game, t ecs.Type[T]) func([]ecs.Entity) {
	return each(func(e ecs.Entity) {
		if t.Has(e) {
			t.Remove(g.World, e)
		} else {
			g.Add(e, t)
		}
	})
}

// relinks is a scenario in which every entity is a source.
func relinks(target func(r *rand.Rand, source, n int) int) scenario {
	return func(g *game, n int) func([]ecs.Entity) {
		ecs.RegisterRelation[follows](g.World, "follows")
		links, r := ecs.ReadsRelation[follows](g.World), rand.New(rand.NewPCG(1, 2))
		spawnFloats(g, n)
		all := g.all.AppendEntities(g.World, nil)
		change := each(func(e ecs.Entity) { links.Link(g.World, e, all[target(r, int(e.Index())-1, n)]) })
		change(all)
		return change
	}
}

// BenchmarkChanged times a take and a restore after a change to 1% of the entities, each beside one that copies every block.
func BenchmarkChanged(b *testing.B) {
	for _, s := range scenarios {
		for _, n := range []int{64, 1024, 100_000, 1_000_000} {
			b.Run(fmt.Sprint(s.name, "/", n), func(b *testing.B) {
				g := newGame(b, 2)
				change := s.build(g, n)
				measureChanged(b, g.World, g.all.AppendEntities(g.World, nil)[n/2:][:max(1, n/100)], change)
			})
		}
	}
}

func measureChanged(b *testing.B, w *ecs.World, some []ecs.Entity, change func([]ecs.Entity)) {
	var snapshot save.Snapshot
	check(b, snapshot.Take(w))
	var takes, restores, fullTakes, takeGains, restoreGains []float64
	for b.Loop() {
		change(some)
		take := timed(func() { check(b, snapshot.Take(w)) })
		fullTake := timed(inFull(b, w, snapshot.Take))
		change(slices.Clone(some))
		restore := timed(func() { check(b, snapshot.Restore(w)) })
		fullRestore := timed(inFull(b, w, snapshot.Restore))
		takes, restores, fullTakes = append(takes, take), append(restores, restore), append(fullTakes, fullTake)
		takeGains, restoreGains = append(takeGains, fullTake/take), append(restoreGains, fullRestore/restore)
	}
	b.ReportMetric(median(takes), "ns/op")
	b.ReportMetric(median(restores), "ns/restore")
	b.ReportMetric(median(fullTakes), "ns/full-take")
	b.ReportMetric(median(takeGains), "x-take")
	b.ReportMetric(median(restoreGains), "x-restore")
}

// BenchmarkRollback plays with a ring of 8 snapshots. Each round goes back 6 ticks and plays 7, and each tick changes the same 1%.
func BenchmarkRollback(b *testing.B) {
	const n = 1_000_000
	g := newGame(b, 2)
	g.tally.Set(g.World, tally{})
	change := scenarios[0].build(g, n)
	some := g.all.AppendEntities(g.World, nil)[n/2:][:n/100]
	var ring [8]save.Snapshot
	var full save.Snapshot
	play := func(ticks int) (spent float64) {
		for range ticks {
			spent += timed(func() { check(b, ring[g.Tick()%8].Take(g.World)) })
			change(some)
			check(b, g.Run(1))
		}
		return spent
	}
	play(8)
	// A full take makes every snapshot of its world copy everything, so it is timed on another.
	other := newGame(b, 2)
	spawnFloats(other, n)
	check(b, full.Take(other.World))
	var times, gains []float64
	for b.Loop() {
		spent := timed(func() { check(b, ring[(g.Tick()-6)%8].Restore(g.World)) })
		spent += play(7)
		times, gains = append(times, spent), append(gains, 8*timed(inFull(b, other.World, full.Take))/spent)
	}
	b.ReportMetric(median(times), "ns/op")
	b.ReportMetric(median(gains), "x-full")
}
