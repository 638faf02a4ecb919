package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/internal/text/wording"
)

// simulated is what a simulation needs of a city.
type simulated interface {
	Tick() core.Tick
	Run(ticks uint64) error
	Check() []string
}

// simulation runs a city for some ticks, pausing to check it, save it and show progress.
type simulation struct {
	city  simulated
	ticks uint64
	check bool
	// autosaveEvery is in ticks from the start of this run, or 0 for never.
	autosaveEvery uint64
	autosave      func() error
	progress      *progress
	// afterRushHour, unless nil, is called at 09:00 each day.
	afterRushHour func()
}

// stride is the most ticks that pass between checks for cancellation. It is one step of the citizens' clock, which is
// milliseconds of work even in the largest city.
const stride = core.TicksPerStep

// run stops early, with an error, when ctx is done, an autosave fails or a check finds violations. It stops at the first
// such check so that a save then holds the city as near to the fault as can be.
func (s *simulation) run(ctx context.Context) (violations []string, err error) {
	start, began := s.city.Tick(), time.Now()
	end := start + core.Tick(s.ticks)
	nextCheck, nextSave := start, end+1
	if s.autosaveEvery > 0 {
		nextSave = start + core.Tick(s.autosaveEvery)
	}
	for now := start; ; now = s.city.Tick() {
		last := now == end || ctx.Err() != nil
		if now == nextCheck || last {
			if violations = s.violations(); len(violations) > 0 {
				return violations, fmt.Errorf("%s at %v (tick %d), the first being: %s",
					wording.Plural(len(violations), "violation"), now, now, violations[0])
			}
			if nextCheck = nextHour(now); s.afterRushHour != nil && now.TimeOfDay() == core.Minutes(9*60) {
				s.afterRushHour()
			}
		}
		if now == nextSave {
			if err := s.autosave(); err != nil {
				return nil, fmt.Errorf("autosave at %v: %w", now, err)
			}
			nextSave += core.Tick(s.autosaveEvery)
		}
		if now == end {
			return nil, nil
		}
		if last {
			return nil, ctx.Err()
		}
		s.progress.bar(now, uint64(now-start), s.ticks, time.Since(began))
		if err := s.city.Run(uint64(min(end, nextCheck, nextSave, now+stride) - now)); err != nil {
			return []string{err.Error()}, fmt.Errorf("checked mode found a fault before %v (tick %d): %w",
				s.city.Tick(), s.city.Tick(), err)
		}
	}
}

func (s *simulation) violations() []string {
	if !s.check {
		return nil
	}
	return s.city.Check()
}

// nextHour returns the first tick of the hour after now's. An hour is no whole number of ticks.
func nextHour(now core.Tick) core.Tick {
	hour := now*24/core.TicksPerDay + 1
	return (hour*core.TicksPerDay + 23) / 24
}
