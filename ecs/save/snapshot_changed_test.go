package save_test

import (
	"bytes"
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
	"github.com/borough/borough/internal/engine/storage"
)

// crowd returns a game with so many entities that a change to a few blocks is copied in part, index and all.
func crowd(t *testing.T, checked bool) (*game, []ecs.Entity) {
	w := ecs.NewWorld(ecs.Config{Workers: 2, Checked: checked})
	t.Cleanup(w.Close)
	g := gameIn(w, false)
	g.SpawnMany(60_000, nil, g.position, g.label, g.friends)
	return g, g.all.AppendEntities(w, nil)
}

// mustRestore requires a snapshot that is taken now to undo a change.
func mustRestore(t *testing.T, w *ecs.World, snapshot *save.Snapshot, change func()) {
	t.Helper()
	want := w.Hash()
	check(t, snapshot.Take(w))
	if change(); w.Hash() == want {
		t.Fatal("nothing changed")
	}
	if check(t, snapshot.Restore(w)); w.Hash() != want {
		t.Fatal("the change was not undone")
	}
}

func TestWhatAnEditorReturnedMayBeWrittenUntilAStructuralChange(t *testing.T) {
	g, entities := crowd(t, true)
	var snapshot save.Snapshot
	check(t, snapshot.Take(g.World))
	g.Spawn() // comes before the pointer is taken, with the same version
	p := g.position.Edit(g.World).Get(entities[5000])
	list, _ := g.friends.Edit(g.World).Get(entities[9000])
	g.position.Set(g.World, entities[5001], position{})
	g.tally.Set(g.World, tally{})
	for range 3 {
		mustRestore(t, g.World, &snapshot, func() { p.X++ })
		mustRestore(t, g.World, &snapshot, func() { list.Append(friend{}) })
		p.Y++
		check(t, g.Run(5))
	}
}

// A write that breaks the contract is the one way to see, without a clock, which blocks are left alone.
func TestABlockThatNothingStampedIsNotCopied(t *testing.T) {
	g, entities := crowd(t, false)
	var ring [2]save.Snapshot
	stale := g.position.Edit(g.World).Get(entities[5000])
	check(t, ring[0].Take(g.World))
	g.Destroy(entities[0])
	for _, step := range []func(*ecs.World) error{ring[0].Take, ring[1].Take, ring[0].Restore, ring[1].Take} {
		g.position.Set(g.World, entities[1], position{X: 1})
		check(t, step(g.World))
	}
	stale.X = 7
	check(t, ring[0].Restore(g.World))
	if stale.X != 7 {
		t.Error("the block was copied")
	}
}

func TestCheckedModeNamesAWriteThatASnapshotWouldMiss(t *testing.T) {
	g, entities := crowd(t, true)
	w, e := g.World, entities[5000]
	g.friends.Set(w, e, make([]friend, 9)...)
	pos, text := g.position.Edit(w).Get(e), g.label.Edit(w).Get(e)
	var snapshot save.Snapshot
	check(t, snapshot.Take(w))
	g.Destroy(entities[0])
	for name, write := range map[string]func(){
		"position": func() { pos.X++ },
		"label":    func() { text.Text += "!" },
		"friends":  func() { g.friends.Lookup(w).Get(e)[8].Who = entities[g.Tick()] },
	} {
		for _, operation := range []func(*ecs.World) error{snapshot.Take, snapshot.Restore} {
			check(t, g.Run(1))
			check(t, snapshot.Take(w))
			write()
			want := w.Hash()
			if mustFail(t, operation(w), name, "5001v1", "write handle"); w.Hash() != want {
				t.Error("the failure changed the world")
			}
			mustRestore(t, w, &snapshot, func() { g.position.Set(w, e, position{Y: -1}) })
		}
	}
}

func TestLinesOfPlayThatAgreeOnTheNextFreeSlotAreToldApart(t *testing.T) {
	g, entities := crowd(t, false)
	g.DestroyEach(entities[:2])
	var start, once save.Snapshot
	reuse := func(times int) {
		first := g.Spawn()
		for range times {
			g.Destroy(g.Spawn())
		}
		g.Destroy(first)
	}
	check(t, start.Take(g.World))
	reuse(1)
	mustRestore(t, g.World, &once, func() {
		check(t, start.Restore(g.World))
		reuse(2)
	})
}

func TestARestoreUndoesAndRedoesTheRetiringOfASlot(t *testing.T) {
	g, entities := crowd(t, false)
	g.DestroyEach(entities[:2])
	storage.Open(g.World).Records[entities[1].Index()].Gen = storage.PlaceholderBit - 1
	var free, retired save.Snapshot
	mustRestore(t, g.World, &free, func() { g.Destroy(g.Spawn()) })
	g.Destroy(g.Spawn())
	mustRestore(t, g.World, &retired, func() { check(t, free.Restore(g.World)) })
}

func TestAWriteToRowsThatARestoreRemovedLeavesNoVersion(t *testing.T) {
	rolled, steady := newGame(t, 1).populate(10), newGame(t, 1).populate(10)
	mustRestore(t, rolled.World, new(save.Snapshot), func() {
		rolled.play(t, 9)
		rolled.SpawnMany(2000, func(c *ecs.Chunk) { clear(rolled.position.Column(c)) }, rolled.position)
	})
	rolled.SpawnMany(2000, nil, rolled.position)
	steady.SpawnMany(2000, nil, steady.position)
	if !bytes.Equal(saved(t, rolled.World), saved(t, steady.World)) {
		t.Error("the saves differ")
	}
}

func TestBuffersMayBeWrittenByWorkersThatShareABlock(t *testing.T) {
	g, _ := crowd(t, true)
	g.AddSystem("befriend", ecs.Update, ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
		friends := ecs.WritesBuffer[friend](s)
		return s.Parallel(s.Query(ecs.All(friends)), func(c *ecs.Chunk) { friends.At(c, 0).Append(friend{}) }).Grain(100)
	}))
	var snapshot save.Snapshot
	for range 2 {
		mustRestore(t, g.World, &snapshot, func() { check(t, g.Run(1)) })
	}
}

// brittle is a value whose encoder panics on demand.
type brittle struct{ Breaks *bool }

func (b *brittle) Encode(*ecs.Writer) {
	if b.Breaks != nil && *b.Breaks {
		panic("broken")
	}
}

func (*brittle) Decode(*ecs.Reader) error { return nil }

func TestASnapshotIsSoundAfterAnEncoderPanicked(t *testing.T) {
	g, entities := crowd(t, false)
	w, breaks := g.World, false
	ecs.TypeOf[brittle](w).Add(w, entities[0], brittle{&breaks})
	g.padded.AddEach(w, entities[1:3], padded{})
	var before, snapshot save.Snapshot
	check(t, before.Take(w))
	check(t, snapshot.Take(w))
	g.Destroy(entities[1]) // moves the other, in a table that the copy does not reach
	func() {
		defer func() { breaks = recover() == nil }()
		breaks = true
		_ = snapshot.Take(w)
	}()
	mustFail(t, snapshot.Restore(w), "empty")
	check(t, before.Restore(w))
	mustRestore(t, w, &snapshot, func() { g.DestroyAll(g.all) })
	if got := storage.Open(w).Records[entities[2].Index()].Row; got != 1 {
		t.Errorf("the second entity of its table is in row %d", got)
	}
}

func TestTheSliceOfALongBufferMayBeWrittenAfterAStructuralChange(t *testing.T) {
	w := ecs.NewWorld(ecs.Config{})
	numbers := ecs.WritesBuffer[int](w)
	e := w.Spawn(numbers.Of(make([]int, 100)...))
	list, _ := numbers.Edit(w).Get(e)
	kept := list.Slice()
	var snapshot save.Snapshot
	for range 3 {
		w.Spawn()
		check(t, snapshot.Take(w))
	}
	want := w.Hash()
	kept[0] = 7
	if check(t, snapshot.Restore(w)); w.Hash() != want {
		t.Error("the write was not undone")
	}
}

func TestCheckedModeAcceptsEmptyBuffersOfValuesThatEncodeThemselves(t *testing.T) {
	w := ecs.NewWorld(ecs.Config{Checked: true})
	w.Spawn(ecs.BufferOf[brittle](w))
	var snapshot save.Snapshot
	check(t, snapshot.Take(w))
	check(t, snapshot.Restore(w))
}
