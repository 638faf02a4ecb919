package gtfs

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/borough/borough/town"
)

// files is a feed's text, by the names of its files.
type files map[string]string

const (
	calendarHeader  = "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n"
	datesHeader     = "service_id,date,exception_type\n"
	stopsHeader     = "stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station\n"
	tripsHeader     = "route_id,service_id,trip_id\n"
	timesHeader     = "trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type,shape_dist_traveled\n"
	frequencyHeader = "trip_id,start_time,end_time,headway_secs,exact_times\n"
	transfersHeader = "from_stop_id,to_stop_id,transfer_type,min_transfer_time,from_route_id\n"

	wednesday = "2024-05-15"
)

// plain has one run on weekdays of May 2024. A, B and C lie along the street of [village], with B a quarter of the way. V and W are
// to its west, and X, Y and Z to its east.
func plain() files {
	return files{
		stopsFile: stopsHeader + "A,Abbey,47,9.000\nB,Bridge,47,9.005\nC,Church,47,9.020\n" +
			"V,Vale,47,8.90\nW,West,47,8.95\nX,Cross,47,9.05\nY,Yard,47,9.10\nZ,Zoo,47,9.15\n",
		routesFile:    "route_id,route_short_name,route_long_name,route_type\nr,1,High Street,3\n",
		tripsFile:     tripsHeader + "r,week,t\n",
		calendarFile:  calendarHeader + "week,1,1,1,1,1,0,0,20240501,20240531\n",
		stopTimesFile: timesHeader + calling("t", "A 08:00", "B 08:02", "C 08:10"),
	}
}

// calling writes a trip's stop times. A call is a stop, and a time if it has one.
func calling(trip string, calls ...string) (rows string) {
	for i, c := range calls {
		stop, at, timed := strings.Cut(c, " ")
		if timed && strings.Count(at, ":") == 1 {
			at += ":00"
		}
		rows += fmt.Sprintf("%s,%s,%s,%s,%d\n", trip, at, at, stop, i+1)
	}
	return rows
}

// with returns a feed with other files. The text "-" takes a file away.
func (f files) with(changes files) files {
	f = maps.Clone(f)
	maps.Copy(f, changes)
	maps.DeleteFunc(f, func(_, text string) bool { return text == "-" })
	return f
}

func village() *town.Town {
	t := &town.Town{Projection: town.NewProjection(town.LonLat{Lon: 9_0000000, Lat: 47_0000000})}
	t.Roads.Junctions = []town.Point{{}, t.Projection.Project(town.LonLat{Lon: 9_0200000, Lat: 47_0000000})}
	t.Roads.Links = []town.Link{{To: 1, Access: town.Walk | town.DriveForward}}
	return t
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folder writes the feed to a new folder of a name.
func (f files) folder(t testing.TB, name string) string {
	dir := filepath.Join(t.TempDir(), name)
	for name, text := range f {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func (f files) zip(t testing.TB, name string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		file, err := w.Create(name)
		must(t, err)
		_, err = file.Write([]byte(f[name]))
		must(t, err)
	}
	must(t, w.Close())
	return filepath.Join(files{name: packed.String()}.folder(t, "zips"), name)
}

func (f files) read(t testing.TB, date string) (town.Transit, *Report) {
	t.Helper()
	return readPaths(t, date, f.folder(t, "feed"))
}

func readPaths(t testing.TB, date string, paths ...string) (town.Transit, *Report) {
	t.Helper()
	transit, report, err := Read(village(), Options{Feeds: paths, Date: date})
	must(t, err)
	checkTransit(t, transit)
	return transit, report
}

// runsIn lists each run as its line and its calls. A stop beyond the town is in brackets, with < for no pick-up and > for no drop-off.
func runsIn(transit town.Transit) (all []string) {
	for _, l := range transit.Lines {
		for _, p := range l.Patterns {
			for _, r := range p.Runs {
				var calls []string
				for i, c := range p.Calls {
					stop, at := transit.Stops[c.Stop], p.Timings[r.Timing][i]
					text := map[bool]string{false: stop.ID, true: "(" + stop.ID + ")"}[stop.Beyond] +
						map[bool]string{true: "<"}[c.NoPickUp] + map[bool]string{true: ">"}[c.NoDropOff] + " " + clock(r.Starts+at.Arrives)
					if at.Departs != at.Arrives {
						text += "-" + clock(r.Starts+at.Departs)
					}
					calls = append(calls, text)
				}
				all = append(all, l.ID+": "+strings.Join(calls, ", "))
			}
		}
	}
	return all
}

func wantRuns(t testing.TB, transit town.Transit, want ...string) {
	t.Helper()
	if got := runsIn(transit); !slices.Equal(got, want) {
		t.Errorf("the runs are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// wantText checks for phrases, whatever spaces align them.
func wantText(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), phrase) {
			t.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}

// checkTransit holds a result to what package town promises.
func checkTransit(t testing.TB, transit town.Transit) {
	t.Helper()
	check := func(ok bool, what string) {
		if !ok {
			t.Fatalf("%s in %.2000s", what, fmt.Sprint(transit))
		}
	}
	ids, called := map[string]bool{"stop ": true, "line ": true}, make([]bool, len(transit.Stops))
	for _, s := range transit.Stops {
		check(!ids["stop "+s.ID], "a stop's id is empty or taken")
		check(max(s.At.X, -s.At.X, s.At.Y, -s.At.Y) <= farthest+1, "a stop is too far")
		ids["stop "+s.ID] = true
	}
	for _, l := range transit.Lines {
		check(!ids["line "+l.ID] && len(l.Patterns) > 0, "a line's id is empty or taken, or it has no pattern")
		ids["line "+l.ID] = true
		for _, p := range l.Patterns {
			check(len(p.Calls) >= 2 && len(p.Runs) > 0, "a pattern lacks calls or runs")
			check(slices.ContainsFunc(p.Calls, func(c town.Call) bool { return !transit.Stops[c.Stop].Beyond }), "a pattern misses the town")
			for _, c := range p.Calls {
				called[c.Stop] = true
			}
			for _, timing := range p.Timings {
				check(len(timing) == len(p.Calls) && timing[0] == town.CallTime{}, "a timing does not fit")
				var left int32
				for _, at := range timing {
					check(at.Arrives >= left && at.Departs >= at.Arrives && at.Departs < day, "a time falls")
					left = at.Departs
				}
			}
			var last int32
			for _, r := range p.Runs {
				check(r.Starts >= last && r.Starts < day && int(r.Timing) < len(p.Timings), "a run is out of order")
				last = r.Starts
			}
		}
	}
	check(!slices.Contains(called, false), "a stop is unused")
	for _, x := range transit.Transfers {
		check(int(max(x.From, x.To)) < len(transit.Stops) && min(x.From, x.To, x.Seconds) >= 0 && x.Seconds <= day, "a transfer is out of range")
	}
}
