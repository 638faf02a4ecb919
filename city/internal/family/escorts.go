package family

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/timetable"
	"github.com/borough/borough/city/travel"
)

// Escort is a grown-up who can go with a child, to school or from it.
type Escort struct {
	// Member is an index into the family's.
	Member int
	// Out is from when they leave home until they are back. OnTheWay says that they go on to their own school or job instead.
	Out      timetable.Window
	OnTheWay bool
}

// Taker returns someone who can take a child to school by a mode of their own, given how long the child's trip is.
func (f *Family) Taker(child *Member, mode travel.Mode, takes core.Duration) (Escort, bool) {
	const earliest = core.TicksPerDay / 24 // before they would have left anyway
	opens := child.Duty.Start + child.Duty.Journey.Out - child.Duty.Journey.Delay
	out := timetable.Window{Start: (opens - takes) &^ (core.TicksPerStep - 1), Length: 2*takes + core.Minutes(5)}
	for i := range f.Members {
		m := &f.Members[i]
		if sooner := m.Duty.Start - out.Start; m.canEscort(mode) && m.Duty.Length > 0 && m.Duty.Journey.Mode == mode && !m.Duty.Journey.Blocked &&
			sooner > 0 && sooner <= earliest && len(m.Booked) == 0 {
			return Escort{i, timetable.Window{Start: out.Start, Length: sooner}, true}, true
		}
	}
	return f.freeEscort(mode, out)
}

// Fetcher returns someone who can fetch a child from school.
func (f *Family) Fetcher(child *Member, mode travel.Mode) (Escort, bool) {
	takes := child.Duty.Journey.Out
	return f.freeEscort(mode, timetable.Window{Start: child.Duty.End() - takes - core.TicksPerStep, Length: 2*takes + core.Minutes(5)})
}

func (f *Family) freeEscort(mode travel.Mode, out timetable.Window) (Escort, bool) {
	for i := range f.Members {
		// Someone who works by day gets up for it, but a night worker does not.
		if m := &f.Members[i]; m.canEscort(mode) && m.Free(out) && (!m.Duty.Night || !out.Overlaps(m.Sleep)) {
			return Escort{Member: i, Out: out}, true
		}
	}
	return Escort{}, false
}

func (m *Member) canEscort(mode travel.Mode) bool {
	return !m.Self.Dependant && m.Traveller() == travel.Adult &&
		(mode == travel.Walking || mode == travel.Cycling && m.Wheels.Bicycle || mode == travel.Driving && m.Wheels.Keys)
}
