package transit_test

import (
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/emergency"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/town"
)

func TestBusesRunLateInAJamAndTrainsDoNot(t *testing.T) {
	for _, flow := range []int32{1200, 60} {
		place := withBus(600)
		addLine(place, "train", town.RailLine, 3600, 300, 0, 1, 2, 3)
		c := citytest.Tuned(t, place, func(s citytest.Sections) { s.Outings.Per100Residents, s.Traffic.StreetFlow = 0, flow }, steady, sharpPeak)
		runDay(t, c)
		bus, train := row(c, "lines", "bus")["late_minutes"].Number(), row(c, "lines", "train")["late_minutes"].Number()
		if train != 0 || flow == 60 && bus < 5 || flow == 1200 && bus != 0 {
			t.Errorf("with room for %d vehicles an hour, buses are %d tenths of a minute late and trains %d", flow, bus, train)
		}
	}
}

func TestABusGoesRoundAClosureOrIsCutShort(t *testing.T) {
	for _, want := range []struct {
		name           string
		closed         []string
		modes          city.RoadModes
		km, cut, takes int64
	}{
		{"open to buses", []string{"Bridge", "Bypass"}, city.ByCar, 218 * 56, 0, 200},
		{"a way round", []string{"Bridge"}, city.ByVehicle, 218 * 76, 0, 243},
		{"closed to buses alone", []string{"Bridge"}, city.ByTransit, 218 * 76, 0, 243},
		{"no way", []string{"Bridge", "Bypass"}, city.ByTransit, 218 * 34, 218, 0},
	} {
		for queues := range int32(2) {
			c := citytest.Tuned(t, withBus(60), func(s citytest.Sections) { keen(s); s.Traffic.Queues = queues }, steady)
			for _, road := range want.closed {
				closeRoad(t, c, road, want.modes)
			}
			runDay(t, c)
			line, all := row(c, "lines", "bus"), rides(c)
			if line["vehicle_km"].Number() != want.km || line["runs_cut_short"].Number() != want.cut || (len(all) > 0) != (want.takes > 0) ||
				sum(all, "minutes") != want.takes*int64(len(all)) || c.Summary().TripsCancelled != 0 {
				t.Errorf("%s, with queues = %d: %d journeys took %d tenths of a minute: %v", want.name, queues, len(all), sum(all, "minutes"), line)
			}
		}
	}
}

func TestRidersGetToWorkWhenTheirLineIsCutUnderThem(t *testing.T) {
	for name, cut := range map[string]func(*city.City){
		"roads": func(c *city.City) {
			closeRoad(t, c, "Bridge", city.ByTransit)
			closeRoad(t, c, "Bypass", city.ByTransit)
		},
		"line": func(c *city.City) {
			_, err := c.EditLine(city.LineEdit{Action: city.CloseLine, Target: "bus"})
			must(t, err)
		},
	} {
		c := citytest.Tuned(t, withBus(200), keen, steady, sharpPeak)
		citytest.RunTo(t, c, 1, 7, 42)
		cut(c)
		citytest.RunTo(t, c, 1, 9, 30)
		if working := len(where(citytest.Rows(c, "citizens"), "purpose", "working")); working != c.Summary().Employed {
			t.Errorf("%s: %d of %d are at work", name, working, c.Summary().Employed)
		}
		runDay(t, c)
		if len(where(rides(c), "purpose", "going_to_work")) == 0 || len(where(rides(c), "purpose", "going_home")) > 0 {
			t.Errorf("%s: %d journeys", name, len(rides(c)))
		}
	}
}

func TestNoServiceEntersAZone(t *testing.T) {
	zone := [][]town.Point{{metres(3900, -200), metres(4300, -200), metres(4300, 1200), metres(3900, 1200)}}
	for _, kind := range []town.LineKind{town.BusLine, town.RailLine} {
		place := corridor(200)
		addLine(place, "line", kind, 300, 300, 0, 1, 2, 3)
		c := citytest.Tuned(t, place, keen, steady, sharpPeak)
		citytest.RunTo(t, c, 1, 7, 42)
		must(t, c.StartDisaster(emergency.Disaster{Kind: "flood", Zone: zone, Warning: core.Minutes(60), Duration: 2 * core.TicksPerDay}))
		for minute := int32(43); minute < 70; minute += 2 {
			citytest.RunTo(t, c, 1, 7, minute)
		}
		runDay(t, c)
		if len(rides(c)) == 0 {
			t.Errorf("%v: nobody was aboard", kind)
		}
		runDay(t, c)
		if line := row(c, "lines", "line"); line["runs_cut_short"].Number() != 434 || line["vehicle_km"].Number() != 434*17 || len(rides(c)) > 0 {
			t.Errorf("%v: only Homes and West can be served, but %d rode: %v", kind, len(rides(c)), line)
		}
	}
}

func TestARunGoesOnPastMidnight(t *testing.T) {
	place := withBus(10)
	for i := range place.Transit.Lines[0].Patterns {
		place.Transit.Lines[0].Patterns[i].Runs = []town.Run{{Starts: 24*hour - 200}}
	}
	c := citytest.Tuned(t, place, keen, steady)
	for day := range 2 {
		runDay(t, c)
		if line := row(c, "lines", "bus"); line["runs"].Number() != 2 || line["vehicle_km"].Number() != 2*56 || line["late_minutes"].Number() != 0 {
			t.Errorf("day %d: %v", day+1, line)
		}
	}
}

func TestABusTakesItsOwnCarriagewayAndKeepsItsTimeWhereTheMapHasNoWay(t *testing.T) {
	place := corridor(10)
	// The stop West is nearer to a dead end, which is reached only by way of the bypass.
	r := &place.Roads
	r.Junctions = append(r.Junctions, metres(1900, 25))
	r.Links = append(r.Links, r.Links[0])
	r.Links[6].From, r.Links[6].To, r.Links[6].Length = 4, 6, 1000_00
	place.Transit.Stops[1].At = metres(1900, 15)
	addLine(place, "bus", town.BusLine, hour, 300, 0, 1, 2, 3)
	place.Transit.Stops = append(place.Transit.Stops, town.Stop{ID: "north", At: metres(3000, 1000)}, town.Stop{ID: "south", At: metres(3000, 0)})
	addLine(place, "busway", town.BusLine, hour, 100, 4, 5)
	c := citytest.Tuned(t, place, keen, steady)
	runDay(t, c)
	for id, km := range map[string]int64{"bus": 38 * 56, "busway": 38 * 10} {
		if line := row(c, "lines", id); line["vehicle_km"].Number() != km || line["late_minutes"].Number() != 0 {
			t.Errorf("got %v", line)
		}
	}
}
