// Package jobs runs a graph of jobs on a pool of workers. It knows nothing of what the jobs do.
//
// One goroutine, the owner, submits jobs and waits for them. It is worker 0, and works while it waits.
package jobs

import (
	"sync/atomic"
	"time"
)

// Work is what a job does. Begin is called once; then Run for disjoint ranges that cover its units, on any workers at
// once; then End, once. Each call happens after those of the stage before, and after the End of each job it depends on.
type Work interface {
	Begin(worker int) (units int)
	Run(worker, first, end int)
	End(worker int)
}

// Job is one execution of some work. It may be submitted again once it is done.
type Job struct {
	Work Work
	// Meter remembers what the work costs from one execution to the next.
	Meter *Meter

	// These are guarded by the pool's lock.
	waitingFor int
	dependants []*Job
	begun      bool
	crew       int

	units   int
	claimed atomic.Int64
	spent   atomic.Int64
	pending atomic.Bool
}

// Done reports whether the job has ended, or was never submitted.
func (j *Job) Done() bool { return !j.pending.Load() }

// claim takes the next range of units. Ranges shrink as the work runs out, so that workers finish together.
func (j *Job) claim(workers int) (first, end int, ok bool) {
	left := j.units - int(j.claimed.Load())
	if left <= 0 {
		return 0, 0, false
	}
	n := max(1, left/(2*workers))
	end = int(j.claimed.Add(int64(n)))
	return end - n, min(end, j.units), end-n < j.units
}

// Meter estimates how long some work takes. It decides only where the work runs, never what it does.
type Meter struct {
	// perUnit is 0 until the first measurement.
	perUnit time.Duration
	runs    uint
}

// worthSharing is the least work for which waking a worker, which costs the waker several microseconds, pays.
const worthSharing = 40 * time.Microsecond

func (m *Meter) small(units int) bool {
	return units == 0 || m.perUnit > 0 && m.perUnit*time.Duration(units) < worthSharing
}

// record believes a rise at once and a fall slowly: running a large job alone costs more than sharing a small one.
func (m *Meter) record(spent time.Duration, units int) {
	if units > 0 {
		m.perUnit = max(spent/time.Duration(units), m.perUnit/2, 1)
	}
}

// Failure is a panic, or an exit of the goroutine, in a job.
type Failure struct {
	Work Work
	// Value is nil if the job called runtime.Goexit.
	Value any
	Stack []byte
}
