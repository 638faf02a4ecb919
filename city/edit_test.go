package city_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/chirps"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/emergency"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/allot"
	"github.com/borough/borough/town"
)

// plotTown is a street along y = 0, from x = 0 to 1,000 m, with buildings to its north and free ground to its south.
func plotTown() *town.Town {
	t := &town.Town{
		Projection: town.NewProjection(town.LonLat{Lon: 9_5000000, Lat: 47_1000000}), Districts: []town.District{{Name: "Centre"}},
		Roads: town.Roads{
			Junctions: []town.Point{{}, {X: 1000_00}}, Names: []string{"", "High Street"},
			Links: []town.Link{{To: 1, Length: 1000_00, Name: 1, Speed: 30, Class: town.Street, Access: town.Walk | town.DriveForward | town.DriveBackward}},
		},
	}
	add := func(name string, use town.Use, residents int32) town.Facility {
		n := int32(len(t.Buildings))
		box := geom.At(town.Point{X: (n + 1) * 100_00, Y: 30_00}).Grow(10_00)
		t.Buildings = append(t.Buildings, town.Building{
			ID: town.NewID(town.KindWay, int64(n+1)), Name: name, Use: use, Levels: 1, Centre: box.Centre(), Residents: residents, Beds: 2 * residents,
			Outline: [][]town.Point{{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}},
		})
		return town.Facility{ID: t.Buildings[n].ID, Name: name, Building: n, Capacity: 100}
	}
	add("Flats", town.UseResidential, 150) // way/1
	add("Flats", town.UseResidential, 150)
	school := town.School{Facility: add("Schule Süd", town.UseSchool, 0), Level: 1} // way/3
	school.Aliases = []town.ID{add("Schule Süd", town.UseSchool, 0).ID, town.NewID(town.KindNode, 77)}
	t.Schools = []town.School{school}
	t.Workplaces = []town.Workplace{allot.SchoolWorkplace(school, town.DefaultRules()), {Facility: add("Mill", town.UseIndustrial, 0), Level: 1}} // way/5
	hall := add("Hall", town.UseShelter, 0)                                                                                                       // way/6
	hall.ID = town.NewID(town.KindBuilt, 41)
	t.Shelters = []town.Shelter{{Facility: hall, Buses: 1}}
	return t
}

// metres returns the position that is so far east and north of the plot town's origin.
func metres(x, y int32) town.LonLat {
	return plotTown().Projection.Unproject(town.Point{X: x * 100, Y: y * 100})
}

func plotCity(t *testing.T) *city.City {
	t.Helper()
	c := citytest.City(t, plotTown())
	citytest.RunTo(t, c, 1, 10, 0)
	return c
}

func mustHold(t *testing.T, c *city.City, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if breaches := c.Check(); len(breaches) > 0 {
		t.Fatalf("at %v, %d breaches: %q", c.Tick(), len(breaches), breaches[:min(3, len(breaches))])
	}
}

func mustEdit(t *testing.T, c *city.City, edit city.Edit) ecs.Entity {
	t.Helper()
	e, err := c.Edit(edit)
	mustHold(t, c, err)
	return e
}

func mustSay(t *testing.T, err error, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}

func allTables(c *city.City) string {
	var out strings.Builder
	for _, of := range c.Tables() {
		for row := range of.Rows {
			fmt.Fprintln(&out, of.Name, row)
		}
	}
	return out.String()
}

func tagged[T any](c *city.City) int { return c.World().Query(ecs.With[T]()).Count(c.World()) }

func chirped(c *city.City, sender string) bool {
	return slices.ContainsFunc(citytest.All[chirps.Chirp](c.World()), func(e ecs.Entity) bool {
		return citytest.Get[chirps.Chirp](c.World(), e).Sender.String() == sender
	})
}

var moveSchool = city.Edit{Action: city.Move, Target: "Schule Süd", At: metres(900, -30)}

func TestAPreviewStandsInForABuildingAndItsPartsWhilePausedAndCancelRestoresThem(t *testing.T) {
	c := plotCity(t)
	w, tick, entities := c.World(), c.Tick(), c.World().Len()
	original, _ := c.Find("way/3")
	mustHold(t, c, c.Preview(moveSchool))
	_, shown, _ := c.Previewed()
	// The school has a playground, and that a swing and a bench.
	if tagged[core.Temp](c) != 4 || tagged[core.Hidden](c) != 4 || citytest.Get[core.Temp](w, shown).Original != original {
		t.Errorf("%d copies and %d hidden, want 4 of each", tagged[core.Temp](c), tagged[core.Hidden](c))
	}
	mustHold(t, c, c.Cancel())
	if tagged[core.Temp](c)+tagged[core.Hidden](c) != 0 || w.Len() != entities || c.Tick() != tick {
		t.Errorf("cancelling left %d copies and %d hidden, at %v", tagged[core.Temp](c), tagged[core.Hidden](c), c.Tick())
	}
	_, err := c.Apply()
	mustSay(t, err, "no preview")
}

func TestDraggingMovesTheSameCopyAndObserversSeeOnlyThat(t *testing.T) {
	c := plotCity(t)
	w, seen := c.World(), 0
	w.AddSystem("observer", core.Publish, ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
		redrawn := s.Query(ecs.With[core.BatchesUpdated]())
		return s.Single(func(t *ecs.Task) { seen = redrawn.Count(t) })
	}))
	mustHold(t, c, c.Preview(moveSchool))
	_, before, _ := c.Previewed()
	dragged := moveSchool
	dragged.At = metres(500, -30)
	mustHold(t, c, c.Preview(dragged))
	edit, after, _ := c.Previewed()
	at := citytest.Get[objects.Object](w, after).Position
	if after != before || edit != dragged || at != c.Place().Projection.Project(dragged.At) || seen != 4 {
		t.Errorf("the copy %v became %v at %v, and %d objects were redrawn", before, after, at, seen)
	}
}

func TestACancelledPreviewChangesNoTableHoweverLongItStood(t *testing.T) {
	// Children who lose their parents leave one tick after them, so a preview that hurried the city along would show.
	trouble := func(c *city.City) {
		for _, e := range citytest.All[citizens.Resident](c.World()) {
			if person := citytest.Get[citizens.Citizen](c.World(), e); !person.Dependant && person.Born%3 == 0 {
				citytest.Add(c.World(), e, citizens.Leaving{Died: true})
			}
		}
		flats := [][]town.Point{{{Y: -100_00}, {X: 250_00, Y: -100_00}, {X: 250_00, Y: 100_00}, {Y: 100_00}}}
		mustHold(t, c, c.StartDisaster(emergency.Disaster{Kind: "flood", Zone: flats, Warning: core.Minutes(30), Duration: core.Minutes(60)}))
	}
	untouched := plotCity(t)
	trouble(untouched)
	citytest.RunTo(t, untouched, 1, 18, 0)
	for _, edit := range []city.Edit{
		moveSchool, {Action: city.Demolish, Target: "way/1"}, {Action: city.Resize, Target: "Hall", Capacity: 1},
		{Action: city.Build, Use: town.UseSchool, Capacity: 50, Level: 2, At: metres(200, -30)},
	} {
		c := plotCity(t)
		trouble(c)
		mustHold(t, c, c.Preview(edit))
		citytest.RunTo(t, c, 1, 17, 30)
		mustHold(t, c, c.Cancel())
		if citytest.RunTo(t, c, 1, 18, 0); allTables(c) != allTables(untouched) {
			t.Errorf("a cancelled %s changed the tables", edit.Action)
		}
	}
}

func TestAPreviewSurvivesASave(t *testing.T) {
	c := plotCity(t)
	mustHold(t, c, c.Preview(moveSchool))
	path, _ := savedBytes(t, c)
	loaded := opened(t, path, city.Options{})
	for _, each := range []*city.City{c, loaded} {
		_, err := each.Apply()
		mustHold(t, each, err)
	}
	if got, want := advance(t, loaded, 1000), advance(t, c, 1000); got != want {
		t.Errorf("the loaded city has the hash %s, want %s", got, want)
	}
}

func TestAPreviewOutlastsAnotherEditButNotItsOriginal(t *testing.T) {
	var warnings []string
	c, err := city.New(plotTown(), core.DefaultRules(), 1, city.Options{Checked: true, Warn: func(m string) { warnings = append(warnings, m) }})
	mustHold(t, c, cmp.Or(err, c.Preview(moveSchool)))
	defer c.Close()
	mustEdit(t, c, city.Edit{Action: city.Demolish, Target: "Mill"})
	if edit, _, _ := c.Previewed(); edit != moveSchool {
		t.Errorf("after an edit elsewhere the preview is %+v", edit)
	}
	mustEdit(t, c, city.Edit{Action: city.Build, At: moveSchool.At})
	if _, _, ok := c.Previewed(); ok || len(warnings) != 1 {
		t.Errorf("with its ground taken the preview stands: %v, and the warnings are %q", ok, warnings)
	}
	mustHold(t, c, c.Preview(city.Edit{Action: city.Resize, Target: "Hall"}))
	hall, _ := c.Find("Hall")
	citytest.Add(c.World(), hall, core.Deleted{})
	mustHold(t, c, c.Run(1))
	if _, _, ok := c.Previewed(); ok || tagged[core.Temp](c) > 0 {
		t.Error("a preview outlived its original")
	}
}

func TestAnEditThatCannotStandIsRefusedWithTheReasonAndChangesNothing(t *testing.T) {
	c := plotCity(t)
	mustEdit(t, c, city.Edit{Action: city.Build, Name: "Shed", At: metres(100, -50)})
	mustEdit(t, c, city.Edit{Action: city.Move, Target: "Mill", At: metres(800, -50)})
	hash := c.Summary().Hash
	here := metres(0, 30)
	for want, at := range map[string]town.LonLat{
		"on a road, High Street":               metres(50, 7),
		"on another building, way/1 (Flats)":   metres(110, 40),
		"on another building, built/42 (Shed)": metres(100, -55),
		"on another building, way/5 (Mill)":    metres(800, -55),
		"unreachable":                          metres(500, -1500),
		"out of the town, over 2000 m":         metres(500, -3000),
		"the town is around lon = 9.5":         {Lon: -170_0000000, Lat: -80_0000000},
		"seem swapped":                         {Lon: here.Lat, Lat: here.Lon},
	} {
		mustSay(t, c.Preview(city.Edit{Action: city.Build, At: at}), want)
		mustSay(t, c.Preview(city.Edit{Action: city.Move, Target: "Hall", At: at}), want)
	}
	if c.Summary().Hash != hash {
		t.Error("a refusal changed the city")
	}
	mustEdit(t, c, city.Edit{Action: city.Build, At: metres(500, 30)})                // where the mill was
	mustEdit(t, c, city.Edit{Action: city.Move, Target: "Hall", At: metres(605, 30)}) // onto its own ground
}

func TestTargetsAreIDsAliasesOrNamesOfOneThing(t *testing.T) {
	c := plotCity(t)
	for target, want := range map[string]string{
		"way/3": "way/3", "node/77": "way/3", "Schule Süd": "way/3", " schule  su\u0308d": "way/3", "way/4": "way/4", "built/41": "way/6",
	} {
		if e, err := c.Find(target); err != nil || citytest.Get[core.Identity](c.World(), e).ID.String() != want {
			t.Errorf("%q is %v (%v), want %s", target, citytest.Get[core.Identity](c.World(), e), err, want)
		}
	}
	for target, want := range map[string]string{
		"Flats":     `several things; give the id of one: way/1 (home "Flats"), way/2 (home "Flats")`,
		"Shule Sud": `nothing; the nearest are way/3 (school "Schule Süd")`,
		"node/5":    `way/5 (workplace "Mill")`,
		"":          "empty",
	} {
		_, err := c.Find(target)
		mustSay(t, err, want)
	}
}

func TestDemolishingASchoolLeavesItsPupilsAliveAndFreeOfItAtOnce(t *testing.T) {
	c := plotCity(t)
	w, before := c.World(), c.Summary()
	pupils := slices.Clone(citytest.List[schools.Enrolment](w, citytest.All[schools.School](w, ecs.With[core.Facility]())[0]))
	mustEdit(t, c, city.Edit{Action: city.Demolish, Target: "node/77"})
	for _, p := range pupils {
		if !w.Alive(p.Citizen) || citytest.Has[schools.Student](w, p.Citizen) {
			t.Fatalf("%v is dead or still a student", p.Citizen)
		}
	}
	after := c.Summary()
	if len(pupils) == 0 || after.Schools != 0 || after.Workplaces != 1 || after.Buildings != 5 || after.Citizens != before.Citizens {
		t.Errorf("%d pupils, and then %+v", len(pupils), after)
	}
	if mustHold(t, c, c.Run(1)); !chirped(c, "way/3") {
		t.Error("nobody chirped about it")
	}
}

func TestClosingASchoolOrItsWorkplaceClosesBothAndKeepsTheBuilding(t *testing.T) {
	for _, edit := range []city.Edit{{Target: "Schule Süd"}, {Target: "way/3", Part: "workplace"}, {Target: "way/4"}, {Target: "node/77"}} {
		c := citytest.City(t, plotTown())
		edit.Action = city.Close
		mustEdit(t, c, edit)
		if s := c.Summary(); s.Schools != 0 || s.Workplaces != 1 || s.Buildings != 6 {
			t.Errorf("closing %+v left %+v", edit, s)
		}
		_, err := c.Edit(edit)
		mustSay(t, err, edit.Target)
	}
}

func TestATargetThatIsBothSchoolAndShelterWarnsUnlessThePartIsGiven(t *testing.T) {
	both := plotTown()
	both.Shelters[0].Facility = both.Schools[0].Facility
	var warnings []string
	c, err := city.New(both, core.DefaultRules(), 1, city.Options{Warn: func(m string) { warnings = append(warnings, m) }})
	mustHold(t, c, err)
	defer c.Close()
	mustEdit(t, c, city.Edit{Action: city.Resize, Target: "way/3", Capacity: 11})
	mustEdit(t, c, city.Edit{Action: city.Resize, Target: "way/3", Part: "shelter", Capacity: 22})
	seats, places := tableRows(t, c, "schools")[0]["capacity"].Number(), tableRows(t, c, "shelters")[0]["capacity"].Number()
	if seats != 11 || places != 22 || len(warnings) != 1 || !strings.Contains(warnings[0], "a school and a shelter, and the school is resized") {
		t.Errorf("%d seats and %d places, with the warnings %q", seats, places, warnings)
	}
	mustEdit(t, c, city.Edit{Action: city.Close, Target: "way/3", Part: "school"})
	if s := c.Summary(); s.Schools != 0 || s.Shelters != 1 {
		t.Errorf("closing the school left %+v", s)
	}
}

func TestMovingTakesPartsFacilitiesAndPeopleAlong(t *testing.T) {
	c := plotCity(t)
	w := c.World()
	pupil := citytest.List[schools.Enrolment](w, citytest.All[schools.School](w, ecs.With[core.Facility]())[0])[0].Citizen
	before := citytest.Get[schools.Student](w, pupil).Journey.Out
	e := mustEdit(t, c, moveSchool)
	at := c.Place().Projection.Project(moveSchool.At)
	yard := citytest.Get[objects.Object](w, citytest.List[objects.SubObject](w, e)[0].Part).Position
	if citytest.Get[travel.Whereabouts](w, pupil).To != at || yard.Distance(at) > 15_00 || tagged[core.Hidden](c) > 0 ||
		!geom.Contains(objects.Rings(citytest.List[objects.Corner](w, e)), at) || citytest.Get[schools.Student](w, pupil).Journey.Out <= before {
		t.Errorf("the school is at %v, its yard at %v and its pupil %+v", at, yard, citytest.Get[travel.Whereabouts](w, pupil))
	}
}

func TestResizingTurnsOutThoseWhoNoLongerFit(t *testing.T) {
	c := plotCity(t)
	w, inTown := c.World(), ecs.With[core.Facility]()
	for target, capacity := range map[string]int32{"Schule Süd": 5, "Mill": 0, "way/1": 10, "way/6": 7} {
		mustEdit(t, c, city.Edit{Action: city.Resize, Target: target, Capacity: capacity})
	}
	jobs := int32(0)
	for _, e := range citytest.All[work.Workplace](w, inTown) {
		jobs += citytest.Get[work.Workplace](w, e).MaxWorkers
	}
	s, places := c.Summary(), citytest.Get[emergency.Shelter](w, citytest.All[emergency.Shelter](w)[0]).Capacity
	if s.Students-s.StudentsOutside != 5 || s.Homeless < 130 || jobs != allot.Staff(5, town.DefaultRules()) || places != 7 {
		t.Errorf("%d jobs and %d places in %+v", jobs, places, s)
	}
}

func TestWhatIsBuiltGetsAnIDNeverUsedBeforeAndIsUsed(t *testing.T) {
	c := plotCity(t)
	w := c.World()
	mustEdit(t, c, city.Edit{Action: city.Build, At: metres(50, -30)})
	mustEdit(t, c, city.Edit{Action: city.Demolish, Target: "built/42"})
	mustEdit(t, c, city.Edit{Action: city.Close, Target: "way/3"})
	e := mustEdit(t, c, city.Edit{Action: city.Build, Use: town.UseSchool, Name: "New", Capacity: 60, Level: 1, At: metres(50, -30)})
	citytest.RunTo(t, c, 1, 18, 0)
	if rows := tableRows(t, c, "schools"); len(rows) != 1 || rows[0]["id"].Text() != "built/43" || rows[0]["students"].Number() == 0 ||
		len(citytest.List[objects.Tenant](w, e)) != 2 || !chirped(c, "built/43") {
		t.Errorf("the schools are %v", rows)
	}
}

func TestEachCheckOfPreviewsAndHidingCanFail(t *testing.T) {
	c := plotCity(t)
	mustHold(t, c, c.Preview(moveSchool))
	w := c.World()
	_, shown, _ := c.Previewed()
	original, _ := c.Find("way/3")
	mill, _ := c.Find("Mill")
	yard := func(of ecs.Entity) ecs.Entity { return citytest.List[objects.SubObject](w, of)[0].Part }
	hidden := ecs.TypeOf[core.Hidden](w)
	var sound save.Snapshot
	mustHold(t, c, sound.Take(w))
	for want, cause := range map[string]func(){
		"which is nothing real":      func() { w.Destroy(original) },
		"which is not hidden":        func() { hidden.Remove(w, original) },
		"has more than one preview":  func() { w.Clone(shown) },
		"can be travelled to":        func() { citytest.Add(w, shown, travel.Site{}) },
		"is real":                    func() { ecs.TypeOf[core.Temp](w).Remove(w, yard(shown)) },
		"no preview stands in":       func() { hidden.Add(w, mill, core.Hidden{}) },
		"is shown, and its owner":    func() { hidden.Remove(w, yard(original)) },
		"is hidden, and its owner":   func() { hidden.Add(w, yard(mill), core.Hidden{}) },
		"is not where its building":  func() { citytest.Add(w, mill, travel.Site{}) },
		"is not listed by its owner": func() { ecs.BufferOf[objects.SubObject](w).Set(w, shown) },
	} {
		if cause(); !strings.Contains(strings.Join(c.Check(), "\n"), want) {
			t.Errorf("no breach says %q among %q", want, c.Check())
		}
		mustHold(t, c, sound.Restore(w))
	}
}

// BenchmarkPreview drags a house about open ground, and then runs a step of the city with that preview and without.
func BenchmarkPreview(b *testing.B) {
	of := citytest.Town(b, 1_100_000)
	c, err := city.New(of, core.DefaultRules(), 1, city.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer c.Close()
	edit := city.Edit{Action: city.Move, Target: of.Buildings[0].ID.String()}
	var free []town.LonLat
	for i := 0; len(free) < 100; i++ {
		if edit.At = of.Projection.Unproject(geom.Polar(of.Buildings[i].Centre, 30_00, 0)); c.Preview(edit) == nil {
			free = append(free, edit.At)
		}
	}
	b.Run("drag", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			if edit.At = free[i%len(free)]; c.Preview(edit) != nil {
				b.Fatal("refused")
			}
		}
		b.ReportMetric(float64(len(of.Buildings)), "buildings")
	})
	for _, state := range []string{"standing", "cancelled"} {
		// The median leaves out the few ticks in which people live.
		b.Run("tick/"+state, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				if err := c.Run(1); err != nil {
					b.Fatal(err)
				}
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2]), "median-ns/op")
		})
		if err := c.Cancel(); err != nil {
			b.Fatal(err)
		}
	}
}
