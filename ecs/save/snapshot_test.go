package save_test

import (
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

func TestRollingBackAndRunningAgainMatchesAWorldThatNeverDid(t *testing.T) {
	steady, rolled := newGame(t, 1).populate(2100), newGame(t, 2).populate(2100)
	var snapshots [2]save.Snapshot
	for round := range 8 {
		snapshot := &snapshots[round%2]
		check(t, snapshot.Take(rolled.World))
		for range 2 {
			rolled.edit(uint64(3+round), 100)
			rolled.SpawnMany(1100, nil, rolled.position, rolled.remarks)
			rolled.play(t, 1+round)
			rolled.tally.Remove(rolled.World)
			check(t, snapshot.Restore(rolled.World))
		}
		mustMatch(t, rolled.World, steady.World)
		steady.play(t, 3)
		rolled.play(t, 3)
	}
	mustMatch(t, rolled.World, steady.World)
}

func TestASnapshotSharesNoSliceBufferOrMapWithTheWorld(t *testing.T) {
	g := newGame(t, 1)
	w, e := g.World, g.Spawn()
	g.label.Add(w, e, label{Parts: []part{{Marks: []int16{1}}}})
	g.friends.Add(w, e, make([]friend, 20)...)
	g.inventory.Add(w, e, inventory{map[string]uint32{"rope": 1}})
	g.atlas.Set(w, atlas{Roads: make([]position, 3)})
	want := w.Hash()
	var snapshot save.Snapshot
	check(t, snapshot.Take(w))
	for range 3 {
		g.label.Edit(w).Get(e).Parts[0].Marks[0]++
		list, _ := g.friends.Edit(w).Get(e)
		list.Slice()[19].Who = e
		g.inventory.Edit(w).Get(e).items["rope"]++
		held := g.atlas.Edit(w).Roads
		held[2].X = 9
		check(t, snapshot.Restore(w))
		if w.Hash() != want {
			t.Fatal("a change to the world reached the snapshot")
		}
		if held[2].X != 9 {
			t.Fatal("restoring wrote over a slice that the program held")
		}
	}
}

func TestARestoredTransientValuePointsWhereItDid(t *testing.T) {
	g, pixels := newGame(t, 1), new([]byte)
	e := g.Spawn()
	g.sprite.Add(g.World, e, sprite{pixels})
	var snapshot save.Snapshot
	check(t, snapshot.Take(g.World))
	g.Destroy(e)
	check(t, snapshot.Restore(g.World))
	if got, _ := g.sprite.Lookup(g.World).Get(e); got.Pixels != pixels {
		t.Error("the sprite was lost")
	}
}

func TestAReusedSnapshotAllocatesNothing(t *testing.T) {
	g := newGame(t, 1).populate(2000)
	g.inventory.RemoveAll(g.World, g.all)
	var snapshot save.Snapshot
	allocations := testing.AllocsPerRun(5, func() {
		check(t, snapshot.Take(g.World))
		check(t, snapshot.Restore(g.World))
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestAnEmptyOrForeignSnapshotIsRefused(t *testing.T) {
	var snapshot save.Snapshot
	mustFail(t, snapshot.Restore(newWorld(t, 1)), "empty")
	check(t, snapshot.Take(newWorld(t, 1)))
	mustFail(t, snapshot.Restore(newWorld(t, 1)), "another world")
}

func TestSavingInsideAQueryLoopPanics(t *testing.T) {
	g := newGame(t, 1).populate(10)
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	for range g.Query(ecs.All(g.position)).Chunks(g.World) {
		saved(t, g.World)
	}
}
