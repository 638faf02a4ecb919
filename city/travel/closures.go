package travel

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// Closed reports whether a point is in the zone of a disaster, which nobody may enter from its warning to its all-clear.
func (p Planner) Closed(in ecs.Context, at town.Point) bool {
	return p.prepared.Get(in).Closure.Holding(at) != 0
}

// Divert makes a trip keep out of every closed zone, which may lengthen it, turn a walk into a ride or change its gate.
// It returns false, and leaves the trip alone, if there is no such way. Origin is the place that the trip leaves, if any.
//
// It reckons with an adult's speeds. [Mover.Start] does the same for any traveller.
func (p Planner) Divert(in ecs.Context, trip *Whereabouts, origin ecs.Entity) bool {
	return p.divert(in, trip, origin, Adult)
}

func (p Planner) divert(in ecs.Context, trip *Whereabouts, origin ecs.Entity, who Traveller) bool {
	prepared := p.prepared.Get(in)
	if prepared.Closure == nil {
		return true
	}
	fromClosed, toClosed := prepared.Closure.Holding(trip.From) != 0, prepared.Closure.Holding(trip.To) != 0
	if fromClosed && !trip.FromOutside || toClosed && !trip.ToOutside {
		return false
	}
	barrier, paces := prepared.Closure.Barrier(0), p.paces(in)
	if trip.Mode.OnPaths() && !fromClosed && !toClosed &&
		!barrier.Within(trip.From, trip.To, roads.Walked(trip.Takes+1, paces.fastest(trip.Mode))) {
		trip.Detour = true
		return true
	}
	changed := *trip // so that only a trip that needs a way round goes to the heap
	d := diversion{
		Prepared: prepared, barrier: barrier, paces: paces, who: who, search: prepared.Borrow(),
		trip: &changed, from: p.siteAt(in, trip.From, origin).anchor(), to: p.siteAt(in, trip.To, trip.Place).anchor(),
	}
	defer prepared.Return(d.search)
	if !fromClosed && !toClosed && (d.walk() || d.drive()) || trip.FromOutside != trip.ToOutside && d.changeGate() {
		*trip = changed
		trip.Detour = true
		return true
	}
	return false
}

// diversion is one trip in need of a way round. Each method changes the trip only if it finds one.
type diversion struct {
	*roads.Prepared
	barrier *roads.Barrier
	paces
	who      Traveller
	search   *roads.Search
	trip     *Whereabouts
	from, to routing.Anchor
}

func (d *diversion) walk() bool {
	if !d.trip.Mode.OnPaths() {
		return false
	}
	limit := routing.Cost(d.longest(d.trip.Mode))
	walk, ok := d.barrier.WalkOrSail(d.search, d.from, d.to, limit, d.trip.Takes+roads.WalkTime(limit, d.rules.WalkSpeed))
	if ok {
		d.trip.Takes = max(d.trip.Takes, d.pathTime(d.trip.Mode, d.who, walk))
		d.trip.leg.metres = max(d.trip.leg.metres, roads.Metres(int64(walk.Ashore())))
	}
	return ok
}

func (d *diversion) drive() bool {
	if !d.trip.Mode.OnPaths() {
		delay, ok := d.barrier.Delay(d.search, d.from, d.to)
		if ok {
			d.trip.lengthen(d.who.roadTime(delay, d.rules))
		}
		return ok
	}
	cost, ok := d.barrier.Drive(d.search, d.from, d.to)
	if ok {
		d.trip.Mode, d.trip.Takes = Driving, d.who.rideTime(cost, d.rules)
		d.trip.leg.flags |= driving.Rerouted
	}
	return ok
}

// changeGate takes the quickest of the gates that are open, going round to it from the one that was planned.
func (d *diversion) changeGate() bool {
	end, best := &d.to, routing.NoLimit
	if d.trip.FromOutside {
		end = &d.from
	}
	planned, further := d.GateAt(end.Point), core.Duration(d.trip.leg.further)
	for i, gate := range d.Gates {
		if d.Closure.Holding(gate.Point) != 0 {
			continue
		}
		*end = gate
		cost, ok := d.barrier.Drive(d.search, d.from, d.to)
		if !ok || cost >= best {
			continue
		}
		var round core.Duration
		if planned >= 0 && d.rules.OutsideSpeed > 0 {
			round = min(d.who.goRound(d.WayFrom(d.search, planned, i), d.rules).takes, 1<<16-1-further)
		}
		if whole := cost + routing.Cost(driving.Milliseconds(round)); whole < best {
			best, d.trip.leg.further = whole, uint16(further+round)
			if d.trip.From, d.trip.To = d.from.Point, d.to.Point; d.trip.Mode != Driven {
				d.trip.Mode = Driving
			}
			d.trip.Takes = d.who.rideTime(cost, d.rules) + d.trip.beyond(d.rules)
			d.trip.leg.flags |= driving.Rerouted
		}
	}
	return best != routing.NoLimit
}

// lengthen adds the time of a drive's way round.
func (w *Whereabouts) lengthen(by core.Duration) {
	if by == 0 {
		return
	}
	queued := w.queued()
	if w.Takes, w.leg.flags = w.Takes+by, w.leg.flags|driving.Rerouted; queued {
		w.leg.stamp = w.stamp()
	}
}
