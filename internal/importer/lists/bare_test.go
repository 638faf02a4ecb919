package lists

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/osm/osmtest"
	"github.com/borough/borough/internal/importer/survey"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// streetsOnly has no building. Its streets are 100 m apart, over 1,200 by 600 m, with a village at each end and a lake among
// them. A motorway leads north from a corner, and one street lies by itself 3 km to the east.
func streetsOnly() *osmtest.Map {
	m := osmtest.New(town.LonLat{Lon: 95_000_000, Lat: 471_000_000})
	for x := int32(0); x <= 1200; x += 100 {
		for y := int32(0); y <= 600; y += 100 {
			if x < 1200 {
				m.Way("highway=residential", x, y, x+100, y)
			}
			if y < 600 {
				m.Way("highway=residential", x, y, x, y+100)
			}
		}
	}
	m.Way("highway=motorway|oneway=no", 0, 600, 0, 3000)
	m.Way("highway=residential", 4200, 0, 4200, 600)
	m.Box("natural=water", 305, 305, 90, 90)
	m.Node("place=village|name=West", 200, 300)
	m.Node("place=village|name=East", 1000, 300)
	return m
}

func builtUp(t *testing.T, m *osmtest.Map, list string, citizens int) (*town.Town, string) {
	t.Helper()
	got, _, err := survey.Import(osmtest.File(t, m.XML()), survey.Options{Listed: true, Citizens: citizens})
	if err != nil {
		t.Fatal(err)
	}
	notes, err := applyText(got, populationList, list, citizens, nil)
	if err != nil {
		t.Fatal(err)
	}
	meetsItsCensus(t, got)
	return got, notes
}

func TestAMapWithoutBuildingsGetsThemAlongItsStreets(t *testing.T) {
	got, notes := builtUp(t, streetsOnly(), "name,residents,jobs\n*,9000,5000\nWest,6000,\n", 0)
	mentions(t, notes, "homes for 9,000 residents", "assumed workplaces")
	water := geom.NewRegion(got.Water)
	doors := routing.NewDoors(&got.Roads, water, 100*100)
	var floor int64
	for i, b := range got.Buildings {
		door := doors.Join(routing.Car, b.Centre)
		if door.Link < 0 || got.Roads.Links[door.Link].Class != town.Street || b.Centre.X > 100_000 || water.IntersectsPolygon(b.Outline) ||
			b.Source != town.Assumed || geom.Area(b.Outline) < 36 || geom.Cross(b.Outline[0][0], b.Outline[0][1], b.Centre) <= 0 {
			t.Fatalf("%+v has the door %+v", b, door)
		}
		if slices.ContainsFunc(got.Buildings[:i], func(o town.Building) bool { return o.ID == b.ID || geom.PolygonsIntersect(o.Outline, b.Outline) }) ||
			slices.ContainsFunc(got.Roads.Links, func(l town.Link) bool {
				return geom.SegmentIntersectsPolygon(got.Roads.Junctions[l.From], got.Roads.Junctions[l.To], b.Outline) && l.FirstBend == l.EndBend
			}) {
			t.Fatalf("%+v stands on a road or another building", b)
		}
		if b.Residents > 0 {
			floor += int64(b.Area) * int64(b.Levels)
		}
	}
	equal(t, floor/9000 >= 55 && floor/9000 <= 65, true)
	var seats [5]int32
	for _, s := range got.Schools {
		seats[s.Level] += s.Capacity
	}
	var places int32
	for _, s := range got.Shelters {
		places += s.Capacity
	}
	equal(t, fmt.Sprint(seats[1]/10, seats[2], places), "85 855 1350")
	equal(t, len(got.Venues) > 9000/600, true)
}

func TestATableOfAssumedBuildingsGivesTheirResidentsBack(t *testing.T) {
	first, _ := builtUp(t, streetsOnly(), "name,residents\nWest,600\nEast,200\n", 0)
	table := "id,residents,lon,lat,source\n"
	homes := func(t *town.Town) (text string) {
		for _, b := range t.Buildings {
			if b.Residents > 0 {
				text += fmt.Sprintln(b.ID, b.Residents, b.Source)
			}
		}
		return text
	}
	for _, b := range first.Buildings {
		at := first.Projection.Unproject(b.Centre)
		table += fmt.Sprintf("%v,%d,%.7f,%.7f,%v\n", b.ID, b.Residents, float64(at.Lon)/1e7, float64(at.Lat)/1e7, b.Source)
	}
	second, notes := builtUp(t, streetsOnly(), table, 0)
	equal(t, homes(second), homes(first))
	equal(t, strings.Contains(notes, "skipped"), false)
}

func TestACellWithNoStreetOrOnlyALoneOneKeepsItsPeople(t *testing.T) {
	m := streetsOnly()
	list := "lon,lat,residents\n"
	for _, cell := range [][3]int32{{900, 100, 500}, {1200, 100, 400}, {1500, 100, 300}, {4200, 100, 20}} {
		at := m.At(cell[0], cell[1])
		list += fmt.Sprintf("%.7f,%.7f,%d\n", float64(at.Lon)/1e7, float64(at.Lat)/1e7, cell[2])
	}
	got, notes := builtUp(t, m, list, 0)
	equal(t, got.Population(), 1220)
	mentions(t, notes, "cut off, on roads that the map does not join to the rest: row 5 with 20", "the town has 634 jobs")
}

func TestASampleOfABareTownNeedsFewerBuildings(t *testing.T) {
	got, _ := builtUp(t, streetsOnly(), "name,residents,jobs\nWest,60000,10000\nEast,30000,50000\n", 900)
	equal(t, reached(got), "West 600/100; East 300/500; ")
	equal(t, len(got.Buildings) < 200, true)
}

func TestHomesAreAssumedOnlyWhereTheMapLacksThem(t *testing.T) {
	m := streetsOnly()
	for n := range int32(120) {
		m.Box("building=house", 10+n%4*100+n/4%5*16, 10+n/20*100, 12, 12)
	}
	m.Box("building=house", 1010, 310, 12, 12)
	got, _ := builtUp(t, m, "name,residents\nWest,700\nEast,500\n", 0)
	mapped := map[string]int32{}
	for _, b := range got.Buildings {
		if b.Source == town.FromMap {
			mapped[got.Districts[b.District].Name] += b.Residents
		}
	}
	equal(t, fmt.Sprint(mapped), "map[East:4 West:700]")
}

func TestABareMapsWarningGoesOnceItsHomesAreAssumed(t *testing.T) {
	m := streetsOnly()
	m.Box("building=house", 10, 10, 12, 12)
	for list, want := range map[string]bool{"name,residents\n*,900\n": false, "name,jobs\n*,900\n": true} {
		got, report, err := survey.Import(osmtest.File(t, m.XML()), survey.Options{Listed: true})
		equal(t, err, nil)
		notes, err := apply(got, Files{Population: "list"}, town.DefaultRules(), 0, func(string) ([]byte, error) { return []byte(list), nil })
		equal(t, err, nil)
		report = report.After(got, notes.Housed)
		equal(t, strings.Contains(fmt.Sprint(report.WarningsExcept(notes.Outdated)), "most homes are missing"), want)
		equal(t, report.Found.Buildings, len(got.Buildings))
	}
}
