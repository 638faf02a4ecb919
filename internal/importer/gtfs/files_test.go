package gtfs

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func TestAFeedReadsTheSameHoweverItIsSaved(t *testing.T) {
	want, _ := plain().read(t, wednesday)
	replacing := func(pairs ...string) func(name, text string) (string, string) {
		return func(name, text string) (string, string) { return name, strings.NewReplacer(pairs...).Replace(text) }
	}
	for name, change := range map[string]func(name, text string) (string, string){
		"byte-order marks": func(name, text string) (string, string) { return name, "\ufeff" + text },
		"UTF-16": func(name, text string) (string, string) {
			text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return name, text
		},
		"Windows line ends":   replacing("\n", "\r\n"),
		"old Mac line ends":   replacing("\n", "\r"),
		"blank rows":          replacing("\n", "\n\n,,\n"),
		"padding":             replacing(",", " ,\t ", "\n", "\u00a0\n "),
		"commas at the end":   replacing("\n", ",,,,,,,,,,\n"),
		"capitals in headers": replacing("stop_id", "Stop_ID"),
		"dashes in dates":     replacing("20240501", "2024-05-01"),
		"no last line end":    func(name, text string) (string, string) { return name, strings.TrimSpace(text) + "\x1a" },
		"quotes": func(name, text string) (string, string) {
			return name, `"` + strings.NewReplacer(",", `", "`, "\n", "\"\n\"").Replace(text) + `"`
		},
		"an unknown column": func(name, text string) (string, string) {
			return name, "x," + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\nx,")
		},
		"a folder inside": func(name, text string) (string, string) { return "May 2024/" + strings.ToUpper(name), text },
	} {
		t.Run(name, func(t *testing.T) {
			feed := files{"__MACOSX/stops.txt": "\x00", "._stops.txt": "\x00", "readme.txt": `"`}
			for name, text := range plain() {
				name, text = change(name, text)
				feed[name] = text
			}
			for _, path := range []string{feed.folder(t, "feed"), feed.zip(t, "feed.zip")} {
				if got, _ := readPaths(t, wednesday, path); !reflect.DeepEqual(got, want) {
					t.Errorf("%s gives %v, want %v", path, got, want)
				}
			}
		})
	}
}

func TestAwkwardNamesLeaveTheRestOfTheRowAlone(t *testing.T) {
	for cell, want := range map[string]string{
		`"Mill, ""old"""`: `Mill, "old"`, `",a"b`: `",a"b`, `5" Gauge`: `5" Gauge`, `"Old" Mill`: `"Old" Mill`, `"The "Old" Mill, north"`: `The "Old" Mill, north`,
		`"5" Gauge"`: `5" Gauge`, "\"Two\r\nlines\"": "Two lines", "M\xfchle": "Mühle", "a\x1b[2Jb": "a [2Jb",
	} {
		feed := plain()
		feed[stopsFile] = strings.Replace(feed[stopsFile], "Bridge,47", cell+`,"47"`, 1)
		transit, _ := feed.read(t, wednesday)
		if wantRuns(t, transit, "r: A 08:00, B 08:02, C 08:10"); transit.Stops[1].Name != want {
			t.Errorf("%s is read as %q, want %q", cell, transit.Stops[1].Name, want)
		}
	}
}

func TestRowsReadWhatPackageCSVWrites(t *testing.T) {
	cell := rapid.StringOfN(rapid.RuneFrom([]rune("a,\" \né")), 0, 6, -1)
	rapid.Check(t, func(t *rapid.T) {
		var text bytes.Buffer
		written := rapid.SliceOfN(rapid.SliceOfN(cell, 1, 4), 1, 4).Draw(t, "rows")
		for i := range written {
			written[i] = append(written[i], "end")
		}
		if err := csv.NewWriter(&text).WriteAll(written); err != nil {
			t.Fatal(err)
		}
		r := newRows(&text)
		for _, row := range written {
			err := r.next()
			if err != nil || !slices.EqualFunc(r.cells, row, func(got []byte, want string) bool {
				return string(got) == strings.TrimSpace(strings.ReplaceAll(want, "\n", " "))
			}) {
				t.Fatalf("read %q and %v, want %q", r.cells, err, row)
			}
		}
	})
}

func wantError(t *testing.T, path, want string) {
	t.Helper()
	_, _, err := Read(village(), Options{Feeds: []string{path}, Date: wednesday})
	if err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v\nwant %s", err, want)
	}
}

func TestABrokenFeedNamesItsFileRowAndCause(t *testing.T) {
	more := func(file, rows string) files { return files{file: plain()[file] + rows} }
	times := func(calls ...string) files { return files{stopTimesFile: timesHeader + calling("t", calls...)} }
	headway := func(row string) files { return files{frequenciesFile: frequencyHeader + row} }
	for want, change := range map[string]files{
		"trips.txt is missing":                             {tripsFile: "-"},
		"neither calendar.txt nor calendar_dates.txt":      {calendarFile: "-"},
		"stops.txt has no stop":                            {stopsFile: ""},
		"stops.txt: row 1: there is no column stop_lon":    {stopsFile: "stop_id,stop_lat\n"},
		"stops.txt: row 1: there are two columns stop_id":  {stopsFile: "stop_id,stop_id,stop_lat,stop_lon\n"},
		"is not separated by commas":                       {stopsFile: "stop_id;stop_lat;stop_lon\n"},
		`stops.txt: row 10: longitude "9" and latitude "n`: more(stopsFile, "Q,,north,9\n"),
		"stops.txt: row 10: the row has 7 cells":           more(stopsFile, "Q,Mill, old,47,9,0,S\n"),
		"stops.txt: row 10: a quote is opened":             more(stopsFile, "Q,\"Mill,47,9\nR,\"Pond\",47,9\n"),
		"stops.txt: row 10: stop_name is longer than":      more(stopsFile, "Q,"+strings.Repeat("a", 1001)+",47,9\n"),
		"stops.txt: row 10: the row is longer than":        more(stopsFile, strings.Repeat("a", maxRowBytes+1)),
		`stops.txt: row 10: stop_id "A" is also on row 2`:  more(stopsFile, "A,,48,9\n"),
		"stops.txt: row 3: stop_lat is empty":              {stopsFile: stopsHeader + "A,,47,9\nB,,,\nC,,47,9.02\n"},
		"its 2 stops lie between longitudes 13.100 and 13.500 and latitudes 52.400 and 52.600, and the town is at longitude 9.000, latitude 47.000": {
			stopsFile: stopsHeader + "A,,52.4,13.5\nB,,52.6,13.1\n",
		},
		"seem to be swapped": {stopsFile: stopsHeader + "A,,9,47\n"},
		"no trip in stop_times.txt calls at any of the stops":     times("X 8:00", "Y 8:10"),
		`stop_times.txt: row 3: stop_id "Q" is not in stops.txt`:  times("A 8:00", "Q 8:10"),
		`stop_times.txt: row 3: arrival_time is "8:61:00"`:        times("A 8:00", "B 8:61"),
		`stop_times.txt: row 2: arrival_time is "8:00:00 PM"`:     times("A 8:00:00 PM", "B 8:10"),
		"must be under 720 hours":                                 times("A 8:00", "B 999:00"),
		`stop_times.txt: row 3: trip "t" needs an arrival_time`:   times("A 8:00", "B"),
		`row 4: trip "t" goes back in time, from 08:00 to 07:50`:  times("A 8:00", "B", "C 7:50"),
		"(1 trip lasting a day or more)":                          times("A 8:00", "C 32:00"),
		`row 5: trip "t" has stop_sequence 3 on row 4 too`:        more(stopTimesFile, "t,8:20:00,8:20:00,X,3\n"),
		`stop_times.txt: row 5: stop_sequence is "-1"`:            more(stopTimesFile, "t,8:20:00,8:20:00,X,-1\n"),
		`stop_times.txt: row 5: pickup_type is "7"`:               more(stopTimesFile, "t,8:20:00,8:20:00,X,4,7\n"),
		"stop_times.txt: row 5: stop_id is empty":                 more(stopTimesFile, "t,8:20:00,8:2"),
		`stop_times.txt: row 5: trip_id "u" is not in trips.txt`:  more(stopTimesFile, calling("u", "A 9:00")),
		`trips.txt: row 2: route_id "q" is not in routes.txt`:     {tripsFile: tripsHeader + "q,week,t\n"},
		`trips.txt: row 3: trip_id "t" is also on row 2`:          more(tripsFile, "r,other,t\n"),
		"service_id is in neither calendar (trips.txt, row 2)":    {tripsFile: tripsHeader + "r,other,t\n"},
		`routes.txt: row 2: route_type is "bus"`:                  {routesFile: "route_id,route_type\nr,bus\n"},
		`routes.txt: row 2: route_type is "99"`:                   {routesFile: "route_id,route_type\nr,99\n"},
		`calendar.txt: row 2: start_date is "01/05/2024"`:         {calendarFile: calendarHeader + "week,1,1,1,1,1,0,0,01/05/2024,20240531\n"},
		"calendar.txt: row 2: end_date 2024-05-01 is before":      {calendarFile: calendarHeader + "week,1,1,1,1,1,0,0,20240531,20240501\n"},
		"calendar.txt: row 3: this service_id is also on row 2":   more(calendarFile, "week,0,0,0,0,0,1,1,20240501,20240531\n"),
		`calendar_dates.txt: row 2: exception_type is "0"`:        {datesFile: datesHeader + "week,20240515,0\n"},
		"calendar_dates.txt: row 3: row 2 says the opposite":      {datesFile: datesHeader + "week,20240515,1\nweek,20240515,2\n"},
		`frequencies.txt: row 2: headway_secs is "0"`:             headway("t,6:00:00,9:00:00,0\n"),
		`headway_secs is "15", and must be at least 30 seconds`:   headway("t,6:00:00,9:00:00,15\n"),
		"frequencies.txt: row 2: end_time 02:00 is before":        headway("t,22:00:00,2:00:00,600\n"),
		`transfers.txt: row 2: min_transfer_time is "-5"`:         {transfersFile: transfersHeader + "A,B,2,-5\n"},
		"transfers.txt: row 2: to_stop_id is empty":               {transfersFile: transfersHeader + "A,,3\n"},
		"trips.txt: row 2: this passes the limit of 2,000,000 ru": absurdFrequencies(),
	} {
		wantError(t, plain().with(change).folder(t, "feed"), want)
	}
}

func absurdFrequencies() files {
	rows := frequencyHeader
	for i := range int32(1000) {
		rows += "t," + clock(i) + ",23:00:00,30\n"
	}
	return files{frequenciesFile: rows}
}

func TestWhatIsNotOneWholeFeed(t *testing.T) {
	wantError(t, filepath.Join(plain().folder(t, "feed"), stopsFile), "this is not a zip")
	wantError(t, files{"map.osm": ""}.zip(t, "feed.zip"), "this is not a GTFS feed")
	wantError(t, files{"bus.zip": ""}.zip(t, "feed.zip"), `holds the zip "bus.zip"`)
	wantError(t, files{"bus/stops.txt": "", "rail/stops.txt": ""}.zip(t, "feed.zip"), `several feeds, such as "bus" and "rail"`)
	bomb := plain().with(files{stopTimesFile: strings.Repeat("\n", smallFileSize+1)})
	wantError(t, bomb.zip(t, "feed.zip"), "stop_times.txt unpacks to over 200 times its size")

	path := plain().zip(t, "feed.zip")
	packed, err := os.ReadFile(path)
	must(t, err)
	// The checksum is 30 bytes before a file's name in the zip's directory.
	packed[bytes.LastIndex(packed, []byte(stopTimesFile))-30]++
	must(t, os.WriteFile(path, packed, 0o600))
	wantError(t, path, "the file cannot be read to its end: zip: checksum error")
	must(t, os.WriteFile(path, packed[:len(packed)/2], 0o600))
	wantError(t, path, "not the whole of one")
}
