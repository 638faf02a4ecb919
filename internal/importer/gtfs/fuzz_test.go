package gtfs

import (
	"io"
	"strings"
	"testing"
)

// FuzzRead requires an error that names the feed, or else valid lines and a report whose sum comes out.
func FuzzRead(f *testing.F) {
	names := []string{stopsFile, routesFile, tripsFile, stopTimesFile, calendarFile, datesFile, frequenciesFile, transfersFile, infoFile}
	for _, change := range []files{
		nil,
		{stopTimesFile: timesHeader + calling("t", "V 23:30", "W", "A", "X 0:20", "C 0:40")},
		{stopTimesFile: timesHeader + "t,8:00:00,8:01:00,A,1,0,1,0\nt,,,B,2,1,1,1.5\nt,48:10:00,,X,3,,,2\n"},
		{frequenciesFile: frequencyHeader + "t,22:00:00,26:00:00,1800,1\n", infoFile: "feed_start_date,feed_end_date\n20240510,20240520\n"},
		{calendarFile: "", datesFile: datesHeader + "week,20240515,1\nweek,20240516,2\n"},
		{
			stopsFile:     stopsHeader + "A,\"a \"\"b\"\"\nc\",47,9,0,S\r\nB,\"x\" y,47,9,0,S\nS,s,47,9,1\nC,\xfc,0,0\n",
			transfersFile: transfersHeader + "S,S,2,120\nA,B,3\nB,A,1,,r\n",
		},
	} {
		s := plain().with(change)
		f.Add(s[names[0]], s[names[1]], s[names[2]], s[names[3]], s[names[4]], s[names[5]], s[names[6]], s[names[7]], s[names[8]], change == nil)
	}
	f.Fuzz(func(t *testing.T, stops, routes, trips, times, calendar, dates, frequencies, transfers, info string, dated bool) {
		src := &source{path: "fuzzed", files: map[string]entry{}}
		for i, text := range []string{stops, routes, trips, times, calendar, dates, frequencies, transfers, info} {
			src.files[names[i]] = entry{open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }}
		}
		var given *date
		if d, _ := parseDate(wednesday); dated {
			given = &d
		}
		read := &feed{source: src, name: "fuzzed", area: newArea(village()), budget: newBudget()}
		transit, _, err := readFeeds([]*feed{read}, given)
		if err != nil {
			wantText(t, err.Error(), "fuzzed: ")
			return
		}
		checkTransit(t, transit)
		n := read.counts
		sum := n.tripsInTown - n.repeatedTrips + n.repeatedRuns - n.afterMidnight + n.fromNightBefore
		for _, trips := range n.leftOut {
			sum -= trips
		}
		if runs := len(runsIn(transit)); sum != runs || n.runs != runs || n.tripsOfDate < n.tripsInTown {
			t.Errorf("there are %d runs, and the report has %+v", runs, n)
		}
	})
}
