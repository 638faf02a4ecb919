package osm

import (
	"slices"

	"github.com/borough/borough/town"
)

// batch is a run of objects from a file. A node with tags is in both positions and nodes.
type batch struct {
	positions []position
	nodes     []Node
	ways      []Way
	relations []Relation
	deleted   []town.ID
	// unplaced are nodes given without a position, which another copy of each must supply.
	unplaced []Node
	centres  []Point
	versions []version
}

func (b *batch) addNode(id int64, at town.LonLat, tags Tags) {
	b.positions = append(b.positions, position{id, at})
	if len(tags) > 0 {
		b.nodes = append(b.nodes, Node{id, at, tags})
	}
}

// addLine adds a node for each position of a line, and returns their ids.
func (b *batch) addLine(line []town.LonLat) []int64 {
	ids := make([]int64, len(line))
	for i, at := range line {
		p := anonymousNode(at)
		b.positions, ids[i] = append(b.positions, p), p.id
	}
	return ids
}

// flushIfFull emits the batch once it is large enough, and starts a new one.
func (b *batch) flushIfFull(emit sink) error {
	if len(b.positions)+len(b.ways)+len(b.relations)+len(b.deleted)+len(b.unplaced) < 8000 {
		return nil
	}
	full := *b
	*b = batch{}
	return emit(&full)
}

func (b *batch) items() int {
	n := len(b.positions) + len(b.ways) + len(b.relations) + len(b.deleted) + len(b.unplaced) + len(b.centres)
	for i := range b.nodes {
		n += len(b.nodes[i].Tags)
	}
	for i := range b.ways {
		n += len(b.ways[i].Tags) + len(b.ways[i].Nodes)
	}
	for i := range b.relations {
		n += len(b.relations[i].Tags) + max(len(b.relations[i].Ways), len(b.relations[i].Members))
	}
	return n
}

// collector gathers batches into a Map.
type collector struct {
	batches   []*batch
	items     int
	boxFilter *boxFilter // nil when the whole file is wanted
}

func newCollector(box *Box) *collector {
	if box == nil {
		return &collector{}
	}
	return &collector{boxFilter: newBoxFilter(*box)}
}

func (c *collector) add(b *batch) error {
	if c.boxFilter != nil {
		b = c.boxFilter.filter(b)
	}
	n := b.items()
	if c.items += n; c.items > MaxItems {
		return errTooMany
	}
	if n+len(b.versions) > 0 {
		c.batches = append(c.batches, b)
	}
	return nil
}

// nextPass reports whether the file must be read again. If so, it drops the ways and relations kept so far.
func (c *collector) nextPass() bool {
	if c.boxFilter == nil || !c.boxFilter.nextPass() {
		return false
	}
	c.items = 0
	for _, b := range c.batches {
		b.ways, b.relations, b.versions = nil, nil, nil
		c.items += b.items()
	}
	return true
}

func gather[T any](batches []*batch, list func(*batch) *[]T) []T {
	parts := make([][]T, len(batches))
	for i, b := range batches {
		parts[i], *list(b) = *list(b), nil
	}
	return slices.Concat(parts...)
}
