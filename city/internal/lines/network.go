// Package lines holds a city's public transport, and plans journeys on it.
package lines

import (
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Network is the singleton that holds the lines. It is absent while there have never been any.
//
// Stops, lines, patterns and timings keep their indexes for the life of a city, since vehicles and riders hold them. A closed line is
// one with no runs. Every pattern has its Timings.
type Network struct {
	town.Transit
}

// Counts is the singleton that holds the day that is under way, and the last. It is present with the Network.
type Counts struct{ Today, Yesterday Tally }

// Tally is what happened in one day, by the indexes of the Network. Its lists may be shorter than those.
type Tally struct {
	Stops []StopTally
	Lines []LineTally
}

// StopTally is one stop's day. LeftBehind counts each time that a full vehicle left someone there.
type StopTally struct{ Boardings, Alightings, LeftBehind int32 }

// LineTally is one line's day.
type LineTally struct {
	// Runs counts those that started, and CutShort those of them that a closure kept from some of their way.
	Runs, CutShort        int32
	Boardings, LeftBehind int32
	// PeakLoad is the most riders that one vehicle held.
	PeakLoad int32
	// Calls counts those that its vehicles made, and LateSeconds sums how far behind the timetable they left them.
	Calls, LateSeconds int64
	// Metres is what its vehicles went, and RiderMetres what its riders did. Off the roads, they are by the straight line.
	Metres, RiderMetres int64
}

// Register adds the package's types to a city's module.
func Register(m *ecs.Module) {
	ecs.RegisterSingleton[Network](m, "city.transit.Network")
	ecs.RegisterSingleton[Counts](m, "city.transit.Counts")
}

// Copy returns a city's lines in memory of their own, to be changed and given to [Replace].
func Copy(w *ecs.World) town.Transit {
	if n := ecs.ReadsSingleton[Network](w).Get(w); n != nil {
		return Clone(&n.Transit)
	}
	return town.Transit{}
}

// Replace gives a city other lines, between ticks. They must be valid, and only add to the old ones or change their runs and seats.
// It fills in the timings that they lack, and everyone chooses their mode again. Vehicles that are out finish their runs.
func Replace(w *ecs.World, t town.Transit) {
	ecs.SingletonOf[Network](w).Set(w, Network{Transit: t})
}
