package study_test

import (
	"archive/zip"
	"bytes"
	"os"
	"testing"
)

// withTimetables compares a feed in a folder with its other date, with a zip of it, and with none.
const withTimetables = `input = "map.json"
gtfs = "my feed"
date = 2024-05-15
days = 0.01
seeds = 1
[[variant]]
name = "saturday"
date = "2024-05-18"
[[variant]]
name = "zipped"
gtfs = ["feed.zip"]
[[variant]]
name = "none"
gtfs = []
`

func (d *desk) writeTimetables() {
	d.write("map.json", village())
	for name, text := range map[string]string{
		"stops.txt":          "stop_id,stop_lat,stop_lon\na,47,9.001\nb,47,9.019\n",
		"routes.txt":         "route_id,route_type\nr,3\n",
		"trips.txt":          "route_id,service_id,trip_id\nr,wed,t\nr,sat,u\n",
		"stop_times.txt":     "trip_id,departure_time,stop_id,stop_sequence\nt,8:00:00,a,1\nt,8:05:00,b,2\nu,9:00:00,a,1\nu,9:05:00,b,2\n",
		"calendar_dates.txt": "service_id,date,exception_type\nwed,20240515,1\nsat,20240518,1\n",
	} {
		d.write("my feed/"+name, text)
	}
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	d.must(w.AddFS(os.DirFS(d.at("my feed"))))
	d.must(w.Close())
	d.write("feed.zip", packed.String())
}

func TestTimetablesAreInputsLikeAnyOther(t *testing.T) {
	d := newDesk(t, withTimetables)
	d.writeTimetables()
	d.start("out").ends(0, "my feed covers only part of the day")
	d.has(d.read("out/report.html"), "The timetables are my feed, for 2024-05-18.", "my feed/stop_times.txt")
	runs := d.table("out/runs.csv")
	if base := runs[0]["hash"]; runs[1]["hash"] == base || runs[2]["hash"] != base || runs[3]["hash"] == base {
		t.Errorf("only the zip should give the baseline's city: %v", runs)
	}

	// An edit to one file of the folder repeats the two runs that read it, and the earlier copy stays as it was.
	d.started()
	d.write("my feed/routes.txt", "route_id,route_type\nr,0\n")
	d.start("out").ends(0)
	if again := d.started(); len(again) != 2 {
		t.Errorf("%d runs were repeated", len(again))
	}
	d.repeat("out", runs[0], "")

	d.write("study.toml", "date = 2024-05-15\n"+small)
	d.start("other").ends(1, "line 1: date chooses a day from timetables, and there is no gtfs")
}
