// Package plots finds free ground for the buildings that a map lacks: on dry land, clear of roads and other buildings, and
// with a door that joins the main road network both on foot and by car.
package plots

import (
	"iter"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// Lengths are in centimetres.
const (
	metre = 100
	// LargeSide is that of a plot for a block of flats. Where none fits, one of smallSide is tried.
	LargeSide = 24 * metre
	smallSide = 12 * metre
	// pitch is the length of street for each plot, and setback the gap from the middle of the street to its front.
	pitch   = 30 * metre
	setback = 7 * metre
	// verge is the least gap to the middle of any road or path.
	verge = 2 * metre
	// Furthest is how far a plot may be from a road. It is within the default of the rule road_reach.
	Furthest = 900 * metre
)

// Plot is a square of free ground.
type Plot struct {
	Centre town.Point
	Side   int32
	// OnMainRoad says that it faces one.
	OnMainRoad bool
	// back points away from the street, and is of length unit.
	back town.Point
}

const unit = 1 << 14

// Outline returns a square in the middle of the plot. Its first wall faces the street.
func (p Plot) Outline(side int32) town.Polygon {
	x, y := int32(int64(p.back.X)*int64(side)/(2*unit)), int32(int64(p.back.Y)*int64(side)/(2*unit))
	c := p.Centre
	return town.Polygon{{
		{X: c.X - x - y, Y: c.Y - y + x}, {X: c.X - x + y, Y: c.Y - y - x},
		{X: c.X + x + y, Y: c.Y + y - x}, {X: c.X + x - y, Y: c.Y + y + x},
	}}
}

// Streets holds what does not change as a town is built up.
type Streets struct {
	roads    *town.Roads
	water    *geom.Region
	doors    routing.Doors
	segments [][2]town.Point
	index    *geom.Index
	// onMain says, by mode, which links are of the main network.
	onMain [2][]bool
}

// NewStreets indexes a town's roads and water, which must not change afterwards.
func NewStreets(roads *town.Roads, water []town.Polygon) *Streets {
	s := &Streets{roads: roads, water: geom.NewRegion(water)}
	s.doors = routing.NewDoors(roads, s.water, Furthest)
	for i := range roads.Links {
		if l := &roads.Links[i]; l.Flags&town.Tunnel == 0 {
			for a, b := range pieces(roads, l) {
				s.segments = append(s.segments, [2]town.Point{a, b})
			}
		}
	}
	s.index = geom.NewIndex(len(s.segments), func(i int) geom.Box { return geom.At(s.segments[i][0]).Add(s.segments[i][1]) })
	s.onMain = [2][]bool{routing.Foot: mainLinks(roads, routing.Foot), routing.Car: mainLinks(roads, routing.Car)}
	return s
}

// pieces yields the ends of a link's straight pieces.
func pieces(roads *town.Roads, l *town.Link) iter.Seq2[town.Point, town.Point] {
	return func(yield func(a, b town.Point) bool) {
		from := roads.Junctions[l.From]
		for _, bend := range roads.Bends[l.FirstBend:l.EndBend] {
			if !yield(from, bend) {
				return
			}
			from = bend
		}
		yield(from, roads.Junctions[l.To])
	}
}

// mainLinks marks the links of the network that has the most street, among those within which every trip can be made.
func mainLinks(roads *town.Roads, mode routing.Mode) []bool {
	parts := routing.Parts(roads, mode, func(*town.Link) bool { return true })
	lengths, main := make([]int64, len(parts)), int32(0)
	for _, l := range roads.Links {
		if part := parts[l.From]; part == parts[l.To] {
			if lengths[part] += int64(l.Length) * int64(1+min(l.Class, town.Street)); lengths[part] > lengths[main] {
				main = part
			}
		}
	}
	on := make([]bool, len(roads.Links))
	for i, l := range roads.Links {
		on[i] = parts[l.From] == main && parts[l.To] == main
	}
	return on
}

// Frontage yields a plot on each side of the streets and main roads that doors may join, at every step along them. It does
// not look at what stands there.
func Frontage(roads *town.Roads, step int64, side int32) iter.Seq[Plot] {
	const doorless = town.Bridge | town.Tunnel | town.Ferry | town.NoDoors | town.Roundabout
	return func(yield func(Plot) bool) {
		next := step / 2 // carried from link to link, since many are shorter than a step
		for i := range roads.Links {
			l := &roads.Links[i]
			if l.Class != town.Street && l.Class != town.MainRoad || l.Flags&doorless != 0 || l.Access&town.Walk == 0 {
				continue
			}
			for a, b := range pieces(roads, l) {
				length := a.Distance(b)
				for ; next < length; next += step {
					at := geom.Between(a, b, next, length)
					left := town.Point{X: int32(int64(a.Y-b.Y) * unit / length), Y: int32(int64(b.X-a.X) * unit / length)}
					for _, back := range [...]town.Point{left, {X: -left.X, Y: -left.Y}} {
						p := Plot{Centre: at, Side: side, OnMainRoad: l.Class == town.MainRoad, back: back}
						if !yield(p.moved(setback + side/2)) {
							return
						}
					}
				}
				next -= length
			}
		}
	}
}

// moved returns the plot so much further from its street.
func (p Plot) moved(by int32) Plot {
	p.Centre.X += int32(int64(p.back.X) * int64(by) / unit)
	p.Centre.Y += int32(int64(p.back.Y) * int64(by) / unit)
	return p
}

// Finder hands out plots that overlap neither each other nor the buildings that it was made with.
type Finder struct {
	*Streets
	// AnyNetwork accepts a door on roads that the map does not join to the rest.
	AnyNetwork bool
	buildings  []town.Building
	built      *geom.Index
	// taken holds the plots that were handed out, by their square of a grid.
	taken map[town.Point][]Plot
}

// takenSide is that of the squares of Finder.taken. No two plots that overlap are further apart.
const takenSide = 64 * metre

// Among returns a finder of the plots that some buildings leave free.
func (s *Streets) Among(buildings []town.Building) *Finder {
	built := geom.NewIndex(len(buildings), func(i int) geom.Box { return geom.Bounds(buildings[i].Outline...).Add(buildings[i].Centre) })
	return &Finder{Streets: s, buildings: buildings, built: built, taken: map[town.Point][]Plot{}}
}

// AlongStreets hands out every free plot beside a street whose centre is wanted, in the order of the streets.
func (f *Finder) AlongStreets(wanted func(town.Point) bool) (found []Plot) {
	for p := range Frontage(f.roads, pitch, LargeSide) {
		small := p.moved((smallSide - LargeSide) / 2)
		small.Side = smallSide
		for _, p := range [...]Plot{p, small} {
			if wanted(p.Centre) && f.take(p, 2*pitch) {
				found = append(found, p)
				break
			}
		}
	}
	return found
}

// Within hands out the free plots in a box whose centres are wanted, and that are at most so far from a road.
func (f *Finder) Within(box geom.Box, reach int32, wanted func(town.Point) bool) (found []Plot) {
	step := min(max((box.Max.X-box.Min.X)/5, metre), pitch)
	for y := box.Min.Y + step/2; y < box.Max.Y; y += step {
		for x := box.Min.X + step/2; x < box.Max.X; x += step {
			for _, side := range [...]int32{LargeSide, smallSide} {
				if p := upright(town.Point{X: x, Y: y}, side); wanted(p.Centre) && f.take(p, reach) {
					found = append(found, p)
					break
				}
			}
		}
	}
	return found
}

// Near hands out the nearest free plot within a distance of a point whose centre is wanted. Its side is at most 45 m.
func (f *Finder) Near(at town.Point, side int32, distance int64, wanted func(town.Point) bool) (Plot, bool) {
	step := int64(side / 2)
	for ring := range distance/step + 1 {
		for n := range max(6*ring, 1) {
			if p := upright(geom.Polar(at, ring*step, geom.Turn(n, max(6*ring, 1))), side); wanted(p.Centre) && f.take(p, 4*pitch) {
				return p, true
			}
		}
	}
	return Plot{}, false
}

func upright(at town.Point, side int32) Plot {
	return Plot{Centre: at, Side: side, back: town.Point{Y: unit}}
}

// take reserves a plot, unless something is in the way or it has no road within reach.
func (f *Finder) take(p Plot, reach int32) bool {
	outline, kerb := p.Outline(p.Side), p.Outline(p.Side+2*verge)
	box := geom.Bounds(kerb...)
	square := func(dx, dy int32) town.Point {
		return town.Point{X: (p.Centre.X+geom.Limit)/takenSide + dx, Y: (p.Centre.Y+geom.Limit)/takenSide + dy}
	}
	overlaps := func(q Plot) bool {
		return box.Intersects(geom.At(q.Centre).Grow(q.Side*3/4)) && geom.PolygonsIntersect(outline, q.Outline(q.Side))
	}
	for i := range f.built.In(box) {
		if b := &f.buildings[i]; geom.PolygonsIntersect(kerb, b.Outline) || geom.Contains(kerb, b.Centre) {
			return false
		}
	}
	for i := range f.index.In(box) {
		if geom.SegmentIntersectsPolygon(f.segments[i][0], f.segments[i][1], kerb) {
			return false
		}
	}
	for k := range int32(9) {
		if slices.ContainsFunc(f.taken[square(k%3-1, k/3-1)], overlaps) {
			return false
		}
	}
	if f.water.IntersectsPolygon(outline) {
		return false
	}
	for _, mode := range [...]routing.Mode{routing.Car, routing.Foot} {
		if spot := f.doors.Join(mode, p.Centre); spot.Link < 0 || spot.Gap > reach || !f.AnyNetwork && !f.onMain[mode][spot.Link] {
			return false
		}
	}
	f.taken[square(0, 0)] = append(f.taken[square(0, 0)], p)
	return true
}
