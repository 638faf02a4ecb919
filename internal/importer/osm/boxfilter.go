package osm

import (
	"slices"
	"strings"

	"github.com/borough/borough/town"
)

// boxFilter keeps what touches a box. A way can be tested only after its nodes, and a relation after its ways, so a
// sorted file takes one pass and any other takes up to three.
type boxFilter struct {
	box         Box
	nodes, ways map[int64]bool
	pass        int
	// sawWays and sawRelations say that this pass has tested some. If a node or way is kept after that, those tests may
	// have been wrong, so stale is set and the file is read again.
	sawWays, sawRelations, stale bool
}

func newBoxFilter(box Box) *boxFilter {
	return &boxFilter{box: box, nodes: map[int64]bool{}, ways: map[int64]bool{}}
}

func (c *boxFilter) nextPass() bool {
	again := c.stale
	c.pass++
	c.sawWays, c.sawRelations, c.stale = false, false, false
	return again
}

// filter copies what it keeps, because an object shares its memory with its whole block.
func (c *boxFilter) filter(b *batch) *batch {
	kept := &batch{}
	if c.pass == 0 {
		c.filterNodes(b, kept)
	}
	for _, w := range b.ways {
		// A copy with only tags has no place to be tested by, and may complete one that is kept.
		if len(w.Nodes) == 0 {
			kept.ways = append(kept.ways, Way{ID: w.ID, Tags: w.Tags.clone()})
		} else if slices.ContainsFunc(w.Nodes, func(id int64) bool { return c.nodes[id] }) {
			c.stale = c.stale || (c.sawRelations && !c.ways[w.ID])
			c.ways[w.ID] = true
			kept.ways = append(kept.ways, Way{w.ID, slices.Clone(w.Nodes), w.Tags.clone(), w.ring})
		}
	}
	for _, r := range b.relations {
		if len(r.Ways) == 0 && r.isArea() || slices.ContainsFunc(r.Ways, func(m Member) bool { return c.ways[m.ID] }) ||
			slices.ContainsFunc(r.inline, func(id int64) bool { return c.ways[id] }) || c.touchesTransit(&r) {
			members := make([]Member, len(r.Ways))
			for i, m := range r.Ways {
				members[i] = Member{m.ID, strings.Clone(m.Role)}
			}
			all := slices.Clone(r.Members)
			for i := range all {
				all[i].Role = strings.Clone(all[i].Role)
			}
			kept.relations = append(kept.relations, Relation{r.ID, members, r.Tags.clone(), r.Via, all, r.inline})
		}
	}
	for _, v := range b.versions {
		if n := v.id.Number(); v.id.Kind() == town.KindNode && c.nodes[n] || v.id.Kind() == town.KindWay && c.ways[n] {
			kept.versions = append(kept.versions, v)
		}
	}
	c.sawWays = c.sawWays || len(b.ways) > 0
	c.sawRelations = c.sawRelations || len(b.relations) > 0
	return kept
}

// touchesTransit reports whether a route or a stop area has a node in the box. A group of routes has no place to be tested by.
func (c *boxFilter) touchesTransit(r *Relation) bool {
	return r.Tags.Vehicle() != "" && len(r.Ways) == 0 && slices.ContainsFunc(r.Members, func(m Reference) bool {
		return m.ID.Kind() == town.KindRelation
	}) || slices.ContainsFunc(r.Members, func(m Reference) bool { return m.ID.Kind() == town.KindNode && c.nodes[m.ID.Number()] })
}

func (c *boxFilter) filterNodes(b, kept *batch) {
	for _, p := range b.positions {
		if c.box.Contains(p.at) {
			c.nodes[p.id] = true
			c.stale = c.stale || c.sawWays || c.sawRelations
			kept.positions = append(kept.positions, p)
		}
	}
	for _, n := range b.nodes {
		if c.box.Contains(n.At) {
			kept.nodes = append(kept.nodes, Node{n.ID, n.At, n.Tags.clone()})
		}
	}
	for _, p := range b.centres {
		if c.box.Contains(p.At) {
			kept.centres = append(kept.centres, p)
		}
	}
	// A deletion has no position, but it is needed to recognise a history file.
	kept.deleted, kept.unplaced = b.deleted, b.unplaced
}

func (t Tags) clone() Tags {
	var own Tags
	for _, tag := range t {
		own = append(own, Tag{strings.Clone(tag.Key), strings.Clone(tag.Value)})
	}
	return own
}
