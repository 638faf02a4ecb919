package raptor_test

import (
	"os"
	"slices"
	"testing"

	"github.com/borough/borough/internal/dev/testdir"
	"github.com/borough/borough/internal/importer/gtfs"
	"github.com/borough/borough/internal/transport/raptor"
	"github.com/borough/borough/town"
)

// readPortoAlegre returns the whole of its buses and trains, with the stops beyond the map.
func readPortoAlegre(tb testing.TB) town.Transit {
	tb.Helper()
	feeds := []string{testdir.File(tb, "towns/porto-alegre/buses.zip"), testdir.File(tb, "towns/porto-alegre/trains.zip")}
	transit, _, err := gtfs.Read(nil, gtfs.Options{Feeds: feeds, Date: "2019-05-15"})
	if err != nil {
		tb.Fatal(err)
	}
	return transit
}

// soak returns how many cases to try, given the usual number.
func soak(cases int) int {
	if os.Getenv("BOROUGH_SOAK") != "" {
		return 30 * cases
	}
	return cases
}

func agreeOverADay(t *testing.T, c *testCity, queries int) (byRides [raptor.MostRides + 1]int) {
	t.Helper()
	s := raptor.New(c.spec, 2).NewSearcher()
	for _, w := range workloads {
		for _, q := range c.queries(w, soak(queries)) {
			byRides[agree(t, &c.spec, s, q)]++
		}
	}
	t.Logf("journeys by their rides: %v", byRides)
	return byRides
}

func TestPortoAlegreAgreesWithBruteForce(t *testing.T) {
	if byRides := agreeOverADay(t, newTestCity(readPortoAlegre(t)), 300); slices.Min(byRides[:]) == 0 {
		t.Error("some number of rides never came up")
	}
}

func TestAGridAgreesWithBruteForce(t *testing.T) {
	if byRides := agreeOverADay(t, newTestCity(gridTown(15)), 50); slices.Min(byRides[:3]) == 0 {
		t.Error("some number of rides never came up")
	}
}
