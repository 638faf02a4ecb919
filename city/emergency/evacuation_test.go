package emergency_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/chirps"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/emergency"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

func TestMoreWarningStrandsFewerAndTwoMinutesStrandsMost(t *testing.T) {
	before := villagers + 1
	for _, minutes := range []int32{2, 12, 24, 60} {
		e := outcome(t, atNight(t, village(hall{2500, 500, 2})), houses(), minutes)
		if e.Endangered != villagers || e.Stranded >= before || minutes == 2 && e.Stranded < villagers*9/10 {
			t.Errorf("%d minutes strand %d of %d, and less warning stranded %d", minutes, e.Stranded, e.Endangered, before)
		}
		if before = e.Stranded; (e.Minutes100 == nil) != (e.Stranded > 0) {
			t.Errorf("with %d stranded, minutes_100 is %v", e.Stranded, e.Minutes100)
		}
	}
	if before != 0 {
		t.Errorf("an hour strands %d", before)
	}
}

func TestMoreBusesStrandFewer(t *testing.T) {
	before := villagers + 1
	for _, buses := range []int32{0, 1, 2, 4} {
		e := outcome(t, atNight(t, village(hall{2500, 500, buses}), noneWalk, alert), houses(), 15)
		if e.Stranded >= before || e.NoBus != e.Stranded || buses == 4 && e.ByBus != e.Sheltered {
			t.Errorf("%d buses give %+v, and fewer stranded %d", buses, e, before)
		}
		before = e.Stranded
	}
}

func TestAShelterInTheZoneTakesNobodyInButStillSendsItsBuses(t *testing.T) {
	c := atNight(t, village(hall{1450, 500, 2}), noneWalk)
	if e := outcome(t, c, houses(), 60); e.ByBus != villagers || e.Sheltered != 0 {
		t.Errorf("got %+v", e)
	}
	pass(t, c, 80)
	requireOver(t, c)
}

func TestMoreRoomSheltersMoreAndEveryPlaceIsUsed(t *testing.T) {
	for _, places := range []int32{0, 30, 120} {
		c := atNight(t, village(hall{2500, places, 0}), allWalk)
		e := outcome(t, c, houses(), 60)
		// Those who leave by the west end are cut off from the hall.
		if want := min(int(places), villagers/2); e.Sheltered != want || e.LeftZone != villagers-want || int(shelter(c, 0).Occupants) != want {
			t.Errorf("%d places give %+v and %+v", places, e, shelter(c, 0))
		}
	}
}

func TestThoseWhoLeaveTheCityFromAShelterAreNotCountedBesideThoseWhoTakeTheirPlaces(t *testing.T) {
	const places = 10
	c := atNight(t, village(hall{2000, places, 0}), allWalk)
	flood(t, c, houses(), 60)
	pass(t, c, 15)
	gone := 0
	for _, e := range citytest.All[emergency.Evacuee](c.World()) {
		if citytest.Get[emergency.Evacuee](c.World(), e).Stage == emergency.Inside {
			citytest.Add(c.World(), e, citizens.Leaving{Died: true})
			gone++
		}
	}
	pass(t, c, 50)
	if e := latest(c); gone == 0 || e.Sheltered != places || shelter(c, 0).Occupants != places {
		t.Errorf("after %d have gone, %d places give %+v and %+v", gone, places, e, shelter(c, 0))
	}
}

func TestNobodyIsShelteredInAShelterThatASecondFloodHasStruck(t *testing.T) {
	c := atNight(t, village(hall{2500, 500, 0}), allWalk)
	before := outcome(t, c, houses(), 60)
	second := outcome(t, c, box(2400, -200, 2600, 200), 0)
	if first := c.Summary().Evacuations[0]; before.Sheltered == 0 || second.Stranded != before.Sheltered || first.Sheltered != 0 {
		t.Errorf("the first flood goes from %+v to %+v, and the second is %+v", before, first, second)
	}
}

func TestPeopleFillTheNearestSheltersFirstAndPassOverOneInTheZone(t *testing.T) {
	c := atNight(t, village(
		hall{3500, 500, 0}, hall{2100, 10, 0}, hall{1850, 500, 0}, hall{2200, 10, 0}, hall{2300, 10, 0}, hall{2400, 10, 0},
		hall{2600, 500, 0},
	), allWalk)
	outcome(t, c, houses(), 60)
	for i, want := range []int32{0, 10, 0, 10, 10, 10, 60} {
		if got := shelter(c, i).Occupants; got != want {
			t.Errorf("hall %d has %d occupants, want %d", i, got, want)
		}
	}
}

func TestAWalkTakesItsLengthAtThePaceOfTheSlowestAtHome(t *testing.T) {
	c := atNight(t, village(), allWalk, alert)
	outcome(t, c, houses(), 20)
	w, paces := c.World(), map[int64]int{}
	for _, f := range ecs.ReadsSingleton[emergency.Log](w).Get(w).Records[0].Fates {
		if f.From == metres(1400, 20) {
			const length = 20 + 450 + 1
			paces[(length*60+f.Took.Seconds()/2)/f.Took.Seconds()]++
		}
	}
	if paces[80] == 0 || paces[80]+paces[60]+paces[55] != villagers/10 || paces[80] == villagers/10 {
		t.Errorf("the paces, in metres a minute, are %v", paces)
	}
}

func TestAChildSetsOutWithItsFamily(t *testing.T) {
	c := atNight(t, village(), allWalk)
	outcome(t, c, houses(), 60)
	w, took := c.World(), map[town.ID]core.Duration{}
	for _, f := range ecs.ReadsSingleton[emergency.Log](w).Get(w).Records[0].Fates {
		took[f.Citizen] = f.Took
	}
	children := 0
	for _, e := range citytest.All[citizens.Resident](w) {
		if citytest.Get[citizens.Citizen](w, e).Years(c.Tick()) < 12 {
			children++
			head := citytest.List[citizens.Member](w, citytest.Get[citizens.Resident](w, e).Household)[0].Citizen
			if own, theirs := took[citytest.Get[core.Identity](w, e).ID], took[citytest.Get[core.Identity](w, head).ID]; own != theirs {
				t.Errorf("a child took %d ticks and its parent %d", own, theirs)
			}
		}
	}
	if children == 0 {
		t.Error("the village has no children")
	}
}

func TestTheStrandedHaveTheirReasons(t *testing.T) {
	remote := village()
	remote.Buildings = nil
	build(remote, 1500, 1500, town.UseResidential, villagers)
	deaf := func(r *core.Rules) { r.Emergency.HearAsleep = 600 }

	for reason, test := range map[string]struct {
		town   *town.Town
		change func(*core.Rules)
		rules  func(*core.Rules)
	}{
		"heard_too_late": {village(), deaf, allWalk},
		"too_far":        {village(), alert, allWalk},
		"no_bus":         {village(), alert, noneWalk},
		"no_route":       {remote, alert, allWalk},
	} {
		c := atNight(t, test.town, test.change, test.rules)
		e := outcome(t, c, box(500, -200, 2500, 2000), 1)
		rows := 0
		for row := range tableOf(c).Rows {
			if row[3].Text() == "stranded" && row[4].Empty() && row[5].Text() == reason {
				rows++
			}
		}
		if rows != villagers || e.Stranded != villagers || doing(c, citizens.Stranded) != villagers {
			t.Errorf("%d rows say %s, of %+v", rows, reason, e)
		}
		pass(t, c, 90)
		requireOver(t, c)
	}
}

func tableOf(c *city.City) table.Table {
	all := c.Tables()
	return all[slices.IndexFunc(all, func(t table.Table) bool { return t.Name == "evacuations" })]
}

func TestAHouseWhoseStreetIsOutsideTheZoneIsLeftByItsFrontPath(t *testing.T) {
	e := outcome(t, atNight(t, village(), allWalk, alert), box(1390, 10, 1410, 30), 1)
	if e.Endangered != villagers/10 || e.LeftZone != e.Endangered {
		t.Errorf("got %+v", e)
	}
}

func TestWithoutRoadsPeopleAndBusesGoStraight(t *testing.T) {
	place := village(hall{1500, 500, 3})
	place.Roads, place.Buildings[10].Centre = town.Roads{}, metres(1500, 600)
	c := atNight(t, place)
	if e := outcome(t, c, houses(), 60); e.Stranded != 0 || e.Sheltered < villagers/2 || e.ByBus == 0 {
		t.Errorf("got %+v", e)
	}
	pass(t, c, 90)
	requireOver(t, c)
}

func TestAfterTheAllClearEveryoneGoesHome(t *testing.T) {
	c := atNight(t, village(hall{2500, 50, 1}))
	if e := outcome(t, c, houses(), 20); e.Sheltered == 0 || e.LeftZone == 0 || e.Stranded == 0 {
		t.Fatalf("not every outcome occurs: %+v", e)
	}
	before := latest(c)
	pass(t, c, 90)
	requireOver(t, c)
	if n := len(inside(c, houses())); n != villagers {
		t.Errorf("%d of %d are back", n, villagers)
	}
	if after := latest(c); after.State != "over" || after.Sheltered != before.Sheltered || after.Stranded != before.Stranded {
		t.Errorf("the figures were %+v and are %+v", before, after)
	}
	var feed string
	for _, e := range citytest.All[chirps.Chirp](c.World()) {
		feed += citytest.Get[chirps.Chirp](c.World(), e).Text + "\n"
	}
	if !strings.Contains(feed, "flood") {
		t.Errorf("nobody mentions the flood:\n%s", feed)
	}
}

func TestPeopleWalkHomeFromAShelterThatNoRoadReachesHoweverFarItIs(t *testing.T) {
	place := village(hall{4000, 500, 0})
	for i := 20; i < len(place.Roads.Links); i++ {
		place.Roads.Links[i].Access, place.Roads.Links[i].Class = town.Walk, town.Footpath
	}
	c := atNight(t, place, allWalk, alert)
	if outcome(t, c, houses(), 50); shelter(c, 0).Occupants == 0 {
		t.Fatal("nobody has reached the hall")
	}
	if pass(t, c, 110); len(inside(c, houses())) != villagers {
		t.Errorf("%d of %d are back", len(inside(c, houses())), villagers)
	}
}

func TestABusIsAVehicleThatKeepsToTheRoadAndItsSeats(t *testing.T) {
	c := atNight(t, village(hall{2500, 500, 1}), noneWalk, alert, func(r *core.Rules) { r.Emergency.BusSeats = 7 })
	flood(t, c, houses(), 30)
	w, places, most := c.World(), map[town.Point]bool{}, 0
	for range 30 {
		pass(t, c, 1)
		for _, e := range citytest.All[emergency.Bus](w, ecs.With[objects.Vehicle]()) {
			at, _ := travel.NewPlanner(w).Position(w, citytest.Get[travel.Whereabouts](w, e))
			if at.Y != 0 && at.X%100_00 != 0 {
				t.Errorf("the bus is at %v, on neither the street nor a drive", at)
			}
			places[at], most = true, max(most, len(citytest.List[emergency.Rider](w, e)))
		}
	}
	if len(places) < 10 || most != 7 {
		t.Errorf("the bus was seen in %d places, with at most %d riders", len(places), most)
	}
}

func TestTheDispatcherBacksOffFromARequestThatNoBusCanReachInTime(t *testing.T) {
	c := atNight(t, village(hall{4000, 500, 1}), noneWalk, alert, func(r *core.Rules) { r.Emergency.BoardingSeconds = 3600 })
	flood(t, c, houses(), 30)
	pass(t, c, 12)
	w, needs, offers := c.World(), 0, 0
	for _, e := range citytest.All[emergency.Request](w) {
		// It has tried at once, and then after waits of 1, 2 and 4 minutes.
		switch r := citytest.Get[emergency.Request](w, e); {
		case r.Reversed && citytest.Get[emergency.EmergencyShelter](w, r.Place).TargetRequest == e:
			offers++
		case r.Failures == 4 && citytest.Has[objects.Building](w, r.Place):
			needs++
		default:
			t.Errorf("a request is %+v", r)
		}
	}
	if needs != 10 || offers != 1 {
		t.Errorf("there are %d requests and %d reversed ones", needs, offers)
	}
}

func TestOverlappingDisastersEachCountTheirOwnAndTheLastSendsPeopleHome(t *testing.T) {
	c := atNight(t, village(hall{2200, 500, 1}, hall{3500, 500, 1}), allWalk, alert)
	flood(t, c, houses(), 30)
	pass(t, c, 20)
	if n := shelter(c, 0).Occupants; n != villagers/2 {
		t.Fatalf("the near hall has %d occupants", n)
	}
	must(t, c.StartDisaster(emergency.Disaster{
		Kind: "fire", Zone: box(1500, -200, 2400, 200), Warning: core.Minutes(20), Duration: core.Minutes(100),
	}))
	pass(t, c, 80)
	if e := latest(c); e.Endangered != villagers/2 || e.Sheltered != e.Endangered || shelter(c, 0).Occupants != 0 {
		t.Errorf("the fire gives %+v", e)
	}
	if flood := c.Summary().Evacuations[0]; flood.State != "over" || shelter(c, 1).Occupants != villagers/2 {
		t.Errorf("the flood is %s, and the far hall has %+v", flood.State, shelter(c, 1))
	}
	pass(t, c, 70)
	requireOver(t, c)
}

func TestNobodyFleesIntoAZoneThatTheyAreNotIn(t *testing.T) {
	c := atNight(t, village(), allWalk, alert)
	flood(t, c, box(1950, -200, 2100, 200), 60)
	flood(t, c, houses(), 60)
	for range 25 {
		if pass(t, c, 1); len(inside(c, box(1951, -200, 4000, 200))) > 0 {
			t.Fatal("someone has gone east")
		}
	}
	if e := latest(c); e.LeftZone != villagers {
		t.Errorf("got %+v", e)
	}
}

func TestThoseWhoLoseTheirShelterGoToAnother(t *testing.T) {
	const east = villagers / 2
	lonLat := town.NewProjection(town.LonLat{}).Unproject
	for name, test := range map[string]struct {
		edit      city.Edit
		near, far int32
	}{
		"closed":          {city.Edit{Action: city.Close}, 0, east},
		"demolished":      {city.Edit{Action: city.Demolish}, 0, east},
		"shrunk":          {city.Edit{Action: city.Resize, Capacity: 30}, 30, east - 30},
		"moved":           {city.Edit{Action: city.Move, At: lonLat(metres(2400, 40))}, east, 0},
		"moved into zone": {city.Edit{Action: city.Move, At: lonLat(metres(1500, -40))}, 0, east},
	} {
		for _, minutes := range []int32{6, 20} { // on the way, and inside
			c := atNight(t, village(hall{2200, 500, 0}, hall{3500, 500, 0}), allWalk, alert)
			flood(t, c, houses(), 30)
			pass(t, c, minutes)
			test.edit.Target = hallID(0).String()
			_, err := c.Edit(test.edit)
			must(t, err)
			pass(t, c, 40)
			if near, far := shelter(c, 0).Occupants, shelter(c, 1).Occupants; near != test.near || far != test.far {
				t.Errorf("%s after %d minutes: the halls have %d and %d", name, minutes, near, far)
			}
		}
	}
}

func TestABusWhoseShelterClosesStillTakesItsRidersToSafety(t *testing.T) {
	c := atNight(t, village(hall{2200, 500, 1}, hall{3500, 500, 0}), noneWalk, alert, func(r *core.Rules) { r.Emergency.BusSeats = 20 })
	flood(t, c, box(1850, -200, 1950, 200), 30)
	pass(t, c, 2)
	if riders := doing(c, citizens.Evacuating); riders != 20 {
		t.Fatalf("the bus has %d riders", riders)
	}
	_, err := c.Edit(city.Edit{Action: city.Demolish, Target: hallID(0).String()})
	must(t, err)
	if pass(t, c, 15); shelter(c, 1).Occupants != 20 || len(citytest.All[emergency.Bus](c.World())) != 0 {
		t.Errorf("the other hall has %+v", shelter(c, 1))
	}
}

func TestAPreviewOfClosingAShelterMovesNobody(t *testing.T) {
	c := atNight(t, village(hall{2200, 500, 1}), allWalk, alert)
	flood(t, c, houses(), 30)
	pass(t, c, 5)
	must(t, c.Preview(city.Edit{Action: city.Demolish, Target: hallID(0).String()}))
	if pass(t, c, 15); shelter(c, 0).Occupants != villagers/2 {
		t.Errorf("the hall has %+v", shelter(c, 0))
	}
}

func TestThoseWhoDieAtAnyStageFreeTheirPlacesAndSeatsAndAreStillCounted(t *testing.T) {
	c := atNight(t, village(hall{2200, 60, 1}), func(r *core.Rules) { r.Emergency.CannotWalk = 50 })
	flood(t, c, houses(), 30)
	w := c.World()
	for range 35 {
		pass(t, c, 1)
		seen := map[emergency.Stage]bool{}
		for _, e := range citytest.All[emergency.Evacuee](w) {
			if stage := citytest.Get[emergency.Evacuee](w, e).Stage; !seen[stage] {
				seen[stage] = true
				citytest.Add(w, e, citizens.Leaving{Died: true})
			}
		}
	}
	if e := latest(c); e.Endangered != villagers || e.InZone != 0 || c.Summary().Citizens > villagers-70 {
		t.Errorf("got %+v, with %d citizens left", e, c.Summary().Citizens)
	}
}

func TestTheSummaryHasAListEvenWithNoDisaster(t *testing.T) {
	text, err := json.Marshal(citytest.City(t, village()).Summary())
	if must(t, err); !strings.Contains(string(text), `"evacuations":[]`) {
		t.Errorf("got %s", text)
	}
}

func TestADisasterThatMakesNoSenseIsRefused(t *testing.T) {
	c := citytest.City(t, village())
	before := c.World().Hash()
	for want, d := range map[string]emergency.Disaster{
		"needs a kind":     {Zone: houses(), Duration: 1},
		"after its impact": {Kind: "flood", Zone: houses(), Warning: -1, Duration: 1},
		"last for some":    {Kind: "flood", Zone: houses()},
		"needs a zone":     {Kind: "flood", Duration: 1},
		"has 2 corners":    {Kind: "flood", Zone: [][]town.Point{houses()[0][:2]}, Duration: 1},
		"from the town":    {Kind: "flood", Zone: box(0, 0, 9_000_000, 1), Duration: 1},
	} {
		if err := c.StartDisaster(d); err == nil || !strings.Contains(err.Error(), want) || c.World().Hash() != before {
			t.Errorf("got %v, want an error with %q and no change", err, want)
		}
	}
	for range 64 {
		flood(t, c, houses(), 0)
	}
	if err := c.StartDisaster(emergency.Disaster{Kind: "flood", Zone: houses(), Duration: 1}); err == nil {
		t.Error("a 65th disaster was started")
	}
	if pass(t, c, 1); latest(c).Stranded != villagers {
		t.Errorf("with no warning, got %+v", latest(c))
	}
}
