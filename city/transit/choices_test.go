package transit_test

import (
	"math"
	"slices"
	"testing"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/town"
)

// fork adds a building to a corridor that is about as far from the homes as the works is, on a road of its own, and maybe a quick train to it.
func fork(train bool) *town.Town {
	t := corridor(600)
	r := &t.Roads
	r.Junctions, r.Links = append(r.Junctions, metres(0, 6000)), append(r.Links, r.Links[0])
	r.Links[6].To, r.Links[6].Length = 6, 6000_00
	t.Buildings = append(t.Buildings, town.Building{ID: town.NewID(town.KindBuilding, 3), Name: "North", Centre: metres(0, 6000)})
	if t.Transit.Stops[1].At = metres(0, 6000); train {
		addLine(t, "train", town.RailLine, 300, 240, 0, 1)
	}
	return t
}

func TestPeopleWithNoCarPreferJobsThatALineReaches(t *testing.T) {
	north := func(train bool, owners int32) float64 {
		place := fork(train)
		place.Workplaces = append(place.Workplaces, place.Workplaces[0])
		place.Workplaces[1].ID, place.Workplaces[1].Building = town.NewID(town.KindWorkplace, 2), 2
		c := citytest.Tuned(t, place, func(s citytest.Sections) {
			s.Citizens.CarOwners, s.Citizens.YoungCarOwners, s.Citizens.OldCarOwners = owners, owners, owners
		}, steady, func(r *core.Rules) { r.Work.Choices = 1 })
		workers := slices.DeleteFunc(citytest.Rows(c, "citizens"), func(r citytest.Row) bool { return r["workplace"].Empty() })
		if len(workers) < 200 {
			t.Errorf("only %d have a job", len(workers))
		}
		return citytest.Percent(workers, "workplace", "workplace/2")
	}
	if without, with := north(false, 0), north(true, 0); with < without+10 {
		t.Errorf("of those with no car, %.0f%% work in the north, and %.0f%% with a train", without, with)
	}
	if without, with := north(false, 100), north(true, 100); with != without {
		t.Errorf("of those with a car, %.0f%% work in the north, and %.0f%% with a train", without, with)
	}
}

func TestOlderPupilsPreferASchoolThatALineReachesAndRideThere(t *testing.T) {
	pupils := func(train bool, level uint8) []citytest.Row {
		place := fork(train)
		for i := range int32(2) {
			place.Schools = append(place.Schools, town.School{Level: level, Facility: town.Facility{ID: town.NewID(town.KindSchool, int64(i+1)), Building: i + 1, Capacity: 500}})
		}
		c := citytest.Tuned(t, place, func(citytest.Sections) {}, steady)
		return slices.DeleteFunc(citytest.Rows(c, "citizens"), func(r citytest.Row) bool { return r["school"].Empty() || r["school"].Text() == "outside" })
	}
	without, with, small := pupils(false, 2), pupils(true, 2), pupils(true, 1)
	if before, after := citytest.Percent(without, "school", "school/2"), citytest.Percent(with, "school", "school/2"); before > 75 || after != 100 {
		t.Errorf("%.0f%% go to the north, and %.0f%% with a train", before, after)
	}
	if older, younger := citytest.Percent(with, "mode", "transit"), citytest.Percent(small, "mode", "transit"); older < 50 || younger != 0 {
		t.Errorf("%.0f%% of older pupils ride, and %.0f%% of younger ones", older, younger)
	}
}

func TestSetUpCalibratesToAShareOfPublicTransport(t *testing.T) {
	c := citytest.Tuned(t, withBus(1000), func(s citytest.Sections) { s.Outings.Per100Residents, s.Modes.WorkTransit = 0, 40 }, steady)
	runDay(t, c)
	if got := citytest.Percent(where(citytest.Rows(c, "trips"), "purpose", "going_to_work"), "mode", "transit"); math.Abs(got-40) > 2 {
		t.Errorf("%.1f%% ride to work", got)
	}
}

func TestNobodyWalksFurtherToRideThanToWork(t *testing.T) {
	for works, ride := range map[int32]bool{500: false, 800: true} {
		place := corridor(40)
		place.Buildings[1].Centre, place.Transit.Stops[1].At = metres(works, 0), metres(900, 0)
		addLine(place, "bus", town.BusLine, 600, 120, 0, 1)
		c := citytest.Tuned(t, place, keen, steady)
		citytest.RunTo(t, c, 1, 24, 0)
		if got := len(rides(c)); got > 0 != ride {
			t.Errorf("with the works %d m along the road, %d rode", works, got)
		}
	}
}
