package ecs

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/borough/borough/internal/engine/jobs"
	"github.com/borough/borough/internal/engine/storage"
)

// Phase names a stage of the tick. Each phase ends in a barrier, where recorded commands are played.
type Phase string

// Update is the only phase of a world whose [Config] names none.
const Update Phase = "Update"

// Config holds a world's options. The zero value is ready to use.
type Config struct {
	// Workers is how many goroutines run jobs, the caller's included. Zero means one for each core. More than
	// that is safe: the spare ones sleep. It never changes a result.
	Workers int
	// Phases are the stages of a tick, in order.
	Phases []Phase
	// Checked also catches writes through a read handle, placeholders that escape their callback, commands that have to
	// be skipped, events that are dropped, writes that a snapshot would miss, and uses from several goroutines that overlap.
	// It never changes a result.
	Checked bool
	// OnDemand names those of Phases that [World.Run] leaves out, and only [World.RunPhases] runs, such as one that draws.
	OnDemand []Phase
}

type storeRef = storage.Door

// World holds entities, their components, and the systems that run on them.
//
// Its methods are for use between ticks. Within a tick, a system uses the [Context] that it is handed.
type World struct {
	storeRef
	store   *storage.Store
	checked bool

	// direct is the context of use between ticks, and taken holds the access of the handles taken for it.
	direct    context
	taken     accessSet
	directUse sync.Mutex
	// changing is set in checked mode while a direct change is under way.
	changing atomic.Bool
	// loops counts the direct query loops that are under way.
	loops   int
	running bool
	// replacements counts loads and restores.
	replacements uint64
	skipped      uint64
	// staging and listed hold copies of the values and entities of a direct change.
	staging *Commands
	listed  []Entity
	// allowed holds the parts of a spawn that playback is making, and refused the relations that it had to leave out.
	allowed []storage.Part
	refused []*storage.Type
	// recorders counts the command buffers that the program has made.
	recorders uint32

	// The untrimmed channels have been read from since the last barrier. Mailboxes is indexed by type id.
	channels, untrimmed []anyChannel
	mailboxes           []mailbox
	events              map[reflect.Type]anyChannel
	feeds               map[feedKey]anyChannel
	states              map[reflect.Type]mailbox
	// onSwap holds what must be done at once when the store's contents are replaced.
	onSwap []func()
	// unsaved holds functions that each copy something which a swap drops and no snapshot has, and return what puts it back.
	unsaved []func() (putBack func())

	phases  []*phase
	systems map[string]*system
	idle    idleTicks
	// active has a bit for each system that is not idle, and alarm gathers what rouses the others.
	active []uint64
	alarm  storage.Alarm

	pool *jobs.Pool
	// workers has one for each worker, and a last one for Update and direct use.
	workers []*workerState
	graph   graph
	// sequence numbers the updates and jobs of a tick in playback order.
	sequence uint32
	updating *system
	segments []segment
	player   player
	// batch takes the long runs of a playback, and batchJob spreads its work.
	batch    storage.Batch
	batchJob jobs.Job

	// profiling is nil unless profiling is on, and profiled is the latest profile, which is kept after it stops.
	profiling, profiled *profile
	tracing             *tracer
}

// NewWorld returns an empty world. It panics if Workers is negative, or a phase is named twice or only in OnDemand.
func NewWorld(config Config) *World {
	if config.Workers < 0 {
		panic(fmt.Sprintf("ecs: Config.Workers is %d: give a count, or 0 for one worker on each core", config.Workers))
	}
	if config.Workers == 0 {
		config.Workers = runtime.GOMAXPROCS(0)
	}
	if len(config.Phases) == 0 {
		config.Phases = []Phase{Update}
	}
	w := &World{checked: config.Checked, systems: map[string]*system{}, pool: jobs.NewPool(config.Workers)}
	w.events, w.feeds, w.states = map[reflect.Type]anyChannel{}, map[feedKey]anyChannel{}, map[reflect.Type]mailbox{}
	w.store = storage.New(host{w})
	w.store.Checked = config.Checked
	w.storeRef = storage.NewDoor(w.store)
	w.batch = storage.Batch{Store: w.store, Share: w.shareBatch}
	w.batchJob.Work, w.batchJob.Meter = &w.batch, &jobs.Meter{Heavy: true}
	for i, name := range config.Phases {
		if slices.Contains(config.Phases[:i], name) {
			panic(fmt.Sprintf("ecs: Config.Phases has %q twice: give each phase its own name", name))
		}
		w.phases = append(w.phases, &phase{name: name, index: i})
	}
	for _, name := range config.OnDemand {
		w.phase(name).onDemand = true
	}
	for i := range config.Workers + 1 {
		w.workers = append(w.workers, newWorkerState(w, i, len(w.phases)))
	}
	w.direct = context{world: w, worker: w.mainWorker(), version: &w.store.Version}
	w.staging = w.NewCommands()
	return w
}

// Close ends the world's goroutines. The world stays usable, on the caller's goroutine alone.
func (w *World) Close() {
	w.mustBeBetweenTicks("Close")
	w.pool.Close()
}

// Tick returns the number of the next tick to run, starting from 0.
func (w *World) Tick() uint64 { return w.store.Tick }

// Len returns the number of living entities.
func (w *World) Len() int { return w.store.Living }

// Alive reports whether e has been spawned and not destroyed.
func (w *World) Alive(e Entity) bool { return w.store.Locate(e.id) != nil }

// Skipped counts the commands that playback has skipped because their entity was dead or lacked the component.
func (w *World) Skipped() uint64 { return w.skipped }

// Hash returns a digest of the world's state. The same program, seed and input give the same hash at every tick, with
// any number of workers and across a save and a load.
//
// It covers the tick, every entity slot, the order of rows, the presence and value of every component and singleton,
// links and their order, states, and the events that wait for systems. It leaves out capacities, change versions, the values
// of [Transient] types and all of [Local] ones. It panics if a value holds a pointer, map or interface and its type is
// neither an [Encoder] nor transient.
func (w *World) Hash() uint64 {
	w.mustBeBetweenTicks("Hash")
	hash, err := w.store.Hash()
	if err != nil {
		panic("ecs: Hash: " + err.Error())
	}
	return hash
}

// Shrink gives back the memory that is held for growth: up to half of a table, and all that the systems'
// commands and collectors have ever needed. It empties the collectors.
func (w *World) Shrink() {
	w.mustBeUnlocked("Shrink")
	w.store.Shrink()
	w.batch = storage.Batch{Store: w.store, Share: w.shareBatch}
	for _, ch := range w.channels {
		ch.shrink()
	}
	for _, ws := range w.workers {
		ws.spawned = nil
		for _, c := range ws.commands {
			*c = Commands{world: w, worker: ws}
		}
	}
	for _, s := range w.systems {
		for _, c := range s.collectors {
			c.release()
		}
	}
}

func (w *World) mainWorker() *workerState { return w.workers[len(w.workers)-1] }

func (w *World) mustBeBetweenTicks(action string) {
	if w.running {
		panicMisuse(action + " was called during a tick: call it between ticks" + orSharedWorld)
	}
	w.mustNotBeChanging()
}

func (w *World) mustBeUnlocked(action string) {
	w.mustBeBetweenTicks(action)
	if w.loops > 0 {
		panicMisuse(action + " was called inside a query loop: call it after the loop" + orSharedWorld)
	}
}

// panicMisuse reports a programmer's mistake. Hot paths call panic themselves, so that the compiler knows that they end there.
func panicMisuse(message string) { panic("ecs: " + message) }

// host implements storage.Host for a world.
type host struct{ w *World }

func (h host) Workers() int             { return len(h.w.workers) - 1 }
func (h host) MustBeIdle(action string) { h.w.mustBeUnlocked(action) }

func (h host) Swapped() {
	h.w.rouseAll()
	for _, mend := range h.w.onSwap {
		mend()
	}
}

func (h host) CopyUnsaved() (putBack func()) {
	var steps []func()
	for _, copyOne := range h.w.unsaved {
		steps = append(steps, copyOne())
	}
	return func() {
		for _, step := range steps {
			step()
		}
	}
}

func (h host) Replaced() {
	w := h.w
	w.replacements++
	w.rouseAll()
	for _, p := range w.phases {
		for _, s := range p.systems {
			if r, ok := s.body.(Resetter); ok {
				r.Reset(w)
			}
		}
	}
}
