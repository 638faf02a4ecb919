package service

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/transport/raptor"
	"github.com/borough/borough/town"
)

// nearest returns the run that is nearest to a time on the clock, the earlier of two.
func (d *Direction) nearest(at int32) Slot {
	first := d.Slots[0]
	at = first.At + timeOfDay(at-first.At)
	i, _ := slices.BinarySearchFunc(d.Slots, at+1, func(s Slot, at int32) int { return cmp.Compare(s.At, at) })
	next := first.Moved(first.At + raptor.Day)
	if i < len(d.Slots) {
		next = d.Slots[i]
	}
	if next.At-at < at-d.Slots[i-1].At {
		return next
	}
	return d.Slots[i-1]
}

// Every returns runs at an interval through some spells. Each is like the old run that is nearest in time.
//
// Where a new run stands for several old ones, their patterns take turns by their shares. Otherwise, halving a line whose every
// second run turns back early could leave none that goes to the end.
func (d *Direction) Every(interval int32, spells []Hours) (slots []Slot) {
	const whole = 1 << 16
	owed := map[int]int64{}
	for _, spell := range spells {
		for at := spell.From; at <= spell.Until; at += interval {
			like, replaced := d.nearest(at), d.between(at-interval/2, at-interval/2+interval)
			if len(replaced) > 1 {
				for _, s := range replaced {
					owed[s.Pattern] += whole / int64(len(replaced))
				}
				like = slices.MinFunc(replaced, func(a, b Slot) int {
					return cmp.Or(cmp.Compare(owed[b.Pattern], owed[a.Pattern]), cmp.Compare(max(a.At-at, at-a.At), max(b.At-at, at-b.At)))
				})
				owed[like.Pattern] -= whole
			}
			slots = append(slots, like.Moved(at))
		}
	}
	return slots
}

// between returns the runs from one time up to another, at most a day later, on whichever day those are.
func (d *Direction) between(from, before int32) (slots []Slot) {
	for _, s := range d.Slots {
		if at := from + timeOfDay(s.At-from); at < before {
			slots = append(slots, s.Moved(at))
		}
	}
	slices.SortStableFunc(slots, func(a, b Slot) int { return cmp.Compare(a.At, b.At) })
	return slots
}

// Within returns the runs that lie in some hours. Where those begin before the service or end after it, it adds runs at the
// usual interval.
func (d *Direction) Within(h Hours) []Slot {
	slots, interval := d.between(h.From, h.Until+1), d.Interval()
	if interval == 0 {
		return slots
	}
	if len(slots) == 0 {
		return d.Every(interval, []Hours{h})
	}
	first, last := slots[0], slots[len(slots)-1]
	if timeOfDay(first.At) == d.Slots[0].At {
		for at := first.At - interval; at >= h.From; at -= interval {
			slots = append(slots, d.nearest(at).Moved(at))
		}
	}
	if timeOfDay(last.At) == timeOfDay(d.Slots[len(d.Slots)-1].At) {
		for at := last.At + interval; at <= h.Until; at += interval {
			slots = append(slots, d.nearest(at).Moved(at))
		}
	}
	return slots
}

// Assign makes some slots the only runs of their line.
func Assign(line *town.Line, slots []Slot) {
	for k := range line.Patterns {
		line.Patterns[k].Runs = nil
	}
	for _, s := range slices.SortedStableFunc(slices.Values(slots), func(a, b Slot) int { return cmp.Compare(a.Starts, b.Starts) }) {
		line.Patterns[s.Pattern].Runs = append(line.Patterns[s.Pattern].Runs, s.Run)
	}
}
