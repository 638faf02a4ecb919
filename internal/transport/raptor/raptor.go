package raptor

import "github.com/borough/borough/town"

// Day is the length of one. Every time here is in seconds, and a moment counts from some midnight, so it may be negative or past Day.
const Day = 24 * 60 * 60

// MostRides bounds those of a journey.
const MostRides = 4

// Walk is the time between some place and a stop.
type Walk struct{ Stop, Seconds int32 }

// Spec describes a Timetable, which keeps its slices.
type Spec struct {
	// Stops holds their positions, which serve only to speed up searches.
	Stops []town.Point
	// Patterns all have Timings, whose first time need not be zero. One may have no runs, and its runs may overtake each other.
	Patterns []town.Pattern
	// Changes lists for each stop where a rider who gets off there may get on, itself included, and the least time between the two.
	// They need not be symmetric or transitive, and a journey never takes two in a row.
	Changes [][]Walk
	// ChangePenalty is what each change counts for beside its time. Neither it nor any walk is negative.
	ChangePenalty int32
}

// Query asks for the best journey: the one of least Cost, and of those one with the fewest rides.
type Query struct {
	// From and To are the stops at which it may get on first and off last. Neither lists a stop twice.
	From, To []Walk
	// At is when the rider is ready to leave, or with ArriveBy when they must be there. It is from 0 up to Day.
	At       int32
	ArriveBy bool
	// Limit is the greatest Cost, and at most a quarter of a day.
	Limit int32
}

// Ride is a part of a journey on one vehicle.
type Ride struct {
	// Pattern is an index into Spec.Patterns, and Board and Alight are indexes into its Calls.
	Pattern, Board, Alight int32
	Departs, Arrives       int32
}

// Journey has one ride or more. It waits at the door and not on the way, as far as later runs of the same patterns allow (with
// ArriveBy, earlier ones).
type Journey struct {
	// Leaves and Arrives are at the doors.
	Leaves, Arrives int32
	// Cost is the time from the query's At to Arrives, or with ArriveBy from Leaves to At, and the penalty for its changes.
	Cost  int32
	Count int32
	Rides [MostRides]Ride
}
