package ecs_test

import (
	"maps"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/borough/borough/ecs"
)

// The model knows entities by a serial number, which each also carries, because a recorded spawn's id is not known
// until playback. Serial 0 is the null entity.
type serial int

type modelValue struct {
	n   int
	ref serial
}

// modelEntity maps the position of a kind to its values. The lists are never changed, only replaced.
type modelEntity map[int][]modelValue

// machine drives a world and a plain model with the same operations.
type machine struct {
	w       *ecs.World
	kinds   []*kind
	serials ecs.Write[serial]
	queries []*modelQuery
	// inTick is what the world's one system does.
	inTick func(ecs.Target)

	living  map[serial]modelEntity
	skipped uint64
	// handles holds, by serial, each entity that has been seen alive, and placeholders during a recording.
	handles []ecs.Entity
	// recordingFrom is the first serial of the operations being drawn.
	recordingFrom int
	// unborn holds the clones that playback skipped.
	unborn map[serial]bool

	// watch is a query for changes to the first kind, and watched the values at its last loop.
	watch   *ecs.Query
	watched map[serial]int
}

func TestWorldAgreesWithAMapModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newMachine(t)
		defer m.w.Close()
		t.Repeat(map[string]func(*rapid.T){
			"":         m.check,
			"direct":   m.direct,
			"commands": m.commands,
			"crowd":    m.crowd,
			"scatter":  m.scatter,
			"write":    m.write,
			"query":    func(t *rapid.T) { m.queries[rapid.IntRange(0, 2).Draw(t, "slot")] = m.drawQuery(t) },
			"tidy": func(t *rapid.T) {
				if rapid.Bool().Draw(t, "shrink") {
					m.w.Shrink()
				}
				runtime.GC()
			},
		})
	})
}

func newMachine(t *rapid.T) *machine {
	w := ecs.NewWorld(ecs.Config{Workers: 1})
	m := &machine{w: w, living: map[serial]modelEntity{}, handles: make([]ecs.Entity, 1), unborn: map[serial]bool{}}
	m.serials = ecs.Writes[serial](w)
	m.kinds = newKinds(w, func() []ecs.TypeOption {
		if rapid.Bool().Draw(t, "in place") {
			return []ecs.TypeOption{ecs.InPlace()}
		}
		return nil
	})
	for range 3 {
		m.queries = append(m.queries, m.drawQuery(t))
	}
	m.watch = w.Query(ecs.All(m.serials), ecs.Changed(m.kinds[0].handle))
	addJob(w, "record", func(s *ecs.Setup) *ecs.Job {
		return s.Single(func(t *ecs.Task) { m.inTick(t.Commands()) })
	})
	return m
}

func (m *machine) direct(t *rapid.T) {
	op := m.drawOperation(t)
	before := m.skipped
	want := op.model()
	m.skipped = before
	if panicked := recovered(func() { op.real(m.w) }); (panicked == nil) != want {
		t.Fatalf("allowed by the model: %v; panic: %v", want, panicked)
	}
}

func (m *machine) commands(t *rapid.T) {
	ops := make([]operation, rapid.IntRange(1, 12).Draw(t, "commands"))
	for i := range ops {
		ops[i] = m.drawOperation(t)
	}
	record := func(to ecs.Target) {
		for _, op := range ops {
			op.real(to)
		}
		if len(ops) > 9 {
			runtime.GC() // the buffer alone holds the recorded strings now
		}
	}
	var err error
	if rapid.Bool().Draw(t, "in a tick") {
		m.inTick = record
		err = m.w.Run(1)
	} else {
		c := m.w.NewCommands()
		record(c)
		err = c.Flush()
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, op := range ops {
		op.model()
	}
	m.learnHandles(m.recordingFrom)
}

// learnHandles replaces the placeholders from the given serial on. One that died in playback is left null.
func (m *machine) learnHandles(first int) {
	clear(m.handles[first:])
	for c := range m.w.Query(ecs.All(m.serials)).Chunks(m.w) {
		for i, id := range m.serials.Read.Column(c) {
			if int(id) >= first {
				m.handles[id] = c.Entities()[i]
			}
		}
	}
}

// crowd spawns enough entities to cross words of a mask, and sometimes a block.
func (m *machine) crowd(t *rapid.T) {
	if len(m.living) > blockRows {
		t.Skip("crowded enough")
	}
	n, kinds := rapid.SampledFrom([]int{0, 3, 63, 64, 130, 1030}).Draw(t, "n"), m.drawKinds(t)
	m.w.SpawnMany(n, func(c *ecs.Chunk) {
		for i, e := range c.Entities() {
			id := m.newSerial()
			m.serials.Column(c)[i], m.handles[id] = id, e
			m.spawn(id, kinds)
		}
	}, m.components(kinds)...)
}

// scatter adds or removes a type on every few entities, which makes holes.
func (m *machine) scatter(t *rapid.T) {
	k, step := m.drawKind(t), rapid.IntRange(2, 70).Draw(t, "step")
	values, add := m.drawValues(t, k), rapid.Bool().Draw(t, "add")
	var chosen []ecs.Entity
	for _, id := range slices.Sorted(maps.Keys(m.living)) {
		if int(id)%step != 0 {
			continue
		}
		chosen = append(chosen, m.handles[id])
		if delete(m.living[id], k); add {
			m.living[id][k] = m.settled(values)
		}
	}
	if add {
		m.kinds[k].addEach(m.w, chosen, m.realValues(values))
	} else {
		m.kinds[k].handle.RemoveEach(m.w, chosen)
	}
}

// write changes values through chunks and editors.
func (m *machine) write(t *rapid.T) {
	k, step := m.drawKind(t), rapid.IntRange(1, 9).Draw(t, "step")
	values, byEntity := m.drawValues(t, k), rapid.Bool().Draw(t, "by entity")
	kind := m.kinds[k]
	for c := range m.w.Query(ecs.All(m.serials, kind.handle)).Chunks(m.w) {
		for i, id := range m.serials.Read.Column(c) {
			if int(id)%step != 0 {
				continue
			}
			m.living[id][k] = m.settled(values)
			if byEntity {
				kind.edit(c.Entities()[i], m.realValues(values))
			} else {
				kind.overwrite(c, i, m.realValues(values))
			}
		}
	}
}

func (m *machine) check(t *rapid.T) {
	m.recordingFrom = len(m.handles)
	if m.w.Len() != len(m.living) || m.w.Skipped() != m.skipped {
		t.Fatalf("%d living and %d skipped, want %d and %d", m.w.Len(), m.w.Skipped(), len(m.living), m.skipped)
	}
	for id, e := range m.handles {
		want := m.living[serial(id)]
		if m.w.Alive(e) != (want != nil) {
			t.Fatalf("entity %d (%v) alive: %v", id, e, m.w.Alive(e))
		}
		for k, kind := range m.kinds {
			values, has := want[k]
			if kind.handle.Has(e) != has || !m.same(kind.lookup(e), values) {
				t.Fatalf("entity %d has %s: %v %v, want %v %v", id, kind.name, kind.handle.Has(e), kind.lookup(e), has, values)
			}
		}
	}
	for _, q := range m.queries {
		m.checkQuery(t, q)
	}
	m.checkChanges(t)
}

func (m *machine) same(got []value, want []modelValue) bool {
	return slices.EqualFunc(got, want, func(g value, w modelValue) bool {
		if w.ref != 0 && m.handles[w.ref].IsNull() {
			return g.n == w.n && !g.ref.IsNull() && !m.w.Alive(g.ref) // spawned and destroyed in one playback
		}
		return g == value{w.n, m.handles[w.ref]}
	})
}

// checkChanges requires the change filter to let through every value that is new or different.
func (m *machine) checkChanges(t *rapid.T) {
	seen := make([]bool, len(m.handles))
	for c := range m.watch.Chunks(m.w) {
		for _, id := range m.serials.Read.Column(c) {
			seen[id] = true
		}
	}
	now := map[serial]int{}
	for id, e := range m.living {
		if values, has := e[0]; has {
			now[id] = values[0].n
			if old, had := m.watched[id]; (!had || old != values[0].n) && !seen[id] {
				t.Fatalf("the change filter missed entity %d", id)
			}
		}
	}
	m.watched = now
}
