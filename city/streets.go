package city

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// Roads returns the town's roads as they are now, closed ones included. Their slices must not be changed, and no later edit
// changes them. A link keeps its index for the life of a city, and new ones are appended.
func (c *City) Roads() town.Roads { return *c.Streets().network.Roads() }

// Water returns the town's rivers, lakes and sea, on the same terms as [City.Roads].
func (c *City) Water() []town.Polygon { return c.Streets().network.Water() }

// Streets finds ways through the town, for drawing it. Unlike a [travel.Planner] it needs no world, so any goroutine may
// use it while the city runs. It keeps to the roads, the rules and the closures of the moment when it was taken.
type Streets struct {
	network roads.Prepared
	rules   core.TravelRules
}

// Streets returns the streets as they are now. Two that are equal give the same answers.
func (c *City) Streets() Streets {
	prepared := ecs.ReadsSingleton[roads.Prepared](c.world).Get(c.world)
	return Streets{*prepared, c.rules.Get(c.world).Travel}
}

// Waypoint is a corner of a route, and how long after setting out a traveller passes it.
type Waypoint struct {
	town.Point
	After core.Duration
}

// Route returns the part of a trip that lies in the town, or nothing if no road joins its ends. A drive is given
// the quickest way at free flow, which a vehicle in the queues may not be taking: see [City.QueuedVehicles].
func (s Streets) Route(trip travel.Whereabouts) []Waypoint {
	start, takes := trip.InTown(&s.rules)
	search := s.network.Borrow()
	defer s.network.Return(search)
	path := &search.Path
	if !s.network.Route(search, trip.Mode.OnPaths(), trip.From, trip.To, trip.Detour) {
		return nil
	}
	route := make([]Waypoint, len(path.Points))
	for i, p := range path.Points {
		route[i] = Waypoint{p, start + core.Duration(int64(takes)*int64(path.Costs[i])/max(1, int64(path.Cost())))}
	}
	return route
}

// NearestWalks returns, for each site in from, the metres on foot to the nearest in to, or -1 if there is no way to any.
// It takes no account of closed zones.
func (s Streets) NearestWalks(from, to []travel.Site) []int32 {
	spec := routing.FieldSpec{Mode: routing.Foot}
	for _, site := range to {
		spec.Sources = append(spec.Sources, roads.Site(site).Anchor())
	}
	field, walks := s.network.NewField(spec), make([]int32, len(from))
	for i, site := range from {
		walks[i] = -1
		if hit, ok := field.Nearest(roads.Site(site).Anchor()); ok {
			walks[i] = int32(hit.Cost / 100)
		}
	}
	return walks
}
