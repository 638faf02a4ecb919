package ecs

import (
	"fmt"
	"slices"

	"github.com/borough/borough/internal/engine/storage"
)

// Setup is where a system declares what it needs. It is the [Scope] of the system's handles, and panics if it is used
// after Create has returned.
type Setup struct {
	world  *World
	system *system
	closed bool
}

func (s *Setup) scope() (*World, *system) {
	if s.closed {
		panicMisuse(s.system.prefix() + "its Setup was used after Create: declare handles, queries and jobs in Create")
	}
	return s.world, s.system
}

// Query returns a query that matches the entities which fit all the terms.
func (s *Setup) Query(terms ...Term) *Query { return newQuery(s, terms) }

// Condition is something that a system can require: a [*Query], a handle to a singleton, a [Receiver], or what a
// [State] returns.
type Condition interface {
	holds() bool
	// rouses has an idle system roused by any change that could make the condition hold.
	rouses(system int)
	// owner returns nil for a condition that is unset.
	owner() *World
}

// Require lets the system run only when every one of the conditions holds.
func (s *Setup) Require(conditions ...Condition) {
	for _, c := range conditions {
		s.RequireAny(c)
	}
}

// RequireAny lets the system run only when at least one of the conditions holds.
func (s *Setup) RequireAny(conditions ...Condition) {
	w, sys := s.scope()
	for _, c := range conditions {
		if c == nil || c.owner() != w {
			panicMisuse(sys.prefix() + "it requires something that is unset or belongs to another world: take it from the Setup first")
		}
	}
	sys.requires = append(sys.requires, slices.Clone(conditions))
}

// Every runs the system once in each interval of ticks. Its offset within the interval is a fixed
// hash of its name, so that systems are spread over the ticks and adding one does not move the others.
func (s *Setup) Every(interval uint64) {
	s.EveryAt(interval, storage.HashText(s.system.name)%max(interval, 1))
}

// EveryAt runs the system when tick%interval == offset. It panics unless the offset is less than the interval.
func (s *Setup) EveryAt(interval, offset uint64) {
	_, sys := s.scope()
	if offset >= interval {
		panicMisuse(fmt.Sprintf("%san interval of %d cannot be kept: give at least 1, and an offset below it", sys.prefix(), interval))
	}
	sys.interval, sys.offset = interval, offset
}

// Barrier is the end of a phase, as a place to send commands.
type Barrier struct {
	system *system
	index  int
}

// Barrier returns the barrier that ends the given phase. It panics if that is earlier than the system's own, because
// nothing may be pending between ticks.
func (s *Setup) Barrier(of Phase) Barrier {
	w, sys := s.scope()
	p := w.phase(of)
	if p.index < sys.phase.index {
		panicMisuse(fmt.Sprintf("%sthe barrier of %q has passed when it runs: record for %q or a later phase", sys.prefix(), of, sys.phase.name))
	}
	return Barrier{sys, p.index}
}

// Commands returns the commands that will be played at the barrier. It panics outside the system that took b.
func (b Barrier) Commands(in Context) *Commands {
	c := in.context()
	if c.system == nil || c.system != b.system {
		panicMisuse("a Barrier was used outside the system that took it: take it from the Setup in Create")
	}
	return c.worker.commands[b.index]
}
