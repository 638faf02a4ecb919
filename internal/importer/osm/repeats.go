package osm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/borough/borough/town"
)

// finish sorts the objects and merges the copies of each.
//
// Overpass gives an object once for each `out` that finds it, perhaps with only its tags, only its members, or neither.
// Copies that disagree, or that have different versions, mean that this is a history file, which is an error. GeoJSON has
// no history. It gives a closed way as both a line and a polygon, and the pieces of a way that was cut up under one id.
func (c *collector) finish(format string) (*Map, error) {
	m := &Map{Format: format}
	positions := gather(c.batches, func(b *batch) *[]position { return &b.positions })
	nodes := gather(c.batches, func(b *batch) *[]Node { return &b.nodes })
	ways := gather(c.batches, func(b *batch) *[]Way { return &b.ways })
	relations := gather(c.batches, func(b *batch) *[]Relation { return &b.relations })
	geoJSON := strings.HasPrefix(format, formatGeoJSON)
	if geoJSON {
		positions = append(positions, separatePieces(nodes, ways, relations)...)
	}

	var conflicts [5]town.ID
	m.Ways, conflicts[2] = mergeCopies(ways, &m.Repeated, func(w *Way, other Way) bool { return w.merge(other, &positions) })
	m.Relations, conflicts[3] = mergeCopies(relations, &m.Repeated, m.mergeRelations)
	m.positions, conflicts[0] = mergeCopies(positions, new(int), func(p *position, other position) bool { return *p == other })
	for _, n := range gather(c.batches, func(b *batch) *[]Node { return &b.unplaced }) {
		switch i, found := m.findPosition(n.ID); {
		case !found && c.boxFilter == nil:
			return nil, fmt.Errorf("node/%d has no position; ask Overpass for `out geom`, not `out tags` or `out ids`", n.ID)
		case found && len(n.Tags) > 0:
			nodes = append(nodes, Node{n.ID, m.positions[i].at, n.Tags})
		}
	}
	m.Nodes, conflicts[1] = mergeCopies(nodes, &m.Repeated, func(n *Node, other Node) bool { return n.Tags.merge(other.Tags) })
	_, conflicts[4] = mergeCopies(gather(c.batches, func(b *batch) *[]version { return &b.versions }), new(int),
		func(v *version, other version) bool { return *v == other })
	m.keepCentres(gather(c.batches, func(b *batch) *[]Point { return &b.centres }))

	conflict := cmp.Or(conflicts[:]...)
	for _, id := range gather(c.batches, func(b *batch) *[]town.ID { return &b.deleted }) {
		m.Deleted++
		if conflict == 0 && m.holds(id) {
			conflict = id
		}
	}
	if conflict != 0 && !geoJSON {
		return nil, fmt.Errorf("%s has several versions: %w", conflict, errHistory)
	}
	return m, nil
}

func (m *Map) holds(id town.ID) (found bool) {
	switch id.Kind() {
	case town.KindNode:
		_, found = m.findPosition(id.Number())
		return found
	case town.KindWay:
		return m.findWay(id.Number()) != nil
	}
	return m.findRelation(id.Number()) != nil
}

// An object can be put in order.
type object[T any] interface {
	key() (town.Kind, int64)
	// rank orders the copies of one object, so that the order of the file does not decide which is kept.
	rank(T) int
}

func compareKeys[T object[T]](a, b T) int {
	kindA, numberA := a.key()
	kindB, numberB := b.key()
	if kindA != kindB {
		return cmp.Compare(kindA, kindB)
	}
	return cmp.Compare(numberA, numberB)
}

func sortObjects[T object[T]](list []T) {
	slices.SortFunc(list, func(a, b T) int {
		if order := compareKeys(a, b); order != 0 {
			return order
		}
		return a.rank(b)
	})
}

// mergeCopies sorts a list, and merges every copy of an object into the first. Merge reports whether the two agree. The
// conflict is an object whose copies do not, if there is one.
func mergeCopies[T object[T]](list []T, repeats *int, merge func(*T, T) bool) (kept []T, conflict town.ID) {
	sortObjects(list)
	kept = list[:0]
	for _, o := range list {
		if len(kept) == 0 || compareKeys(kept[len(kept)-1], o) != 0 {
			kept = append(kept, o)
			continue
		}
		*repeats++
		if !merge(&kept[len(kept)-1], o) && conflict == 0 {
			conflict = town.NewID(o.key())
		}
	}
	return kept, conflict
}

// version is the number of an edit of an object.
type version struct {
	id     town.ID
	number uint64
}

// addVersion passes over 0 and -1, which writers give for no version.
func (b *batch) addVersion(id town.ID, number uint64) {
	if int32(number) > 0 {
		b.versions = append(b.versions, version{id, number})
	}
}

func (v version) key() (town.Kind, int64) { return v.id.Kind(), v.id.Number() }
func (v version) rank(o version) int      { return cmp.Compare(v.number, o.number) }

func comparePositions(a, b town.LonLat) int {
	if a.Lon != b.Lon {
		return cmp.Compare(a.Lon, b.Lon)
	}
	return cmp.Compare(a.Lat, b.Lat)
}

func (p position) key() (town.Kind, int64) { return town.KindNode, p.id }
func (p position) rank(q position) int     { return comparePositions(p.at, q.at) }

func fuller(a, b Tags) Tags {
	if len(b) > len(a) {
		return b
	}
	return a
}

// merge keeps the fuller tags, and reports whether they include the others.
func (t *Tags) merge(other Tags) bool {
	agree := other.within(*t) || t.within(other)
	*t = fuller(*t, other)
	return agree
}

func (n Node) key() (town.Kind, int64) { return town.KindNode, n.ID }
func (n Node) rank(o Node) int         { return cmp.Or(len(o.Tags)-len(n.Tags), comparePositions(n.At, o.At)) }

func (w Way) key() (town.Kind, int64) { return town.KindWay, w.ID }

func (w Way) rank(o Way) int {
	switch {
	case w.ring == o.ring:
		return cmp.Or(len(o.Tags)-len(w.Tags), len(o.Nodes)-len(w.Nodes), slices.Compare(w.Nodes, o.Nodes))
	case w.ring:
		return 1
	}
	return -1
}

// merge takes from another copy what this one lacks. Where one has a node's id and the other only its position, as after
// `out skel` and `out tags geom`, the node is added to positions.
func (w *Way) merge(other Way, positions *[]position) bool {
	agree := w.Tags.merge(other.Tags)
	switch {
	case len(w.Nodes) == 0:
		w.Nodes = other.Nodes
		return agree
	case len(w.Nodes) != len(other.Nodes):
		return agree && len(other.Nodes) == 0
	}
	nodes := slices.Clone(w.Nodes)
	for i, id := range other.Nodes {
		switch low, high := min(id, nodes[i]), max(id, nodes[i]); {
		case low == high || high == missingNode:
			nodes[i] = low
		case isAnonymous(low) && !isAnonymous(high):
			nodes[i], *positions = high, append(*positions, position{high, anonymousPosition(low)})
		default:
			return false
		}
	}
	w.Nodes = nodes
	return agree
}

func (r Relation) key() (town.Kind, int64) { return town.KindRelation, r.ID }

func (r Relation) rank(o Relation) int {
	return cmp.Or(len(o.Tags)-len(r.Tags), len(o.Ways)-len(r.Ways), slices.Compare(r.inline, o.inline),
		slices.CompareFunc(r.Ways, o.Ways, func(a, b Member) int { return cmp.Compare(a.ID, b.ID) }))
}

// mergeRelations takes from another copy what r lacks. It needs the map's ways.
func (m *Map) mergeRelations(r *Relation, other Relation) bool {
	agree := r.Tags.merge(other.Tags)
	r.Via = cmp.Or(r.Via, other.Via)
	if len(other.Members) > len(r.Members) {
		r.Members = other.Members
	}
	if !needsMembers(r.Tags) {
		r.Members = nil
	}
	switch {
	case len(r.Ways) == 0:
		other.Tags, other.Members = r.Tags, r.Members
		*r = other
		return agree
	case !slices.EqualFunc(r.Ways, other.Ways, func(a, b Member) bool { return a.ID == b.ID }):
		return agree && len(other.Ways) == 0
	case !hasRoles(r.Ways):
		r.Ways = other.Ways
	case hasRoles(other.Ways) && !slices.Equal(r.Ways, other.Ways):
		return false
	}
	if m.inlinePositions(&other) > m.inlinePositions(r) {
		r.inline = other.inline
	}
	return agree
}

func hasRoles(members []Member) bool {
	return slices.ContainsFunc(members, func(m Member) bool { return m.Role != "" })
}

// inlinePositions counts the positions given inside a relation. A copy that was cropped to a box has fewer.
func (m *Map) inlinePositions(r *Relation) (n int) {
	for _, id := range r.inline {
		if w := m.findWay(id); w != nil {
			for _, node := range w.Nodes {
				if isAnonymous(node) {
					n++
				}
			}
		}
	}
	return n
}

// separatePieces gives a new id to each GeoJSON feature that has the id of another and lies elsewhere. Such are the parts
// of a way that was split at its junctions or along tiles. It returns the positions of the nodes that it renumbers.
func separatePieces(nodes []Node, ways []Way, relations []Relation) (added []position) {
	eachPiece(nodes, func(n Node) []int64 { return []int64{anonymousNode(n.At).id} }, func(n *Node, id int64) {
		n.ID, added = id, append(added, position{id, n.At})
	})
	eachPiece(ways, func(w Way) []int64 { return w.Nodes }, func(w *Way, id int64) { w.ID = id })
	eachPiece(relations, func(r Relation) (parts []int64) {
		for _, member := range r.Ways {
			parts = append(parts, member.ID)
		}
		return parts
	}, func(r *Relation, id int64) { r.ID = id })
	return added
}

// eachPiece calls renumber for each object whose parts, in any order, are not those of the first with its id.
func eachPiece[T object[T]](list []T, parts func(T) []int64, renumber func(*T, int64)) {
	pieceID := func(o T) int64 {
		_, number := o.key()
		return contentID(append(slices.Compact(slices.Sorted(slices.Values(parts(o)))), number), nil)
	}
	sortObjects(list)
	for start, end := 0, 1; end < len(list); start, end = end, end+1 {
		var first int64
		for ; end < len(list) && compareKeys(list[start], list[end]) == 0; end++ {
			if first == 0 {
				first = pieceID(list[start])
			}
			if id := pieceID(list[end]); id != first {
				renumber(&list[end], id)
			}
		}
	}
}
