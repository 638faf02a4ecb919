package save_test

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

// The types of a small game, which between them take every path through a save.
type (
	position struct{ X, Y int32 }
	padded   struct {
		Flag bool
		Big  int64
		_    [2]byte
		tiny [3]struct {
			A uint8
			B uint16
		}
	}
	label struct {
		Text   string
		Weight float32
		Parts  []part
	}
	part struct {
		Names [2]string
		Owner ecs.Entity
		Marks []int16
	}
	hidden  struct{}
	purpose struct {
		Goal uint16
		_    uint16
	}
	friend    struct{ Who ecs.Entity }
	remark    struct{ Text string }
	inventory struct{ items map[string]uint32 }
	sprite    struct{ Pixels *[]byte }
	atlas     struct {
		Name  string
		Roads []position
	}
	tally struct{ Changed, Wakes uint64 }
)

func (v *inventory) Encode(w *ecs.Writer) {
	w.Len(len(v.items))
	for _, name := range slices.Sorted(maps.Keys(v.items)) {
		w.Text(name)
		w.Uint32(v.items[name])
	}
}

func (v *inventory) Decode(r *ecs.Reader) error {
	v.items = map[string]uint32{}
	for range r.Len() {
		name := r.Text()
		v.items[name] = r.Uint32()
	}
	return nil
}

type game struct {
	*ecs.World
	position  ecs.Write[position]
	padded    ecs.Write[padded]
	label     ecs.Write[label]
	hidden    ecs.Type[hidden]
	purpose   ecs.Write[purpose]
	inventory ecs.Write[inventory]
	sprite    ecs.Write[sprite]
	friends   ecs.WriteBuffer[friend]
	remarks   ecs.WriteBuffer[remark]
	atlas     ecs.WriteSingleton[atlas]
	tally     ecs.WriteSingleton[tally]
	all       *ecs.Query
}

func newWorld(t testing.TB, workers int) *ecs.World {
	w := ecs.NewWorld(ecs.Config{Workers: workers})
	t.Cleanup(w.Close)
	return w
}

// newGame returns an empty world with the game's types and systems. An odd number of workers registers them backwards.
func newGame(t testing.TB, workers int) *game { return gameIn(newWorld(t, workers), workers%2 == 1) }

func gameIn(w *ecs.World, backwards bool) *game {
	m := w.Module("game", 3)
	registrations := []func(){
		func() { ecs.Register[position](m, "position") },
		func() { ecs.Register[padded](m, "padded") },
		func() { ecs.Register[label](m, "label") },
		func() { ecs.Register[hidden](m, "hidden", ecs.InPlace()) },
		func() { ecs.Register[purpose](m, "purpose", ecs.InPlace()) },
		func() { ecs.Register[inventory](m, "inventory", ecs.InPlace()) },
		func() { ecs.Register[sprite](m, "sprite", ecs.Transient()) },
		func() { ecs.RegisterBuffer[friend](m, "friends") },
		func() { ecs.RegisterBuffer[remark](m, "remarks", ecs.InPlace()) },
		func() { ecs.RegisterSingleton[atlas](m, "atlas") },
		func() { ecs.RegisterSingleton[tally](m, "tally") },
	}
	if backwards {
		slices.Reverse(registrations)
	}
	for _, register := range registrations {
		register()
	}
	g := &game{
		World: w, position: ecs.Writes[position](w), padded: ecs.Writes[padded](w), label: ecs.Writes[label](w),
		hidden: ecs.TypeOf[hidden](w), purpose: ecs.Writes[purpose](w), inventory: ecs.Writes[inventory](w),
		sprite: ecs.Writes[sprite](w), friends: ecs.WritesBuffer[friend](w), remarks: ecs.WritesBuffer[remark](w),
		atlas: ecs.WritesSingleton[atlas](w), tally: ecs.WritesSingleton[tally](w),
	}
	g.all = w.Query(ecs.All(g.position))
	addSystems(w)
	return g
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func saved(t testing.TB, w *ecs.World) []byte {
	t.Helper()
	var out bytes.Buffer
	check(t, save.Write(&out, w))
	return out.Bytes()
}

func load(t testing.TB, file []byte, w *ecs.World) {
	t.Helper()
	check(t, save.Read(bytes.NewReader(file), w))
}

// addSystems adds one system that depends on change versions and a cycle, and one that depends on its sleep.
func addSystems(w *ecs.World) {
	w.AddSystem("count", ecs.Update, ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
		s.Every(4)
		pos, goal, out := ecs.Reads[position](s), ecs.Reads[purpose](s), ecs.WritesSingleton[tally](s)
		s.Require(out)
		moved, decided := s.Query(ecs.All(pos), ecs.Changed(pos)), s.Query(ecs.All(goal), ecs.Changed(goal))
		return s.Single(func(t *ecs.Task) { out.Edit(t).Changed += uint64(moved.Count(t) + decided.Count(t)) })
	}))
	w.AddSystem("sleep", ecs.Update, &sleeper{})
}

type sleeper struct {
	tally  ecs.WriteSingleton[tally]
	resets int
}

func (s *sleeper) Create(setup *ecs.Setup) {
	s.tally = ecs.WritesSingleton[tally](setup)
	setup.Require(s.tally)
}

func (s *sleeper) Update(f *ecs.Frame) {
	s.tally.Edit(f).Wakes++
	f.SleepUntil(f.Tick() + 7)
}

func (s *sleeper) Reset(*ecs.World) { s.resets++ }

// populate gives the game n entities and its singletons, and edits them until every type is in use.
func (g *game) populate(n int) *game {
	g.SpawnMany(n, func(c *ecs.Chunk) {
		for i, e := range c.Entities() {
			g.position.Column(c)[i] = position{int32(e.Index()), -int32(i % 7)}
		}
	}, g.position)
	g.tally.Set(g.World, tally{})
	g.atlas.Set(g.World, atlas{"Ærø", make([]position, n)})
	g.edit(1, max(60, n/8))
	return g
}

// play edits the world and runs it for some ticks. What happens depends only on the state.
func (g *game) play(t testing.TB, ticks int) {
	for range ticks {
		g.edit(2, int(g.Tick()%3)*int(g.Tick()%5)*3)
		check(t, g.Run(1))
	}
}

func (g *game) edit(seed uint64, edits int) {
	w, r := g.World, ecs.NewRandom(seed, 0, g.Tick(), "edit")
	entities := g.all.AppendEntities(w, nil)
	text := func() string { return "a \xff naïve \"text\""[:r.IntN(17)] }
	for i := range edits {
		e, other := entities[r.IntN(len(entities))], entities[r.IntN(len(entities))]
		if !w.Alive(e) {
			continue
		}
		switch (int(g.Tick()) + i) % 17 {
		case 0:
			w.Clone(e)
		case 1:
			w.Destroy(e)
		case 2:
			g.position.Set(w, e, position{int32(r.Uint64()), 1})
		case 3:
			v := padded{Flag: r.Chance(1, 2), Big: int64(r.Uint64())}
			v.tiny[r.IntN(3)].B = 0xabcd
			g.padded.Add(w, e, v)
		case 4:
			parts := make([]part, r.IntN(3))
			for i := range parts {
				parts[i] = part{[2]string{text(), text()}, other, []int16{-1, 2, 3}[:r.IntN(4)]}
			}
			g.label.Add(w, e, label{text(), 0.5, parts})
		case 5:
			g.hidden.Add(w, e, hidden{})
		case 6:
			g.purpose.Add(w, e, purpose{Goal: uint16(r.Uint64())})
		case 7:
			g.inventory.Add(w, e, inventory{map[string]uint32{text(): 1, "rope": uint32(i)}})
		case 8:
			g.sprite.Add(w, e, sprite{new([]byte)})
		case 9, 10:
			g.friends.Add(w, e, slices.Repeat([]friend{{other}}, r.IntN(9))...)
		case 11:
			g.remarks.Add(w, e, slices.Repeat([]remark{{text()}}, r.IntN(5))...)
		case 12:
			g.position.Set(w, w.Spawn(g.position), position{Y: int32(i)})
		case 13:
			g.atlas.Edit(w).Roads[r.IntN(2)].X++
		case 14:
			if r.Chance(1, 4) && seed != 1 {
				g.purpose.RemoveAll(w, g.all)
				g.remarks.RemoveAll(w, g.all)
			}
		case 15:
			for _, e := range w.Query(ecs.All(g.friends)).AppendEntities(w, nil) {
				if r.Chance(1, 20) && seed != 1 {
					g.friends.Append(w, e, friend{e})
				}
			}
		default:
			w.Destroy(entities[len(entities)-1-r.IntN(len(entities)/8+1)])
		}
	}
}

// mustFail requires an error that mentions all of the words.
func mustFail(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("the error is %v, want one that mentions %q", err, word)
		}
	}
}
