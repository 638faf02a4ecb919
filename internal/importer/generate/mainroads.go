package generate

import (
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// Populations from which a town has an old town inside its first ring, and a motorway around it.
const (
	oldTownFrom  = 20_000
	motorwayFrom = 50_000
)

// mainRoads holds the ring roads and the radial roads between them. Radials double in number as they spread.
type mainRoads struct {
	// junctions holds each ring's, anticlockwise. Every junction of a ring has a radial that leads outwards.
	junctions [][]int32
	// around holds the first vertex of each ring, and outward the vertex of the radial at each of junctions.
	around  []int32
	outward [][]int32
}

// layMainRoads draws the rings, the radials and the river, and queues the plots between them.
func (g *generator) layMainRoads() {
	w := g.placeRingJunctions()
	rings := len(w.junctions)
	g.drawRings(&w)
	g.drawRadials(&w)
	g.mainRoads = w
	g.findCrossings()
	for ring := range rings - 2 { // the last belt stays green
		inner, outer := w.junctions[ring], w.junctions[ring+1]
		step := len(outer) / len(inner)
		for i := range inner {
			left, right := w.outward[ring][i], w.outward[ring][(i+1)%len(inner)]
			sides := []side{{from: left, to: left + 1}}
			for k := range step {
				sides = append(sides, w.arc(ring+1, i*step+k))
			}
			g.divideByRiver(append(sides, side{right + 1, right, true}, w.arc(ring, i).reversed()))
		}
	}
	var oldTown []side
	for i, left := range w.outward[0] {
		if g.citizens >= oldTownFrom {
			oldTown = append(oldTown, w.arc(0, i))
			continue
		}
		right := w.outward[0][(i+1)%len(w.outward[0])]
		g.divideByRiver([]side{{from: left - 1, to: left}, w.arc(0, i), {right, right - 1, true}})
	}
	if oldTown != nil {
		g.divideByRiver(oldTown)
	}
}

func (w *mainRoads) arc(ring, i int) side {
	return side{from: w.around[ring] + int32(i), to: w.around[ring] + int32(i) + 1}
}

// placeRingJunctions places the junctions of the rings, out to well beyond the town.
func (g *generator) placeRingJunctions() mainRoads {
	var w mainRoads
	count := int64(6)
	if g.citizens < oldTownFrom {
		count = 4
	}
	gap := scaled(g.citizens, 230, 480) * metre
	first := geom.Turn(1, 2*count) // so that no radial runs along the river
	for radius := gap * 7 / 10; radius < g.land.radius*23/20+gap*3/2 || len(w.junctions) < 3; radius += gap {
		if len(w.junctions) > 0 && radius*628/100/count > gap*17/10 {
			count *= 2
		}
		ring := make([]int32, count)
		for i := range count {
			p := geom.Polar(town.Point{}, radius, first+geom.Turn(i, count))
			p = geom.Polar(p, g.between(0, gap/6), g.angle())
			p = geom.Between(town.Point{}, p, perMille, perMille+sum(g.land.lobes[:2], p)*2/3)
			ring[i] = g.plan.addJunction(g.land.awayFromRiver(p))
		}
		w.junctions = append(w.junctions, ring)
	}
	return w
}

func (g *generator) drawRings(w *mainRoads) {
	for ring, junctions := range w.junctions {
		s := street{class: town.Street, speed: 40, form: formRoad}
		switch {
		case ring == len(w.junctions)-1 && g.citizens >= motorwayFrom:
			s = street{class: town.Motorway, speed: 100, form: formOrbital}
		case g.citizens < oldTownFrom && (ring != 1 || g.citizens < 2000):
		case ring%2 == 0 && ring > 0:
			s = street{class: town.MainRoad, speed: 70, form: formRing}
		case ring == 0 || len(junctions) > len(w.junctions[ring-1]) || g.citizens < oldTownFrom:
			s = street{class: town.MainRoad, speed: 50, form: formRing}
		}
		first := g.plan.addStreet(s, append(slices.Clone(junctions), junctions[0])...)
		w.around = append(w.around, first)
		if s.class == town.Motorway {
			g.plan.pave(side{from: first, to: first + int32(len(junctions))})
		}
	}
}

// drawRadials starts a radial at every junction that none reaches from further in. The innermost ones lead out to the
// gates.
func (g *generator) drawRadials(w *mainRoads) {
	w.outward = make([][]int32, len(w.junctions))
	for ring, junctions := range w.junctions {
		w.outward[ring] = slices.Repeat([]int32{none}, len(junctions))
	}
	centre := g.plan.addJunction(town.Point{})
	outermost := len(w.junctions[len(w.junctions)-1])
	for start, junctions := range w.junctions {
		for i := range junctions {
			if w.outward[start][i] != none {
				continue
			}
			var route []int32
			if start == 0 && g.citizens < oldTownFrom {
				route = append(route, centre)
			}
			for ring := start; ring < len(w.junctions); ring++ {
				k := i * len(w.junctions[ring]) / len(junctions)
				w.outward[ring][k] = int32(len(g.plan.vertices) + len(route))
				route = append(route, w.junctions[ring][k])
			}
			switch {
			case start == 0 || len(junctions)*8 <= outermost:
				g.drawHighway(route)
			case len(junctions)*2 <= outermost && g.citizens >= oldTownFrom:
				g.plan.addStreet(street{class: town.MainRoad, speed: 50, form: formAvenue}, route...)
			default:
				g.plan.addStreet(street{class: town.Street, speed: 40, form: formRoad}, route...)
			}
		}
	}
}

// drawHighway paves a radial from end to end, and makes its far end a gate. It is slower than the large rings, so that
// drives across town go round the centre and do not all meet there.
func (g *generator) drawHighway(route []int32) {
	first := g.plan.addStreet(street{class: town.MainRoad, speed: 50, form: formRoad}, route...)
	g.plan.pave(side{from: first, to: first + int32(len(route)-1)})
	g.plan.gates = append(g.plan.gates, route[len(route)-1])
}

// divideByRiver queues the dry parts of a plot, with a street along each bank.
func (g *generator) divideByRiver(sides []side) {
	// The banks are straight within a plot. Both are measured on the plot's own corners, as its neighbours will.
	fromRiver := map[int32]int64{}
	for _, s := range sides {
		fromRiver[g.plan.vertices[s.from].junction] = g.land.fromRiver(g.plan.at(s.from))
	}
	offsets := func(sides []side, bank int64) []int64 {
		result := make([]int64, len(sides))
		for i, s := range sides {
			from, known := fromRiver[g.plan.vertices[s.from].junction]
			if !known {
				from = -bank // the corner is on the other bank
			}
			result[i] = from - bank
		}
		return result
	}
	half := g.land.riverWidth / 2
	if h := offsets(sides, 0); slices.Min(h) > 0 || slices.Max(h) < 0 {
		g.queue(plot{sides: sides})
		return
	}
	quay := street{class: town.Street, speed: 30, form: formQuay}
	south, rest := g.plan.cut(sides, offsets(sides, -half), metre, quay)
	if south == nil {
		return
	}
	g.queue(plot{sides: south})
	water, north := g.plan.cut(rest, offsets(rest, half), metre, quay)
	if north == nil {
		return
	}
	g.queue(plot{sides: north})
	for _, s := range water {
		short := g.plan.at(s.from).Distance(g.plan.at(s.to)) < g.land.riverWidth*3/2
		if over := g.plan.streetOf(s); over.form != formQuay && (short || over.class == town.MainRoad) {
			g.plan.river = slices.AppendSeq(g.plan.river, g.plan.segments(s))
		}
	}
}
