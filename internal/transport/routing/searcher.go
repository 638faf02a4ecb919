package routing

import (
	"slices"

	"github.com/borough/borough/town"
)

// Searcher answers queries about single trips. It is for one goroutine at a time, and allocates only while its scratch
// grows, to about 50 bytes a junction.
//
// A trip from an anchor to itself costs nothing. Any other includes the stretches between the doors and the roads.
type Searcher struct {
	// Rough lets the length of a walk be up to an eighth too long, on roads that are too large for a hierarchy of paths. The search
	// then keeps near one route, and not to all that are about as short.
	Rough bool

	net *Network
	frontier
	// via holds the step by which the search reached each node.
	via []step
	// from and to hold the ports of the trip in hand.
	from, to  []port
	estimator goalEstimator
	// paths is the estimator of the walkers' hierarchy.
	paths goalEstimator
}

// step comes from a node along an arc. A search's first step comes from no node, but from port number ^from.
type step struct {
	from int32
	arc  Arc
}

// query is a trip to be found.
type query struct {
	mode   Mode
	a, b   *Anchor
	limit  Cost
	closed LinkSet
	// depart and delay are those of Searcher.Earliest.
	depart int64
	delay  func(Arc, int64) Cost
	// byHierarchy says that of equal routes any may be chosen, as long as the choice is always the same.
	byHierarchy bool
	// given is 1 if the first arc is behind the car already, and so may be closed.
	given int
	// lengthOnly says that it is a walk whose route is of no interest, so that any estimate may guide the search.
	lengthOnly bool
	// rough says that its length may be up to an eighth too long.
	rough bool
}

// NewSearcher returns scratch space for one worker.
func (n *Network) NewSearcher() *Searcher {
	return &Searcher{net: n, estimator: goalEstimator{oracle: n.oracle}}
}

// Use makes the Searcher answer for another Network, and returns the one that it answered for. It keeps its scratch if
// both come from one call of [New].
func (s *Searcher) Use(n *Network) (before *Network) {
	if before = s.net; n.index != before.index {
		*s = Searcher{}
	}
	s.net, s.estimator.oracle = n, n.oracle
	return before
}

// Drive returns the least time by car, in milliseconds, or false if there is no way.
func (s *Searcher) Drive(a, b Anchor) (Cost, bool) {
	way, onRoads := s.findPorts(&query{mode: Car, a: &a, b: &b})
	if onRoads {
		way.cost = s.estimator.between(s.from, s.to, way.cost)
	}
	return within(way.cost, NoLimit)
}

// findPorts moves a query's anchors off the network's closed links, and returns the trip that passes no junction. If
// there may be others, it sets the ports.
func (s *Searcher) findPorts(q *query) (way stretch, onRoads bool) {
	n := s.net
	n.rejoin(q.mode, q.a)
	n.rejoin(q.mode, q.b)
	if !q.a.Reachable(q.mode) || !q.b.Reachable(q.mode) {
		return stretch{cost: never}, false
	}
	delayed := q.mode == Car && (n.delays != nil || q.delay != nil)
	if way = n.direct(q.mode, q.a, q.b, q.closed, delayed); n.straight[q.mode] {
		return way, false
	}
	if q.mode == Foot && distanceLowerBound(q.a.Point, q.b.Point)-2*roundingSlack >= min(way.cost, min(q.limit, NoLimit)+1) {
		return way, false
	}
	s.from, s.to = n.departures(s.from[:0], q.mode, q.a, q.closed), n.arrivals(s.to[:0], q.mode, q.b, q.closed, delayed)
	return way, true
}

func within(cost, limit Cost) (Cost, bool) {
	if cost > min(limit, NoLimit) {
		return 0, false
	}
	return cost, true
}

// Walk returns the least distance on foot, in centimetres, or false if there is no way within the limit.
func (s *Searcher) Walk(a, b Anchor, limit Cost) (Cost, bool) { return s.Cost(Foot, a, b, limit, nil) }

// Cost returns the least cost of a trip that uses no part of a closed link, or false if there is no way within the
// limit. An anchor part-way along a closed link is cut off: see Network.JoinOpen.
func (s *Searcher) Cost(mode Mode, a, b Anchor, limit Cost, closed LinkSet) (Cost, bool) {
	if mode == Car && len(closed) == 0 {
		if cost, ok := s.Drive(a, b); ok {
			return within(cost, limit)
		}
		return 0, false
	}
	q := &query{mode: mode, a: &a, b: &b, limit: limit, closed: closed, lengthOnly: mode == Foot, rough: mode == Foot && s.Rough && s.net.pathOracle == nil}
	if n := s.net; mode == Foot && len(closed) == 0 && n.closed[Foot] == nil && n.pathOracle != nil {
		way, onRoads := s.findPorts(q)
		if onRoads {
			s.paths.oracle = n.pathOracle()
			way.cost = s.paths.between(s.from, s.to, min(way.cost, min(limit, NoLimit)+1))
		}
		return within(way.cost, limit)
	}
	return within(s.plan(q, nil), limit)
}

// Route writes into path the way that Cost measures, reusing its memory. If there is none, it leaves the path empty
// and returns false.
func (s *Searcher) Route(mode Mode, a, b Anchor, closed LinkSet, path *Path) bool {
	path.reset()
	if s.plan(&query{mode: mode, a: &a, b: &b, limit: NoLimit, closed: closed}, &path.way) == never {
		return false
	}
	s.net.traceWay(path, mode, &a, &b)
	return true
}

// plan returns the least cost of a trip, or one beyond the limit, and writes its itinerary unless that is nil.
func (s *Searcher) plan(q *query, it *Itinerary) Cost {
	way, onRoads := s.findPorts(q)
	cost := way.cost
	if onRoads {
		cost = s.connect(q, way.cost, it)
	}
	switch {
	case it == nil:
	case cost == never:
		it.reset()
	case cost == way.cost:
		s.net.writeDirect(it, q.mode, q.a, q.b, way)
	default:
		it.Lead = s.net.doorCost(q.mode, q.a)
	}
	return cost
}

// connect returns the least cost between the ports, or best if that is no more. In the first case it writes the
// itinerary, unless that is nil, but for its Lead.
func (s *Searcher) connect(q *query, best Cost, it *Itinerary) Cost {
	if q.byHierarchy {
		// The quickest way of all often keeps off the closed links.
		cost := s.unpack(q, best, it)
		if cost == best || q.closed.isEmpty() || !slices.ContainsFunc(it.Arcs[q.given:], func(arc Arc) bool { return q.closed.Has(arc.Link()) }) {
			return cost
		}
	}
	cost, last := s.search(q, best)
	if cost == best || it == nil {
		return cost
	}
	it.reset()
	at := s.via[last.node]
	for ; at.from >= 0; at = s.via[at.from] {
		if at.arc != noArc {
			it.Arcs = append(it.Arcs, at.arc)
		}
	}
	if first := s.from[^at.from]; first.arc != noArc {
		it.Arcs, it.Start = append(it.Arcs, first.arc), first.along
	}
	slices.Reverse(it.Arcs)
	s.net.finish(it, q.mode, last, q.b)
	return cost
}

// search runs A* between the ports. It returns the least cost and the port by which that trip arrives, or best if no
// trip within the limit costs less.
func (s *Searcher) search(q *query, best Cost) (_ Cost, last port) {
	n, mode, closed := s.net, q.mode, q.closed
	// Only trips below the bound are of interest.
	bound := min(best, min(q.limit, NoLimit)+1)
	if !slices.ContainsFunc(s.to, func(p port) bool { return p.cost < bound }) {
		return best, last
	}
	s.begin(mode)
	var marks landmarks
	var goal bearings
	if q.lengthOnly {
		marks = n.landmarks()
		goal = marks.bearingsOf(s.to, &n.layers[Foot])
	}

	// Closures and delays only make trips longer, so the estimate stays a lower bound. Of equally promising junctions the
	// nearest to the goal goes first, so that on a grid only one route is followed.
	reach := func(j int32, cost Cost, via step) {
		var rest Cost
		if mode == Foot {
			junction := n.layers[Foot].junction(j)
			if rest = max(distanceLowerBound(n.roads.Junctions[junction], q.b.Point)-roundingSlack, 0); marks != nil {
				rest = max(rest, goal.from(&marks[junction]))
			}
			if q.rough {
				rest = min(rest+rest/8, never)
			}
		} else {
			rest = s.estimator.from(j)
		}
		if cost+rest < bound {
			s.set(j, cost)
			s.via[j] = via
			s.queue.push(pack(cost+rest, int32(rest)), j)
		}
	}
	// waited adds the query's own delay to the cost of a trip up to the end of an arc.
	waited := func(cost Cost, arc Arc) Cost {
		if q.delay == nil || arc == noArc {
			return cost
		}
		return clamp(int64(cost) + int64(max(0, q.delay(arc, q.depart+int64(cost-n.delay(Car, arc))))))
	}
	for i, p := range s.from {
		if cost := waited(p.cost, p.arc); cost < s.cost[p.node] {
			reach(p.node, cost, step{^int32(i), noArc})
		}
	}
	for g := &n.out[mode]; len(s.queue) > 0; {
		e := s.queue.pop()
		total, rest := e.unpack()
		if total >= bound {
			break
		}
		cost := total - Cost(rest)
		if cost != s.cost[e.junction] {
			continue
		}
		for _, p := range s.to {
			if p.node == e.junction && cost+p.cost < bound {
				best, bound, last = cost+p.cost, cost+p.cost, p
			}
		}
		for _, a := range g.from(e.junction) {
			if next := cost + a.cost; next < s.cost[a.to] && !closed.Has(a.arc.Link()) {
				if next = waited(next, a.arc); next < s.cost[a.to] {
					reach(a.to, next, step{e.junction, a.arc})
				}
			}
		}
	}
	return best, last
}

func (s *Searcher) begin(mode Mode) {
	if s.via == nil {
		s.via = make([]step, max(s.net.out[Foot].size(), s.net.out[Car].size()))
	}
	s.prepare(len(s.via))
	if mode == Car {
		s.estimator.aim(s.to)
	}
}

// roundingSlack, in centimetres, covers the rounding of an anchor's offset and gap.
const roundingSlack = 8

// distanceLowerBound is at most the distance between two points, and at most 2% less. It measures along the nearest of 16
// directions, which takes no square root and still obeys the triangle inequality.
func distanceLowerBound(p, q town.Point) Cost {
	dx, dy := int64(p.X)-int64(q.X), int64(p.Y)-int64(q.Y)
	dx, dy = max(dx, -dx), max(dy, -dy)
	long, short := max(dx, dy), min(dx, dy)
	// The cosines and sines of 11.25 and 33.75 degrees, in 65,536ths, rounded down.
	return clamp(max(64276*long+12785*short, 54491*long+36409*short) >> 16)
}
