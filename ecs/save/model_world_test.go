package save_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
	"github.com/borough/borough/internal/engine/storage"
)

// The types that an arena adds to those of the game.
type (
	follows struct{}
	partOf  struct{}
	colour  struct{ Name string }
	cursor  struct{ At int }
	ping    struct{ Who ecs.Entity }
	mood    uint8
	scenery struct{}
)

// arena is a game with every kind of data, and a way to make every kind of change to it.
type arena struct {
	*game
	follows ecs.Relation[follows]
	partOf  ecs.Relation[partOf]
	colour  ecs.Shared[colour]
	cursor  ecs.Write[cursor]
	pings   ecs.Sender[ping]
	watch   *ecs.Query
	// task says what the systems do in the next tick, and to which entities.
	task   int
	chosen []ecs.Entity
	// held writes through pointers and buffers that were taken since the last structural change.
	held []func()
	// refuse makes a migration fail.
	refuse bool
}

func newArena(t testing.TB, config ecs.Config, version ecs.Version) *arena {
	w := ecs.NewWorld(config)
	t.Cleanup(w.Close)
	a, m := &arena{game: gameIn(w, false)}, w.Module("arena", version)
	ecs.RegisterRelation[follows](m, "follows", ecs.InPlace())
	ecs.RegisterRelation[partOf](m, "part of", ecs.Cascade(), ecs.Acyclic())
	ecs.RegisterShared[colour](m, "colour")
	ecs.Register[cursor](m, "cursor", ecs.Local())
	a.follows, a.partOf, a.colour = ecs.ReadsRelation[follows](w), ecs.ReadsRelation[partOf](w), ecs.ReadsShared[colour](w)
	a.cursor, a.pings = ecs.Writes[cursor](w), ecs.Sends[ping](w)
	a.watch = w.Query(ecs.All(a.position), ecs.Changed(a.position.Read, a.friends.ReadBuffer))
	m.OnMigrate(func(*ecs.World, ecs.Version) error {
		if a.edit(5, 20); a.refuse {
			return errors.New("refused")
		}
		return nil
	})
	for i, job := range []func(*ecs.Setup) *ecs.Job{a.moveChunks, a.befriend, a.moveTrees, a.record, a.listen} {
		w.AddSystem(fmt.Sprint("job ", i), ecs.Update, ecs.JobFunc(job))
	}
	return a
}

// fill adds scenery that never changes, so that the changed blocks are sometimes few enough for the index to be copied in part.
// Some slots are close to retiring.
func (a *arena) fill(still int) *arena {
	w := a.World
	a.SpawnMany(still, nil, ecs.TypeOf[scenery](w))
	a.SpawnMany(1300, nil, a.position)
	a.DestroyAll(a.all)
	store := storage.Open(w)
	for slot := still + 1; slot < len(store.Records); slot += 7 {
		store.Records[slot].Gen = storage.PlaceholderBit - 1 - uint32(slot%2)
	}
	a.SpawnMany(1100, nil, a.position, a.friends, a.colour.Of(colour{"grey"}))
	a.populate(2100)
	entities := a.all.AppendEntities(w, nil)
	for i := 0; i < len(entities); i += 3 {
		a.follows.Link(w, entities[i], entities[i%40])
	}
	a.DestroyEach(entities[1500:1560])
	return a
}

func (a *arena) visits(c *ecs.Chunk, task int) bool {
	return a.task == task && slices.Contains(c.Entities(), a.chosen[0])
}

func (a *arena) moveChunks(s *ecs.Setup) *ecs.Job {
	pos := ecs.Writes[position](s)
	return s.Parallel(s.Query(ecs.All(pos)), func(c *ecs.Chunk) {
		if a.visits(c, 1) {
			pos.Column(c)[0].X++
		}
	})
}

func (a *arena) befriend(s *ecs.Setup) *ecs.Job {
	friends := ecs.WritesBuffer[friend](s)
	return s.Parallel(s.Query(ecs.All(friends)), func(c *ecs.Chunk) {
		if a.visits(c, 2) {
			friends.At(c, 0).Append(friend{a.chosen[0]})
		}
	})
}

func (a *arena) moveTrees(s *ecs.Setup) *ecs.Job {
	pos := ecs.Writes[position](s)
	return s.ParallelTrees(ecs.ReadsRelation[partOf](s), s.Query(ecs.With[position]()), func(n *ecs.Node) {
		if a.task == 3 && n.Entity() == a.chosen[0] {
			pos.At(n).Y++
		}
	})
}

func (a *arena) record(s *ecs.Setup) *ecs.Job {
	pos, pings := ecs.Writes[position](s), ecs.Sends[ping](s)
	return s.Single(func(t *ecs.Task) {
		c := t.Commands().IfAlive()
		switch a.task {
		case 4:
			pos.Edit(t).Get(a.chosen[0]).X--
			pings.Send(t, ping{a.chosen[0]})
		case 5:
			a.hidden.AddEach(c, a.chosen, hidden{})
		case 6:
			a.hidden.RemoveEach(c, a.chosen)
		case 7:
			c.DestroyEach(a.chosen[1:])
			a.follows.Link(c, c.Spawn(pos), a.chosen[0])
		case 8:
			a.padded.AddEach(c, a.chosen, padded{Flag: true})
			for range a.chosen {
				pos.Spawn(c, position{X: 1})
			}
		case 9:
			a.padded.RemoveEach(c, a.chosen)
		}
	})
}

// listen runs seldom, so that events wait, and adds what its change filter sees to the state.
func (a *arena) listen(s *ecs.Setup) *ecs.Job {
	s.Every(3)
	pings, gone, out := ecs.Receives[ping](s), ecs.Removed[purpose](s), ecs.WritesSingleton[tally](s)
	friends := ecs.ReadsBuffer[friend](s)
	changed := s.Query(ecs.All(friends), ecs.Changed(friends))
	return s.Single(func(t *ecs.Task) {
		out.Edit(t).Changed += uint64(len(pings.Items(t)) + len(gone.Items(t)) + changed.Count(t))
	})
}

// choose returns a few neighbouring entities, often at the end of a table or among the targets of links.
func (a *arena) choose(r *ecs.Random) []ecs.Entity {
	var chunks [][]ecs.Entity
	for c := range a.all.Chunks(a.World) {
		chunks = append(chunks, c.Entities())
	}
	rows := chunks[r.IntN(len(chunks))]
	n := min(len(rows), 1+r.IntN(4))
	first := [...]int{0, len(rows) - n, r.IntN(len(rows) - n + 1)}[r.IntN(3)]
	return slices.Clone(rows[first:][:n])
}

// write makes a change that is not structural, and returns what a change filter saw if it used one.
func (a *arena) write(t *testing.T, r *ecs.Random) (seen int) {
	w, some := a.World, a.choose(r)
	e, number := some[0], int32(r.IntN(1000))
	switch kind := r.IntN(12); {
	case kind == 0:
		a.position.Set(w, e, position{number, 0})
	case kind == 1:
		p := a.position.Edit(w).Get(e)
		a.held = append(a.held, func() { p.Y++ })
	case kind == 2:
		if list, has := a.friends.Edit(w).Get(e); has {
			a.held = append(a.held, func() { list.Append(friend{e}) })
		}
	case kind == 3:
		for c := range w.Query(ecs.All(a.friends)).Chunks(w) {
			if i := slices.Index(c.Entities(), e); i >= 0 {
				list := a.friends.At(c, i)
				a.held = append(a.held, func() { list.Append(friend{}) })
			}
		}
	case kind == 4 && a.friends.Has(e):
		a.friends.Set(w, e, slices.Repeat([]friend{{e}}, r.IntN(12))...)
	case kind == 5:
		a.writeThroughCopies()
	case kind == 6:
		for c := range a.watch.Chunks(w) {
			seen += c.Len()
		}
	case kind == 7:
		a.pings.Send(w, ping{e})
		ecs.StateOf[mood](w).Set(w, mood(number%3))
	case kind == 8 && a.sprite.Has(e):
		a.sprite.Set(w, e, sprite{new([]byte)})
	default:
		a.task, a.chosen = r.IntN(5), some
		check(t, a.Run(1))
	}
	return seen
}

// writeThroughCopies changes the slices and maps of values that a lookup returned, which stamps nothing.
func (a *arena) writeThroughCopies() {
	w := a.World
	for _, e := range w.Query(ecs.Any(a.label.Read, a.inventory.Read)).AppendEntities(w, nil) {
		if v, _ := a.label.Lookup(w).Get(e); len(v.Parts) > 0 {
			v.Parts[0].Owner, v.Parts[0].Names[0] = e, fmt.Sprint(len(v.Parts[0].Names[0])+int(a.Tick()))
		}
		if v, has := a.inventory.Lookup(w).Get(e); has {
			v.items["rope"]++
		}
	}
}

// restructure makes a structural change. Old is a save from an earlier version.
func (a *arena) restructure(t *testing.T, r *ecs.Random, old []byte) {
	a.held = nil
	if a.all.Count(a.World) < 500 {
		a.SpawnMany(1500, nil, a.position)
	}
	w, some, other := a.World, a.choose(r), a.choose(r)[0]
	e := some[0]
	switch r.IntN(20) {
	case 0, 1:
		a.DestroyEach(some)
	case 2:
		a.SpawnMany([...]int{1, 2, 3, 70, 1100}[r.IntN(5)], nil, a.position)
	case 3, 4: // uses free slots and frees them again, some more than once
		first, second := a.Spawn(a.position), a.Spawn(a.position)
		for range r.IntN(3) {
			a.Destroy(second)
			second = a.Spawn(a.position)
		}
		a.DestroyEach([]ecs.Entity{second, first})
	case 5, 6:
		for _, source := range some {
			a.follows.Unlink(w, source)
			a.follows.Link(w, source, other)
		}
	case 7:
		a.follows.RemoveEach(w, some)
	case 8:
		a.Spawn(a.position, a.partOf.To(e))
		a.Instantiate(e)
	case 9:
		a.colour.Add(w, e, colour{fmt.Sprint(r.IntN(4))})
	case 10:
		a.cursor.AddEach(w, some, cursor{r.IntN(1000)})
	case 11:
		a.cursor.RemoveEach(w, some)
	case 12, 17:
		for r.Chance(4, 5) { // long runs of commands are played in batches
			some = append(some, a.choose(r)...)
		}
		a.task, a.chosen = 5+r.IntN(5), some
		check(t, a.Run(1))
	case 13:
		a.changeAll(r)
	case 14:
		a.replace(t, r, old)
	case 15:
		a.purpose.Add(w, e, purpose{Goal: 1})
		a.remarks.Add(w, e, slices.Repeat([]remark{{fmt.Sprint(e)}}, r.IntN(6))...)
	case 16:
		a.Remove(e, a.purpose, a.remarks, a.friends)
	default:
		a.edit(r.Uint64(), 1+r.IntN(3))
	}
}

func (a *arena) changeAll(r *ecs.Random) {
	w := a.World
	q := [...]*ecs.Query{a.all, w.Query(ecs.All(a.friends)), w.Query(ecs.All(a.hidden))}[r.IntN(3)]
	switch r.IntN(7) {
	case 0:
		a.padded.AddAll(w, q, padded{Big: int64(r.IntN(9))})
	case 1:
		a.padded.RemoveAll(w, q)
	case 2:
		a.purpose.AddAll(w, q, purpose{Goal: uint16(r.IntN(9))})
	case 3:
		a.purpose.RemoveAll(w, q)
	case 4:
		a.cursor.RemoveAll(w, q)
	case 5:
		a.cursor.AddAll(w, w.Query(ecs.All(a.label)), cursor{r.IntN(9)})
	default:
		a.DestroyAll(w.Query(ecs.All(a.position), ecs.Without[friend](), ecs.Without[follows]()))
		a.SpawnMany(600, nil, a.position)
	}
}

func (a *arena) replace(t *testing.T, r *ecs.Random, old []byte) {
	switch r.IntN(4) {
	case 0:
		a.Shrink()
	case 1:
		load(t, saved(t, a.World), a.World)
	case 2:
		a.refuse = false
		load(t, old, a.World)
	default:
		a.refuse = true
		mustFail(t, save.Read(bytes.NewReader(old), a.World), "refused")
	}
}

// unsaved is what a snapshot must bring back although no save or hash has it.
type unsaved struct {
	cursors map[ecs.Entity]cursor
	sprites map[ecs.Entity]sprite
	records []storage.Record
	nodes   [][]storage.Node
	counts  []int
	uses    []uint32
}

func (a *arena) unsaved() unsaved {
	w, store := a.World, storage.Open(a.World)
	u := unsaved{cursors: valuesOf(w, a.cursor.Read), sprites: valuesOf(w, a.sprite.Read), records: slices.Clone(store.Records)}
	u.counts = []int{w.Query(ecs.All(a.hidden)).Count(w), w.Query(ecs.All(a.position), ecs.Without[purpose]()).Count(w)}
	for _, t := range store.Types {
		if t.Links != nil {
			u.nodes = append(u.nodes, slices.Clone(t.Links.Nodes))
		}
		if t.Pool != nil {
			u.uses = append(u.uses, t.Pool.Uses()...)
		}
		if t.InPlace {
			u.counts = append(u.counts, t.Count)
		}
	}
	return u
}

func valuesOf[T any](w *ecs.World, handle ecs.Read[T]) map[ecs.Entity]T {
	values := map[ecs.Entity]T{}
	for _, e := range w.Query(ecs.All(handle)).AppendEntities(w, nil) {
		values[e], _ = handle.Lookup(w).Get(e)
	}
	return values
}
