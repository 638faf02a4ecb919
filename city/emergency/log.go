package emergency

import (
	"fmt"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/town"
)

// Log is the singleton that holds every disaster so far, oldest first. It is absent until the first.
type Log struct{ Records []Record }

// Record is a disaster, and what became of those whom it endangered.
type Record struct {
	Disaster
	Warned core.Tick
	State  State
	// Fates has one for everyone who was in the zone at the warning, in the order of their ids.
	Fates []Fate
}

// Impact returns when the disaster strikes.
func (r *Record) Impact() core.Tick { return r.Warned.Add(r.Warning) }

// AllClear returns when it is over.
func (r *Record) AllClear() core.Tick { return r.Impact().Add(r.Duration) }

// State is how far a disaster has got.
type State uint8

// The states of a disaster, in order. Their numbers are stored in saves.
const (
	Announced State = iota // started, and no tick has run since
	Warned
	Struck
	Over
)

// String returns the name that a summary gives the state.
func (s State) String() string { return name(s, "announced", "warned", "struck", "over") }

// Fate is what became of one person in one disaster.
type Fate struct {
	Citizen town.ID
	// Shelter is where they were last given a place, if the outcome is Sheltered.
	Shelter town.ID
	// From is where the warning found them.
	From town.Point
	// Took is the time from the warning until they were out of the zone, if the outcome is Sheltered or LeftZone.
	Took    core.Duration
	Outcome Outcome
	Reason  Reason
	ByBus   bool
}

// Safe reports whether they have got out of the zone.
func (f Fate) Safe() bool { return f.Outcome == Sheltered || f.Outcome == LeftZone }

// Outcome is where an evacuation has left someone.
type Outcome uint8

// The outcomes. Their numbers are stored in saves.
const (
	InZone    Outcome = iota // only before the impact
	Sheltered                // out of the zone, and in a shelter or on the way to a place kept in one
	LeftZone                 // out of the zone, with no shelter
	Stranded                 // in the zone at the impact
)

// String returns the name that tables give the outcome.
func (o Outcome) String() string { return name(o, "in_zone", "sheltered", "left_zone", "stranded") }

// Reason is why someone was stranded.
type Reason uint8

// The reasons. Their numbers are stored in saves.
const (
	NoReason     Reason = iota
	HeardTooLate        // had not set out, or asked for a bus
	TooFar              // was on the way out
	NoBus               // was waiting for one
	NoRoute             // had no open road or path out
)

// String returns the name that tables give the reason, which is empty for NoReason.
func (r Reason) String() string {
	return name(r, "", "heard_too_late", "too_far", "no_bus", "no_route")
}

func name[N ~uint8](n N, names ...string) string {
	if int(n) < len(names) {
		return names[n]
	}
	return fmt.Sprintf("unknown_%d", uint8(n))
}
