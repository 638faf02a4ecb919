package itinerary

import (
	"cmp"
	"slices"

	"github.com/borough/borough/town"
)

// trips divides a sequence wherever it leaves the map and comes back, and finds where each part enters and leaves.
func (g *graph) trips(s sequence) (trips []Trip) {
	hasExit := func(part int) bool {
		return slices.ContainsFunc(g.exits, func(v int) bool { return g.parts[v] == part && g.vertices[v].cut })
	}
	start := 0
	for i := 1; i <= len(s.stops); i++ {
		if i < len(s.stops) {
			here, next := g.parts[g.places[s.stops[i-1]].vertex], g.parts[g.places[s.stops[i]].vertex]
			if (here == next || !hasExit(here) || !hasExit(next)) && (!g.believed || !g.leavesBetween(s.stops[i-1], s.stops[i])) {
				continue
			}
		}
		part := sequence{s.stops[start:i], s.before || start > 0, s.after || i < len(s.stops)}
		t := Trip{Stops: part.stops}
		t.From = g.exit(part.reversed(), backwards, nil)
		t.To = g.exit(part, onwards, t.From)
		trips, start = append(trips, t), i
	}
	return trips
}

// leavesBetween reports whether the listing has several absent stops between two, and no others. One or two may only be deleted.
func (g *graph) leavesBetween(a, b int) bool {
	const several = 3
	if a == b {
		return false
	}
	between := g.Stops[min(a, b)+1 : max(a, b)]
	return g.incomplete && len(between) >= several && !slices.ContainsFunc(between, func(s Stop) bool { return !s.Absent })
}

// exit returns where a route leaves the map after the last of some stops, or nil if it ends there. If there is only one stop, entry
// is where the route came from.
func (g *graph) exit(s sequence, way direction, entry *town.Point) *town.Point {
	last := s.stops[len(s.stops)-1]
	end := g.places[last].vertex
	// Where the stops are listed in full and in order, one that is last of all is the terminus.
	known := s.after || g.believed
	if !g.incomplete || known && !s.after {
		return nil
	}
	// Ways that are listed in order show where the map cuts them, which is better evidence than a member that may only be deleted.
	unsure := !g.chained || g.Outside
	behind := map[int]bool{}
	for _, stop := range s.stops {
		if g.kerbs[stop].Distance(g.kerbs[last]) > slack {
			behind[g.places[stop].vertex] = true
		}
	}
	type candidate struct{ vertex, wrongWay, uncut, listing int }
	var candidates []candidate
	g.search(none, way, end)
next:
	for _, v := range g.exits {
		at := &g.vertices[v]
		if g.parts[v] != g.parts[end] || len(s.stops) == 1 && entry != nil && *entry == at.at {
			continue
		}
		var length int64
		for a := range g.pathTo(v) {
			if length += g.arcs[a].length; behind[g.arcs[a].to] {
				continue next
			}
		}
		c := candidate{vertex: v, listing: at.piece}
		if way == onwards {
			c.listing = -c.listing
		}
		if g.costs[v] > length+slack {
			c.wrongWay = 1
		}
		if !at.cut {
			c.uncut = 1
		}
		if known && (at.cut || unsure) || !known && c.wrongWay == 0 && (at.cut || unsure && length > longestGap) {
			candidates = append(candidates, c)
		}
	}
	switch {
	case candidates != nil:
		return &g.vertices[slices.MinFunc(candidates, func(a, b candidate) int {
			return cmp.Or(a.wrongWay-b.wrongWay, a.uncut-b.uncut, a.listing-b.listing)
		}).vertex].at
	case known && (unsure || g.places[last].piece == none):
		return &g.kerbs[last]
	}
	return nil
}
