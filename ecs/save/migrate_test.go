package save_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

// reopened saves a value as version 1 of a game would, and loads it as version 2's type.
func reopened[New, Old any](t *testing.T, old Old, options ...ecs.TypeOption) (New, error) {
	file, e := saveOf(t, old)
	w := newWorld(t, 2)
	ecs.Register[New](w.Module("game", 2), "thing", options...)
	err := save.Read(bytes.NewReader(file), w)
	value, _ := ecs.Reads[New](w).Lookup(w).Get(e)
	return value, err
}

func becomes[Old, New any](t *testing.T, old Old, want New) {
	t.Helper()
	if got, err := reopened[New](t, old); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%+v became %+v (%v), want %+v", old, got, err, want)
	}
}

func refused[New, Old any](t *testing.T, old Old, words ...string) {
	t.Helper()
	_, err := reopened[New](t, old)
	mustFail(t, err, words...)
}

func TestFieldsAreAddedRemovedReorderedAndRenamedByName(t *testing.T) {
	type before struct {
		HP, Gone int16
		Name     string
		Level    uint8
	}
	type after struct {
		Name   string
		Added  []int
		Points int16 `was:"Life, HP"`
		Rank   uint8 `was:"Level"`
		Level  string
	}
	becomes(t, before{7, 8, "Åsa", 3}, after{Name: "Åsa", Points: 7, Rank: 3})
}

func TestAFieldsOwnNameWinsOverAnEarlierOne(t *testing.T) {
	type after struct {
		Level uint8
		Rank  uint16 `was:"Level"`
	}
	becomes(t, struct{ Rank, Level uint8 }{1, 2}, after{Level: 2, Rank: 1})
}

func TestNumbersWiden(t *testing.T) {
	becomes(t, int8(-128), int64(-128))
	becomes(t, uint8(255), int16(255))
	becomes(t, uint32(math.MaxUint32), uint64(math.MaxUint32))
	becomes(t, int16(-32768), float32(-32768))
	becomes(t, uint32(math.MaxUint32), float64(math.MaxUint32))
	becomes(t, float32(0.1), float64(float32(0.1)))
	becomes(t, complex64(1+2i), complex128(1+2i))
}

func TestFieldsMigrateInsideArraysAndSlices(t *testing.T) {
	type (
		small struct{ N int8 }
		large struct{ M, N int32 }
	)
	becomes(t, [][2]small{{{1}, {-2}}}, [][3]large{{{N: 1}, {N: -2}}})
	becomes(t, [2]small{{1}, {2}}, []large{{N: 1}, {N: 2}})
	becomes(t, struct{}{}, large{})
	becomes(t, large{1, 2}, struct{}{})
}

func TestAChangeThatCouldLoseValuesNamesTheTypeAndField(t *testing.T) {
	type in[T any] struct{ Stats []struct{ HP T } }
	refused[in[int32]](t, in[int64]{}, "thing.Stats[].HP", "int64", "int32")
	refused[in[uint64]](t, in[int8]{}, "thing.Stats[].HP")
	refused[in[int32]](t, in[uint32]{}, "thing.Stats[].HP")
	refused[in[float32]](t, in[int32]{}, "thing.Stats[].HP")
	refused[in[int64]](t, in[float32]{}, "thing.Stats[].HP")
	refused[in[bool]](t, in[uint8]{}, "thing.Stats[].HP")
	refused[in[string]](t, in[int8]{}, "thing.Stats[].HP")
	refused[in[[2]int8]](t, in[[3]int8]{}, "an array of 3", "an array of 2")
	refused[in[[2]int8]](t, in[[]int8]{}, "a slice")
	refused[in[uint64]](t, in[ecs.Entity]{}, "an entity")
	refused[in[struct{ Index, Gen uint32 }]](t, in[ecs.Entity]{}, "an entity")
}

func TestRenamingATypeOrChangingItsStorageKeepsEveryValueOnItsEntity(t *testing.T) {
	type (
		place struct{ X, Y int64 }
		pal   struct {
			Since string
			Who   ecs.Entity
		}
		survey struct{ Roads []place }
	)
	g, w := newGame(t, 1).populate(3000), newWorld(t, 2)
	ecs.Register[place](w, "aardvark", ecs.Alias("position"), ecs.InPlace())
	ecs.Register[purpose](w, "zebra", ecs.Alias("purpose"))
	ecs.RegisterBuffer[pal](w, "friends", ecs.InPlace())
	ecs.RegisterBuffer[remark](w, "remarks")
	ecs.RegisterSingleton[survey](w, "atlas")
	load(t, saved(t, g.World), w)
	for _, e := range g.all.AppendEntities(g.World, nil) {
		was, _ := g.position.Lookup(g.World).Get(e)
		goal, had := g.purpose.Lookup(g.World).Get(e)
		pals := []pal{}
		for _, f := range g.friends.Lookup(g.World).Get(e) {
			pals = append(pals, pal{Who: f.Who})
		}
		want := fmt.Sprint(was, goal, had, pals, g.friends.Has(e), g.remarks.Lookup(g.World).Get(e))
		now, _ := ecs.Reads[place](w).Lookup(w).Get(e)
		goal, had = ecs.Reads[purpose](w).Lookup(w).Get(e)
		list := ecs.ReadsBuffer[pal](w)
		got := fmt.Sprint(now, goal, had, list.Lookup(w).Get(e), list.Has(e), ecs.ReadsBuffer[remark](w).Lookup(w).Get(e))
		if got != want {
			t.Fatalf("%v has %s, want %s", e, got, want)
		}
	}
	if fmt.Sprint(ecs.ReadsSingleton[survey](w).Get(w).Roads) != fmt.Sprint(g.atlas.Get(g.World).Roads) {
		t.Error("the singleton's slice changed")
	}
	again := newWorld(t, 1)
	load(t, saved(t, w), again)
	mustMatch(t, again, w)
}

func TestATypeCannotChangeItsRoleOrSwallowAnother(t *testing.T) {
	file := saved(t, newGame(t, 1).populate(100).World)
	w := newWorld(t, 1)
	ecs.RegisterBuffer[position](w, "position")
	mustFail(t, save.Read(bytes.NewReader(file), w), "position", "component", "buffer")
	w = newWorld(t, 1)
	ecs.Register[position](w, "position", ecs.Alias("padded"))
	mustFail(t, save.Read(bytes.NewReader(file), w), "position", "padded")
}

func TestATypeMayBecomeTransientAndStopBeingSo(t *testing.T) {
	if got, err := reopened[sprite](t, position{1, 2}, ecs.Transient()); err != nil || got != (sprite{}) {
		t.Errorf("got %v, %v", got, err)
	}
	file, e := saveOf(t, sprite{}, ecs.Transient())
	w := newWorld(t, 1)
	ecs.Register[position](w, "thing")
	if load(t, file, w); !ecs.TypeOf[position](w).Has(e) {
		t.Error("the component is gone")
	}
}

// script writes two bytes, and reads as its type argument does.
type script[D interface{ read(*ecs.Reader) error }] struct{ Version ecs.Version }

func (*script[D]) Encode(w *ecs.Writer) { w.Uint16(7) }

func (s *script[D]) Decode(r *ecs.Reader) error {
	var decoder D
	s.Version = r.Version()
	return decoder.read(r)
}

type (
	exact    struct{}
	greedy   struct{}
	lazy     struct{}
	doubtful struct{}
	reckless struct{}
)

var errDoubt = errors.New("seven is unlucky")

func (exact) read(r *ecs.Reader) error    { r.Uint16(); return nil }
func (greedy) read(r *ecs.Reader) error   { r.Uint32(); return nil }
func (lazy) read(r *ecs.Reader) error     { r.Uint8(); return nil }
func (doubtful) read(*ecs.Reader) error   { return errDoubt }
func (reckless) read(r *ecs.Reader) error { return []error{nil}[r.Uint16()] }

func TestADecoderIsToldTheVersionThatWroteTheValue(t *testing.T) {
	becomes(t, script[exact]{}, script[exact]{Version: 1})
}

func TestAFaultyDecoderIsReportedByName(t *testing.T) {
	refused[script[greedy]](t, script[exact]{}, "thing", "read past the 2 bytes", "1v1")
	refused[script[lazy]](t, script[exact]{}, "thing", "left 1 of the 2 bytes")
	refused[script[reckless]](t, script[exact]{}, "thing", "panicked")
	if _, err := reopened[script[doubtful]](t, script[exact]{}); !errors.Is(err, errDoubt) {
		t.Errorf("got %v", err)
	}
}

func TestAPlainTypeMayStartEncodingItselfButNotStop(t *testing.T) {
	becomes(t, struct{ Version uint8 }{9}, script[exact]{Version: 9})
	refused[position](t, script[exact]{}, "thing", "no Decode")
}

func TestAModuleThatWasAwayMigratesFromTheVersionThatLastHadTheWorld(t *testing.T) {
	file, e := saveOf(t, script[exact]{})
	without, back := newWorld(t, 1), newWorld(t, 1)
	load(t, file, without)
	check(t, without.Run(5))
	var from ecs.Version
	m := back.Module("game", 4)
	m.OnMigrate(func(_ *ecs.World, v ecs.Version) error { from = v; return nil })
	ecs.Register[script[exact]](m, "thing")
	load(t, saved(t, without), back)
	if got, _ := ecs.Reads[script[exact]](back).Lookup(back).Get(e); got.Version != 1 || from != 1 {
		t.Errorf("decoded as version %d and migrated from %d", got.Version, from)
	}
}

func TestOnlyModulesThatHaveMovedOnMigrateAndInTheOrderDeclared(t *testing.T) {
	old, w := newWorld(t, 1), newWorld(t, 1)
	old.Module("base", 1)
	old.Module("addition", 2)
	old.Module("current", 3)
	var ran []string
	for _, name := range []string{"base", "addition", "current", "new"} {
		w.Module(name, 3).OnMigrate(func(_ *ecs.World, from ecs.Version) error {
			ran = append(ran, fmt.Sprint(name, from))
			return nil
		})
	}
	load(t, saved(t, old), w)
	load(t, saved(t, w), w)
	if !slices.Equal(ran, []string{"base1", "addition2"}) {
		t.Errorf("ran %q", ran)
	}
}

func TestAFailedMigrationLeavesTheWorldAsItWas(t *testing.T) {
	old := newWorld(t, 1)
	old.Module("mod", 1)
	old.Module("stranger", 1)
	old.Spawn(ecs.TypeOf[int8](old))
	g, want := newGame(t, 2).populate(500), newGame(t, 2).populate(500)
	want.Module("mod", 2)
	g.Module("mod", 2).OnMigrate(func(w *ecs.World, _ ecs.Version) error {
		w.Spawn(g.position)
		return errDoubt
	})
	err := save.Read(bytes.NewReader(saved(t, old)), g.World)
	if mustFail(t, err, "mod", "version 1"); !errors.Is(err, errDoubt) {
		t.Errorf("got %v", err)
	}
	g.play(t, 5)
	want.play(t, 5)
	mustMatch(t, g.World, want.World)
}

func TestASaveFromANewerModuleIsRefused(t *testing.T) {
	newer := newWorld(t, 1)
	newer.Module("game", 4)
	err := save.Read(bytes.NewReader(saved(t, newer)), newGame(t, 1).World)
	if mustFail(t, err, "version 4 of game", "version 3"); !errors.Is(err, save.ErrNewer) {
		t.Errorf("got %v", err)
	}
}
