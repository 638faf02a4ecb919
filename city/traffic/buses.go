package traffic

import (
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/city/internal/riding"
	"github.com/borough/borough/internal/transport/queues"
	"github.com/borough/borough/internal/transport/routing"
)

// lineBuses puts the buses of public transport in the queues, with one drive from each stop to the next. At a stop a bus is out of the way
// of other traffic, and needs room to pull out.
type lineBuses struct {
	*model
	path packed
}

// serve runs public transport up to a time that the regions have reached.
func (b *lineBuses) serve(until queues.Time) {
	b.finishTrips()
	b.operator.Advance(b.in, b.second(until), b)
}

// second returns the first that is not before a time of the regions'.
func (m *model) second(at queues.Time) lines.Second {
	return lines.SecondOf(m.fleet.Midnight) + lines.Second((at+999)/1000)
}

// Drive is that of [riding.Queues].
func (b *lineBuses) Drive(vehicle int32, key driving.Key, way *routing.Itinerary, resumes bool) bool {
	if !b.queuing.Exists() || !b.path.pack(b.roads.Network, b.graph, way) {
		return false
	}
	if resumes {
		b.graph.Uncount(b.regions, way.Arcs[0])
	}
	b.putOnRoad(&driving.Trip{
		Key: key, Path: b.path.store(&b.fleet.Plans), Starts: b.fleet.Time(key.Departed), Run: vehicle + 1, Flags: driving.Service | driving.Queued,
	})
	return true
}

// Recall is that of [riding.Queues].
func (b *lineBuses) Recall(vehicle int32) {
	b.withdraw(func(trip *driving.Trip) bool { return trip.Run == vehicle+1 })
}

// tellOperator passes on the end of a bus's drive.
func (m *model) tellOperator(trip *driving.Trip, at queues.Time, stranded bool) {
	state := m.operator.State.Edit(m.in)
	state.News = append(state.News, riding.News{Vehicle: trip.Run - 1, At: m.second(at), Stranded: stranded})
}
