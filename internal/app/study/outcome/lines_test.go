package outcome

import (
	"fmt"
	"slices"
	"testing"

	"github.com/borough/borough/town"
)

func TestLinesArePairedAcrossTimetables(t *testing.T) {
	// Boardings tell which line is which.
	line := func(id, name string, service uint64, boardings int64) Line {
		return Line{Key: LineKey{ID: id}, Name: name, Service: service, LineDay: LineDay{Scheduled: 1, Boardings: boardings}}
	}
	before := []Line{line("1", "Hill", 7, 10), line("2", "Lake", 8, 20)}
	for name, c := range map[string]struct {
		after []Line
		want  []string
	}{
		"a second feed has the same id and name": {
			[]Line{line("old:1", "Hill", 7, 11), line("2", "Lake", 8, 21), line("new:1", "Hill", 9, 31)},
			[]string{"Hill 10 11 false", "Lake 20 21 false", "Hill 0 31 true"},
		},
		"the routes are numbered afresh": {[]Line{line("1", "Lake", 9, 21)}, []string{"Lake 20 21 true", "Hill 10 0 true"}},
		"a route is renamed":             {[]Line{line("1", "Peak", 7, 11), before[1]}, []string{"Peak 10 11 false", "Lake 20 20 false"}},
	} {
		var got []string
		keys := map[LineKey]bool{}
		for _, p := range pairLines(before, c.after) {
			got, keys[p.Key] = append(got, fmt.Sprint(p.Name, " ", p.Before.Boardings, p.After.Boardings, p.Changed)), true
		}
		if !slices.Equal(got, c.want) || len(keys) != len(got) {
			t.Errorf("%s: got %q with %d keys, want %q", name, got, len(keys), c.want)
		}
	}
}

func TestALineChangesWithWhatItOffers(t *testing.T) {
	stops := []town.Stop{{}, {At: town.Point{X: 1000_00}}}
	service := func(source town.Source, change func(*town.Line)) uint64 {
		l := town.Line{ID: "1", Source: source}
		for from := range int32(2) {
			l.Patterns = append(l.Patterns, town.Pattern{
				Calls: []town.Call{{Stop: from}, {Stop: 1 - from}}, Timings: [][]town.CallTime{{{}, {Arrives: 240, Departs: 240}}}, Runs: town.RunsEvery(600, 0, 3600),
			})
		}
		change(&l)
		return serviceOf(&l, stops)
	}
	slower := func(l *town.Line) { l.Patterns[0].Timings[0][1] = town.CallTime{Arrives: 720, Departs: 720} }
	for name, c := range map[string]struct {
		source  town.Source
		change  func(*town.Line)
		differs bool
	}{
		"slower by a feed":    {town.FromUser, slower, true},
		"slower by the roads": {town.Assumed, slower, false},
		"no drop-off":         {town.FromUser, func(l *town.Line) { l.Patterns[0].Calls[1].NoDropOff = true }, true},
		"a tram":              {town.FromUser, func(l *town.Line) { l.Kind = town.TramLine }, true},
		"a later run":         {town.FromUser, func(l *town.Line) { l.Patterns[1].Runs[2].Starts += 60 }, true},
		"in another order":    {town.FromUser, func(l *town.Line) { slices.Reverse(l.Patterns) }, false},
	} {
		if differs := service(c.source, c.change) != service(c.source, func(*town.Line) {}); differs != c.differs {
			t.Errorf("%s: the service differs: %v", name, differs)
		}
	}
}
