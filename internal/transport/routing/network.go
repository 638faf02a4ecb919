package routing

import (
	"slices"
	"sync"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// Mode is a way to travel.
type Mode uint8

// The modes.
const (
	Foot Mode = iota
	Car
	modes
)

// Cost is a distance in centimetres on foot, and a time in milliseconds by car.
type Cost int32

const (
	// NoLimit is the greatest cost of a trip: over 10,000 km on foot, and over 12 days by car.
	NoLimit = never - 1
	// never is the cost of what cannot be done. Two costs up to it add without overflow.
	never Cost = 1<<30 - 1
)

func clamp(cost int64) Cost { return Cost(min(cost, int64(never))) }

// Options are the numbers that the roads themselves do not give.
type Options struct {
	// Reach is how far a door may be from its road, in centimetres.
	Reach int32
	// DoorSpeed is a car's between the door and the road, in km/h.
	DoorSpeed int32
	// Detour is a trip's length, in percent of the straight line, where a mode has no roads.
	Detour int32
	// OpenSpeed is a car's where it has no roads, in km/h.
	OpenSpeed int32
}

// DefaultOptions returns the options of a new Network.
func DefaultOptions() Options {
	return Options{Reach: 500_00, DoorSpeed: 10, Detour: 130, OpenSpeed: 30}
}

// Network is a town's roads, prepared for queries. It never changes, and is safe for concurrent use.
type Network struct {
	options Options
	roads   town.Roads
	links   []link
	// marks holds the offset of every bend along its link.
	marks []int32
	// out and in hold the arcs that leave and enter each node.
	out, in  [modes]graph
	layers   [modes]layers
	turns    [modes]*turns
	ferries  [modes]ferries
	straight [modes]bool
	// parts holds each junction's component, if the roads have islands or closures.
	parts [modes][]int32
	// hasStrays says whether any link is a last resort for doors.
	hasStrays bool
	// water is nil if there is none.
	water  *geom.Region
	index  *geom.Index
	oracle *oracle
	// pathOracle is that of the walkers' graph with nothing closed. It is made when first asked for, and is nil for large roads.
	pathOracle func() *oracle
	// landmarks are likewise, for roads of any size.
	landmarks func() landmarks

	// closed and rejoinReach are from Closing, and delays from Delayed. The graphs and the oracle include them.
	closed      [modes]LinkSet
	rejoinReach int32
	delays      []Cost
	// recyclable says that Delayed returned the Network, which therefore has an oracle of its own.
	recyclable bool
}

// link is what queries need of a town.Link.
type link struct {
	from, to, length, firstMark int32
	speed                       uint8
	access                      town.Access
	flags                       town.LinkFlags
	welcome                     [modes]welcome
	// seconds is a ferry's time.
	seconds int32
}

// New prepares the roads on the given number of workers. Their indexes must be in range. The Network keeps their
// slices and the water, which must not change afterwards.
//
// A link counts as no shorter than its shape with each straight piece rounded up, so that the straight line is always a
// lower bound. A link without a speed is closed to cars.
func New(roads *town.Roads, water []town.Polygon, workers int) *Network {
	n := &Network{options: DefaultOptions(), roads: *roads}
	if len(water) > 0 {
		n.water = geom.NewRegion(water)
	}
	n.measure()
	n.out[Foot], n.out[Car] = n.connect(Foot, false, nil), n.connect(Car, false, nil)
	n.in[Foot], n.in[Car] = n.out[Foot], n.connect(Car, true, nil)
	for mode := range modes {
		part := components(&n.out[mode], &n.in[mode])
		n.straight[mode] = !n.markJoinable(mode, part)
		if roads.Islands {
			n.parts[mode] = part
		}
		if slices.ContainsFunc(n.links, func(l link) bool { return l.flags&localFlags[mode] != 0 }) {
			n.separateLocal(mode, part)
		}
		n.findFerries(mode)
	}
	n.indexLinks()
	if !n.straight[Car] {
		n.restrictTurns()
		n.oracle = newOracle(&n.out[Car], n.nodePoints(Car), n.links, max(workers, 1))
	}
	n.landmarks = sync.OnceValue(n.newLandmarks)
	if !n.straight[Foot] && n.out[Foot].size() <= mostPathNodes {
		n.pathOracle = sync.OnceValue(func() *oracle { return newOracle(&n.out[Foot], n.nodePoints(Foot), n.links, max(workers, 1)) })
	}
	return n
}

// mostPathNodes bounds the time to make a hierarchy for walkers. Where all streets are as good, that grows much faster than their number.
const mostPathNodes = 50_000

// nodePoints returns where each node of a mode's graph is.
func (n *Network) nodePoints(mode Mode) []town.Point {
	points := make([]town.Point, n.out[mode].size())
	for junction, p := range n.roads.Junctions {
		for node := range n.nodesAt(mode, int32(junction)) {
			points[node] = p
		}
	}
	return points
}

func (n *Network) indexLinks() {
	roads := &n.roads
	boxes := make([]geom.Box, len(roads.Links))
	for i := range boxes {
		l := &roads.Links[i]
		boxes[i] = geom.Bounds(roads.Bends[l.FirstBend:l.EndBend]).Add(roads.Junctions[l.From]).Add(roads.Junctions[l.To])
	}
	n.index = geom.NewIndex(len(boxes), func(i int) geom.Box { return boxes[i] })
}

// With returns a Network with other options, which shares all that was prepared. Speeds below 1 count as 1, and a
// detour below 100 as 100.
func (n *Network) With(o Options) *Network {
	changed := *n
	changed.recyclable = false
	changed.options = Options{max(o.Reach, 0), max(o.DoorSpeed, 1), max(o.Detour, 100), max(o.OpenSpeed, 1)}
	return &changed
}

// Straight reports whether a mode has no usable roads. Its trips are then straight lines with a detour, which every
// point can make and no closed link affects.
func (n *Network) Straight(mode Mode) bool { return n.straight[mode] }

func (n *Network) measure() {
	n.links = make([]link, len(n.roads.Links))
	n.marks = make([]int32, 0, len(n.roads.Bends))
	var along []int64
	for i, given := range n.roads.Links {
		shape := n.shape(int32(i))
		along = append(along[:0], 0)
		for k := range shape.pieces() {
			along = append(along, along[k]+distanceUp(shape.corner(k), shape.corner(k+1)))
		}
		drawn := along[shape.pieces()]
		l := link{
			from: given.From, to: given.To, firstMark: int32(len(n.marks)),
			length: int32(clamp(max(int64(given.Length), drawn, 1))), speed: given.Speed, access: given.Access,
			flags: given.Flags,
		}
		if l.speed == 0 {
			l.access &= town.Walk
		}
		for _, bend := range along[1:shape.pieces()] {
			n.marks = append(n.marks, int32(geom.MulDiv(bend, int64(l.length), max(drawn, 1))))
		}
		n.links[i] = l
	}
	for _, crossing := range n.roads.Ferries {
		n.links[crossing.Link].seconds = crossing.Seconds
	}
}

// connect makes a graph of the open links that are accepted. A nil accept takes them all.
func (n *Network) connect(mode Mode, reversed bool, accept func(*link) bool) graph {
	return newGraph(len(n.roads.Junctions), func(add func(int32, arc)) {
		for i := range int32(len(n.links)) {
			l := &n.links[i]
			for _, backwards := range [...]bool{false, true} {
				if !n.passable(mode, ArcOf(i, backwards), nil) || accept != nil && !accept(l) {
					continue
				}
				from, to := l.from, l.to
				if backwards != reversed {
					from, to = to, from
				}
				add(from, arc{to, l.cost(mode, 0, l.length), ArcOf(i, backwards)})
			}
		}
	})
}

func (n *Network) components(mode Mode, accept func(*link) bool) []int32 {
	out := n.connect(mode, false, accept)
	if mode == Foot {
		return components(&out, &out)
	}
	return components(&out, new(n.connect(mode, true, accept)))
}

func (l *link) allows(mode Mode, backwards bool) bool {
	switch {
	case mode == Foot:
		return l.access&town.Walk != 0
	case backwards:
		return l.access&town.DriveBackward != 0
	default:
		return l.access&town.DriveForward != 0
	}
}

func (l *link) carries(mode Mode) bool { return l.allows(mode, false) || l.allows(mode, true) }

// cost returns the cost of the stretch between two offsets, either way. The costs of adjoining stretches add up exactly.
func (l *link) cost(mode Mode, a, b int32) Cost {
	a, b = min(a, b), max(a, b)
	if l.flags&town.Ferry != 0 {
		return clamp(l.ferryCost(mode, b) - l.ferryCost(mode, a))
	}
	if mode == Foot {
		return Cost(b - a)
	}
	return clamp(driveTime(int64(b), int32(l.speed)) - driveTime(int64(a), int32(l.speed)))
}

// driveTime turns centimetres and km/h into milliseconds, rounded up.
func driveTime(length int64, speed int32) int64 {
	return (length*36 + int64(speed) - 1) / int64(speed)
}

func distanceUp(p, q town.Point) int64 {
	square := geom.Distance2(p, q)
	if square == 0 {
		return 0
	}
	return geom.Sqrt(square-1) + 1
}

// doorCost returns the cost of the stretch between an anchor's point and its road.
func (n *Network) doorCost(mode Mode, a *Anchor) Cost {
	if mode == Foot {
		return clamp(int64(a.Foot.Gap))
	}
	return clamp(driveTime(int64(a.Car.Gap), n.options.DoorSpeed))
}

// straightCost returns the cost of a trip by a mode that has no roads.
func (n *Network) straightCost(mode Mode, p, q town.Point) Cost {
	length := int64(clamp(p.Distance(q) * int64(n.options.Detour) / 100))
	if mode == Foot || length == int64(never) {
		return Cost(length)
	}
	return clamp(driveTime(length, n.options.OpenSpeed))
}
