package ecs

import (
	"fmt"

	"github.com/borough/borough/internal/engine/storage"
)

// Context says where code is running, which decides what it may touch. It is a [*Chunk], [*Span], [*Node], [*Task] or
// [*Frame] within a tick, and the [*World] between ticks. One that a callback is handed is valid until the callback returns.
type Context interface {
	// Tick returns the number of the tick that is running, or between ticks of the next one.
	Tick() uint64
	// Alive reports whether e has been spawned and not destroyed.
	Alive(e Entity) bool
	context() *context
}

// Exclusive is a context that runs alone among the users of its types, and so may write by entity: a [*Task], a [*Frame]
// or the [*World].
type Exclusive interface {
	Context
	exclusive()
}

type mode uint8

const (
	directMode mode = iota
	updateMode
	singleMode
	parallelMode
)

type context struct {
	world  *World
	worker *workerState
	// system is nil in direct mode.
	system *system
	// version points at the stamp for writes.
	version *uint64
	mode    mode
	// writing is the access of a parallel job over chunks or trees.
	writing *accessSet
	// limited is the running job if it has declared what it uses.
	limited *Job
	// commands is the worker's for the barrier that ends the system's phase.
	commands *Commands
	sending  eventRun
}

func (w *World) context() *context { return &w.direct }
func (w *World) exclusive()        {}

// checkAccess panics unless the handle may be used to reach entities outside the current chunk. In Update it waits for the
// data.
func (c *context) checkAccess(h *handle, need access) {
	if h.system != c.system || c.mode == directMode {
		c.mustShareScope(h.world, h.system, h.typ.Name)
	}
	c.checkTypeAccess(h.typ, need)
}

func (c *context) checkTypeAccess(t *storage.Type, need access) {
	c.mustHaveDeclared(t, need)
	switch c.mode {
	case updateMode:
		c.world.await(c.system, t, need)
	case parallelMode:
		if need == writeAccess || c.writing != nil && c.writing.level(t) == writeAccess {
			panicMisuse(fmt.Sprintf("%s is reached beyond a chunk's own rows in a parallel job that writes it: "+
				"use a single job, or split the reading and the writing into two jobs", t.Name))
		}
	case directMode:
		if need == writeAccess && c.world.checked {
			c.unwatch(t)
		}
	case singleMode:
	}
}

// mustShareScope panics unless something taken from the given world and system may be used here. Between ticks
// anything of this world may.
func (c *context) mustShareScope(w *World, s *system, what string) {
	c.world.mustOwn(w)
	switch {
	case c.mode == directMode && w.running:
		panicMisuse(what + " was reached through the world during a tick: pass the frame, chunk, span or task instead" + orSharedWorld)
	case c.mode == directMode:
		w.mustNotBeChanging()
	case s != c.system:
		panicMisuse(what + " was taken outside this system, so the scheduler does not know of it: take it from the Setup in Create")
	}
}

// tickContext holds the methods that every context within a tick has.
type tickContext struct{ ctx *context }

func (in tickContext) context() *context { return in.ctx }

// Tick returns the number of the tick that is running.
func (in tickContext) Tick() uint64 { return in.ctx.world.store.Tick }

// Alive reports whether e has been spawned and not destroyed.
func (in tickContext) Alive(e Entity) bool { return in.ctx.world.Alive(e) }

// Commands returns the commands for the barrier that ends the system's phase. It panics in a loop between ticks, which
// needs [World.NewCommands].
func (in tickContext) Commands() *Commands {
	c := in.ctx
	if c.system == nil {
		panicMisuse("there is no barrier between ticks: record in World.NewCommands, and Flush after the loop")
	}
	return c.commands
}

// Span is the context of a parallel job over indexes.
type Span struct {
	tickContext
	// First and End bound this call's indexes: First <= i < End.
	First, End int
}

// Task is the context of a single job.
type Task struct{ tickContext }

func (*Task) exclusive() {}

// SleepUntil keeps the system from running again before the given tick. If several jobs call it, the one that was
// scheduled last decides.
func (t *Task) SleepUntil(tick uint64) {
	s, at := t.ctx.system, t.ctx.worker.callback.order
	s.sleepLock.Lock()
	defer s.sleepLock.Unlock()
	if at >= s.sleptAt {
		s.clock.Wake, s.sleptAt = tick, at
	}
}

// Frame is the context of a system's Update. Reading or writing through it first waits for the jobs that conflict with it,
// the system's own included.
type Frame struct{ tickContext }

func (*Frame) exclusive() {}

// SleepUntil keeps the system from running again before the given tick.
func (f *Frame) SleepUntil(tick uint64) { f.ctx.system.clock.Wake = tick }

// Schedule runs the jobs, in order, after those that the system has already scheduled and after the jobs of earlier
// systems that they conflict with; [Job.Uses] lets them overlap more. They start once Update returns or waits. It panics on
// another system's job.
func (f *Frame) Schedule(jobs ...*Job) {
	for _, j := range jobs {
		if j == nil || j.system != f.ctx.system {
			panicMisuse("Schedule was given a nil job or another system's: make the job in Create")
		}
		j.noteScheduled()
		f.ctx.world.graph.queued = append(f.ctx.world.graph.queued, j)
	}
}

// workerState is the private state of one worker.
type workerState struct {
	_     [64]byte // each worker writes to its state all the time, so two must not share a cache line
	index int
	ctx   context
	// callback identifies the callback that is running.
	callback callback
	// spawned holds the real entity of each placeholder that the worker has created this tick.
	spawned []storage.Entity
	watches []watch
	chunk   Chunk
	span    Span
	node    Node
	task    Task
	frame   Frame
	// loops holds a chunk for each level of nested query loop, of which depth are in use.
	loops []*Chunk
	depth int

	// commands has one for each barrier, and segments counts the segments that they have opened.
	commands []*Commands
	segments uint64
	bundles  bundles
	_        [64]byte
}

// callback places a call of user code in playback order.
type callback struct {
	// serial differs from that of the worker's earlier callbacks, and active is false between them.
	serial uint64
	active bool
	order  order
	// row tells the chunks of one unit apart.
	row int
	// firstSpawned is where the callback's placeholders start in workerState.spawned.
	firstSpawned int
}

// order sorts by system and job, then by block or span.
type order uint64

func orderOf(sequence uint32, unit int) order { return order(sequence)<<32 | order(uint32(unit)) }

func newWorkerState(w *World, index, barriers int) *workerState {
	ws := &workerState{index: index}
	ws.ctx = context{world: w, worker: ws}
	in := tickContext{&ws.ctx}
	ws.chunk, ws.span, ws.task, ws.frame = Chunk{tickContext: in, world: w}, Span{tickContext: in}, Task{in}, Frame{in}
	ws.node.tickContext = in
	for range barriers {
		ws.commands = append(ws.commands, &Commands{world: w, worker: ws})
	}
	return ws
}

func (ws *workerState) enter(s *system, m mode, writing *accessSet) {
	ws.ctx.system, ws.ctx.version, ws.ctx.mode, ws.ctx.writing = s, &s.version, m, writing
	ws.ctx.commands, ws.ctx.limited = ws.commands[s.phase.index], nil
}

func (ws *workerState) enterJob(j *Job, m mode, writing *accessSet) {
	if ws.enter(j.system, m, writing); j.limited() {
		ws.ctx.limited = j
	}
}

func (ws *workerState) beginCallback(at order, row int) {
	c := &ws.callback
	c.serial++
	c.active, c.order, c.row, c.firstSpawned = true, at, row, len(ws.spawned)
}

func (ws *workerState) endCallback() {
	ws.callback.serial++
	ws.callback.active = false
	ws.settleCallback()
}

// settleCallback is enough of an end for a callback that another follows at once.
func (ws *workerState) settleCallback() {
	if ws.ctx.sending.item != nil || len(ws.watches) > 0 {
		ws.endRunAndWatches()
	}
}

//go:noinline
func (ws *workerState) endRunAndWatches() {
	ws.ctx.endRun()
	ws.verifyWatches(0)
}
