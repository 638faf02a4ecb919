package city_test

import (
	"testing"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

func TestEveryPupilAndWorkerGoesComesBackAndSleepsOnTime(t *testing.T) {
	c := citytest.City(t, citytest.Town(t, 1500), func(r *core.Rules) { r.Work.JobEnds, r.Work.MoveUp = 0, 0 })
	citytest.RunTo(t, c, 1, 5, 30)
	w := c.World()
	purpose, where := ecs.Reads[citizens.TravelPurpose](w).Lookup(w), ecs.Reads[travel.Whereabouts](w).Lookup(w)
	people := citytest.All[schools.Student](w)
	students := len(people)
	people = append(people, citytest.All[work.Worker](w)...)
	type diary struct {
		did  map[citizens.Purpose]core.Tick
		last travel.Whereabouts
	}
	diaries := make([]diary, len(people))
	for i := range diaries {
		diaries[i].did = map[citizens.Purpose]core.Tick{}
	}
	const promised = 273 // ticks in 90 seconds

	for range core.TicksPerDay / core.TicksPerStep {
		if err := c.Run(core.TicksPerStep); err != nil {
			t.Fatal(err)
		}
		step := (c.Tick() - 1) / core.TicksPerStep * core.TicksPerStep
		for i, e := range people {
			d := &diaries[i]
			p, _ := purpose.Get(e)
			at, alive := where.Get(e)
			if alive && d.last.Mode != travel.Still && at.Mode == travel.Still && at.Place == d.last.Place {
				if late := step - d.last.Arrival(); late < 0 || late > promised {
					t.Fatalf("%v arrived %d ticks after their time", e, late)
				}
			}
			if d.last = at; d.did[p.Purpose] == 0 {
				d.did[p.Purpose] = step
			}
		}
	}

	opens, seen, lectures := core.Tick(core.Minutes(c.Rules().Schools.Opens)), 0, map[core.Tick]bool{}
	for i, e := range people {
		want := []citizens.Purpose{citizens.GoingToWork, citizens.Working, citizens.GoingHome, citizens.Sleeping}
		switch did := diaries[i].did; {
		case citytest.Has[schools.Student](w, e):
			want[0], want[1] = citizens.GoingToSchool, citizens.Studying
			spread := core.Tick(promised)
			if citytest.Get[schools.Student](w, e).Level > core.Educated {
				spread += core.Tick(core.Minutes(c.Rules().Schools.CollegeSpread))
				lectures[did[citizens.Studying]] = true
			}
			if off := did[citizens.Studying] - opens; off < -spread || off > spread {
				t.Errorf("%v got to school at %v", e, did[citizens.Studying])
			}
		case i < students || !citytest.Has[work.Worker](w, e):
			continue // they have graduated, retired or gone
		}
		seen++
		for _, p := range want {
			if diaries[i].did[p] == 0 {
				t.Errorf("%v was never %v", e, p)
			}
		}
	}
	if len(lectures) < 10 {
		t.Errorf("the students of colleges arrived at %d times", len(lectures))
	}
	if seen < 900 {
		t.Errorf("only %d people were followed", seen)
	}
}

func TestCommutersAreInTownByDayAndMostlyAwayAtNight(t *testing.T) {
	c := citytest.City(t, citytest.Town(t, 3000), func(r *core.Rules) { r.Work.Flexitime, r.Work.PartTime = 0, 0 })
	w := c.World()
	percentInTown := func(day, hour int32) int {
		citytest.RunTo(t, c, day, hour, 0)
		commuters, n := citytest.All[citizens.Commuter](w), 0
		for _, e := range commuters {
			if _, inTown := travel.NewPlanner(w).Position(w, citytest.Get[travel.Whereabouts](w, e)); inTown {
				n++
			}
		}
		return 100 * n / len(commuters)
	}
	if day, night := percentInTown(1, 15), percentInTown(2, 3); day < 90 || night < 1 || night > 10 {
		t.Errorf("%d%% are in town by day, and %d%% at night", day, night)
	}
}

func TestNobodyIsTeleportedFromAHomeThatNoRoadReaches(t *testing.T) {
	town := citytest.Town(t, 1000)
	remote := &town.Buildings[0]
	for i := range town.Buildings {
		if town.Buildings[i].Residents > remote.Residents {
			remote = &town.Buildings[i]
		}
	}
	remote.Centre.X += 20_000_00
	c := citytest.City(t, town)
	citytest.RunTo(t, c, 1, 11, 0)
	w, stuck := c.World(), 0
	for _, e := range citytest.All[citizens.Resident](w) {
		if citytest.Get[core.Identity](w, citytest.Get[citizens.Resident](w, e).Home).ID != remote.ID {
			continue
		}
		stuck++
		if citytest.Get[travel.Whereabouts](w, e).To != remote.Centre || citytest.Has[work.Worker](w, e) || citytest.Has[schools.Student](w, e) {
			t.Errorf("%v got out", e)
		}
	}
	if got := c.Summary().Unreachable; stuck == 0 || got < 1 {
		t.Errorf("%d people live there, and %d places are reported", stuck, got)
	}
}
