package transit_test

import (
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/emergency"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/town"
)

func box(west, south, east, north int32) [][]town.Point {
	return [][]town.Point{{metres(west, south), metres(east, south), metres(east, north), metres(west, north)}}
}

func flood(t *testing.T, c *city.City, zone [][]town.Point, minutes int32) {
	t.Helper()
	must(t, c.StartDisaster(emergency.Disaster{Kind: "flood", Zone: zone, Warning: core.Minutes(10), Duration: core.Minutes(minutes)}))
}

func keenWithQueues(queues int32) func(citytest.Sections) {
	return func(s citytest.Sections) { keen(s); s.Traffic.Queues = queues }
}

func TestRidersComeBackWhenADisruptionEnds(t *testing.T) {
	closeFor := func(c *city.City, modes city.RoadModes, names ...string) {
		for _, name := range names {
			_, err := c.EditRoad(city.RoadEdit{Action: city.CloseRoad, Target: name, Modes: modes, Duration: core.Minutes(30)})
			must(t, err)
		}
	}
	boardings := func(disrupt func(*city.City)) int {
		place := corridor(60)
		place.Roads.Gates = []int32{0}
		place.Transit.Stops = append(place.Transit.Stops, town.Stop{ID: "away", At: metres(-2000, 0), Beyond: true})
		// The stop Works is at the end of a footpath.
		r := &place.Roads
		r.Names, r.Junctions = append(r.Names, "Path"), append(r.Junctions, metres(6000, 200), metres(6000, 400))
		r.Links = append(r.Links, town.Link{From: 3, To: 6, Name: 3, Length: 200_00, Speed: 5, Class: town.Footpath, Access: town.Walk},
			town.Link{From: 6, To: 7, Length: 200_00, Speed: 5, Class: town.Footpath, Access: town.Walk})
		place.Transit.Stops[3].At = metres(6000, 400)
		addLine(place, "bus", town.BusLine, 600, 300, 4, 0, 1, 2, 3)
		c := citytest.Tuned(t, place, func(s citytest.Sections) { keenWithQueues(0)(s); s.Modes.TransitPenalty = -20 }, steady,
			func(r *core.Rules) { r.Work.CommuteIn = 50 })
		citytest.RunTo(t, c, 1, 1, 0)
		disrupt(c)
		citytest.RunTo(t, c, 1, 24, 0)
		if row(c, "stops", "away")["boardings"].Number() == 0 {
			t.Error("nobody rode in from another town")
		}
		return c.Summary().Transit.Boardings
	}
	want := boardings(func(*city.City) {})
	for name, disrupt := range map[string]func(*city.City){
		"closure to buses":   func(c *city.City) { closeFor(c, city.ByTransit, "Bridge", "Bypass") },
		"closure to cars":    func(c *city.City) { closeFor(c, city.ByCar, "Bridge", "Bypass") },
		"closure to walkers": func(c *city.City) { closeFor(c, city.OnFoot, "Path") },
		"edit in a flood":    func(c *city.City) { flood(t, c, box(2900, -200, 3100, 1200), 60); closeFor(c, city.OnFoot, "Bypass") },
	} {
		if got := boardings(disrupt); got != want {
			t.Errorf("%d boardings after a night's %s, and %d without", got, name, want)
		}
	}
}

func TestABusUnderWayKeepsToTheClosuresOfBuses(t *testing.T) {
	for _, want := range []struct {
		closed     []string
		modes      city.RoadModes
		cut, round int64
	}{
		{[]string{"Bridge", "Bypass"}, city.ByCar, 0, 0},
		{[]string{"Bridge"}, city.ByTransit, 0, 1},
		{[]string{"Bridge", "Bypass"}, city.ByTransit, 1, 0},
	} {
		place := corridor(1)
		place.Workplaces = nil
		l := addLine(place, "bus", town.BusLine, 600, 600, 0, 3)
		l.Patterns = l.Patterns[:1]
		l.Patterns[0].Runs = []town.Run{{Starts: hour}}
		c := citytest.Tuned(t, place, keen, steady)
		citytest.RunTo(t, c, 1, 1, 2)
		for _, road := range want.closed {
			closeRoad(t, c, road, want.modes)
		}
		citytest.RunTo(t, c, 1, 24, 0)
		cut, round := row(c, "lines", "bus")["runs_cut_short"].Number(), sum(where(citytest.Rows(c, "roads"), "name", "Bypass"), "vehicles")
		if cut != want.cut || round != want.round {
			t.Errorf("%+v: %d runs were cut short, and %d went round", want, cut, round)
		}
	}
}

func TestABusGoesRoundByARoadThatIsClosedToCars(t *testing.T) {
	c := citytest.Tuned(t, withBus(1), keen, steady)
	closeRoad(t, c, "Bridge", city.ByVehicle)
	closeRoad(t, c, "Bypass", city.ByCar)
	citytest.RunTo(t, c, 1, 24, 0)
	if line := row(c, "lines", "bus"); line["runs_cut_short"].Number() != 0 || line["vehicle_km"].Number() != 218*76 {
		t.Errorf("got %v", line)
	}
}

func TestAnotherLinesEditDoesNotTurnBackABusThatGoesRoundAZone(t *testing.T) {
	place := withBus(60)
	addLine(place, "other", town.RailLine, hour, 300, 0, 1)
	c := citytest.Tuned(t, place, keenWithQueues(0), steady)
	flood(t, c, box(2900, -200, 3100, 200), 24*60)
	citytest.RunTo(t, c, 1, 7, 47)
	_, err := c.EditLine(city.LineEdit{Action: city.CloseLine, Target: "other"})
	must(t, err)
	citytest.RunTo(t, c, 1, 24, 0)
	if line := row(c, "lines", "bus"); line["runs_cut_short"].Number() != 0 || line["vehicle_km"].Number() != 218*76 {
		t.Errorf("got %v", line)
	}
}

func TestTheLastTrainOfAClosedLineKeepsOutOfAZone(t *testing.T) {
	place := corridor(1)
	place.Transit.Stops[3].At = metres(5000, 5000)
	addLine(place, "train", town.RailLine, hour, 1800, 0, 3)
	c := citytest.Tuned(t, place, keen, steady)
	citytest.RunTo(t, c, 1, 5, 3)
	_, err := c.EditLine(city.LineEdit{Action: city.CloseLine, Target: "train"})
	must(t, err)
	citytest.RunTo(t, c, 1, 5, 6)
	flood(t, c, box(4900, 4900, 5100, 5100), 60)
	citytest.RunTo(t, c, 1, 5, 10)
}

func TestAJourneyThatIsGivenUpHasLostNoMoreTimeThanItTook(t *testing.T) {
	place := corridor(100)
	addLine(place, "bus", town.BusLine, hour, 300, 0, 1, 2, 3).Seats = 1
	c := citytest.Tuned(t, place, keen, steady, sharpPeak)
	citytest.RunTo(t, c, 1, 24, 0)
	given := 0
	for _, trip := range citytest.Rows(c, "trips") {
		if given += int(trip["cut_short"].Number()); trip["delay_minutes"].Number() > trip["minutes"].Number() {
			t.Fatalf("got %v", trip)
		}
	}
	if given == 0 {
		t.Error("nobody gave up")
	}
}

func TestACommuterWhoGivesUpOnTheWayGetsALiftAndFindsNoCar(t *testing.T) {
	place := corridor(20)
	place.Roads.Gates = []int32{0}
	place.Transit.Stops = append(place.Transit.Stops, town.Stop{ID: "away", At: metres(-2000, 0), Beyond: true})
	addLine(place, "bus", town.BusLine, 1200, 300, 4, 0, 1, 2, 3)
	c := citytest.Tuned(t, place, keen, steady, sharpPeak, func(r *core.Rules) { r.Work.CommuteIn = 50 })
	citytest.RunTo(t, c, 1, 7, 22)
	closeRoad(t, c, "Bridge", city.ByTransit)
	closeRoad(t, c, "Bypass", city.ByTransit)
	citytest.RunTo(t, c, 1, 24, 0)
	onward := where(citytest.Rows(c, "trips"), "origin", "")
	if lifts := citytest.Percent(onward, "mode", "passenger"); len(onward) == 0 || lifts != 100 {
		t.Errorf("%.0f%% of %d went on from a stop with a lift", lifts, len(onward))
	}
}
