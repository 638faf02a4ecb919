package gtfs

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/borough/borough/internal/geom"
)

const (
	// A time may fall by this much where some are rounded to the minute and some are not.
	rounding = minute
	// A time that falls by this much has passed midnight, and is written as 00:05 for 24:05.
	overnight = 18 * hour
)

// timeCalls puts a trip's calls in order and gives each a time that is no earlier than the last.
func (f *feed) timeCalls(t *trip) ([]call, error) {
	calls := t.calls
	slices.SortFunc(calls, func(a, b call) int { return cmp.Or(cmp.Compare(a.sequence, b.sequence), cmp.Compare(a.row, b.row)) })
	calls = slices.CompactFunc(calls, func(a, b call) bool {
		a.row = b.row
		return a == b
	})
	for i := 1; i < len(calls); i++ {
		if a, b := calls[i-1], calls[i]; a.sequence == b.sequence {
			return nil, f.errorAt(stopTimesFile, b.row, fmt.Errorf("trip %.40q has stop_sequence %d on row %d too", t.id, a.sequence, a.row))
		}
	}
	for t.onDemand && len(calls) > 0 && calls[0].arrives == blank {
		calls = calls[1:]
	}
	for t.onDemand && len(calls) > 0 && calls[len(calls)-1].arrives == blank {
		calls = calls[:len(calls)-1]
	}
	if len(calls) < 2 {
		return nil, nil
	}
	for _, end := range []call{calls[0], calls[len(calls)-1]} {
		if end.arrives == blank {
			return nil, f.errorAt(stopTimesFile, end.row,
				fmt.Errorf("trip %.40q needs an arrival_time or a departure_time at its first and last stops", t.id))
		}
	}
	if err := f.mendFalls(t, calls); err != nil {
		return nil, err
	}
	from := 0
	for i := 1; i < len(calls); i++ {
		if calls[i].arrives != blank {
			f.interpolate(calls[from : i+1])
			from = i
		}
	}
	return calls, nil
}

func (f *feed) mendFalls(t *trip, calls []call) error {
	var latest, added int32
	for i := range calls {
		c := &calls[i]
		if c.arrives == blank {
			continue
		}
		for _, at := range []*int32{&c.arrives, &c.departs} {
			switch fall := latest - (*at + added); {
			case fall <= 0:
			case fall <= rounding:
				f.remark(roundedTime, c.row)
			case fall >= overnight && fall < day && added == 0:
				added = day
				f.remark(wrappedTime, c.row)
			default:
				return f.errorAt(stopTimesFile, c.row, fmt.Errorf("trip %.40q goes back in time, from %s to %s", t.id, clock(latest), clock(*at)))
			}
			latest = max(latest, *at+added)
			*at = latest
		}
	}
	return nil
}

// interpolate times the calls between a first and a last at one speed: along the shape if every call says how far along it is,
// or else along straight lines, or else evenly.
func (f *feed) interpolate(calls []call) {
	last := len(calls) - 1
	if last < 2 {
		return
	}
	byShape := calls[0].along != blank && calls[last].along > calls[0].along
	for i := 1; i <= last; i++ {
		byShape = byShape && calls[i].along >= calls[i-1].along
	}
	// The last call's along is left alone, since the next stretch begins with it.
	whole, start := calls[last].along-calls[0].along, calls[0].along
	if !byShape {
		whole, start = 0, 0
		from := calls[0].stop
		for i := 1; i <= last; i++ {
			if to := calls[i].stop; f.stops[to].place != nowhere {
				if f.stops[from].place != nowhere {
					whole += f.distance(from, to)
				}
				from = to
			}
			if i < last {
				calls[i].along = whole
			}
		}
	}
	leaves, takes := calls[0].departs, int64(calls[last].arrives-calls[0].departs)
	for i := 1; i < last; i++ {
		part, of := calls[i].along-start, whole
		if whole == 0 {
			part, of = int64(i), int64(last)
		}
		c := &calls[i]
		c.arrives = leaves + int32((geom.MulDiv(2*takes, part, of)+1)/2)
		c.departs = c.arrives
	}
}
