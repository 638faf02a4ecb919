package survey

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// Transit says what was made of the map's routes of public transport.
type Transit struct {
	// Routes counts relations. A line is often several.
	Routes  int         `json:"routes"`
	Stops   int         `json:"stops"`
	Lines   []LineEntry `json:"lines,omitempty"`
	LeftOut []NotLine   `json:"left_out,omitempty"`
}

// LineEntry describes a line.
type LineEntry struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Kind string `json:"kind"`
	// From, To and Calls are those of its longest pattern.
	From  string `json:"from"`
	To    string `json:"to"`
	Calls int    `json:"calls"`
	Runs  int    `json:"runs"`
	// Minutes is its interval outside the peaks.
	Minutes    int32 `json:"every_minutes"`
	IntervalBy Basis `json:"interval_by"`
	// Reordered says that the map's order of stops did not follow its ways, and StopsAssumed that the map lists none.
	Reordered    bool `json:"reordered,omitempty"`
	StopsAssumed bool `json:"stops_assumed,omitempty"`
}

// NotLine is a route that was left out.
type NotLine struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Why  string `json:"why"`
}

func (e *LineEntry) describe(line *town.Line, stops []town.Stop, longest variant) {
	calls := longest.calls
	e.From, e.To, e.Calls = stops[calls[0].Stop].Name, stops[calls[len(calls)-1].Stop].Name, len(calls)
	if e.Minutes = (longest.service.Usual + 30) / 60; longest.tagged {
		e.IntervalBy = ByTag
	}
	for _, p := range line.Patterns {
		e.Runs += len(p.Runs)
	}
}

func (t *Transit) print(out io.Writer) {
	fmt.Fprintf(out, "\nPublic transport (override with --gtfs, which gives real times, or the rule line_interval)\n")
	if t.Routes == 0 {
		fmt.Fprintln(out, "  none: the map has no routes")
		return
	}
	fmt.Fprintf(out, "  %s with %s, from the map's %s\n",
		wording.Plural(len(t.Lines), "line"), wording.Plural(t.Stops, "stop"), wording.Plural(t.Routes, "route"))
	for _, e := range t.Lines {
		notes := ""
		if e.StopsAssumed {
			notes += "; took the stops along its ways"
		}
		if e.Reordered {
			notes += "; put its stops in the order of its ways"
		}
		fmt.Fprintf(out, "  %s\t%s\tevery %d min by %s\t%s\t%s to %s%s\n",
			e.ID, e.Name, e.Minutes, e.IntervalBy, wording.Plural(e.Calls, "call"), named(e.From), named(e.To), notes)
	}
	var reasons []string
	names, counts := map[string][]string{}, map[string]int{}
	for _, e := range t.LeftOut {
		if counts[e.Why]++; counts[e.Why] == 1 {
			reasons = append(reasons, e.Why)
		}
		const most = 12
		if listed := names[e.Why]; len(listed) < most && !slices.Contains(listed, e.Name) {
			names[e.Why] = append(listed, e.Name)
		} else if len(listed) == most && !slices.Contains(listed, e.Name) {
			names[e.Why] = append(listed, "others")
		}
	}
	for _, why := range reasons {
		fmt.Fprintf(out, "  left out %s, %s: %s\n", wording.Plural(counts[why], "route"), why, strings.Join(names[why], ", "))
	}
}
