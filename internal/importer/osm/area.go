package osm

import (
	"iter"
	"slices"
	"strings"

	"github.com/borough/borough/internal/parallel"
	"github.com/borough/borough/town"
)

// Area is a closed way or a multipolygon.
type Area struct {
	ID   town.ID
	Tags Tags
	// Rings have no repeated last point. Outer rings run anticlockwise and holes clockwise. They depend only on the
	// shape, not on how it was drawn. If the area has a flaw, they are whatever lines of it the map holds.
	Rings [][]town.LonLat
	Flaw  Flaw
}

// Flaw is why an area could not be assembled.
type Flaw uint8

// The flaws of an area.
const (
	Sound   Flaw = iota
	Clipped      // the map lacks some of its nodes or ways
	Open         // its lines do not close
	Tangled      // its lines cross or double back, or enclose nothing
)

// Areas assembles the ways and multipolygons with wanted tags: ways, then relations, each in order of id.
//
// A multipolygon in the old style has its tags on its outer ways. It inherits them, and a way that only repeats its
// multipolygon's tags is not returned as a separate area. Nor is one of [Map.Centres].
func (m *Map) Areas(wanted func(Tags) bool) []Area {
	var areas []Area
	var parts [][]part
	for i := range m.Ways {
		if w := &m.Ways[i]; len(w.Tags) > 0 && wanted(w.Tags) {
			areas, parts = append(areas, Area{ID: town.NewID(town.KindWay, w.ID), Tags: w.Tags}), append(parts, []part{{way: w}})
		}
	}
	ways := len(areas)
	for i := range m.Relations {
		r := &m.Relations[i]
		if !r.isArea() {
			continue
		}
		members, tags := m.parts(r), r.Tags
		if !slices.ContainsFunc(tags, isDescriptive) {
			tags = slices.Concat(tags, outerTags(members))
		}
		if wanted(tags) {
			areas, parts = append(areas, Area{ID: town.NewID(town.KindRelation, r.ID), Tags: tags}), append(parts, members)
		}
	}
	m.assembleAll(areas, parts)

	absorbed := map[town.ID]bool{}
	for i := ways; i < len(areas); i++ {
		for _, p := range parts[i] {
			if areas[i].Flaw == Sound && sameMeaning(p.way.Tags, areas[i].Tags) {
				absorbed[town.NewID(town.KindWay, p.way.ID)] = true
			}
		}
	}
	return slices.DeleteFunc(areas, func(a Area) bool { return absorbed[a.ID] || m.isCentre(a.ID) })
}

// assembleAll fills in each area from its parts, on all workers. They start at the end, where the large relations are.
func (m *Map) assembleAll(areas []Area, parts [][]part) {
	parallel.Batches(m.workers, len(areas), 1, func(_ int, batches iter.Seq2[int, int]) {
		var a assembler
		for taken := range batches {
			i := len(areas) - 1 - taken
			areas[i] = m.assemble(&a, areas[i].ID, areas[i].Tags, parts[i])
		}
	})
}

func (r *Relation) isArea() bool {
	kind := r.Tags.Get("type")
	return kind == "multipolygon" || kind == "boundary"
}

// part is a way of an area. The way is nil if the map lacks it.
type part struct {
	way  *Way
	role string
}

func (m *Map) parts(r *Relation) []part {
	var parts []part
	for i, member := range r.Ways {
		if member.Role == "" || member.Role == "outer" || member.Role == "inner" ||
			member.Role == "exclave" || member.Role == "enclave" {
			parts = append(parts, part{m.findWay(r.drawnBy(i)), member.Role})
		}
	}
	return parts
}

// isDescriptive reports whether a tag says what a thing is, as building does, and is not a detail such as name or
// source.
func isDescriptive(t Tag) bool {
	switch t.Key {
	case "type", "name", "source", "created_by", "note", "fixme", "FIXME", "comment", "attribution":
		return false
	}
	return !strings.Contains(t.Key, ":")
}

func sameMeaning(a, b Tags) bool {
	lacking := func(in Tags) func(Tag) bool {
		return func(t Tag) bool { return isDescriptive(t) && in.Get(t.Key) != t.Value }
	}
	return !slices.ContainsFunc(a, lacking(b)) && !slices.ContainsFunc(b, lacking(a))
}

// outerTags returns the tags of the outer ways, if those agree.
func outerTags(parts []part) Tags {
	var first *Way
	for _, p := range parts {
		switch {
		case p.way == nil || p.role == "inner":
		case first == nil:
			first = p.way
		case !sameMeaning(first.Tags, p.way.Tags):
			return nil
		}
	}
	if first == nil {
		return nil
	}
	return first.Tags
}

func (m *Map) assemble(a *assembler, id town.ID, tags Tags, parts []part) Area {
	area := Area{ID: id, Tags: tags}
	if repeatsWay(parts) {
		area.Flaw, parts = Tangled, parts[:1]
	}
	for _, p := range parts {
		if p.way == nil {
			area.Flaw = Clipped
			continue
		}
		lines, whole := m.Lines(p.way)
		area.Rings = append(area.Rings, lines...)
		if !whole {
			area.Flaw = Clipped
		}
	}
	if area.Flaw == Sound && !closes(parts) {
		area.Flaw = Open
	}
	if area.Flaw != Sound {
		return area
	}
	if rings := a.rings(area.Rings, parts); rings != nil {
		area.Rings = rings
	} else {
		area.Flaw = Tangled
	}
	return area
}

// repeatsWay reports whether two parts run through the same nodes.
func repeatsWay(parts []part) bool {
	if len(parts) < 2 {
		return false
	}
	ways, shapes := map[*Way]bool{}, map[int64]bool{}
	for _, p := range parts {
		if p.way == nil || len(p.way.Nodes) < 2 {
			continue
		}
		if ways[p.way] {
			return true
		}
		nodes := slices.Clone(p.way.Nodes)
		slices.Sort(nodes)
		shape := contentID(slices.Compact(nodes), nil)
		if shapes[shape] {
			return true
		}
		ways[p.way], shapes[shape] = true, true
	}
	return false
}

// closes reports whether every end of a way meets another.
func closes(parts []part) bool {
	ends := make([]int64, 0, 8)
	for _, p := range parts {
		if nodes := p.way.Nodes; len(nodes) > 0 {
			ends = append(ends, nodes[0], nodes[len(nodes)-1])
		}
	}
	slices.Sort(ends)
	for i := 0; i < len(ends); i += 2 {
		if ends[i] != ends[i+1] {
			return false
		}
	}
	return true
}
