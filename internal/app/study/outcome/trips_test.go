package outcome

import (
	"slices"
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/traffic"
	"github.com/borough/borough/town"
)

func commute(person, out, back int32) Trips {
	return Trips{{Person: person, Seconds: out, To: AtDuty, Minute: 8 * 60}, {Person: person, Seconds: back, From: AtDuty, Minute: 17 * 60}}
}

func TestTimeIsLostAndGainedOnAPersonsOwnSameTrips(t *testing.T) {
	people := People{{ID: 1, Housed: true}, {ID: 2, Housed: true, District: 1}, {ID: 3, Commuter: true}, {ID: 4, Housed: true}, {ID: 5, Housed: true}}
	before := &Run{
		People: append(People{{ID: 0}}, people...),
		Trips:  slices.Concat(commute(0, 9, 9), commute(1, 600, 600), commute(2, 600, 600), commute(3, 900, 900), commute(4, 3000, 3000), commute(5, 600, 600)),
	}
	after := &Run{People: people, Districts: []string{"West", "East"}, Summary: city.Summary{TripsCancelled: 1}, Trips: slices.Concat(
		commute(0, 630, 630), commute(1, 1200, 901), commute(2, 700, 700),
		Trips{{Person: 3, To: AtDuty, Minute: 8 * 60, Mode: 3, Failed: true}},
		// A further trip home, at noon, has no counterpart.
		Trips{{Person: 4, Seconds: 5000, From: AtDuty, Minute: 12 * 60}}, commute(4, 600, 600))}
	pair := Compare(before, after)
	for name, want := range map[string]string{
		"lost_over_1": "1", "lost_over_5": "1", "lost_over_15": "1", "gained_over_1": "1", "gained_over_5": "1", "gained_over_15": "0",
		"stopped": "1", "freed": "0", "travellers": "5", "same_trips": "8", "hours_lost": "0.1558",
	} {
		if got := pair.After[Index(name)].String(); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	if d := Differences([]*Pair{pair})[Index("same_trip_minutes")]; d.Before.String() != "11.25" || d.OmittedAfter.String() != "1" {
		t.Errorf("the same trips took %v minutes, and leave out %v", d.Before, d.OmittedAfter)
	}
	if west, east := pair.Districts[0], pair.Districts[1]; west.People != 3 || west.Stopped != 1 || east.Lost[2] != 1 || pair.Commuters.Gained[1] != 1 {
		t.Errorf("west has %+v, east %+v and commuters %+v", west, east, pair.Commuters)
	}

	var stored Trips
	data, _ := after.Trips.GobEncode()
	if err := stored.GobDecode(data); err != nil || !slices.Equal(stored, after.Trips) {
		t.Errorf("stored trips come back as %v, %v", stored, err)
	}
}

func TestOnlyTripsBetweenTheSameStaysAreCompared(t *testing.T) {
	trip := func(hour, minutes int32, purpose citizens.Purpose, to town.ID) traffic.Trip {
		return traffic.Trip{Citizen: 1, Purpose: purpose, Departed: core.Tick(core.Minutes(60 * hour)), Takes: core.Minutes(minutes), Destination: to, Mode: "car"}
	}
	run := func(trips ...traffic.Trip) *Run {
		r := &Run{People: People{{ID: 1}}}
		r.Trips, r.Outings = tripsOf(slices.Values(trips), r.People, 0)
		return r
	}
	out, back := trip(8, 30, citizens.GoingToWork, 5), trip(17, 30, citizens.GoingHome, 6)
	lunch, afterLunch := trip(12, 5, citizens.GoingToShop, 7), trip(13, 5, citizens.GoingToWork, 5)
	cycled, cancelled := trip(8, 20, citizens.GoingToWork, 9), trip(19, 0, citizens.GoingToVisit, 8)
	cycled.Mode, cancelled.Cancelled = "cycle", true
	usual := run(out, lunch, afterLunch, back)
	for name, c := range map[string]struct {
		after *Run
		want  map[string]string
	}{
		"another shop": {run(out, trip(12, 9, citizens.GoingToShop, 8), afterLunch, back), map[string]string{"same_trips": "2", "trips_to_shop": "1"}},
		"a stop on the way home": {
			run(out, trip(17, 28, citizens.GoingToLeisure, 8), trip(18, 2, citizens.GoingHome, 6)),
			map[string]string{"same_trips": "1", "gained_over_1": "0", "trips_to_leisure": "1", "left_home": "1"},
		},
		"an evacuation": {run(out, trip(11, 3, citizens.Evacuating, 0), trip(17, 2, citizens.GoingHome, 6)), map[string]string{"same_trips": "1", "hours_lost": "0"}},
		"another job, by bicycle": {
			run(cycled, lunch, afterLunch, back),
			map[string]string{"same_trips": "4", "changed_mode": "1", "gained_over_5": "1", "gained_by_mode_over_5": "1"},
		},
		"a visit with no way": {run(out, back, cancelled), map[string]string{"outings_cancelled": "1", "trips_to_visit": "0", "stopped": "1"}},
	} {
		pair := Compare(usual, c.after)
		for figure, want := range c.want {
			if got := pair.After[Index(figure)].String(); got != want {
				t.Errorf("with %s, %s is %s, want %s", name, figure, got, want)
			}
		}
	}
}

func TestAMeanCountsTheBlockedAsLeftOut(t *testing.T) {
	blocked := Person{ID: 2, Workplace: 1, Blocked: true}
	pair := Compare(&Run{People: People{worker(1, 1, 100), worker(2, 1, 300)}}, &Run{People: People{worker(1, 1, 100), blocked}})
	all := Differences([]*Pair{pair})
	for name, want := range map[string]string{"trip_minutes": "10 1", "work_trip_minutes": "10 1", "school_trip_minutes": "0 0", "no_way": "1 0"} {
		if d := all[Index(name)]; d.After.String()+" "+d.OmittedAfter.String() != want {
			t.Errorf("%s is %v and leaves out %v, want %s", name, d.After, d.OmittedAfter, want)
		}
	}
}

func TestRoadsAreMatchedWhereverEitherRunHasCutThem(t *testing.T) {
	road := func(vehicles int32, corners ...int32) Road {
		r := Road{Vehicles: vehicles}
		for xy := range slices.Chunk(corners, 2) {
			r.Line = append(r.Line, town.Point{X: 100 * xy[0], Y: 100 * xy[1]})
		}
		return r
	}
	v := &Volumes{Seeds: 1}
	v.Add(0,
		[]Road{road(7, 0, 0, 0, 50), road(10, 0, 0, 60, 0), road(20, 60, 0, 80, 0, 100, 0), road(5, 60, 0, 60, 40)},
		[]Road{road(8, 0, 0, 0, 50), road(1, 0, 0, 30, 0), road(2, 30, 0, 80, 0, 100, 0), road(3, 30, 0, 30, 40)})
	all, _ := v.Changes()
	var got [][5]int32
	for _, r := range all {
		from, to := r.Line[0], r.Line[len(r.Line)-1]
		got = append(got, [...]int32{from.X / 100, to.X / 100, to.Y / 100, r.Before[0], r.After[0]})
		if r.Built != (r.After[0] == 3) {
			t.Errorf("%+v is wrong about being new", r)
		}
	}
	slices.SortFunc(got, func(a, b [5]int32) int { return slices.Compare(a[:], b[:]) })
	want := [][5]int32{{0, 0, 50, 7, 8}, {0, 30, 0, 10, 1}, {30, 30, 40, 0, 3}, {30, 60, 0, 10, 2}, {60, 60, 40, 5, 0}, {60, 100, 0, 20, 2}}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestARoadThatIsBuiltUponAnotherIsComparedWithZero(t *testing.T) {
	road := func(id string, vehicles, west, east int32) Road {
		return Road{ID: id, Vehicles: vehicles, Line: []town.Point{{X: 100 * west}, {X: 100 * east}}}
	}
	v := &Volumes{Seeds: 1}
	v.Add(0,
		[]Road{road("way/1", 10, 0, 50), road("way/2", 20, 50, 90), road("built/1", 5, 0, 50)},
		[]Road{
			road("way/1", 1, 0, 50), road("way/2", 2, 50, 70), road("built/1", 3, 0, 50),
			road("built/2", 4, 0, 50), road("way/2", 6, 70, 90), road("built/3", 7, 50, 70),
		})
	all, _ := v.Changes()
	var got [][2]int32
	for _, r := range all {
		got = append(got, [...]int32{r.After[0], r.Before[0]})
	}
	slices.SortFunc(got, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
	if want := [][2]int32{{1, 10}, {2, 20}, {3, 5}, {4, 0}, {6, 20}, {7, 0}}; !slices.Equal(got, want) {
		t.Errorf("the vehicles after and before are %v, want %v", got, want)
	}
}
