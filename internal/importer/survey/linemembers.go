package survey

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/itinerary"
	"github.com/borough/borough/internal/importer/osm"
	"github.com/borough/borough/town"
)

const (
	// A stop position and a platform that are listed together are one stop within samePlace, or within sameStation if they have
	// one name or are a railway's.
	samePlace, sameStation = 60 * metre, 300 * metre
	// A stop that no route lists belongs to those that pass within roadside, or a station within trackside.
	roadside, trackside = 25 * metre, 60 * metre
)

// mappedStop is a member of a route at which it calls.
type mappedStop struct {
	itinerary.Stop
	id   town.ID
	name string
	// platform is false for a stop position, and paired true for one of each that have been joined.
	platform, paired    bool
	noPickUp, noDropOff bool
}

// readRoute returns what the map has of a relation. The stops of both results are the same.
func (b *lineBuilder) readRoute(r *osm.Relation, kind town.LineKind) (route itinerary.Route, stops []mappedStop) {
	var members []mappedStop
	for _, m := range r.Members {
		role := m.Role
		if m.ID.Kind() != town.KindNode && !strings.Contains(role, "platform") && !strings.Contains(role, "stop") {
			if m.ID.Kind() == town.KindWay {
				route.Ways = append(route.Ways, b.waysOf(m, kind)...)
			}
			continue
		}
		stop := mappedStop{id: m.ID, noPickUp: strings.Contains(role, "exit"), noDropOff: strings.Contains(role, "entry")}
		at, tags, found := b.locate(m.ID)
		// A node without a role may be any point of interest.
		if role == "" && found && tags.Get("public_transport") == "" && !isStopOf(kind, tags) || disused(tags) {
			continue
		}
		stop.At, stop.Heading, stop.name = at, headingOf(role), b.nameOf(m.ID, tags)
		stop.Absent = !found || !b.isServed(at, kind)
		stop.platform = strings.Contains(role, "platform") || tags.Get("public_transport") == "platform" || m.ID.Kind() == town.KindWay
		route.Outside, members = route.Outside || found && stop.Absent, append(members, stop)
	}
	if len(members) > 2*mostStops {
		return route, members
	}
	for _, stop := range listedOnce(members) {
		if n := len(stops); n == 0 || !stops[n-1].pair(stop, kind) {
			stops = append(stops, stop)
		}
	}
	// An old relation often lists no stops, or only its ends.
	const onlyEnds = 3
	old := r.Tags.Get("public_transport:version") != "2" && !slices.ContainsFunc(stops, func(s mappedStop) bool { return s.paired })
	if len(stops) == 0 || len(stops) <= onlyEnds && kind == town.BusLine && old {
		stops = slices.DeleteFunc(stops, func(s mappedStop) bool { return s.Absent })
		stops, route.Unlisted = b.addStopsAlong(stops, &route, kind), true
	}
	for _, s := range stops {
		route.Stops = append(route.Stops, s.Stop)
	}
	return route, stops
}

// listedOnce returns one half of a list that has all its stop positions, and then all their platforms, or the other way round.
func listedOnce(members []mappedStop) []mappedStop {
	half := slices.IndexFunc(members, func(s mappedStop) bool { return s.platform != members[0].platform })
	if half < 2 {
		return members
	}
	first, second := members[:half], members[half:]
	if min(len(first), len(second))*3 < max(len(first), len(second))*2 ||
		slices.ContainsFunc(second, func(s mappedStop) bool { return s.platform == first[0].platform }) {
		return members
	}
	// The halves may instead be two parts of the route, which different people mapped.
	for _, s := range second {
		if !s.Absent && !slices.ContainsFunc(first, func(o mappedStop) bool { return !o.Absent && o.At.Distance(s.At) < sameStation }) {
			return members
		}
	}
	return first
}

// nameOf returns a stop's name, or that of its stop area if it has none but a number.
func (b *lineBuilder) nameOf(id town.ID, tags osm.Tags) string {
	name := cleanName(tags.Get("name"))
	if strings.ContainsFunc(name, unicode.IsLetter) {
		return name
	}
	if b.areaNames == nil {
		b.areaNames = map[town.ID]string{}
		for i := range b.m.Relations {
			if r := &b.m.Relations[i]; r.Tags.Get("public_transport") == "stop_area" {
				for _, m := range r.Members {
					b.areaNames[m.ID] = cmp.Or(b.areaNames[m.ID], r.Tags.Get("name"))
				}
			}
		}
	}
	return cmp.Or(cleanName(b.areaNames[id]), name)
}

func headingOf(role string) int {
	switch {
	case strings.Contains(role, "forward"):
		return 1
	case strings.Contains(role, "backward"):
		return -1
	}
	return 0
}

// pair joins the next member to a stop, if one is the other's platform. The stop takes the platform's id, since older routes list
// only that, and the stop position's place, which is on the way.
func (s *mappedStop) pair(next mappedStop, kind town.LineKind) bool {
	if s.paired || s.platform == next.platform || s.Heading != next.Heading {
		return false
	}
	position, platform := *s, next
	if s.platform {
		position, platform = next, *s
	}
	reach := int64(samePlace)
	if s.name != "" && s.name == next.name || kind == town.RailLine {
		reach = sameStation
	}
	switch {
	case position.Absent && platform.Absent:
	case position.Absent || platform.Absent:
		if s.platform { // a position comes before its platform, so these are of two stops
			return false
		}
		if position.Absent {
			*s = platform
		}
	case s.At.Distance(next.At) > reach:
		return false
	default:
		*s = position
		s.id, s.name = platform.id, cmp.Or(position.name, platform.name)
		s.noPickUp, s.noDropOff = s.noPickUp || platform.noPickUp, s.noDropOff || platform.noDropOff
	}
	s.paired = true
	return true
}

// locate finds a stop, which may be a node, a platform drawn as a way or an area, or a whole stop area.
func (b *lineBuilder) locate(id town.ID) (at town.Point, tags osm.Tags, found bool) {
	switch id.Kind() {
	case town.KindNode:
		if position, ok := b.m.Position(id.Number()); ok {
			at = b.town.Projection.Project(position)
			return at, b.m.TagsOf(id.Number()), true
		}
	case town.KindWay:
		if way := b.m.WayByID(id.Number()); way != nil {
			if lines, _ := b.m.Lines(way); lines != nil {
				return geom.Bounds(b.project(lines[0])).Centre(), way.Tags, true
			}
		}
	default:
		r := b.m.RelationByID(id.Number())
		if r == nil {
			break
		}
		var parts []town.ID
		for _, m := range r.Members {
			if m.ID.Kind() == town.KindNode {
				parts = append(parts, m.ID)
			}
		}
		for _, m := range r.Ways {
			parts = append(parts, town.NewID(town.KindWay, m.ID))
		}
		for _, part := range parts {
			if at, _, found = b.locate(part); found {
				return at, r.Tags, true
			}
		}
	}
	return at, nil, false
}

// isServed reports whether a stop is in the town. A download may hold the whole of a railway, far beyond its roads.
func (b *lineBuilder) isServed(at town.Point, kind town.LineKind) bool {
	if !inRange(at) || !b.inTown(at) {
		return false
	}
	if kind == town.BusLine || len(b.town.Roads.Links) == 0 {
		return true
	}
	const cell = 500 * metre
	if b.roadCells == nil {
		b.roadCells = map[town.Point]bool{}
		for _, j := range b.town.Roads.Junctions {
			b.roadCells[town.Point{X: j.X / cell, Y: j.Y / cell}] = true
		}
	}
	for i := range int32(9) {
		if b.roadCells[town.Point{X: at.X/cell + i%3 - 1, Y: at.Y/cell + i/3 - 1}] {
			return true
		}
	}
	return false
}

// waysOf returns the stretches of a member that the map has, or one without points.
func (b *lineBuilder) waysOf(m osm.Reference, kind town.LineKind) []itinerary.Way {
	ways, known := b.ways[m.ID]
	if !known {
		ways = b.stretchesOf(b.m.WayByID(m.ID.Number()))
		b.ways[m.ID] = ways
	}
	ways = slices.Clone(ways)
	for i := range ways {
		if kind != town.BusLine {
			ways[i].Heading = 0
		}
		ways[i].Heading = cmp.Or(ways[i].Heading, headingOf(m.Role))
	}
	return ways
}

func (b *lineBuilder) stretchesOf(way *osm.Way) (ways []itinerary.Way) {
	if way == nil {
		return []itinerary.Way{{}}
	}
	heading := 0
	if way.Tags.Get("oneway:bus") != "no" && way.Tags.Get("oneway:psv") != "no" {
		switch onewayOf(way.Tags, highwayOf(way.Tags)) {
		case town.DriveForward:
			heading = 1
		case town.DriveBackward:
			heading = -1
		}
	}
	for _, s := range b.m.Stretches(way) {
		points := b.project(s.Line)
		if bounds := geom.Bounds(points); len(points) > 1 && inRange(bounds.Min) && inRange(bounds.Max) {
			ways = append(ways, itinerary.Way{Points: points, Heading: heading, Cut: [2]bool{s.First > 0, s.First+len(s.Nodes) < len(way.Nodes)}})
		}
	}
	if ways == nil {
		return []itinerary.Way{{}}
	}
	return ways
}

// stopIndex holds a map's stops of one kind.
type stopIndex struct {
	stops []mappedStop
	// reach is how near a route must pass to each.
	reach []int64
	index *geom.Index
}

// addStopsAlong adds the map's stops that stand by a route's ways.
func (b *lineBuilder) addStopsAlong(stops []mappedStop, route *itinerary.Route, kind town.LineKind) []mappedStop {
	all := b.stopsOf(kind)
	taken := map[town.ID]bool{}
	for _, s := range stops {
		taken[s.id] = true
	}
	for _, way := range route.Ways {
		if way.Points == nil {
			continue
		}
		for _, i := range slices.Sorted(all.index.In(geom.Bounds(way.Points).Grow(trackside))) {
			s := all.stops[i]
			if kerb, _ := itinerary.Nearest(way.Points, s.At); taken[s.id] || kerb.Distance(s.At) > all.reach[i] {
				continue
			}
			if taken[s.id] = true; b.isServed(s.At, kind) {
				stops = append(stops, s)
			} else {
				route.Outside = true
			}
		}
	}
	return stops
}

// stopsOf finds the stops of a kind. One for buses belongs to its nearest road, and not to a side street or the other carriageway.
func (b *lineBuilder) stopsOf(kind town.LineKind) *stopIndex {
	all := &b.allStops[kind]
	if all.index != nil {
		return all
	}
	for _, n := range b.m.Nodes {
		if !isStopOf(kind, n.Tags) || disused(n.Tags) {
			continue
		}
		if at := b.town.Projection.Project(n.At); inRange(at) {
			id := town.NewID(town.KindNode, n.ID)
			all.stops = append(all.stops, mappedStop{Stop: itinerary.Stop{At: at}, id: id, name: b.nameOf(id, n.Tags)})
		}
	}
	all.index = geom.NewIndex(len(all.stops), func(i int) geom.Box { return geom.At(all.stops[i].At) })
	if kind != town.BusLine {
		all.reach = slices.Repeat([]int64{trackside}, len(all.stops))
		return all
	}
	const doubt = 3 * metre
	all.reach = slices.Repeat([]int64{roadside}, len(all.stops))
	roads := &b.town.Roads
	var line []town.Point
	for _, l := range roads.Links {
		if l.Class < town.Street || l.Flags&(town.Bridge|town.Tunnel) != 0 {
			continue
		}
		line = append(append(append(line[:0], roads.Junctions[l.From]), roads.Bends[l.FirstBend:l.EndBend]...), roads.Junctions[l.To])
		for i := range all.index.In(geom.Bounds(line).Grow(roadside)) {
			kerb, _ := itinerary.Nearest(line, all.stops[i].At)
			all.reach[i] = min(all.reach[i], kerb.Distance(all.stops[i].At)+doubt)
		}
	}
	return all
}
