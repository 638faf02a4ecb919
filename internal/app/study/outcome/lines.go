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
	// Service is a digest of what it offers riders at the end of the run.
	Service uint64
	LineDay
}

// LineKey tells a line from others in any run. The id of one that a scenario adds depends on what else that builds, so it goes by
// its name, and by its place among its namesakes.
type LineKey struct {
	ID, Name string
	Twin     int
	// Gone marks a line of a pair that only the first run has. Another timetable may have given its id to another line.
	Gone bool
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
		*line, byID[l.ID] = Line{Key: LineKey{ID: l.ID}, Name: cmp.Or(l.Name, l.ID), Service: serviceOf(&l, timetable.Stops)}, line
		if isBuilt(&l) {
			line.Key, twins[l.Name] = LineKey{Name: l.Name, Twin: twins[l.Name]}, twins[l.Name]+1
		}
		marked := map[int32]bool{}
		for _, p := range l.Patterns {
			for _, call := range p.Calls {
				if stop := &timetable.Stops[call.Stop]; !stop.Beyond && !marked[call.Stop] {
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

func isBuilt(l *town.Line) bool { return strings.HasPrefix(l.ID, "built/") }

// serviceOf adds up digests of a line's runs, so that their order in a feed does not matter. Running times count only if a feed gave
// them: the others follow from the roads and the rules, whose changes are not the line's.
func serviceOf(l *town.Line, stops []town.Stop) uint64 {
	mix := func(digest uint64, numbers ...int32) uint64 {
		for _, n := range numbers {
			digest = (digest ^ uint64(n) + 1) * 0x9e3779b97f4a7c15
			digest ^= digest >> 29
		}
		return digest
	}
	bit := map[bool]int32{true: 1}
	sum := mix(0, l.Seats, int32(l.Kind))
	for _, p := range l.Patterns {
		var calls uint64
		for _, call := range p.Calls {
			calls = mix(calls, stops[call.Stop].At.X, stops[call.Stop].At.Y, bit[call.NoPickUp], bit[call.NoDropOff])
		}
		timings := make([]uint64, max(1, len(p.Timings)))
		if l.Source == town.FromUser && !isBuilt(l) {
			for i, times := range p.Timings {
				for _, at := range times {
					timings[i] = mix(timings[i], at.Arrives, at.Departs)
				}
			}
		}
		for _, run := range p.Runs {
			sum += mix(calls+timings[run.Timing], run.Starts)
		}
	}
	return sum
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
	add := func(key LineKey, then, now Line) {
		shown := &now
		if now.Scheduled == 0 && then.Scheduled > 0 || key.Gone {
			shown = &then
		}
		if then.Scheduled+now.Scheduled+then.Boardings+now.Boardings > 0 {
			pairs = append(pairs, LinePair{
				key, shown.Name, shown.Course, shown.Stops, then.LineDay, now.LineDay, then.Service != now.Service, then.Key == LineKey{},
			})
		}
	}
	partners := matchLines(before, after)
	for i, now := range after {
		var then Line
		if partner := partners[&after[i]]; partner != nil {
			then = *partner
		}
		add(now.Key, then, now)
	}
	for i, then := range before {
		if key := then.Key; partners[&before[i]] == nil {
			key.Gone = true
			add(key, then, Line{})
		}
	}
	return pairs
}

// matchLines gives each line of either run its counterpart in the other. An id alone is the last resort: a line's changes when a
// second feed has it too, and some agencies number their routes afresh in each edition.
func matchLines(before, after []Line) map[*Line]*Line {
	type mark struct {
		key     LineKey
		name    string
		service uint64
	}
	partners := map[*Line]*Line{}
	for _, markOf := range []func(*Line) mark{
		func(l *Line) mark { return mark{key: l.Key, name: l.Name} },
		func(l *Line) mark { return mark{name: l.Name, service: l.Service} },
		func(l *Line) mark { return mark{name: l.Name} },
		func(l *Line) mark { return mark{key: l.Key} },
	} {
		unmatched := func(lines []Line) map[mark][]*Line {
			alike := map[mark][]*Line{}
			for i := range lines {
				if l := &lines[i]; partners[l] == nil {
					alike[markOf(l)] = append(alike[markOf(l)], l)
				}
			}
			return alike
		}
		earlier := unmatched(before)
		for m, now := range unmatched(after) {
			if then := earlier[m]; len(then) == 1 && len(now) == 1 {
				partners[then[0]], partners[now[0]] = now[0], then[0]
			}
		}
	}
	return partners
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
