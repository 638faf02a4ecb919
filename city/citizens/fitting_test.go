package citizens_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/census"
	. "github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/city/internal/construction"
	"github.com/borough/borough/city/internal/reporting"
	"github.com/borough/borough/town"
)

func TestPeopleAreFittedToRealExtremes(t *testing.T) {
	var byFiveYears profile
	for i, n := range []int32{20, 35, 50, 60, 110, 100, 60, 45, 50, 70, 90, 90, 70, 50, 40, 30} {
		byFiveYears = append(byFiveYears, aged(uint8(5*i), uint8(5*i+5), n))
	}
	for name, p := range map[string]profile{
		"retired": retired, "families": families, "singles": singles,
		"households of 4.5":     {households(222)},
		"a student quarter":     {aged(18, 25, 550), households(600)},
		"bands of five years":   append(byFiveYears, aged(80, 0, 30), households(480)),
		"more cars than adults": {cars(1100)},
		"no children or cars":   {aged(0, 18, 0), cars(0)},
	} {
		t.Run(name, func(t *testing.T) {
			from := roomy(Town(t, 2000), 5)
			addArea(from, "*", p, nil)
			c := FreeFlowing(t, from)
			requireMet(t, c)
			for _, h := range All[citizens.Household](c.World()) {
				if years := agesOf(c.World(), h); years[0] < 18 {
					t.Fatalf("a household of the ages %v has no adult at its head", years)
				}
			}
		})
	}
}

func TestHouseholdsAloneLeaveTheAgesNearTheRules(t *testing.T) {
	// The rules give 17% under 15 and 21% from 65, at 488 households for 1,000 people.
	for per1000, want := range map[int32][2]int{620: {13, 21}, 439: {17, 19}, 280: {25, 12}} {
		from := roomy(Town(t, 3000), 5)
		addArea(from, "*", profile{households(per1000)}, nil)
		c := FreeFlowing(t, from)
		requireMet(t, c)
		var got [2]int
		for _, h := range All[citizens.Household](c.World()) {
			for _, years := range agesOf(c.World(), h) {
				if years < 15 {
					got[0]++
				} else if years >= 65 {
					got[1]++
				}
			}
		}
		for i, n := range got {
			if off := n - 30*want[i]; max(off, -off) > 45 {
				t.Errorf("with %d households for 1,000, the young and the old are %v of 3,000, want %v%%", per1000, got, want)
			}
		}
	}
}

func TestTheFiguresFollowWhatAModAddsToTheTownUnlessItSetsThem(t *testing.T) {
	for own, want := range map[bool][4]int32{false: {1500, 600, 1200, 480}, true: {1000, 400, 700, 280}} {
		from := Town(t, 1000)
		for i := range from.Workplaces {
			from.Workplaces[i].Capacity = 0
		}
		from.Workplaces[0].Capacity = 700
		addArea(from, "*", profile{households(400), {Measure: town.Jobs, Target: 700}, {Measure: town.CommutersIn, Target: 280}}, nil)
		c, err := city.New(from, core.DefaultRules(), 1, city.Options{Mods: []city.Mod{{Name: "growth", ChangeTown: func(t *town.Town, _ city.Founding) error {
			home := &t.Buildings[slices.IndexFunc(t.Buildings, func(b town.Building) bool { return b.Beds > 0 })]
			home.Beds, home.Residents, t.Workplaces[0].Capacity = home.Beds+500, home.Residents+500, 1200
			if own {
				t.Census[0].Figures = append(t.Census[0].Figures, cars(300))
			}
			return nil
		}}}})
		if err != nil {
			t.Fatal(err)
		}
		for i, f := range c.Fit()[:len(want)] {
			if f.Figure.Target != want[i] || !own && !f.Met() {
				t.Errorf("%s is %d with the target %d, want %d", f.Figure.Column(), f.Achieved, f.Figure.Target, want[i])
			}
		}
		c.Close()
	}
}

// nested gives a town ages as a whole, households and cars for each half, and the old for cells of some buildings.
func nested(from *town.Town, cell int) *town.Town {
	half := len(from.Buildings) / 2 / cell * cell
	addArea(from, "*", profile{aged(0, 6, 40), aged(6, 18, 140)}, nil)
	addArea(from, "old town", profile{households(560), cars(350)}, func(i int) bool { return i < half })
	addArea(from, "suburb", profile{households(370), cars(650)}, func(i int) bool { return i >= half })
	for first := 0; first < len(from.Buildings); first += cell {
		part := town.Town{Buildings: from.Buildings[first:min(first+cell, len(from.Buildings))]}
		addArea(&part, fmt.Sprint("cell ", first), profile{aged(65, 0, int32(100+first/cell%4*80))}, func(int) bool { return true })
		from.Census = append(from.Census, part.Census...)
	}
	return from
}

func TestAreasWithinAreasAreAllMetAndEachHomeKeepsItsResidents(t *testing.T) {
	from := nested(Town(t, 5000), 20)
	c := FreeFlowing(t, from)
	requireMet(t, c)
	for _, b := range from.Buildings[:200] {
		if e, _ := c.Find(b.ID.String()); Get[citizens.Home](c.World(), e).Occupied != b.Residents {
			t.Fatalf("%v should have %d residents", b.ID, b.Residents)
		}
	}
}

func TestFiguresThatCannotHoldAreMissedAndTheRestMet(t *testing.T) {
	from := Town(t, 1000)
	addArea(from, "*", profile{households(1500), cars(400)}, nil)
	addArea(from, "nowhere", nil, func(int) bool { return false })
	from.Census[1].Figures = append(from.Census[1].Figures, households(40), cars(40))
	var missed []string
	for _, f := range FreeFlowing(t, from).Fit() {
		if !f.Met() {
			missed = append(missed, f.Area+" "+f.Figure.Column())
		}
	}
	if want := []string{"* households", "nowhere households", "nowhere cars"}; !slices.Equal(missed, want) {
		t.Errorf("missed %q, want %q", missed, want)
	}
}

func TestFiguresThatAProgramGotWrongAreRefused(t *testing.T) {
	for want, figures := range map[string]profile{
		"age_0_14 and age_10_up, which overlap": {aged(0, 15, 1), aged(10, 0, 1)},
		"gives cars twice":                      {cars(1), cars(2)},
		"cannot be negative":                    {households(-1)},
		"holds nobody":                          {aged(20, 20, 1)},
		"does not exist":                        {{Measure: 99}},
	} {
		_, err := city.New(&town.Town{Census: []town.Area{{Name: "Vaduz", Figures: figures}}}, core.DefaultRules(), 1, city.Options{})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "Vaduz") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// halves returns a town with large households and many cars in one half, and the opposite in the other.
func halves(t *testing.T, citizens int) *town.Town {
	from := roomy(Town(t, citizens), 4)
	addArea(from, "suburb", families, func(i int) bool { return i%2 == 0 })
	addArea(from, "old town", singles, func(i int) bool { return i%2 == 1 })
	return from
}

// drift returns the largest change, in per cent, in any area's households or cars for each resident.
func drift(c *city.City) (most float64) {
	var growth float64
	for _, f := range c.Fit() {
		switch ratio := float64(f.Achieved) / float64(f.Figure.Target); f.Figure.Measure {
		case town.Residents:
			growth = ratio
		case town.Households, town.Cars:
			most = max(most, 100*(ratio/growth-1), 100*(1-ratio/growth))
		}
	}
	return most
}

func TestEachAreaKeepsItsHouseholdSizeAndCars(t *testing.T) {
	kept, free := FreeFlowing(t, halves(t, 2000)), FreeFlowing(t, halves(t, 2000))
	setRules(t, free, func(r *citizens.Rules) { r.KeepFigures = 0 })
	liveMonths(t, kept, 60)
	liveMonths(t, free, 60)
	if drift(kept) > 4 || drift(free) < 10 {
		t.Errorf("in five years they drift by %.1f%%, and left alone by %.1f%%", drift(kept), drift(free))
	}
}

func TestSoakAFittedTownKeepsItsCharacterForFiftyYears(t *testing.T) {
	onlyInSoak(t)
	c := FreeFlowing(t, halves(t, 5000))
	for decade := range 5 {
		liveMonths(t, c, 120)
		report, n := t.Logf, c.Today().Citizens
		if drift(c) > 4 || n < 4500 || n > 5500 {
			report = t.Errorf
		}
		report("year %d: %d residents, and a drift of %.1f%%: %v", 10*decade+10, n, drift(c), c.Fit())
	}
}

func TestFewSmallChildrenMeanFewerPupilsInFiveYears(t *testing.T) {
	from := Town(t, 2000)
	addArea(from, "*", profile{aged(0, 5, 15), aged(5, 10, 70), households(450)}, nil)
	c := FreeFlowing(t, from)
	liveMonths(t, c, 60)
	if pupils := c.Fit()[2]; pupils.Achieved > int(pupils.Figure.Target)/2 {
		t.Errorf("%d are from 5 to 9, and %d were", pupils.Achieved, pupils.Figure.Target)
	}
}

func TestAFittedCityGoesOnAlikeFromASaveOnOtherWorkers(t *testing.T) {
	from := halves(t, 600)
	c, path := FreeFlowing(t, from), filepath.Join(t.TempDir(), "city.borough")
	estate(t, c, from, 50)
	RunTo(t, c, 2, 9, 0)
	if err := c.Save(path); err != nil {
		t.Fatal(err)
	}
	loaded, err := city.Load(path, city.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer loaded.Close()
	RunTo(t, c, 6, 9, 0)
	RunTo(t, loaded, 6, 9, 0)
	if c.World().Hash() != loaded.World().Hash() || len(c.Fit()) == 0 || !slices.Equal(c.Fit(), loaded.Fit()) {
		t.Errorf("they differ: %v and %v", c.Fit(), loaded.Fit())
	}
}

// The difference between the first and each other is what fitting costs.
func BenchmarkPopulateAMillion(b *testing.B) {
	for _, name := range []string{"unfitted", "whole", "cells"} {
		b.Run(name, func(b *testing.B) {
			from := Town(b, 1_000_000)
			switch name {
			case "whole":
				addArea(from, "*", retired, nil)
			case "cells":
				nested(from, len(from.Buildings)/5000)
			}
			for b.Loop() {
				b.StopTimer()
				w := Empty(b)
				buildings := construction.New(w).Town(from, new(core.DefaultRules()))
				b.StartTimer()
				census.Domain().SetUp(w, from, buildings)
				citizens.Domain().SetUp(w, from, buildings)
				b.StopTimer()
				for _, f := range reporting.Fit(w) {
					if !city.Fitted(f).Met() {
						b.Errorf("missed %v", f)
					}
				}
				w.Close()
				b.StartTimer()
			}
		})
	}
}
