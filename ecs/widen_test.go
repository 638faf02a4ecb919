package ecs_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

func TestAJobThatWidensWritesTheSameRowsInAChunkForEachBlock(t *testing.T) {
	for _, percent := range []int{0, 1, 50, 99} {
		var hashes []uint64
		for _, widen := range []bool{false, true} {
			w, r := newWorld(t, ecs.Config{Workers: 2, Checked: true}), rand.New(rand.NewPCG(1, 1))
			ecs.Register[Frozen](w, "frozen", ecs.InPlace())
			frozen := slices.DeleteFunc(spawnCounted(w, 3*blockRows-5), func(ecs.Entity) bool { return r.IntN(100) >= percent })
			ecs.TypeOf[Frozen](w).AddEach(w, frozen, Frozen{})
			var chunks *ecs.Sum[int]
			addJob(w, "triple", func(s *ecs.Setup) *ecs.Job {
				count := ecs.Writes[Count](s)
				chunks = ecs.NewSum[int](s)
				return s.Parallel(s.Query(ecs.All(count), ecs.Without[Frozen]()), func(c *ecs.Chunk) {
					chunks.Add(c, 1)
					rows := func(yield func(int) bool) {
						for i := 0; i < c.Len() && yield(i); i++ {
						}
					}
					if widen {
						c.Widen()
						rows = c.Widen()
					}
					counts := count.Column(c)
					if had := c.Watches(); count.Column(c) != nil && c.Watches() != had {
						t.Error("taking a column again watched its holes again")
					}
					for i := range rows {
						if counts[i].N = 3*counts[i].N + 1; counts[i].N%5 == 0 {
							c.Commands().Clone(c.Entities()[i])
						}
					}
				})
			})
			run(t, w, 1)
			if hashes = append(hashes, w.Hash()); widen {
				equal(t, "widened chunks", chunks.Total(w), 3)
			}
		}
		equal(t, fmt.Sprint("hash with ", percent, "% of holes"), hashes[1], hashes[0])
	}
}

func TestAWriteToAHoleIsFound(t *testing.T) {
	for want, write := range map[string]func(*ecs.Chunk, ecs.Write[Count], ecs.WriteBuffer[Item]){
		"ecs_test.Count was changed in a hole": func(c *ecs.Chunk, count ecs.Write[Count], _ ecs.WriteBuffer[Item]) { count.Column(c)[2].N++ },
		"row 2 of a widened chunk is a hole":   func(c *ecs.Chunk, _ ecs.Write[Count], items ecs.WriteBuffer[Item]) { items.At(c, 2) },
	} {
		w := newWorld(t, ecs.Config{Checked: true})
		ecs.Register[Frozen](w, "frozen", ecs.InPlace())
		ecs.TypeOf[Frozen](w).Add(w, spawnCounted(w, 5, ecs.BufferOf[Item](w))[2], Frozen{})
		addJob(w, "careless", func(s *ecs.Setup) *ecs.Job {
			count, items := ecs.Writes[Count](s), ecs.WritesBuffer[Item](s)
			return s.Parallel(s.Query(ecs.All(count, items), ecs.Without[Frozen]()), func(c *ecs.Chunk) { c.Widen(); write(c, count, items) })
		})
		mentions(t, recovered(func() { _ = w.Run(1) }), "careless", want, "Widen")
	}
}

func TestAWriteWhereARowHasNoValueIsFoundInAnyLoop(t *testing.T) {
	w := newWorld(t, ecs.Config{Checked: true})
	ecs.Register[charge](w, "charge", ecs.InPlace())
	charged := ecs.Writes[charge](w)
	charged.Remove(w, spawnCounted(w, 3, charged)[1])
	mentions(t, recovered(func() {
		for c := range w.Query(ecs.All(charged)).Chunks(w) {
			c.Widen()
			charged.Column(c)[1].N++
		}
	}), "charge was changed in a hole")
}

func TestChunksOfAGrainOrOfNewRowsStayAsTheyAre(t *testing.T) {
	w := newWorld(t, ecs.Config{Workers: 1})
	ecs.Register[Frozen](w, "frozen", ecs.InPlace())
	ecs.TypeOf[Frozen](w).Add(w, spawnCounted(w, 6)[3], Frozen{})
	var got [][]int
	note := func(c *ecs.Chunk) { got = append(got, slices.Collect(c.Widen())) }
	addJob(w, "fine", func(s *ecs.Setup) *ecs.Job { return s.Parallel(s.Query(ecs.Without[Frozen]()), note).Grain(2) })
	run(t, w, 1)
	for c := range w.Query(ecs.Without[Frozen]()).Chunks(w) {
		note(c)
	}
	w.SpawnMany(2, note)
	equal(t, "rows", got, [][]int{{0, 1}, {0}, {0, 1}, {0, 1, 2, 4, 5}, {0, 1}})
}

func TestQueriesFindAFewRowsAmongManyBlocks(t *testing.T) {
	w := newWorld(t, ecs.Config{Workers: 3})
	ecs.Register[Frozen](w, "frozen", ecs.InPlace())
	made, frozen, all := spawnCounted(w, 70*blockRows), ecs.TypeOf[Frozen](w), w.Query()
	with, without := w.Query(ecs.With[Frozen]()), w.Query(ecs.Without[Frozen]())
	var visited *ecs.List[ecs.Entity]
	addJob(w, "visit", func(s *ecs.Setup) *ecs.Job {
		visited = ecs.NewList[ecs.Entity](s)
		return s.Parallel(s.Query(ecs.Without[Frozen]()), func(c *ecs.Chunk) { visited.Add(c, c.Entities()[0]) })
	})
	few := convert([]int{0, 1023, 5*blockRows + 64, 64*blockRows - 1, 64*blockRows + 1, 70*blockRows - 1}, func(i int) ecs.Entity { return made[i] })
	find := func(when string, q *ecs.Query, want []ecs.Entity) {
		t.Helper()
		equal(t, when, q.AppendEntities(w, nil), want)
		equal(t, when+", counted", q.Count(w), len(want))
	}

	frozen.AddEach(w, few, Frozen{})
	find("tagged", with, few)
	var snapshot save.Snapshot
	must(t, snapshot.Take(w))
	file := saved(t, w)
	frozen.RemoveEach(w, few[1:])
	find("untagged", with, few[:1])

	frozen.AddAll(w, all, Frozen{})
	find("all tagged", without, nil)
	frozen.RemoveEach(w, few)
	find("all but a few", without, few)
	run(t, w, 1)
	equal(t, "visited", visited.Items(w), few)

	must(t, snapshot.Restore(w))
	find("restored", with, few)
	equal(t, "the others, restored", without.Count(w), len(made)-len(few))
	frozen.RemoveAll(w, all)
	must(t, save.Read(bytes.NewReader(file), w))
	find("loaded", with, few)
	w.Destroy(made[20*blockRows])
	find("moved by a destroy", with, slices.Insert(slices.Clone(few[:5]), 3, few[5]))
}
