package ecs_test

import (
	"maps"
	"slices"
	"testing"
	"unsafe"

	"github.com/borough/borough/ecs"
)

type (
	label struct {
		Text    string
		Numbers []int32
	}
	sprite struct{ Image *int }
	// ledger holds a map, so it encodes itself.
	ledger struct{ Owed map[uint32]uint32 }
)

func (l *ledger) Encode(w *ecs.Writer) {
	w.Len(len(l.Owed))
	for _, who := range slices.Sorted(maps.Keys(l.Owed)) {
		w.Uint32(who)
		w.Uint32(l.Owed[who])
	}
}

func (l *ledger) Decode(r *ecs.Reader) error {
	l.Owed = map[uint32]uint32{}
	for range r.Len() {
		who := r.Uint32()
		l.Owed[who] = r.Uint32()
	}
	return nil
}

// hashAfter returns the hash of a world that has something of every sort, after a change to it.
func hashAfter(t *testing.T, change func(w *ecs.World, e []ecs.Entity)) uint64 {
	w := newWorld(t, ecs.Config{})
	ecs.Register[Frozen](w, "frozen", ecs.InPlace())
	ecs.Register[Other](w, "other", ecs.InPlace())
	ecs.Register[sprite](w, "sprite", ecs.Transient())
	e := spawnCounted(w, 5, ecs.TypeOf[label](w), ecs.TypeOf[ledger](w), ecs.TypeOf[sprite](w), ecs.BufferOf[Item](w))
	ecs.TypeOf[Frozen](w).Add(w, e[0], Frozen{})
	ecs.TypeOf[Other](w).Add(w, e[0], Other{1})
	ecs.TypeOf[label](w).Set(w, e[0], label{"ab", []int32{1}})
	ecs.TypeOf[ledger](w).Set(w, e[0], ledger{map[uint32]uint32{1: 2, 3: 4}})
	ecs.BufferOf[Item](w).Set(w, e[0], Item{1}, Item{2})
	ecs.SingletonOf[Score](w).Set(w, Score{})
	change(w, e)
	return w.Hash()
}

func setting[T any](value T) func(*ecs.World, []ecs.Entity) {
	return func(w *ecs.World, e []ecs.Entity) { ecs.TypeOf[T](w).Add(w, e[0], value) }
}

func TestEveryPartOfTheStateChangesTheHash(t *testing.T) {
	seen := map[uint64]string{}
	for name, change := range map[string]func(*ecs.World, []ecs.Entity){
		"nothing":           func(*ecs.World, []ecs.Entity) {},
		"the tick":          func(w *ecs.World, _ []ecs.Entity) { run(t, w, 1) },
		"a value":           setting(Count{9}),
		"a value in place":  setting(Other{2}),
		"a string":          setting(label{"ac", []int32{1}}),
		"a slice":           setting(label{"ab", []int32{2}}),
		"an encoded value":  setting(ledger{map[uint32]uint32{1: 2, 3: 5}}),
		"a tag":             setting(marker{}),
		"a tag in place":    func(w *ecs.World, e []ecs.Entity) { ecs.TypeOf[Frozen](w).Add(w, e[1], Frozen{}) },
		"a zero in place":   func(w *ecs.World, e []ecs.Entity) { ecs.TypeOf[Other](w).Add(w, e[1], Other{}) },
		"a transient's use": func(w *ecs.World, e []ecs.Entity) { ecs.TypeOf[sprite](w).RemoveAll(w, w.Query()) },
		"a buffer's order":  func(w *ecs.World, e []ecs.Entity) { ecs.BufferOf[Item](w).Set(w, e[0], Item{2}, Item{1}) },
		"a buffer's owner": func(w *ecs.World, e []ecs.Entity) {
			ecs.BufferOf[Item](w).Set(w, e[0], Item{1})
			ecs.BufferOf[Item](w).Set(w, e[1], Item{2})
		},
		"a singleton's value":    func(w *ecs.World, _ []ecs.Entity) { ecs.SingletonOf[Score](w).Set(w, Score{1}) },
		"a singleton's presence": func(w *ecs.World, _ []ecs.Entity) { ecs.SingletonOf[Score](w).Remove(w) },
		"a free slot":            func(w *ecs.World, _ []ecs.Entity) { w.Destroy(w.Spawn()) },
		"its generation":         func(w *ecs.World, _ []ecs.Entity) { w.Destroy(w.Spawn()); w.Destroy(w.Spawn()) },
		"a free list":            func(w *ecs.World, e []ecs.Entity) { w.DestroyEach([]ecs.Entity{e[3], e[4]}) },
		"its order":              func(w *ecs.World, e []ecs.Entity) { w.DestroyEach([]ecs.Entity{e[4], e[3]}) },
		"the order of rows": func(w *ecs.World, e []ecs.Entity) {
			ecs.TypeOf[marker](w).Add(w, e[1], marker{})
			ecs.TypeOf[marker](w).Remove(w, e[1])
		},
	} {
		hash := hashAfter(t, change)
		if other, taken := seen[hash]; taken {
			t.Errorf("changing %s and changing %s give one hash", name, other)
		}
		seen[hash] = name
	}
}

func TestAccidentsOfHistoryLeaveTheHashAlone(t *testing.T) {
	want := hashAfter(t, func(*ecs.World, []ecs.Entity) {})
	for name, change := range map[string]func(*ecs.World, []ecs.Entity){
		"a transient value":     setting(sprite{new(int)}),
		"an equal string":       setting(label{string([]byte("ab")), []int32{1, 2}[:1]}),
		"an equal map":          setting(ledger{map[uint32]uint32{3: 4, 1: 2}}),
		"capacity":              func(w *ecs.World, _ []ecs.Entity) { w.Shrink() },
		"an unused type":        func(w *ecs.World, _ []ecs.Entity) { ecs.TypeOf[Link](w) },
		"a write of no changes": func(w *ecs.World, e []ecs.Entity) { ecs.Writes[Count](w).Edit(w).Get(e[0]) },
		"an empty table": func(w *ecs.World, e []ecs.Entity) {
			ecs.TypeOf[Link](w).Add(w, e[4], Link{})
			ecs.TypeOf[Link](w).Remove(w, e[4])
		},
		"an empty column in place": func(w *ecs.World, e []ecs.Entity) {
			ecs.Register[Link](w, "link", ecs.InPlace())
			ecs.TypeOf[Link](w).Add(w, e[0], Link{e[1]})
			ecs.TypeOf[Link](w).Remove(w, e[0])
		},
		"where a buffer lives": func(w *ecs.World, e []ecs.Entity) {
			b, _ := ecs.WritesBuffer[Item](w).Edit(w).Get(e[0])
			b.Reserve(100)
		},
	} {
		equal(t, name, hashAfter(t, change), want)
	}
}

func TestPaddingDoesNotReachTheHash(t *testing.T) {
	type gappy struct {
		A uint8
		B uint64
	}
	inBothStorages(t, func(t *testing.T, options ...ecs.TypeOption) {
		w := newWorld(t, ecs.Config{})
		ecs.Register[gappy](w, "gappy", options...)
		h := ecs.Writes[gappy](w)
		bytes := (*[16]byte)(unsafe.Pointer(h.Edit(w).Get(w.Spawn(h))))
		before := w.Hash()
		bytes[3] = 0xff
		equal(t, "after a write to padding", w.Hash(), before)
		bytes[8] = 0xff
		equal(t, "unchanged by a write to a field", w.Hash() == before, false)
	})
}

// Saves and recorded runs hold these numbers, so they are part of the API.
func TestTheHashAndRandomNumbersNeverChange(t *testing.T) {
	equal(t, "hash", hashAfter(t, func(w *ecs.World, e []ecs.Entity) { w.Destroy(e[2]) }), 18343342942116945)
	r := ecs.NewRandom(1, 2, 3, "a long purpose")
	equal(t, "numbers", []uint64{r.Uint64(), uint64(r.IntN(1000))}, []uint64{18435694134743665023, 680})
}

func TestEachPartOfTheKeyGivesAnotherStream(t *testing.T) {
	firsts := map[uint64]bool{}
	for _, r := range []ecs.Random{
		ecs.NewRandom(0, 0, 0, ""), ecs.NewRandom(1, 0, 0, ""), ecs.NewRandom(0, 1, 0, ""), ecs.NewRandom(0, 0, 1, ""),
		ecs.NewRandom(0, 0, 0, "\x00"), ecs.NewRandom(0, 0, 0, "seventy1"), ecs.NewRandom(0, 0, 0, "seventy2"),
	} {
		firsts[r.Uint64()] = true
	}
	equal(t, "distinct streams", len(firsts), 7)
}

func TestNeighbouringIdsDrawEvenly(t *testing.T) {
	const draws = 60_000
	var faces [6]int
	floats, chances := 0, 0
	for id := range uint64(draws) {
		r := ecs.NewRandom(1, id, 0, "dice")
		faces[r.IntN(6)]++
		if r.Float64() < 1.0/6 {
			floats++
		}
		if r.Chance(1, 6) {
			chances++
		}
	}
	// One standard deviation is 91.
	for _, n := range append(faces[:], floats, chances) {
		if n < draws/6-400 || n > draws/6+400 {
			t.Errorf("%d of %d draws had a chance of one in six", n, draws)
		}
	}
}
