package queues

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// Time is in milliseconds, and as a moment counts from the start of the day.
type Time = int32

const (
	// Day is the length of one.
	Day Time = 24 * 60 * 60 * 1000
	// LongestStep is how far regions may advance between exchanges, if there are several, without a loss of capacity.
	LongestStep Time = 2700
)

// Road describes one direction of a link. One whose Headway is zero is not part of the network.
type Road struct {
	From, To int32
	// Free is the time from end to end, and Headway the least between two vehicles that leave by the end.
	Free, Headway Time
	// OpenHeadway is the least anywhere else, where no signal or junction holds traffic up.
	OpenHeadway Time
	// Metered, if it is longer than Headway, takes its place for vehicles that wait less than MeteredWait.
	Metered, MeteredWait Time
	// Storage is how many vehicles it holds. It is raised if the road could not otherwise carry its flow.
	Storage int32
	// Ring marks a part of a roundabout. Other traffic leaves its last place free, so that the ring cannot lock.
	Ring bool
	// Entry marks a road by which traffic comes on to the map. A wait to get on to it counts as a delay at its end, since all meet it.
	Entry bool
}

// Graph is a network divided into regions, which depend on nothing else. It is safe for concurrent use.
type Graph struct {
	// Roads is indexed by arc.
	Roads []Road

	// leaving[first[j]:first[j+1]] are the arcs that leave junction j.
	first   []int32
	leaving []routing.Arc
	// members lists each region's junctions, neighbours together, and regionOf is the inverse.
	members  [][]int32
	regionOf []uint8
	// entry and exit give each arc's index in the regions where it starts and ends.
	entry, exit []int32
	// places gives each arc's index in steps.
	steps  []step
	places []int32
}

const (
	// A network is left whole below the first number of arcs, since sharing out so little work costs more than it saves.
	fewestDivided, arcsPerRegion = 50_000, 16_000
	mostRegions                  = 64
	mostStorage                  = 30_000
)

// NewGraph takes over the roads. Regions is a power of two, or zero for as many as suit the network.
func NewGraph(roads []Road, junctions []town.Point, regions int) *Graph {
	g := &Graph{Roads: roads, first: make([]int32, len(junctions)+1), regionOf: make([]uint8, len(junctions))}
	used := make([]bool, len(junctions))
	for arc, r := range roads {
		if r.Headway > 0 {
			g.leaving, used[r.From], used[r.To] = append(g.leaving, routing.Arc(arc)), true, true
			g.first[r.From+1]++
		}
	}
	slices.SortStableFunc(g.leaving, func(a, b routing.Arc) int { return cmp.Compare(roads[a].From, roads[b].From) })
	var all []int32
	for j := range junctions {
		if g.first[j+1] += g.first[j]; used[j] {
			all = append(all, int32(j))
		}
	}
	if regions == 0 {
		for regions = 1; len(g.leaving) >= fewestDivided && regions < mostRegions && regions*arcsPerRegion < len(g.leaving); {
			regions *= 2
		}
	}
	g.divide(all, junctions, regions)
	g.putBusyFirst()
	g.number()
	g.layOutSteps(junctions)
	return g
}

// divide halves the junctions across their longer side, and goes on within a region to put neighbours together.
func (g *Graph) divide(some []int32, at []town.Point, regions int) {
	const neighbourhood = 64
	if regions == 1 {
		for _, j := range some {
			g.regionOf[j] = uint8(len(g.members))
		}
		g.members = append(g.members, some)
	}
	if regions <= 1 && len(some) <= neighbourhood {
		return
	}
	box := geom.Empty()
	for _, j := range some {
		box = box.Add(at[j])
	}
	wide := int64(box.Max.X)-int64(box.Min.X) >= int64(box.Max.Y)-int64(box.Min.Y)
	slices.SortFunc(some, func(a, b int32) int {
		if wide {
			return cmp.Or(cmp.Compare(at[a].X, at[b].X), cmp.Compare(a, b))
		}
		return cmp.Or(cmp.Compare(at[a].Y, at[b].Y), cmp.Compare(a, b))
	})
	g.divide(some[:len(some)/2], at, regions/2)
	g.divide(some[len(some)/2:], at, regions/2)
}

// putBusyFirst gathers each region's junctions of large roads. They are few and see most of the traffic, which then stays in
// the processor's cache.
func (g *Graph) putBusyFirst() {
	const large = 2400 // a headway: 1,500 vehicles an hour
	quiet := slices.Repeat([]int{1}, len(g.regionOf))
	for _, arc := range g.leaving {
		if r := &g.Roads[arc]; r.OpenHeadway <= large {
			quiet[r.From] = 0
		}
	}
	for _, members := range g.members {
		slices.SortStableFunc(members, func(a, b int32) int { return quiet[a] - quiet[b] })
	}
}

// number puts the arcs that leave a junction side by side, and those that come from other regions last.
func (g *Graph) number() {
	g.entry, g.exit = make([]int32, len(g.Roads)), make([]int32, len(g.Roads))
	counts := make([]int32, len(g.members))
	for region, members := range g.members {
		for _, j := range members {
			for _, arc := range g.from(j) {
				g.entry[arc], g.exit[arc] = counts[region], counts[region]
				counts[region]++
			}
		}
	}
	for _, arc := range g.leaving {
		r := &g.Roads[arc]
		occupied := int64(r.Free)
		if from, to := g.regionOf[r.From], g.regionOf[r.To]; from != to {
			g.exit[arc], occupied = counts[to], occupied+2*int64(LongestStep)
			counts[to]++
		}
		if r.Storage = int32(min(max(int64(r.Storage), (occupied+slotLength)/int64(r.OpenHeadway)+2), mostStorage)); r.Ring {
			r.Storage++
		}
	}
}

func (g *Graph) from(junction int32) []routing.Arc {
	return g.leaving[g.first[junction]:g.first[junction+1]]
}

// Regions returns how many there are.
func (g *Graph) Regions() int { return len(g.members) }

// Has reports whether an arc is part of the network.
func (g *Graph) Has(arc routing.Arc) bool { return int(arc) < len(g.Roads) && g.Roads[arc].Headway > 0 }
