// Package service sees a line as its riders do: in directions, each with its hours of service and its interval, however many
// patterns make them up. Times are in seconds.
package service

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/transport/raptor"
	"github.com/borough/borough/town"
)

// Direction is the patterns of a line that go the same way: a main one, with its short workings and variants.
type Direction struct {
	// Patterns are indexes into the line's, the one with most runs first.
	Patterns []int
	// Slots are in order from the first run after the night. The first is within the day, and later ones may be past it.
	Slots []Slot
}

// Slot is one run of a direction.
type Slot struct {
	// At is when it leaves the main pattern's first stop, or would have left it to be where it is. So a run that joins half-way
	// takes its place among the others.
	At      int32
	Pattern int
	town.Run
}

// Moved returns a run like this one at another time.
func (s Slot) Moved(to int32) Slot {
	s.At, s.Starts = to, timeOfDay(s.Starts+to-s.At)
	return s
}

func timeOfDay(at int32) int32 { return (at%raptor.Day + raptor.Day) % raptor.Day }

// mostGuides bounds the patterns of a direction that others are compared with, and so the time that a line of very many takes.
const mostGuides = 8

// Directions returns those in which a line runs, the one with the busiest pattern first.
//
// A pattern goes the way of another if at least half of the shorter one lies along the other, in the same order. So a branch that
// shares less is a direction of its own.
func Directions(line *town.Line, stops []town.Stop) (all []Direction) {
	var order []int
	for k := range line.Patterns {
		if len(line.Patterns[k].Runs) > 0 {
			order = append(order, k)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int {
		p, q := &line.Patterns[a], &line.Patterns[b]
		return cmp.Or(len(q.Runs)-len(p.Runs), len(q.Calls)-len(p.Calls))
	})
	var guides [][]*course
	for _, k := range order {
		c, joined, fits := courseOf(&line.Patterns[k], stops), len(all), 0
		for d := range guides {
			if i := slices.IndexFunc(guides[d], c.follows); i >= 0 {
				if fits++; fits == 1 {
					joined, c.lag = d, c.lagBehind(guides[d][i])
				}
			}
		}
		if fits == 0 {
			all, guides = append(all, Direction{}), append(guides, nil)
		}
		// A round trip fits both directions, and as a guide would draw the variants of one into the other.
		if fits <= 1 && len(guides[joined]) < mostGuides {
			guides[joined] = append(guides[joined], c)
		}
		d := &all[joined]
		d.Patterns = append(d.Patterns, k)
		for _, run := range line.Patterns[k].Runs {
			d.Slots = append(d.Slots, Slot{timeOfDay(run.Starts - c.lag), k, run})
		}
	}
	for i := range all {
		all[i].startAfterNight()
	}
	return all
}

// startAfterNight takes the longest gap between runs for the night.
func (d *Direction) startAfterNight() {
	slices.SortStableFunc(d.Slots, func(a, b Slot) int { return cmp.Compare(a.At, b.At) })
	first, longest := 0, d.Slots[0].At+raptor.Day-d.Slots[len(d.Slots)-1].At
	for i := 1; i < len(d.Slots); i++ {
		if gap := d.Slots[i].At - d.Slots[i-1].At; gap > longest {
			first, longest = i, gap
		}
	}
	for i := range first {
		d.Slots[i].At += raptor.Day
	}
	d.Slots = slices.Concat(d.Slots[first:], d.Slots[:first])
}

// place is a station, or a stop that stands alone.
type place struct{ station, stop int32 }

// course is the places of a pattern.
type course struct {
	places []place
	// visits holds the first and the last call at each.
	visits map[place][2]int
	timing []town.CallTime
	// lag is how long after its slot a run starts.
	lag int32
}

func courseOf(p *town.Pattern, stops []town.Stop) *course {
	c := &course{visits: make(map[place][2]int, len(p.Calls)), timing: make([]town.CallTime, len(p.Calls))}
	if len(p.Timings) > 0 {
		c.timing = p.Timings[p.Runs[len(p.Runs)/2].Timing]
	}
	for i, call := range p.Calls {
		at := place{station: stops[call.Stop].Station}
		if at.station == 0 {
			at.stop = call.Stop
		}
		visits, again := c.visits[at]
		if !again {
			visits[0] = i
		}
		c.places, c.visits[at] = append(c.places, at), [2]int{visits[0], i}
	}
	return c
}

func (c *course) follows(guide *course) bool {
	var with, against int
	var last [2]int
	met := false
	for _, at := range c.places {
		next, shared := guide.visits[at]
		if !shared {
			continue
		}
		if met && last[0] < next[1] {
			with++
		}
		if met && next[0] < last[1] {
			against++
		}
		last, met = next, true
	}
	return with >= against && 2*with >= min(len(c.places), len(guide.places))-1
}

// lagBehind lines a course up with one that it follows, at the first place that they share.
func (c *course) lagBehind(guide *course) int32 {
	i := slices.IndexFunc(c.places, func(at place) bool { _, shared := guide.visits[at]; return shared })
	return guide.lag + guide.timing[guide.visits[c.places[i]][0]].Departs - c.timing[i].Departs
}
