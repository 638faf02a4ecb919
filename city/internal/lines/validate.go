package lines

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/transport/raptor"
	"github.com/borough/borough/town"
)

// Validate returns an error, which names the line or the stop, for public transport that is not as package town describes it.
func Validate(t *town.Transit) error {
	if _, err := time.Parse(time.DateOnly, t.Date); err != nil && t.Date != "" {
		return fmt.Errorf("the timetable's date must be like 2019-05-15, not %.40q", t.Date)
	}
	return cmp.Or(validateStops(t.Stops), validateLines(t), validateTransfers(t))
}

// idSet holds the ids of one kind that have been met.
type idSet map[string]bool

func (s idSet) add(kind string, index int, id, name string) error {
	switch {
	case id == "":
		return fmt.Errorf("the %s at index %d, %.80q, has no id", kind, index, name)
	case s[id]:
		return fmt.Errorf("two %ss have the id %.80q, and each needs its own", kind, id)
	}
	s[id] = true
	return nil
}

func validateStops(stops []town.Stop) error {
	ids, plane := make(idSet, len(stops)), geom.At(town.Point{}).Grow(geom.Limit-1)
	for i, s := range stops {
		if err := ids.add("stop", i, s.ID, s.Name); err != nil {
			return err
		}
		if !plane.Contains(s.At) {
			return fmt.Errorf("stop %.80q is over %d km from the town", s.ID, geom.Limit/1000_00)
		}
	}
	return nil
}

func validateLines(t *town.Transit) error {
	ids := make(idSet, len(t.Lines))
	for i, l := range t.Lines {
		switch err := ids.add("line", i, l.ID, l.Name); {
		case err != nil:
			return err
		case l.Kind > town.FerryLine:
			return fmt.Errorf("line %.80q is of kind %d, and there is no such kind", l.ID, l.Kind)
		case l.Source > town.Assumed:
			return fmt.Errorf("line %.80q has the source %d, and there is no such source", l.ID, l.Source)
		case l.Seats < 0:
			return fmt.Errorf("line %.80q has %d seats", l.ID, l.Seats)
		}
		for k := range l.Patterns {
			if err := validatePattern(&l.Patterns[k], t.Stops); err != nil {
				return fmt.Errorf("line %.80q, pattern %d: %w", l.ID, k, err)
			}
		}
	}
	return nil
}

func validatePattern(p *town.Pattern, stops []town.Stop) error {
	if len(p.Calls) < 2 {
		return errors.New("it needs two calls or more")
	}
	if len(p.Calls) > math.MaxUint16 {
		return fmt.Errorf("it has %d calls, and the limit is %d", len(p.Calls), math.MaxUint16)
	}
	for i, call := range p.Calls {
		if !within(call.Stop, len(stops)) {
			return fmt.Errorf("call %d is at stop %d, and the town has %d stops", i, call.Stop, len(stops))
		}
	}
	for n, timing := range p.Timings {
		if len(timing) != len(p.Calls) {
			return fmt.Errorf("timing %d has %d times for %d calls", n, len(timing), len(p.Calls))
		}
		var left int32
		for i, at := range timing {
			if at.Arrives < left || at.Departs < at.Arrives || at.Departs > raptor.Day {
				return fmt.Errorf("timing %d arrives at stop %.80q after %d seconds and departs after %d; times lie between 0 and a day, and never fall",
					n, stops[p.Calls[i].Stop].ID, at.Arrives, at.Departs)
			}
			left = at.Departs
		}
	}
	for i, run := range p.Runs {
		switch {
		case !within(run.Starts, raptor.Day):
			return fmt.Errorf("run %d starts %d seconds after midnight, which is not within the day", i, run.Starts)
		case !within(run.Timing, max(1, len(p.Timings))):
			return fmt.Errorf("run %d has timing %d, and the pattern has %d timings", i, run.Timing, len(p.Timings))
		}
	}
	if !slices.IsSortedFunc(p.Runs, func(a, b town.Run) int { return cmp.Compare(a.Starts, b.Starts) }) {
		return errors.New("its runs are not in order of their starts")
	}
	return nil
}

func validateTransfers(t *town.Transit) error {
	for i, x := range t.Transfers {
		if !within(x.From, len(t.Stops)) || !within(x.To, len(t.Stops)) {
			return fmt.Errorf("transfer %d is from stop %d to stop %d, and the town has %d stops", i, x.From, x.To, len(t.Stops))
		}
		if !within(x.Seconds, raptor.Day+1) {
			return fmt.Errorf("the transfer from stop %.80q to %.80q takes %d seconds, which is not between 0 and a day",
				t.Stops[x.From].ID, t.Stops[x.To].ID, x.Seconds)
		}
	}
	return nil
}

func within(n int32, count int) bool { return n >= 0 && int(n) < count }
