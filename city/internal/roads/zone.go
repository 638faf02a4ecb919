package roads

import (
	"sync"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/routing"
	"github.com/borough/borough/town"
)

// zone is a polygon with its edges indexed, because a flood map has thousands and every trip asks about it.
type zone struct {
	rings [][]town.Point
	box   geom.Box
	edges [][2]town.Point
	index *geom.Index

	links func() routing.LinkSet
	exits [2]func() []routing.Anchor // by mode
}

func newZone(n *Network, rings [][]town.Point) *zone {
	z := &zone{box: geom.Bounds(rings...)}
	for _, ring := range rings {
		// A restore may reuse the memory of the rings that were given.
		z.rings = append(z.rings, append([]town.Point(nil), ring...))
		for i, p := range ring {
			z.edges = append(z.edges, [2]town.Point{p, ring[(i+1)%len(ring)]})
		}
	}
	z.index = geom.NewIndex(len(z.edges), func(i int) geom.Box { return geom.At(z.edges[i][0]).Add(z.edges[i][1]) })
	z.links = sync.OnceValue(func() routing.LinkSet { return n.Touching(z.rings) })
	for mode := range z.exits {
		z.exits[mode] = sync.OnceValue(func() []routing.Anchor { return n.Exits(routing.Mode(mode), z.rings) })
	}
	return z
}

// contains agrees with geom.Contains, but looks only at the edges due east of p.
func (z *zone) contains(p town.Point) bool {
	if !z.box.Contains(p) {
		return false
	}
	inside := false
	for i := range z.index.In(geom.Box{Min: p, Max: town.Point{X: z.box.Max.X, Y: p.Y}}) {
		a, b := z.edges[i][0], z.edges[i][1]
		side := geom.Cross(a, b, p)
		if side == 0 && min(a.X, b.X) <= p.X {
			return true
		}
		if (a.Y > p.Y) != (b.Y > p.Y) && (side > 0) == (b.Y > a.Y) {
			inside = !inside
		}
	}
	return inside
}

// meets reports whether any of the segment from a to b is in the zone.
func (z *zone) meets(a, b town.Point) bool {
	box := geom.At(a).Add(b)
	if !z.box.Intersects(box) {
		return false
	}
	for i := range z.index.In(box) {
		if geom.SegmentsIntersect(a, b, z.edges[i][0], z.edges[i][1]) {
			return true
		}
	}
	return z.contains(a)
}

// within reports whether a line of the given length from a to b could touch the zone.
func (z *zone) within(a, b town.Point, length int64) bool {
	if geom.Sqrt(z.box.Distance2(a))+geom.Sqrt(z.box.Distance2(b)) > length {
		return false
	}
	return z.contains(a) || z.contains(b) || z.toEdge(a)+z.toEdge(b) <= length
}

func (z *zone) toEdge(p town.Point) int64 {
	_, distance2 := z.index.NearestBy(p, geom.Anywhere, func(i int) int64 {
		return geom.Distance2(p, geom.NearestOnSegment(p, z.edges[i][0], z.edges[i][1]))
	})
	return geom.Sqrt(distance2)
}
