package save_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

func mustMatch(t *testing.T, got, want *ecs.World) {
	t.Helper()
	if got.Hash() != want.Hash() {
		t.Fatalf("at tick %d the hash is %x, want %x", want.Tick(), got.Hash(), want.Hash())
	}
	if !bytes.Equal(saved(t, got), saved(t, want)) {
		t.Fatalf("at tick %d the hashes agree but the saves differ", want.Tick())
	}
}

func TestAWorldSavedAndLoadedAtEveryTickMatchesOneThatNeverStopped(t *testing.T) {
	steady, resumed := newGame(t, 2).populate(2500), newGame(t, 1).populate(2500)
	for tick := range 16 {
		file := saved(t, resumed.World)
		resumed = newGame(t, 1+tick%4)
		load(t, file, resumed.World)
		steady.play(t, 1)
		resumed.play(t, 1)
		mustMatch(t, resumed.World, steady.World)
	}
	if got := resumed.tally.Get(resumed.World); got.Wakes != 3 || got.Changed == 0 {
		t.Errorf("the systems left %+v, want 3 wakes and some changes", *got)
	}
}

func TestLoadingOverAnotherHistoryLeavesNoTraceOfIt(t *testing.T) {
	want, got := newGame(t, 2).populate(300), newGame(t, 3).populate(3000)
	got.play(t, 20)
	load(t, saved(t, want.World), got.World)
	for range 5 {
		mustMatch(t, got.World, want.World)
		want.play(t, 3)
		got.play(t, 3)
	}
}

func TestColumnsLongerThanAFrameComeBackValueForValue(t *testing.T) {
	want, got := newGame(t, 3), newGame(t, 2)
	long := string(bytes.Repeat([]byte("0123456"), 20_000))
	want.SpawnMany(20_003, nil, want.position, want.padded, want.label, want.friends)
	entities := want.all.AppendEntities(want.World, nil)
	for i, e := range entities {
		want.position.Set(want.World, e, position{int32(i * i), -int32(i)})
		want.padded.Set(want.World, e, padded{Flag: i%3 == 0, Big: int64(i) * 0x123456789ab})
		want.label.Set(want.World, e, label{Text: long[:i%23], Weight: float32(i)})
		want.friends.Set(want.World, e, slices.Repeat([]friend{{e}}, i%7)...)
		if i%5 < 2 && i < 8000 || i > 19_000 {
			want.purpose.Add(want.World, e, purpose{Goal: uint16(i)})
		}
	}
	want.label.Set(want.World, entities[9000], label{Text: long, Parts: []part{{Marks: make([]int16, 9000)}}})
	load(t, saved(t, want.World), got.World)
	for _, e := range entities {
		values := func(g *game) []any {
			a, _ := g.position.Lookup(g.World).Get(e)
			b, _ := g.padded.Lookup(g.World).Get(e)
			c, _ := g.label.Lookup(g.World).Get(e)
			d, has := g.purpose.Lookup(g.World).Get(e)
			return []any{a, b, c, d, has, g.friends.Lookup(g.World).Get(e)}
		}
		if !reflect.DeepEqual(values(got), values(want)) {
			t.Fatalf("%v has %v, want %v", e, values(got), values(want))
		}
	}
}

func TestAnEmptyWorldRoundTrips(t *testing.T) {
	want, got := newGame(t, 1), newGame(t, 2).populate(100)
	load(t, saved(t, want.World), got.World)
	mustMatch(t, got.World, want.World)
}

func TestAppendingToALoadedSliceOrBufferLeavesItsNeighbourAlone(t *testing.T) {
	g := newGame(t, 1)
	a, b := g.Spawn(g.label, g.friends), g.Spawn(g.label, g.friends)
	for _, e := range []ecs.Entity{a, b} {
		g.label.Set(g.World, e, label{Parts: []part{{Owner: e}}})
		g.friends.Set(g.World, e, slices.Repeat([]friend{{e}}, 9)...)
	}
	load(t, saved(t, g.World), g.World)
	first := g.label.Edit(g.World).Get(a)
	first.Parts = append(first.Parts, part{})
	g.friends.Append(g.World, a, friend{})
	if g.label.Edit(g.World).Get(b).Parts[0].Owner != b || g.friends.Lookup(g.World).Get(b)[0].Who != b {
		t.Error("growing one entity's list overwrote the next entity's")
	}
}

func TestATransientValueLoadsPresentAndZero(t *testing.T) {
	g := newGame(t, 1)
	e := g.Spawn()
	g.sprite.Add(g.World, e, sprite{new([]byte)})
	load(t, saved(t, g.World), g.World)
	if got, has := g.sprite.Lookup(g.World).Get(e); !has || got.Pixels != nil {
		t.Errorf("got %v, %v", got, has)
	}
}

func TestLoadingAndRestoringResetSystemsOnceEach(t *testing.T) {
	w, system := newWorld(t, 1), &sleeper{}
	w.AddSystem("sleep", ecs.Update, system)
	var snapshot save.Snapshot
	check(t, snapshot.Take(w))
	load(t, saved(t, w), w)
	check(t, snapshot.Restore(w))
	if system.resets != 2 {
		t.Errorf("Reset was called %d times", system.resets)
	}
}

func TestAWorldWithoutTheModuleHashesAndSavesItsDataUnchanged(t *testing.T) {
	g, bare := newGame(t, 2).populate(2500), newWorld(t, 2)
	g.play(t, 9)
	load(t, saved(t, g.World), bare)
	mustMatch(t, bare, g.World)
	modules, types := save.Unloaded(bare)
	if !slices.Equal(modules, []string{"game"}) || len(types) != 11 || types[0] != "atlas" {
		t.Errorf("Unloaded gave %q and %q", modules, types)
	}
	if modules, types := save.Unloaded(g.World); modules != nil || types != nil {
		t.Errorf("with the module, Unloaded gave %q and %q", modules, types)
	}
}

func TestKeptDataFollowsItsEntitiesUntilTheModuleReturns(t *testing.T) {
	type marker struct{ N int }
	with, without := newGame(t, 2).populate(600), newWorld(t, 2)
	entities := with.all.AppendEntities(with.World, nil)
	load(t, saved(t, with.World), without)
	for _, w := range []*ecs.World{with.World, without} {
		mark := ecs.TypeOf[marker](w)
		for i, e := range entities {
			switch i % 4 {
			case 0:
				w.Destroy(e)
			case 1:
				mark.Add(w, e, marker{i})
			case 2:
				w.Clone(e)
			}
		}
	}
	returned := newGame(t, 1)
	ecs.TypeOf[marker](returned.World)
	load(t, saved(t, without), returned.World)
	mustMatch(t, returned.World, with.World)
}

func TestASecondLoadMayKeepAnotherLayoutUnderTheSameName(t *testing.T) {
	first, _ := saveOf(t, struct{ A int8 }{1})
	second, _ := saveOf(t, struct{ B []string }{[]string{"x"}})
	nothing, w := saved(t, newWorld(t, 1)), newWorld(t, 1)
	var snapshot save.Snapshot
	load(t, first, w)
	check(t, snapshot.Take(w))
	for _, file := range [][]byte{second, second, nothing, first, second} {
		if load(t, file, w); !bytes.Equal(saved(t, w), file) {
			t.Fatal("the save was not written back as it was read")
		}
	}
	if check(t, snapshot.Restore(w)); !bytes.Equal(saved(t, w), first) {
		t.Error("the snapshot did not bring back the first layout")
	}
}

// saveOf returns a save of one entity, whose component "thing" has the value.
func saveOf[T any](t *testing.T, value T, options ...ecs.TypeOption) ([]byte, ecs.Entity) {
	w := newWorld(t, 1)
	ecs.Register[T](w.Module("game", 1), "thing", options...)
	e := w.Spawn()
	ecs.TypeOf[T](w).Add(w, e, value)
	return saved(t, w), e
}
