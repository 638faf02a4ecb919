package generate

import (
	"iter"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// plan holds every street that has been drawn, whether or not it is ever paved. Streets meet only at junctions.
type plan struct {
	junctions []town.Point
	streets   []street
	vertices  []vertex
	gates     []int32
	// reached says which junctions a paved street has come to, and built counts them.
	reached []bool
	built   int64
	// river holds the vertices from which a road crosses the water.
	river []int32
}

type street struct {
	first  int32 // vertex
	name   int32 // in the town's Roads.Names, once they are made
	class  town.RoadClass
	speed  uint8
	oneWay bool
	form   streetForm
}

// vertex is a point of a street at a junction, and stands for the straight segment from there to the next vertex.
type vertex struct {
	junction, next, street int32
	paved, bridge          bool
}

const none = -1

// side is a straight run of one street, between two of its vertices. Neighbouring plots may add vertices in between
// later.
type side struct {
	from, to int32
	backward bool // the street runs the opposite way
}

func (s side) reversed() side { return side{s.to, s.from, !s.backward} }

func (p *plan) addJunction(at town.Point) int32 {
	p.junctions, p.reached = append(p.junctions, at), append(p.reached, false)
	return int32(len(p.junctions) - 1)
}

// addStreet draws a street through junctions. Its vertices are numbered in order, from the one returned.
func (p *plan) addStreet(s street, junctions ...int32) int32 {
	s.first = int32(len(p.vertices))
	for _, j := range junctions {
		p.vertices = append(p.vertices, vertex{junction: j, next: int32(len(p.vertices) + 1), street: int32(len(p.streets))})
	}
	p.vertices[len(p.vertices)-1].next = none
	p.streets = append(p.streets, s)
	return s.first
}

// connect draws a straight street.
func (p *plan) connect(s street, from, to int32) side {
	first := p.addStreet(s, from, to)
	return side{from: first, to: first + 1}
}

func (p *plan) at(vertex int32) town.Point { return p.junctions[p.vertices[vertex].junction] }

func (p *plan) streetOf(s side) *street { return &p.streets[p.vertices[s.from].street] }

// segments yields the first vertex of each segment of a side, in the street's own direction.
func (p *plan) segments(s side) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		if s.backward {
			s = s.reversed()
		}
		for i := s.from; i != s.to && yield(i); {
			i = p.vertices[i].next
		}
	}
}

func (p *plan) pave(s side) {
	for i := range p.segments(s) {
		p.vertices[i].paved = true
		from, to := p.ends(i)
		for _, j := range [...]int32{from, to} {
			if !p.reached[j] {
				p.reached[j], p.built = true, p.built+1
			}
		}
	}
}

func (p *plan) isPaved(s side) bool {
	for i := range p.segments(s) {
		if !p.vertices[i].paved {
			return false
		}
	}
	return true
}

// opening is a place on a side where another street could join.
type opening struct {
	at town.Point
	// vertex is the one at that place if it exists, and else the one before it.
	vertex int32
	exists bool
}

// opening prefers an existing vertex within reach of the wanted point, so that streets cross and do not just miss each
// other.
func (p *plan) opening(s side, want town.Point, reach int64) opening {
	best, least := opening{at: want}, reach*reach
	for i := range p.segments(s) {
		next := p.vertices[i].next
		for _, end := range [...]int32{i, next} {
			if d := geom.Distance2(p.at(end), want); d <= least {
				best, least = opening{p.at(end), end, true}, d
			}
		}
		if geom.Distance2(p.at(i), want) <= geom.Distance2(p.at(i), p.at(next)) {
			if !best.exists {
				best.vertex = i
			}
			break
		}
	}
	return best
}

// addOpening returns the vertex at an opening, and inserts one if there is none.
func (p *plan) addOpening(o opening) int32 {
	if o.exists {
		return o.vertex
	}
	added := p.vertices[o.vertex]
	added.junction = p.addJunction(o.at)
	p.vertices[o.vertex].next = int32(len(p.vertices))
	p.vertices = append(p.vertices, added)
	return p.vertices[o.vertex].next
}

// outline appends the corners of the land that the sides enclose, anticlockwise.
func (p *plan) outline(corners []town.Point, sides []side) []town.Point {
	for _, s := range sides {
		corners = append(corners, p.at(s.from))
	}
	return corners
}

// cut draws a street across a plot, given each corner's signed offset from the line to cut along. It returns the parts
// with negative and positive offsets, whose last side is the new street. If there is no clean cut, it changes nothing
// and returns nil.
func (p *plan) cut(sides []side, offsets []int64, reach int64, s street) (below, above []side) {
	n := len(sides)
	rise, fall, crossings := 0, 0, 0
	for i := range sides {
		switch here, next := offsets[i] >= 0, offsets[(i+1)%n] >= 0; {
		case next && !here:
			rise, crossings = i, crossings+1
		case here && !next:
			fall = i
		}
	}
	if crossings != 1 {
		return nil, nil
	}
	crossing := func(i int) opening {
		here, next := offsets[i], offsets[(i+1)%n]
		want := geom.Between(p.at(sides[i].from), p.at(sides[i].to), max(here, -here), max(here-next, next-here))
		return p.opening(sides[i], want, reach)
	}
	a, b := crossing(rise), crossing(fall)
	if !p.clearOf(sides, rise, fall, a.at, b.at) || !p.clearOf(sides, fall, rise, b.at, a.at) {
		return nil, nil
	}
	start, end := p.addOpening(a), p.addOpening(b)
	across := p.connect(s, p.vertices[start].junction, p.vertices[end].junction)
	return sidesBetween(sides, fall, rise, end, start, across), sidesBetween(sides, rise, fall, start, end, across.reversed())
}

// clearOf reports whether the corners after side first, up to side last, lie well to the right of the line from a to b.
// Corners at a or b do not count, and there must be one that does.
func (p *plan) clearOf(sides []side, first, last int, a, b town.Point) bool {
	margin, found := 8*metre*a.Distance(b), false
	for i := first; i != last; {
		i = (i + 1) % len(sides)
		if corner := p.at(sides[i].from); corner != a && corner != b {
			if geom.Cross(a, b, corner) >= -margin {
				return false
			}
			found = true
		}
	}
	return found
}

// sidesBetween returns the sides from a vertex on side first to a vertex on side last, followed by the closing side.
func sidesBetween(sides []side, first, last int, from, to int32, closing side) []side {
	count := (last-first+len(sides))%len(sides) + 1
	result := make([]side, 0, count+1)
	for k := range count {
		s := sides[(first+k)%len(sides)]
		if k == 0 {
			s.from = from
		}
		if k == count-1 {
			s.to = to
		}
		if s.from != s.to {
			result = append(result, s)
		}
	}
	return append(result, closing)
}
