package service

import (
	"slices"

	"github.com/borough/borough/internal/transport/raptor"
	"github.com/borough/borough/town"
)

const hour = 60 * 60

// A gap between runs is a break in the service if it is longer than both longestGap and so many usual intervals.
const (
	longestGap       = 2 * hour
	longestIntervals = 3
)

// Hours is a spell of service, from one run's start to another's. Until is not before From, and may be past midnight.
type Hours struct{ From, Until int32 }

// Interval returns the median gap between a direction's runs, or 0 if they all start together.
func (d *Direction) Interval() int32 {
	var gaps []int32
	for i := 1; i < len(d.Slots); i++ {
		if gap := d.Slots[i].At - d.Slots[i-1].At; gap > 0 {
			gaps = append(gaps, gap)
		}
	}
	if slices.Sort(gaps); len(gaps) == 0 {
		return 0
	}
	return gaps[(len(gaps)-1)/2]
}

// Busiest returns the most runs that start within an hour.
func (d *Direction) Busiest() (most int) {
	first := 0
	for i, s := range d.Slots {
		for s.At-d.Slots[first].At >= hour {
			first++
		}
		most = max(most, i-first+1)
	}
	return most
}

// Hours returns a direction's spells of service in order, such as two for one that runs only in the rush hours.
func (d *Direction) Hours() (spells []Hours) {
	usual := d.Interval()
	for i, s := range d.Slots {
		if i == 0 || s.At-d.Slots[i-1].At > max(longestGap, longestIntervals*usual) {
			spells = append(spells, Hours{From: s.At})
		}
		spells[len(spells)-1].Until = s.At
	}
	if only := &spells[0]; only.From+raptor.Day-only.Until <= min(usual, longestGap) { // it runs round the clock
		only.Until = only.From + raptor.Day - 1
	}
	return spells
}

// Runs counts a line's in a day. A closed line has none.
func Runs(line *town.Line) (n int) {
	for k := range line.Patterns {
		n += len(line.Patterns[k].Runs)
	}
	return n
}

// Span returns the starts of a line's first run after the night and of its last. It must have a run.
func Span(line *town.Line) Hours {
	var all Direction
	for k := range line.Patterns {
		for _, run := range line.Patterns[k].Runs {
			all.Slots = append(all.Slots, Slot{At: run.Starts})
		}
	}
	all.startAfterNight()
	return Hours{all.Slots[0].At, all.Slots[len(all.Slots)-1].At}
}

// Served returns the stops at which a line's runs call, in rising order.
func Served(line *town.Line) (stops []int32) {
	for k := range line.Patterns {
		if p := &line.Patterns[k]; len(p.Runs) > 0 {
			for _, call := range p.Calls {
				stops = append(stops, call.Stop)
			}
		}
	}
	slices.Sort(stops)
	return slices.Compact(stops)
}
