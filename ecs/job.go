package ecs

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/borough/borough/internal/engine/jobs"
	"github.com/borough/borough/internal/engine/storage"
)

// Job is work that a system declares once and schedules in Update.
type Job struct {
	system *system
	meter  jobs.Meter
	// access is the system's own, unless Uses has limited the job. Only then do collectors and after count.
	access     *accessSet
	collectors []collector
	after      []*Job
	// number counts the system's jobs from 1.
	number int
	// These are the system's latest runs that scheduled the job, and one that is to wait for it.
	scheduledIn, awaitedIn uint64

	// One of these groups is set.
	query   *Query
	onChunk func(*Chunk)

	// A job over trees has a query too.
	links  *storage.Links
	onNode func(*Node)

	count  func(Context) int
	onSpan func(*Span)

	onTask func(*Task)

	// grain is the most indexes in a span, or rows in a chunk. It is 0 for a job over whole blocks.
	grain int
}

// Parallel declares a job that calls step for each chunk of q, on any number of workers at once.
//
// A call may write only its chunk's rows of the write handles in q, its commands, scratch and collectors.
func (s *Setup) Parallel(q *Query, step func(c *Chunk)) *Job {
	_, sys := s.scope()
	if q == nil || q.system != sys {
		panicMisuse(sys.prefix() + "Parallel was given a query that is nil or was taken elsewhere: use Setup.Query")
	}
	return sys.declare(&Job{query: q, onChunk: step})
}

// ParallelRange declares a job over the indexes from 0 to count, which is asked when the job starts; a collector's Len
// will do. It calls step for each span of grain indexes, on any number of workers at once.
//
// A call may write only its commands, scratch and collectors, and memory of the system's own that belongs to its indexes.
func (s *Setup) ParallelRange(count func(Context) int, grain int, step func(r *Span)) *Job {
	_, sys := s.scope()
	if grain < 1 {
		panicMisuse(fmt.Sprintf("%sParallelRange was given a grain of %d: give at least 1", sys.prefix(), grain))
	}
	return sys.declare(&Job{count: count, grain: grain, onSpan: step})
}

// Single declares a job that calls run once. It may write any entity's value of the types that the system writes.
func (s *Setup) Single(run func(t *Task)) *Job {
	_, sys := s.scope()
	return sys.declare(&Job{onTask: run})
}

func (s *system) declare(j *Job) *Job {
	j.system, j.access, s.jobs = s, &s.access, append(s.jobs, j)
	j.number = len(s.jobs)
	return j
}

// execution is one scheduled run of a job.
type execution struct {
	node     jobs.Job
	world    *World
	job      *Job
	sequence uint32
	units    int
	// spent is the time of its units, while profiling is on.
	spent atomic.Int64
	// A job over chunks has a unit for each block. Ends holds, for each table that its query matches, where that table's
	// units end. Indexes is the count of a job over a range.
	ends    []int
	indexes int
	// pieces takes the place of ends if the job has a grain.
	pieces []piece
}

func (x *execution) Begin(worker int) int {
	x.units = x.divide(worker)
	return x.units
}

func (x *execution) divide(worker int) (units int) {
	switch j := x.job; {
	case j.query != nil && j.grain > 0:
		return x.cutPieces(&x.world.workers[worker].chunk.runs)
	case j.onChunk != nil:
		return x.countBlocks()
	case j.onSpan != nil:
		ws := x.world.workers[worker]
		ws.enterJob(j, parallelMode, nil)
		ws.beginCallback(orderOf(x.sequence, 0), 0)
		x.indexes = max(0, j.count(&ws.span))
		ws.endCallback()
		return (x.indexes + j.grain - 1) / j.grain
	}
	return 1
}

func (x *execution) countBlocks() (units int) {
	matches := x.job.query.filter.Matches
	x.ends = slices.Grow(x.ends[:0], len(matches))[:len(matches)]
	for i, ends := 0, x.ends; i < len(matches); i++ {
		if m := &matches[i]; m.Possible() {
			units += storage.Blocks(m.Table.Len())
		}
		ends[i] = units
	}
	return units
}

func (x *execution) Run(worker, first, end int) {
	if p := x.world.profiling; p != nil {
		x.spent.Add(int64(p.job(x.job.system, worker, func() { x.run(worker, first, end) })))
		return
	}
	x.run(worker, first, end)
}

func (x *execution) run(worker, first, end int) {
	j, ws := x.job, x.world.workers[worker]
	switch {
	case j.onNode != nil:
		x.runTrees(ws, first, end)
	case j.onChunk != nil && j.grain > 0:
		x.runPieces(ws, first, end)
	case j.onChunk != nil:
		x.runBlocks(ws, first, end)
	case j.onSpan != nil:
		ws.enterJob(j, parallelMode, nil)
		for unit := first; unit < end; unit++ {
			ws.span.First, ws.span.End = unit*j.grain, min(x.indexes, (unit+1)*j.grain)
			ws.beginCallback(orderOf(x.sequence, unit+1), 0)
			j.onSpan(&ws.span)
			ws.endCallback()
		}
	default:
		ws.enterJob(j, singleMode, nil)
		ws.beginCallback(orderOf(x.sequence, 0), 0)
		j.onTask(&ws.task)
		ws.endCallback()
	}
}

func (x *execution) runBlocks(ws *workerState, first, end int) {
	j, c := x.job, &ws.chunk
	ws.enterJob(j, parallelMode, &j.query.access)
	c.version = &j.system.version
	c.open(j.query)
	matches, step, sequence := j.query.filter.Matches, j.onChunk, x.sequence
	at, start := 0, 0
	if first > 0 {
		if at, _ = slices.BinarySearch(x.ends, first+1); at > 0 {
			start = x.ends[at-1]
		}
	}
	for ; first < end; at, start = at+1, first {
		m, stop := &matches[at], min(end, x.ends[at])
		if c.enter(m.Table); !m.Plain() {
			x.runRuns(ws, m, start, first, stop)
			first = stop
		}
		for row, rows := (first-start)*storage.BlockRows, m.Table.Len(); first < stop; first, row = first+1, row+storage.BlockRows {
			c.first, c.end = row, min(rows, row+storage.BlockRows)
			ws.beginCallback(orderOf(sequence, first), row)
			step(c)
			ws.settleCallback()
		}
	}
	c.enter(nil)
	ws.endCallback()
}

// runRuns runs the units from first up to end, of a table whose units begin at start.
func (x *execution) runRuns(ws *workerState, m *storage.Match, start, first, end int) {
	if first == end {
		return
	}
	c, j := &ws.chunk, x.job
	for block := range m.Blocks(first-start, end-start) {
		at := orderOf(x.sequence, start+block)
		for c.runs.Start(m, block, j.system.since); c.runs.Next(); {
			c.first, c.end = c.runs.First, c.runs.End
			ws.beginCallback(at, c.first)
			j.onChunk(c)
			ws.settleCallback()
		}
	}
	c.runs.Stop()
}

func (x *execution) End(worker int) {
	j, p := x.job, x.world.profiling
	collectors := j.system.collectors
	if j.limited() {
		collectors = j.collectors
	}
	if p != nil {
		p.jobEnded(x.units, time.Duration(x.spent.Swap(0)))
	}
	if p != nil && len(collectors) > 0 {
		p.job(j.system, worker, func() { mergeAll(collectors) })
		return
	}
	mergeAll(collectors)
}
