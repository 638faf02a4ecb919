package survey

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/osm"
	"github.com/borough/borough/town"
)

// waterMargin is how far water is kept beyond the outermost building or road.
const waterMargin = kilometre

// waterReader holds the town's water while it is read.
type waterReader struct {
	*surveyor
	// built bounds the buildings, and extent the roads too. frame is waterMargin wider, and all water is cut to it.
	built, extent, frame geom.Box
	// land holds points that are dry, but for the odd pier. It is found only once a shore needs closing.
	land      []town.Point
	landIndex *geom.Index
	polygons  []town.Polygon
}

// findWater reads the lakes, rivers and sea. It needs the buildings and roads, to tell which side of a shore is dry.
func (s *surveyor) findWater() {
	w := &waterReader{surveyor: s}
	w.findFrame()
	w.readAreas()
	w.readCoast()
	s.water = geom.NewRegion(slices.Clone(w.polygons)) // a copy, since they are sorted below
	w.readChannels()
	// Ids would give an order too, but GeoJSON may lack them, and may hold a shape twice.
	slices.SortFunc(w.polygons, func(a, b town.Polygon) int { return slices.CompareFunc(a, b, compareRings) })
	s.town.Water = slices.CompactFunc(w.polygons, func(a, b town.Polygon) bool { return slices.EqualFunc(a, b, slices.Equal) })
	if s.report.Water.Channels > 0 {
		s.water = geom.NewRegion(s.town.Water)
	}
	for i := range s.town.Buildings {
		if b := &s.town.Buildings[i]; b.Source != town.Assumed && s.water.Contains(b.Centre) {
			s.report.Water.Buildings++
		}
	}
}

func comparePoints(p, q town.Point) int  { return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y)) }
func compareRings(a, b []town.Point) int { return slices.CompareFunc(a, b, comparePoints) }

func (w *waterReader) findFrame() {
	w.built = geom.Empty()
	for i := range w.sites {
		w.built = w.built.Union(w.sites[i].bounds)
	}
	w.extent = w.built.Union(geom.Bounds(w.town.Roads.Junctions))
	if w.BBox != nil {
		w.extent = geom.Box{Min: clampTo(w.box, w.extent.Min), Max: clampTo(w.box, w.extent.Max)}
	}
	w.frame = w.extent.Grow(waterMargin)
}

// findLand gathers the buildings, and the ends of the streets that lie on the ground.
func (w *waterReader) findLand() {
	for i := range w.sites {
		if !isAfloat(w.sites[i].tags) {
			w.land = append(w.land, w.town.Buildings[i].Centre)
		}
	}
	for i := range w.m.Ways {
		if way := &w.m.Ways[i]; isStreetOnGround(way.Tags) {
			lines, _ := w.m.Lines(way)
			for _, line := range lines {
				w.land = append(w.land, w.projectFar([]town.LonLat{line[0], line[len(line)-1]})...)
			}
		}
	}
	slices.SortFunc(w.land, comparePoints)
	w.land = slices.Compact(w.land)
	w.landIndex = geom.IndexPoints(w.land)
}

func clampTo(b geom.Box, p town.Point) town.Point {
	return town.Point{X: min(max(p.X, b.Min.X), b.Max.X), Y: min(max(p.Y, b.Min.Y), b.Max.Y)}
}

// projectFar projects a line that may reach round the globe, and keeps it where package geom is exact.
func (w *waterReader) projectFar(line []town.LonLat) []town.Point {
	points := w.project(line)
	for i, p := range points {
		points[i] = clampTo(geom.At(town.Point{}).Grow(geom.Limit/2), p)
	}
	return slices.Compact(points)
}

func (w *waterReader) readAreas() {
	areas := w.m.Areas(isWaterArea)
	// A way may repeat its multipolygon's tags. By itself it would flood the islands, or be an island taken for a pond.
	members := map[town.ID]bool{}
	for _, a := range areas {
		for _, member := range w.membersOf(a.ID) {
			if a.ID.Kind() == town.KindRelation && (member.Role != "inner" || a.Flaw != osm.Sound) {
				members[town.NewID(town.KindWay, member.ID)] = true
			}
		}
	}
	for _, a := range areas {
		switch {
		case members[a.ID]:
		case a.Flaw == osm.Sound:
			w.addWhole(a)
		default:
			w.addBroken(a)
		}
	}
}

// membersOf returns the ways that outline an area, each once.
func (w *waterReader) membersOf(id town.ID) []osm.Member {
	if id.Kind() == town.KindWay {
		return []osm.Member{{ID: id.Number()}}
	}
	i, _ := slices.BinarySearchFunc(w.m.Relations, id.Number(), func(r osm.Relation, id int64) int { return cmp.Compare(r.ID, id) })
	members := slices.DeleteFunc(slices.Clone(w.m.Relations[i].Ways), func(m osm.Member) bool {
		return m.Role != "" && m.Role != "outer" && m.Role != "inner"
	})
	slices.SortStableFunc(members, func(a, b osm.Member) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(members, func(a, b osm.Member) bool { return a.ID == b.ID })
}

func (w *waterReader) addWhole(a osm.Area) {
	shape := make(town.Polygon, 0, len(a.Rings))
	var perimeter int64
	for _, ring := range a.Rings {
		if points := w.projectFar(ring); len(points) >= 3 {
			shape, perimeter = append(shape, points), perimeter+lineLength(points)+points[0].Distance(points[len(points)-1])
		}
	}
	if meanWidth := 2 * geom.Area(shape) * metre * metre / max(perimeter, 1); meanWidth <= stepWidth {
		return
	}
	if cut := cutToFrame(shape, w.frame); len(cut) > 0 {
		w.polygons = append(w.polygons, cut)
		w.report.Water.Areas++
	}
}

func (w *waterReader) addBroken(a osm.Area) {
	var lines []shoreline
	for _, member := range w.membersOf(a.ID) {
		if i, found := slices.BinarySearchFunc(w.m.Ways, member.ID, func(w osm.Way, id int64) int { return cmp.Compare(w.ID, id) }); found {
			lines = w.appendShore(lines, &w.m.Ways[i], member.Role == "inner")
		}
	}
	kind := lakeShore
	if isRiverArea(a.Tags) {
		kind = riverShore
	}
	polygons, problem := w.closeShore(lines, kind)
	if w.polygons = append(w.polygons, polygons...); len(polygons) > 0 {
		w.report.Water.Areas++
		w.report.Water.Closed++
	}
	if problem != "" {
		w.report.Water.Unclosed = append(w.report.Water.Unclosed, UnclosedWater{a.ID.String(), cleanName(a.Tags.Get("name")), problem})
	}
}

func (w *waterReader) appendShore(lines []shoreline, way *osm.Way, island bool) []shoreline {
	pieces, _ := w.m.Lines(way)
	for _, piece := range pieces {
		if points := w.projectFar(piece); len(points) > 1 {
			lines = append(lines, shoreline{points, island})
		}
	}
	return lines
}

func (w *waterReader) readCoast() {
	var lines []shoreline
	var first town.ID
	for i := range w.m.Ways {
		if way := &w.m.Ways[i]; isCoastline(way.Tags) {
			first, lines = cmp.Or(first, town.NewID(town.KindWay, way.ID)), w.appendShore(lines, way, true)
		}
	}
	polygons, problem := w.closeShore(lines, seaShore)
	w.polygons, w.report.Water.Sea = append(w.polygons, polygons...), len(polygons) > 0
	if problem != "" {
		w.report.Water.Unclosed = append(w.report.Water.Unclosed, UnclosedWater{first.String(), "the coastline", problem})
	}
}

// readChannels gives a width to the centre lines of rivers and canals, wherever the map does not draw their banks.
// Each straight stretch is a polygon of its own, because the banks of a whole line would cross at a tight bend.
func (w *waterReader) readChannels() {
	for i := range w.m.Ways {
		way := &w.m.Ways[i]
		width, tagged := channelWidth(way.Tags)
		if width == 0 {
			continue
		}
		before := len(w.polygons)
		lines, _ := w.m.Lines(way)
		for _, line := range lines {
			for _, points := range clipLine(w.projectFar(line), w.frame) {
				for j := 1; j < len(points); j++ {
					w.addStretch(points[j-1], points[j], width/2, tagged, j > 1, j < len(points)-1)
				}
			}
		}
		if len(w.polygons) > before {
			w.report.Water.Channels++
		}
	}
}

// addStretch adds the parts of the stretch from a to b that lie outside the water already read. It rounds an end where
// the line goes on, and leaves it square where the line stops, as at a culvert under a street.
func (w *waterReader) addStretch(a, b town.Point, half int64, tagged, roundA, roundB bool) {
	const step = 20 * metre
	steps := a.Distance(b)/step + 1
	mapped := func(i int64) bool {
		return w.water.Contains(geom.Between(a, b, i, steps)) && w.water.Contains(geom.Between(a, b, i+1, steps))
	}
	for from := int64(0); from < steps; from++ {
		to := from
		for to < steps && !mapped(to) {
			to++
		}
		if p, q := geom.Between(a, b, from, steps), geom.Between(a, b, to, steps); p != q {
			room := half
			if !tagged {
				room = w.roomBeside(p, q, half)
			}
			w.polygons = append(w.polygons, town.Polygon{capsule(p, q, room, roundA && from == 0, roundB && to == steps)})
		}
		from = to
	}
}

// roomBeside narrows a guessed half width until the water is clear of the buildings on its banks.
func (w *waterReader) roomBeside(a, b town.Point, half int64) int64 {
	for i := range w.mapped.In(geom.At(a).Add(b).Grow(int32(half))) {
		outline := w.town.Buildings[i].Outline
		half = min(half, geom.Sqrt(min(geom.PolygonDistance2(outline, a), geom.PolygonDistance2(outline, b)))-metre/2)
		for _, ring := range outline {
			for _, p := range ring {
				half = min(half, p.Distance(geom.NearestOnSegment(p, a, b))-metre/2)
			}
		}
	}
	return max(half, stepWidth/2)
}

// capsule returns the anticlockwise ring that lies a distance on either side of a segment.
func capsule(a, b town.Point, half int64, roundA, roundB bool) []town.Point {
	length := max(a.Distance(b), 1)
	dx, dy := geom.MulDiv(int64(b.X-a.X), half, length), geom.MulDiv(int64(b.Y-a.Y), half, length)
	ring := make([]town.Point, 0, 8)
	end := func(p town.Point, dx, dy int64, round bool) {
		// Ahead and left are in eighths of the half width.
		corner := func(ahead, left int64) {
			ring = append(ring, town.Point{X: p.X + int32((dx*ahead-dy*left)/8), Y: p.Y + int32((dy*ahead+dx*left)/8)})
		}
		if corner(0, -8); round {
			corner(7, -4)
			corner(7, 4)
		}
		corner(0, 8)
	}
	end(b, dx, dy, roundB)
	end(a, -dx, -dy, roundA)
	return ring
}

func lineLength(points []town.Point) (length int64) {
	for i := 1; i < len(points); i++ {
		length += points[i-1].Distance(points[i])
	}
	return length
}
