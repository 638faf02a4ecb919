package traffic

import (
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/internal/transport/queues"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// newGraph gives each direction of a link its capacities. A one-way link has both directions too, which no route takes, so
// that turning it round leaves its vehicles somewhere to be.
func newGraph(network *roads.Network, rules *Rules) *queues.Graph {
	source := network.Roads()
	drivable := func(l *town.Link) bool { return l.Access&(town.DriveForward|town.DriveBackward) != 0 && l.Speed > 0 }
	type junction struct {
		class town.RoadClass
		// links counts them all, and largest those of its class.
		links, largest int32
		ring, gate     bool
	}
	junctions := make([]junction, len(source.Junctions))
	for i := range source.Links {
		if l := &source.Links[i]; drivable(l) {
			for _, j := range [...]int32{l.From, l.To} {
				at := &junctions[j]
				if l.Class > at.class {
					at.largest = 0
				}
				if l.Class >= at.class {
					at.largest++
				}
				at.class, at.links, at.ring = max(at.class, l.Class), at.links+1, at.ring || l.Flags&town.Roundabout != 0
			}
		}
	}
	for _, gate := range source.Gates {
		junctions[gate].gate = true
	}
	greens := make(map[town.Approach]uint8, len(source.Signals))
	for i, approach := range source.Signals {
		if greens[approach] = 0; i < len(source.Greens) {
			greens[approach] = source.Greens[i]
		}
	}
	all := make([]queues.Road, 2*len(source.Links))
	for i := range all {
		arc := routing.Arc(i)
		l := &source.Links[arc.Link()]
		if !drivable(l) {
			continue
		}
		r := queues.Road{From: l.From, To: l.To, Ring: l.Flags&town.Roundabout != 0}
		if arc.Backwards() {
			r.From, r.To = l.To, l.From
		}
		lanes, length, kept := roads.Lanes(l, arc.Backwards()), network.ArcLength(arc), int32(100)
		green, hasLight := greens[town.Approach{Link: arc.Link(), Junction: r.To}]
		switch end := junctions[r.To]; {
		case hasLight:
			if kept = rules.SignalGreen; l.Class == end.class && end.largest <= 2 {
				kept = rules.MajorGreen
			}
		case end.links > 2 && !r.Ring && (end.ring || l.Class < end.class):
			kept = rules.GiveWay
		}
		if r.Entry = junctions[r.From].gate; r.Entry && !hasLight && l.Class < town.Motorway {
			kept = min(kept, rules.GateFlow)
		}
		const hour = 60 * 60 * 1000
		flow := lanes * rules.flow(l.Class)
		r.OpenHeadway, r.Headway = hour/flow, hour*100/(flow*kept)
		r.Free, r.Storage = queues.Time(network.ArcCost(arc, 0, length)), int32(int64(lanes)*int64(length)/int64(rules.CarSpace))
		if green > 0 {
			r.Metered = hour * 100 / (flow * int32(green))
			r.Headway = min(r.Headway, r.Metered)
			// A short link cannot hold those who would wait that long at its full flow.
			longest := int64(r.Storage-2)*int64(r.Headway) - int64(r.Free+2*queues.LongestStep)
			r.MeteredWait = queues.Time(max(0, min(int64(rules.MeteredSeconds)*1000, longest)))
		}
		all[i] = r
	}
	return queues.NewGraph(all, source.Junctions, 0)
}

func (r *Rules) flow(class town.RoadClass) int32 {
	return [...]int32{
		town.Footpath: r.ServiceFlow, town.ServiceRoad: r.ServiceFlow, town.Street: r.StreetFlow, town.MainRoad: r.MainRoadFlow,
		town.Motorway: r.MotorwayFlow,
	}[min(class, town.Motorway)]
}
