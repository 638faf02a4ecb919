package generate

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// The roads are built for the demand of a city's default rules. A town knows nothing of a city's own, so a change to those
// meets the same roads.
const (
	// Of a thousand citizens, so many work in the town and so many outside it. Of a thousand jobs, commuters hold so many.
	workInTown, commuteOut, commuteIn = 350, 100, 250
	// peakShare is the cars in the busiest hour for a thousand workers, with those of outings. Commuters from other towns make
	// none, and bring enteringShare.
	peakShare, enteringShare = 425, 266
	// studentCars is the cars in that hour for a thousand places at a college or a university.
	studentCars = 400
	// collegeReach is how far from a college its traffic stands out from the rest.
	collegeReach = 2500 * metre
	// A commuter takes the gate that leads to their other town or one of its neighbours, going round outside at so many km/h
	// as the crow flies.
	gatesCompared, outsideSpeed = 3, 62
	// People walk to a job within longestWalk. They look within searchRadius, and few go beyond longestCommute.
	longestWalk, searchRadius, longestCommute = 700 * metre, 8000 * metre, 11_000 * metre
	pullStep                                  = 100 * metre
	balancingRounds                           = 20
	// car is the unit of flow: fine enough that one junction's share of a sample is not rounded away.
	car = 1 << 20
)

// demand estimates the morning's busiest hour, with everyone on the quickest route of an empty town.
type demand struct {
	*tree
	homes, jobs []int64 // residents and jobs, by their nearest junction
	// flows holds the cars of each direction of each link, as an arc.
	flows  []int64
	pulls  []int64
	weight []int64 // scratch, by junction
}

// inflow is the cars an hour on the first link from a gate.
type inflow struct {
	town.Approach
	cars int64
}

// peakFlows returns for each link the cars an hour in its busier direction, and those that leave each gate for the town. The
// evening mirrors the morning.
func peakFlows(t *town.Town) (peaks []int64, inflows []inflow) {
	r := &t.Roads
	d := demand{tree: newTree(r), pulls: pullsByDistance()}
	n := len(d.points)
	d.homes, d.jobs, d.flows, d.weight = make([]int64, n), make([]int64, n), make([]int64, 2*len(d.links)), make([]int64, n)
	d.placePeople(t)
	citizens := int64(t.Population())
	entering, leaving := enteringCars(t)*car/int64(len(r.Gates)), citizens*commuteOut*peakShare*car/(perMille*perMille*int64(len(r.Gates)))
	for _, gate := range r.Gates {
		d.search(geom.Limit, d.waysIn(r, gate)...)
		d.loadPlace(d.jobs, entering, fromRoot)
		d.loadPlace(d.homes, leaving, toRoot)
	}
	for _, s := range t.Schools {
		if landmark(s.Level) >= college {
			d.search(collegeReach, root{junction: d.nearest(t.Buildings[s.Building].Centre)})
			d.loadPlace(d.homes, int64(s.Capacity)*studentCars*car/perMille, toRoot)
		}
	}
	samples, local := localCars(citizens)
	homes, jobs := sampleOf(d.homes, samples), sampleOf(d.jobs, samples)
	for range balancingRounds {
		d.balance(homes, jobs)
		d.balance(jobs, homes)
	}
	d.loadLocal(homes, d.jobs, local*car, fromRoot)
	d.loadLocal(jobs, d.homes, local*car, toRoot)
	peaks = make([]int64, len(r.Links))
	for i, link := range d.links {
		peaks[link] = max(d.flows[2*i], d.flows[2*i+1]) / car
		if l := &r.Links[link]; l.Class != town.Motorway {
			for backward, ends := range [...][2]int32{{l.From, l.To}, {l.To, l.From}} {
				if slices.Contains(r.Gates, ends[0]) {
					inflows = append(inflows, inflow{town.Approach{Link: link, Junction: ends[1]}, d.flows[2*i+backward] / car})
				}
			}
		}
	}
	return peaks, inflows
}

// localCars returns the cars an hour of those who work in the town, and how many centroids stand for them. Each centroid sends
// all its cars down one of two parallel roads, so it must not stand for more than a lane carries.
func localCars(citizens int64) (centroids, cars int64) {
	return 20 + citizens/8000, citizens * workInTown * peakShare / (perMille * perMille)
}

// doubt returns by how many cars an hour a link's flow may be too low.
func doubt(t *town.Town) int64 {
	centroids, cars := localCars(int64(t.Population()))
	return cars / centroids * 2 / 3
}

// waysIn returns the gates among which those from beyond one of them choose.
func (d *demand) waysIn(r *town.Roads, gate int32) (roots []root) {
	for _, other := range r.Gates {
		at := r.Junctions[other]
		roots = append(roots, root{d.nearest(at), int32(at.Distance(r.Junctions[gate]) * 36 / (10 * outsideSpeed))})
	}
	slices.SortStableFunc(roots, func(a, b root) int { return cmp.Compare(a.time, b.time) })
	return roots[:min(len(roots), gatesCompared)]
}

// enteringCars returns how many come into town in the busiest hour.
func enteringCars(t *town.Town) (cars int64) {
	for i := range t.Workplaces {
		cars += int64(t.Workplaces[i].Capacity)
	}
	return cars * commuteIn * enteringShare / (perMille * perMille)
}

func (d *demand) placePeople(t *town.Town) {
	for i := range t.Buildings {
		if b := &t.Buildings[i]; b.Residents > 0 {
			d.homes[d.nearest(b.Centre)] += int64(b.Residents)
		}
	}
	for i := range t.Workplaces {
		w := &t.Workplaces[i]
		d.jobs[d.nearest(t.Buildings[w.Building].Centre)] += int64(w.Capacity)
	}
}

// centroid is a sampled junction that stands for many homes or jobs. Its need is high where few of the others are near.
type centroid struct {
	junction int32
	need     int64
}

// sampleOf picks junctions at even steps through their weights.
func sampleOf(weights []int64, count int64) (picked []centroid) {
	var total, passed int64
	for _, w := range weights {
		total += w
	}
	for j, w := range weights {
		for passed += w; (2*int64(len(picked))+1)*total < 2*count*passed; {
			picked = append(picked, centroid{int32(j), perMille})
		}
	}
	return picked
}

// balance gives each of some samples the need with which it gets its share of the trips to the others.
func (d *demand) balance(some, others []centroid) {
	pulls, total := make([]int64, len(some)), int64(0)
	for i := range some {
		pulls[i] = d.pullOn(some[i].junction, others)
		total += pulls[i]
	}
	for i := range some {
		some[i].need = min(max(1, total/int64(len(some))*perMille/max(1, pulls[i])), 100*perMille)
	}
}

func (d *demand) pullOn(j int32, samples []centroid) (sum int64) {
	for _, s := range samples {
		sum += d.pull(s, j)
	}
	return sum
}

// pull is how likely a trip is between a centroid and a junction.
func (d *demand) pull(s centroid, j int32) int64 {
	if apart := d.distance2(s.junction, j) / (pullStep * pullStep); apart < int64(len(d.pulls)) {
		return s.need * d.pulls[apart]
	}
	return 0
}

// pullsByDistance is indexed by the square of a trip's length in pullSteps. People take the nearest of three jobs, each found at
// a random distance within searchRadius, and the last to choose take what is left further off.
func pullsByDistance() []int64 {
	const leftOver = 5
	pulls := make([]int64, longestCommute*longestCommute/(pullStep*pullStep))
	for i := range pulls {
		length := max(longestWalk, geom.Sqrt(int64(i)*pullStep*pullStep))
		near := max(0, perMille-length*perMille/searchRadius)
		pulls[i] = near*near*longestWalk/(length*100) + leftOver
	}
	return pulls
}

// The directions of travel in a tree. Each turns an arc of the tree into the one that is driven.
const fromRoot, toRoot = 0, 1

// loadPlace shares cars between the tree's roots and all junctions, in proportion to their ends of trips.
func (d *demand) loadPlace(ends []int64, cars int64, direction int32) {
	total := int64(1)
	for _, j := range d.order {
		total += ends[j]
	}
	for _, j := range d.order {
		d.weight[j] = cars / total * ends[j]
	}
	for _, j := range slices.Backward(d.order) {
		if n := d.nodes[j]; n.parent != none {
			d.flows[n.arc^direction] += d.weight[j]
			d.weight[n.parent] += d.weight[j]
		}
	}
}

// loadLocal shares cars among the junctions by their ends of trips, and each junction's among the samples of the other end.
//
// A sample stands for many places, so its own street must not get all their cars. A trip therefore counts on each link by
// the share of its time that lies between there and the sample. The samples of its other end supply the rest.
func (d *demand) loadLocal(samples []centroid, ends []int64, cars int64, direction int32) {
	total, pulls := int64(0), make([]int64, len(ends))
	for j := range int32(len(ends)) {
		if total += ends[j]; ends[j] > 0 {
			pulls[j] = d.pullOn(j, samples)
		}
	}
	for _, s := range samples {
		d.search(longestCommute, root{junction: s.junction})
		for _, j := range d.order {
			d.weight[j] = 0
			if pulls[j] > 0 && d.distance2(s.junction, j) >= longestWalk*longestWalk {
				share := d.pull(s, j) * car / pulls[j]
				d.weight[j] = cars / total * ends[j] * share / car * perMille / int64(d.nodes[j].time)
			}
		}
		for _, j := range slices.Backward(d.order[1:]) {
			n := d.nodes[j]
			d.flows[n.arc^direction] += d.weight[j] * int64(n.time+d.nodes[n.parent].time) / (2 * perMille)
			d.weight[n.parent] += d.weight[j]
		}
	}
}
