package ecs

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

// Scope is what handles and queries are taken from: a system's [*Setup], or the [*World] for use between ticks.
type Scope interface {
	Query(terms ...Term) *Query
	scope() (*World, *system)
}

func (w *World) scope() (*World, *system) {
	w.mustBeBetweenTicks("taking a handle or a query")
	return w, nil
}

// Component is any handle to a type that entities have. Where entities are made or added to, it may also be a [Value].
type Component interface {
	component() (*handle, access)
	// stage copies a given value into c, and returns the address and the number of the copies.
	stage(c *Commands) (unsafe.Pointer, int)
}

type access uint8

const (
	noAccess access = iota
	readAccess
	writeAccess
	// givenValue marks a component that is no handle, but a value.
	givenValue
)

// accessSet holds an access for each type, by id.
type accessSet struct {
	levels []access
	types  []*storage.Type
}

func (a *accessSet) level(t *storage.Type) access {
	if t.ID < len(a.levels) {
		return a.levels[t.ID]
	}
	return noAccess
}

func (a *accessSet) raise(t *storage.Type, to access) {
	have := a.level(t)
	if to <= have {
		return
	}
	if have == noAccess {
		a.types = append(a.types, t)
	}
	for len(a.levels) <= t.ID {
		a.levels = append(a.levels, noAccess)
	}
	a.levels[t.ID] = to
}

// bit returns a word with one bit set that stands for t, or 0 unless it is among the set's first 64 types.
func (a *accessSet) bit(t *storage.Type) uint64 { return 1 << uint(slices.Index(a.types, t)) }

func (a *accessSet) include(other *accessSet) {
	for _, t := range other.types {
		a.raise(t, other.level(t))
	}
}

// handle is what every kind of handle points at. Being one pointer, a handle goes into an interface without allocating.
type handle struct {
	typ   *storage.Type
	store *storage.Store
	world *World
	// system is nil for a handle taken from the world.
	system *system
	// scope stands for the two together, and bit for the type within it, so that a chunk can check the handle in two steps.
	scope *accessSet
	bit   uint64
	// valueMethods identifies the Value that the handle makes, as the first word of a Component.
	valueMethods unsafe.Pointer
}

// take is never inlined, so that a handle is always on the heap, as [hidden] needs.
//
//go:noinline
func take[T any](s Scope, role storage.Role, level access) *handle {
	w, sys := s.scope()
	if w.checked {
		defer w.claim().Unlock()
	}
	t := typeFor[T](w, role)
	if t.Decide(role); t.Role != role {
		panicMisuse(fmt.Sprintf("%s%s is a %v, but was taken as a %v: use the handles for a %[3]v", sys.prefix(), t.Name, t.Role, role))
	}
	scope, value := w.accessOf(sys), Component(Value[T]{})
	if role == storage.Relation {
		value = Value[Entity]{}
	}
	scope.raise(t, level)
	return &handle{typ: t, store: w.store, world: w, system: sys, scope: scope, bit: scope.bit(t), valueMethods: wordsOf(&value).methods}
}

// accessOf returns the access of a system's handles, or with nil of the world's.
func (w *World) accessOf(s *system) *accessSet {
	if s == nil {
		return &w.taken
	}
	return &s.access
}

// mustBeUsable panics unless the handle belongs where the context is. It waits for nothing, so it suits only what changes at
// barriers alone.
func (h *handle) mustBeUsable(in Context) {
	if c := in.context(); c.system != h.system || c.mode == directMode {
		c.mustShareScope(h.world, h.system, h.typ.Name)
	}
}

// presence is the part of a handle that is the same for every type that entities have.
type presence struct{ h *handle }

func (p presence) component() (*handle, access)        { return p.h, noAccess }
func (presence) stage(*Commands) (unsafe.Pointer, int) { return nil, 0 }

// Has reports whether e is alive and has the type. It needs no access, since presence changes only at barriers.
func (p presence) Has(e Entity) (has bool) {
	inlined(func() {
		c, _ := p.h.store.Find(p.h.typ, e.id)
		has = c != nil
	})
	return has
}

// In reports whether the chunk's rows have the type, which the query must name through a handle.
func (p presence) In(c *Chunk) bool {
	if c.query != nil && !c.query.names(p.h.typ) {
		c.panicNotInQuery(p.h, noAccess)
	}
	return c.present(p.h.typ) != nil
}

// Remove takes the type from e. It does nothing if e is not alive or has none.
func (p presence) Remove(to Target, e Entity) {
	h := p.h
	if c, recorded := to.(*Commands); recorded {
		c.world.mustOwn(h.world)
		c.recordRun(opRemove, uint32(h.typ.ID), e)
		return
	}
	switch w, direct := to.(*World); {
	case !direct:
		p.Remove(to.target(), e)
	case w != h.world || !w.canSkipChecks():
		w.removeWithChecks(h, e)
	default:
		h.store.Remove(h.typ, e.id)
	}
}

func (w *World) removeWithChecks(h *handle, e Entity) {
	w.mustAllow(opRemove, h, nil)
	defer w.endChange(w.beginChange())
	h.store.Remove(h.typ, e.id)
}

// RemoveEach removes the type from each of the entities, in order.
func (p presence) RemoveEach(to Target, entities []Entity) {
	if c, recorded := to.(*Commands); recorded {
		c.world.mustOwn(p.h.world)
		c.recordRunEach(opRemove, uint32(p.h.typ.ID), entities)
		return
	}
	for _, e := range copyIfDirect(to, entities) {
		p.Remove(to, e)
	}
}

// RemoveAll removes the type from every entity that matches q when the change is made, whatever q's change filter.
func (p presence) RemoveAll(to Target, q *Query) {
	change[struct{}](to, opRemoveAll, p.h, Entity{}, q)
}

func copyIfDirect(to Target, entities []Entity) []Entity {
	if w, direct := to.target().(*World); direct && !w.running {
		return w.copyEntities(entities)
	}
	return entities
}
