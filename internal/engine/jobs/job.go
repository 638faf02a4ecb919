// Package jobs runs a graph of jobs on a pool of workers. It knows nothing of what the jobs do.
//
// One goroutine, the owner, submits jobs and waits for them. It is worker 0, and works while it waits.
package jobs

import (
	"sync/atomic"
	"time"
)

// Work is what a job does. Begin is called once; then Run, on any workers at once, for disjoint ranges that cover its
// units, of which there are fewer than 2^32; then End, once. Each call happens after those of the stage before, and after
// the End of each job it depends on.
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
	waitingFor    int
	dependants    []*Job
	begun         bool
	activeWorkers int

	units int
	// unclaimed holds the first unit of a range in its high half, and the end in its low half.
	unclaimed atomic.Uint64
	spent     atomic.Int64
	pending   atomic.Bool
}

// Done reports whether the job has ended, or was never submitted.
func (j *Job) Done() bool { return !j.pending.Load() }

// left returns how many units are unclaimed.
func (j *Job) left() int {
	span := j.unclaimed.Load()
	return int(uint32(span) - uint32(span>>32))
}

// claim takes a range of units. Ranges shrink as the work runs out, so that workers finish together. Even workers take
// from the front and odd ones from the back, so that with two, each meets the same rows every tick, still in its cache.
func (j *Job) claim(worker, workers int) (first, end int, ok bool) {
	for {
		span := j.unclaimed.Load()
		first, end = int(span>>32), int(uint32(span))
		if first == end {
			return 0, 0, false
		}
		n, rest := max(1, (end-first)/(2*workers)), span
		if j.Meter.Heavy {
			n = 1
		}
		if worker%2 == 0 {
			end, rest = first+n, rest+uint64(n)<<32
		} else {
			first, rest = end-n, rest-uint64(n)
		}
		if j.unclaimed.CompareAndSwap(span, rest) {
			return first, end, true
		}
	}
}

// Meter estimates how long some work takes. It decides only where the work runs, never what it does.
type Meter struct {
	// Heavy work is shared whenever it has two units, which are claimed one at a time.
	Heavy bool

	// perUnit is 0 until the first measurement.
	perUnit time.Duration
	runs    uint
	// recheck is set when a small job has one slow run. It counts down the runs in which a second slow one will raise the
	// estimate.
	recheck int
}

// MinSharedWork is the least work that is worth sharing, given that waking a worker costs the waker several microseconds.
const MinSharedWork = 40 * time.Microsecond

func (m *Meter) small(units int) bool {
	if m.Heavy {
		return units <= 1
	}
	return units == 0 || m.perUnit > 0 && m.perUnit*time.Duration(units) < MinSharedWork
}

// worthTiming reports whether to time this run. A tiny job is timed only now and then, since reading the clock would slow
// it noticeably.
func (m *Meter) worthTiming(units int) bool {
	if m.Heavy {
		return false
	}
	m.runs++
	return m.runs%16 == 0 || m.recheck > 0 || m.perUnit*time.Duration(units) > MinSharedWork/8
}

// record updates the estimate. It rises at once and falls slowly, because running a large job on one worker costs more than
// sharing a small one. But a small job must be slow twice: one slow run usually means that another program had the core,
// which is when sharing costs most.
func (m *Meter) record(spent time.Duration, units int) {
	switch {
	case units == 0:
	case m.recheck == 0 && spent >= MinSharedWork && m.small(units):
		m.recheck = 4
	default:
		m.perUnit, m.recheck = max(spent/time.Duration(units), m.perUnit/2, 1), max(0, m.recheck-1)
	}
}

// Failure is a panic, or an exit of the goroutine, in a job.
type Failure struct {
	Work Work
	// Value is nil if the job called runtime.Goexit.
	Value any
	Stack []byte
}
