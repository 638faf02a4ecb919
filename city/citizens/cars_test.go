package citizens_test

import (
	"slices"
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/citizens"
	. "github.com/borough/borough/city/internal/citytest"
)

func TestOverHalfOfResidentsHaveACarAndAFifthOfHouseholdsNone(t *testing.T) {
	c := FreeFlowing(t, Town(t, 4000))
	for range 2 {
		w, s, without := c.World(), c.Summary(), 0
		for _, h := range All[citizens.Household](w) {
			adults := slices.DeleteFunc(agesOf(w, h), func(years int32) bool { return years < 18 })
			switch n := int(Get[citizens.Cars](w, h).Count); {
			case n > len(adults):
				t.Fatalf("%d adults have %d cars", len(adults), n)
			case n == 0:
				without++
			}
		}
		if cars, none := 1000*s.Cars/s.Citizens, 100*without/s.Households; cars < 525 || cars > 575 || none < 17 || none > 23 {
			t.Errorf("%v: %d cars for 1,000 residents, and %d%% of households have none", c.Tick(), cars, none)
		}
		liveMonths(t, c, 12)
	}
}

func TestCarsFollowTheRulesButAModsCountLastsUntilThen(t *testing.T) {
	c := FreeFlowing(t, Town(t, 500))
	setRules(t, c, func(r *citizens.Rules) { r.CarOwners, r.YoungCarOwners = 100, 100 })
	liveMonths(t, c, 1)
	w := c.World()
	household, _, _ := family(t, w)
	Add(w, household, citizens.Cars{Count: 7, Usual: Get[citizens.Cars](w, household).Usual})
	if liveMonths(t, c, 1); Get[citizens.Cars](w, household).Count != 7 {
		t.Error("the mod's count is gone")
	}
	setRules(t, c, func(r *citizens.Rules) { r.CarOwners, r.YoungCarOwners, r.OldCarOwners = 0, 0, 0 })
	if liveMonths(t, c, 1); c.Summary().Cars != 0 {
		t.Errorf("%d cars are left", c.Summary().Cars)
	}
}

func TestAnEarlierSaveGetsCarsInItsNextMonthAndNoOtherChange(t *testing.T) {
	c, err := city.Load("../testdata/format-1.borough", city.Options{Checked: true})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	RunTo(t, c, 3, 1, 0)
	if s := c.Summary(); len(All[citizens.Cars](c.World())) != s.Households || s.Cars < s.Citizens*4/10 {
		t.Errorf("%d households have %d cars", s.Households, s.Cars)
	}
	if months := c.ModRules()["citizens"].(*citizens.Rules).NewHomeMonths; months != 0 {
		t.Errorf("its new homes fill in %d months", months)
	}
}
