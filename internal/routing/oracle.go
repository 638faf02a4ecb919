package routing

import (
	"cmp"
	"slices"

	"github.com/borough/borough/town"
)

// oracle knows the driving time between any two junctions without a search.
//
// A quickest path climbs the hierarchy and comes down again. If it reaches the core, its cost is the way up to an
// entrance, a cell of the table, and the way down from an exit. If not, its summit is in the local part of both labels.
type oracle struct {
	coreSize int
	// table holds the cost between core junctions, a row for each origin.
	table    []Cost
	up, down labels
}

// hub is a more important junction, with the cost of getting there or back.
type hub struct {
	id   int32
	cost Cost
}

// label lists the hubs of a place, each part in order of id. Core hubs are numbered as in the table, and local hubs as
// junctions.
type label struct{ core, local []hub }

// labels holds a label for every junction, in pages so that it grows without copying.
type labels struct {
	spans []span
	pages [][]hub
}

type span struct{ page, core, local, end int32 }

func (l *labels) of(j int32) label {
	s := l.spans[j]
	page := l.pages[s.page]
	return label{page[s.core:s.local], page[s.local:s.end]}
}

func (l *labels) store(j int32, b label) {
	size, last := len(b.core)+len(b.local), len(l.pages)-1
	if last < 0 || cap(l.pages[last])-len(l.pages[last]) < size {
		l.pages = append(l.pages, make([]hub, 0, max(size, min(len(l.spans), 1<<16))))
		last++
	}
	start := len(l.pages[last])
	l.pages[last] = append(append(l.pages[last], b.core...), b.local...)
	l.spans[j] = span{int32(last), int32(start), int32(start + len(b.core)), int32(start + size)}
}

// coreCells is the size of the table, in cells for each junction. A larger table shortens the labels, and near this
// size the two together take the least memory.
const coreCells = 40

func newOracle(g *graph, junctions []town.Point, workers int) *oracle {
	o := &oracle{}
	for o.coreSize < g.size() && o.coreSize*o.coreSize < coreCells*g.size() {
		o.coreSize++
	}
	h := contract(g, o.coreSize, workers)
	// A label's core hubs lie close together, so in this order they share cache lines of the table.
	slices.SortStableFunc(h.core, func(a, b int32) int { return cmp.Compare(zOrder(junctions[a]), zOrder(junctions[b])) })
	o.tabulate(&h, workers)
	inParallel(workers, 2, 1, func(_, i int) {
		if i == 0 {
			o.up = o.label(&h, h.out, h.in, o.coreSize, 1)
		} else {
			o.down = o.label(&h, h.in, h.out, 1, o.coreSize)
		}
	})
	return o
}

func zOrder(p town.Point) uint64 {
	x, y := uint64(int64(p.X)+1<<31), uint64(int64(p.Y)+1<<31)
	var z uint64
	for bit := range 32 {
		z |= (x>>bit&1 | y>>bit&1<<1) << (2 * bit)
	}
	return z
}

func (o *oracle) row(id int32) []Cost { return o.table[int(id)*o.coreSize:][:o.coreSize] }

func (o *oracle) tabulate(h *hierarchy, workers int) {
	ids := make([]int32, len(h.out))
	for id, j := range h.core {
		ids[j] = int32(id)
	}
	core := newGraph(o.coreSize, func(add func(int32, arc)) {
		for id, j := range h.core {
			for _, e := range h.out[j] {
				add(int32(id), arc{to: ids[e.to], cost: e.cost})
			}
		}
	})
	o.table = make([]Cost, o.coreSize*o.coreSize)
	searches := make([]*frontier, workers)
	inParallel(workers, o.coreSize, 16, func(worker, id int) {
		if searches[worker] == nil {
			searches[worker] = new(newFrontier(o.coreSize))
		}
		f := searches[worker]
		f.reset()
		f.offer(int32(id), 0)
		f.flood(&core, NoLimit)
		copy(o.row(int32(id)), f.cost)
	})
}

// label builds the labels of one direction from the top down: a junction's hubs are itself and those of the junctions
// that it climbs to, less any that another hub leads to more cheaply. The strides read the table in that direction.
func (o *oracle) label(h *hierarchy, climb, descend [][]edge, fromStride, toStride int) labels {
	l := labels{spans: make([]span, len(climb))}
	for id, j := range h.core {
		l.store(j, label{core: []hub{{id: int32(id)}}})
	}
	known := newFrontier(len(climb))
	var merged, spare label
	for _, j := range slices.Backward(h.order) {
		merged = label{merged.core[:0], append(merged.local[:0], hub{id: j})}
		for _, e := range climb[j] {
			spare.merge(merged, 0, l.of(e.to), e.cost)
			merged, spare = spare, merged
		}

		kept := label{spare.core[:0], spare.local[:0]}
		known.reset()
		for _, to := range merged.core {
			known.set(h.core[to.id], to.cost)
			if !slices.ContainsFunc(merged.core, func(via hub) bool {
				return via.cost < to.cost && via.cost+o.table[int(via.id)*fromStride+int(to.id)*toStride] <= to.cost
			}) {
				kept.core = append(kept.core, to)
			}
		}
		for _, to := range merged.local {
			known.set(to.id, to.cost)
		}
		for _, to := range merged.local {
			if !slices.ContainsFunc(descend[to.id], func(e edge) bool { return known.cost[e.to]+e.cost < to.cost }) {
				kept.local = append(kept.local, to)
			}
		}
		l.store(j, kept)
		spare = kept
	}
	return l
}

// merge makes l the label of a place from which those of a and b are the given costs away.
func (l *label) merge(a label, costA Cost, b label, costB Cost) {
	l.core = mergeHubs(l.core[:0], a.core, costA, b.core, costB)
	l.local = mergeHubs(l.local[:0], a.local, costA, b.local, costB)
}

func mergeHubs(into, a []hub, costA Cost, b []hub, costB Cost) []hub {
	for len(a) > 0 || len(b) > 0 {
		var next hub
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].id < b[0].id:
			next, a = hub{a[0].id, a[0].cost + costA}, a[1:]
		case len(a) == 0 || b[0].id < a[0].id:
			next, b = hub{b[0].id, b[0].cost + costB}, b[1:]
		default:
			next, a, b = hub{a[0].id, min(a[0].cost+costA, b[0].cost+costB)}, a[1:], b[1:]
		}
		if next.cost < never {
			into = append(into, next)
		}
	}
	return into
}

// fromCore returns the cost from a core junction to a place with the given exits.
func (o *oracle) fromCore(id int32, exits []hub) Cost {
	row, best := o.row(id), never
	for _, exit := range exits {
		best = min(best, row[exit.id]+exit.cost)
	}
	return best
}

// belowCore returns the cost by way of the best hub that two local lists share.
func belowCore(up, down []hub) Cost {
	best := never
	if len(up) == 0 || len(down) == 0 || up[len(up)-1].id < down[0].id || down[len(down)-1].id < up[0].id {
		return best
	}
	for len(up) > 0 && len(down) > 0 {
		switch {
		case up[0].id < down[0].id:
			up = up[1:]
		case down[0].id < up[0].id:
			down = down[1:]
		default:
			best = min(best, up[0].cost+down[0].cost)
			up, down = up[1:], down[1:]
		}
	}
	return best
}
