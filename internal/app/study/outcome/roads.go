package outcome

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/borough/borough/city"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// Road is a link that can be driven, or a part of one.
type Road struct {
	Line []town.Point
	Name string
	// ID is that of its way, or else of its link.
	ID string
	// Vehicles counts both directions, on the last finished day. Closed is at the end of the run.
	Vehicles int32
	Closed   bool
}

// roadsOf keeps each road's shape, since that is all that tells which links are the same once edits have cut and added some.
func roadsOf(c *city.City) (roads []Road) {
	all, previous := c.Roads(), -1
	for row := range Rows(c, "roads") {
		number, _, _ := strings.Cut(strings.TrimPrefix(row.Cell("id").Text(), "link/"), "/")
		if link, _ := strconv.Atoi(number); link != previous {
			l := &all.Links[link]
			previous, roads = link, append(roads, Road{
				Line: slices.Concat(all.Junctions[l.From:][:1], all.Bends[l.FirstBend:l.EndBend], all.Junctions[l.To:][:1]),
				Name: row.Cell("name").Text(), ID: cmp.Or(row.Cell("way").Text(), "link/"+number), Closed: true,
			})
		}
		r := &roads[len(roads)-1]
		r.Vehicles, r.Closed = r.Vehicles+int32(row.Cell("vehicles").Number()), r.Closed && row.Cell("closed").Number() != 0
	}
	return roads
}

// isBuilt reports whether an edit added the road. One may lie upon a road of the map, and is no part of that.
func (r *Road) isBuilt() bool { return strings.HasPrefix(r.ID, "built/") }

// shape tells a road from others. Twin counts those that lie exactly upon one another.
type shape struct {
	points uint64
	twin   int
}

// shapeOf returns that of a line which is a road, or a part of it.
func shapeOf(r *Road, line []town.Point) shape {
	var h uint64
	if r.isBuilt() {
		h = 1
	}
	for _, p := range line {
		h = (h ^ h>>29 ^ geom.Word(p)) * 0x9e3779b97f4a7c15
	}
	return shape{points: h}
}

func byShape(roads []Road) ([]shape, map[shape]int) {
	shapes, index := make([]shape, len(roads)), make(map[shape]int, len(roads))
	for i := range roads {
		s := shapeOf(&roads[i], roads[i].Line)
		for index[s] > 0 {
			s.twin++
		}
		shapes[i], index[s] = s, i+1
	}
	return shapes, index
}

// RoadChange is the traffic on a stretch of road in every pair of runs.
type RoadChange struct {
	Line     []town.Point
	Name, ID string
	// Before and After hold the vehicles for each seed.
	Before, After []int32
	// Closed and Built say what the second run has done to it.
	Closed, Built bool
}

// Volumes gathers the traffic on each road, seed by seed, and holds each road's shape once. Any goroutine may add to it.
type Volumes struct {
	Seeds int

	lock   sync.Mutex
	roads  map[shape]*RoadChange
	unlike bool
}

// mostAltered is more links than edits cut or add. Runs that differ in more have different networks.
const mostAltered = 4000

// Add enters the roads of one seed's two runs.
func (v *Volumes) Add(seed int, before, after []Road) {
	shapesThen, indexThen := byShape(before)
	shapesNow, indexNow := byShape(after)
	v.lock.Lock()
	defer v.lock.Unlock()
	var cutThen, cutNow []Road
	entered := map[shape]bool{}
	enter := func(s shape, line []town.Point, then, now *Road) {
		for entered[s] {
			s.twin++
		}
		entered[s] = true
		v.enter(seed, s, line, then, now)
	}
	for i, s := range shapesThen {
		if indexNow[s] == 0 {
			cutThen = append(cutThen, before[i])
		}
	}
	for i, s := range shapesNow {
		if then := indexThen[s]; then > 0 {
			enter(s, after[i].Line, &before[then-1], &after[i])
		} else {
			cutNow = append(cutNow, after[i])
		}
	}
	if len(cutThen)+len(cutNow) > mostAltered {
		v.unlike = true
		return
	}
	for _, r := range cutNow {
		for _, line := range cutAtEnds(r.Line, cutThen) {
			enter(shapeOf(&r, line), line, holding(cutThen, &r, line), &r)
		}
	}
	for _, r := range cutThen {
		for _, line := range cutAtEnds(r.Line, cutNow) {
			if holding(cutNow, &r, line) == nil {
				enter(shapeOf(&r, line), line, &r, nil)
			}
		}
	}
}

// enter is given nil for a run that lacks the road.
func (v *Volumes) enter(seed int, s shape, line []town.Point, then, now *Road) {
	was, is, named := cmp.Or(then, new(Road)), cmp.Or(now, &Road{Closed: true}), cmp.Or(now, then)
	closed := is.Closed && !was.Closed
	if was.Vehicles+is.Vehicles == 0 && !closed && then != nil {
		return
	}
	if v.roads == nil {
		v.roads = map[shape]*RoadChange{}
	}
	if v.roads[s] == nil {
		v.roads[s] = &RoadChange{Line: line, Name: named.Name, ID: named.ID, Before: make([]int32, v.Seeds), After: make([]int32, v.Seeds)}
	}
	r := v.roads[s]
	r.Before[seed], r.After[seed], r.Closed, r.Built = was.Vehicles, is.Vehicles, r.Closed || closed, r.Built || then == nil
}

// Changes returns the roads that were used, closed or built, in a fixed order, or false if the runs have different networks.
func (v *Volumes) Changes() (all []*RoadChange, alike bool) {
	if v.unlike {
		return nil, false
	}
	shapes := make([]shape, 0, len(v.roads))
	for s := range v.roads {
		shapes = append(shapes, s)
	}
	slices.SortFunc(shapes, func(a, b shape) int { return cmp.Or(cmp.Compare(a.points, b.points), a.twin-b.twin) })
	for _, s := range shapes {
		all = append(all, v.roads[s])
	}
	return all, true
}

// slack is how far rounding may put the junction of a cut from the line that it cuts, in centimetres.
const slack = 5

func near(p, q town.Point) bool { return geom.Distance2(p, q) <= slack*slack }

// segmentAt returns the index of the first segment of a line that passes through a point, or -1.
func segmentAt(line []town.Point, p town.Point) int {
	for i := range len(line) - 1 {
		if geom.At(line[i]).Add(line[i+1]).Grow(slack).Contains(p) && near(p, geom.NearestOnSegment(p, line[i], line[i+1])) {
			return i
		}
	}
	return -1
}

// cutAtEnds returns a line in parts, cut wherever one of the roads ends on it.
func cutAtEnds(line []town.Point, roads []Road) [][]town.Point {
	for n, r := range roads {
		for _, end := range [...]town.Point{r.Line[0], r.Line[len(r.Line)-1]} {
			if i := segmentAt(line, end); i >= 0 && !near(end, line[0]) && !near(end, line[len(line)-1]) {
				first, rest := append(slices.Clone(line[:i+1]), end), append([]town.Point{end}, line[i+1:]...)
				return append(cutAtEnds(first, roads[n:]), cutAtEnds(rest, roads[n:])...)
			}
		}
	}
	return [][]town.Point{line}
}

// holding returns the road that has the same part as one of the other run, or nil.
func holding(roads []Road, other *Road, line []town.Point) *Road {
	points := append([]town.Point{geom.Between(line[0], line[1], 1, 2)}, line...)
	for i := range roads {
		if r := &roads[i]; r.isBuilt() == other.isBuilt() && r.Name == other.Name &&
			!slices.ContainsFunc(points, func(p town.Point) bool { return segmentAt(r.Line, p) < 0 }) {
			return r
		}
	}
	return nil
}
