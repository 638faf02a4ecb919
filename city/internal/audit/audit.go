// Package audit verifies a city's invariants from first principles. It recounts everything from the components, and uses
// nothing that the systems keep for their own convenience.
//
// It runs between ticks, so it allows for what one tick leaves to the next: a list whose owner is tagged as out of date,
// and an edit whose consequences have yet to spread.
package audit

import (
	"fmt"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// Auditor checks one world.
type Auditor struct {
	world    *ecs.World
	identity ecs.Read[core.Identity]
	updated  ecs.Type[core.Updated]
	deleted  ecs.Type[core.Deleted]
	temp     ecs.Type[core.Temp]

	checks []func()
	found  []string
}

// New returns an auditor of a world that has a city's types.
func New(w *ecs.World) *Auditor {
	a := &Auditor{
		world: w, identity: ecs.Reads[core.Identity](w),
		updated: ecs.TypeOf[core.Updated](w), deleted: ecs.TypeOf[core.Deleted](w), temp: ecs.TypeOf[core.Temp](w),
	}
	a.checks = []func(){a.households(), a.people(), a.schools(), a.work(), a.objects(), a.previews(), a.hiding(), a.shelters()}
	a.checks = append(a.checks, a.disasters(), a.evacuees(), a.buses())
	return a
}

// Check returns a line for each breach of an invariant.
func (a *Auditor) Check() []string {
	a.found = nil
	for _, check := range a.checks {
		check()
	}
	return a.found
}

// fail notes a breach about e.
func (a *Auditor) fail(e ecs.Entity, format string, args ...any) {
	a.found = append(a.found, a.name(e)+": "+fmt.Sprintf(format, args...))
}

func (a *Auditor) name(e ecs.Entity) string {
	if identity, ok := a.identity.Lookup(a.world).Get(e); ok {
		return identity.ID.String()
	}
	return "entity " + e.String()
}

// real returns a query for what fits the terms and is no preview. What is Deleted is included: until Cleanup it is
// still there, and so are the references to it.
func (a *Auditor) real(terms ...ecs.Term) *ecs.Query {
	return a.world.Query(append(terms, ecs.Without[core.Temp]())...)
}

// edited reports whether an edit to e has yet to reach those who depend on it.
func (a *Auditor) edited(e ecs.Entity) bool { return a.updated.Has(e) || a.deleted.Has(e) }

// each calls visit with every entity of q and its value.
func each[T any](a *Auditor, q *ecs.Query, column ecs.Read[T], visit func(ecs.Entity, T)) {
	for c := range q.Chunks(a.world) {
		for i, v := range column.Column(c) {
			visit(c.Entities()[i], v)
		}
	}
}

// tally holds a count for each entity, in memory that it reuses.
type tally []int32

func (t *tally) reset() { clear(*t) }

func (t *tally) add(e ecs.Entity) {
	if short := int(e.Index()) + 1 - len(*t); short > 0 {
		*t = append(*t, make(tally, short)...)
	}
	(*t)[e.Index()]++
}

func (t *tally) of(e ecs.Entity) int32 {
	if int(e.Index()) < len(*t) {
		return (*t)[e.Index()]
	}
	return 0
}

// failTown notes a breach that is about no one entity.
func (a *Auditor) failTown(format string, args ...any) {
	a.found = append(a.found, fmt.Sprintf(format, args...))
}
