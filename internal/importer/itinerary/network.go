package itinerary

import (
	"cmp"
	"slices"
)

const (
	// A stop within longestSpur of a trip is a detour of that trip. One further off is on a branch, with trips of its own.
	longestSpur  = 600 * metre
	mostBranches = 8
)

// byNetwork returns trips between the two stops that are furthest apart, and from the end of each branch to the further of those.
func (g *graph) byNetwork(present []int) (found []sequence) {
	furthest := func(among []int, from ...int) int {
		g.search(none, anyWay, g.verticesOf(from)...)
		return slices.MaxFunc(among, func(a, b int) int { return cmp.Compare(g.costTo(a), g.costTo(b)) })
	}
	last := furthest(present, present[0])
	first := furthest(present, last)
	if g.OneWay {
		// The first to be listed is usually at the start, but one-way streets say more.
		swapped := first > last
		if g.Unlisted {
			swapped = g.places[first].piece > g.places[last].piece
		}
		out, back := g.length([]int{first, last}, true), g.length([]int{last, first}, true)
		if out > back+slack || back <= out+slack && swapped {
			first, last = last, first
		}
	}
	left := slices.Clone(present)
	for from, to := first, last; ; {
		added := []sequence{{stops: g.passed(from, to, present)}}
		if !g.OneWay {
			added = append(added, sequence{stops: g.passed(to, from, present)})
		}
		var served []int
		for _, s := range added {
			served = append(served, s.stops...)
		}
		left = slices.DeleteFunc(left, func(stop int) bool { return slices.Contains(served, stop) })
		if len(left) > 0 {
			left = g.addSpurs(added, served, left, g.OneWay || len(found) >= 2*mostBranches)
		}
		if found = append(found, added...); len(left) == 0 {
			return found
		}
		from = furthest(left, served...)
		to = furthest([]int{first, last}, from)
	}
}

// passed returns those of some stops that lie on the shortest path between two.
func (g *graph) passed(from, to int, among []int) (stops []int) {
	g.search(g.places[to].vertex, onwards, g.places[from].vertex)
	onPath := map[int]bool{g.places[from].vertex: true}
	for a := range g.pathTo(g.places[to].vertex) {
		onPath[g.arcs[a].to] = true
	}
	for _, stop := range among {
		if onPath[g.places[stop].vertex] {
			stops = append(stops, stop)
		}
	}
	slices.SortStableFunc(stops, func(a, b int) int { return cmp.Compare(g.costTo(a), g.costTo(b)) })
	return stops
}

// addSpurs adds to some trips the stops that are left near them, or all, and returns the rest. The first stops of a long branch stay
// with that branch.
func (g *graph) addSpurs(trips []sequence, served, left []int, all bool) (rest []int) {
	g.search(none, anyWay, g.verticesOf(served)...)
	slices.SortStableFunc(left, func(a, b int) int { return cmp.Compare(g.costTo(b), g.costTo(a)) })
	onBranch := map[int]bool{}
	var near []int
	for _, stop := range left {
		if vertex := g.places[stop].vertex; all || g.costTo(stop) <= longestSpur && !onBranch[vertex] {
			near = append(near, stop)
			continue
		}
		rest = append(rest, stop)
		for a := range g.pathTo(g.places[stop].vertex) {
			onBranch[g.arcs[a].to] = true
		}
	}
	for i := range trips {
		for _, stop := range near {
			trips[i].stops = g.insert(trips[i].stops, stop)
		}
	}
	return rest
}

// insert puts a stop among others where it adds least to their length.
func (g *graph) insert(stops []int, stop int) []int {
	hops := make([]int64, len(stops))
	for i := 1; i < len(stops); i++ {
		hops[i] = g.between(stops[i-1], stops[i])
	}
	g.search(none, anyWay, g.places[stop].vertex)
	best, least := len(stops), g.costTo(stops[len(stops)-1])
	for i, next := range stops {
		added := g.costTo(next)
		if i > 0 {
			added += g.costTo(stops[i-1]) - hops[i]
		}
		if added < least {
			best, least = i, added
		}
	}
	return slices.Insert(stops, best, stop)
}
