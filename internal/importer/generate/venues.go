package generate

import (
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/venues"
	"github.com/borough/borough/town"
)

// visit is what people come to a business for, and its pull at the usual size. A business that nobody visits has the zero value.
type visit struct {
	kind town.VenueKind
	pull int32
}

// visits are by the name of a businessKind or a landmark. The pulls are guesses.
var visits = map[string]visit{
	"Grocers": {town.Shop, 300}, "Market": {town.Shop, 300}, "Stores": {town.Shop, 150}, "Bakery": {town.Shop, 100},
	"Pharmacy": {town.Shop, 100}, "Hardware": {town.Shop, 60}, "Books": {town.Shop, 60}, "Surgery": {town.Shop, 60},
	"Bank": {town.Shop, 60}, "Salon": {town.Shop, 30}, "Florists": {town.Shop, 30}, "Opticians": {town.Shop, 30},
	"Dental Practice": {town.Shop, 30}, "Town Hall": {town.Shop, 60}, "Hospital": {town.Shop, 150},
	"Café": {town.Leisure, 100}, "Restaurant": {town.Leisure, 100}, "Inn": {town.Leisure, 100}, "Community Hall": {town.Leisure, 150},
}

// addVenue makes a venue of a facility in a block, if people visit its sort. Trade is twice as brisk in the centre and on a main road.
func (g *generator) addVenue(t *town.Town, f town.Facility, sort string, in *block) {
	const usualArea = 200
	v, b := visits[sort], &t.Buildings[f.Building]
	if v.pull == 0 {
		return
	}
	if in.zone == zoneCentre || slices.ContainsFunc(in.sides, func(s side) bool { return g.plan.streetOf(s).class == town.MainRoad }) {
		v.pull *= 2
	}
	t.Venues = append(t.Venues, town.Venue{
		ID: f.ID, Name: f.Name, Kind: v.kind, Building: b.ID, Pull: venues.Pull(v.pull, int64(b.Area), usualArea), Source: town.Generated,
	})
}

// addPark makes a venue of a block that is a park, where its paths meet or else on the street.
func (g *generator) addPark(t *town.Town, b *block, district int32) {
	const usualPull, usualArea = 150, 10_000
	at := g.plan.at(b.sides[0].from)
	if len(b.innerRoads) > 0 {
		at = b.middle
	}
	area := geom.RingArea(g.plan.outline(nil, b.sides)) / (metre * metre)
	t.Venues = append(t.Venues, town.Venue{
		ID: town.NewID(town.KindVenue, int64(len(t.Venues)+1)), Name: t.Districts[district].Name + " Park", Kind: town.Park,
		At: g.land.warp(at), Pull: venues.Pull(usualPull, area, usualArea), Source: town.Generated,
	})
}
