package lists

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/allot"
	"github.com/borough/borough/internal/importer/generate"
	"github.com/borough/borough/town"
)

// counted returns the residents and jobs in an area of the town's census.
func counted(t *town.Town, a town.Area) (residents, jobs int32) {
	holds := func(b *town.Building) bool {
		_, found := slices.BinarySearch(a.Buildings, b.ID)
		return found || a.Whole
	}
	for i := range t.Buildings {
		if holds(&t.Buildings[i]) {
			residents += t.Buildings[i].Residents
		}
	}
	for _, w := range t.Workplaces {
		if holds(&t.Buildings[w.Building]) {
			jobs += w.Capacity
		}
	}
	return residents, jobs
}

func reached(t *town.Town) (text string) {
	for _, a := range t.Census {
		residents, jobs := counted(t, a)
		text += fmt.Sprintf("%s %d/%d; ", a.Name, residents, jobs)
	}
	return text
}

func targets(t *town.Town) (text string) {
	for _, a := range t.Census {
		text += a.Name + ":"
		for _, f := range a.Figures {
			text += fmt.Sprintf(" %s=%d", f.Column(), f.Target)
		}
		text += "; "
	}
	return text
}

func meetsItsCensus(t *testing.T, got *town.Town) {
	t.Helper()
	for _, a := range got.Census {
		residents, jobs := counted(got, a)
		for _, f := range a.Figures {
			if f.Measure == town.Residents && f.Target != residents || f.Measure == town.Jobs && f.Target != jobs {
				t.Errorf("%s has %d residents and %d jobs, and should have %s=%d", a.Name, residents, jobs, f.Column(), f.Target)
			}
		}
	}
}

func TestEveryFigureReachesTheCensusWithTheWholeTownFirst(t *testing.T) {
	got, _ := applied(t, populationList, "Gemeinde;Haushalte;Jobs;Commuters In;commuters-out;Cars (2021);Aged 65+;Age 0–14;AGE_15_TO_64;age_0_14 (%)\n"+
		"hofe;400;;;;500;;;;17\n*;900;1.200;300;200;;400;300;1300;15\nHöfe;;700;;;;;;;\n")
	equal(t, targets(got), "*: households=900 jobs=1200 commuters_in=300 commuters_out=200 age_0_14=300 age_15_64=1300 age_65_up=400; "+
		"Höfe: households=400 jobs=700 cars=500; ")
	equal(t, reached(got), "* 2000/1200; Höfe 889/700; ")
}

func TestColumnNamesABand(t *testing.T) {
	got := valley()
	_, err := applyText(got, populationList, "name,Kinder\n*,250\n", 0, map[string]string{"age_0_14": "Kinder"})
	equal(t, err, nil)
	equal(t, targets(got), "*: age_0_14=250; ")
}

// The cells are 8 houses wide, so the middle one has two houses of Unterdorf and six of Höfe.
const threeCells = "name,lon,lat,residents\n,9.5035,47.1,800\n,9.5115,47.1,600\n,9.5195,47.1,100\n"

func TestAreasOfAnyKindNestAndCross(t *testing.T) {
	for name, c := range map[string]struct{ content, want, note string }{
		"a district in the town": {"name,residents,jobs\nHöfe,500,40\n*,3000,900\n", "* 3000/900; Höfe 500/40; ", "assumed workplace"},
		"a building in a district": {
			"name,id,residents\nHöfe,,500\n,way/20,320\n", "Höfe 500/0; way/20 320/0; ", "an estimated 1,000 more",
		},
		"a polygon in a polygon": {polygons(9, 10, 500, 9.5095, 9.6, 200), "feature 1 500/260; feature 2 200/0; ", ""},
		"cells across districts": {
			threeCells + "Unterdorf,,,1300\nHöfe,,,200\n*,,,1500\n",
			"* 1500/780; row 2 800/780; row 3 600/0; row 4 100/0; Unterdorf 1300/780; Höfe 200/0; ", "cells of 607 by 607 m",
		},
		"a cell that is left out": {
			"id,lon,lat,residents\na,9.5005,47.1,7\nb,9.5025,47.1,8\nd,9.5065,47.1,9\n", "a 7/740; b 8/0; d 9/0; ", "an estimated 1,400 more",
		},
		"cells with their district's name": {
			"name,id,lon,lat,residents\nHöfe,a,9.5125,47.1,7\nHöfe,b,9.5145,47.1,8\n", "a 7/0; b 8/0; ", "",
		},
		"districts with a position":  {"name,lon,lat,residents\nHöfe,9.5,47.1,7\nAbroad,9.501,47.1,8\n", "Höfe 7/0; ", "row 3 (Abroad)"},
		"bands stand for residents":  {"name,age_0_17,age_18_up\nHöfe,100,350\n", "Höfe 450/0; ", "the sum of the age bands"},
		"households share residents": {"name,residents,households\n*,900,\nHöfe,,100\nUnterdorf,,200\n", "* 900/468; Höfe 300/0; Unterdorf 600/468; ", ""},
		"households alone":           {"name,households\n*,5000\n", "* 11500/5980; ", "2.30 people, which is a guess"},
		"households that fit":        {"name,households\n*,800\n", "* 2000/1040; ", "2.50 people"},
		"a rounded total":            {"name,residents\n*,1510\nHöfe,500\nUnterdorf,1000\n", "* 1500/780; Höfe 500/0; Unterdorf 1000/780; ", "has 1,510 residents but the areas that fill it have 1,500"},
		"commuters need jobs":        {"name,jobs,commuters_in\n*,1000,\nHöfe,,450\n", "* 2000/1000; Höfe 1000/500; ", ""},
		"fewer jobs than teachers":   {"name,jobs\nUnterdorf,5\n", "Unterdorf 1000/5; ", "row 2 (Unterdorf) has 5 jobs for 21"},
	} {
		t.Run(name, func(t *testing.T) {
			got, notes := applied(t, populationList, c.content)
			equal(t, reached(got), c.want)
			mentions(t, notes, c.note)
		})
	}
}

func TestFiguresThatCannotAllHoldAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"name,residents,age_0_14\nHöfe,500,600\n":                "row 2 (Höfe) has 600 in its age bands but 500 residents",
		"name,residents,age_0_14,age_15_up\nHöfe,500,15,85\n":    "has 500 residents but 100 in its age bands",
		"name,residents,households\n*,500,600\n":                 "row 2 (*) has 600 households but 500 residents",
		"name,jobs,commuters_in\n*,500,600\n":                    "has 600 commuters_in but 500 jobs",
		"name,residents,age_0_14,commuters_out\n*,500,200,400\n": "has 400 commuters_out but 300 residents outside its bands of children",
		"name,residents,jobs,commuters_in\n*,500,900,100\n":      "has 800 residents at work",
		"name,residents\n*,500\nHöfe,900\n":                      "row 2 (*) has 500 residents but the areas within it have 900 [row 3 (Höfe)]",
		"name,jobs\n*,500\nHöfe,900\n":                           "has 500 jobs but the areas within it have 900",
		"name,cars\n*,900\nHöfe,100\nUnterdorf,100\n":            "has 900 cars but the areas that fill it have 200",
		threeCells + "Unterdorf,,,300\n":                         "row 5 (Unterdorf) has 300 residents but the areas within it have 800",
		"name,age_0_14,age_10_19\n*,5,5\n":                       "gives both age_0_14 and age_10_19, which overlap",
		"name,age_64_15\n*,5\n":                                  `"age_64_15" run backwards`,
		"name,age_65_up,Age 65+\n*,5,5\n":                        "could both be the age_65_up",
		"name,cars\n*,-5\n":                                      `row 2, column "cars": "-5" is not from 0`,
		"lon,lat,residents\n9.5,47.1,5\n":                        "row 2 is the only cell of a grid",
		"lon,lat,residents\n47.1,9.5,5\n47.1,9.51,5\n":           "seem swapped",
		"name,residents (%)\n*,100\n":                            "no column holds the residents",
	} {
		_, err := applyText(valley(), populationList, content, 0, nil)
		mentions(t, fmt.Sprint(err), want)
	}
}

func TestSmallDisagreementsAreNotes(t *testing.T) {
	for content, want := range map[string]string{
		"name,residents,households\nHöfe,3,6\n":                     "has 6 households but 3 residents",
		"name,residents,age_0_14,age_15_up\n*,2000,300,1710\n":      "has 2,010 in its age bands but 2,000 residents",
		"name,residents,households\n*,2000,900\nHöfe,1900,700\n":    "has 200 households outside the areas within it but comes to 100 residents",
		"name,jobs,commuters_in\n*,1000,600\nUnterdorf,900,100\n":   "has 500 commuters_in outside the areas within it but comes to 100 jobs",
		"name,age_65_up\nHöfe,1500\n":                               "has 1,500 age_65_up but comes to 1,000 residents",
		"name,residents,cars\nHöfe,100,300\n":                       "has 300 cars but 100 residents",
		"name,residents\nHöfe,100\nUnterdorf,100\nTotal,200\n":      "skipped as a total",
		"lon,lat,residents\n9.5,47.1,5\n9.501,47.1,5\n9.5,47.101,5": "residents are left out",
	} {
		_, notes := applied(t, populationList, content)
		mentions(t, notes, want)
	}
}

func TestCitizensScalesEveryFigure(t *testing.T) {
	got := valley()
	_, err := applyText(got, populationList, "name,residents,households,jobs\n*,10000,4000,6000\nHöfe,3000,1000,\n", 1000, nil)
	equal(t, err, nil)
	equal(t, targets(got), "*: residents=1000 households=400 jobs=600; Höfe: residents=300 households=100; ")
	meetsItsCensus(t, got)
}

func TestHouseholdsAloneAreScaledOnlyIfCitizensCannotLiveInThem(t *testing.T) {
	for rows, want := range map[string]string{
		"*,500,900\n":                 "*: households=500 jobs=900; ",
		"Höfe,333,\nUnterdorf,998,\n": "Höfe: households=333; Unterdorf: households=998; ",
		"*,8700,9000\n":               "*: households=870 jobs=900; ",
	} {
		got := valley()
		_, err := applyText(got, populationList, "name,households,jobs\n"+rows, 2000, nil)
		equal(t, err, nil)
		equal(t, targets(got), want)
		equal(t, got.Population(), 2000)
	}
}

func TestCommutersBeyondTheEstimatedJobsAreNoDisagreement(t *testing.T) {
	_, notes := applied(t, populationList, "name,commuters_in\n*,9000\n")
	mentions(t, notes, "grow if the commuters need more")
	equal(t, strings.Contains(notes, "cannot all hold"), false)
}

func TestListedWorkplacesKeepTheirJobsWithinTheCensus(t *testing.T) {
	for rows, want := range map[string]string{
		"Mill,47.1,9.504,300\nShop,47.1,9.505,\n": `workplace/1 "Mill" in 4 for 300 [1 4]; workplace/2 "Shop" in 5 for 19 [1 4]; way/1 "" in 0 for 21 [2 1]; `,
		"Mill,47.1,9.504,309\n":                   `workplace/1 "Mill" in 4 for 309 [1 4]; way/1 "" in 0 for 21 [2 1]; workplace/2 "" in 0 for 10 [0 2]; `,
		"Mill,47.1,9.504,659\n":                   `workplace/1 "Mill" in 4 for 330 [1 4]; way/1 "" in 0 for 10 [2 1]; `,
	} {
		got, tables := valley(), map[string]string{"people": "name,jobs\n*,340\n", "firms": "name,lat,lon,capacity\n" + rows}
		_, err := apply(got, Files{Population: "people", Workplaces: "firms"}, town.DefaultRules(), 0,
			func(path string) ([]byte, error) { return []byte(tables[path]), nil })
		equal(t, err, nil)
		equal(t, workplaces(got), want)
	}
}

func TestSeatsFollowEachAreasChildren(t *testing.T) {
	got := valley()
	got.Schools = append(got.Schools, town.School{Facility: town.Facility{ID: got.Buildings[19].ID, Building: 19, Estimated: true}, Level: 1})
	// The rules' 95 seats are for 74 children. Höfe has a third of that, and so Unterdorf has twice as many.
	_, err := applyText(got, populationList, "name,age_6_11\n*,172\nHöfe,25\n", 0, nil)
	equal(t, err, nil)
	equal(t, schools(got), `way/1 "" in 0 for 190 [1]; way/20 "" in 19 for 33 [1]; `)
	equal(t, allot.SeatsNeeded(got, town.DefaultRules())[1]/1000, 221)
}

// lattice returns the rows of a grid around a point, with rounded coordinates, and its centres.
func lattice(t *town.Town, u, v town.Point, reach int32) (places []string, centres []town.Point) {
	for i := -reach; i <= reach; i++ {
		for k := -reach; k <= reach; k++ {
			p := town.Point{X: i*u.X + k*v.X, Y: i*u.Y + k*v.Y}
			at := t.Projection.Unproject(p)
			places, centres = append(places, fmt.Sprintf("%.6f,%.6f", float64(at.Lon)/1e7, float64(at.Lat)/1e7)), append(centres, p)
		}
	}
	return places, centres
}

func generated(t testing.TB, citizens int) *town.Town {
	t.Helper()
	got, err := generate.Town(generate.Options{Citizens: citizens, Seed: 1, Rules: town.DefaultRules()})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// censusOf returns figures for a town's districts and for a grid over it, which all hold and are unlike the town's own.
func censusOf(t *town.Town, u, v town.Point, reach int32) string {
	places, centres := lattice(t, u, v, reach)
	index, dice := geom.IndexPoints(centres), rand.New(rand.NewPCG(1, 2))
	figures := make([][2]int32, len(centres)+len(t.Districts))
	add := func(b *town.Building, measure int, n int32) {
		n += dice.Int32N(n + 1)
		figures[index.Nearest(b.Centre, nil)][measure] += n
		figures[len(centres)+int(b.District)][measure] += n
	}
	for i := range t.Buildings {
		add(&t.Buildings[i], 0, t.Buildings[i].Residents)
	}
	for _, w := range t.Workplaces {
		add(&t.Buildings[w.Building], 1, w.Capacity)
	}
	var list strings.Builder
	list.WriteString("name,lon,lat,residents,jobs,households,age_0_14\n")
	for i, n := range figures {
		place := ","
		if i < len(places) {
			place += places[i]
		} else {
			place = t.Districts[i-len(places)].Name + ",,"
		}
		fmt.Fprintf(&list, "%s,%d,%d,%d,%d\n", place, n[0], n[1], (n[0]+1)/2, n[0]/6)
	}
	return list.String()
}

func TestAGridAndDistrictsAreBothMetExactly(t *testing.T) {
	for shape, steps := range map[string][2]town.Point{
		"cells of 300 by 300 m": {{X: 24_000, Y: 18_000}, {X: -18_000, Y: 24_000}},
		"cells of 200 by 320 m": {{X: 20_000}, {Y: 32_000}},
		"hexagons 300 m across": {{X: 30_000}, {X: 15_000, Y: 25_981}},
	} {
		got := generated(t, 20_000)
		notes, err := applyText(got, populationList, censusOf(got, steps[0], steps[1], 20), 0, nil)
		equal(t, err, nil)
		equal(t, len(got.Districts) > 1, true)
		mentions(t, notes, shape)
		meetsItsCensus(t, got)
	}
}

func BenchmarkAMillionPeople(b *testing.B) {
	base := generated(b, 1_000_000)
	byBuilding := []string{"id,residents"}
	for _, building := range base.Buildings {
		byBuilding = append(byBuilding, fmt.Sprint(building.ID, ",", building.Residents+building.Residents/8))
	}
	for name, list := range map[string]string{
		"town":      "name,residents,jobs,age_0_14\n*,1050000,600000,150000\n",
		"grid":      censusOf(base, town.Point{X: 25_000}, town.Point{Y: 25_000}, 60),
		"buildings": strings.Join(byBuilding, "\n"),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := applyText(new(*base), populationList, list, 0, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
