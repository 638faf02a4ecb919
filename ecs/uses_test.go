package ecs_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/borough/borough/ecs"
)

// owned is all that one system has taken.
type owned struct {
	count ecs.Write[Count]
	other ecs.Write[Other]
	items ecs.WriteBuffer[Item]
	score ecs.WriteSingleton[Score]
	list  *ecs.List[int]
	query *ecs.Query
}

func own(s *ecs.Setup) owned {
	count := ecs.Writes[Count](s)
	return owned{
		count, ecs.Writes[Other](s), ecs.WritesBuffer[Item](s), ecs.WritesSingleton[Score](s), ecs.NewList[int](s), s.Query(ecs.All(count)),
	}
}

func waitIf(overlap bool) time.Duration {
	if overlap {
		return waitTimeout
	}
	return 10 * time.Millisecond
}

func TestJobsOfOneSystemOverlapUnlessWhatTheyUseConflicts(t *testing.T) {
	for _, c := range []struct {
		name    string
		declare func(o owned, a, b *ecs.Job)
		overlap bool
	}{
		{"writers of different types", func(o owned, a, b *ecs.Job) { a.Uses(o.count, o.list); b.Uses(o.other, o.items, o.score) }, true},
		{"two readers", func(o owned, a, b *ecs.Job) {
			a.Uses(o.count.Read, o.items.ReadBuffer, o.score.ReadSingleton)
			b.Uses(o.count.Read, o.items.ReadBuffer, o.score.ReadSingleton)
		}, true},
		{"a reader after a writer", func(o owned, a, b *ecs.Job) { a.Uses(o.count); b.Uses(o.count.Read) }, false},
		{"a writer after a reader", func(o owned, a, b *ecs.Job) { a.Uses(o.items.ReadBuffer); b.Uses(o.items) }, false},
		{"users of a singleton", func(o owned, a, b *ecs.Job) { a.Uses(o.score); b.Uses(o.score.ReadSingleton) }, false},
		{"a query that writes", func(o owned, a, b *ecs.Job) { a.Uses(o.query); b.Uses(o.count.Read) }, false},
		{"users of a collector", func(o owned, a, b *ecs.Job) { a.Uses(o.list); b.Uses(o.list) }, false},
		{"one after the other", func(_ owned, a, b *ecs.Job) { b.Uses().After(a.Uses()) }, false},
		{"the first undeclared", func(_ owned, _, b *ecs.Job) { b.Uses() }, false},
		{"the second undeclared", func(_ owned, a, _ *ecs.Job) { a.Uses() }, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, m := newWorld(t, ecs.Config{Workers: 3}), make(meeting)
			var met [2]bool
			w.AddSystem("both", ecs.Update, system(func(s *ecs.Setup) func(*ecs.Frame) {
				a := s.Single(func(*ecs.Task) { met[0] = m.attend(waitIf(c.overlap)) })
				b := s.Single(func(*ecs.Task) { met[1] = m.attend(waitIf(c.overlap)) })
				c.declare(own(s), a, b)
				return func(f *ecs.Frame) { f.Schedule(a, b) }
			}))
			run(t, w, 1)
			equal(t, "met", met, [2]bool{c.overlap, c.overlap})
		})
	}
}

func TestANeighbourWaitsOnlyForTheJobThatUsesItsType(t *testing.T) {
	w, m := newWorld(t, ecs.Config{Workers: 3}), make(meeting)
	spawnCounted(w, 1)
	var met bool
	var seen int
	w.AddSystem("both", ecs.Update, system(func(s *ecs.Setup) func(*ecs.Frame) {
		o := own(s)
		slow := s.Single(func(*ecs.Task) { met = m.attend(waitTimeout) }).Uses(o.other)
		quick := s.Parallel(o.query, func(c *ecs.Chunk) { time.Sleep(nap); o.count.Column(c)[0].N = 7 }).Uses()
		return func(f *ecs.Frame) { f.Schedule(slow, quick) }
	}))
	addJob(w, "neighbour", func(s *ecs.Setup) *ecs.Job {
		count := ecs.Reads[Count](s)
		return s.Parallel(s.Query(ecs.All(count)), func(c *ecs.Chunk) { seen = count.Column(c)[0].N; m.attend(waitTimeout) })
	})
	run(t, w, 1)
	equal(t, "met the slow job", met, true)
	equal(t, "saw the quick one's write", seen, 7)
	mentions(t, w.Schedule(), "job 1: writes ecs_test.Other\n", "job 2: writes ecs_test.Count\n")
}

func TestAJobCannotUseWhatItLeftOut(t *testing.T) {
	for want, use := range map[string]func(owned, *ecs.Task){
		"write ecs_test.Count": func(o owned, t *ecs.Task) { o.count.Edit(t) },
		"read ecs_test.Other":  func(o owned, t *ecs.Task) { o.other.Lookup(t) },
		"read ecs_test.Item":   func(o owned, t *ecs.Task) { o.items.Lookup(t) },
		"read ecs_test.Score":  func(o owned, t *ecs.Task) { o.score.Get(t) },
		"add a write handle":   func(o owned, t *ecs.Task) { o.query.Chunks(t)(func(*ecs.Chunk) bool { return true }) },
		"used a collector":     func(o owned, t *ecs.Task) { o.list.Add(t, 1) },
		"a collector that":     func(o owned, t *ecs.Task) { o.list.Items(t) },
	} {
		w := newWorld(t, ecs.Config{})
		addJob(w, "greedy", func(s *ecs.Setup) *ecs.Job {
			o := own(s)
			return s.Single(func(t *ecs.Task) { o.count.Lookup(t); use(o, t) }).Uses(o.count.Read)
		})
		mentions(t, recovered(func() { _ = w.Run(1) }), "greedy", "job 1", want, "Uses")
	}
}

func TestAJobOverTreesCannotUseWhatItLeftOut(t *testing.T) {
	for want, use := range map[string]func(owned, *ecs.Node){
		"write ecs_test.Other": func(o owned, n *ecs.Node) { o.other.At(n) },
		"read ecs_test.Other":  func(o owned, n *ecs.Node) { o.other.AtParent(n) },
	} {
		w := newWorld(t, ecs.Config{})
		ecs.RegisterRelation[memberOf](w, "memberOf")
		spawnCounted(w, 1)
		addJob(w, "greedy", func(s *ecs.Setup) *ecs.Job {
			o := own(s)
			return s.ParallelTrees(ecs.ReadsRelation[memberOf](s), o.query, func(n *ecs.Node) { o.count.At(n); use(o, n) }).Uses()
		})
		mentions(t, recovered(func() { _ = w.Run(1) }), "greedy", want)
	}
}

func TestUsesAndAfterTakeOnlyTheSystemsOwn(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	foreign := ecs.Reads[Count](w)
	addJob(w, "job", func(s *ecs.Setup) *ecs.Job {
		j := s.Single(func(*ecs.Task) {})
		for _, r := range []ecs.Usable{foreign, ecs.Read[Count]{}, (*ecs.Query)(nil), nil} {
			mentions(t, recovered(func() { j.Uses(r) }), `"job"`, "unset or was taken elsewhere")
		}
		mentions(t, recovered(func() { j.After(nil) }), "nil job")
		return j
	})
}

func TestJobsThatOverlapGiveTheResultOfRunningInOrder(t *testing.T) {
	results := map[string]bool{}
	for _, workers := range []int{0, 1, 2, 16} {
		w := newWorld(t, ecs.Config{Workers: max(1, workers), Checked: true})
		spawnCounted(w, 3*blockRows, ecs.TypeOf[Other](w))
		var totals []int
		w.AddSystem("many", ecs.Update, system(func(s *ecs.Setup) func(*ecs.Frame) {
			o, sum := own(s), ecs.NewSum[int](s)
			count := s.Parallel(o.query, func(c *ecs.Chunk) { o.count.Column(c)[0].N++; o.list.Add(c, c.Len()) })
			other := s.Parallel(s.Query(ecs.All(o.other)), func(c *ecs.Chunk) {
				o.other.Column(c)[1].N++
				sum.Add(c, c.Len())
				c.Commands().Clone(c.Entities()[1])
			})
			slow := s.Single(func(t *ecs.Task) {
				time.Sleep(nap)
				t.SleepUntil(t.Tick() + 5)
				t.Commands().Spawn(o.count.Of(Count{o.list.Len(t)}))
			})
			quick := s.Single(func(t *ecs.Task) { t.SleepUntil(t.Tick() + 2); t.Commands().Spawn(o.count) })
			if workers > 0 {
				count.Uses(o.list)
				other.Uses(sum)
				slow.Uses(o.list)
				quick.Uses()
			}
			return func(f *ecs.Frame) {
				f.Schedule(count, other, slow, quick)
				totals = append(totals, sum.Total(f), o.list.Len(f))
			}
		}))
		run(t, w, 10)
		equal(t, "figures", len(totals), 10)
		results[fmt.Sprint(w.Hash(), totals)] = true
	}
	equal(t, "different results", len(results), 1)
}

func TestAJobCannotBeScheduledLaterThanOneThatIsToFollowIt(t *testing.T) {
	for order, refused := range map[string]bool{"ab": false, "b": false, "aba": false, "ba": true, "bba": true} {
		w := newWorld(t, ecs.Config{})
		w.AddSystem("pair", ecs.Update, system(func(s *ecs.Setup) func(*ecs.Frame) {
			a := s.Single(func(*ecs.Task) {}).Uses()
			jobs := map[rune]*ecs.Job{'a': a, 'b': s.Single(func(*ecs.Task) {}).Uses().After(a)}
			return func(f *ecs.Frame) {
				f.Schedule(convert([]rune(order), func(name rune) *ecs.Job { return jobs[name] })...)
			}
		}))
		mentions(t, w.Schedule(), "job 1: uses no type\n", "job 2: after job 1\n")
		if got := recovered(func() { run(t, w, 2) }); refused {
			mentions(t, got, "pair", "job 1 was scheduled later", "After")
		} else {
			equal(t, order, got, nil)
		}
	}
}

func TestTheScheduleListsNoWaitOverWhatNoJobUses(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	addJob(w, "first", func(s *ecs.Setup) *ecs.Job {
		o := own(s)
		return s.Single(func(*ecs.Task) {}).Uses(o.count.Read, o.other)
	})
	addJob(w, "second", func(s *ecs.Setup) *ecs.Job {
		o := own(s)
		return s.Single(func(*ecs.Task) {}).Uses(o.count.Read, o.other.Read, o.items)
	})
	equal(t, "waits", w.Schedule()[1].Waits, []ecs.Wait{{System: "first", Type: "ecs_test.Other", Writes: true}})
	mentions(t, w.Schedule(), "job 1: reads ecs_test.Count; writes ecs_test.Other\n")
}

func TestAJobThatIsScheduledManyTimesWaitsOnlyForItsLatestRun(t *testing.T) {
	w, gate, waits := newWorld(t, ecs.Config{Workers: 2}), make(chan struct{}), 0
	w.AddSystem("passes", ecs.Update, system(func(s *ecs.Setup) func(*ecs.Frame) {
		pass := s.Single(func(*ecs.Task) { <-gate }).Uses()
		return func(f *ecs.Frame) { f.Schedule(slices.Repeat([]*ecs.Job{pass}, 100)...) }
	}))
	w.AddSystem("open", ecs.Update, system(func(*ecs.Setup) func(*ecs.Frame) {
		return func(*ecs.Frame) { waits = w.Predecessors(); close(gate) }
	}))
	run(t, w, 1)
	equal(t, "jobs waited for", waits, 1)
}
