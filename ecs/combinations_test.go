package ecs_test

import (
	"bytes"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

// listen adds a system that appends all that it receives to a list.
func listen[T any](w *ecs.World, name string, take func(ecs.Scope) ecs.Receiver[T]) *[]T {
	var heard []T
	addJob(w, name, func(s *ecs.Setup) *ecs.Job {
		r := take(s)
		s.Require(r)
		return s.Single(func(t *ecs.Task) { heard = append(heard, r.Items(t)...) })
	})
	return &heard
}

func TestEventsAndRemovalsWithNoFieldsSurviveASave(t *testing.T) {
	type ping struct{}
	inBothStorages(t, func(t *testing.T, options ...ecs.TypeOption) {
		w := newWorld(t, ecs.Config{Workers: 16, Checked: true})
		ecs.Register[Frozen](w, "Frozen", options...)
		pings, thawed := listen(w, "pings", ecs.Receives[ping]), listen(w, "thawed", ecs.Removed[Frozen])
		addJob(w, "thaw", func(s *ecs.Setup) *ecs.Job {
			frozen, out := ecs.TypeOf[Frozen](s), ecs.Sends[ping](s)
			return s.Parallel(s.Query(ecs.All(frozen)), func(c *ecs.Chunk) {
				for range c.Len() {
					out.Send(c, ping{})
				}
				frozen.RemoveEach(c.Commands(), c.Entities())
			})
		})
		spawnCounted(w, 3000, ecs.TypeOf[Frozen](w))
		run(t, w, 1)
		hash := w.Hash()
		must(t, save.Read(bytes.NewReader(saved(t, w)), w))
		equal(t, "the hash", w.Hash(), hash)
		run(t, w, 2)
		equal(t, "pings and removals", []int{len(*pings), len(*thawed)}, []int{3000, 3000})
	})
}

func TestAnEventThatEncodesItselfSharesNoMapWithItsSender(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	heard, sword := listen(w, "listen", ecs.Receives[inventory]), w.Spawn()
	sendThrice := func(out ecs.Sender[inventory], to ecs.Outbox) {
		for range 3 {
			bag := inventory{map[int]ecs.Entity{0: sword}}
			out.Send(to, bag)
			clear(bag.Held)
		}
	}
	addJob(w, "send", func(s *ecs.Setup) *ecs.Job {
		out := ecs.Sends[inventory](s)
		return s.Parallel(s.Query(), func(c *ecs.Chunk) { sendThrice(out, c) })
	})
	sendThrice(ecs.Sends[inventory](w), w)
	run(t, w, 2)
	equal(t, "events", len(*heard), 6)
	for _, bag := range *heard {
		equal(t, "what was sent", bag.Held[0], sword)
	}
}

func TestTheProgramsReceiverChangesNoHashWhereASystemIsMissing(t *testing.T) {
	first := newWorld(t, ecs.Config{})
	heard := listen(first, "mod", ecs.Added[Count])
	spawnCounted(first, 1)
	file := saved(t, first)

	server, client := newWorld(t, ecs.Config{}), newWorld(t, ecs.Config{})
	ecs.Added[Count](server).Close()
	born := ecs.Added[Count](client)
	for _, w := range []*ecs.World{server, client} {
		must(t, save.Read(bytes.NewReader(file), w))
		spawnCounted(w, 2)
	}
	equal(t, "the client's hash", client.Hash(), server.Hash())
	equal(t, "what the client heard", born.Len(client), 2)
	must(t, save.Read(bytes.NewReader(saved(t, client)), first))
	run(t, first, 1)
	equal(t, "what waited for the missing system", len(*heard), 1)
}

func TestAFailedMigrationLeavesWhatWaitsForEveryReceiver(t *testing.T) {
	old := newWorld(t, ecs.Config{})
	old.Module("game", 1)
	victim := old.Spawn(ecs.BufferOf[Item](old).Of(Item{7}))

	w := newWorld(t, ecs.Config{Phases: []ecs.Phase{ecs.Update, "Draw"}, OnDemand: []ecs.Phase{"Draw"}})
	w.Module("game", 2).OnMigrate(func(w *ecs.World, _ ecs.Version) error {
		w.Destroy(victim)
		return errors.New("no")
	})
	heard, own, entered := listen(w, "listen", ecs.RemovedBuffer[Item]), ecs.RemovedBuffer[Item](w), 0
	w.AddSystem("title", "Draw", ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
		s.Require(ecs.StateOf[int](s).Entered(1))
		return s.Single(func(*ecs.Task) { entered++ })
	}))
	ecs.StateOf[int](w).Set(w, 1)
	e := w.Spawn(ecs.BufferOf[Item](w).Of(Item{1}))
	w.Destroy(e)
	hash := w.Hash()
	mentions(t, save.Read(bytes.NewReader(saved(t, old)), w), "migrating game")
	equal(t, "the hash", w.Hash(), hash)
	want := []ecs.Removal[[]Item]{{Entity: e, Value: []Item{{1}}, Destroyed: true}}
	equal(t, "the program's removals", own.Items(w), want)
	run(t, w, 1)
	equal(t, "the system's removals", *heard, want)
	must(t, w.RunPhases("Draw"))
	equal(t, "entries", entered, 1)
}

func TestAnInstanceRemapsItsSharedValues(t *testing.T) {
	f := newFamily(t, ecs.Config{})
	ecs.RegisterShared[Link](f.World, "Squad")
	ecs.RegisterShared[inventory](f.World, "Stores")
	squad, stores := ecs.ReadsShared[Link](f), ecs.ReadsShared[inventory](f)
	leader := f.SpawnPrefab()
	for range 2 {
		f.Spawn(f.childOf.To(leader), squad.Of(Link{leader}), stores.Of(inventory{map[int]ecs.Entity{0: leader}}))
	}
	for _, root := range list(f.Instantiate(leader), f.Instantiate(leader), leader) {
		for _, member := range f.children(root) {
			link, _ := squad.Get(f, member)
			bag, _ := stores.Get(f, member)
			equal(t, "the leader", list(link.To, bag.Held[0]), list(root, root))
		}
	}
	equal(t, "values", squad.Len(), 3)
	f.DestroyAll(f.Query())
	equal(t, "values that are left", squad.Len(), 1)
}

func TestAnInstanceWhoseGivenTargetDiesHasNoLink(t *testing.T) {
	f := newFamily(t, ecs.Config{Checked: true})
	base, foe := f.Spawn(), f.Spawn()
	missile := f.SpawnPrefab(f.follows.To(base))
	linked := ecs.Sends[Link](f)
	made, c := ecs.Receives[Link](f), f.NewCommands()
	c.Destroy(foe)
	linked.Send(c, Link{c.IfAlive().Instantiate(missile, f.follows.To(foe))})
	flush(t, c)
	e := made.Items(f)[0].To
	equal(t, "alive, and linked", []bool{f.Alive(e), f.follows.Has(e)}, []bool{true, false})
}

func TestAHandleSpawnsThroughTargetWithoutAllocating(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	count, other, c := ecs.TypeOf[Count](w), ecs.TypeOf[Other](w), w.NewCommands()
	targets := []ecs.Target{w, c}
	equal(t, "allocations", testing.AllocsPerRun(50, func() {
		for i, to := range targets {
			to.Destroy(count.Spawn(to, Count{i}, other.Of(Other{i})))
		}
		_ = c.Flush()
	}), 0)
}

// slow stops in Encode, and so in the middle of a change that copies it.
type slow struct{ pause *func() }

func (s *slow) Encode(*ecs.Writer) {
	if s.pause != nil {
		(*s.pause)()
	}
}

func (*slow) Decode(*ecs.Reader) error { return nil }

func TestCheckedModeNamesAnyUseDuringAnotherGoroutinesChange(t *testing.T) {
	f := newFamily(t, ecs.Config{Checked: true})
	w := f.World
	count, items, q := ecs.Writes[Count](w), ecs.ReadsBuffer[Item](w), w.Query()
	out, in, mode, c := ecs.Sends[Item](w), ecs.Receives[Item](w), ecs.StateOf[int](w), w.NewCommands()
	var e ecs.Entity
	uses := map[string]func(){
		"Reads": func() { ecs.Reads[Other](w) }, "Query": func() { w.Query() }, "Sends": func() { ecs.Sends[Other](w) },
		"StateOf": func() { ecs.StateOf[int](w) }, "Added": func() { ecs.Added[Count](w) },
		"Lookup": func() { count.Lookup(w) }, "Edit": func() { count.Edit(w) }, "a buffer": func() { items.Lookup(w) },
		"Count": func() { q.Count(w) }, "Target": func() { f.childOf.Target(w, e) }, "Items": func() { in.Items(w) },
		"Hash": func() { w.Hash() }, "Run": func() { _ = w.Run(1) }, "Take": func() { _ = new(save.Snapshot).Take(w) },
		"Spawn": func() { w.Spawn() }, "a handle's Spawn": func() { count.Spawn(w, Count{}) },
		"SpawnMany": func() { w.SpawnMany(2, nil) }, "Instantiate": func() { w.Instantiate(e) }, "Clone": func() { w.Clone(e) },
		"Add": func() { w.Add(e, count) }, "Remove": func() { w.Remove(e, count) }, "Set": func() { count.Set(w, e, Count{}) },
		"a handle's Remove": func() { count.Remove(w, e) }, "Link": func() { f.follows.Link(w, e, e) },
		"Destroy": func() { w.Destroy(e) }, "DestroyAll": func() { w.DestroyAll(q) }, "Flush": func() { _ = c.Flush() },
		"Send": func() { out.Send(w, Item{}) }, "a state's Set": func() { mode.Set(w, 1) },
	}
	pauses := 0
	pause := func() {
		if pauses++; pauses > 1 {
			return
		}
		for name, use := range uses {
			done := make(chan any)
			go func() { done <- recovered(use) }()
			t.Run(name, func(t *testing.T) { mentions(t, <-done, "several goroutines") })
		}
	}
	e = w.Spawn(count, ecs.TypeOf[slow](w).Of(slow{&pause}))
	w.Clone(e)
	equal(t, "pauses and entities", []int{pauses, w.Len()}, []int{1, 2})
}

func TestWaitingRemovalsOfATransientTypeAreRestoredPointingWhereTheyDid(t *testing.T) {
	type (
		pixels  struct{ Bytes []byte }
		texture struct{ ID *int }
	)
	w := newWorld(t, ecs.Config{})
	ecs.Register[pixels](w, "pixels", ecs.Transient())
	ecs.RegisterBuffer[texture](w, "textures", ecs.Transient())
	images, textures := listen(w, "images", ecs.Removed[pixels]), listen(w, "textures", ecs.RemovedBuffer[texture])
	image, id := make([]byte, 64), new(int)
	w.Destroy(w.Spawn(ecs.TypeOf[pixels](w).Of(pixels{image}), ecs.BufferOf[texture](w).Of(texture{id})))
	var before save.Snapshot
	must(t, before.Take(w))
	hash := w.Hash()
	run(t, w, 1)
	w.Destroy(w.Spawn(ecs.BufferOf[texture](w).Of(texture{})))
	must(t, before.Restore(w))
	equal(t, "the hash", w.Hash(), hash)
	run(t, w, 1)
	equal(t, "the image is shared", &(*images)[1].Value.Bytes[0] == &image[0], true)
	equal(t, "the texture is the same", slices.Equal((*textures)[1].Value, []texture{{id}}), true)
}

func TestHashingALargeValueDoesNotCopyIt(t *testing.T) {
	type padded struct {
		A uint8
		B uint64
	}
	type large struct {
		Words []uint64
		Rows  []padded
	}
	w := ecs.NewWorld(ecs.Config{})
	defer w.Close()
	value := large{make([]uint64, 1<<20), make([]padded, 1<<19)}
	ecs.WritesSingleton[large](w).Set(w, value)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	hash := w.Hash()
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("it allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
	if ecs.WritesSingleton[large](w).Edit(w).Rows[1<<19-1].B++; w.Hash() == hash {
		t.Error("the last row is not hashed")
	}
}

func TestAProgramsOwnTypeThatEmbedsAWorldOrCommandsIsATarget(t *testing.T) {
	type game struct{ *ecs.World }
	type orders struct{ *ecs.Commands }
	var hashes []uint64
	for i := range 3 {
		w := newWorld(t, ecs.Config{})
		ecs.RegisterRelation[memberOf](w, "memberOf")
		c, count, other, items := w.NewCommands(), ecs.TypeOf[Count](w), ecs.TypeOf[Other](w), ecs.BufferOf[Item](w)
		to, scores := []ecs.Target{w, game{w}, orders{c}}[i], ecs.Receives[Score](w)
		a, b := count.Spawn(to, Count{1}), count.Spawn(to, Count{2}, other)
		count.Set(to, a, Count{3})
		other.AddEach(to, []ecs.Entity{a}, Other{4})
		other.RemoveEach(to, []ecs.Entity{b})
		items.Add(to, b, Item{5})
		ecs.ReadsRelation[memberOf](w).Link(to, a, b)
		ecs.Sends[Score](w).Send(to, Score{6})
		flush(t, c)
		equal(t, "events", scores.Items(w), []Score{{6}})
		hashes = append(hashes, w.Hash())
	}
	equal(t, "hashes", hashes[1:], []uint64{hashes[0], hashes[0]})
}
