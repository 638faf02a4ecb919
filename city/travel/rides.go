package travel

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/transport/routing"
)

// rides works out one traveller's rides, with scratch that it holds until it is done.
type rides struct {
	network *roads.Network
	search  *roads.Search
	// traffic is nil if nobody expects a delay.
	traffic *driving.Prepared
	paces
	who Traveller
}

func (p Planner) newRides(in ecs.Context, who Traveller) rides {
	network := p.prepared.Get(in).Network
	search := network.Borrow()
	search.Pupil = who == Pupil
	return rides{network, search, p.traffic.Expected(in), p.paces(in), who}
}

func (p Planner) paces(in ecs.Context) paces { return paces{&p.rules.Get(in).Travel, p.modes.Get(in)} }

func (r *rides) done() { r.network.Return(r.search) }

// one returns the time of a ride at free flow. A school bus is slower than a car on the road, but not on a ferry.
func (r *rides) one(a, b routing.Anchor) (takes core.Duration, length int32, cost routing.Cost, ok bool) {
	cost, centimetres, ok := r.search.DriveLength(a, b)
	trip := roads.Trip{Cost: cost}
	if ok && r.who == Pupil {
		trip = r.network.Trip(r.search, routing.Car, a, b, nil, cost)
	}
	return r.who.rideTime(trip.Ashore(), r.rules) + trip.Aboard(), roads.Metres(centimetres), cost, ok
}

func (r *rides) thereAndBack(a, b routing.Anchor) (j Journey, cost [2]routing.Cost, ok bool) {
	if j.Out, j.metres[0], cost[0], ok = r.one(a, b); ok {
		j.Mode = Driving
		j.Back, j.metres[1], cost[1], ok = r.one(b, a)
	}
	return j, cost, ok
}

// delay returns how much longer than its cost at free flow a drive takes on a usual morning.
func (r *rides) delay(a, b routing.Anchor, free routing.Cost) core.Duration {
	if r.traffic == nil {
		return 0
	}
	defer r.search.Use(r.search.Use(r.traffic.Usual()))
	cost, _ := r.search.Drive(a, b)
	return roads.DriveTime(max(0, cost-free))
}
