package roads

import (
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// Site has the fields of a travel.Site, and so converts to and from one.
type Site struct {
	Point     town.Point
	Foot, Car [3]int32
}

// SiteOf is the inverse of [Site.Anchor].
func SiteOf(a routing.Anchor) Site {
	numbers := func(s routing.Spot) [3]int32 { return [3]int32{s.Link, s.Offset, s.Gap} }
	return Site{a.Point, numbers(a.Foot), numbers(a.Car)}
}

// Anchor returns the site as queries take it.
func (s Site) Anchor() routing.Anchor {
	named := func(v [3]int32) routing.Spot { return routing.Spot{Link: v[0], Offset: v[1], Gap: v[2]} }
	return routing.Anchor{Point: s.Point, Foot: named(s.Foot), Car: named(s.Car)}
}

// Door is as much of a site as [Network.MayJoin] needs.
type Door struct {
	Point              town.Point
	island, openIsland routing.Island
	nearClosure        bool
}

// Door returns that of a site. Near a closure its people may walk to another island, so it has the one of the open roads too.
func (n *Network) Door(s Site) Door {
	a := s.Anchor()
	return Door{s.Point, n.IslandOf(a), n.open.IslandOf(a), n.access != nil && (n.access.near(routing.Car, &a) || n.access.near(routing.Foot, &a))}
}

// MayJoin rules out, without a search, a daily trip that no road allows. Longest is the longest walk, in centimetres.
func (n *Network) MayJoin(a, b Door, longest int64) bool {
	if a.nearClosure || b.nearClosure {
		a.island, b.island = a.openIsland, b.openIsland
	}
	return a.island.Shares(routing.Car, b.island) || a.island.Shares(routing.Foot, b.island) &&
		(a.Point.Distance(b.Point) <= longest || n.MayFerry(routing.Foot, a.Point, b.Point, routing.NoLimit))
}

// JoinsByCar reports whether open roads let a car go from one door to the other and back.
func (d Door) JoinsByCar(other Door) bool { return d.island.Shares(routing.Car, other.island) }

const recentBits = 14

// Join returns a point's ways onto the roads. It remembers recent answers, since crowds share a gate or a zone's exit.
func (n *Network) Join(p town.Point) routing.Anchor {
	key := geom.Word(p)
	slot := &n.recent[key*0x9e3779b97f4a7c15>>(64-recentBits)]
	if known := slot.Load(); known != nil && known.Point == p {
		return *known
	}
	a := n.Network.Join(p)
	if gate := n.GateAt(p); gate >= 0 {
		a = n.Gates[gate] // it may be on a bridge or a motorway, which nothing else joins
	}
	slot.Store(&a)
	return a
}
