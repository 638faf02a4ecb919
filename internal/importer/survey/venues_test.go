package survey_test

import (
	"slices"
	"testing"

	"github.com/borough/borough/internal/importer/survey"
	"github.com/borough/borough/town"
)

func TestTheMapsPublicPlacesAreVenues(t *testing.T) {
	m := village()
	house := m.Box("building=yes", 0, -30, 12, 10)
	bakery := m.Node("shop=bakery|name=Crust", 5, -25)
	market := m.Box("building=yes|shop=supermarket", 40, -60, 40, 30)
	church := m.Box("building=church", 100, -40, 20, 20)
	park := m.Box("leisure=park", 200, -220, 200, 200)
	m.Box("leisure=swimming_pool", 20, -30, 5, 5)
	m.Box("leisure=playground|access=private", 140, -30, 20, 20)
	m.Box("leisure=pitch", 0, -3000, 50, 50) // far from any path
	m.Node("shop=vacant", 25, 15)
	w := importMap(t, m, survey.Options{})

	if len(w.Venues) != 4 {
		t.Fatalf("the venues are %+v", w.Venues)
	}
	for _, want := range []town.Venue{
		{ID: bakery, Name: "Crust", Kind: town.Shop, Building: house, Pull: 100},
		{ID: market, Kind: town.Shop, Building: market, Pull: 600},
		{ID: church, Kind: town.Leisure, Building: church, Pull: 50},
	} {
		if !slices.Contains(w.Venues, want) {
			t.Errorf("%+v is not among %+v", want, w.Venues)
		}
	}
	green := find(t, w.Venues, park, func(v town.Venue) town.ID { return v.ID })
	if off := green.At.Y - w.Roads.Junctions[0].Y; green.Kind != town.Park || green.Pull != 300 || max(off, -off) > 100 {
		t.Errorf("four hectares beside the street are %+v", green)
	}
}

func TestACentreHoldsMoreJobsForItsFloorAndAVastShedFewer(t *testing.T) {
	m := village()
	central, remote := m.Box("building=commercial", 0, -40, 20, 20), m.Box("building=commercial", 3000, -40, 20, 20)
	untyped, outlying := m.Box("building=yes", 30, -40, 20, 20), m.Box("building=yes|addr:housenumber=1", 3030, -40, 20, 20)
	for i := range int32(8) {
		m.Box("building=yes|amenity=bank", 12*i, -60, 10, 10)
	}
	small, vast := m.Box("building=industrial", 3000, -100, 50, 30), m.Box("building=industrial", 3100, -200, 150, 100)
	w := importMap(t, m, survey.Options{Citizens: 2000})
	jobs := func(id town.ID) (n int32) {
		if i := slices.IndexFunc(w.Workplaces, func(p town.Workplace) bool { return p.ID == id }); i >= 0 {
			n = w.Workplaces[i].Capacity
		}
		return n
	}
	if jobs(central) < jobs(remote)*5/2 {
		t.Errorf("one building has %d jobs in the centre, and %d outside it", jobs(central), jobs(remote))
	}
	if jobs(untyped) <= jobs(outlying) || w.building(t, untyped).Residents == 0 {
		t.Errorf("an untyped one has %d jobs in the centre, and %d outside it", jobs(untyped), jobs(outlying))
	}
	if jobs(vast) < 4*jobs(small) || jobs(vast) > 5*jobs(small) {
		t.Errorf("a shed has %d jobs, and one of ten times the size %d", jobs(small), jobs(vast))
	}
}
