package venues_test

import (
	"slices"
	"testing"

	"github.com/borough/borough/internal/importer/venues"
	"github.com/borough/borough/town"
)

// addVillage adds 20 homes that hold so many people, along 400 m from x metres.
func addVillage(t *town.Town, x, residents int32) {
	for i := range int32(20) {
		t.Buildings = append(t.Buildings, town.Building{
			ID: town.NewID(town.KindBuilding, int64(len(t.Buildings)+1)), Use: town.UseResidential,
			Centre: town.Point{X: (x + 20*i) * 100}, Residents: residents / 20,
		})
	}
}

func assumed(t *town.Town) (counts [3]int) {
	venues.Assume(t, town.DefaultRules())
	for kind, c := range venues.Tally(t) {
		counts[kind] = c.Assumed
	}
	return counts
}

func TestVenuesAreAssumedInProportionToTheResidentsWhoLackThem(t *testing.T) {
	place := new(town.Town)
	addVillage(place, 0, 1800)
	addVillage(place, 9000, 100)
	if got := assumed(place); got != [3]int{3, 3, 1} {
		t.Errorf("a village of 1,800 and a hamlet get %v", got)
	}
	place.Venues = append(place.Venues, town.Venue{ID: 1, Kind: town.Shop, Building: place.Buildings[0].ID, Pull: 600})
	if got := assumed(place); got != [3]int{0, 3, 1} {
		t.Errorf("with a supermarket they get %v", got)
	}
	addVillage(place, 20_000, 600)
	if got := assumed(place); got != [3]int{1, 4, 1} {
		t.Errorf("with a distant village of 600 they get %v", got)
	}
}

func TestAssumingAgainChangesNothingAndABusinessIsPreferredToAHome(t *testing.T) {
	place := new(town.Town)
	addVillage(place, 0, 1800)
	place.Buildings[7].Use = town.UseMixed
	assumed(place)
	first := slices.Clone(place.Venues)
	if assumed(place); !slices.Equal(first, place.Venues) {
		t.Errorf("%v became %v", first, place.Venues)
	}
	if !slices.ContainsFunc(first, func(v town.Venue) bool { return v.Kind == town.Shop && v.Building == place.Buildings[7].ID }) {
		t.Errorf("no shop is in the one business: %v", first)
	}
}
