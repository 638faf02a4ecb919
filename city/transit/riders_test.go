package transit_test

import (
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/city/transit"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/town"
)

func TestAJourneyTakesItsWalksAndItsTimetable(t *testing.T) {
	for queues := range int32(2) {
		c := citytest.Tuned(t, withBus(100), func(s citytest.Sections) { keen(s); s.Traffic.Queues = queues }, steady)
		runDay(t, c)
		all, s := rides(c), c.Summary()
		if len(all) != 2*s.Employed || s.Transit.Boardings != len(all) || s.Transit.Runs != 218 || s.Employed < 30 {
			t.Fatalf("%d workers made %d journeys: %+v", s.Employed, len(all), s.Transit)
		}
		for _, r := range all { // 2 minutes on foot at each end, 1 at the stop and 15 aboard
			if r["minutes"].Number() != 200 || r["delay_minutes"].Number() != 0 || r["metres"].Number() != 5920 {
				t.Fatalf("with queues = %d: %v", queues, r)
			}
		}
		if want := 218 * 5.6; s.VehicleKm != want {
			t.Errorf("with queues = %d, buses drove %v km, not %v", queues, s.VehicleKm, want)
		}
		for _, r := range citytest.Rows(c, "roads") {
			if n := r["vehicles"].Number(); queues == 1 && n != 109 && n != 0 || queues == 1 && r["name"].Text() == "Bridge" && n == 0 {
				t.Errorf("109 buses go each way, whether or not they stop on a link: %v", r)
			}
		}
	}
}

func TestCommutersGetThereInTimeByTheLastRunThatDoes(t *testing.T) {
	c := citytest.Tuned(t, withBus(100), keen, steady, func(r *core.Rules) { r.Work.StartSpread = 0 })
	runDay(t, c)
	starts := 60 * int64(c.Rules().Work.DayStarts)
	for _, r := range where(rides(c), "purpose", "going_to_work") {
		if early := starts - r["departed"].Number() - 20*60; early < 0 || early >= 600 {
			t.Fatalf("is %d seconds early: %v", early, r)
		}
	}
}

func TestAPlannerGivesTheTimetablesTime(t *testing.T) {
	w := citytest.Tuned(t, withBus(10), keen).World()
	p := travel.NewPlanner(w)
	home, works := p.Join(w, metres(40, 0)), p.Join(w, metres(5960, 0))
	takes, wait, ok := p.Transit(w, home, works, core.Tick(core.Minutes(8*60)))
	if !ok || takes.Seconds() != 20*60 || wait.Seconds() != 7*60 {
		t.Errorf("takes %d s after a wait of %d s: %v", takes.Seconds(), wait.Seconds(), ok)
	}
	if _, _, ok := p.Transit(w, home, works, core.Tick(core.Minutes(60))); ok {
		t.Error("there is a journey at 01:00")
	}
	if _, _, ok := p.Transit(w, p.Join(w, metres(1050, 0)), works, core.Tick(core.Minutes(8*60))); ok {
		t.Error("there is a journey from 850 m to the nearest stop")
	}
}

func TestStopsThatAllowNoPickUpAndForbiddenChangesAreNotUsed(t *testing.T) {
	for name, change := range map[string]func(*town.Transit){
		"as it is":    func(*town.Transit) {},
		"no pick-up":  func(n *town.Transit) { n.Lines[0].Patterns[0].Calls[0].NoPickUp = true },
		"no drop-off": func(n *town.Transit) { n.Lines[1].Patterns[0].Calls[2].NoDropOff = true },
		"forbidden":   func(n *town.Transit) { n.Transfers = []town.Transfer{{From: 1, To: 1, Forbidden: true}} },
	} {
		place := corridor(40)
		addLine(place, "bus", town.BusLine, 600, 300, 0, 1)
		addLine(place, "train", town.RailLine, 600, 120, 1, 2, 3)
		change(&place.Transit)
		c := citytest.Tuned(t, place, keen, steady)
		runDay(t, c)
		if n := len(rides(c)); (n > 0) != (name == "as it is") || transit.FiguresOf(c.World()).Boardings != 2*n {
			t.Errorf("%s: %d journeys, %+v", name, n, transit.FiguresOf(c.World()))
		}
	}
}

func TestWhoeverIsLeftBehindTakesALaterRunOrGivesUp(t *testing.T) {
	for _, seats := range []int32{12, 2} {
		place := withBus(200)
		place.Transit.Lines[0].Seats = seats
		c := citytest.Tuned(t, place, keen, steady, sharpPeak)
		citytest.RunTo(t, c, 1, 12, 0)
		working, employed := len(where(citytest.Rows(c, "citizens"), "purpose", "working")), c.Summary().Employed
		runDay(t, c)
		line, lifts := row(c, "lines", "bus"), len(where(citytest.Rows(c, "trips"), "mode", "passenger"))
		if line["peak_load"].Number() != int64(seats) || line["left_behind"].Number() == 0 || working != employed {
			t.Errorf("with %d seats, %d of %d got to work: %v", seats, working, employed, line)
		}
		if (lifts > 0) != (seats == 2) || sum(rides(c), "delay_minutes") < 100 || int64(len(rides(c))) != line["boardings"].Number() {
			t.Errorf("with %d seats, %d got a lift, and %d riders lost %d tenths of a minute", seats, lifts, len(rides(c)), sum(rides(c), "delay_minutes"))
		}
	}
}

func TestWhoeverMissesAConnectionTakesTheNext(t *testing.T) {
	place := corridor(100)
	addLine(place, "bus", town.BusLine, 600, 240, 0, 1, 2)
	addLine(place, "train", town.RailLine, 600, 120, 2, 3)
	// With its doors open for five minutes, a bus is too late for the train that leaves two minutes after it should have come.
	c := citytest.Tuned(t, place, func(s citytest.Sections) { keen(s); s.Transit.DoorSeconds = 0; s.Transit.RiderSeconds = 60 }, steady, sharpPeak)
	runDay(t, c)
	missed := 0
	for _, r := range where(rides(c), "purpose", "going_to_work") {
		if delay := r["delay_minutes"].Number(); delay%100 != 0 || !r["cut_short"].Empty() && r["cut_short"].Number() != 0 {
			t.Fatalf("trains come every ten minutes: %v", r)
		} else if delay > 0 {
			missed++
		}
	}
	if missed == 0 || row(c, "lines", "train")["late_minutes"].Number() != 0 || row(c, "lines", "bus")["late_minutes"].Number() == 0 {
		t.Errorf("%d missed their train: %v", missed, citytest.Rows(c, "lines"))
	}
}

func TestCommutersFromOtherTownsRideALineThatLeavesTheMap(t *testing.T) {
	for _, leaves := range []bool{true, false} {
		place := corridor(100)
		place.Roads.Gates, place.Transit.Stops[0] = []int32{0}, town.Stop{ID: "beyond", At: metres(-3000, 0), Beyond: leaves}
		addLine(place, "train", town.RailLine, 600, 120, 0, 1, 2, 3)
		c := citytest.Tuned(t, place, keen, steady, func(r *core.Rules) { r.Work.CommuteIn = 40 })
		runDay(t, c)
		in := len(citytest.All[citizens.Commuter](c.World()))
		if got := len(rides(c)); in == 0 || leaves && got != 2*in || !leaves && got != 0 {
			t.Errorf("%d commuters made %d journeys", in, got)
		}
	}
}

func TestCommutersWhoseLineClosesWhileTheyAreAtWorkGetALiftHomeAndThenDrive(t *testing.T) {
	place := corridor(100)
	place.Roads.Gates, place.Transit.Stops[0] = []int32{0}, town.Stop{ID: "beyond", At: metres(-3000, 0), Beyond: true}
	addLine(place, "train", town.RailLine, 600, 120, 0, 1, 2, 3)
	c := citytest.Tuned(t, place, keen, steady, sharpPeak, func(r *core.Rules) { r.Work.CommuteIn = 40 })
	citytest.RunTo(t, c, 1, 12, 0)
	_, err := c.EditLine(city.LineEdit{Action: city.CloseLine, Target: "train"})
	must(t, err)
	runDay(t, c)
	if home := where(citytest.Rows(c, "trips"), "destination", "outside"); citytest.Percent(where(home, "purpose", "going_home"), "mode", "passenger") != 100 {
		t.Errorf("the first went home by %v", home[0])
	}
	runDay(t, c)
	if in := where(where(citytest.Rows(c, "trips"), "origin", "outside"), "purpose", "going_to_work"); citytest.Percent(in, "mode", "car") < 80 {
		t.Errorf("%.0f%% drive in the next day", citytest.Percent(in, "mode", "car"))
	}
}
