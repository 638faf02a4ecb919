package itinerary

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/unionfind"
	"github.com/borough/borough/town"
)

const (
	none = -1
	// A stop further than this from the ways is not on them.
	longestKerb = 80 * metre
	// Ways that are further apart than longestGap may be joined by others beyond the map.
	longestGap = 300 * metre
)

// graph is a route's ways, with a vertex at each end of one and at each stop. Straight arcs close its gaps, so it is connected.
type graph struct {
	*Route
	// pieces holds each way once, and pieceOf the piece of each listing, or none.
	pieces  []piece
	pieceOf []int
	// chained says that the ways are listed in order, more or less, and believed that the stops are. An incomplete route goes on
	// beyond the town.
	chained, believed, incomplete bool

	// places and kerbs are by stop.
	places   []place
	kerbs    []town.Point
	vertices []vertex
	// arcs come in pairs, so that a^1 is the reverse of a.
	arcs []arc
	// exits are the vertices where it could leave the map: the dead ends, and those that are cut.
	exits []int
	// parts gives each vertex a number that it shares with all that no long gap parts it from.
	parts []int

	searcher
}

type piece struct {
	Way
	listings int
	// marks are the vertices on it.
	marks []place
}

type place struct {
	piece, vertex int
	along         int64
}

type vertex struct {
	at    town.Point
	out   []int
	piece int
	// cut says that the route seems to go on from here beyond the map.
	cut bool
}

type arc struct {
	to       int
	length   int64
	listings int
	wrongWay bool
}

func newGraph(r *Route, present []int) *graph {
	g := &graph{Route: r, places: make([]place, len(r.Stops)), kerbs: make([]town.Point, len(r.Stops)), incomplete: r.Outside}
	g.readWays()
	known := map[town.Point]int{}
	vertexAt := func(at town.Point, piece int) int {
		v, ok := known[at]
		if !ok {
			v, known[at], g.vertices = len(g.vertices), len(g.vertices), append(g.vertices, vertex{at: at, piece: piece})
		}
		return v
	}
	for i, p := range g.pieces {
		for end, at := range ends(p.Way) {
			v := vertexAt(at, i)
			g.vertices[v].cut = g.vertices[v].cut || p.Cut[end]
		}
	}
	for i := range g.pieces {
		p, along := &g.pieces[i], int64(0)
		for k, at := range p.Points {
			along += at.Distance(p.Points[max(0, k-1)])
			if v, ok := known[at]; ok {
				p.marks = append(p.marks, place{i, v, along})
			}
		}
	}
	index := geom.NewIndex(len(g.pieces), func(i int) geom.Box { return geom.Bounds(g.pieces[i].Points) })
	for _, stop := range present {
		at := r.Stops[stop].At
		found := place{piece: none}
		found.piece, _ = index.NearestBy(at, longestKerb*longestKerb, func(i int) int64 {
			kerb, _ := Nearest(g.pieces[i].Points, at)
			return geom.Distance2(kerb, at)
		})
		if found.piece == none {
			found.vertex = vertexAt(at, none)
		} else {
			p, segment := &g.pieces[found.piece], 0
			at, segment = Nearest(p.Points, at)
			for k := range segment {
				found.along += p.Points[k].Distance(p.Points[k+1])
			}
			found.along += p.Points[segment].Distance(at)
			found.vertex = vertexAt(at, found.piece)
			p.marks = append(p.marks, found)
		}
		g.places[stop], g.kerbs[stop] = found, at
	}
	g.addArcs()
	g.closeGaps()
	return g
}

// Nearest returns the point of a line that is nearest to another, and the index of the point that begins its segment.
func Nearest(line []town.Point, to town.Point) (nearest town.Point, segment int) {
	nearest = line[0]
	least := geom.Distance2(nearest, to)
	for i := range len(line) - 1 {
		if geom.At(line[i]).Add(line[i+1]).Distance2(to) >= least {
			continue
		}
		if at := geom.NearestOnSegment(to, line[i], line[i+1]); geom.Distance2(at, to) < least {
			nearest, segment, least = at, i, geom.Distance2(at, to)
		}
	}
	return nearest, segment
}

func ends(w Way) [2]town.Point { return [2]town.Point{w.Points[0], w.Points[len(w.Points)-1]} }

// touches reports whether listing i has a way that passes through a point.
func (g *graph) touches(i int, at town.Point) bool {
	return i >= 0 && i < len(g.Ways) && slices.Contains(g.Ways[i].Points, at)
}

// headingOf returns 1 if listing i is travelled in the order of its points, going by its neighbours, and else -1.
func (g *graph) headingOf(i int) int {
	if g.pieceOf[i] == none {
		return 1
	}
	votes, at := g.Ways[i].Heading, ends(g.Ways[i])
	for end, sign := range [...]int{2, -2} {
		if g.touches(i-1, at[end]) {
			votes += sign
		}
		if g.touches(i+1, at[end]) {
			votes -= sign
		}
	}
	return cmp.Or(cmp.Compare(votes, 0), 1)
}

func (g *graph) readWays() {
	type shape struct {
		ends   [2]town.Point
		middle town.Point
	}
	known := map[shape]int{}
	pairs, joined := 0, 0
	for i, w := range g.Ways {
		if g.incomplete = g.incomplete || w.Points == nil || w.Cut[0] || w.Cut[1]; w.Points == nil {
			g.pieceOf = append(g.pieceOf, none)
			continue
		}
		key := shape{ends(w), w.Points[len(w.Points)/2]}
		n, ok := known[key]
		if !ok {
			n, known[key], g.pieces = len(g.pieces), len(g.pieces), append(g.pieces, piece{Way: w})
		}
		if g.pieces[n].listings++; g.pieces[n].Heading != w.Heading {
			g.pieces[n].Heading = 0
		}
		if g.pieceOf = append(g.pieceOf, n); i > 0 && g.pieceOf[i-1] != none {
			before := ends(g.Ways[i-1])
			if pairs++; g.touches(i-1, key.ends[0]) || g.touches(i-1, key.ends[1]) || g.touches(i, before[0]) || g.touches(i, before[1]) {
				joined++
			}
		}
	}
	if g.chained = joined*3 >= pairs*2; !g.chained {
		return
	}
	// The end of a way that leads to a missing one is on the edge of the map.
	for i, n := range g.pieceOf {
		if n == none {
			continue
		}
		first := (1 - g.headingOf(i)) / 2
		cut := &g.pieces[n].Cut
		cut[first] = cut[first] || i > 0 && g.pieceOf[i-1] == none
		cut[1-first] = cut[1-first] || i+1 < len(g.pieceOf) && g.pieceOf[i+1] == none
	}
}

func (g *graph) join(from, to int, a arc, heading int) {
	for _, way := range [...]struct{ from, to, wrong int }{{from, to, -1}, {to, from, 1}} {
		a.to, a.wrongWay = way.to, heading == way.wrong
		g.vertices[way.from].out, g.arcs = append(g.vertices[way.from].out, len(g.arcs)), append(g.arcs, a)
	}
}

func (g *graph) addArcs() {
	for _, p := range g.pieces {
		slices.SortStableFunc(p.marks, func(a, b place) int { return cmp.Compare(a.along, b.along) })
		for i := 1; i < len(p.marks); i++ {
			if from, to := p.marks[i-1], p.marks[i]; from.vertex != to.vertex {
				g.join(from.vertex, to.vertex, arc{length: to.along - from.along, listings: p.listings}, p.Heading)
			}
		}
	}
	for v := range g.vertices {
		if at := &g.vertices[v]; len(at.out) == 1 || at.cut {
			g.exits = append(g.exits, v)
		}
	}
}

// closeGaps joins each set of ways to the nearest other, until there is one.
func (g *graph) closeGaps() {
	all, near := unionfind.New[int](len(g.vertices)), unionfind.New[int](len(g.vertices))
	count := len(g.vertices)
	for a := 0; a < len(g.arcs); a += 2 {
		if near.Join(g.arcs[a].to, g.arcs[a+1].to); all.Join(g.arcs[a].to, g.arcs[a+1].to) {
			count--
		}
	}
	type gap struct {
		from, to int
		length   int64
	}
	var index *geom.Index
	for count > 1 {
		if index == nil {
			index = geom.NewIndex(len(g.vertices), func(v int) geom.Box { return geom.At(g.vertices[v].at) })
		}
		shortest := map[int]gap{}
		for v, from := range g.vertices {
			set := all.Find(v)
			if len(from.out) > 1 && set != v { // a gap begins where ways end, and a ring needs some vertex
				continue
			}
			to := index.Nearest(from.at, func(other int) bool { return all.Find(other) != set })
			if best, ok := shortest[set]; !ok || from.at.Distance(g.vertices[to].at) < best.length {
				shortest[set] = gap{v, to, from.at.Distance(g.vertices[to].at)}
			}
		}
		for v := range g.vertices {
			if found, ok := shortest[v]; ok && all.Join(found.from, found.to) {
				// A gap may stand for more than one way.
				g.join(found.from, found.to, arc{length: found.length, listings: 2}, 0)
				if count--; found.length <= longestGap {
					near.Join(found.from, found.to)
				}
			}
		}
	}
	for v := range g.vertices {
		g.parts = append(g.parts, near.Find(v))
	}
}
