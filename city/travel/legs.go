package travel

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/internal/transport/routing"
)

// leg returns one trip by a mode at free flow. Its cost is that of a drive.
func (r *rides) leg(mode Mode, who Traveller, a, b routing.Anchor) (takes core.Duration, metres int32, cost routing.Cost, ok bool) {
	r.who, r.search.Pupil = who, who == Pupil
	if !mode.OnPaths() {
		return r.one(a, b)
	}
	longest := r.longest(mode)
	r.search.Rough = mode == Cycling
	length, ok := r.search.Walk(a, b, routing.Cost(longest))
	r.search.Rough = false
	var trip roads.Trip
	switch {
	case ok:
		trip = r.network.Trip(r.search, routing.Foot, a, b, nil, length)
	case r.network.ToPiers(a.Point, b.Point) <= longest: // a ferry does not count towards the longest way
		trip, ok = r.network.Sail(r.search, a, b, nil, core.Minutes(longestSailing))
		ok = ok && int64(trip.Ashore()) <= longest
	}
	return r.pathTime(mode, who, trip), roads.Metres(int64(trip.Ashore())), 0, ok
}

// longestSailing is in minutes, and beyond any trip that someone makes daily.
const longestSailing = 4 * 60

// paces is the rules that say how far and how fast people go under their own power.
type paces struct {
	rules *core.TravelRules
	modes *ModeRules
}

// longest is in centimetres.
func (p paces) longest(mode Mode) int64 {
	if mode == Cycling {
		return int64(p.modes.LongestCycle) * 100
	}
	return int64(p.rules.LongestWalk) * 100
}

// fastest returns, in metres a minute, a pace that nobody beats who goes by the mode.
func (p paces) fastest(mode Mode) int32 {
	if mode == Cycling {
		return p.modes.CycleSpeed
	}
	return max(p.rules.WalkSpeed, p.rules.PupilWalkSpeed)
}

func (p paces) pathTime(mode Mode, who Traveller, trip roads.Trip) core.Duration {
	if mode == Cycling {
		return core.Minutes(p.modes.CycleMinutes) + trip.WalkTime(p.modes.CycleSpeed)
	}
	return trip.WalkTime(who.pace(p.rules))
}

// delayAt returns what a drive is expected to lose at a time of day. That is what it would on a usual morning, or after noon
// what the way back would, in proportion to the last day's delays at that hour.
func (r *rides) delayAt(a, b routing.Anchor, timeOfDay core.Duration) core.Duration {
	const worthAThought = 20 // percent
	hour := int(timeOfDay&(core.TicksPerDay-1)) * 24 / core.TicksPerDay
	if r.traffic == nil || r.traffic.Busy[hour] < worthAThought {
		return 0
	}
	if hour >= 12 {
		a, b = b, a
	}
	free, _ := r.search.Drive(a, b)
	return r.delay(a, b, free) * core.Duration(r.traffic.Busy[hour]) / 100
}
