package routing

import (
	"testing"

	"github.com/borough/borough/internal/importer/generate"
	"github.com/borough/borough/town"
)

func TestTheHierarchyAndTheLandmarksGiveTheShortestWalkAndARoughOneIsNear(t *testing.T) {
	place, err := generate.Town(generate.Options{Citizens: 10_000, Seed: 1, Rules: town.DefaultRules()})
	if err != nil {
		t.Fatal(err)
	}
	small := New(&place.Roads, nil, 1)
	large := *small
	large.pathOracle = nil
	byHierarchy, byLandmarks, rough := small.NewSearcher(), large.NewSearcher(), large.NewSearcher()
	rough.Rough = true
	var path Path
	var exact, found int64
	for i := range 500 {
		a, b := small.Join(place.Buildings[i*7%len(place.Buildings)].Centre), small.Join(place.Buildings[i*131%len(place.Buildings)].Centre)
		byHierarchy.Route(Foot, a, b, nil, &path)
		first, _ := byHierarchy.Walk(a, b, NoLimit)
		second, _ := byLandmarks.Walk(a, b, NoLimit)
		third, _ := rough.Walk(a, b, NoLimit)
		if want := path.Cost(); first != want || second != want || third < want || third > want+want/8 {
			t.Fatalf("got %d, %d and roughly %d, want %d", first, second, third, want)
		}
		exact, found = exact+int64(first), found+int64(third)
	}
	if t.Logf("rough walks are %.2f%% longer", 100*float64(found-exact)/float64(exact)); found > exact*102/100 {
		t.Fail()
	}
}
