package save_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

var seeds = flag.Uint64("seeds", 4, "how many sequences of changes, takes and restores to try")

// kept is a snapshot, and a full copy of what it must hold.
type kept struct {
	snapshot save.Snapshot
	file     []byte
	hash     uint64
	unsaved  unsaved
}

// One world takes and restores snapshots. Its twin makes the same changes, never meets a snapshot, and goes back by loading.
func TestARingOfSnapshotsAgreesWithFullCopies(t *testing.T) {
	const scenery = 40_000
	old := saved(t, newArena(t, ecs.Config{Workers: 1}, 1).fill(scenery).World)
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			a := newArena(t, ecs.Config{Workers: 2, Checked: seed%4 == 3}, 2).fill(scenery)
			twin := newArena(t, ecs.Config{Workers: 1}, 2).fill(scenery)
			var ring [3]kept
			for step := range uint64(120) {
				if a.change(t, seed, step, old) != twin.change(t, seed, step, old) {
					t.Fatalf("step %d: a change filter saw other blocks than its twin", step)
				}
				r := ecs.NewRandom(seed, 0, step, "snapshot")
				if k := &ring[r.IntN(len(ring))]; k.file == nil || r.Chance(3, 5) {
					k.take(t, a, twin)
				} else {
					k.restore(t, a, twin)
				}
			}
		})
	}
}

// change makes up to three changes. Runs of steps make no structural one, so that pointers are held across several snapshots.
func (a *arena) change(t *testing.T, seed, step uint64, old []byte) (seen int) {
	for _, write := range a.held {
		write()
	}
	r := ecs.NewRandom(seed, 0, step, "change")
	for range r.IntN(4) {
		if step%16 < 5 || r.Chance(1, 4) {
			seen += a.write(t, &r)
		} else {
			a.restructure(t, &r, old)
		}
	}
	return seen
}

func (k *kept) take(t *testing.T, a, twin *arena) {
	k.file, k.hash, k.unsaved = saved(t, twin.World), twin.Hash(), a.unsaved()
	check(t, k.snapshot.Take(a.World))
	k.mustMatch(t, a, "taking")
}

func (k *kept) restore(t *testing.T, a, twin *arena) {
	check(t, k.snapshot.Restore(a.World))
	load(t, k.file, twin.World)
	a.held, twin.held = nil, nil
	got, want := a.unsaved(), k.unsaved
	switch {
	case !slices.Equal(got.records, want.records):
		t.Fatal("the index differs")
	case !slices.EqualFunc(got.nodes, want.nodes, slices.Equal):
		t.Fatal("the links differ")
	case !slices.Equal(got.counts, want.counts) || !slices.Equal(got.uses, want.uses):
		t.Fatalf("the counts are %v and %v, want %v and %v", got.counts, got.uses, want.counts, want.uses)
	case !maps.Equal(got.cursors, want.cursors) || !maps.Equal(got.sprites, want.sprites):
		t.Fatal("the local or transient values differ")
	}
	k.mustMatch(t, a, "restoring")
}

func (k *kept) mustMatch(t *testing.T, a *arena, after string) {
	if a.Hash() != k.hash {
		t.Fatalf("after %s at tick %d the hash differs", after, a.Tick())
	}
	if !bytes.Equal(saved(t, a.World), k.file) {
		t.Fatalf("after %s at tick %d the save differs", after, a.Tick())
	}
}
