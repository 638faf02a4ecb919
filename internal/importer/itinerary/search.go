package itinerary

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

const (
	// Going the wrong way counts this many times over. It is not forbidden, since maps miss many a bus lane against the flow.
	wrongWayCost = 4
	// slack is the length that stops out of place by a few steps, or on the other carriageway, may add.
	slack = 100 * metre
)

// direction says how a search treats one-way streets.
type direction uint8

const (
	anyWay direction = iota
	onwards
	backwards
)

// searcher holds the last search: by vertex, its cost and the arc that led to it.
type searcher struct {
	costs   []int64
	by      []int
	reached []int
	// queue is in falling order of cost. A route has few forks, so it is short.
	queue []entry
	// apart keeps the answers of between.
	apart map[[2]int]int64
}

type entry struct {
	vertex int
	cost   int64
}

// search finds the shortest paths from some vertices, until it comes to a goal if that is not none.
func (g *graph) search(goal int, way direction, from ...int) {
	if g.costs == nil {
		g.costs, g.by = slices.Repeat([]int64{math.MaxInt64}, len(g.vertices)), make([]int, len(g.vertices))
	}
	for _, v := range g.reached {
		g.costs[v] = math.MaxInt64
	}
	g.reached, g.queue = g.reached[:0], g.queue[:0]
	offer := func(v, by int, cost int64) {
		if cost < g.costs[v] {
			g.costs[v], g.by[v], g.reached = cost, by, append(g.reached, v)
			i, _ := slices.BinarySearchFunc(g.queue, cost, func(e entry, cost int64) int { return cmp.Compare(cost, e.cost) })
			g.queue = slices.Insert(g.queue, i, entry{v, cost})
		}
	}
	for _, v := range from {
		offer(v, none, 0)
	}
	for len(g.queue) > 0 {
		e := g.queue[len(g.queue)-1]
		if g.queue = g.queue[:len(g.queue)-1]; e.vertex == goal {
			return
		}
		for _, a := range g.vertices[e.vertex].out {
			cost := g.arcs[a].length
			if way == onwards && g.arcs[a].wrongWay || way == backwards && g.arcs[a^1].wrongWay {
				cost *= wrongWayCost
			}
			offer(g.arcs[a].to, a, e.cost+cost)
		}
	}
}

// pathTo yields the arcs by which the last search came to a vertex, from that end.
func (g *graph) pathTo(v int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for a := g.by[v]; a != none && yield(a); {
			a = g.by[g.arcs[a^1].to]
		}
	}
}

func (g *graph) costTo(stop int) int64 { return g.costs[g.places[stop].vertex] }

func (g *graph) verticesOf(stops []int) (vertices []int) {
	for _, stop := range stops {
		vertices = append(vertices, g.places[stop].vertex)
	}
	return vertices
}

// between returns how far apart two stops are along the ways.
func (g *graph) between(a, b int) int64 {
	key := [2]int{min(a, b), max(a, b)}
	length, known := g.apart[key]
	if !known {
		if g.apart == nil {
			g.apart = map[[2]int]int64{}
		}
		g.search(g.places[b].vertex, anyWay, g.places[a].vertex)
		length, g.apart[key] = g.costTo(b), g.costTo(b)
	}
	return length
}

// length returns that of a trip along some stops, with or without the cost of one-way streets.
func (g *graph) length(stops []int, directed bool) (sum int64) {
	for i := 1; i < len(stops); i++ {
		if directed {
			g.search(g.places[stops[i]].vertex, onwards, g.places[stops[i-1]].vertex)
			sum += g.costTo(stops[i])
		} else {
			sum += g.between(stops[i-1], stops[i])
		}
	}
	return sum
}

// retraced returns the length of the ways that a trip along some stops goes over in both directions.
func (g *graph) retraced(stops []int) (length int64) {
	used := make([]bool, len(g.arcs))
	for i := 1; i < len(stops); i++ {
		g.search(g.places[stops[i]].vertex, anyWay, g.places[stops[i-1]].vertex)
		for a := range g.pathTo(g.places[stops[i]].vertex) {
			if used[a] = true; used[a^1] && g.arcs[a].listings == 1 {
				length += g.arcs[a].length
			}
		}
	}
	return length
}

// follows reports whether a trip along some stops keeps to the ways: it goes along none in one direction more often than the route
// lists it, and does not begin or end by doubling back past its own terminus.
func (g *graph) follows(stops []int) bool {
	times, again := make([]int, len(g.arcs)), int64(0)
	for i := 1; i < len(stops); i++ {
		if g.leavesBetween(stops[i-1], stops[i]) {
			clear(times)
			continue
		}
		from, to := g.places[stops[i-1]].vertex, g.places[stops[i]].vertex
		g.search(to, anyWay, from)
		for a := range g.pathTo(to) {
			if times[a]++; times[a] > g.arcs[a].listings {
				again += g.arcs[a].length
			}
		}
		if again > slack {
			return false
		}
	}
	doublesBack := func(end, next, third int) bool {
		first, past := g.between(end, next), g.between(end, third)
		piece := g.places[next].piece
		return first > slack && past > slack && first+past <= g.between(next, third) && (piece == none || g.pieces[piece].listings == 1)
	}
	n := len(stops)
	return n < 3 || !doublesBack(stops[0], stops[1], stops[2]) && !doublesBack(stops[n-1], stops[n-2], stops[n-3])
}
