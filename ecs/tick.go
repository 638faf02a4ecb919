package ecs

import (
	"math"
	"slices"
)

// idleTicks remembers that no system can run before a tick, as long as the store's structure stays as it is.
type idleTicks struct{ until, structure uint64 }

// Run advances the world by the given number of ticks. Ticks in which no system would run cost nothing.
//
// It returns an error only in checked mode, after finishing the tick in which a command had to be skipped or a
// placeholder escaped. A panic in a system or job reaches the caller as a [*Panic], once every job has stopped; that
// tick is left half done, its unplayed commands are dropped, and the world is unlocked.
func (w *World) Run(ticks uint64) error {
	w.mustBeUnlocked("Run")
	w.traceProgram()
	store := w.store
	end := store.Tick + min(ticks, math.MaxUint64-store.Tick)
	for store.Tick < end {
		if w.idle.structure != store.Structure || w.idle.until <= store.Tick {
			w.idle = idleTicks{w.nextBusyTick(end), store.Structure}
		}
		if w.idle.until > store.Tick {
			store.Tick = min(end, w.idle.until)
			continue
		}
		err := w.step(nil)
		store.Tick++
		if err != nil {
			return err
		}
	}
	return nil
}

// RunPhases runs the given phases of the current tick, in the world's order, and leaves the tick where it is. That is
// how a paused program shows an edit, and how the phases in [Config].OnDemand are run.
// Commands for the barriers of other phases are played in their turn.
//
// Its errors and panics are those of [World.Run]. It also panics on an unknown phase.
func (w *World) RunPhases(phases ...Phase) error {
	w.mustBeUnlocked("RunPhases")
	for _, name := range phases {
		w.phase(name)
	}
	if len(phases) == 0 {
		return nil
	}
	w.traceProgram()
	return w.step(phases)
}

func (w *World) step(chosen []Phase) error {
	if w.profiling != nil {
		return w.profiling.runPhases(w, chosen)
	}
	return w.runPhases(chosen)
}

// nextBusyTick returns a tick before which no system runs. It is exact if it is before end.
func (w *World) nextBusyTick(end uint64) uint64 {
	next := uint64(math.MaxUint64)
	for _, p := range w.phases {
		if p.onDemand {
			continue
		}
		for s := range w.activeIn(p) {
			if due := s.nextDue(w.store.Tick); due < next && (due >= end || w.mayRun(s)) {
				if next = due; next == w.store.Tick {
					return next
				}
			}
		}
	}
	return next
}

func (s *system) nextDue(tick uint64) uint64 {
	from := max(tick, s.clock.Wake)
	at := s.turn(from)
	wait := s.offset - at
	if at > s.offset {
		wait += s.interval
	}
	if due := from + wait; due >= from {
		return due
	}
	return math.MaxUint64
}

// turn returns tick%interval, without a division where the interval is a power of two.
func (s *system) turn(tick uint64) uint64 {
	if mask := s.interval - 1; s.interval&mask == 0 {
		return tick & mask
	}
	return tick % s.interval
}

// runPhases runs the chosen phases, or with nil all that are not on demand.
func (w *World) runPhases(chosen []Phase) error {
	w.running, w.sequence, w.idle = true, 0, idleTicks{}
	defer w.endTick()
	w.player = player{world: w}
	tick := w.store.Tick
	for _, p := range w.phases {
		start := w.store.Version
		if chosen == nil && !p.onDemand || slices.Contains(chosen, p.name) {
			for s := range w.activeIn(p) {
				if s.turn(tick) == s.offset && tick >= s.clock.Wake && w.mayRun(s) {
					w.update(s)
				}
			}
		}
		if w.sequence == 0 {
			continue // nothing has run yet, so nothing is recorded
		}
		if w.profiling != nil {
			w.profiling.barrier(w, p, start)
		} else {
			w.drain()
			w.barrier(p, start)
		}
	}
	w.running = false
	return w.player.result()
}

// barrier ends a phase that began at the given version. No job may be running.
func (w *World) barrier(p *phase, since uint64) {
	w.stopIfFailed()
	w.trimChannels()
	if w.checked {
		w.checkEscapes(p, since)
	}
	w.playBarrier(p.index, &w.player)
}

func (w *World) update(s *system) {
	w.updating, w.graph.own, s.sleptAt = s, w.graph.own[:0], 0
	s.since, s.version = s.clock.LastRun, w.store.Version
	s.clock.LastRun = s.version
	s.runs++
	w.store.Version++
	for _, q := range s.queries {
		q.filter.Refresh(w.store)
	}
	for _, c := range s.collectors {
		c.empty()
	}
	for _, in := range s.inboxes {
		in.take()
	}
	ws := w.mainWorker()
	ws.enter(s, updateMode, nil)
	w.sequence++
	ws.beginCallback(orderOf(w.sequence, 0), 0)
	if w.profiling != nil {
		w.profiling.update(s, &ws.frame)
	} else {
		s.body.Update(&ws.frame)
	}
	ws.endCallback()
	w.submit(s)
	if w.tracing != nil {
		w.drain()
		w.stopIfFailed()
		w.checkpoint(s, "")
	}
	w.stopIfFailed()
}

// checkEscapes looks for placeholders stored in components by the systems that ran since the given version. It checks only
// those that made placeholders in this run or the one before.
func (w *World) checkEscapes(p *phase, since uint64) {
	for _, s := range p.systems {
		if s.version < since {
			continue
		}
		spawned := s.spawning.Swap(false)
		if spawned || s.spawnedBefore {
			w.player.fail(w.findEscaped(s, &s.access, s.version))
		}
		s.spawnedBefore = spawned
	}
}
