package raptor

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/parallel"
	"github.com/borough/borough/town"
)

// longest is the greatest Limit, so no longer walk or penalty matters. It fits 15 bits.
const longest = Day / 4

// Timetable is a Spec, prepared for searches. It never changes, and is safe for concurrent use.
type Timetable struct {
	// places is by the Spec's stops. Everything else knows a stop by its place's number.
	places            []place
	stops, cells      int
	penalty           int32
	forward, backward network
}

// place is what a query needs to know of a stop before it searches.
type place struct {
	// Stops that are near each other have close numbers, and share a cell. One at which nothing calls has none.
	number, cell int32
	// departs and arrives are when riders can get on there, and off.
	departs, arrives slots
}

// slots is a set of the 64 equal parts of a day.
type slots uint64

const slotSeconds = Day / 64

// slotsBetween returns those that hold the moments from one to another, which are less than a day from the query's day.
func slotsBetween(from, until int32) slots {
	first, last := uint32(from+Day)/slotSeconds, uint32(until+Day)/slotSeconds
	return slots(bits.RotateLeft64(2<<(last-first)-1, int(first)))
}

func slotOf(at int32) slots { return 1 << (uint32(at) / slotSeconds % 64) }

// New prepares a timetable on so many workers.
func New(spec Spec, workers int) *Timetable { return prepare(&spec, workers, cellsFor) }

func prepare(spec *Spec, workers int, cellsFor func(stops int) int) *Timetable {
	t := &Timetable{places: make([]place, len(spec.Stops)), penalty: min(spec.ChangePenalty, longest+1)}
	served := t.noteService(spec)
	t.stops, t.cells = len(served), cellsFor(len(served))
	t.divide(spec.Stops, served, 0, 0, t.cells)
	parallel.Batches(workers, 2, 1, func(_ int, batches iter.Seq2[int, int]) {
		for i := range batches {
			[]*network{&t.forward, &t.backward}[i].build(t, spec, i == 1, workers/2)
		}
	})
	return t
}

// noteService fills in when riders can get on and off at each stop, and returns the stops at which anything calls.
func (t *Timetable) noteService(spec *Spec) (served []int32) {
	for i := range t.places {
		t.places[i].number = none
	}
	for _, p := range spec.Patterns {
		if len(p.Runs) == 0 {
			continue
		}
		for i, c := range p.Calls {
			var departs, arrives slots
			for _, r := range p.Runs {
				at := p.Timings[r.Timing][i]
				departs |= slotOf(r.Starts + at.Departs)
				arrives |= slotOf(r.Starts + at.Arrives)
			}
			to := &t.places[c.Stop]
			if to.number == none {
				to.number, served = 0, append(served, c.Stop)
			}
			if !c.NoPickUp && i < len(p.Calls)-1 {
				to.departs |= departs
			}
			if !c.NoDropOff && i > 0 {
				to.arrives |= arrives
			}
		}
	}
	return served
}

// divide shares stops among so many cells, by cutting them in two across their longer side, and numbers both from the given firsts.
func (t *Timetable) divide(at []town.Point, stops []int32, number, cell, cells int) {
	if cells <= 1 {
		for i, s := range stops {
			t.places[s].number, t.places[s].cell = int32(number+i), int32(cell)
		}
		return
	}
	box := geom.Empty()
	for _, s := range stops {
		box = box.Add(at[s])
	}
	along := func(s int32) int32 { return at[s].X }
	if int64(box.Max.Y)-int64(box.Min.Y) > int64(box.Max.X)-int64(box.Min.X) {
		along = func(s int32) int32 { return at[s].Y }
	}
	slices.SortFunc(stops, func(a, b int32) int { return cmp.Or(cmp.Compare(along(a), along(b)), cmp.Compare(a, b)) })
	half := cells / 2
	cut := int(int64(len(stops)) * int64(half) / int64(cells))
	t.divide(at, stops[:cut], number, cell, half)
	t.divide(at, stops[cut:], number+cut, cell+half, cells-half)
}
