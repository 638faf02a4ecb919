package ecs

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/borough/borough/internal/engine/storage"
)

// System is a part of the program that runs in every tick in which it is due and its requirements hold.
//
// Its fields hold only handles, scratch and caches. Lasting state belongs in components and singletons, where saves,
// snapshots and the hash find it.
type System interface {
	// Create takes the system's handles and declares its queries and jobs. It is called once.
	Create(s *Setup)
	// Update schedules jobs and returns.
	Update(f *Frame)
}

// Resetter is a system with caches to rebuild after the world's contents are replaced by a load or a restore.
type Resetter interface {
	// Reset may use the system's handles with w as their context.
	Reset(w *World)
}

// JobFunc returns a system that runs one job, which create declares. If that is a job over chunks or trees, the system
// requires its query.
func JobFunc(create func(s *Setup) *Job) System { return &oneJob{create: create} }

type oneJob struct {
	create func(*Setup) *Job
	job    *Job
}

func (o *oneJob) Create(s *Setup) {
	if o.job = o.create(s); o.job != nil && o.job.query != nil {
		s.Require(o.job.query)
	}
}

func (o *oneJob) Update(f *Frame) { f.Schedule(o.job) }

type phase struct {
	name     Phase
	index    int
	onDemand bool
	systems  []*system
	// firstWord is where its systems start in World.active.
	firstWord int
}

type system struct {
	world *World
	name  string
	body  System
	phase *phase
	// follows is the system that this one was placed after, if any.
	follows  string
	disabled bool

	access     accessSet
	queries    []*Query
	jobs       []*Job
	collectors []collector
	sends      []string
	inboxes    []inbox
	// requires holds lists of conditions. One in every list must hold.
	requires [][]Condition
	// The system is due when tick%interval == offset.
	interval, offset uint64
	clock            *storage.Clock
	// sleptAt is the place of the job that set clock.Wake in the current run, under sleepLock.
	sleptAt   order
	sleepLock sync.Mutex

	// number is its place in World.active. It is known to be enabled, and its requirements to hold, while the store's Structure is
	// heldAt-1.
	number int
	heldAt uint64
	// version is the stamp of the current run, and since that of the one before.
	version, since uint64
	// runs counts its runs, and unlike a version is never rewound.
	runs uint64
	// spawning is set in checked mode by a run that makes placeholders, and spawnedBefore if the run before it did.
	spawning      atomic.Bool
	spawnedBefore bool
	// profile is set by each run while profiling is on.
	profile *systemProfile
}

// prefix starts a message about the system, which may be nil.
func (s *system) prefix() string {
	if s == nil {
		return ""
	}
	return fmt.Sprintf("system %q: ", s.name)
}

// Place says where in its phase a system goes.
type Place struct {
	beside string
	after  bool
}

// Before places a system just before the named one.
func Before(system string) Place { return Place{beside: system} }

// After places a system after the named one, and after any that were placed there earlier.
func After(system string) Place { return Place{beside: system, after: true} }

// AddSystem creates a system, and puts it last in its phase or at the given place. It panics if the name is empty or
// taken, the phase is unknown, or the place is not one system of that phase.
func (w *World) AddSystem(name string, in Phase, body System, place ...Place) {
	w.mustBeUnlocked("AddSystem")
	if name == "" || w.systems[name] != nil {
		panicMisuse(fmt.Sprintf("the system name %q is empty or taken: choose another, or use ReplaceSystem", name))
	}
	p := w.phase(in)
	at, follows := len(p.systems), ""
	if len(place) > 0 {
		at = slices.Index(p.systems, w.system(place[0].beside))
		if at < 0 || len(place) > 1 {
			panicMisuse(fmt.Sprintf("system %q: give it one place, beside a system of its own phase %q", name, in))
		}
		if place[0].after {
			follows = place[0].beside
			for at++; at < len(p.systems) && p.systems[at].follows == follows; {
				at++
			}
		}
	}
	s := w.create(name, p, body)
	s.follows = follows
	p.systems = slices.Insert(p.systems, at, s)
	w.rouseAll()
}

// ReplaceSystem creates a system that takes the name and place of another. It panics if there is none of that name.
func (w *World) ReplaceSystem(name string, body System) {
	w.mustBeUnlocked("ReplaceSystem")
	old := w.system(name)
	s := w.create(name, old.phase, body)
	s.follows, s.disabled = old.follows, old.disabled
	if old.version != 0 {
		// The old system has run, so reset the clock: the new one must see every change and must not inherit a sleep. If
		// the old one never ran, the clock came from a save and belongs to the new one.
		*s.clock = storage.Clock{}
	}
	old.phase.systems[slices.Index(old.phase.systems, old)] = s
	w.rouseAll()
}

// SetEnabled lets a system run or keeps it from running. It panics if there is none of that name.
//
// That is the program's configuration, and is neither hashed nor saved. For what a game switches as it is played, use a
// [State].
func (w *World) SetEnabled(name string, enabled bool) {
	w.mustBeBetweenTicks("SetEnabled")
	w.system(name).disabled = !enabled
	w.rouseAll()
}

// Wake ends a system's sleep. It panics if there is none of that name.
func (w *World) Wake(name string) {
	w.mustBeBetweenTicks("Wake")
	w.system(name).clock.Wake = 0
	w.store.Structure++
}

func (w *World) create(name string, p *phase, body System) *system {
	s := &system{world: w, name: name, body: body, phase: p, interval: 1}
	setup := &Setup{world: w, system: s}
	body.Create(setup)
	setup.closed = true
	s.clock = w.store.Clock(name)
	if old := w.systems[name]; old != nil {
		for _, in := range old.inboxes {
			in.detach()
		}
	}
	for _, in := range s.inboxes {
		in.attach()
	}
	w.systems[name] = s
	return s
}

func (w *World) system(name string) *system {
	s := w.systems[name]
	if s == nil {
		panicMisuse(fmt.Sprintf("there is no system %q: add it first", name))
	}
	return s
}

func (w *World) phase(name Phase) *phase {
	i := slices.IndexFunc(w.phases, func(p *phase) bool { return p.name == name })
	if i < 0 {
		panicMisuse(fmt.Sprintf("there is no phase %q: name it in Config.Phases", name))
	}
	return w.phases[i]
}
