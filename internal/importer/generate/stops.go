package generate

import (
	"slices"
	"strconv"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

const (
	// stopSpacing is what the stops of a span aim at. A span has at least one, and is about this long in a city.
	stopSpacing = 450 * metre
	// A stop is in the middle of a segment of at least stopRoom, so that no side street is as near to it as its own road.
	stopRoom = 16 * metre
	// builtUp is how near the middle of a block must be for a place to need a stop.
	builtUp = 130 * metre
	// Stops within stationReach of where a ring meets a radial are platforms of one station.
	stationReach = 100 * metre
	// beyondGate is how far out a stop stands for the other towns.
	beyondGate = 1000 * metre
)

// stop is a place where lines may call. It serves both directions.
type stop struct {
	at   town.Point // on the map
	name string
	road string
	// crossing is the junction of a ring and a radial that it stands by, or none.
	crossing int32
	beyond   bool
	// index is its place among the town's stops, or none while no line calls there.
	index int32
}

// stopPlanner finds the stops of each span: the part of a ring or a radial between two of the other kind.
type stopPlanner struct {
	*generator
	roads  *town.Roads
	blocks *geom.Index
	// meeting holds the first and the last name among the paved streets at each junction.
	meeting [][2]int32
	spans   map[side][]*stop
	beyond  map[int32]*stop
}

func (g *generator) newStopPlanner(r *town.Roads) *stopPlanner {
	p := &g.plan
	s := &stopPlanner{generator: g, roads: r, spans: map[side][]*stop{}, beyond: map[int32]*stop{}}
	s.blocks = geom.NewIndex(len(g.blocks), func(i int) geom.Box { return geom.At(g.blocks[i].middle) })
	s.meeting = make([][2]int32, len(p.junctions))
	for i, v := range p.vertices {
		if name := p.streets[v.street].name; v.paved && name != 0 {
			from, to := p.ends(int32(i))
			for _, j := range [...]int32{from, to} {
				m := &s.meeting[j]
				if m[1] = max(m[1], name); m[0] == 0 || name < m[0] {
					m[0] = name
				}
			}
		}
	}
	return s
}

// on returns a span's stops in the direction of its street. The first is just past the crossing, where riders change.
func (s *stopPlanner) on(span side) []*stop {
	stops, known := s.spans[span]
	if known {
		return stops
	}
	p, length := &s.plan, s.length(span)
	count := max(1, (length+stopSpacing*3/5)/stopSpacing)
	due := int64(0)
	for i := range p.segments(span) {
		v := p.vertices[i]
		middle := geom.Between(p.at(i), p.at(v.next), 1, 2)
		along := p.at(span.from).Distance(middle)
		if along < due || !v.paved || v.bridge || p.at(i).Distance(p.at(v.next)) < stopRoom || !s.isBuiltUp(middle) {
			continue
		}
		found := &stop{at: s.land.warp(middle), road: s.roads.Names[p.streetOf(span).name], crossing: none, index: none}
		corner, other := p.ends(i)
		if along < stationReach && len(stops) == 0 {
			found.crossing, corner = p.vertices[span.from].junction, p.vertices[span.from].junction
		}
		found.name = s.nameAt(found.road, corner, other)
		stops, due = append(stops, found), along+length/count-stopRoom
		if due > length-length/count/2 {
			break
		}
	}
	s.spans[span] = stops
	return stops
}

func (s *stopPlanner) isBuiltUp(at town.Point) bool {
	return s.generator.blocks[s.blocks.Nearest(at, nil)].middle.Distance(at) < builtUp
}

// nameAt names a stop after the first of some junctions at which two named streets meet, or else after its road alone.
func (s *stopPlanner) nameAt(road string, junctions ...int32) string {
	for _, j := range junctions {
		if m := s.meeting[j]; m[0] != m[1] {
			return s.roads.Names[m[0]] + " / " + s.roads.Names[m[1]]
		}
	}
	return road
}

// pastGate returns the stop beyond the far end of a radial, or nil if that is no gate.
func (s *stopPlanner) pastGate(vertex int32) *stop {
	gate := s.land.warp(s.plan.at(vertex))
	if s.beyond[vertex] == nil && slices.ContainsFunc(s.roads.Gates, func(j int32) bool { return s.roads.Junctions[j] == gate }) {
		road, out := s.roads.Names[s.plan.streetOf(side{from: vertex}).name], gate.Distance(town.Point{})
		at := geom.Between(town.Point{}, gate, out+beyondGate, out)
		s.beyond[vertex] = &stop{at: at, name: "Beyond " + road, road: road, crossing: none, beyond: true, index: none}
	}
	return s.beyond[vertex]
}

// stopTable numbers stops and stations as lines first call at them.
type stopTable struct {
	stops []town.Stop
	// firstAt holds the first stop at each crossing.
	firstAt  map[int32]int32
	stations int32
}

func (t *stopTable) add(s *stop) int32 {
	if s.index != none {
		return s.index
	}
	s.index = int32(len(t.stops))
	added := town.Stop{ID: "stop/" + strconv.Itoa(len(t.stops)+1), Name: s.name, At: s.at, Beyond: s.beyond}
	if first, shared := t.firstAt[s.crossing]; shared {
		if t.stops[first].Station == 0 {
			t.stations++
			t.stops[first].Station = t.stations
		}
		added.Station = t.stops[first].Station
	} else if s.crossing != none {
		t.firstAt[s.crossing] = s.index
	}
	t.stops = append(t.stops, added)
	return s.index
}
