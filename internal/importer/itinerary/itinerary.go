// Package itinerary puts the stops of a mapped route in the order in which a vehicle calls at them.
//
// An order is believed if following it along the route's ways goes over none of them more often than the route lists it. The
// mapper's order of stops is tried first, and then the order of the ways. Failing both, the ways are taken as a network, and
// trips are the shortest paths between its far ends.
package itinerary

import (
	"cmp"
	"slices"

	"github.com/borough/borough/town"
)

const metre = 100

// Route is what a map has of one relation.
type Route struct {
	// Ways and Stops are in the relation's order, and include those that the map lacks.
	Ways  []Way
	Stops []Stop
	// Unlisted says that the stops were found along the ways, so that their order means nothing.
	Unlisted bool
	// OneWay says that the way back is not this relation's.
	OneWay bool
	// Outside says that some absent stops are known to lie beyond the town, even if the map has all of the ways.
	Outside bool
}

// Way is an unbroken line. It has no points if the map lacks it.
type Way struct {
	Points []town.Point
	// Heading is 1 if it is travelled only in the order of its points, -1 if only against it, and else 0.
	Heading int
	// Cut says of its first and last point whether it goes on beyond the map.
	Cut [2]bool
}

// Stop is one listing of a place to call.
type Stop struct {
	At town.Point
	// Absent marks one that is not in the town.
	Absent bool
	// Heading is 1 for a stop of the way out, -1 for one of the way back, and else 0.
	Heading int
}

// Trip is one way along a route, as far as it is on the map.
type Trip struct {
	// Stops are indexes into Route.Stops. There is at least one.
	Stops []int
	// From and To are where it enters the map and leaves it, or nil if it begins or ends at a stop.
	From, To *town.Point
}

// Result is a route's trips.
type Result struct {
	Trips []Trip
	// Kerbs holds for each stop the nearest point of the ways, or its own place if they are far off.
	Kerbs []town.Point
	// Reordered says that the listed order of stops did not follow the ways.
	Reordered bool
}

// sequence is some stops in order, and whether others that the town lacks come before and after them.
type sequence struct {
	stops         []int
	before, after bool
}

// Trace finds a route's trips.
func Trace(r *Route) (result Result) {
	var present []int
	for i, s := range r.Stops {
		if !s.Absent {
			present = append(present, i)
		}
	}
	if present == nil {
		return result
	}
	g := newGraph(r, present)
	var found []sequence
	if !r.Unlisted {
		found = g.asListed()
		result.Reordered, g.believed = found == nil, found != nil
	}
	if found == nil && g.chained {
		found = g.byListedWays(present)
	}
	if found == nil {
		found = g.byNetwork(present)
	} else if len(found) == 1 && !r.OneWay {
		found = g.withWayBack(found[0], present)
	}
	for _, s := range found {
		result.Trips = append(result.Trips, g.trips(s)...)
	}
	result.Kerbs = g.kerbs
	return result
}

// listed returns the stops that have a heading.
func (g *graph) listed(heading int) (s sequence) {
	for i, stop := range g.Stops {
		switch {
		case stop.Heading != heading:
		case stop.Absent:
			s.before, s.after = s.before || s.stops == nil, true
		default:
			s.stops, s.after = append(s.stops, i), false
		}
	}
	return s
}

// asListed returns the mapper's order, or nil if that does not follow the ways. Where stops have headings, those without one are
// listed once for both ways, so each goes wherever it fits.
func (g *graph) asListed() []sequence {
	out, back, either := g.listed(1), g.listed(-1), g.listed(0)
	if out.stops == nil || back.stops == nil {
		all := either
		if out.stops != nil || back.stops != nil { // the headings can only be those of the ways
			all = g.listedWhatever()
		}
		if !g.follows(all.stops) {
			return nil
		}
		return []sequence{all}
	}
	if len(out.stops) < 2 || len(back.stops) < 2 || !g.follows(out.stops) || !g.follows(back.stops) {
		return nil
	}
	// Headings that are those of the ways, and not of the trips, leave each list with stops of only a part of the route.
	if a, b := g.length(out.stops, false), g.length(back.stops, false); min(a, b)*3 < max(a, b)*2 {
		return nil
	}
	if !g.isLoop(out.stops) && g.between(out.stops[0], back.stops[0]) < g.between(out.stops[0], back.stops[len(back.stops)-1]) {
		back = back.reversed() // both are listed from the same end
	}
	found := []sequence{out, back}
	for i := range found {
		for _, stop := range either.stops {
			found[i].stops = g.insert(found[i].stops, stop)
		}
	}
	return found
}

func (g *graph) listedWhatever() sequence {
	s := sequence{before: g.Stops[0].Absent, after: g.Stops[len(g.Stops)-1].Absent}
	for i, stop := range g.Stops {
		if !stop.Absent {
			s.stops = append(s.stops, i)
		}
	}
	return s
}

func (s sequence) reversed() sequence {
	s.stops = slices.Clone(s.stops)
	slices.Reverse(s.stops)
	return sequence{s.stops, s.after, s.before}
}

// isLoop reports whether some stops end about where they begin.
func (g *graph) isLoop(stops []int) bool {
	return len(stops) > 2 && g.between(stops[0], stops[len(stops)-1])*4 < g.length(stops, false)
}

// byListedWays returns the stops in the order in which the ways pass them, or nil if the ways are out of order.
func (g *graph) byListedWays(present []int) []sequence {
	onPiece := map[int][]int{}
	for _, stop := range present {
		if g.places[stop].piece < 0 {
			return nil
		}
		onPiece[g.places[stop].piece] = append(onPiece[g.places[stop].piece], stop)
	}
	var s sequence
	for i, piece := range g.pieceOf {
		stops, heading := onPiece[piece], int64(g.headingOf(i))
		slices.SortStableFunc(stops, func(a, b int) int { return cmp.Compare(heading*g.places[a].along, heading*g.places[b].along) })
		if s.stops = append(s.stops, stops...); len(s.stops) > 2*len(present) {
			return nil
		}
	}
	if back := s.reversed(); g.length(back.stops, true)*3 < g.length(s.stops, true)*2 { // listed from the far end
		s = back
	}
	if !g.follows(s.stops) {
		return nil
	}
	return []sequence{s}
}

// withWayBack completes a relation that stands for both directions, and lists its stops once.
func (g *graph) withWayBack(s sequence, present []int) []sequence {
	back := s.reversed()
	if g.isLoop(s.stops) {
		return []sequence{s}
	}
	// Where the directions part, each has stops that the other cannot reach but by going round. And a long way that is gone
	// over twice is a branch, whose stops were added to the end of the list.
	plain := g.length(s.stops, false)
	if max(g.length(s.stops, true), g.length(back.stops, true)) > plain+plain/20+slack || g.retraced(s.stops) > longestSpur {
		g.believed = false
		return g.byNetwork(present)
	}
	return []sequence{s, back}
}
