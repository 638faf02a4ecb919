package osm

import (
	"cmp"
	"slices"

	"github.com/borough/borough/town"
)

// Stretch is a run of a way's nodes that the map holds.
type Stretch struct {
	// First is the index in the way of the first of Nodes.
	First int
	Nodes []int64
	Line  []town.LonLat
}

// Stretches is [Map.Lines] with the nodes' ids.
func (m *Map) Stretches(w *Way) []Stretch {
	lines, whole := m.Lines(w)
	stretches, first := make([]Stretch, len(lines)), 0
	for i, line := range lines {
		for !whole {
			if _, found := m.findPosition(w.Nodes[first]); found {
				break
			}
			first++
		}
		stretches[i] = Stretch{first, w.Nodes[first : first+len(line)], line}
		first += len(line)
	}
	return stretches
}

// PositionID returns the id that stands for a position where a file gives no node.
func PositionID(at town.LonLat) int64 { return anonymousNode(at).id }

// IsPosition reports whether a node's id is a [PositionID].
func IsPosition(id int64) bool { return isAnonymous(id) }

// Position returns where a node is, or false if the map lacks it.
func (m *Map) Position(id int64) (town.LonLat, bool) {
	if i, found := m.findPosition(id); found {
		return m.positions[i].at, true
	}
	return town.LonLat{}, false
}

// WayByID returns nil if the map lacks the way.
func (m *Map) WayByID(id int64) *Way { return m.findWay(id) }

// RelationByID returns nil if the map lacks the relation.
func (m *Map) RelationByID(id int64) *Relation { return m.findRelation(id) }

// TagsOf returns a node's tags, if the map has any.
func (m *Map) TagsOf(node int64) Tags {
	i, found := slices.BinarySearchFunc(m.Nodes, node, func(n Node, id int64) int { return cmp.Compare(n.ID, id) })
	if !found {
		return nil
	}
	return m.Nodes[i].Tags
}

// IsPolygon reports whether the file gave the way as a polygon, whose direction may not be the mapper's.
func (w *Way) IsPolygon() bool { return w.ring }

// AreaOf assembles one way, whatever its tags.
func (m *Map) AreaOf(w *Way) Area {
	return m.assemble(new(assembler), town.NewID(town.KindWay, w.ID), w.Tags, []part{{way: w}})
}

// Doubles returns the ids of the wanted polygons that only repeat a closed line, in either direction. Exporters write
// both for a closed way, and without ids nothing else tells that they are one.
func (m *Map) Doubles(wanted func(Tags) bool) map[int64]bool {
	if !slices.ContainsFunc(m.Ways, func(w Way) bool { return w.ring }) {
		return nil
	}
	lines, polygons := map[int64]bool{}, map[int64]int64{}
	for i := range m.Ways {
		w := &m.Ways[i]
		if n := len(w.Nodes); n < 2 || w.Nodes[0] != w.Nodes[n-1] || !wanted(w.Tags) {
			continue
		}
		if shape := contentID(slices.Compact(slices.Sorted(slices.Values(w.Nodes))), nil); w.ring {
			polygons[w.ID] = shape
		} else {
			lines[shape] = true
		}
	}
	doubles := map[int64]bool{}
	for id, shape := range polygons {
		doubles[id] = lines[shape]
	}
	return doubles
}
