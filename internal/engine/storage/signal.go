package storage

// Signal tells its waiters of the next change to something, and then forgets them. With no waiter it costs a change one test.
type Signal struct {
	// alarm is nil unless there is a waiter.
	alarm *Alarm
	// next is the signal that fired before this one.
	next *Signal
	// waiters has a bit for each.
	waiters []uint64
}

// Alarm gathers the signals that have fired. Its waiters are numbers, which mean something only to its owner.
type Alarm struct{ fired *Signal }

// Fire follows a change.
func (g *Signal) Fire() {
	if a := g.alarm; a != nil {
		g.alarm, g.next, a.fired = nil, a.fired, g
	}
}

// Wait has the signal's next firing wake a waiter. The alarm must not be ringing.
func (a *Alarm) Wait(g *Signal, waiter int) {
	g.alarm, g.waiters = a, extendTo(g.waiters, uint32(waiter/64))
	g.waiters[waiter/64] |= 1 << (waiter % 64)
}

// Ringing reports whether a signal has fired since the last call of Wake.
func (a *Alarm) Ringing() bool { return a.fired != nil }

// Wake sets the bit of each waiter whose signal has fired.
func (a *Alarm) Wake(awake []uint64) {
	for ; a.fired != nil; a.fired = a.fired.next {
		for w, word := range a.fired.waiters {
			awake[w] |= word
		}
		clear(a.fired.waiters)
	}
}

// WaitForMatch has a waiter woken by any change that could give a filter that matches nothing its first row.
func (s *Store) WaitForMatch(f *Filter, a *Alarm, waiter int) {
	if f.possible() {
		a.Wait(&s.newTable, waiter)
		for i := range f.Matches {
			a.Wait(&f.Matches[i].Table.changed, waiter)
		}
		return
	}
	for i := range f.Clauses {
		for _, types := range [][]*Type{f.Clauses[i].All, f.Clauses[i].Any} {
			for _, t := range types {
				if t.InPlace && t.Count == 0 {
					a.Wait(&t.Gained, waiter)
				}
			}
		}
	}
}
