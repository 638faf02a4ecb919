package ecs_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/borough/borough/ecs"
)

func TestNullStaleAndForeignEntitiesAreNotAlive(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	count := ecs.Writes[Count](w)
	stale := w.Spawn(count)
	w.Destroy(stale)
	successor := w.Spawn(count)
	foreign := spawnCounted(newWorld(t, ecs.Config{}), 100)[99]

	equal(t, "the slot is used again", successor.Index(), stale.Index())
	for _, e := range []ecs.Entity{{}, stale, foreign, w.NewCommands().Spawn(count)} {
		if w.Alive(e) || count.Has(e) || count.Edit(w).Get(e) != nil {
			t.Errorf("%v is alive", e)
		}
		w.Destroy(e)
	}
	equal(t, "living", w.Len(), 1)
}

func TestSpawnFollowsAPointerToAHandleEachTime(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	holder := &struct{ ecs.Component }{ecs.TypeOf[Count](w)}
	w.Spawn(holder)
	holder.Component = ecs.TypeOf[Other](w)
	equal(t, "has the second type", ecs.TypeOf[Other](w).Has(w.Spawn(holder)), true)
}

func TestManyHandlesKeepTheirOwnColumnsInOneChunk(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	e := spawnCounted(w, 2, ecs.TypeOf[Other](w))[1]
	count := ecs.Reads[Count](w)
	ecs.TypeOf[Other](w).Set(w, e, Other{7})
	for c := range w.Query(ecs.All(count, ecs.Reads[Other](w))).Chunks(w) {
		for range 300 {
			equal(t, "values", []int{count.Column(c)[1].N, ecs.Reads[Other](w).Column(c)[1].N}, []int{1, 7})
		}
	}
}

// Each size of value is moved by code of its own.
func TestNewRowsAreZeroWhereOldOnesWere(t *testing.T) {
	newRowsAreZero(t, [3]byte{1, 2, 3})
	newRowsAreZero(t, int32(-1))
	newRowsAreZero(t, int64(-1))
	newRowsAreZero(t, [3]int32{1, 2, 3})
	newRowsAreZero(t, [2]int64{-1, -2})
	newRowsAreZero(t, [5]int64{1, 2, 3, 4, -5})
	newRowsAreZero(t, "text")
}

func newRowsAreZero[T comparable](t *testing.T, value T) {
	inBothStorages(t, func(t *testing.T, options ...ecs.TypeOption) {
		w := newWorld(t, ecs.Config{})
		ecs.Register[T](w, "value", options...)
		h := ecs.Reads[T](w)
		holders := w.Query(ecs.All(h))
		for name, leave := range map[string]func(ecs.Entity){
			"destroy":      w.Destroy,
			"remove":       func(e ecs.Entity) { h.Remove(w, e) },
			"move away":    func(e ecs.Entity) { ecs.TypeOf[Count](w).Add(w, e, Count{}) },
			"destroy all":  func(ecs.Entity) { w.DestroyAll(holders) },
			"remove all":   func(ecs.Entity) { h.RemoveAll(w, holders) },
			"all move off": func(ecs.Entity) { ecs.TypeOf[Count](w).AddAll(w, holders, Count{}) },
		} {
			first, second := w.Spawn(h), w.Spawn(h)
			h.AddAll(w, holders, value)
			leave(first)
			if h.Has(second) {
				equal(t, "the other value after "+name, get[T](w, second), value)
			}
			var zero T
			equal(t, "new values after "+name, []T{get[T](w, w.Spawn(h)), get[T](w, w.Spawn(h))}, []T{zero, zero})
			w.DestroyAll(w.Query())
		}
	})
}

func TestTablesAreVisitedInNameOrderHoweverTheyWereMade(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	ecs.Register[Other](w, "c")
	ecs.Register[Frozen](w, "a")
	ecs.Register[Count](w, "b")
	a, b, c := ecs.TypeOf[Frozen](w), ecs.TypeOf[Count](w), ecs.TypeOf[Other](w)
	q := w.Query()
	onlyC, bc := w.Spawn(c), w.Spawn(c, b)
	q.Count(w) // the query has to fit the later tables in
	ac, onlyB, ab, bare := w.Spawn(a, c), w.Spawn(b), w.Spawn(b, a), w.Spawn()
	equal(t, "order", q.AppendEntities(w, nil), []ecs.Entity{bare, ab, ac, onlyB, bc, onlyC})
}

func chunkLengths(w *ecs.World, q *ecs.Query) (lengths []int) {
	for c := range q.Chunks(w) {
		lengths = append(lengths, c.Len())
	}
	return lengths
}

func TestChunksEndAtBlocksAndAtHoles(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	ecs.Register[Frozen](w, "frozen", ecs.InPlace())
	frozen, made := ecs.TypeOf[Frozen](w), spawnCounted(w, 2100)
	frozen.AddEach(w, []ecs.Entity{made[63], made[64], made[1023]}, Frozen{})

	equal(t, "every row", chunkLengths(w, w.Query()), []int{1024, 1024, 52})
	equal(t, "without", chunkLengths(w, w.Query(ecs.Without[Frozen]())), []int{63, 958, 1024, 52})
	equal(t, "with", chunkLengths(w, w.Query(ecs.With[Frozen]())), []int{2, 1})
	equal(t, "optional", chunkLengths(w, w.Query(ecs.Optional(frozen))), []int{63, 2, 958, 1, 1024, 52})
}

func TestAnInPlaceComponentMovesNothing(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	ecs.Register[Other](w, "other", ecs.InPlace())
	other, made := ecs.TypeOf[Other](w), spawnCounted(w, 5)
	other.Add(w, made[1], Other{7})
	other.Add(w, made[2], Other{8})
	other.Remove(w, made[2])
	equal(t, "order", w.Query().AppendEntities(w, nil), made)
}

func TestLeavingALoopEarlyLeavesNothingLocked(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	spawnCounted(w, 3)
	q := w.Query()
	for range q.Chunks(w) {
		for range q.Chunks(w) {
			break
		}
		break
	}
	recovered(func() {
		for range q.Chunks(w) {
			panic("stop")
		}
	})
	recovered(func() { w.SpawnMany(1, func(*ecs.Chunk) { panic("stop") }) })
	w.DestroyAll(q)
	equal(t, "living", w.Len(), 0)
}

func TestABufferKeepsOrderAsItGrowsOutOfItsRow(t *testing.T) {
	inBothStorages(t, func(t *testing.T, options ...ecs.TypeOption) {
		w := newWorld(t, ecs.Config{})
		ecs.RegisterBuffer[int32](w, "numbers", options...)
		numbers := ecs.WritesBuffer[int32](w)
		b, _ := numbers.Edit(w).Get(w.Spawn(numbers))
		for i := range int32(10) {
			b.Append(i)
		}
		b.RemoveAt(1)
		b.SwapRemove(2)
		b.RemoveFunc(func(n int32) bool { return n == 5 })
		b.Reserve(100)
		equal(t, "elements", b.Slice(), []int32{0, 2, 9, 4, 6, 7, 8})
		b.Clear()
		equal(t, "length", b.Len(), 0)
	})
}

func TestABufferMayBeGivenItsOwnElements(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	items := ecs.ReadsBuffer[Item](w)
	e := w.Spawn()
	items.Add(w, e, Item{1}, Item{2}, Item{3}, Item{4}, Item{5})
	items.Append(w, e, items.Lookup(w).Get(e)...)
	items.Set(w, e, items.Lookup(w).Get(e)[3:7]...)
	equal(t, "elements", items.Lookup(w).Get(e), []Item{{4}, {5}, {1}, {2}})
}

func TestValuesNeverShareASlice(t *testing.T) {
	type route struct{ Stops [][]int }
	w := newWorld(t, ecs.Config{})
	routes, given := ecs.Writes[route](w), route{[][]int{{1}}}
	made := spawnCounted(w, 3)
	routes.AddAll(w, w.Query(), given)
	routes.Set(w, made[2], given)
	made = append(made, w.Clone(made[0]))

	given.Stops[0][0] = 8
	routes.Edit(w).Get(made[0]).Stops[0][0] = 9
	for _, e := range made[1:] {
		equal(t, "route", get[route](w, e).Stops, [][]int{{1}})
	}
}

func TestAPointerLivesExactlyAsLongAsItsComponent(t *testing.T) {
	type holder struct{ P *[64]byte }
	endings := map[string]func(*ecs.World, ecs.Type[holder], ecs.Entity){
		"remove":      func(w *ecs.World, h ecs.Type[holder], e ecs.Entity) { h.Remove(w, e) },
		"destroy":     func(w *ecs.World, _ ecs.Type[holder], e ecs.Entity) { w.Destroy(e) },
		"remove all":  func(w *ecs.World, h ecs.Type[holder], _ ecs.Entity) { h.RemoveAll(w, w.Query()) },
		"destroy all": func(w *ecs.World, _ ecs.Type[holder], _ ecs.Entity) { w.DestroyAll(w.Query()) },
	}
	inBothStorages(t, func(t *testing.T, options ...ecs.TypeOption) {
		for name, end := range endings {
			w := newWorld(t, ecs.Config{})
			ecs.Register[holder](w, "holder", options...)
			h, e, c := ecs.TypeOf[holder](w), w.Spawn(), w.NewCommands()
			p := new([64]byte)
			watcher := weak.Make(p)
			h.Add(c, e, holder{p})
			flush(t, c)
			ecs.TypeOf[Count](w).Add(w, e, Count{})
			runtime.GC()
			equal(t, "alive before "+name, watcher.Value() != nil, true)
			end(w, h, e)
			runtime.GC()
			equal(t, "alive after "+name, watcher.Value() != nil, false)
			runtime.KeepAlive(c)
		}
	})
}

func TestASingletonComesAndGoes(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	score := ecs.WritesSingleton[Score](w)
	equal(t, "at first", score.Get(w), nil)
	score.Set(w, Score{1})
	score.Edit(w).N++
	equal(t, "once set", *score.Get(w), Score{2})
	score.Remove(w)
	equal(t, "exists once removed", score.Exists(), false)
}

func TestEntitiesPrintTheirSlotAndGeneration(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	w.Destroy(w.Spawn())
	got := convert([]ecs.Entity{{}, w.Spawn(), w.NewCommands().Spawn()}, ecs.Entity.String)
	equal(t, "names", strings.Join(got, ", "), "null, 1v2, placeholder 0")
}

func TestAChunksOwnEntitiesMayBeGivenToADirectChange(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	made := spawnCounted(w, 6)
	var view []ecs.Entity
	for c := range w.Query().Chunks(w) {
		view = c.Entities()
	}
	w.DestroyEach(view)
	equal(t, "any alive", slices.ContainsFunc(made, w.Alive), false)
}
