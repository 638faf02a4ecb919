package lines

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/internal/parallel"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// Course ties each call of a bus's pattern to the roads, as they were when its line was laid out. That of any other is empty.
type Course []Kerb

// Kerb is where a bus stands at one call. It is a point and no link, since edits cut links.
type Kerb struct {
	At town.Point
	// Found is false if no road is near the stop.
	Found bool
	// Driven says that the bus goes on to the next call by road. Otherwise the map lacks its way, as it may a busway, and it keeps its time.
	Driven bool
}

// Anchor joins a kerb to the open roads, for a vehicle alone.
func (k Kerb) Anchor(open *roads.Network) routing.Anchor {
	a := open.Join(k.At)
	if gate := open.GateAt(k.At); gate >= 0 {
		a = open.Gates[gate]
	}
	a.Foot = routing.Spot{Link: routing.NoRoad}
	return a
}

// layOut gives every pattern that lacks them its course and its timing.
func (n *Network) layOut(open *roads.Network, rules *Rules, workers int) {
	n.Courses = append(n.Courses, make([][]Course, len(n.Lines)-len(n.Courses))...)
	parallel.Batches(workers, len(n.Lines), 1, func(_ int, batches iter.Seq2[int, int]) {
		m := matcher{open: open, rules: rules, stops: n.Stops, search: open.Borrow()}
		defer open.Return(m.search)
		for i := range batches {
			l := &n.Lines[i]
			for k := len(n.Courses[i]); k < len(l.Patterns); k++ {
				n.Courses[i] = append(n.Courses[i], m.layOut(l.Kind, &l.Patterns[k]))
			}
		}
	})
}

// matcher finds the roads that buses take.
type matcher struct {
	open   *roads.Network
	rules  *Rules
	stops  []town.Stop
	search *roads.Search
}

// drive is the way of a bus from one call to the next. It is zero if there is none.
type drive struct {
	found   bool
	seconds int32
	length  int64
}

func (m *matcher) layOut(kind town.LineKind, p *town.Pattern) Course {
	var course Course
	drives := make([]drive, len(p.Calls)-1)
	if kind == town.BusLine && !m.open.Straight(routing.Car) {
		course = m.match(p, drives)
	}
	if len(p.Timings) == 0 {
		p.Timings = [][]town.CallTime{m.timing(kind, p, course, drives)}
	} else if course != nil {
		m.trustTimetable(p, course, drives)
	}
	return course
}

// candidate is a kerb that a call may have, with the best way of getting there from the first call.
type candidate struct {
	Kerb
	anchor routing.Anchor
	// cost starts as that of being so far from the stop, in milliseconds.
	cost   int64
	before int
	by     drive
}

// match chooses among the roads near each stop so that the whole drive is quickest. The nearest is often a side street, or the
// other carriageway.
func (m *matcher) match(p *town.Pattern, drives []drive) Course {
	const noWay = 3_600_000
	all := make([][]candidate, len(p.Calls))
	for i, call := range p.Calls {
		all[i] = m.candidates(&m.stops[call.Stop], len(p.Timings) == 0)
		for k := 0; k < len(all[i]) && i > 0; k++ {
			to, least := &all[i][k], int64(math.MaxInt64)
			for b, from := range all[i-1] {
				cost, by := from.cost+noWay, drive{}
				if from.Found && to.Found {
					if takes, length, ok := m.search.Searcher.DriveLength(from.anchor, to.anchor); ok {
						cost, by = from.cost+int64(takes), drive{true, int32(takes+999) / 1000, length}
					}
				}
				if cost < least {
					least, to.before, to.by = cost, b, by
				}
			}
			to.cost += least
		}
	}
	course := make(Course, len(p.Calls))
	at := slices.MinFunc(all[len(all)-1], func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	for i := len(course) - 1; ; i-- {
		if course[i].At, course[i].Found = at.At, at.Found; i == 0 {
			return course
		}
		drives[i-1], course[i-1].Driven, at = at.by, at.by.found, all[i-1][at.before]
	}
}

// candidates returns one at least. A line that has no timetable must use the roads, so its stops take the nearest however far it is.
func (m *matcher) candidates(stop *town.Stop, anyRoad bool) (all []candidate) {
	const most, reach, millisecondsPerCentimetre = 4, 60_00, 6
	var passed routing.LinkSet
	for range most {
		a := m.open.JoinOpen(stop.At, passed)
		if a.Car.Link < 0 || a.Car.Gap > reach && (!anyRoad || stop.Beyond || len(all) > 0) {
			break
		}
		passed.Add(a.Car.Link)
		kerb := Kerb{At: m.open.Kerb(stop.At, a.Car.Link), Found: true}
		all = append(all, candidate{Kerb: kerb, anchor: kerb.Anchor(m.open), cost: int64(a.Car.Gap) * millisecondsPerCentimetre})
	}
	if stop.Beyond && len(all) == 0 {
		for _, gate := range m.open.Gates {
			kerb := Kerb{At: gate.Point, Found: true}
			all = append(all, candidate{Kerb: kerb, anchor: kerb.Anchor(m.open), cost: 1000 * int64(secondsAt(stop.At.Distance(kerb.At), outsideSpeed))})
		}
		slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
		all = all[:min(len(all), most)]
	}
	if len(all) == 0 {
		return []candidate{{}}
	}
	return all
}

// timing returns that of a pattern which has no timetable.
func (m *matcher) timing(kind town.LineKind, p *town.Pattern, course Course, drives []drive) []town.CallTime {
	times, speed := make([]town.CallTime, len(p.Calls)), m.rules.TramSpeed
	if kind == town.RailLine {
		speed = m.rules.RailSpeed
	}
	for i, d := range drives {
		from, to := m.stops[p.Calls[i].Stop].At, m.stops[p.Calls[i+1].Stop].At
		takes := secondsAt(from.Distance(to), speed)
		if d.found {
			takes = d.seconds*m.rules.BusTime/100 + secondsAt(from.Distance(course[i].At)+to.Distance(course[i+1].At), outsideSpeed)
		}
		arrives := min(times[i].Departs+takes, Day-1)
		times[i+1] = town.CallTime{Arrives: arrives, Departs: min(arrives+m.rules.StopSeconds, Day-1)}
	}
	times[len(times)-1].Departs = times[len(times)-1].Arrives
	return times
}

// trustTimetable takes those hops off the roads that the map makes far longer than the timetable does, and then the worst of the others
// until the run can be made in its time. Otherwise a gap in the map would pass for a jam.
func (m *matcher) trustTimetable(p *town.Pattern, course Course, drives []drive) {
	const tolerance = 60 // seconds, since timetables round to minutes
	times := usualTiming(p)
	var driven []int
	var excess int32
	over := func(i int) int32 {
		return drives[i].seconds + m.rules.DoorSeconds - (times[i+1].Departs - times[i].Departs)
	}
	for i := range drives {
		straight := course[i].At.Distance(course[i+1].At)
		if course[i].Driven = course[i].Driven && (over(i) <= tolerance || drives[i].length <= straight*3/2); course[i].Driven {
			driven, excess = append(driven, i), excess+over(i)
		}
	}
	slices.SortStableFunc(driven, func(a, b int) int { return cmp.Compare(over(b), over(a)) })
	for ; excess > tolerance; driven = driven[1:] {
		course[driven[0]].Driven, excess = false, excess-over(driven[0])
	}
}

// usualTiming returns that of the run of median length.
func usualTiming(p *town.Pattern) []town.CallTime {
	if len(p.Runs) == 0 {
		return p.Timings[0]
	}
	lasts := func(r town.Run) int32 {
		return p.Timings[r.Timing][len(p.Calls)-1].Arrives - p.Timings[r.Timing][0].Departs
	}
	runs := slices.SortedStableFunc(slices.Values(p.Runs), func(a, b town.Run) int { return cmp.Compare(lasts(a), lasts(b)) })
	return p.Timings[runs[len(runs)/2].Timing]
}
