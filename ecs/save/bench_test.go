package save_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
	"github.com/borough/borough/internal/engine/storage"
)

// workload is a world to save, and the number of bytes in its entities and values.
type workload struct {
	world    *ecs.World
	entities int
	bytes    int
}

type (
	pair[T any]   struct{ X, Y T }
	second[T any] pair[T]
)

// pairs returns a world whose entities have two components of two numbers each.
func pairs[T float64 | int32 | int64](b *testing.B, n, size int, draw func(*rand.Rand) T) workload {
	w, r := newWorld(b, 2), rand.New(rand.NewPCG(1, 2))
	p, q := ecs.Writes[pair[T]](w), ecs.Writes[second[T]](w)
	w.SpawnMany(n, func(c *ecs.Chunk) {
		for i := range c.Len() {
			p.Column(c)[i], q.Column(c)[i] = pair[T]{draw(r), draw(r)}, second[T]{draw(r), draw(r)}
		}
	}, p, q)
	return workload{w, n, n * (8 + 4*size)}
}

// mixed returns a world with strings, buffers, in-place types and a singleton with a long slice.
func mixed(b *testing.B, n int) workload {
	g, r := newGame(b, 2), rand.New(rand.NewPCG(1, 2))
	g.SpawnMany(n, nil, g.position, g.label, g.friends)
	entities, roads := g.all.AppendEntities(g.World, nil), make([]position, n)
	size := 0
	for i, e := range entities {
		name, friends := fmt.Sprint("Resident ", r.IntN(5000)), slices.Repeat([]friend{{entities[r.IntN(n)]}}, r.IntN(6))
		roads[i] = position{int32(i), r.Int32N(1000)}
		g.position.Set(g.World, e, position{r.Int32N(1 << 20), r.Int32N(1 << 20)})
		g.label.Set(g.World, e, label{Text: name})
		g.friends.Set(g.World, e, friends...)
		size += 8 + 8 + 8 + 48 + len(name) + 8 + 8*len(friends)
		if r.IntN(10) == 0 {
			g.hidden.Add(g.World, e, hidden{})
			g.purpose.Add(g.World, e, purpose{Goal: uint16(r.IntN(8))})
		}
	}
	g.atlas.Set(g.World, atlas{Roads: roads})
	return workload{g.World, n, size}
}

func eachWorkload(b *testing.B, run func(*testing.B, workload)) {
	for _, n := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint("floats/", n), func(b *testing.B) { run(b, pairs(b, n, 8, (*rand.Rand).Float64)) })
		b.Run(fmt.Sprint("integers/", n), func(b *testing.B) {
			run(b, pairs(b, n, 4, func(r *rand.Rand) int32 { return r.Int32N(100) }))
		})
		b.Run(fmt.Sprint("mixed/", n), func(b *testing.B) { run(b, mixed(b, n)) })
	}
}

// beside alternates an operation with a raw copy of size bytes, and reports the median times and the median ratio.
func beside(b *testing.B, w workload, size int, withCRC bool, operation func()) {
	from, to := bytes.Repeat([]byte{1}, size), make([]byte, size)
	table := crc32.MakeTable(crc32.Castagnoli)
	baseline := func() {
		if copy(to, from); withCRC {
			from[0] = byte(crc32.Checksum(to, table))
		}
	}
	baseline()
	operation()
	var times, ratios []float64
	for b.Loop() {
		base, took := timed(baseline), timed(operation)
		times, ratios = append(times, took), append(ratios, took/base)
	}
	b.ReportMetric(median(times), "ns/op")
	b.ReportMetric(median(times)/float64(w.entities), "ns/entity")
	b.ReportMetric(median(ratios), "x-copy")
}

func timed(f func()) float64 {
	start := time.Now()
	f()
	return float64(time.Since(start))
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// inFull returns a take or a restore that copies every block, changed or not.
func inFull(b *testing.B, w *ecs.World, operation func(*ecs.World) error) func() {
	return func() {
		storage.Open(w).ForgetRevisions()
		check(b, operation(w))
	}
}

// indexBytes is what the index adds to an entity. A snapshot copies it; a save leaves it out and a load rebuilds it.
const indexBytes = 12

func BenchmarkTake(b *testing.B) {
	eachWorkload(b, func(b *testing.B, w workload) {
		var snapshot save.Snapshot
		beside(b, w, w.bytes+indexBytes*w.entities, false, inFull(b, w.world, snapshot.Take))
	})
}

func BenchmarkRestore(b *testing.B) {
	eachWorkload(b, func(b *testing.B, w workload) {
		var snapshot save.Snapshot
		check(b, snapshot.Take(w.world))
		beside(b, w, w.bytes+indexBytes*w.entities, false, inFull(b, w.world, snapshot.Restore))
	})
}

func BenchmarkWrite(b *testing.B) {
	eachWorkload(b, func(b *testing.B, w workload) {
		var out bytes.Buffer
		beside(b, w, w.bytes, true, func() {
			out.Reset()
			check(b, save.Write(&out, w.world))
		})
		b.ReportMetric(float64(out.Len())/float64(w.entities), "file-B/entity")
	})
}

func BenchmarkRead(b *testing.B) {
	eachWorkload(b, func(b *testing.B, w workload) {
		file := saved(b, w.world)
		beside(b, w, w.bytes, true, func() { load(b, file, w.world) })
	})
}

// BenchmarkWriteFileMemory bounds the peak from above: the live heap, plus all that a first save allocates.
func BenchmarkWriteFileMemory(b *testing.B) {
	eachWorkload(b, func(b *testing.B, w workload) {
		path, worst := filepath.Join(b.TempDir(), "world"), 0.0
		for b.Loop() {
			var before, after runtime.MemStats
			runtime.GC()
			runtime.GC() // the second empties the pools
			runtime.ReadMemStats(&before)
			check(b, save.WriteFile(path, w.world))
			runtime.ReadMemStats(&after)
			worst = max(worst, 1+float64(after.TotalAlloc-before.TotalAlloc)/float64(before.HeapAlloc))
		}
		b.ReportMetric(worst, "x-world")
	})
}
