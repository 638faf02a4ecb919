package city_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

const anyWay = town.Walk | town.DriveForward | town.DriveBackward

// points takes pairs of metres east and north.
func points(xy ...int32) (line []town.Point) {
	for pair := range slices.Chunk(xy, 2) {
		line = append(line, town.Point{X: pair[0] * 100, Y: pair[1] * 100})
	}
	return line
}

// squareTown is the plot town, with its street as the south side of a square of 1,000 m. The links 0 to 3 run anticlockwise,
// as the ways 101 to 104, at 10 m a second.
func squareTown() *town.Town {
	t := plotTown()
	t.Roads = town.Roads{Junctions: points(0, 0, 1000, 0, 1000, 1000, 0, 1000), Names: []string{"", "High Street", "East Road", "North Road", "West Road"}}
	for i := range int32(4) {
		t.Roads.Links = append(t.Roads.Links, town.Link{
			From: i, To: (i + 1) % 4, Length: 1000_00, Name: i + 1, Speed: 36, Class: town.Street, Access: anyWay, Way: town.NewID(town.KindWay, int64(101+i)),
		})
	}
	return t
}

// worksite is a city, and the warnings that it has given.
type worksite struct {
	*city.City
	t        *testing.T
	options  city.Options
	warnings *[]string
}

func newWorksite(t *testing.T, place *town.Town, mods ...city.Mod) worksite {
	t.Helper()
	s := worksite{t: t, options: with(mods...), warnings: new([]string)}
	s.options.Warn = func(message string) { *s.warnings = append(*s.warnings, message) }
	var err error
	if s.City, err = city.New(place, core.DefaultRules(), 1, s.options); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func (s worksite) reloaded() worksite {
	s.t.Helper()
	path := filepath.Join(s.t.TempDir(), "city.borough")
	mustHold(s.t, s.City, s.Save(path))
	s.City = opened(s.t, path, s.options)
	return s
}

func (s worksite) edit(e city.RoadEdit) []int32 {
	s.t.Helper()
	links, err := s.EditRoad(e)
	mustHold(s.t, s.City, err)
	return links
}

func (s worksite) build(class town.RoadClass, xy ...int32) []int32 {
	s.t.Helper()
	return s.edit(city.RoadEdit{Action: city.BuildRoad, Class: class, Line: points(xy...)})
}

func (s worksite) do(event string) {
	s.t.Helper()
	mustHold(s.t, s.City, schedule(s.t, s.City, fmt.Sprintf("tick = %d; %s", int64(s.Tick()), event)))
}

func (s worksite) run(ticks uint64) {
	s.t.Helper()
	mustHold(s.t, s.City, s.Run(ticks))
}

// trip requires the metres on foot and the seconds by car between two places, each -1 if there is no way.
func (s worksite) trip(ends []town.Point, metres, seconds int32) {
	s.t.Helper()
	network := ecs.ReadsSingleton[roads.Prepared](s.World()).Get(s.World())
	search := network.Borrow()
	defer network.Return(search)
	got := [2]int32{-1, -1}
	for mode, unit := range [...]routing.Cost{routing.Foot: 100, routing.Car: 1000} {
		if cost, ok := search.Cost(routing.Mode(mode), network.Join(ends[0]), network.Join(ends[1]), routing.NoLimit, nil); ok {
			got[mode] = int32((cost + unit/2) / unit)
		}
	}
	if got != [2]int32{metres, seconds} {
		s.t.Errorf("at %v, %v is %d m on foot and %d s by car, want %d m and %d s", s.Tick(), ends, got[0], got[1], metres, seconds)
	}
}

func (s worksite) warned(want string) {
	s.t.Helper()
	if got := strings.Join(*s.warnings, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
		s.t.Errorf("the warnings are %q, want %q", got, want)
	}
	*s.warnings = nil
}

// overEastRoad is 1,200 m by East Road, and 2,800 m round the other side.
var overEastRoad = points(900, 0, 900, 1000)

func TestAClosedRoadIsAvoidedByTheModesThatItIsClosedTo(t *testing.T) {
	s := newWorksite(t, squareTown())
	s.trip(overEastRoad, 1200, 120)
	for event, want := range map[string][2]int32{
		`target = "way/102"`: {2800, 280},
		`target = " east  ROAD"; modes = ["car", "transit"]`:               {1200, 280},
		`target = ["Way/102", "link/3"]; modes = "car"`:                    {1200, -1},
		`target = '["way/102", "link/3"]'; modes = "car"`:                  {1200, -1},
		`target = "https://www.openstreetmap.org/way/102#map=17/47.1/9.5"`: {2800, 280},
		`target = "link/1"; modes = "cycle"`:                               {2800, 120},
		`target = "link/1, way/104"; modes = "walk, school_bus"`:           {-1, -1},
		`area = [[9.512, 47.104], [9.515, 47.104], [9.515, 47.105]]`:       {2800, 280},
		`target = "way/102"; area = [[9.4, 47], [9.6, 47], [9.5, 47.2]]`:   {2800, 280},
	} {
		s.do(`action = "close_road"; ` + event)
		s.trip(overEastRoad, want[0], want[1])
		s.do(`action = "open_road"; ` + event)
		s.trip(overEastRoad, 1200, 120)
	}
	s.warned("")
	s.do(`action = "open_road"; target = "way/102"`)
	s.warned("changes nothing")
}

func TestOverlappingClosuresEndEachAtItsOwnTickAcrossASave(t *testing.T) {
	const hour = core.TicksPerDay / 24
	s := newWorksite(t, squareTown())
	s.run(7)
	s.do(`action = "close_road"; target = "East Road"; duration_hours = 3; modes = "car"`)
	s.do(`action = "close_road"; target = "way/102"; duration_hours = 1`)
	want := []city.RoadClosure{{Link: 1, Modes: city.OnFoot | city.ByTransit, Until: 7 + hour}, {Link: 1, Modes: city.ByCar, Until: 7 + core.TicksPerDay/8}}
	if got := s.ClosedRoads(); !slices.Equal(got, want) || !strings.Contains(allTables(s.City), "closures [") {
		t.Errorf("the closures are %v, want %v, in a table too", got, want)
	}
	whole := s.reloaded()
	s.run(hour - 1)
	s.trip(overEastRoad, 2800, 280)
	s = s.reloaded()
	s.run(1)
	s.trip(overEastRoad, 1200, 280)
	s.run(core.TicksPerDay/8 - hour - 1)
	s.trip(overEastRoad, 1200, 280)
	s.run(1)
	s.trip(overEastRoad, 1200, 120)
	if whole.run(core.TicksPerDay / 8); whole.World().Hash() != s.World().Hash() || len(s.ClosedRoads()) > 0 {
		t.Errorf("a run in one piece ends otherwise, or %v are still closed", s.ClosedRoads())
	}
}

func TestADoorOnAClosedRoadIsReachedOnFootWithinTheRulesReach(t *testing.T) {
	s := newWorksite(t, squareTown())
	s.edit(city.RoadEdit{Action: city.CloseRoad, Target: "High Street"})
	s.trip(points(100, 30, 0, 530), 660, 151) // 130 m on foot to West Road
	s.trip(points(300, 30, 0, 530), -1, -1)
	s.do(`action = "set_rule"; rule = "travel.closed_road_reach"; value = 400`)
	s.trip(points(300, 30, 0, 530), 860, 301)
}

// reachableGates counts the ways out of town from which a car can reach a place.
func reachableGates(c *city.City, to town.Point) (n int) {
	network := ecs.ReadsSingleton[roads.Prepared](c.World()).Get(c.World())
	search := network.Borrow()
	defer network.Return(search)
	for _, gate := range network.Gates {
		if _, ok := search.Drive(gate, network.Join(to)); ok {
			n++
		}
	}
	return n
}

func TestAWayOutOfTownIsCutOffWithItsRoadHoweverNearAnotherIs(t *testing.T) {
	for _, class := range []town.RoadClass{town.MainRoad, town.Motorway} {
		place := squareTown()
		r := &place.Roads
		r.Junctions, r.Gates = append(r.Junctions, points(1080, 0)...), []int32{4, 3}
		r.Links = append(r.Links, town.Link{From: 1, To: 4, Length: 80_00, Speed: 50, Class: class, Access: anyWay})
		s := newWorksite(t, place)
		before := reachableGates(s.City, town.Point{})
		s.edit(city.RoadEdit{Action: city.CloseRoad, Target: "link/4, link/2"})
		if after := reachableGates(s.City, town.Point{}); before != 2 || after != 1 {
			t.Errorf("with a road of class %d, %d gates become %d, want 2 and 1", class, before, after)
		}
		s.run(core.TicksPerDay / 2)
	}
}

func TestClosingTheBridgeAtBendernCutsOffItsGateUntilAnotherIsBuilt(t *testing.T) {
	c := liechtenstein(t)
	vaduz := c.Place().Projection.Project(town.LonLat{Lon: 9_5215000, Lat: 47_1410000})
	counts := []int{reachableGates(c, vaduz)}
	mustHold(t, c, c.Do("close_road", city.Keys{"target": "way/122575882"}))
	counts = append(counts, reachableGates(c, vaduz))
	mustHold(t, c, c.Do("build_road", city.Keys{"class": "main_road", "line": "[[9.4976, 47.2103], [9.4985, 47.2112], [9.5025, 47.2122]]"}))
	if counts = append(counts, reachableGates(c, vaduz)); counts[1] != counts[0]-1 || counts[2] != counts[0] {
		t.Errorf("Vaduz is reached from %v gates", counts)
	}
}

func TestChangingARoadSetsItsSpeedLanesAndDirection(t *testing.T) {
	s := newWorksite(t, squareTown())
	before, back := s.Roads(), points(900, 1000, 900, 0)
	for _, step := range []struct {
		keys              string
		forward, backward uint8
		out, back         int32
	}{
		{"speed = 72", 0, 0, 70, 70},
		{"lanes = 4", 2, 2, 70, 70},
		{"oneway = true", 4, 0, 70, 280},
		{"oneway = -1; lanes = 3", 0, 3, 280, 70},
		{"oneway = false", 2, 1, 70, 70},
		{`oneway = "south"; lanes = 1`, 0, 1, 280, 70},
		{`oneway = "no"`, 1, 1, 70, 70},
	} {
		s.do(`action = "change_road"; target = "East Road"; ` + step.keys)
		if l := s.Roads().Links[1]; l.LanesForward != step.forward || l.LanesBackward != step.backward {
			t.Errorf("after %s: %+v", step.keys, l)
		}
		s.trip(overEastRoad, 1200, step.out)
		s.trip(back, 1200, step.back)
	}
	if before.Links[1].Speed != 36 {
		t.Error("an edit changed the roads that were taken before it")
	}
}

func TestARoadWhoseLanesFollowItsClassKeepsThemAllWhenItsDirectionChanges(t *testing.T) {
	place := squareTown()
	north := &place.Roads.Links[2]
	north.Class, north.Access = town.Motorway, town.DriveForward
	s := newWorksite(t, place)
	s.do(`action = "change_road"; target = "East Road"; oneway = true`)
	s.do(`action = "change_road"; target = "North Road"; oneway = false`)
	east, motorway := s.Roads().Links[1], s.Roads().Links[2]
	if got := [...]int32{roads.Lanes(&east, false), roads.Lanes(&motorway, false), roads.Lanes(&motorway, true)}; got != [...]int32{2, 1, 1} {
		t.Errorf("the one-way street, and the motorway each way, have %v lanes", got)
	}
}

func TestAStreetThatIsDrawnBothWaysIsMadeOneWayByTheCompass(t *testing.T) {
	place := squareTown()
	north := &place.Roads.Links[2]
	north.Name, north.From, north.To = 2, north.To, north.From
	place.Roads.Restrictions = []town.Restriction{{From: town.Approach{Link: 0, Junction: 1}, Links: []int32{1}, Only: true}}
	place.Roads.Signals = []town.Approach{{Link: 0, Junction: 1}}
	s := newWorksite(t, place)
	_, err := s.EditRoad(city.RoadEdit{Action: city.ChangeRoad, Target: "East Road", Oneway: city.OnewayForward})
	mustSay(t, err, "link/1 and link/2 are drawn in opposite directions")
	s.edit(city.RoadEdit{Action: city.ChangeRoad, Target: "East Road", Oneway: city.OnewayEast})
	if r := s.Roads(); r.Links[1].Access != town.Walk|town.DriveBackward || r.Links[2].Access != town.Walk|town.DriveForward || len(r.Restrictions) > 0 {
		t.Errorf("the roads are %+v", r)
	}
}

func TestDoorsLeaveARoadThatCanNoLongerBeLeft(t *testing.T) {
	place := squareTown()
	place.Roads.Junctions = append(place.Roads.Junctions, points(100, 50)...)
	place.Roads.Links = append(place.Roads.Links, town.Link{From: 3, To: 4, Length: 1, Speed: 36, Class: town.Street, Access: anyWay})
	s := newWorksite(t, place)
	if site := siteOf(s, "way/1"); site.Car[0] != 4 {
		t.Fatalf("the flats join %v", site)
	}
	s.edit(city.RoadEdit{Action: city.ChangeRoad, Target: "link/4", Oneway: city.OnewayForward})
	if site := siteOf(s, "way/1"); site.Car[0] != 0 || site.Foot[0] != 4 {
		t.Errorf("the flats join %v", site)
	}
}

func siteOf(s worksite, target string) travel.Site {
	e, err := s.Find(target)
	mustHold(s.t, s.City, err)
	site, _ := travel.NewPlanner(s.World()).Site(s.World(), e)
	return site
}

func TestANewRoadCutsThoseThatItJoinsAndKeepsWhatWasOnThem(t *testing.T) {
	place := squareTown()
	place.Roads.Signals = []town.Approach{{Link: 0, Junction: 1}, {Link: 0, Junction: 0}}
	place.Roads.Restrictions = []town.Restriction{
		{From: town.Approach{Link: 0, Junction: 1}, Links: []int32{1, 2}},
		{From: town.Approach{Link: 1, Junction: 1}, Links: []int32{0, 3}},
		{From: town.Approach{Link: 3, Junction: 3}, Links: []int32{2}},
	}
	s := newWorksite(t, place)
	s.edit(city.RoadEdit{Action: city.CloseRoad, Target: "North Road", Modes: city.OnFoot})
	links := s.edit(city.RoadEdit{Action: city.BuildRoad, Class: town.Street, Speed: 72, Name: "Cross Street", Line: points(420, -12, 420, 1020)})
	s = s.reloaded()
	s.warned("")

	r := s.Roads()
	if l := r.Links[6]; !slices.Equal(links, []int32{6}) || r.Links[0].Length != 420_00 || r.Links[4].Length != 580_00 || r.Links[4].Way != r.Links[0].Way ||
		l.Length != 1000_00 || l.Way.String() != "built/42" || r.Names[l.Name] != "Cross Street" {
		t.Errorf("the new links are %v among %+v", links, r.Links)
	}
	wantTurns := []town.Restriction{
		{From: town.Approach{Link: 4, Junction: 1}, Links: []int32{1, 2}},
		{From: town.Approach{Link: 1, Junction: 1}, Links: []int32{4, 0, 3}},
		{From: town.Approach{Link: 3, Junction: 3}, Links: []int32{5}},
	}
	if !reflect.DeepEqual(r.Restrictions, wantTurns) || !slices.Equal(r.Signals, []town.Approach{{Link: 4, Junction: 1}, {Link: 0, Junction: 0}}) {
		t.Errorf("the restrictions are %v, and the signals %v", r.Restrictions, r.Signals)
	}
	if got := s.ClosedRoads(); !slices.Equal(got, []city.RoadClosure{{Link: 2, Modes: city.OnFoot}, {Link: 5, Modes: city.OnFoot}}) {
		t.Errorf("the closures are %v", got)
	}
	for target, want := range map[string][3]int32{"way/1": {0, 100_00, 30_00}, "way/4": {6, 30_00, 20_00}, "Mill": {4, 80_00, 30_00}} {
		if site := siteOf(s, target); site.Car != want || site.Foot != want {
			t.Errorf("%s joins %v, want %v", target, site, want)
		}
	}
	s.trip(points(400, 0, 420, 1000), 1020, 52)
	for _, target := range []string{"built/42", "Cross Street", "link/6"} {
		if found, err := s.FindRoad(target); !slices.Equal(found, links) {
			t.Errorf("%s is %v (%v)", target, found, err)
		}
	}
	_, err := s.Edit(city.Edit{Action: city.Build, At: metres(420, 500)})
	mustSay(t, err, "on a road, Cross Street")
	s.run(core.TicksPerDay / 2)
}

func TestANewRoadMeetsThoseThatItCrossesUnlessEitherIsRaised(t *testing.T) {
	across := points(450, 400, 550, 500)
	for name, c := range map[string]struct {
		first, second   city.RoadEdit
		metres, seconds int32
	}{
		"two streets":         {city.RoadEdit{Class: town.Street}, city.RoadEdit{Class: town.Street}, 200, 20},
		"over a street":       {city.RoadEdit{Class: town.Street}, city.RoadEdit{Class: town.Street, Bridge: true}, -2, -2},
		"a motorway crosses":  {city.RoadEdit{Class: town.Street}, city.RoadEdit{Class: town.Motorway}, -2, -2},
		"crossing a motorway": {city.RoadEdit{Class: town.Motorway}, city.RoadEdit{Class: town.Street}, -2, -2},
	} {
		s := newWorksite(t, squareTown())
		c.first.Action, c.first.Speed, c.first.Line = city.BuildRoad, 36, points(450, 0, 450, 1000)
		c.second.Action, c.second.Speed, c.second.Line = city.BuildRoad, 36, points(0, 500, 450, 500, 1000, 500)
		s.edit(c.first)
		if links := s.edit(c.second); (len(links) == 2) != (c.metres > 0) {
			t.Errorf("%s: the second road has the links %v", name, links)
		} else if c.metres > 0 {
			s.trip(across, c.metres, c.seconds)
		}
	}
}

func TestANewRoadIsABridgeOverWaterAndWarnsOfBuildingsAndDeadEnds(t *testing.T) {
	place := squareTown()
	place.Water = []town.Polygon{{rectangle(100, 400, 900, 460)}}
	s := newWorksite(t, place)
	links, r := s.build(town.MainRoad, 500, 0, 500, 1000), s.Roads()
	s.warned("runs through buildings, which stay unless they are demolished: way/5")
	if len(links) != 3 || r.Links[links[0]].Flags|r.Links[links[2]].Flags != 0 || r.Links[links[1]].Flags != town.Bridge ||
		r.Links[links[1]].Length < 60_00 || r.Links[links[1]].Length > 62_00 {
		t.Errorf("the new links are %v among %+v", links, r.Links)
	}
	s.trip(points(500, 100, 500, 900), 800, 800*36/10/core.DefaultRules().Town.MainRoadSpeed+1)

	if links := s.build(town.Footpath, 1004, 3, 1300, 0); s.Roads().Links[links[0]].From != 1 || len(s.Roads().Links) != len(r.Links)+1 {
		t.Error("an end near a junction does not use it")
	}
	s.warned("dead end: the end at [9.517")
}

func TestAFaultyRoadEditIsRefusedWithItsCauseAndChangesNothing(t *testing.T) {
	place := squareTown()
	place.Roads.Links[2].Name = 1
	place.Roads.Links[3].Access = town.Walk
	place.Water = []town.Polygon{{rectangle(100, 400, 900, 460)}}
	s := newWorksite(t, place)
	hash := s.World().Hash()
	const closeRoad, change, build = `action = "close_road"; `, `action = "change_road"; `, `action = "build_road"; class = "street"; `
	for event, want := range map[string]string{
		closeRoad + `modes = "car"`:                                                       "give a target",
		closeRoad + `target = "Est Road"`:                                                 `line 4: "Est Road" matches no road; the nearest names are "East Road"`,
		closeRoad + `target = "High Street"`:                                              "2 separate streets are named",
		closeRoad + `target = 102`:                                                        "such as way/102 or link/102",
		closeRoad + `target = ["East Road", "West Road"]`:                                 "a list holds only ids",
		`action = "close"; target = "way/102"`:                                            "is a road, and the actions for those are close_road",
		`action = "demolish"; target = "East Road"`:                                       "is a road",
		closeRoad + `target = "way/1"`:                                                    "way/1 is not a road",
		closeRoad + `target = "link/4"`:                                                   "link/0 to link/3",
		closeRoad + `target = "link/3"; modes = "car"`:                                    "line 5: no vehicle may drive",
		closeRoad + `target = "link/0"; modes = ["car", "tram"]`:                          `"tram" is not a mode`,
		closeRoad + `target = "link/0"; modes = []`:                                       "modes is empty",
		closeRoad + `target = "link/0"; duration_hours = 0`:                               "must be above 0",
		closeRoad + `area = [[9.505, 47.104], [9.506, 47.104], [9.506, 47.105]]`:          "no road touches the area",
		closeRoad + `area = [[47.1, 9.5], [47.1, 9.51], [47.11, 9.51]]`:                   "seem swapped",
		change + `target = "link/0"`:                                                      "at least one of",
		change + `target = "link/0"; lanes = 0`:                                           "lanes must be a whole number from 1 to 20",
		change + `target = "link/0"; oneway = "up"`:                                       "oneway must be true",
		change + `target = "link/0"; oneway = "north"`:                                    "runs across that direction",
		change + `target = "link/3"; speed = 30`:                                          "no vehicle drives",
		build + `line = [[9.505, 47.1]]`:                                                  "from 2 to 10000 different positions",
		build + `line = [9.505, 47.1]`:                                                    "a line is the name of",
		build + `line = "none.geojson"`:                                                   "line 5: line: ",
		build + `line = [[9.505, 47.102], [9.506, 47.102]]`:                               "neither end is on a road: the end at [9.50",
		build + `line = [[9.505, 47.1], [9.505, 47.102]]; oneway = true`:                  "cannot be a dead end",
		build + `line = [[9.505, 47.1], [9.505, 47.1039]]`:                                "would end in water",
		build + `line = [[9.5, 47.1], [9.50005, 47.1]]`:                                   "too short",
		build + `line = [[9.505, 47.1], [9.9, 47.1]]`:                                     "would leave the town",
		build + `line = [[47.1, 9.505], [47.102, 9.505]]`:                                 "seem swapped",
		`action = "build_road"; class = "lane"; line = [[9.5, 47.1], [9.505, 47.102]]`:    "class must be",
		`action = "build_road"; class = "path"; speed = 5; line = [[9.5, 47.1], [9, 47]]`: "a footpath has no",
	} {
		mustSay(t, schedule(t, s.City, "day = 2; "+event), want)
	}
	// The rehearsal takes back the events before the faulty one.
	mustSay(t, schedule(t, s.City, "day = 2; "+build+`name = "New"; line = [[9.5059, 47.1], [9.5059, 47.109]]`,
		"day = 2; "+closeRoad+`target = "New"`, "day = 3; "+change+`target = "Newt"; speed = 9`), `the nearest names are "New"`)
	if mustHold(t, s.City, nil); s.World().Hash() != hash || len(s.Roads().Links) != 4 {
		t.Error("the city has changed")
	}
	s.warned("")
}

func TestALineIsReadFromAGeoJSONFile(t *testing.T) {
	s, path := newWorksite(t, squareTown()), filepath.Join(t.TempDir(), "bypass.geojson")
	const feature = `{"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[9.5059, 47.1, 450], [9.5059, 47.109, 451]]}}`
	event := fmt.Sprintf(`day = 1; action = "build_road"; class = "primary"; line = '%s'`, path)
	mustHold(t, s.City, os.WriteFile(path, []byte(`{"type": "FeatureCollection", "features": [`+feature+","+feature+"]}"), 0o600))
	mustSay(t, schedule(t, s.City, event), "must hold one LineString, and holds 2")
	mustHold(t, s.City, os.WriteFile(path, []byte(feature), 0o600))
	if mustHold(t, s.City, schedule(t, s.City, event)); len(s.Roads().Links) != 7 {
		t.Errorf("the links are %+v", s.Roads().Links)
	}
}

func TestRoadsOfAnEarlierSaveAreFoundByLinkAndAnErrorSaysWhyNotByWay(t *testing.T) {
	c := opened(t, "../testdata/release-1/pending/city.borough", with())
	mustSay(t, c.Do("close_road", city.Keys{"target": "way/1"}), "earlier version's save", "a street's name, an area")
	mustHold(t, c, c.Do("close_road", city.Keys{"target": "link/1", "duration_hours": "1"}))
	r := c.Roads()
	_, err := c.EditRoad(city.RoadEdit{Action: city.BuildRoad, Class: town.Street, Line: []town.Point{r.Junctions[0], r.Junctions[len(r.Junctions)-1]}})
	mustHold(t, c, err)
	if mustHold(t, c, c.Run(core.TicksPerDay/2)); len(c.ClosedRoads()) > 0 {
		t.Errorf("%v are still closed", c.ClosedRoads())
	}
}

func TestARoadPreviewChangesNothingUntilItIsAppliedAndIsUndoneLikeAnyEdit(t *testing.T) {
	s := newWorksite(t, squareTown())
	hash, shed := s.World().Hash(), city.Edit{Action: city.Build, At: metres(450, 500)}
	road := city.RoadEdit{Action: city.BuildRoad, Class: town.Street, Speed: 36, Line: points(450, 0, 450, 1000)}
	var before save.Snapshot
	mustHold(t, s.City, before.Take(s.World()))
	mustHold(t, s.City, s.PreviewRoad(road))
	s.trip(points(450, 0, 450, 1000), 1900, 190)
	if mustHold(t, s.City, s.Cancel()); s.World().Hash() != hash {
		t.Error("a cancelled preview has left a trace")
	}

	mustHold(t, s.City, s.Preview(shed))
	mustHold(t, s.City, s.PreviewRoad(road))
	if _, _, standing := s.Previewed(); standing {
		t.Error("there are two previews")
	}
	mustEdit(t, s.City, shed)
	loaded := s.reloaded()
	if shown, ok := loaded.PreviewedRoad(); !ok || !reflect.DeepEqual(shown.Lines, [][]town.Point{road.Line}) || len(shown.Notes) != 1 {
		t.Errorf("after another edit and a save, the preview is %+v", shown)
	}
	s.do(`action = "apply"`)
	s.warned("runs through buildings")
	s.trip(points(450, 0, 450, 1000), 1000, 100)

	mustHold(t, s.City, before.Restore(s.World()))
	s.trip(points(450, 0, 450, 1000), 1900, 190)
	mustHold(t, s.City, s.Preview(shed))
	s.edit(road)
	s.warned("the preview of a build is cancelled: cannot build there: it would stand on a road")
}

// closer is a mod whose job closes East Road for a while, in tick 300.
func closer(heard *[]core.Tick) city.Mod {
	return city.Mod{
		Name:         "closer",
		RoadsChanged: func(c *city.City) { *heard = append(*heard, c.Tick()) },
		AddSystems: func(w *ecs.World) {
			w.AddSystem("closer.close", core.Simulation, ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
				requests := city.NewRoadRequests(s)
				s.EveryAt(1<<16, 300)
				return s.Single(func(t *ecs.Task) {
					requests.Ask(t.Commands(), city.RoadEdit{Action: city.CloseRoad, Target: "way/102, way/103", Duration: 100})
					requests.Ask(t.Commands(), city.RoadEdit{Action: city.CloseRoad, Target: "Nowhere"})
					requests.Ask(t.Commands(), city.RoadEdit{Action: city.OpenRoad, Area: [][]town.Point{rectangle(400, 900, 500, 1100)}})
				})
			}))
		},
	}
}

func TestAJobClosesARoadAtTheNextStepHoweverTheRunIsCutUp(t *testing.T) {
	var heard []core.Tick
	whole, cut := newWorksite(t, squareTown(), closer(&heard)), newWorksite(t, squareTown(), closer(new([]core.Tick)))
	whole.run(1000)
	whole.warned(`the close_road that a system asked for is skipped: "Nowhere" matches no road`)
	cut.run(301)
	cut = cut.reloaded()
	cut.run(210)
	cut.trip(overEastRoad, 1200, 120)
	cut.run(1)
	cut.run(0)
	cut.trip(overEastRoad, 2800, 280)
	if cut.run(488); !slices.Equal(heard, []core.Tick{512, 612}) || whole.World().Hash() != cut.World().Hash() {
		t.Errorf("the roads changed at %v, or the hashes differ", heard)
	}
}

func TestRandomRoadEditsKeepTheCityWholeAndReplayToTheSameHash(t *testing.T) {
	place, random := citytest.Town(t, 600), rand.New(rand.NewPCG(1, 2))
	s, replay := newWorksite(t, place), newWorksite(t, place)
	position := func() string {
		p := place.Buildings[random.IntN(len(place.Buildings))].Centre
		at := place.Projection.Unproject(p)
		return fmt.Sprintf("[%.7f, %.7f]", float64(at.Lon)/1e7, float64(at.Lat)/1e7)
	}
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	var done []city.Event
	for range 40 {
		link := fmt.Sprint("link/", random.IntN(len(s.Roads().Links)))
		e := []city.Event{
			{Action: "close_road", Keys: city.Keys{"target": link, "modes": pick("car", "walk", "all"), "duration_hours": pick("0.3", "5")}},
			{Action: "open_road", Keys: city.Keys{"target": link}},
			{Action: "change_road", Keys: city.Keys{"target": link, "oneway": pick("true", "-1", "false"), "lanes": pick("1", "4")}},
			{Action: "build_road", Keys: city.Keys{"line": "[" + position() + "," + position() + "," + position() + "]", "class": pick("street", "footpath")}},
		}[random.IntN(4)]
		if e.Tick = s.Tick(); s.Do(e.Action, e.Keys) == nil {
			done = append(done, e)
		}
		s.run(random.Uint64N(3) * 5001)
	}
	var text bytes.Buffer
	path := filepath.Join(t.TempDir(), "done.toml")
	mustHold(t, s.City, city.WriteScenario(&text, done))
	mustHold(t, s.City, os.WriteFile(path, text.Bytes(), 0o600))
	events, err := city.ReadScenario(path)
	mustHold(t, s.City, err)
	mustHold(t, replay.City, replay.Schedule(events))
	replay.run(uint64(s.Tick() / 2))
	replay = replay.reloaded()
	replay.run(uint64(s.Tick() - replay.Tick()))
	if len(done) < 30 || len(s.Roads().Links) < len(place.Roads.Links)+30 || s.World().Hash() != replay.World().Hash() {
		t.Errorf("%d edits led to %d links from %d, or the hashes differ", len(done), len(s.Roads().Links), len(place.Roads.Links))
	}
}

func TestTheCheckFindsASiteOrAClosureThatIsOutOfStep(t *testing.T) {
	s := newWorksite(t, squareTown())
	w, site := s.World(), siteOf(s, "way/1")
	flats, _ := s.Find("way/1")
	site.Car[0] = 2
	ecs.TypeOf[travel.Site](w).Set(w, flats, site)
	if got := s.Check(); len(got) != 1 || !strings.Contains(got[0], "from where it joins link/2") {
		t.Errorf("the check finds %q", got)
	}
	ecs.SingletonOf[roads.ClosedLinks](w).Set(w, roads.ClosedLinks{Links: []roads.ClosedLink{{Link: 1, Car: 9}}, Next: 9})
	if got := s.Check(); len(got) != 1 || !strings.Contains(got[0], "routes are not found on") {
		t.Errorf("the check finds %q", got)
	}
}
