package generate

import (
	"fmt"
	"slices"
	"testing"

	"github.com/borough/borough/town"
)

// chain returns a town along one street, with a junction every kilometre and a gate at the first.
func chain(links int32) *town.Town {
	t := &town.Town{Roads: town.Roads{Junctions: []town.Point{{}}, Gates: []int32{0}}}
	t.Buildings = []town.Building{{}}
	for i := range links {
		at := town.Point{X: (i + 1) * 1000 * metre}
		t.Roads.Junctions, t.Buildings = append(t.Roads.Junctions, at), append(t.Buildings, town.Building{Centre: at})
		t.Roads.Links = append(t.Roads.Links, town.Link{
			From: i, To: i + 1, Length: 1000 * metre, Speed: 30, Class: town.Street, Access: town.DriveForward | town.DriveBackward,
		})
	}
	return t
}

func addJobs(t *town.Town, building, jobs int32) {
	t.Workplaces = append(t.Workplaces, town.Workplace{Facility: town.Facility{Building: building, Capacity: jobs}})
}

func near(got, want []int64) bool {
	return slices.EqualFunc(got, want, func(a, b int64) bool { return max(a-b, b-a) <= 1+b/100 })
}

func TestCommutersLoadTheRoadAsFarAsTheirWorkAndGetLanesForIt(t *testing.T) {
	w := chain(4)
	addJobs(w, 1, 51_200)
	addJobs(w, 2, 10_240)
	addJobs(w, 3, 2560)
	// A quarter of the jobs, and a car for 26.6% of those in the busiest hour.
	if got, _ := peakFlows(w); !near(got, []int64{4250, 850, 170, 0}) {
		t.Errorf("the flows are %v", got)
	}
	fitRoads(w)
	// Three lanes of 1,800 at 80% let in about what comes.
	if r := &w.Roads; !slices.Equal(r.Signals, []town.Approach{{Junction: 1}}) || !slices.Equal(r.Greens, []uint8{80}) {
		t.Errorf("the signals are %v, with %v", r.Signals, r.Greens)
	}
	for i, want := range []struct {
		class town.RoadClass
		lanes uint8
	}{{town.MainRoad, 3}, {town.MainRoad, 1}, {town.Street, 1}, {town.Street, 1}} {
		if l := w.Roads.Links[i]; l.Class != want.class || l.LanesForward != want.lanes || l.LanesBackward != want.lanes {
			t.Errorf("link %d is %+v, want %+v", i, l, want)
		}
	}
}

func TestALocalTripCountsOnceOnEveryLinkOfItsWay(t *testing.T) {
	w := chain(5)
	w.Buildings[1].Residents = 8000
	addJobs(w, 4, 1)
	// 10% work outside and 35% in the town, and 42.5% of each travel in the busiest hour.
	if got, _ := peakFlows(w); !near(got, []int64{340, 1190, 1190, 1190, 0}) {
		t.Errorf("the flows are %v", got)
	}
}

func TestThoseWithTooFewJobsNearbyDriveFurther(t *testing.T) {
	w := chain(7)
	w.Buildings[1].Residents, w.Buildings[7].Residents = 8000, 8000
	addJobs(w, 2, 1)
	addJobs(w, 6, 3)
	// Each end has 1,190 drivers to work, and the first has jobs for half of its own. 340 more leave by the gate from the far end.
	if got, _ := peakFlows(w); got[3] < 550 || got[3] > 650 {
		t.Errorf("the flows are %v, want about 595 in the middle", got)
	}
}

func TestCommutersGoRoundToANeighbouringGate(t *testing.T) {
	w := chain(4)
	w.Roads.Gates = []int32{0, 4}
	addJobs(w, 4, 8000)
	if got, _ := peakFlows(w); slices.Max(got) > 0 {
		t.Errorf("the flows are %v, though the way round is twice as fast", got)
	}
}

func TestLanesAndSignalsAreOnlyWhereCarsGo(t *testing.T) {
	everyTown(t, func(s sample) error {
		for _, l := range s.Roads.Links {
			if l.Class >= town.Street &&
				((l.LanesForward > 0) != (l.Access&town.DriveForward != 0) || (l.LanesBackward > 0) != (l.Access&town.DriveBackward != 0)) {
				return fmt.Errorf("link %+v", l)
			}
		}
		for _, a := range s.Roads.Signals {
			l := s.Roads.Links[a.Link]
			if l.Class == town.Motorway || (a.Junction != l.To || l.LanesForward == 0) && (a.Junction != l.From || l.LanesBackward == 0) {
				return fmt.Errorf("a signal at %d on %+v", a.Junction, l)
			}
		}
		return nil
	})
}

func TestAVillageHasNoLightsAndACityHasWideRoads(t *testing.T) {
	everyTown(t, func(s sample) error {
		wide := slices.ContainsFunc(s.Roads.Links, func(l town.Link) bool { return l.Class == town.MainRoad && l.LanesForward > 1 })
		lit, gates := len(s.Roads.Signals) > 0, len(s.Roads.Gates)
		if s.citizens <= 1500 && (wide || lit || gates != 2) || s.citizens >= 100_000 && (!wide || !lit || gates != 6) {
			return fmt.Errorf("wide roads: %v, signals: %v, %d gates", wide, lit, gates)
		}
		return nil
	})
}
