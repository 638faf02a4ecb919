package generate

import "github.com/borough/borough/town"

// laneFlows holds the cars an hour that a lane of each class carries, by a city's default rules.
var laneFlows = [...]int64{town.Street: 1200, town.MainRoad: 1800, town.Motorway: 2000}

// The percentages of its flow that an approach keeps, by the same rules.
const signalGreen, majorGreen, giveWay = 50, 75, 70

const (
	// A road keeps one lane until its busiest hour takes singleLoad percent of it. A wider one is built for wideLoad percent,
	// because its queue grows faster and stops more of the town.
	singleLoad, wideLoad = 95, 85
	// mainRoadFrom is the cars an hour from which a street is a main road.
	mainRoadFrom = 700
	// A junction gets lights if a main road's traffic is crossed by signalsFrom cars an hour.
	signalsFrom = 150
	// gateFlow is the cars an hour for which a way into town is opened.
	gateFlow = 560
	// A way in that brings meteredFrom cars an hour gets a light, which lets meteredShare percent of them through.
	meteredFrom, meteredShare = 250, 101
	// A town has two ways in at least, so that closing one leaves another.
	fewestGates = 2
	mostLanes   = 100
)

// fitRoads gives a populated town the gates, main roads, signals and lanes that its traffic needs. It changes no speed, so
// the routes that it estimates stay the quickest.
func fitRoads(t *town.Town) {
	r := &t.Roads
	r.Gates = spreadOut(r.Gates, max(fewestGates, int(enteringCars(t)/gateFlow)))
	flows, entering := peakFlows(t)
	for i := range r.Links {
		if l := &r.Links[i]; l.Class == town.Street && flows[i] >= mainRoadFrom {
			l.Class = town.MainRoad
		}
	}
	junctions, doubt := junctionsOf(r, flows), doubt(t)
	metered := meterWaysIn(r, entering)
	for i := range r.Links {
		l := &r.Links[i]
		if l.Class < town.Street {
			continue
		}
		lanesTo := func(j int32, direction town.Access) uint8 {
			if l.Access&direction == 0 {
				return 0
			}
			at := town.Approach{Link: int32(i), Junction: j}
			if lanes, is := metered[at]; is {
				return lanes
			}
			if junctions[j].hasSignals() {
				r.Signals = append(r.Signals, at)
			}
			lanes := int64(1)
			if load := (flows[i] + min(flows[i], doubt)) * 100 * 100 / (laneFlows[l.Class] * junctions[j].keeps(l.Class)); load >= singleLoad {
				lanes += load / wideLoad
			}
			if l.Class == town.Motorway {
				lanes = max(lanes, 2)
			}
			return uint8(min(lanes, mostLanes))
		}
		l.LanesForward, l.LanesBackward = lanesTo(l.To, town.DriveForward), lanesTo(l.From, town.DriveBackward)
	}
}

// meterWaysIn puts a light where each busy way in reaches the town, which lets through about as many as the busiest hour
// brings. The morning's queue then stands on the open road, where it blocks nobody. It returns the lanes of those approaches.
func meterWaysIn(r *town.Roads, entering []inflow) map[town.Approach]uint8 {
	lanes := map[town.Approach]uint8{}
	for _, in := range entering {
		if lane := laneFlows[r.Links[in.Link].Class]; in.cars >= meteredFrom && in.cars < lane*mostLanes {
			count := 1 + in.cars/lane
			r.Signals, r.Greens = append(r.Signals, in.Approach), append(r.Greens, uint8(min(100, (in.cars*meteredShare+count*lane/2)/(count*lane))))
			lanes[in.Approach] = uint8(count)
		}
	}
	return lanes
}

// spreadOut keeps at most count of the gates, at even steps.
func spreadOut(gates []int32, count int) []int32 {
	kept := make([]int32, min(count, len(gates)))
	for i := range kept {
		kept[i] = gates[i*len(gates)/len(kept)]
	}
	return kept
}

// junction sums up the roads for cars that meet at one.
type junction struct {
	class town.RoadClass // the highest
	// arms counts them all, and largest those of its class.
	arms, largest uint8
	// busiest holds the three highest flows, in falling order.
	busiest [3]int32
}

func junctionsOf(r *town.Roads, flows []int64) []junction {
	all := make([]junction, len(r.Junctions))
	for i := range r.Links {
		if l := &r.Links[i]; l.Class != town.Footpath {
			all[l.From].add(l.Class, int32(flows[i]))
			all[l.To].add(l.Class, int32(flows[i]))
		}
	}
	return all
}

func (j *junction) add(class town.RoadClass, flow int32) {
	if j.arms++; class > j.class {
		j.class, j.largest = class, 0
	}
	if class == j.class {
		j.largest++
	}
	for k, other := range j.busiest {
		j.busiest[k], flow = max(other, flow), min(other, flow)
	}
}

// hasSignals takes the two busiest arms for the through road. A motorway's junctions are interchanges.
func (j *junction) hasSignals() bool {
	return j.class == town.MainRoad && j.busiest[2] >= signalsFrom
}

// keeps returns the percentage of its flow that an approach keeps.
func (j *junction) keeps(class town.RoadClass) int64 {
	switch {
	case j.hasSignals() && class == j.class && j.largest <= 2:
		return majorGreen
	case j.hasSignals():
		return signalGreen
	case j.arms > 2 && class < j.class:
		return giveWay
	}
	return 100
}
