package ecs

import (
	"iter"
	"math/bits"
	"slices"
)

// A system whose requirements fail is idle, and costs a tick nothing. It is roused, to have them tested again, only by a
// change that could make them hold.

// rouseAll numbers the systems and rouses them. Each phase's numbers start a word of World.active.
func (w *World) rouseAll() {
	w.store.Structure++
	words := 0
	for _, p := range w.phases {
		p.firstWord = words
		words += (len(p.systems) + 63) / 64
	}
	// Systems are never taken away, so the numbers that signals still hold stay within the words.
	w.active = slices.Grow(w.active[:0], words)[:words]
	w.alarm.Wake(w.active)
	for _, p := range w.phases {
		for i, s := range p.systems {
			s.number = p.firstWord*64 + i
			w.active[s.number/64] |= 1 << (i % 64)
		}
	}
}

// activeIn returns, in order, the phase's systems that are not idle.
func (w *World) activeIn(p *phase) iter.Seq[*system] {
	return func(yield func(*system) bool) {
		if w.alarm.Ringing() {
			w.alarm.Wake(w.active)
		}
		for first := 0; first < len(p.systems); first += 64 {
			for word := w.active[p.firstWord+first/64]; word != 0; word &= word - 1 {
				// A signal may hold a number from before a system was added.
				if i := first + bits.TrailingZeros64(word); i < len(p.systems) && !yield(p.systems[i]) {
					return
				}
			}
		}
	}
}

// mayRun reports whether a system is enabled and its requirements hold, and otherwise makes it idle.
func (w *World) mayRun(s *system) bool {
	return s.heldAt == w.store.Structure+1 || w.testRequirements(s)
}

func (w *World) testRequirements(s *system) bool {
	var failed []Condition
	if !s.disabled {
		i := slices.IndexFunc(s.requires, func(anyOf []Condition) bool { return !slices.ContainsFunc(anyOf, Condition.holds) })
		if i < 0 {
			s.heldAt = w.store.Structure + 1
			return true
		}
		failed = s.requires[i]
	}
	w.alarm.Wake(w.active)
	w.active[s.number/64] &^= 1 << (s.number % 64)
	for _, c := range failed {
		c.rouses(s.number)
	}
	return false
}
