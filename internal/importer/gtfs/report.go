package gtfs

import (
	"fmt"
	"strings"

	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// Report says what was read and what was left out.
type Report struct {
	// Text is a section of the import report.
	Text string
	// Warnings are what a person should know before trusting a run, one line each. Text has them too.
	Warnings []string

	date    string
	renamed []string
}

func (r *Report) warn(format string, values ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, values...))
}

// counts lead from the rows of a feed to the runs that are kept.
type counts struct {
	// These are of the whole feed.
	routes, stops, trips, stopTimes, transfers, tripsOfDate int
	// These are of the town, and from tripsInTown on, of the date's own trips.
	stopsInTown, transfersInTown int
	tripsInTown, interpolated    int
	leftOut                      [len(whyLeftOut)]int
	// repeatedTrips have frequencies, and make repeatedRuns.
	repeatedTrips, repeatedRuns int
	afterMidnight               int
	// runs are all that are kept. Twins are those of them that equal another.
	fromNightBefore, runs, twins int
}

// The reasons to leave out a trip of the date that calls in the town.
const (
	ofOtherKind = iota
	onDemandOnly
	withOneCall
	longerThanDay
)

var whyLeftOut = [...]string{
	ofOtherKind: "of a kind that is not simulated", onDemandOnly: "on demand", withOneCall: "with a single call", longerThanDay: "lasting a day or more",
}

func (n *counts) leftOutInWords() (words string) {
	for why, trips := range n.leftOut {
		if trips > 0 {
			words += fmt.Sprintf(" (%s %s)", wording.Plural(trips, "trip"), whyLeftOut[why])
		}
	}
	return words
}

func (r *Report) describe(feeds []*feed) {
	var text strings.Builder
	fmt.Fprintf(&text, "\nTimetables, which replace any lines that the town had\n  the day is %s\n", r.date)
	for _, f := range feeds {
		f.describe(&text)
		f.doubt(r)
	}
	doubtTogether(feeds, r)
	if len(r.renamed) > 0 {
		fmt.Fprintf(&text, "  %s that two feeds share got a feed's name, such as %s\n", wording.Plural(len(r.renamed), "id"), r.renamed[0])
	}
	for _, warning := range r.Warnings {
		fmt.Fprintf(&text, "  note: %s\n", warning)
	}
	r.Text = text.String()
}

func (f *feed) describe(text *strings.Builder) {
	n, plural := &f.counts, wording.Plural[int]
	line := func(format string, values ...any) { fmt.Fprintf(text, "    "+format+"\n", values...) }
	fmt.Fprintf(text, "  %s: %s, %s, %s, %s\n",
		f.name, plural(n.routes, "route"), plural(n.stops, "stop"), plural(n.trips, "trip"), plural(n.stopTimes, "stop time"))
	line("runs in the town %v", f.calendar.period)
	sum := func(sign string, figure int, what string) {
		if figure > 0 || sign == "" {
			line("%1s %9s  %s", sign, wording.Number(figure), what)
		}
	}
	sum("", n.tripsOfDate, "trips on "+f.date.String())
	sum("-", n.tripsOfDate-n.tripsInTown, "with no call in the town")
	for why, trips := range n.leftOut {
		sum("-", trips, whyLeftOut[why])
	}
	sum("-", n.repeatedTrips, "that are patterns for "+frequenciesFile)
	sum("+", n.repeatedRuns, "runs at those frequencies")
	sum("-", n.afterMidnight, "that start after midnight, on the next date")
	sum("+", n.fromNightBefore, "from the night before")
	sum("=", n.runs, "runs")

	var kinds [town.FerryLine + 1]int
	for _, l := range f.transit.Lines {
		kinds[l.Kind]++
	}
	var lines []string
	for kind, count := range kinds {
		if count > 0 {
			lines = append(lines, plural(count, town.LineKind(kind).String()+" line"))
		}
	}
	beyond := 0
	for _, s := range f.transit.Stops {
		if s.Beyond {
			beyond++
		}
	}
	line("kept %s; %s of the %s in the town, and %s beyond it as ways out", strings.Join(lines, ", "),
		wording.Number(len(f.transit.Stops)-beyond), plural(max(n.stopsInTown, len(f.transit.Stops)-beyond), "stop"), wording.Number(beyond))
	line("runs by the hour of their start: %s", f.runsByHour())
	if n.interpolated > 0 {
		line("interpolated %s", plural(n.interpolated, "blank time"))
	}
	if n.twins > 0 {
		line("kept %s with the same line, calls and times as another", plural(n.twins, "run"))
	}
	if n.transfers > 0 {
		line("used %s of %s, which make rules for %s of stops",
			wording.Number(n.transfersInTown), plural(n.transfers, "transfer"), plural(len(f.transit.Transfers), "pair"))
	}
	for kind := range remarkKinds {
		if f.remarks[kind].count > 0 && !wordings[kind].warns {
			line("%s", f.remarkText(kind))
		}
	}
	if f.unread != nil {
		line("not read: %.300s", strings.Join(f.unread, ", "))
	}
}

func (f *feed) runsByHour() string {
	var hours [day / hour]int
	for r := range runsOf(&f.transit) {
		hours[r.starts/hour]++
	}
	var parts []string
	for h, n := range hours {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%02dh %s", h, wording.Number(n)))
		}
	}
	return strings.Join(parts, "; ")
}
