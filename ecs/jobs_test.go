package ecs_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/borough/borough/ecs"
)

// waitTimeout bounds a wait for something that must happen. It is reached only by a failing test.
const waitTimeout = 20 * time.Second

// meeting lets callers find out whether another was running at the same time.
type meeting chan struct{}

func (m meeting) attend(wait time.Duration) bool {
	select {
	case m <- struct{}{}:
	case <-m:
	case <-time.After(wait):
		return false
	}
	return true
}

func TestJobsOverlapUnlessOneWritesWhatTheOtherUses(t *testing.T) {
	reads, writes := func(s *ecs.Setup) { ecs.Reads[Count](s) }, func(s *ecs.Setup) { ecs.Writes[Count](s) }
	for _, c := range []struct {
		name          string
		first, second func(*ecs.Setup)
		overlap       bool
	}{
		{"two readers", reads, reads, true},
		{"writers of different types", writes, func(s *ecs.Setup) { ecs.Writes[Other](s) }, true},
		{"a writer and a test of presence", writes, func(s *ecs.Setup) { s.Query(ecs.All(ecs.TypeOf[Count](s))) }, true},
		{"a reader after a writer", writes, reads, false},
		{"a writer after a reader", reads, writes, false},
		{"two writers", writes, writes, false},
		{"a change filter after a writer", writes, func(s *ecs.Setup) { s.Query(ecs.Changed(ecs.TypeOf[Count](s))) }, false},
		{"users of a buffer", func(s *ecs.Setup) { ecs.WritesBuffer[Item](s) }, func(s *ecs.Setup) { ecs.ReadsBuffer[Item](s) }, false},
		{"users of a singleton", func(s *ecs.Setup) { ecs.ReadsSingleton[Score](s) }, func(s *ecs.Setup) { ecs.WritesSingleton[Score](s) }, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, m, wait := newWorld(t, ecs.Config{Workers: 3}), make(meeting), 10*time.Millisecond
			if c.overlap {
				wait = waitTimeout
			}
			var met [2]bool
			for i, declare := range []func(*ecs.Setup){c.first, c.second} {
				addJob(w, fmt.Sprint(i), func(s *ecs.Setup) *ecs.Job {
					declare(s)
					return s.Single(func(*ecs.Task) { met[i] = m.attend(wait) })
				})
			}
			run(t, w, 1)
			equal(t, "met", met, [2]bool{c.overlap, c.overlap})
		})
	}
}

func TestTheBlocksOfOneJobRunAtOnce(t *testing.T) {
	w, m := newWorld(t, ecs.Config{Workers: 2}), make(meeting)
	spawnCounted(w, 2*blockRows)
	var met atomic.Int32
	addJob(w, "meet", func(s *ecs.Setup) *ecs.Job {
		return s.Parallel(s.Query(), func(*ecs.Chunk) {
			if m.attend(waitTimeout) {
				met.Add(1)
			}
		})
	})
	run(t, w, 1)
	equal(t, "chunks that met", met.Load(), 2)
}

func TestUpdateWaitsForTheDataThatItReads(t *testing.T) {
	w := newWorld(t, ecs.Config{Workers: 2})
	e := spawnCounted(w, 1)[0]
	slowly := func(s *ecs.Setup) *ecs.Job {
		count := ecs.Writes[Count](s)
		return s.Single(func(t *ecs.Task) {
			time.Sleep(2 * time.Millisecond)
			count.Edit(t).Get(e).N++
		})
	}
	addJob(w, "write", slowly)
	var seen []int
	w.AddSystem("read", ecs.Update, system(func(s *ecs.Setup) func(*ecs.Frame) {
		count, own := ecs.Reads[Count](s), slowly(s)
		return func(f *ecs.Frame) {
			before, _ := count.Lookup(f).Get(e)
			f.Schedule(own, own)
			after, _ := count.Lookup(f).Get(e)
			seen = []int{before.N, after.N}
		}
	}))
	run(t, w, 1)
	equal(t, "before and after its own jobs", seen, []int{1, 3})
}

func TestARangeIsCoveredOnceInSpansOfItsGrain(t *testing.T) {
	for n, want := range map[int][][2]int{-1: nil, 0: nil, 4: {{0, 4}}, 9: {{0, 4}, {4, 8}, {8, 9}}} {
		w := newWorld(t, ecs.Config{Workers: 3})
		var spans *ecs.List[[2]int]
		addJob(w, "range", func(s *ecs.Setup) *ecs.Job {
			spans = ecs.NewList[[2]int](s)
			return s.ParallelRange(func(ecs.Context) int { return n }, 4, func(r *ecs.Span) { spans.Add(r, [2]int{r.First, r.End}) })
		})
		run(t, w, 1)
		equal(t, fmt.Sprint("spans of ", n), spans.Items(w), want)
	}
}

func TestCollectorsMergeInRowOrderAndEmptyAtEachRun(t *testing.T) {
	const n = 5000
	w := newWorld(t, ecs.Config{Workers: 4})
	spawnCounted(w, n)
	var list *ecs.List[int]
	var firsts *ecs.Map[int, int]
	var sum *ecs.Sum[int]
	addJob(w, "collect", func(s *ecs.Setup) *ecs.Job {
		count := ecs.Reads[Count](s)
		list, firsts, sum = ecs.NewList[int](s), ecs.NewMap[int, int](s), ecs.NewSum[int](s)
		return s.Parallel(s.Query(ecs.All(count)), func(c *ecs.Chunk) {
			runtime.Gosched()
			for _, v := range count.Column(c) {
				list.Add(c, v.N)
				firsts.Put(c, 2-v.N/2000, v.N)
				sum.Add(c, v.N)
			}
		})
	})
	run(t, w, 3)
	equal(t, "the list is whole and in order", list.Len(w) == n && slices.IsSorted(list.Items(w)), true)
	equal(t, "sum", sum.Total(w), n*(n-1)/2)
	var pairs [][2]int
	for key, v := range firsts.All(w) {
		pairs = append(pairs, [2]int{key, v})
	}
	equal(t, "first values", pairs, [][2]int{{2, 0}, {1, 2000}, {0, 4000}})
	equal(t, "keys", []bool{firsts.Has(w, 2), firsts.Has(w, 3), firsts.Len(w) == 3}, []bool{true, false, true})
}

func TestEachWorkerHasItsOwnScratch(t *testing.T) {
	w, m := newWorld(t, ecs.Config{Workers: 2}), make(meeting)
	var used [2]*int
	addJob(w, "scratch", func(s *ecs.Setup) *ecs.Job {
		scratch := ecs.NewScratch[int](s)
		return s.ParallelRange(func(ecs.Context) int { return 2 }, 1, func(r *ecs.Span) {
			used[r.First] = scratch.Get(r)
			m.attend(waitTimeout)
		})
	})
	run(t, w, 1)
	equal(t, "shared", used[0] == used[1], false)
}

var errBroken = errors.New("broken")

func breakDown() { panic(errBroken) }

func TestAPanicInAJobReachesTheCallerOnceAndLeavesTheWorldUsable(t *testing.T) {
	for _, workers := range []int{1, 2, 16} {
		w := newWorld(t, ecs.Config{Workers: workers})
		spawnCounted(w, 5000)
		addJob(w, "faulty", func(s *ecs.Setup) *ecs.Job {
			return s.Parallel(s.Query(ecs.All(ecs.Writes[Count](s))), func(c *ecs.Chunk) {
				c.Commands().Spawn()
				breakDown()
			})
		})
		var followed atomic.Int32
		addJob(w, "follower", func(s *ecs.Setup) *ecs.Job {
			ecs.Reads[Count](s)
			return s.Single(func(*ecs.Task) { followed.Add(1) })
		})

		p, _ := recovered(func() { run(t, w, 1) }).(*ecs.Panic)
		if p == nil || p.System != "faulty" || !errors.Is(p, errBroken) || !strings.Contains(string(p.Stack), "breakDown") {
			t.Fatalf("on %d workers the panic was %v", workers, p)
		}
		w.SetEnabled("faulty", false)
		run(t, w, 1)
		equal(t, "entities, and runs of the follower", []int{w.Len(), int(followed.Load())}, []int{5000, 1})
	}
}

func TestAPanicInUpdateWaitsForRunningJobs(t *testing.T) {
	w := newWorld(t, ecs.Config{Workers: 2})
	ended := false
	addJob(w, "slow", func(s *ecs.Setup) *ecs.Job {
		return s.Single(func(*ecs.Task) {
			time.Sleep(2 * time.Millisecond)
			ended = true
		})
	})
	w.AddSystem("faulty", ecs.Update, system(func(*ecs.Setup) func(*ecs.Frame) { return func(*ecs.Frame) { breakDown() } }))
	mentions(t, recovered(func() { run(t, w, 1) }), `system "faulty"`, "broken")
	equal(t, "the job had ended", ended, true)
}

func TestGoexitInAJobEndsTheTickWithoutHanging(t *testing.T) {
	for _, workers := range []int{1, 2, 16} {
		w := newWorld(t, ecs.Config{Workers: workers})
		spawnCounted(w, 5000)
		addJob(w, "quitter", func(s *ecs.Setup) *ecs.Job { return s.Parallel(s.Query(), func(*ecs.Chunk) { runtime.Goexit() }) })
		for range 20 {
			// The caller is a worker too. If it is the one to exit, there is nobody left to tell.
			ended := make(chan any)
			go func() {
				defer func() { ended <- recover() }()
				t.Error("Run returned ", w.Run(1))
			}()
			if p := <-ended; p != nil {
				mentions(t, p, `system "quitter"`, "Goexit")
			}
		}
		w.SetEnabled("quitter", false)
		w.Spawn()
		run(t, w, 1)
	}
}

// workerStates returns what each of the pools' goroutines is doing, such as "sync.Cond.Wait".
func workerStates() (states []string) {
	stacks := make([]byte, 1<<20)
	for stack := range strings.SplitSeq(string(stacks[:runtime.Stack(stacks, true)]), "\n\n") {
		if strings.Contains(stack, "jobs.(*Pool).runWorker") {
			states = append(states, stack[strings.Index(stack, "[")+1:strings.Index(stack, "]")])
		}
	}
	return states
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond) {
		if time.Since(start) > waitTimeout {
			t.Fatalf("%s: the workers are %q", what, workerStates())
		}
	}
}

func TestIdleWorkersParkAndCloseEndsThem(t *testing.T) {
	w := newWorld(t, ecs.Config{Workers: 16})
	runs := 0
	addJob(w, "work", func(s *ecs.Setup) *ecs.Job { return s.Single(func(*ecs.Task) { runs++ }) })
	run(t, w, 3)
	eventually(t, "idle", func() bool { return slices.Equal(workerStates(), slices.Repeat([]string{"sync.Cond.Wait"}, 15)) })
	w.Close()
	run(t, w, 3)
	eventually(t, "closed", func() bool { return len(workerStates()) == 0 })
	equal(t, "runs", runs, 6)
}

func TestAColumnThatWasReadInEarlierBlocksIsStillCheckedAndStamped(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	spawnCounted(w, 3*blockRows)
	spawnCounted(w, 2*blockRows, ecs.TypeOf[Other](w))
	count := ecs.Writes[Count](w)
	changed := w.Query(ecs.All(count.Read), ecs.Changed(count))
	firsts := func() (found []int) {
		for c := range changed.Chunks(w) {
			found = append(found, count.Read.Column(c)[0].N)
		}
		return found
	}
	equal(t, "at first", firsts(), []int{0, 1024, 2048, 0, 1024})
	for c := range w.Query(ecs.All(count)).Chunks(w) {
		if count.Read.Column(c)[0].N > 0 {
			count.Column(c)[0].N++
		}
	}
	equal(t, "written", firsts(), []int{1025, 2049, 1025})
	mentions(t, recovered(func() {
		for c := range w.Query(ecs.All(count.Read)).Chunks(w) {
			count.Read.Column(c)
			count.Column(c)
		}
	}), "a write handle")
}
