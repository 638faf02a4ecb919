package survey

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/osm"
	"github.com/borough/borough/town"
)

// feature is a map object in projected coordinates. It has a shape only if it is an area without flaws.
type feature struct {
	id     town.ID
	tags   osm.Tags
	at     town.Point
	shape  [][]town.Point
	bounds geom.Box
	flaw   osm.Flaw
	// pieces are the lines that the map has of an administrative boundary with a flaw.
	pieces [][]town.Point
}

func (f *feature) name() string { return cleanName(f.tags.Get("name")) }

// isPoint reports whether the feature is a node, or an area that the map gives only the centre of.
func (f *feature) isPoint() bool { return f.shape == nil && f.flaw == osm.Sound }

var relevantKeys = wordSet(`building amenity shop office craft tourism leisure healthcare landuse place emergency
	military social_facility education emergency:shelter emergency:social_facility evacuation_center`)

func isRelevant(tags osm.Tags) bool {
	return slices.ContainsFunc(tags, func(t osm.Tag) bool {
		return relevantKeys[t.Key] || (t.Key == "boundary" && t.Value == "administrative") || saysPurpose(t)
	})
}

var notBuildings = wordSet("no entrance demolished razed destroyed proposed planned none")

func isBuilding(tags osm.Tags) bool {
	kind := tags.Get("building")
	return kind != "" && !notBuildings[kind]
}

// findFeatures centres the projection on the buildings, and projects every relevant object.
func (s *surveyor) findFeatures() error {
	areas := s.m.Areas(isRelevant)
	if err := s.chooseOrigin(areas); err != nil {
		return err
	}
	s.features = make([]feature, 0, len(areas))
	for n := range s.m.Points() {
		if !isRelevant(n.Tags) {
			continue
		}
		if at := s.town.Projection.Project(n.At); inRange(at) {
			s.features = append(s.features,
				feature{id: n.ID, tags: n.Tags, at: at, bounds: geom.At(at)})
		}
	}
	for i := range areas {
		f, ok := s.projectArea(&areas[i])
		if ok {
			s.features = append(s.features, f)
		} else if f.flaw != osm.Sound && isBuilding(f.tags) && s.BBox == nil {
			s.report.Skipped.countFlaw(f.flaw)
		}
	}
	slices.SortFunc(s.features, func(a, b feature) int { return cmp.Compare(a.id, b.id) })
	return nil
}

// projectArea returns false if the area has no positions, or reaches beyond [MaxReachKm].
func (s *surveyor) projectArea(a *osm.Area) (feature, bool) {
	f := feature{id: a.ID, tags: a.Tags, flaw: a.Flaw}
	rings := make([][]town.Point, len(a.Rings))
	for i, ring := range a.Rings {
		rings[i] = s.project(ring)
	}
	if f.bounds = geom.Bounds(rings...); f.bounds.IsEmpty() || !inRange(f.bounds.Min) || !inRange(f.bounds.Max) {
		return f, false
	}
	if f.at = f.bounds.Centre(); f.flaw == osm.Sound {
		f.shape, f.at = rings, geom.Inside(rings)
	} else if isAdministrative(f.tags) {
		f.pieces = rings
	}
	return f, true
}

func (s *surveyor) project(line []town.LonLat) []town.Point {
	points := make([]town.Point, len(line))
	for i, at := range line {
		points[i] = s.town.Projection.Project(at)
	}
	return points
}

func inRange(p town.Point) bool {
	const reach = MaxReachKm * kilometre
	return p.X >= -reach && p.X <= reach && p.Y >= -reach && p.Y <= reach
}

// inTown reports whether a point is inside the box, if there is one.
func (s *surveyor) inTown(p town.Point) bool { return s.BBox == nil || s.box.Contains(p) }

// chooseOrigin centres the projection on the median building, so that a few distant ones cannot shift it.
func (s *surveyor) chooseOrigin(areas []osm.Area) error {
	var positions []town.LonLat
	for n := range s.m.Points() {
		if isBuilding(n.Tags) {
			positions = append(positions, n.At)
		}
	}
	flawed := Skipped{}
	for _, a := range areas {
		if isBuilding(a.Tags) && a.Flaw == osm.Sound {
			positions = append(positions, a.Rings[0][0])
		} else if isBuilding(a.Tags) {
			flawed.countFlaw(a.Flaw)
		}
	}
	if len(positions) == 0 && s.Listed {
		positions = s.streetPositions()
	}
	if len(positions) == 0 {
		s.report.Skipped = flawed
		return s.noBuildings()
	}
	p := town.NewProjection(median(positions))
	for _, at := range positions {
		if !inRange(p.Project(at)) {
			s.report.Skipped.Strays++
		}
	}
	if s.report.Skipped.Strays > max(1, len(positions)/100) {
		return fmt.Errorf("the map is too wide: %d buildings lie beyond the limit of %d km from its middle; "+
			"cut a town from it with --bbox", s.report.Skipped.Strays, MaxReachKm)
	}
	if s.town.Projection = p; s.BBox != nil {
		s.box = geom.Box{Min: p.Project(s.BBox.SouthWest), Max: p.Project(s.BBox.NorthEast)}
	}
	return nil
}

func median(positions []town.LonLat) town.LonLat {
	const quarterTurn = 90 * 10_000_000
	lons, lats := make([]int32, len(positions)), make([]int32, len(positions))
	for i, at := range positions {
		lons[i], lats[i] = at.Lon, at.Lat
	}
	slices.Sort(lons)
	slices.Sort(lats)
	middle := len(lons) / 2
	lon := lons[middle]
	if lon < -quarterTurn || lon > quarterTurn {
		// On this side of the globe, west to east runs up to 180 and on from -180.
		firstEastern, _ := slices.BinarySearch(lons, 0)
		lon = lons[(firstEastern+middle)%len(lons)]
	}
	return town.LonLat{Lon: lon, Lat: lats[middle]}
}

func (s *surveyor) noBuildings() error {
	switch skipped := s.report.Skipped; {
	case s.BBox != nil:
		return errors.New("the map has no buildings inside the box; its order is west,south,east,north")
	case skipped.Clipped > 0:
		return fmt.Errorf("the map has no buildings that can be used: it lacks the nodes of %d", skipped.Clipped)
	case skipped.Open+skipped.Tangled > 0:
		return fmt.Errorf("the map has no buildings that can be used: the outlines of %d are open or cross themselves",
			skipped.Open+skipped.Tangled)
	}
	return errors.New("the map has no buildings, so nobody could live there; " + getBuildings)
}

func square(length int64) int64 { return length * length }
