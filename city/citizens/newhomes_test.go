package citizens_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	. "github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/files/scenario"
)

// youngFamilies returns the percentage of households that have a child under 12, in a home and elsewhere.
func youngFamilies(w *ecs.World, home ecs.Entity) (there, elsewhere int) {
	young, all := map[bool]int{}, map[bool]int{}
	for _, h := range All[citizens.Household](w) {
		in := Get[citizens.Household](w, h).Home == home
		if all[in]++; slices.Min(agesOf(w, h)) < 12 {
			young[in]++
		}
	}
	return 100 * young[true] / max(1, all[true]), 100 * young[false] / all[false]
}

func TestAnEstateFillsWithYoungFamiliesInTwoYearsAndEmptiesNoOtherHome(t *testing.T) {
	for _, size := range []int{5000, 100_000} {
		t.Run(strconv.Itoa(size), func(t *testing.T) {
			if size > 5000 {
				onlyInSoak(t)
			}
			from := Town(t, size)
			c := FreeFlowing(t, from)
			w, home := c.World(), estate(t, c, from, 0)
			for year, least := range []int32{500, 850, 820, 800} {
				liveMonths(t, c, 12)
				n := Get[citizens.Home](w, home).Occupied
				there, elsewhere := youngFamilies(w, home)
				report, rest := t.Logf, int(c.Today().Citizens-n)
				if n < least || n > least+180 || rest < size*99/100 || there < 2*elsewhere {
					report = t.Errorf
				}
				report("year %d: %d live there and %d elsewhere; young families are %d%% and %d%%", year+1, n, rest, there, elsewhere)
			}
		})
	}
}

func TestWithTheRuleOffAnEstateWaitsAndThenFills(t *testing.T) {
	from := Town(t, 1000)
	c := FreeFlowing(t, from)
	setRules(t, c, func(r *citizens.Rules) { r.NewHomeMonths = 0 })
	home := estate(t, c, from, 0)
	liveMonths(t, c, 6)
	before := Get[citizens.Home](c.World(), home).Occupied
	setRules(t, c, func(r *citizens.Rules) { r.NewHomeMonths = 3 })
	liveMonths(t, c, 3)
	if after := Get[citizens.Home](c.World(), home).Occupied; before > 100 || after < 890 || after > 910 || Has[citizens.NewHome](c.World(), home) {
		t.Errorf("%d lived there, and then %d", before, after)
	}
}

func TestBedsThatAHomeGainsFillToo(t *testing.T) {
	c := FreeFlowing(t, Town(t, 1000))
	w := c.World()
	home := All[citizens.Home](w)[0]
	beds := Get[citizens.Home](w, home).Beds + 200
	if _, err := c.Edit(city.Edit{Action: city.Resize, Target: Get[core.Identity](w, home).ID.String(), Part: "home", Capacity: beds}); err != nil {
		t.Fatal(err)
	}
	if liveMonths(t, c, 18); Get[citizens.Home](w, home).Occupied < beds*85/100 {
		t.Errorf("%+v", Get[citizens.Home](w, home))
	}
}

func TestResidentsMoveInAtOnceAndCountTowardsTheWholeTown(t *testing.T) {
	from := Town(t, 1000)
	addArea(from, "*", families[1:2], nil)
	c := City(t, from)
	for _, hour := range []int32{0, 0, 8} { // two share a moment, and the last follows the month's newcomers
		RunTo(t, c, 1, hour, 0)
		before := c.Summary()
		home := estate(t, c, from, 101)
		after := c.Summary()
		if Get[citizens.Home](c.World(), home).Occupied != 101 || after.Citizens != before.Citizens+101 || after.Cars <= before.Cars ||
			c.Fit()[0].Achieved != after.Citizens {
			t.Errorf("%+v became %+v", before, after)
		}
	}
	RunTo(t, c, 2, 12, 0)
}

func TestResidentsComeOnlyWhenAPreviewIsAppliedAndNeedBeds(t *testing.T) {
	from := Town(t, 300)
	c := FreeFlowing(t, from)
	home := estate(t, c, from, 0)
	at := from.Projection.Unproject(Get[travel.Site](c.World(), home).Point)
	if err := c.Do("demolish", city.Keys{"target": "built/1"}); err != nil {
		t.Fatal(err)
	}
	build := func(use, residents string) error {
		return c.Do("build", city.Keys{
			"use": use, "lon": scenario.Degrees(at.Lon), "lat": scenario.Degrees(at.Lat), "capacity": "40", "residents": residents, "preview": "true",
		})
	}
	for want, err := range map[string]error{
		"only a home has residents": build("office", "5"), "40 beds, not 41": build("home", "41"), "residents must be": build("home", "-1"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := build("home", "40"); err != nil {
		t.Fatal(err)
	}
	if edit, _, _ := c.Previewed(); edit.Residents != 40 || c.Today().Citizens != 300 {
		t.Errorf("the preview is %+v, in a town of %d", edit, c.Today().Citizens)
	}
	if _, err := c.Apply(); err != nil || c.Today().Citizens != 340 {
		t.Errorf("%v, in a town of %d", err, c.Today().Citizens)
	}
}

func TestResidentsWhoMoveInAtOnceWorkFromTheNextMorning(t *testing.T) {
	from := Town(t, 2000)
	c := FreeFlowing(t, from)
	before := c.Today()
	estate(t, c, from, 100)
	RunTo(t, c, 1, 5, 0)
	if after := c.Today(); after.Employed < before.Employed+35 {
		t.Errorf("%d were employed, and with 100 more people %d are", before.Employed, after.Employed)
	}
}
