package outings_test

import (
	"slices"
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/city/outings"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

type row = citytest.Row

func where(rows []row, column string, texts ...string) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !slices.Contains(texts, r[column].Text()) })
}

func by(rows []row, column string) map[string][]row {
	groups := map[string][]row{}
	for _, r := range rows {
		groups[r[column].Text()] = append(groups[r[column].Text()], r)
	}
	return groups
}

func between(t *testing.T, what string, got, least, most float64) {
	t.Helper()
	if got < least || got > most {
		t.Errorf("%s: got %.2f, want %v to %v", what, got, least, most)
	}
}

func TestADayOfTheDefaults(t *testing.T) {
	c := citytest.City(t, citytest.Town(t, 4000))
	for hour := int32(6); hour <= 24; hour += 3 {
		citytest.RunTo(t, c, 1, hour, 0)
	}
	people := by(citytest.Rows(c, "citizens"), "id")
	trips := slices.DeleteFunc(citytest.Rows(c, "trips"), func(r row) bool {
		p := people[r["citizen"].Text()]
		return p == nil || p[0]["home"].Text() == "outside"
	})
	days, residents := by(trips, "citizen"), float64(c.Summary().Citizens)
	age := func(id string) int64 { return people[id][0]["age"].Number() }
	household := func(r row) string { return people[r["citizen"].Text()][0]["household"].Text() }

	t.Run("has the trips of a travel survey", func(t *testing.T) {
		between(t, "trips a resident", float64(len(trips))/residents, 2.7, 3.4)
		between(t, "the share who leave home", 100*float64(len(days))/residents, 80, 90)
		between(t, "outings for 100", 100*float64(len(where(trips, "purpose", "going_to_shop", "going_to_leisure", "going_to_visit")))/residents, 84, 96)
		var hours [24]float64
		for _, r := range trips {
			hours[r["departed"].Number()/3600] += 100 / float64(len(trips))
		}
		midday := (hours[10] + hours[11] + hours[12] + hours[13]) / 4
		between(t, "an hour of midday", midday, 4, 7)
		between(t, "the morning's peak", hours[7], 1.5*midday, 16)
		between(t, "the afternoon's", hours[16], 1.5*midday, 16)
	})
	t.Run("each trip starts where the last ended, and a tour keeps its car or bicycle", func(t *testing.T) {
		chained := 0
		for id, day := range days {
			carAt := people[id][0]["home"].Text()
			if day[0]["mode"].Text() == "car" { // after a night shift
				carAt = day[0]["origin"].Text()
			}
			for i, r := range day {
				if i > 0 && r["origin"] != day[i-1]["destination"] {
					t.Fatalf("%v follows %v", r, day[i-1])
				}
				if i > 0 && day[i-1]["purpose"].Text() != "going_home" && (r["mode"].Text() == "cycle") != (day[i-1]["mode"].Text() == "cycle") {
					t.Errorf("%v follows %v", r, day[i-1])
				}
				if r["mode"].Text() == "car" {
					if r["origin"].Text() != carAt || age(id) < 18 {
						t.Errorf("aged %d, with the car at %s: %v", age(id), carAt, r)
					}
					carAt = r["destination"].Text()
				}
				if r["origin"] == people[id][0]["workplace"] && r["purpose"].Text() != "going_home" {
					chained++
				}
			}
		}
		between(t, "stops from work, for 100 residents", 100*float64(chained)/residents, 4, 20)
	})
	t.Run("no household has more drivers than cars", func(t *testing.T) {
		w, drivers := c.World(), map[string]int{}
		for _, day := range by(where(trips, "mode", "car"), "citizen") {
			if day[0]["departed"].Number() > 5*3600 {
				drivers[household(day[0])]++
			}
		}
		for _, e := range citytest.All[citizens.Household](w) {
			head := core.NewEnv(w).ID(w, citytest.List[citizens.Member](w, e)[0].Citizen).String()
			if cars := int(citytest.Get[citizens.Cars](w, e).Count); drivers[head] > cars {
				t.Errorf("%d of the household of %s drive, and it has %d cars", drivers[head], head, cars)
			}
		}
	})
	t.Run("a young child goes out with a grown-up, and is driven to school by one", func(t *testing.T) {
		grownUps := map[[2]string]bool{}
		for _, r := range trips {
			if age(r["citizen"].Text()) >= 16 {
				grownUps[[2]string{household(r), r["destination"].Text()}] = true
			}
		}
		young := slices.DeleteFunc(slices.Clone(trips), func(r row) bool { return age(r["citizen"].Text()) >= 10 })
		driven := where(where(young, "purpose", "going_to_school"), "mode", "passenger")
		for _, r := range slices.Concat(driven, where(young, "purpose", "going_to_shop", "going_to_leisure", "going_to_visit")) {
			if !grownUps[[2]string{household(r), r["destination"].Text()}] {
				t.Errorf("nobody goes with %v", r)
			}
		}
		if len(driven) < 5 || len(where(trips, "purpose", "escorting")) <= len(driven) {
			t.Errorf("%d are driven, and %d trips escort", len(driven), len(where(trips, "purpose", "escorting")))
		}
	})
	t.Run("shopping goes to the town's shops", func(t *testing.T) {
		shops := by(where(citytest.Rows(c, "venues"), "kind", "shop"), "place")
		for _, r := range where(trips, "purpose", "going_to_shop") {
			if shops[r["destination"].Text()] == nil {
				t.Fatalf("got %v", r)
			}
		}
	})
}

// street runs 4 km east from a block of homes, over a bridge from 1,000 to 2,000 m. It has equal shops at 600 m and at 3 km.
func street() *town.Town {
	building := func(n int64, name string, x, residents int32) town.Building {
		at := town.Point{X: x * 100, Y: 10_00}
		return town.Building{
			ID: town.NewID(town.KindBuilding, n), Name: name, Centre: at, Residents: residents, Beds: residents,
			Outline: [][]town.Point{{{X: at.X - 100, Y: 9_00}, {X: at.X + 100, Y: 9_00}, {X: at.X, Y: 11_00}}},
		}
	}
	t := &town.Town{
		Buildings: []town.Building{building(1, "Homes", 0, 600), building(2, "Near", 600, 0), building(3, "Far", 3000, 0)},
		Roads:     town.Roads{Junctions: []town.Point{{}, {X: 1000_00}, {X: 2000_00}, {X: 4000_00}}, Names: []string{"", "Bridge"}},
	}
	for i, length := range []int32{1000_00, 1000_00, 2000_00} {
		t.Roads.Links = append(t.Roads.Links, town.Link{
			From: int32(i), To: int32(i + 1), Length: length, Name: int32(i % 2), Speed: 36, Class: town.MainRoad,
			Access: town.Walk | town.DriveForward | town.DriveBackward,
		})
	}
	for _, b := range t.Buildings[1:] {
		t.Venues = append(t.Venues, town.Venue{ID: b.ID, Building: b.ID, Kind: town.Shop, Pull: 100})
	}
	return t
}

func shoppers(t *testing.T, c *city.City, day int32) map[string][]row {
	citytest.RunTo(t, c, day, 24, 0)
	return by(where(citytest.Rows(c, "trips"), "purpose", "going_to_shop"), "destination")
}

func edit(t *testing.T, c *city.City, e city.Edit) {
	if _, err := c.Edit(e); err != nil {
		t.Fatal(err)
	}
}

func TestNearerShopsGetMoreAndEditsMoveTheShoppers(t *testing.T) {
	c := citytest.Tuned(t, street(), func(s citytest.Sections) { s.Outings.TwoStops, s.Outings.Leisure, s.Outings.Visits = 0, 0, 0 })
	first := shoppers(t, c, 1)
	near, far := len(first["building/2"]), len(first["building/3"])
	if far == 0 || near < 10*far {
		t.Errorf("the near shop has %d, and the far one %d", near, far)
	}
	citytest.RunTo(t, c, 2, 11, 0)
	edit(t, c, city.Edit{Action: city.Demolish, Target: "Near"})
	citytest.RunTo(t, c, 2, 11, 10)
	if third := shoppers(t, c, 3); len(third) != 1 || len(third["building/3"]) < near*8/10 || len(citytest.Rows(c, "venues")) != 1 {
		t.Errorf("with the near one gone, the far one has %d", len(third["building/3"]))
	}
	if _, err := c.EditRoad(city.RoadEdit{Action: city.CloseRoad, Target: "Bridge"}); err != nil {
		t.Fatal(err)
	}
	if cutOff, cancelled := shoppers(t, c, 4), where(citytest.Rows(c, "cancelled_trips"), "purpose", "going_to_shop"); len(cutOff) > 0 || len(cancelled) < near/2 {
		t.Errorf("with no way to a shop, %d are cancelled", len(cancelled))
	}
	edit(t, c, city.Edit{Action: city.Build, Use: town.UseCommercial, Capacity: 5, At: c.Place().Projection.Unproject(town.Point{X: 300_00, Y: 30_00})})
	if built := shoppers(t, c, 5); len(built["built/1"]) < near*8/10 {
		t.Errorf("a new shop has %d of %d", len(built["built/1"]), near)
	}
}

func TestTwoOutingsThatRunTogetherAtOnePlaceMakeNoTripBetween(t *testing.T) {
	place := street()
	place.Venues = place.Venues[1:]
	c := citytest.Tuned(t, place, func(s citytest.Sections) {
		s.Outings.Per100Residents, s.Modes.CycleSpeed, s.Modes.CyclePenalty = 250, 50, -120
	})
	for _, r := range shoppers(t, c, 1)["building/3"] {
		if r["origin"] == r["destination"] {
			t.Fatalf("got %v", r)
		}
	}
}

func TestOutingsCanBeSwitchedOnAloneAndAModCanAddAVenue(t *testing.T) {
	place := street()
	place.Venues = nil
	c := citytest.Tuned(t, place, func(s citytest.Sections) { s.Outings.Per100Residents, s.Modes.Choice = 0, 0 })
	w := c.World()
	far, _ := c.Find("Far")
	ecs.TypeOf[outings.Venue](w).Spawn(w, outings.Venue{ID: town.NewModID("market", 1), Building: far, Pull: 100})
	if off := shoppers(t, c, 1); len(off) > 0 {
		t.Errorf("switched off, there are %d", len(off["building/3"]))
	}
	rules := c.ModRules()
	citytest.SectionsOf(rules).Outings.Per100Residents = 90
	if err := c.SetModRules(rules); err != nil {
		t.Fatal(err)
	}
	if on := shoppers(t, c, 2)["building/3"]; len(on) < 200 {
		t.Errorf("switched on, there are %d", len(on))
	}
	people := by(citytest.Rows(c, "citizens"), "id")
	for _, r := range where(citytest.Rows(c, "trips"), "mode", "car") {
		if p := people[r["citizen"].Text()]; p != nil && p[0]["age"].Number() < 16 {
			t.Fatalf("a child drives: %v", r)
		}
	}
}
