package jobs

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"
)

// counting is work that notes how often each unit runs, and any call that comes out of turn.
type counting struct {
	job       Job
	after     []*counting
	runs      []atomic.Int32
	ended     bool
	outOfTurn atomic.Bool
	// delay makes the work look worth sharing.
	delay time.Duration
}

func (c *counting) Begin(int) int {
	for _, earlier := range c.after {
		if !earlier.ended {
			c.outOfTurn.Store(true)
		}
	}
	return len(c.runs)
}

func (c *counting) Run(_, first, end int) {
	time.Sleep(c.delay)
	for i := first; i < end; i++ {
		c.runs[i].Add(1)
	}
}

func (c *counting) End(int) {
	for i := range c.runs {
		if c.runs[i].Swap(0) != 1 {
			c.outOfTurn.Store(true)
		}
	}
	c.ended = true
}

func randomGraph(r *rand.Rand) []*counting {
	graph := make([]*counting, 12)
	for i := range graph {
		c := &counting{runs: make([]atomic.Int32, []int{0, 1, 2, 100}[r.IntN(4)])}
		if r.IntN(12) == 0 {
			c.delay = MinSharedWork
		}
		c.job.Work, c.job.Meter = c, &Meter{}
		for range min(i, r.IntN(3)) {
			c.after = append(c.after, graph[r.IntN(i)])
		}
		graph[i] = c
	}
	return graph
}

func TestEveryUnitRunsOnceAndAfterTheJobsThatItWaitsFor(t *testing.T) {
	for _, workers := range []int{1, 2, 3, 16} {
		for _, shareAll := range []bool{false, true} {
			t.Run(fmt.Sprint(workers, " workers, sharing all: ", shareAll), func(t *testing.T) {
				p, r := NewPool(workers), rand.New(rand.NewPCG(1, 2))
				p.ShareAll = shareAll
				defer p.Close()
				for range 5 {
					graph := randomGraph(r)
					for range 4 { // the meters learn from one round to the next
						runGraph(t, p, graph)
					}
				}
			})
		}
	}
}

func runGraph(t *testing.T, p *Pool, graph []*counting) {
	for _, c := range graph {
		c.ended = false
		var after []*Job
		for _, earlier := range c.after {
			after = append(after, &earlier.job)
		}
		p.Submit(&c.job, after)
	}
	middle := graph[len(graph)/2]
	if p.Wait(&middle.job); !middle.ended {
		t.Error("Wait returned before its job had ended")
	}
	p.Wait(nil)
	for i, c := range graph {
		if !c.ended || c.outOfTurn.Load() {
			t.Errorf("job %d: ended %v, out of turn %v", i, c.ended, c.outOfTurn.Load())
		}
	}
}

func TestAJobKnownToBeSmallRunsBeforeSubmitReturns(t *testing.T) {
	p, c := NewPool(2), &counting{runs: make([]atomic.Int32, 3)}
	defer p.Close()
	c.job.Work, c.job.Meter = c, &Meter{perUnit: time.Microsecond}
	if p.Submit(&c.job, nil); !c.ended || p.started {
		t.Errorf("ended %v, goroutines started %v", c.ended, p.started)
	}
}
