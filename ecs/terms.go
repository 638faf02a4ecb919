package ecs

import (
	"reflect"
	"slices"

	"github.com/borough/borough/internal/engine/storage"
)

// Term is one part of a query's description.
type Term struct {
	kind    termKind
	handles []Component
	// resolve finds the type of a term that names one without a handle.
	resolve func(*World) *storage.Type
}

type termKind uint8

const (
	allTerm termKind = iota
	anyTerm
	noneTerm
	optionalTerm
	changedTerm
	prefabsTerm
)

// All matches entities that have every one of the types, and lets the handles take their columns.
func All(handles ...Component) Term { return Term{kind: allTerm, handles: handles} }

// Any matches entities that have at least one of the types, and lets the handles take their columns. A query may have
// one such term.
func Any(handles ...Component) Term { return Term{kind: anyTerm, handles: handles} }

// Optional matches every entity, and lets the handles take the columns of those that have them.
func Optional(handles ...Component) Term { return Term{kind: optionalTerm, handles: handles} }

// With matches entities that have the component, buffer, relation or shared type T.
func With[T any]() Term { return Term{kind: allTerm, resolve: entityType[T]} }

// Without matches entities that lack the component, buffer, relation or shared type T.
func Without[T any]() Term { return Term{kind: noneTerm, resolve: entityType[T]} }

// Changed keeps only the blocks of 1,024 rows in which one of the types was written since the system last ran, or for
// a world's query since its last complete loop. The first run sees everything, and a system does not see again what it
// wrote itself. A structural change to a row counts as a write to its whole block.
//
// It declares a read of the types, and requires each that no other term names.
func Changed(handles ...Component) Term { return Term{kind: changedTerm, handles: handles} }

func entityType[T any](w *World) *storage.Type {
	goType := reflect.TypeFor[T]()
	t := w.store.TypeFor(goType)
	if t == nil {
		// Its first handle will tell whether it is a buffer.
		t = storage.Undecided[T]()
		t.Name = goType.String()
		attachCodec[T](t)
		w.install(t, goType, "", t.Name, nil)
	}
	if t.Role == storage.Singleton {
		panicMisuse(t.Name + " is a singleton, which no entity has: use Setup.Require on its handle")
	}
	return t
}

func newQuery(scope Scope, terms []Term) *Query {
	w, sys := scope.scope()
	if w.checked {
		defer w.claim().Unlock()
	}
	q := &Query{world: w, system: sys}
	var clause storage.Clause
	for _, term := range terms {
		types := q.declare(term)
		switch term.kind {
		case allTerm:
			clause.All = append(clause.All, types...)
		case noneTerm:
			clause.None = append(clause.None, types...)
		case changedTerm:
			clause.Changed = append(clause.Changed, types...)
		case anyTerm:
			if len(clause.Any) > 0 || len(types) == 0 {
				panicMisuse(sys.prefix() + "a query takes one Any term, with at least one handle: join queries with Or")
			}
			clause.Any = types
		case prefabsTerm:
			clause.Prefabs = true
		case optionalTerm:
		}
	}
	for _, t := range clause.Changed {
		if !q.names(t) {
			clause.All = append(clause.All, t)
		}
	}
	q.filter.Clauses = []storage.Clause{clause}
	q.finish()
	return q
}

// declare notes the access that a term gives, and returns its types.
func (q *Query) declare(term Term) []*storage.Type {
	if term.resolve != nil {
		return []*storage.Type{term.resolve(q.world)}
	}
	var types []*storage.Type
	for _, c := range term.handles {
		h, level := c.component()
		if h == nil || h.world != q.world || h.system != q.system {
			panicMisuse(q.system.prefix() + "a query was given a handle that is unset or was taken elsewhere: " +
				"take the handle first, from the same Setup or World")
		}
		if level == givenValue {
			panicMisuse(q.system.prefix() + "a query was given a value of " + h.typ.Name + ": give it the handle")
		}
		types = append(types, h.typ)
		if term.kind != changedTerm {
			q.named = append(q.named, h.typ)
			q.access.raise(h.typ, level)
			continue
		}
		q.watched = append(q.watched, h.typ)
		if q.system != nil {
			q.system.access.raise(h.typ, readAccess)
		}
	}
	return types
}

// Or returns the union of q and the others, which visits an entity once however many of them it matches. It panics if
// they were taken from different places.
func (q *Query) Or(others ...*Query) *Query {
	q.world.mustBeBetweenTicks("Or")
	union := &Query{world: q.world, system: q.system}
	for _, part := range append([]*Query{q}, others...) {
		if part.world != q.world || part.system != q.system {
			panicMisuse(q.system.prefix() + "Or was given a query that was taken elsewhere: take all from the same Setup or World")
		}
		union.filter.Clauses = append(union.filter.Clauses, part.filter.Clauses...)
		union.named = append(union.named, part.named...)
		union.watched = append(union.watched, part.watched...)
		union.access.include(&part.access)
	}
	union.finish()
	return union
}

func (q *Query) finish() {
	for _, t := range q.access.types {
		for level := range q.access.level(t) + 1 {
			q.allowed[level] |= q.world.accessOf(q.system).bit(t)
		}
	}
	for _, t := range q.named {
		mayLack := func(c storage.Clause) bool { return !slices.Contains(c.All, t) }
		if t.InPlace && slices.ContainsFunc(q.filter.Clauses, mayLack) && !slices.Contains(q.filter.Split, t) {
			q.filter.Split = append(q.filter.Split, t)
		}
	}
	if q.system != nil {
		q.system.queries = append(q.system.queries, q)
	}
}
