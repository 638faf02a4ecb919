package gtfs

import (
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/geom/degrees"
	"github.com/borough/borough/town"
)

// A stop is in the town if it is this near to a road or to a building, in centimetres. That is enough for a platform or a pier that no
// mapped path leads to, and too little to reach the next village or the far bank of a large river.
const (
	roadReach     = 150_00
	buildingReach = 300_00
)

// farthest is how far east or north of the origin a stop is put at most, in centimetres. Beyond it, a point's arithmetic would overflow.
const farthest = geom.Limit / 2

// area tells which stops are in a town. With no town, all are.
type area struct {
	town             *town.Town
	projection       town.Projection
	links, buildings *geom.Index
}

func newArea(t *town.Town) *area {
	if t == nil {
		return new(area)
	}
	a := &area{town: t, projection: t.Projection}
	if a.projection == (town.Projection{}) {
		a.projection = town.NewProjection(town.LonLat{})
	}
	roads := &t.Roads
	boxes := make([]geom.Box, len(roads.Links))
	for i, l := range roads.Links {
		// A ferry or a tunnel passes places that are not the town's.
		if boxes[i] = geom.Empty(); l.Flags&(town.Ferry|town.Tunnel) == 0 {
			boxes[i] = geom.Bounds(roads.Bends[l.FirstBend:l.EndBend]).Add(roads.Junctions[l.From]).Add(roads.Junctions[l.To])
		}
	}
	a.links = geom.NewIndex(len(boxes), func(i int) geom.Box { return boxes[i] })
	a.buildings = geom.NewIndex(len(t.Buildings), func(i int) geom.Box { return geom.At(t.Buildings[i].Centre) })
	return a
}

// offset returns how far one position is east and north of another, in centimetres, the short way round the globe.
func offset(from town.Projection, to town.LonLat) (east, north int64) {
	const turn = 360 * degrees.One
	lon := (int64(to.Lon)-int64(from.Origin.Lon)+turn+turn/2)%turn - turn/2
	return lon * int64(from.East) / degrees.One, (int64(to.Lat) - int64(from.Origin.Lat)) * int64(from.North) / degrees.One
}

// project returns a stop's point. One on another continent is brought nearer, in the same direction.
func (a *area) project(at town.LonLat) town.Point {
	if a.projection == (town.Projection{}) {
		a.projection = town.NewProjection(at)
	}
	x, y := offset(a.projection, at)
	if far := max(x, -x, y, -y); far > farthest {
		return town.Point{X: int32(x * farthest / far), Y: int32(y * farthest / far)}
	}
	return a.projection.Project(at)
}

func (a *area) holds(p town.Point) bool {
	if a.town == nil {
		return true
	}
	for i := range a.buildings.In(geom.At(p).Grow(buildingReach)) {
		if geom.Distance2(p, a.town.Buildings[i].Centre) <= buildingReach*buildingReach {
			return true
		}
	}
	// A scrap of road that joins no other is a stray of the extract, and may lie in any town.
	return a.nearLink(p, func(l *town.Link) bool {
		return l.Access&town.Walk != 0 && l.Flags&town.StrayWalk == 0 || l.Access&^town.Walk != 0 && l.Flags&town.StrayDrive == 0
	})
}

// hasPathTo reports whether people can walk to near a point. Where there are no roads, they walk anywhere.
func (a *area) hasPathTo(p town.Point) bool {
	return a.town == nil || len(a.town.Roads.Links) == 0 || a.nearLink(p, func(l *town.Link) bool { return l.Access&town.Walk != 0 })
}

func (a *area) nearLink(p town.Point, accept func(*town.Link) bool) bool {
	roads := &a.town.Roads
	near := func(from, to town.Point) bool {
		return geom.Distance2(p, geom.NearestOnSegment(p, from, to)) <= roadReach*roadReach
	}
	for i := range a.links.In(geom.At(p).Grow(roadReach)) {
		l := &roads.Links[i]
		if !accept(l) {
			continue
		}
		from := roads.Junctions[l.From]
		for _, bend := range roads.Bends[l.FirstBend:l.EndBend] {
			if near(from, bend) {
				return true
			}
			from = bend
		}
		if near(from, roads.Junctions[l.To]) {
			return true
		}
	}
	return false
}

// middle returns a position in the town, for a message.
func (a *area) middle() town.LonLat {
	if a.town == nil || len(a.town.Buildings) == 0 {
		return a.projection.Origin
	}
	return a.projection.Unproject(a.town.Buildings[a.buildings.Nearest(town.Point{}, nil)].Centre)
}
