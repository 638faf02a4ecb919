package scene

import (
	"time"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/app/server/wire"
	"github.com/borough/borough/internal/geom"
)

const (
	// waypointsKept bounds one page's cache of routes to about 12 MB.
	waypointsKept = 1 << 20
	// scatter is how far apart people are drawn who stand at one place, in centimetres.
	scatter = 600
	// simplifyTolerance is how far a corner may lie from a line, in centimetres, and be left out.
	simplifyTolerance = 100
)

// Tracer turns crowds into one page's trips. It does not touch the city, and belongs to the goroutine that serves the page.
type Tracer struct {
	streets city.Streets
	// routes is keyed by trips without their times of departure, since people make the same ones every day.
	routes    map[travel.Whereabouts][]city.Waypoint
	waypoints int
	// sent is what the page knows, by slot, as of a tick.
	sent map[uint32]drawn
	tick core.Tick
}

// drawn is a traveller whom the page knows. The rest is for one with a vehicle in the queues.
type drawn struct {
	traveller
	route  []city.Waypoint
	motion motion
}

// Trips is what brings a page's trips up to date.
type Trips struct {
	// Reset tells it to forget every trip first.
	Reset bool `json:"reset"`
	// Ended and Started count the records in Words.
	Ended   int    `json:"ended"`
	Started int    `json:"started"`
	OneIn   uint32 `json:"one_in"`
	// More says that there was no time to find some routes.
	More  bool       `json:"more"`
	Words wire.Words `json:"-"`
}

// Forget makes the next trips start afresh.
func (t *Tracer) Forget() { t.sent = nil }

// Trace returns the trips that have ended and started since the last crowd. It looks for new routes for the given time
// at most, and leaves the rest to a later call.
func (t *Tracer) Trace(crowd Crowd, allowed time.Duration) Trips {
	if t.routes == nil || t.streets != crowd.streets || t.waypoints > waypointsKept {
		t.streets, t.routes, t.waypoints = crowd.streets, map[travel.Whereabouts][]city.Waypoint{}, 0
	}
	trips, deadline := Trips{Reset: t.sent == nil, OneIn: crowd.oneIn}, time.Now().Add(allowed)
	sent := make(map[uint32]drawn, len(crowd.travellers))
	var started wire.Words
	for _, who := range crowd.travellers {
		slot := who.entity.Index()
		if who.vehicle != nil {
			if d, stops, ok := t.follow(who, t.sent[slot], crowd.tick, !trips.More); ok {
				if sent[slot] = d; stops != nil {
					trips.Started++
					putTrip(&started, who, stops, 0)
					trips.More = trips.More || time.Now().After(deadline)
				}
			}
			continue
		}
		if t.sent[slot].traveller == who {
			sent[slot] = drawn{traveller: who}
			continue
		}
		route, known := t.known(who)
		if !known && !trips.More {
			route, known = t.find(who.trip), true
			trips.More = time.Now().After(deadline)
		}
		if known {
			sent[slot] = drawn{traveller: who}
			trips.Started++
			putTrip(&started, who, route, int32(who.trip.Departed-crowd.tick))
		}
	}
	for slot := range t.sent {
		if _, still := sent[slot]; !still {
			trips.Words.Put(int32(slot))
			trips.Ended++
		}
	}
	t.sent, t.tick, trips.Words = sent, crowd.tick, append(trips.Words, started...)
	return trips
}

// follow returns a traveller who has a vehicle as the page is to know them, and their stops unless it knows enough already. It
// returns false if that takes a new route, and may not.
func (t *Tracer) follow(who traveller, before drawn, now core.Tick, mayTrace bool) (_ drawn, stops []city.Waypoint, ok bool) {
	same := before.vehicle != nil && before.entity == who.entity && who.vehicle.SameRoute(before.vehicle)
	if !same && !mayTrace {
		return drawn{}, nil, false
	}
	d := drawn{traveller: who, route: before.route}
	d.motion.start, d.motion.held = who.vehicle.Motion()
	switch {
	case !same:
		d.route = simplify(who.vehicle.Route())
		return d, d.motion.stops(d.route, nil, t.tick, now), true
	case who.kind == before.kind && d.motion.continues(before.motion, now):
		d.motion = before.motion
		return d, nil, true
	}
	return d, d.motion.stops(d.route, &before.motion, t.tick, now), true
}

func routeKey(trip travel.Whereabouts) travel.Whereabouts {
	trip.Place, trip.Departed = ecs.Entity{}, 0
	return trip
}

func (t *Tracer) known(who traveller) ([]city.Waypoint, bool) {
	if who.trip.Mode == travel.Still {
		at := who.trip.To
		if who.kind == tripStranded {
			r := ecs.NewRandom(0, uint64(who.id), 0, "scatter")
			at = geom.Polar(at, int64(r.IntN(scatter)), geom.Angle(r.Uint64()))
		}
		return []city.Waypoint{{Point: at}}, true
	}
	route, ok := t.routes[routeKey(who.trip)]
	return route, ok
}

func (t *Tracer) find(trip travel.Whereabouts) []city.Waypoint {
	route := simplify(t.streets.Route(trip))
	t.routes[routeKey(trip)] = route
	t.waypoints += len(route) + 8 // the entry itself takes as much as a few
	return route
}

// simplify drops each corner that is within simplifyTolerance of where the traveller would be at that time without it.
func simplify(route []city.Waypoint) []city.Waypoint {
	var kept []city.Waypoint
	for i, corner := range route {
		if i > 0 && i < len(route)-1 {
			last, next := kept[len(kept)-1], route[i+1]
			guess := last.Point
			if next.After > last.After {
				guess = geom.Between(last.Point, next.Point, int64(corner.After-last.After), int64(next.After-last.After))
			}
			if geom.Distance2(guess, corner.Point) < simplifyTolerance*simplifyTolerance {
				continue
			}
		}
		kept = append(kept, corner)
	}
	return kept
}

// putTrip takes a route whose times count from so many ticks after the frame's.
func putTrip(words *wire.Words, who traveller, route []city.Waypoint, departed int32) {
	packed := who.kind
	if who.trip.Mode != travel.Still && !who.trip.Mode.OnPaths() {
		packed |= 1 << 8
	}
	words.Put(int32(who.entity.Index()), packed)
	words.ID(who.id)
	words.Put(int32(len(route)))
	for _, corner := range route {
		words.Put(corner.X, corner.Y, departed+int32(corner.After))
	}
}
