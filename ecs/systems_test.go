package ecs_test

import (
	"math"
	"strings"
	"testing"

	"github.com/borough/borough/ecs"
)

// logging returns a system that appends a word to log whenever it runs.
func logging(log *[]string, word string) ecs.System {
	return system(func(*ecs.Setup) func(*ecs.Frame) { return func(*ecs.Frame) { *log = append(*log, word) } })
}

// addTimed adds a system that is set up as given, and returns the ticks in which it has run.
func addTimed(w *ecs.World, name string, setUp func(*ecs.Setup)) *[]uint64 {
	var ticks []uint64
	w.AddSystem(name, ecs.Update, system(func(s *ecs.Setup) func(*ecs.Frame) {
		setUp(s)
		return func(f *ecs.Frame) { ticks = append(ticks, f.Tick()) }
	}))
	return &ticks
}

func TestSystemsRunByPhaseThenAsPlaced(t *testing.T) {
	w := newWorld(t, ecs.Config{Phases: testPhases})
	var log []string
	add := func(name string, in ecs.Phase, place ...ecs.Place) {
		w.AddSystem(name, in, logging(&log, name), place...)
	}
	add("z", "second")
	add("b", "first")
	add("e", "first")
	add("a", "first", ecs.Before("b"))
	add("c", "first", ecs.After("b"))
	add("d", "first", ecs.After("b"))
	add("off", "first")
	w.SetEnabled("off", false)
	w.ReplaceSystem("e", logging(&log, "E"))
	run(t, w, 1)
	equal(t, "order", strings.Join(log, " "), "a b c d E z")
}

func TestChosenPhasesRunWithoutAdvancingTheTick(t *testing.T) {
	w := newWorld(t, ecs.Config{Phases: testPhases})
	var log []string
	w.AddSystem("late", "second", logging(&log, "late"))
	w.AddSystem("preview", "first", system(func(s *ecs.Setup) func(*ecs.Frame) {
		later := s.Barrier("second")
		return func(f *ecs.Frame) { later.Commands(f).Spawn() }
	}))
	equal(t, "error", w.RunPhases("first"), nil)
	equal(t, "tick, entities and other runs", []int{int(w.Tick()), w.Len(), len(log)}, []int{0, 1, 0})
}

func TestAnIntervalKeepsItsOffset(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	ticks := addTimed(w, "slow", func(s *ecs.Setup) { s.EveryAt(8, 3) })
	run(t, w, 3)
	run(t, w, 17)
	equal(t, "ticks", *ticks, []uint64{3, 11, 19})
}

func TestADefaultOffsetDependsOnTheNameAlone(t *testing.T) {
	every := func(s *ecs.Setup) { s.Every(1024) }
	alone, crowded := newWorld(t, ecs.Config{}), newWorld(t, ecs.Config{})
	neighbour := addTimed(crowded, "neighbour", every)
	a, b := addTimed(alone, "slow", every), addTimed(crowded, "slow", every)
	run(t, alone, 1024)
	run(t, crowded, 1024)
	equal(t, "alone, in company, and the neighbour", [][]uint64{*a, *b, *neighbour}, [][]uint64{{418}, {418}, {435}})
}

func TestASleeperWakesAtItsNextDueTickOrWhenWoken(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	var ticks []uint64
	addJob(w, "sleeper", func(s *ecs.Setup) *ecs.Job {
		s.EveryAt(2, 0)
		return s.Single(func(t *ecs.Task) {
			ticks = append(ticks, t.Tick())
			t.SleepUntil(t.Tick() + 5)
		})
	})
	run(t, w, 8)
	w.Wake("sleeper")
	run(t, w, 1)
	equal(t, "ticks", ticks, []uint64{0, 6, 8})
}

func TestIdleTicksAreSkipped(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	rare := addTimed(w, "rare", func(s *ecs.Setup) { s.EveryAt(1<<60, 7) })
	addTimed(w, "unsatisfied", func(s *ecs.Setup) { s.Require(s.Query(ecs.With[Count]())) })
	w.AddSystem("asleep", ecs.Update, system(func(*ecs.Setup) func(*ecs.Frame) {
		return func(f *ecs.Frame) { f.SleepUntil(math.MaxUint64) }
	}))
	run(t, w, 1<<61) // would never end tick by tick
	equal(t, "ticks", append(*rare, w.Tick()), []uint64{7, 1<<60 + 7, 1 << 61})
}

func TestSkippingTicksChangesNoResult(t *testing.T) {
	build := func() *ecs.World {
		w := newWorld(t, ecs.Config{})
		addJob(w, "sow", func(s *ecs.Setup) *ecs.Job {
			s.EveryAt(16, 5)
			count := ecs.TypeOf[Count](s)
			return s.Single(func(t *ecs.Task) { count.Add(t.Commands(), t.Commands().Spawn(), Count{int(t.Tick())}) })
		})
		addJob(w, "reap", func(s *ecs.Setup) *ecs.Job {
			s.EveryAt(4, 0)
			other := ecs.TypeOf[Other](s)
			return s.Parallel(s.Query(ecs.With[Count](), ecs.Without[Other]()), func(c *ecs.Chunk) {
				other.AddEach(c.Commands(), c.Entities(), Other{int(c.Tick())})
			})
		})
		return w
	}
	skipping, busy := build(), build()
	addTimed(busy, "every tick", func(*ecs.Setup) {})
	run(t, skipping, 100)
	run(t, busy, 100)
	equal(t, "entities", skipping.Len(), 6)
	equal(t, "hash", skipping.Hash(), busy.Hash())
}

func TestRequireNeedsAllAndRequireAnyNeedsOne(t *testing.T) {
	inBothStorages(t, func(t *testing.T, options ...ecs.TypeOption) {
		w := newWorld(t, ecs.Config{})
		ecs.Register[Count](w, "count", options...)
		conditions := func(s *ecs.Setup) []ecs.Condition {
			// The change filter would let nothing through on a second run.
			return []ecs.Condition{s.Query(ecs.Changed(ecs.Reads[Count](s))), ecs.SingletonOf[Score](s)}
		}
		all := addTimed(w, "all", func(s *ecs.Setup) { s.Require(conditions(s)...) })
		one := addTimed(w, "one", func(s *ecs.Setup) { s.RequireAny(conditions(s)...) })
		run(t, w, 1)
		e := spawnCounted(w, 1)[0]
		run(t, w, 1)
		ecs.SingletonOf[Score](w).Set(w, Score{})
		run(t, w, 2)
		ecs.TypeOf[Count](w).Remove(w, e)
		run(t, w, 1)
		equal(t, "Require", *all, []uint64{2, 3})
		equal(t, "RequireAny", *one, []uint64{1, 2, 3, 4})
	})
}

func TestALongIdleSystemNoticesAChangeAtOnce(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	addTimed(w, "every tick", func(*ecs.Setup) {})
	waiting := addTimed(w, "waiting", func(s *ecs.Setup) { s.Require(s.Query(ecs.With[Count]())) })
	off := addTimed(w, "off", func(*ecs.Setup) {})
	w.SetEnabled("off", false)
	run(t, w, 100)
	w.SetEnabled("off", true)
	run(t, w, 1)
	w.SetEnabled("off", false)
	run(t, w, 99)
	spawnCounted(w, 1)
	run(t, w, 1)
	equal(t, "ticks", [][]uint64{*off, *waiting}, [][]uint64{{100}, {200}})
}

func TestARequirementMetAtABarrierHoldsInTheSameTick(t *testing.T) {
	w := newWorld(t, ecs.Config{Phases: []ecs.Phase{"early", ecs.Update}})
	w.AddSystem("sow", "early", system(func(s *ecs.Setup) func(*ecs.Frame) {
		s.EveryAt(8, 2)
		count := ecs.TypeOf[Count](s)
		return func(f *ecs.Frame) { f.Commands().Spawn(count) }
	}))
	ticks := addTimed(w, "reap", func(s *ecs.Setup) { s.Require(s.Query(ecs.With[Count]())) })
	run(t, w, 4)
	equal(t, "ticks", *ticks, []uint64{2, 3})
}
