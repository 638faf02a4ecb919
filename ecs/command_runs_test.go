package ecs_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/borough/borough/ecs"
)

// These have each size that playback treats apart.
type (
	bytes3   [3]uint8
	bytes4   int32
	bytes12  [3]float32
	bytes16  [2]int64
	bytes24  [3]int64
	bytes32  [4]int64
	bytes40  [5]int64
	caption  struct{ Text string }
	flagged  struct{}
	charge   struct{ N int16 }
	memberOf struct{}
)

// churn makes long runs of random changes of every kind.
type churn struct {
	w       *ecs.World
	a       ecs.Type[bytes3]
	b       ecs.Type[bytes4]
	c       ecs.Type[bytes12]
	d       ecs.Type[bytes16]
	e       ecs.Type[bytes24]
	f       ecs.Type[bytes32]
	g       ecs.Type[bytes40]
	link    ecs.Type[Link]
	label   ecs.Type[caption]
	flagged ecs.Type[flagged]
	charge  ecs.Type[charge]
	other   ecs.Type[Other]
	items   ecs.BufferType[Item]
	member  ecs.Relation[memberOf]
	gains   ecs.Receiver[ecs.Entity]
	losses  ecs.Receiver[ecs.Removal[Other]]
}

func newChurn(t *testing.T, config ecs.Config) *churn {
	w := newWorld(t, config)
	ecs.Register[charge](w, "charge", ecs.InPlace())
	ecs.RegisterRelation[memberOf](w, "memberOf")
	return &churn{
		w, ecs.TypeOf[bytes3](w), ecs.TypeOf[bytes4](w), ecs.TypeOf[bytes12](w), ecs.TypeOf[bytes16](w), ecs.TypeOf[bytes24](w),
		ecs.TypeOf[bytes32](w), ecs.TypeOf[bytes40](w), ecs.TypeOf[Link](w), ecs.TypeOf[caption](w), ecs.TypeOf[flagged](w),
		ecs.TypeOf[charge](w), ecs.TypeOf[Other](w), ecs.BufferOf[Item](w), ecs.ReadsRelation[memberOf](w),
		ecs.Added[Other](w), ecs.Removed[Other](w),
	}
}

const churnKinds = 20

// change makes one kind of change to e, or spawns an entity that refers to the one spawned before.
func (c *churn) change(to ecs.Target, kind, i int, e ecs.Entity, spawned *ecs.Entity) {
	n := int64(i)
	if kind == 18 && i%64 == 0 {
		*spawned = to.Spawn()
	}
	if _, direct := to.(*ecs.World); direct && kind >= 10 && !c.w.Alive(e) {
		return
	}
	switch kind {
	case 0, 1:
		*spawned = to.Spawn(c.a.Of(bytes3{1, byte(i), 3}), c.b.Of(bytes4(i)), c.c.Of(bytes12{1, 2, float32(i)}), c.d.Of(bytes16{n, -n}),
			c.e.Of(bytes24{n, 1, n}), c.f.Of(bytes32{1, n, 2, n}), c.g.Of(bytes40{4: n}), c.link.Of(Link{*spawned}), c.flagged)
	case 2:
		*spawned = c.d.Spawn(to, bytes16{1, n}, c.items, c.label, c.charge.Of(charge{int16(i)}), c.b.Of(1), c.b.Of(bytes4(i)))
	case 3:
		*spawned = c.b.Spawn(to, 1, c.other.Of(Other{i}), c.b.Of(bytes4(i)))
	case 4, 5:
		to.Destroy(e)
	case 6:
		to.Remove(e, c.a, c.e, c.g, c.label)
	case 7:
		c.d.Remove(to, e)
	case 8:
		c.items.Remove(to, e)
	case 9:
		to.Remove(e, c.other, c.charge, c.flagged)
	case 10:
		c.d.Add(to, e, bytes16{n, n})
	case 11:
		to.Add(e, c.a.Of(bytes3{byte(i)}), c.e.Of(bytes24{2: n}), c.g)
	case 12:
		c.flagged.Add(to, e, flagged{})
	case 13:
		c.charge.Add(to, e, charge{int16(i)})
	case 14:
		to.Add(e, c.other.Of(Other{i}), c.link.Of(Link{*spawned}))
	case 15:
		to.Add(e, c.label.Of(caption{fmt.Sprint(i)}), c.items.Of(make([]Item, i%20)...))
	case 16:
		to.Add(e, c.label.Of(caption{fmt.Sprint(i)}), c.f)
	case 17:
		c.link.Add(to, e, Link{*spawned})
	case 18:
		if i%64 == 0 {
			to.Add(e, c.member.To(*spawned))
		}
	default:
		c.c.Add(to, e, bytes12{float32(i)})
	}
}

// round makes the same runs for the same seed and entities.
func (c *churn) round(to ecs.Target, seed uint64, living []ecs.Entity) {
	r, spawned := rand.New(rand.NewPCG(seed, 1)), ecs.Entity{}
	for range 12 {
		kind, n, at, scattered := r.IntN(churnKinds), []int{1, 7, 8, 300, 1500}[r.IntN(5)], r.IntN(len(living)), r.IntN(2) == 0
		for i := range n {
			if at = (at + 1) % len(living); scattered {
				at = r.IntN(len(living))
			}
			c.change(to, kind, i, living[at], &spawned)
		}
	}
}

func (c *churn) living() []ecs.Entity { return c.w.Query().AppendEntities(c.w, make([]ecs.Entity, 1)) }

func TestRunsOfCommandsDoExactlyWhatDirectChangesDo(t *testing.T) {
	// A checked world takes none of the short cuts.
	staged, direct, recorded := newChurn(t, ecs.Config{Checked: true}), newChurn(t, ecs.Config{}), newChurn(t, ecs.Config{})
	commands := recorded.w.NewCommands()
	for seed := range uint64(25) {
		living := staged.living()
		staged.round(staged.w, seed, living)
		direct.round(direct.w, seed, living)
		recorded.round(commands.IfAlive(), seed, living)
		flush(t, commands)
		gains, losses := staged.gains.Items(staged.w), staged.losses.Items(staged.w)
		for name, c := range map[string]*churn{"direct": direct, "recorded": recorded} {
			if c.w.Hash() != staged.w.Hash() || !slices.Equal(c.gains.Items(c.w), gains) || !slices.Equal(c.losses.Items(c.w), losses) {
				t.Fatalf("the %s world differs after round %d", name, seed)
			}
			c.w.AdvanceVersion()
		}
		staged.w.AdvanceVersion()
	}
	// A save holds the change versions too.
	if want := saved(t, staged.w); !bytes.Equal(saved(t, direct.w), want) || !bytes.Equal(saved(t, recorded.w), want) {
		t.Error("the saves differ")
	}
	equal(t, "skipped", recorded.w.Skipped(), 0)
}

func TestWorkersThatShareAPlaybackChangeNothing(t *testing.T) {
	const n, span = 12_000, 500
	for _, workers := range []int{1, 4} {
		direct, recorded := newChurn(t, ecs.Config{Workers: 1}), newChurn(t, ecs.Config{Workers: workers})
		var kind int
		var living []ecs.Entity
		changeSpan := func(c *churn, to ecs.Target, first, end int) {
			for i, spawned := first, (ecs.Entity{}); i < end; i++ {
				c.change(to, kind, i, living[i*7%len(living)], &spawned)
			}
		}
		addJob(recorded.w, "change", func(s *ecs.Setup) *ecs.Job {
			return s.ParallelRange(func(ecs.Context) int { return n }, span, func(r *ecs.Span) {
				changeSpan(recorded, r.Commands().IfAlive(), r.First, r.End)
			})
		})
		for _, kind = range []int{0, 2, 15, 7, 10, 8, 15, 6, 4} {
			living = direct.living()
			for first := 0; first < n; first += span {
				changeSpan(direct, direct.w, first, first+span)
			}
			run(t, direct.w, 1)
			run(t, recorded.w, 1)
			equal(t, fmt.Sprintf("hash after kind %d on %d workers", kind, workers), recorded.w.Hash(), direct.w.Hash())
		}
	}
}

func TestARunSkipsAndNamesEachDeadEntity(t *testing.T) {
	w := newWorld(t, ecs.Config{Checked: true})
	entities, other, c := spawnCounted(w, 600), ecs.TypeOf[Other](w), w.NewCommands()
	w.DestroyEach([]ecs.Entity{entities[0], entities[255], entities[599]})
	for i, e := range entities {
		other.Add(c, e, Other{i})
	}
	mentions(t, c.Flush(), "Add of ecs_test.Other on "+entities[0].String(), "not alive", "and 2 more")
	equal(t, "skipped", w.Skipped(), 3)
	for _, i := range []int{1, 254, 256, 598} {
		equal(t, "value", get[Other](w, entities[i]).N, i)
	}
}

func TestSpawnsForTwoBarriersKeepTheirOwnPlaceholders(t *testing.T) {
	w := newWorld(t, ecs.Config{Phases: []ecs.Phase{"now", "later"}, Checked: true})
	w.AddSystem("spawn", "now", ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
		count, link, later := ecs.TypeOf[Count](s), ecs.TypeOf[Link](s), s.Barrier("later")
		return s.Single(func(t *ecs.Task) {
			for i := range 20 {
				first := t.Commands().Spawn(count.Of(Count{i}))
				later.Commands(t).Spawn(count.Of(Count{i}), link.Of(Link{first}))
			}
		})
	}))
	run(t, w, 1)
	linked := w.Query(ecs.With[Link]()).AppendEntities(w, nil)
	equal(t, "linked", len(linked), 20)
	for _, e := range linked {
		equal(t, "the count of its target", get[Count](w, get[Link](w, e).To), get[Count](w, e))
	}
}

func TestAListMayHoldPointersAndWrappersOfHandlesAndValues(t *testing.T) {
	type wrapped struct {
		_ int
		ecs.Component
	}
	w := newWorld(t, ecs.Config{})
	count, other, c := ecs.TypeOf[Count](w), ecs.TypeOf[Other](w), w.NewCommands()
	for _, to := range []ecs.Target{w, c} {
		for i := range 2 {
			value := count.Of(Count{i})
			to.Spawn(count.Of(Count{i}), other)
			to.Spawn(&value, &other)
			to.Spawn(wrapped{Component: value}, wrapped{Component: other})
		}
	}
	flush(t, c)
	equal(t, "counts", convert(w.Query(ecs.All(count, other)).AppendEntities(w, nil), func(e ecs.Entity) int { return get[Count](w, e).N }),
		[]int{0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 1})

	// Each of these has the Go types of a list that was accepted.
	foreign := ecs.TypeOf[Count](newWorld(t, ecs.Config{}))
	for _, to := range []ecs.Target{w, c} {
		mentions(t, recovered(func() { to.Spawn(foreign.Of(Count{}), other) }), "another")
		mentions(t, recovered(func() { to.Spawn(ecs.Value[Count]{}, other) }), "unset")
		mentions(t, recovered(func() { to.Spawn(count.Of(Count{}), ecs.Type[Other]{}) }), "unset")
	}
}

func TestAWatcherThatComesLateHearsOfSeveralTypesAddedAtOnce(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	count, other, e := ecs.TypeOf[Count](w), ecs.TypeOf[Other](w), w.Spawn()
	toggle := func() {
		w.Add(e, count, other.Of(Other{7}))
		w.Remove(e, count, other)
	}
	toggle()
	gains, losses := ecs.Added[Other](w), ecs.Removed[Other](w)
	toggle()
	equal(t, "gains", gains.Items(w), []ecs.Entity{e})
	equal(t, "losses", losses.Items(w), []ecs.Removal[Other]{{Entity: e, Value: Other{7}}})
}

func TestARunReportsItsFaultsInTheOrderOfItsCommands(t *testing.T) {
	w := newWorld(t, ecs.Config{Checked: true})
	link, dead, c := ecs.TypeOf[Link](w), w.Spawn(), w.NewCommands()
	w.Destroy(dead)
	link.Add(c, dead, Link{})
	link.Add(c, w.Spawn(), Link{w.NewCommands().Spawn()})
	mentions(t, c.Flush(), "not alive", "and 1 more")
}
