package routing_test

import (
	"math/rand/v2"
	"testing"

	"github.com/borough/borough/internal/generate"
	"github.com/borough/borough/town"
)

func generated(tb testing.TB, citizens int) *town.Town {
	tb.Helper()
	place, err := generate.Town(generate.Options{Citizens: citizens, Seed: 1, Rules: town.DefaultRules()})
	if err != nil {
		tb.Fatal(err)
	}
	return place
}

func TestAGeneratedTownMatchesDijkstra(t *testing.T) {
	tr := newTrial(t, rand.New(rand.NewPCG(1, 1)), &generated(t, 20_000).Roads, 20)
	tr.checkTrips()
	tr.checkFields()
}
