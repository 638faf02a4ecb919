package traffic

import (
	"slices"

	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/city/internal/riding"
	"github.com/borough/borough/city/internal/roads"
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

// findBusWayOn is findWaysOn for the bus of a line, to which other roads are closed than to cars.
func (m *model) findBusWayOn(f *finder, v *moving, zones *roads.Barrier, ahead []routing.Arc) {
	var barred routing.LinkSet
	if barred.AddAll(m.roads.ClosedToBuses()); zones != nil {
		barred.AddAll(zones.Links())
	}
	open, trip := m.roads.Open(), &m.fleet.Trips[v.Trip]
	if !slices.ContainsFunc(ahead, func(a routing.Arc) bool { return !open.ArcOpen(a) || barred.Has(a.Link()) }) {
		return
	}
	defer f.Use(f.Use(open.Network))
	start, to, found := v.it.Start, lines.Kerb{At: trip.To}.Anchor(open), false
	if v.Starting {
		_, found = f.Searcher.Itinerary(lines.Kerb{At: trip.From}.Anchor(open), to, barred, &v.it)
	} else if _, found = f.Searcher.Onward(v.Arc, to, barred, &v.it); found {
		v.it.Start = start
	}
	v.rerouted, v.stranded = true, !found
}

// tellOperator passes on the end of a bus's drive.
func (m *model) tellOperator(trip *driving.Trip, at queues.Time, stranded bool) {
	state := m.operator.State.Edit(m.in)
	state.News = append(state.News, riding.News{Vehicle: trip.Run - 1, At: m.second(at), Stranded: stranded})
}
