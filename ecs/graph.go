package ecs

import (
	"slices"

	"github.com/borough/borough/internal/engine/jobs"
	"github.com/borough/borough/internal/engine/storage"
)

// graph orders the jobs of one phase. A job has the access of its whole system, unless it has declared less.
type graph struct {
	// queued holds what the current Update has scheduled and not yet started. Own holds what it has started, less what
	// a later job is known to wait for.
	queued []*Job
	own    []*execution
	// executions is reused from phase to phase. The first used of them are taken.
	executions []*execution
	used       int
	// users holds, by type id, the jobs that may be using a type, and busy lists the ids that have some.
	users []users
	busy  []int
	after []*jobs.Job
}

type users struct {
	writer  *jobs.Job
	readers []*jobs.Job
}

// conflicts appends the jobs that must end before t is used with the given access.
func (g *graph) conflicts(list []*jobs.Job, t *storage.Type, need access) []*jobs.Job {
	if t.ID >= len(g.users) {
		return list
	}
	u := &g.users[t.ID]
	if u.writer != nil {
		list = append(list, u.writer)
	}
	if need == writeAccess {
		list = append(list, u.readers...)
	}
	return list
}

// submit starts the jobs that s has queued.
func (w *World) submit(s *system) {
	g := &w.graph
	mergeAll(s.collectors)
	for _, j := range g.queued {
		g.findPredecessors(j)
		if g.used == len(g.executions) {
			x := &execution{world: w}
			x.node.Work = x
			g.executions = append(g.executions, x)
		}
		x := g.executions[g.used]
		g.used++
		w.sequence++
		x.job, x.sequence, x.node.Meter = j, w.sequence, &j.meter
		if w.pool.Submit(&x.node, g.after); x.node.Done() {
			continue
		}
		// A later job that must follow one of these must follow j too, which waits for them.
		g.own = slices.DeleteFunc(g.own, func(earlier *execution) bool { return !j.limited() || earlier.job == j })
		g.own = append(g.own, x)
		g.markInUse(x)
	}
	g.queued = g.queued[:0]
}

// findPredecessors lists in g.after the jobs that j must wait for.
func (g *graph) findPredecessors(j *Job) {
	g.after = g.after[:0]
	for _, x := range g.own {
		if j.follows(x.job) {
			g.after = append(g.after, &x.node)
		}
	}
	if len(g.busy) > 0 {
		for _, t := range j.access.types {
			g.after = g.conflicts(g.after, t, j.access.level(t))
		}
	}
}

// markInUse notes that a job is using its types.
func (g *graph) markInUse(x *execution) {
	for _, t := range x.job.access.types {
		for len(g.users) <= t.ID {
			g.users = append(g.users, users{})
		}
		u := &g.users[t.ID]
		if u.writer == nil && len(u.readers) == 0 {
			g.busy = append(g.busy, t.ID)
		}
		if x.job.access.level(t) == writeAccess {
			u.writer, u.readers = &x.node, u.readers[:0]
		} else {
			u.readers = append(u.readers, &x.node)
		}
	}
}

// await lets Update use t: it runs the system's own jobs to their end, and waits for other systems' jobs that conflict.
func (w *World) await(s *system, t *storage.Type, need access) {
	w.awaitOwn(s)
	g := &w.graph
	g.after = g.conflicts(g.after[:0], t, need)
	for _, j := range g.after {
		w.profiling.pause(func() { w.pool.Wait(j) })
	}
	w.stopIfFailed()
}

func (w *World) awaitOwn(s *system) {
	if len(w.graph.queued) == 0 {
		mergeAll(s.collectors)
		return
	}
	if ws := w.mainWorker(); len(ws.watches) > 0 {
		ws.verifyWatches(0)
	}
	w.profiling.pause(func() {
		w.submit(s)
		for _, x := range w.graph.own {
			w.pool.Wait(&x.node)
		}
	})
	w.stopIfFailed()
}

// drain waits for every job, and then resets the graph.
func (w *World) drain() {
	w.pool.Wait(nil)
	g := &w.graph
	for _, id := range g.busy {
		g.users[id] = users{readers: g.users[id].readers[:0]}
	}
	g.busy, g.queued, g.used = g.busy[:0], g.queued[:0], 0
}
