// Package storage holds a world's data: the entity index, tables, columns, buffers and singletons.
//
// It knows nothing of systems or goroutines, and trusts its callers to keep structural changes apart from everything
// else. Three invariants hold throughout:
//
//   - Memory that holds no value is zero: rows past a table's length, absent in-place rows, list elements past a
//     list's length, absent singletons. So new values need no clearing and dead ones keep nothing alive.
//   - Memory that can hold pointers is allocated, copied and cleared through [Memory], with its Go type, so the
//     collector sees every pointer and every write to one.
//   - No two values share a slice of plain data, because a loaded world could not reproduce the sharing.
package storage

import "reflect"

// Store is the whole state of a world.
type Store struct {
	Index
	// Tick is the next tick to run.
	Tick uint64
	// Version is stamped on whatever is written now. It starts at 1, and never reaches 2⁶³.
	Version uint64
	// Structure changes whenever a query's answer, a singleton's presence or the set of systems that can run might have.
	// It is not part of the state.
	Structure uint64
	// Clocks holds each system's place in its cycle by name, including those of systems that are not loaded.
	Clocks map[string]*Clock
	// Modules holds the program's modules by name.
	Modules map[string]*Module

	// Types is indexed by Type.ID, and Tables by Table.ID. Neither ever shrinks. Table 0 is where dead entities point:
	// it has no columns and no rows.
	Types  []*Type
	Tables []*Table
	// Ordered holds every table but table 0, in the order of their sorted component names.
	Ordered []*Table
	// Relations holds the types that are relations, in name order, which is the order in which destruction follows them.
	Relations []*Type

	// Host is the world around the store.
	Host Host
	// Checked makes snapshots compare the blocks that they would skip.
	Checked bool

	history history

	byGo     map[reflect.Type]*Type
	byName   map[string]*Type
	byKey    map[string]*Table
	recipes  Recipe
	selected []Entity
	doomed   []Entity
	plan     plan
	newTable Signal
}

// Host is what code that replaces a store's contents needs from the world that owns it.
type Host interface {
	// Workers returns how many goroutines the program wants used.
	Workers() int
	// MustBeIdle panics unless the world is between ticks and outside every query loop.
	MustBeIdle(action string)
	// Swapped follows at once when the contents are replaced, before any migration.
	Swapped()
	// CopyUnsaved copies what Swapped drops and no snapshot holds, for a load that may have to be undone.
	CopyUnsaved() (putBack func())
	// Replaced tells the systems that the contents have been replaced.
	Replaced()
}

// Clock is the part of a system that lasts from tick to tick.
type Clock struct {
	// LastRun is the version of the system's latest run, or 0 before its first.
	LastRun uint64
	// Wake is the first tick at which it may run again.
	Wake uint64
}

// Module is a versioned group of types.
type Module struct {
	Name    string
	Version uint32
	// Kept modules came from a save and are unknown to the program. Order ranks the others as they were declared.
	Kept  bool
	Order int
	// Migrate, if not nil, updates the whole world after loading a save that an earlier version wrote.
	Migrate func(from uint32) error
}

// New returns an empty store.
func New(host Host) *Store {
	return &Store{
		Index:   Index{Records: make([]Record, 1)},
		Version: 1,
		Clocks:  map[string]*Clock{},
		Modules: map[string]*Module{},
		Tables:  []*Table{{}},
		Host:    host,
		byGo:    map[reflect.Type]*Type{},
		byName:  map[string]*Type{},
		byKey:   map[string]*Table{},
	}
}

// Clock returns the named system's clock, which stays at one address for the life of the store.
func (s *Store) Clock(system string) *Clock {
	c := s.Clocks[system]
	if c == nil {
		c = &Clock{}
		s.Clocks[system] = c
	}
	return c
}

// Shrink gives back the memory that was set aside for growth.
func (s *Store) Shrink() {
	for _, t := range s.Ordered {
		if t.growth = (growth{}); t.Len() < cap(t.Entities) {
			t.resize(t.Len())
		}
	}
	s.Records, s.growth = resized(s.Records, len(s.Records), len(s.Records)), growth{}
	for _, t := range s.Relations {
		l := t.Links
		l.Nodes = resized(l.Nodes, len(l.Nodes), len(l.Nodes))
	}
	s.selected, s.doomed, s.plan = nil, nil, plan{}
	s.history.shrink()
}

// Door lets other packages of this module reach the store behind a public type that embeds it, without adding to the
// public API.
type Door struct{ store *Store }

// NewDoor returns a Door that gives access to s.
func NewDoor(s *Store) Door { return Door{s} }

func (d Door) open() *Store { return d.store }

// Open returns the store behind a value that embeds a [Door], such as an *ecs.World.
func Open(d interface{ open() *Store }) *Store { return d.open() }
