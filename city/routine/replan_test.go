package routine_test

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

func TestANewRuleOfTravelAppliesToThoseWhoAlreadyHaveAJob(t *testing.T) {
	c := citytest.City(t, citytest.Town(t, 500))
	w, rules, rides := c.World(), c.Rules(), map[ecs.Entity]core.Duration{}
	for _, e := range citytest.All[work.Worker](w) {
		if j := citytest.Get[work.Worker](w, e).Journey; j.Mode == travel.Driving {
			rides[e] = j.Out - j.Delay
		}
	}
	saved := core.Minutes(rules.Travel.CarMinutes)
	rules.Travel.CarMinutes = 0
	if err := c.SetRules(rules); err != nil || len(rides) == 0 {
		t.Fatal(err, len(rides))
	}
	citytest.RunTo(t, c, 1, 0, 1)
	for e, before := range rides {
		if now := citytest.Get[work.Worker](w, e).Journey.Expecting(0).Out; now != before-saved {
			t.Fatalf("a ride of %d ticks now takes %d, want %d", before, now, before-saved)
		}
	}
}

func TestPupilsKeepNewSchoolHoursOnTheSameDay(t *testing.T) {
	c := citytest.City(t, citytest.Town(t, 500))
	citytest.RunTo(t, c, 1, 9, 0)
	w, rules := c.World(), c.Rules()
	rules.Schools.DayMinutes, rules.Schools.CollegeSpread = 120, 0
	if err := c.SetRules(rules); err != nil || c.Summary().Students == 0 {
		t.Fatal(err)
	}
	citytest.RunTo(t, c, 1, 10, 5)
	for _, e := range citytest.All[schools.Student](w) {
		if citytest.Get[citizens.TravelPurpose](w, e).Purpose == citizens.Studying {
			t.Fatalf("%v is still at school", e)
		}
	}
}

func TestRestatingTheRulesChangesNothing(t *testing.T) {
	c := citytest.City(t, citytest.Town(t, 200))
	citytest.RunTo(t, c, 1, 8, 15)
	before := c.Summary().Hash
	if err := c.SetRules(c.Rules()); err != nil || c.Summary().Hash != before {
		t.Errorf("the hash was %s and is %s: %v", before, c.Summary().Hash, err)
	}
}
