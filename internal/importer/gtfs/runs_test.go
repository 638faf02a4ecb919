package gtfs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/borough/borough/town"
)

func TestATripBecomesARun(t *testing.T) {
	for name, c := range map[string]struct{ rows, want string }{
		"plain":                        {calling("t", "A 8:00", "B 8:02", "C 8:10"), "A 08:00, B 08:02, C 08:10"},
		"in any order":                 {"t,8:10:00,8:10:00,C,30\nt,8:00:00,8:00:00,A,0\nt,8:02:00,8:03:00,B,4\n", "A 08:00, B 08:02-08:03, C 08:10"},
		"with a row twice":             {calling("t", "A 8:00", "B 8:02") + calling("t", "A 8:00"), "A 08:00, B 08:02"},
		"with one time of two":         {"t,,8:00:00,A,1\nt,8:10,,C,2\n", "A 08:00, C 08:10"},
		"from its first departure":     {"t,7:50:00,8:00:00,A,1\nt,8:10:00,8:10:00,C,2\n", "A 08:00, C 08:10"},
		"blank, by distance":           {calling("t", "A 8:00", "B", "C 8:08"), "A 08:00, B 08:02, C 08:08"},
		"blank, by the shape":          {"t,8:00:00,8:00:00,A,1,,,0.5\nt,,,B,2,,,2.0\nt,8:08:00,8:08:00,C,3,,,2.5\n", "A 08:00, B 08:06, C 08:08"},
		"blank, with a shape of zeros": {"t,8:00:00,8:00:00,A,1,,,0\nt,,,B,2,,,0\nt,8:08:00,8:08:00,C,3,,,0\n", "A 08:00, B 08:02, C 08:08"},
		"blank, with half a shape":     {"t,8:00:00,8:00:00,A,1,,,0\nt,,,B,2\nt,8:08:00,8:08:00,C,3,,,9\n", "A 08:00, B 08:02, C 08:08"},
		"blank, at one place":          {calling("t", "A 8:00", "A", "A 8:08"), "A 08:00, A 08:04, A 08:08"},
		"blank, timed only outside":    {calling("t", "V 8:00", "W", "A", "C", "X", "Y", "Z 8:25"), "(W) 08:05, A 08:10, C 08:12, (X) 08:15"},
		"falling by rounding":          {calling("t", "A 8:00:40", "B 8:00", "C 8:10"), "A 08:00:40, B 08:00:40, C 08:10"},
		"past midnight":                {calling("t", "A 23:50", "C 24:10"), "A 23:50, C 24:10"},
		"starting again at midnight":   {calling("t", "A 23:50", "B 0:02", "C 0:10"), "A 23:50, B 24:02, C 24:10"},
		"with limits on riders":        {"t,8:00,8:00,A,1,0,1\nt,8:02,8:02,B,2,2,3.0\nt,8:10,8:10,C,3,1,0\n", "A> 08:00, B 08:02, C< 08:10"},
		"out and back":                 {calling("t", "A 8:00", "X 8:10", "Z 8:20", "Y 8:30", "C 8:40"), "A 08:00, (X) 08:10, (Y) 08:30, C 08:40"},
		"out for one call":             {calling("t", "A 8:00", "X 8:10", "C 8:40"), "A 08:00, (X) 08:10, C 08:40"},
		"out to where one may alight":  {"t,8:00,8:00,C,1\nt,8:10,8:10,X,2,0,1\nt,8:20,8:20,Y,3\n", "C 08:00, (X) 08:10"},
		"in after midnight":            {calling("t", "V 23:30", "W 24:10", "A 24:20"), "(W) 00:10, A 00:20"},
	} {
		t.Run(name, func(t *testing.T) {
			transit, _ := plain().with(files{stopTimesFile: timesHeader + c.rows}).read(t, wednesday)
			wantRuns(t, transit, "r: "+c.want)
		})
	}
}

func TestTheDayHoldsTheRunsThatStartOnIt(t *testing.T) {
	feed := plain().with(files{
		calendarFile: "-",
		datesFile:    datesHeader + "mon,20240513,1\ntue,20240514,1\nwed,20240515,1\n",
		tripsFile:    tripsHeader + "r,mon,a\nr,mon,b\nr,tue,c\nr,tue,d\nr,wed,e\nr,wed,f\nr,wed,elsewhere\nr,wed,stub\n",
		stopTimesFile: timesHeader + calling("a", "A 49:00", "C 49:10") + calling("b", "A 25:01", "C 25:11") + calling("c", "A 24:00", "C 24:10") +
			calling("d", "A 23:59", "C 24:09") + calling("e", "A 23:58", "C 24:08") + calling("f", "A 24:03", "C 24:13") +
			calling("elsewhere", "X 9:00", "Y 9:10") + calling("stub", "A 9:00"),
	})
	transit, report := feed.read(t, wednesday)
	wantRuns(t, transit, "r: A 00:00, C 00:10", "r: A 01:00, C 01:10", "r: A 23:58, C 24:08")
	wantText(t, report.Text, "4 trips on 2024-05-15 - 1 with no call in the town - 1 with a single call "+
		"- 1 that start after midnight, on the next date + 2 from the night before = 3 runs")
	if p := transit.Lines[0].Patterns; len(p) != 1 || len(p[0].Timings) != 1 || len(transit.Stops) != 2 {
		t.Errorf("want one pattern, one timing and two stops: %v", transit)
	}
	transit, report = feed.read(t, "2024-05-16")
	wantRuns(t, transit, "r: A 00:03, C 00:13")
	wantText(t, report.Text, "only runs of the night before")
}

func TestFrequenciesCountFromTheTripsFirstStop(t *testing.T) {
	feed := plain().with(files{
		stopTimesFile:   timesHeader + calling("t", "V 5:00", "W 5:10", "A 5:15"),
		frequenciesFile: frequencyHeader + "t,23:20:00,24:21:00,1800,1\nt,07:00:00,07:40:00,1200,0\nt,07:00:00,07:40:00,1200,0\n",
	})
	days := []string{"r: (W) 07:10, A 07:15", "r: (W) 07:30, A 07:35", "r: (W) 23:30, A 23:35"}
	transit, report := feed.read(t, wednesday)
	wantRuns(t, transit, append([]string{"r: (W) 00:00, A 00:05", "r: (W) 00:30, A 00:35"}, days...)...)
	wantText(t, report.Text, "- 1 that are patterns for frequencies.txt + 5 runs at those frequencies - 2 that start after midnight")
	monday, _ := feed.read(t, "2024-05-13")
	wantRuns(t, monday, days...)
}

func TestRouteTypesGiveKindsAndNames(t *testing.T) {
	want := map[int]string{
		0: "tram", 1: "rail", 2: "rail", 3: "bus", 4: "ferry", 5: "tram", 6: "tram", 7: "tram", 11: "bus", 12: "rail", 109: "rail", 200: "bus",
		401: "rail", 714: "bus", 800: "bus", 900: "tram", 1000: "ferry", 1200: "ferry", 1300: "tram", 1400: "tram", 1501: "bus",
		1100: "", 1500: "", 1700: "",
	}
	feed := plain().with(files{routesFile: "route_id,route_type\n", tripsFile: tripsHeader, stopTimesFile: timesHeader})
	for code := range want {
		feed[routesFile] += fmt.Sprintf("%d,%[1]d\n", code)
		feed[tripsFile] += fmt.Sprintf("%d,week,%[1]d\n", code)
		feed[stopTimesFile] += calling(fmt.Sprint(code), "A 8:00", "C 8:10")
	}
	transit, report := feed.read(t, wednesday)
	got := map[string]string{}
	for _, l := range transit.Lines {
		got[l.Name] = l.Kind.String()
	}
	for code, kind := range want {
		if got[fmt.Sprint(code)] != kind {
			t.Errorf("route_type %d is %q, want %q", code, got[fmt.Sprint(code)], kind)
		}
	}
	wantText(t, report.Text, "left out 3 routes in the town whose route_type is air", "- 3 of a kind that is not simulated")
	if transit, _ = plain().read(t, wednesday); transit.Lines[0].Name != "1 High Street" || transit.Lines[0].Source != town.FromUser {
		t.Errorf("the line is %v", transit.Lines[0])
	}
}

func TestServiceOnDemandIsLeftOut(t *testing.T) {
	transit, report := plain().with(files{
		tripsFile: tripsHeader + "r,week,t\nr,week,taxi\n",
		stopTimesFile: "trip_id,arrival_time,departure_time,stop_id,stop_sequence,location_id,start_pickup_drop_off_window\n" +
			"t,8:00,8:00,A,1\nt,,,,2,zone,8:00:00\nt,8:10,8:10,C,3\ntaxi,,,A,1,,9:00:00\ntaxi,,,B,2,,9:00:00\n",
	}).read(t, wednesday)
	wantRuns(t, transit, "r: A 08:00, C 08:10")
	wantText(t, report.Text, "- 1 on demand", "left out 3 stop times of service on demand, in the whole feed (stop_times.txt, first on row 3)")
}

func TestADistanceThatIsNoNumberIsANote(t *testing.T) {
	transit, report := plain().with(files{
		stopTimesFile: timesHeader + "t,8:00,8:00,A,1,,,0\nt,,,B,2,,,\"1,200\"\nt,8:08,8:08,C,3,,,1600\n",
	}).read(t, wednesday)
	wantRuns(t, transit, "r: A 08:00, B 08:02, C 08:08")
	wantText(t, strings.Join(report.Warnings, "\n"), "ignored the shape_dist_traveled of 1 row where it is not a plain number, 0 or more (stop_times.txt, row 3)")
}

func TestAParentThatIsMissingOrFarOffMakesNoStation(t *testing.T) {
	for parent, want := range map[string][]int32{"0": {0, 0, 0}, "S": {1, 1, 0}, "unplaced": {1, 1, 1}} {
		rows := strings.ReplaceAll("A,,47,9.0,0,?\nB,,47,9.001,0,?\nC,,47,9.02,0,?\nS,,47,9.0,1\nunplaced,,,,1\n", "?", parent)
		transit, report := plain().with(files{stopsFile: stopsHeader + rows}).read(t, wednesday)
		var got []int32
		for _, s := range transit.Stops {
			got = append(got, s.Station)
		}
		if !slices.Equal(got, want) || strings.Contains(report.Text, "ignored the parent_station") != (want[2] == 0) {
			t.Errorf("with the parent %s, the stations are %v, want %v, and the report is:%s", parent, got, want, report.Text)
		}
	}
}

func TestStationsAndTransfers(t *testing.T) {
	transit, report := plain().with(files{
		stopsFile:     stopsHeader + "A,,47,9.0,0,S\nB,Bay 2,47,9.0001,,S\nS,Station,47,9.0,1\nnode,,,,3,S\nC,Church,47,9.02\nD,Dock,47,9.019\nX,Cross,47,9.05\n",
		stopTimesFile: timesHeader + calling("t", "A 8:00", "B 8:02", "C 8:10", "D 8:11", "X 8:20"),
		transfersFile: transfersHeader + "A,B,2,30\nS,S,2,180\nB,B,0\nC,S,3\nC,D,1\nD,C,0\nD,D,2,60,r\nD,D,4\nD,X,2,60\nY,Z,2,60\n",
	}).read(t, wednesday)
	var stops, transfers []string
	for _, s := range transit.Stops {
		stops = append(stops, fmt.Sprint(s.Name, " ", s.Station))
	}
	for _, x := range transit.Transfers {
		transfers = append(transfers, fmt.Sprint(transit.Stops[x.From].ID, transit.Stops[x.To].ID, x.Seconds, x.Forbidden))
	}
	if want := []string{"Station 1", "Bay 2 1", "Church 0", "Dock 0", "Cross 0"}; !slices.Equal(stops, want) {
		t.Errorf("the stops are %q, want %q", stops, want)
	}
	if want := []string{"AA180 false", "AB30 false", "BA180 false", "CA0 true", "CB0 true", "CD0 false"}; !slices.Equal(transfers, want) {
		t.Errorf("the transfers are %q, want %q", transfers, want)
	}
	wantText(t, report.Text, "left out 2 transfers in the town that only some routes or trips have (transfers.txt, first on row 8)")
}

func TestAStopIsInTheTownNearItsRoadsOrBuildings(t *testing.T) {
	place := village()
	at := func(lon, lat int32) town.Point { return place.Projection.Project(town.LonLat{Lon: lon, Lat: lat}) }
	// A farm, a scrap of road and a ferry's far end widen the town's box to hold another village.
	place.Buildings = []town.Building{{Centre: at(9_2000000, 47_1000000)}}
	place.Roads.Junctions = append(place.Roads.Junctions, at(9_1000000, 47_0000000), at(9_1010000, 47_0000000))
	place.Roads.Links = append(place.Roads.Links,
		town.Link{From: 2, To: 3, Access: town.Walk, Flags: town.StrayWalk}, town.Link{From: 1, To: 2, Access: town.Walk, Flags: town.Ferry})
	// Sydney is where 32 bits of centimetres run out.
	feed := plain().with(files{
		stopsFile:     stopsHeader + "sydney,,-33.9,-170.99\nnear,,47.001,9.01\noff,,47.003,9.01\nfarm,,47.102,9.2\nzero,,0,0\nscrap,,47,9.1\nB,,47,9.005\nboat,,47,9.06\n",
		stopTimesFile: timesHeader + calling("t", "sydney 1:00", "near 8:00", "off 8:01", "farm 8:02", "zero 8:03", "scrap 8:04", "B 8:05", "boat 8:06"),
	})
	transit, report, err := Read(place, Options{Feeds: []string{feed.folder(t, "feed")}})
	must(t, err)
	checkTransit(t, transit)
	wantRuns(t, transit, "r: (sydney) 01:00, near 08:00, (off) 08:01, farm 08:02, (scrap) 08:04, B 08:05, (boat) 08:06")
	wantText(t, strings.Join(report.Warnings, "\n"), `1 stop in the town with no path within 250 m, such as "farm"`,
		"left out the calls at 1 stop at longitude and latitude 0 (stops.txt, row 6)")
}

func TestWithoutATownNothingIsCut(t *testing.T) {
	feed := plain().with(files{stopTimesFile: timesHeader + calling("t", "V 8:00", "W 8:10", "Z 8:30")})
	transit, _, err := Read(nil, Options{Feeds: []string{feed.folder(t, "feed")}})
	must(t, err)
	wantRuns(t, transit, "r: V 08:00, W 08:10, Z 08:30")
}

func TestSeveralFeeds(t *testing.T) {
	other := plain().with(files{
		agencyFile:    "agency_timezone\nUTC\n",
		routesFile:    "route_id,route_type\nr,2\ngtfs:r,2\n",
		tripsFile:     tripsHeader + "r,week,t\ngtfs:r,week,u\n",
		stopTimesFile: timesHeader + calling("t", "C 9:00", "X 9:10") + calling("u", "C 10:00", "X 10:10"),
		transfersFile: transfersHeader + "C,C,3\n",
	})
	first := plain().with(files{agencyFile: "agency_timezone\nEurope/Vaduz\n"})
	zipped := first.zip(t, "gtfs.zip")
	transit, report := readPaths(t, wednesday, zipped, other.zip(t, "gtfs.zip"), zipped, first.folder(t, "unpacked"))
	wantRuns(t, transit, "gtfs:r-2: A 08:00, B 08:02, gtfs:C 08:10", "gtfs-2:r: gtfs-2:C 09:00, (X) 09:10", "gtfs:r: gtfs-2:C 10:00, (X) 10:10")
	if want := []town.Transfer{{From: 3, To: 3, Forbidden: true}}; !slices.Equal(transit.Transfers, want) {
		t.Errorf("the transfers are %v", transit.Transfers)
	}
	wantText(t, report.Text, "unpacked holds the same timetable as", "gtfs gives its times in the zone Europe/Vaduz, and gtfs-2 in UTC")

	region := plain().with(files{routesFile: "route_id,route_type\n77,700\n", tripsFile: tripsHeader + "77,week,t\n"})
	_, report = readPaths(t, wednesday, zipped, region.folder(t, "region"))
	wantText(t, report.Text, "gtfs and region seem to share 1 run")
}

func TestServiceForPartOfTheDayIsANote(t *testing.T) {
	_, report := plain().with(files{frequenciesFile: frequencyHeader + "t,12:00:00,16:01:00,600\n"}).read(t, wednesday)
	wantText(t, strings.Join(report.Warnings, "\n"), "feed covers only part of the day: all its runs in the town start between 12:00 and 16:00")
	if _, report = plain().with(files{frequenciesFile: frequencyHeader + "t,06:00:00,25:00:00,600\n"}).read(t, wednesday); report.Warnings != nil {
		t.Errorf("a whole day has the notes %q", report.Warnings)
	}
}
