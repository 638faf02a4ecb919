package ecs_test

import (
	"maps"
	"slices"

	"pgregory.net/rapid"

	"github.com/borough/borough/ecs"
)

// operation is one change, for the world and for the model. The model returns false if it cannot be made.
type operation struct {
	real  func(ecs.Target)
	model func() bool
}

func (m *machine) newSerial() serial {
	m.handles = append(m.handles, ecs.Entity{})
	return serial(len(m.handles) - 1)
}

// drawSerial favours the newest entities, which in a recording are placeholders. It may give a dead one, or null.
func (m *machine) drawSerial(t *rapid.T) serial {
	last := len(m.handles) - 1
	if rapid.Bool().Draw(t, "recent") {
		return serial(max(0, last-rapid.IntRange(0, 3).Draw(t, "age")))
	}
	return serial(rapid.IntRange(0, last).Draw(t, "entity"))
}

func (m *machine) drawKind(t *rapid.T) int { return rapid.IntRange(0, len(m.kinds)-1).Draw(t, "kind") }

func (m *machine) drawKinds(t *rapid.T) []int {
	return rapid.SliceOfN(rapid.IntRange(0, len(m.kinds)-1), 0, 4).Draw(t, "kinds")
}

func (m *machine) drawValues(t *rapid.T, k int) []modelValue {
	kind, n := m.kinds[k], 1
	if kind.buffer {
		n = rapid.SampledFrom([]int{0, 1, 2, 3, 17}).Draw(t, "length")
	}
	values := make([]modelValue, n)
	for i := range values {
		if kind.number {
			values[i].n = rapid.IntRange(0, 4).Draw(t, "n")
		}
		// An entity that never had a handle outside its playback cannot be referred to later.
		if id := m.drawSerial(t); kind.ref && (!m.handles[id].IsNull() || int(id) >= m.recordingFrom) {
			values[i].ref = id
		}
	}
	return values
}

func (m *machine) realValues(values []modelValue) []value {
	return convert(values, func(v modelValue) value { return value{v.n, m.handles[v.ref]} })
}

// settled returns values as they are stored: a placeholder whose clone was skipped has become null.
func (m *machine) settled(values []modelValue) []modelValue {
	return convert(values, func(v modelValue) modelValue {
		if m.unborn[v.ref] {
			v.ref = 0
		}
		return v
	})
}

func (m *machine) components(kinds []int) []ecs.Component {
	return append(convert(kinds, func(k int) ecs.Component { return m.kinds[k].handle }), m.serials)
}

func (m *machine) spawn(id serial, kinds []int) {
	m.living[id] = modelEntity{}
	for _, k := range kinds {
		if m.living[id][k] = nil; !m.kinds[k].buffer {
			m.living[id][k] = []modelValue{{}}
		}
	}
}

func (m *machine) skip() bool {
	m.skipped++
	return false
}

func always(f func()) func() bool { return func() bool { f(); return true } }

func (m *machine) drawOperation(t *rapid.T) operation {
	return rapid.SampledFrom([]func(*rapid.T) operation{
		m.drawSpawn, m.drawAdd, m.drawEdit, m.drawRemove, m.drawClone, m.drawBulk, m.drawEdit, m.drawAdd, m.drawDestroy,
	}).Draw(t, "operation")(t)
}

func (m *machine) drawSpawn(t *rapid.T) operation {
	kinds, ids := m.drawKinds(t), make([]serial, rapid.IntRange(1, 3).Draw(t, "n"))
	for i := range ids {
		ids[i] = m.newSerial()
	}
	return operation{func(to ecs.Target) {
		made := make([]ecs.Entity, len(ids))
		if c, ok := to.(*ecs.Commands); ok && len(ids) > 1 {
			c.SpawnMany(made, m.components(kinds)...)
		} else {
			made = convert(ids, func(serial) ecs.Entity { return to.Spawn(m.components(kinds)...) })
		}
		for i, id := range ids {
			m.handles[id] = made[i]
			m.serials.Set(to, made[i], id)
		}
	}, always(func() {
		for _, id := range ids {
			m.spawn(id, kinds)
		}
	})}
}

func (m *machine) drawClone(t *rapid.T) operation {
	from := m.drawSerial(t)
	id := m.newSerial()
	return operation{func(to ecs.Target) {
		m.handles[id] = to.Clone(m.handles[from])
		m.serials.Set(to, m.handles[id], id)
	}, func() bool {
		if m.living[from] == nil {
			m.unborn[id] = true
			m.skip() // the serial's Set is skipped too
			return m.skip()
		}
		m.living[id] = maps.Clone(m.living[from])
		return true
	}}
}

func (m *machine) drawDestroy(t *rapid.T) operation {
	a, b := m.drawSerial(t), m.drawSerial(t)
	return operation{
		func(to ecs.Target) { to.DestroyEach([]ecs.Entity{m.handles[a], m.handles[b]}) },
		always(func() { delete(m.living, a); delete(m.living, b) }),
	}
}

func (m *machine) drawAdd(t *rapid.T) operation {
	id, k := m.drawSerial(t), m.drawKind(t)
	values := m.drawValues(t, k)
	return operation{func(to ecs.Target) { m.kinds[k].add(to, m.handles[id], m.realValues(values)) }, func() bool {
		if m.living[id] == nil {
			return m.skip()
		}
		m.living[id][k] = m.settled(values)
		return true
	}}
}

func (m *machine) drawRemove(t *rapid.T) operation {
	id, k := m.drawSerial(t), m.drawKind(t)
	return operation{
		func(to ecs.Target) { m.kinds[k].handle.Remove(to, m.handles[id]) },
		always(func() { delete(m.living[id], k) }),
	}
}

// drawEdit draws one of the changes that need the type to be there.
func (m *machine) drawEdit(t *rapid.T) operation {
	id, k := m.drawSerial(t), m.drawKind(t)
	kind, values := m.kinds[k], m.drawValues(t, k)
	change, result := kind.set, func(_, given []modelValue) []modelValue { return given }
	switch how := rapid.IntRange(0, 2).Draw(t, "how"); {
	case kind.buffer && how == 0:
		change, result = kind.append, func(old, given []modelValue) []modelValue { return slices.Concat(old, given) }
	case kind.buffer && how == 1:
		change, result = kind.delete, withoutFirstOfEach
	}
	return operation{func(to ecs.Target) { change(to, m.handles[id], m.realValues(values)) }, func() bool {
		old, has := m.living[id][k]
		if !has {
			return m.skip()
		}
		m.living[id][k] = result(old, m.settled(values))
		return true
	}}
}

func withoutFirstOfEach(old, given []modelValue) []modelValue {
	left := slices.Clone(old)
	for _, v := range given {
		if i := slices.Index(left, v); i >= 0 {
			left = slices.Delete(left, i, i+1)
		}
	}
	return left
}

func (m *machine) drawBulk(t *rapid.T) operation {
	q, k := rapid.SampledFrom(m.queries).Draw(t, "query"), m.drawKind(t)
	each := func(change func(serial)) func() bool {
		return always(func() {
			for _, id := range m.matching(q) {
				change(id)
			}
		})
	}
	switch rapid.SampledFrom([]string{"add", "remove", "add", "remove", "destroy"}).Draw(t, "bulk") {
	case "add":
		values := m.drawValues(t, k)
		return operation{
			func(to ecs.Target) { m.kinds[k].addAll(to, q.real, m.realValues(values)) },
			each(func(id serial) { m.living[id][k] = m.settled(values) }),
		}
	case "remove":
		return operation{
			func(to ecs.Target) { m.kinds[k].handle.RemoveAll(to, q.real) },
			each(func(id serial) { delete(m.living[id], k) }),
		}
	}
	return operation{func(to ecs.Target) { to.DestroyAll(q.real) }, each(func(id serial) { delete(m.living, id) })}
}
