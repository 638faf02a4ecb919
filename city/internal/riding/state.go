// Package riding runs the vehicles of public transport, and takes riders from door to door on them.
//
// Travel plans a journey and sends a [Request]. When the rider is at their door, or has given up, it gets a [driving.Outcome], as for a
// drive. In between, all is in the singleton [State], which an [Operator] takes forward event by event. While vehicles queue, traffic does
// that between the rounds of the queues, so that a bus can leave a stop in the step in which it came.
package riding

import (
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// Request asks for a journey to be made, or withdraws its owner's earlier one.
type Request struct {
	Owner ecs.Entity
	driving.Key
	Flags driving.Flags
	// Pace is in metres a minute.
	Pace uint16
	Plan lines.Plan
}

// State is the singleton that holds every vehicle and rider. It is present with the lines.
type State struct {
	// Clock is the first second that has yet to be run, and Edition that of the timetable then.
	Clock   lines.Second
	Edition uint64
	// The spare lists hold the indexes that are free.
	Vehicles                   []Vehicle
	Riders                     []Rider
	SpareVehicles, SpareRiders []int32
	// Waiting holds the riders at each stop, in the order in which they came.
	Waiting [][]int32
	Agenda  agenda
	// News is what traffic has to tell of buses.
	News []News
	// Boarded and Alighted count since the city was set up.
	Boarded, Alighted int64
}

// Vehicle is one run that is under way. The zero value is a free place.
type Vehicle struct {
	Phase                 Phase
	Line, Pattern, Timing int32
	// Starts is the moment from which its timing counts.
	Starts lines.Second
	// Call is the one that it is at or going to, and Last the one that it has left, or else Call.
	Call, Last int32
	// Left is when it left Last, Reached when it got to Call, and Next when its next event is, unless it is Queued.
	Left, Reached, Next lines.Second
	Seats               int32
	Aboard              []int32
	// Off counts those who have got off at this call, and Metres is how far it has come.
	Off, Metres int32
	// Drive is its trip on the roads, while it is Queued. Arc is one more than the last of that trip, or zero.
	Drive driving.Key
	Arc   routing.Arc
	// CutShort says that a closure has kept it from a part of its way.
	CutShort bool
}

// Phase is what a vehicle is doing. Its number is stored in saves.
type Phase uint8

// The phases.
const (
	_ Phase = iota
	// Timed is on the way by the clock, and Queued in the roads' queues.
	Timed
	Queued
	AtStop
)

// Rider is someone on a journey. The zero value is a free place.
type Rider struct {
	Request
	Doing Doing
	// On is the ride of the plan that they are on, or are to take next.
	On uint8
	// Stale says that the timetable has changed since the plan was made, and Rode that they have been aboard.
	Stale, Rode bool
	// Where is the stop that they walk to or wait at, or the vehicle that they are in.
	Where int32
	// Since and Next are when what they are doing began, and when it ends. A wait ends in giving up, and a ride has no Next.
	Since, Next lines.Second
	// Due is when they should have been on their next vehicle, and Promised when at their door, by their first plan.
	Due, Promised lines.Second
	// Foothold is the last place in the town that they could walk from. For someone who has yet to come in, it is their gate.
	Foothold town.Point
	// Metres is how far they have come. Aboard, it is less the vehicle's.
	Metres int32
}

// Doing is a part of a journey. Its number is stored in saves.
type Doing uint8

// The parts of a journey.
const (
	_ Doing = iota
	ToStop
	Waiting
	Aboard
	ToDoor
)

// News is the end of a bus's drive.
type News struct {
	Vehicle int32
	At      lines.Second
	// Stranded says that the roads were closed before it, and left it no way on.
	Stranded bool
}

// Register adds the package's types to a city's module.
func Register(m *ecs.Module) {
	ecs.RegisterEvent[Request](m, "city.transit.Request")
	ecs.RegisterSingleton[State](m, "city.transit.State")
	ecs.RegisterSingleton[Index](m, "city.transit.Index", ecs.Transient())
}
