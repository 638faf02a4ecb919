package outcome

import (
	"cmp"
	"strings"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/transit"
	"github.com/borough/borough/internal/app/study/stats"
	"github.com/borough/borough/town"
)

// Line is one of public transport.
type Line struct {
	Key  LineKey
	Name string
	// Course and Stops are for drawing it.
	Course, Stops []town.Point
	// Service is a digest of its runs and its own seats, at the end of the run.
	Service uint64
	LineDay
}

// LineKey tells a line from others in any run. The id of one that a scenario adds depends on what else that builds, so it goes by
// its name, and by its place among its namesakes.
type LineKey struct {
	ID, Name string
	Twin     int
}

// LineDay is a line's last finished day. It is zero in a run that lacks the line.
type LineDay struct {
	// Scheduled is the runs of its timetable, and so zero for a closed line.
	Scheduled, Seats, Boardings, PeakLoad int64
	// VehicleKm and RiderKm are in tenths.
	VehicleKm, RiderKm int64
}

func linesOf(c *city.City) []Line {
	timetable, projection := transit.Timetable(c.World()), c.Place().Projection
	all, byID, twins := make([]Line, len(timetable.Lines)), map[string]*Line{}, map[string]int{}
	for i, l := range timetable.Lines {
		line := &all[i]
		*line, byID[l.ID] = Line{Key: LineKey{ID: l.ID}, Name: cmp.Or(l.Name, l.ID), Service: uint64(l.Seats)}, line
		if strings.HasPrefix(l.ID, "built/") {
			line.Key, twins[l.Name] = LineKey{Name: l.Name, Twin: twins[l.Name]}, twins[l.Name]+1
		}
		mix := func(n int32) { line.Service = (line.Service ^ line.Service>>29 ^ uint64(n) + 1) * 0x9e3779b97f4a7c15 }
		marked := map[int32]bool{}
		for _, p := range l.Patterns {
			for _, run := range p.Runs {
				mix(run.Starts)
			}
			for _, call := range p.Calls {
				stop := &timetable.Stops[call.Stop]
				if mix(stop.At.X ^ stop.At.Y<<8); !stop.Beyond && !marked[call.Stop] {
					line.Stops, marked[call.Stop] = append(line.Stops, stop.At), true
				}
			}
		}
	}
	for row := range Rows(c, "lines") {
		line, number := byID[row.Cell("id").Text()], func(column string) int64 { return row.Cell(column).Number() }
		line.LineDay = LineDay{number("scheduled_runs"), number("seats"), number("boardings"), number("peak_load"), number("vehicle_km"), number("rider_km")}
		for _, at := range row.Cell("line").Positions() {
			line.Course = append(line.Course, projection.Project(at))
		}
	}
	return all
}

// LinePair is a line in the two runs of a seed.
type LinePair struct {
	Key           LineKey
	Name          string
	Course, Stops []town.Point
	Before, After LineDay
	// Changed says that its service differs, and Added that only the second run has it.
	Changed, Added bool
}

// pairLines leaves out those that run in neither.
func pairLines(before, after []Line) (pairs []LinePair) {
	add := func(shown *Line, then, now Line) {
		if then.Scheduled+now.Scheduled+then.Boardings+now.Boardings > 0 {
			pairs = append(pairs, LinePair{
				shown.Key, shown.Name, shown.Course, shown.Stops, then.LineDay, now.LineDay, then.Service != now.Service, then.Key == LineKey{},
			})
		}
	}
	unpaired := map[LineKey]Line{}
	for _, l := range before {
		unpaired[l.Key] = l
	}
	for _, now := range after {
		if then := unpaired[now.Key]; now.Scheduled == 0 && then.Scheduled > 0 {
			add(&then, then, now)
		} else {
			add(&now, then, now)
		}
		delete(unpaired, now.Key)
	}
	for _, then := range before {
		if _, left := unpaired[then.Key]; left {
			add(&then, then, Line{})
		}
	}
	return pairs
}

// DropCourses frees the memory of a pair whose lines will not be drawn.
func (pair *Pair) DropCourses() {
	for i := range pair.Lines {
		pair.Lines[i].Course, pair.Lines[i].Stops = nil, nil
	}
}

// Riding sorts people by the runs in which they make a trip by public transport.
type Riding uint8

// The kinds of Riding.
const (
	NeverRides Riding = iota
	FormerRider
	NewRider
	AlwaysRides
)

func ridingOf(then, now Trips) (r Riding) {
	if then.rides() {
		r |= FormerRider
	}
	if now.rides() {
		r |= NewRider
	}
	return r
}

func transitFigures() []Figure {
	kilometres := func(name, label string, of func(*Line) int64) Figure {
		return Figure{Name: name, Label: label, value: func(s *side) stats.Fixed {
			var tenths int64
			for i := range s.Lines {
				tenths += of(&s.Lines[i])
			}
			return stats.Ratio(tenths, 10)
		}}
	}
	all := []Figure{
		count("boardings", "Boardings", func(s *side) int { return s.Summary.Transit.Boardings }),
		count("left_behind", "Times that a full vehicle leaves someone behind", func(s *side) int { return s.Summary.Transit.LeftBehind }),
		count("transit_runs", "Runs", func(s *side) int { return s.Summary.Transit.Runs }),
		kilometres("transit_km", "Kilometres run", func(l *Line) int64 { return l.VehicleKm }),
		kilometres("rider_km", "Kilometres ridden", func(l *Line) int64 { return l.RiderKm }),
		paired("new_riders", "People who ride only in this case", func(s *side) int { return s.riders[NewRider].People }),
		paired("former_riders", "People who ride only in the baseline", func(s *side) int { return s.riders[FormerRider].People }),
		paired("kept_riders", "People who ride in both", func(s *side) int { return s.riders[AlwaysRides].People }),
		{Name: "kept_riders_minutes_lost", Label: "Minutes a day that each of those loses, less gains", Paired: true, Minutes: true, value: func(s *side) stats.Fixed {
			t := s.riders[AlwaysRides]
			return stats.Ratio(t.After-t.Before, 60*int64(t.People-t.Stopped-t.Freed))
		}},
	}
	for i := range all {
		all[i].Transit = true
	}
	return all
}

func shareFigures() (all []Figure) {
	for _, m := range modes {
		all = append(all, Figure{Name: "share_" + m.name, Label: "Trips " + m.words, Share: true, value: func(s *side) stats.Fixed {
			return stats.Ratio(100*int64(s.Summary.TripsByMode[m.name]), int64(s.Summary.Trips))
		}})
	}
	return all
}
