package gtfs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// service is a set of dates that some trips share.
type service struct {
	// schedule is nil unless one of its trips calls in the town.
	schedule *schedule
	trips    int32
	// onDate says that it runs on the chosen date.
	onDate bool
}

// schedule is when a service of the town runs.
type schedule struct {
	weeks weeks
	// row is in calendar.txt, or zero.
	row int32
	// exceptions are in order of date, one for each.
	exceptions []exception
	hasAdded   bool
	// runs is how many its trips make in the town.
	runs int64
}

// weeks is a row of calendar.txt. Days has a bit for each time.Weekday.
type weeks struct {
	period
	days uint8
}

func (w weeks) runsOn(d date) bool { return w.holds(d) && w.days>>d.weekday()&1 != 0 }

type exception struct {
	date  date
	row   int32
	added bool
}

func (s *schedule) runsOn(d date) bool {
	if i, found := slices.BinarySearchFunc(s.exceptions, d, func(e exception, d date) int { return cmp.Compare(e.date, d) }); found {
		return s.exceptions[i].added
	}
	return s.weeks.runsOn(d)
}

// calendar is how much of a feed runs in the town on each date.
type calendar struct {
	schedules []*schedule
	// period goes from the first date with a run to the last.
	period
	// runs and removed have an item for each date of the period. Removed counts the runs that an exception takes away.
	runs, removed []int64
}

func (c *calendar) runsOn(d date) int64 {
	if !c.holds(d) {
		return 0
	}
	return c.runs[d-c.first]
}

// scanCalendars visits the rows of both files, for the services that have trips.
func (f *feed) scanCalendars(weekly func(*service, weeks, int32) error, excepted func(*service, exception) error) error {
	id, start, end := needed("service_id"), needed("start_date"), needed("end_date")
	var days []*column
	for d := time.Sunday; d <= time.Saturday; d++ {
		days = append(days, needed(strings.ToLower(d.String())))
	}
	err := f.scan(calendarFile, append([]*column{id, start, end}, days...), func(row int32) error {
		s := f.services[string(id.cell)]
		if s == nil {
			return nil
		}
		first, errFirst := start.date()
		last, err := end.date()
		w := weeks{period: period{first, last}}
		for i, c := range days {
			runs, errDay := c.option(1)
			w.days, err = w.days|uint8(runs)<<i, cmp.Or(err, errDay)
		}
		if err = cmp.Or(errFirst, err); err != nil {
			return err
		}
		return weekly(s, w, row)
	})
	if err != nil {
		return err
	}
	on, kind := needed("date"), needed("exception_type")
	return f.scan(datesFile, []*column{id, on, kind}, func(row int32) error {
		s := f.services[string(id.cell)]
		if s == nil {
			return nil
		}
		d, err := on.date()
		if err != nil {
			return err
		}
		n, err := kind.whole(2)
		if err != nil || n == 0 {
			return kind.invalid("1 to add the date or 2 to remove it")
		}
		return excepted(s, exception{d, row, n == 1})
	})
}

// readCalendars learns when the town's trips run.
func (f *feed) readCalendars() error {
	err := f.scanCalendars(func(s *service, w weeks, row int32) error {
		switch {
		case s.schedule == nil:
		case w.last < w.first:
			return fmt.Errorf("end_date %v is before start_date %v", w.last, w.first)
		case s.schedule.row != 0 && s.schedule.weeks != w:
			return fmt.Errorf("this service_id is also on row %d, with other days", s.schedule.row)
		default:
			s.schedule.weeks, s.schedule.row = w, row
		}
		return nil
	}, func(s *service, e exception) error {
		if s.schedule == nil {
			return nil
		}
		s.schedule.exceptions, s.schedule.hasAdded = append(s.schedule.exceptions, e), s.schedule.hasAdded || e.added
		return f.budget.dates.take(1)
	})
	if err != nil {
		return err
	}
	for _, s := range f.calendar.schedules {
		slices.SortFunc(s.exceptions, func(a, b exception) int { return cmp.Or(cmp.Compare(a.date, b.date), cmp.Compare(a.row, b.row)) })
		s.exceptions = slices.CompactFunc(s.exceptions, func(a, b exception) bool { return a.date == b.date && a.added == b.added })
		for i := 1; i < len(s.exceptions); i++ {
			if a, b := s.exceptions[i-1], s.exceptions[i]; a.date == b.date {
				return f.errorAt(datesFile, b.row, fmt.Errorf("row %d says the opposite for this service on %v", a.row, a.date))
			}
		}
	}
	for i := range f.trips {
		t := &f.trips[i]
		if s := t.service.schedule; s.row == 0 && !s.hasAdded {
			f.remark(noCalendar, t.row)
		} else if t.route.simulated {
			s.runs += int64(t.runs())
		}
	}
	if f.calendar.count(); len(f.calendar.runs) > 0 {
		return nil
	}
	for _, kind := range []remarkKind{noCalendar, otherKind, emptyFrequency} {
		if f.remarks[kind].count > 0 {
			return fmt.Errorf("%s: nothing runs in the town on any date: %s", f.path, f.remarkText(kind))
		}
	}
	return fmt.Errorf("%s: nothing runs in the town on any date: %s and %s give its trips no day", f.path, calendarFile, datesFile)
}

// count fills in the runs of each date, in time that follows the rows and the dates, and not their product.
func (c *calendar) count() {
	all := period{always.last, always.first}
	for _, s := range c.schedules {
		if s.weeks.days != 0 {
			all = period{min(all.first, s.weeks.first), max(all.last, s.weeks.last)}
		}
		for _, e := range s.exceptions {
			all = period{min(all.first, e.date), max(all.last, e.date)}
		}
	}
	all = period{max(all.first, always.first), min(all.last, always.last)}
	// At first each date holds its difference from the date a week before.
	runs := make([]int64, max(0, all.last-all.first+1)+7)
	for _, s := range c.schedules {
		first, last := max(s.weeks.first, all.first), min(s.weeks.last, all.last)
		for d := first; d <= min(last, first+6); d++ {
			if s.weeks.runsOn(d) {
				runs[d-all.first] += s.runs
				runs[d-all.first+(last-d)/7*7+7] -= s.runs
			}
		}
	}
	for i := 7; i < len(runs); i++ {
		runs[i] += runs[i-7]
	}
	removed := make([]int64, len(runs))
	for _, s := range c.schedules {
		for _, e := range s.exceptions {
			switch {
			case !all.holds(e.date) || e.added == s.weeks.runsOn(e.date):
			case e.added:
				runs[e.date-all.first] += s.runs
			default:
				runs[e.date-all.first] -= s.runs
				removed[e.date-all.first] += s.runs
			}
		}
	}
	from, to := 0, len(runs)
	for from < to && runs[from] == 0 {
		from++
	}
	for from < to && runs[to-1] == 0 {
		to--
	}
	c.period, c.runs, c.removed = period{all.first + date(from), all.first + date(to-1)}, runs[from:to], removed[from:to]
}

// countTripsOfDate counts the trips of the whole feed that run on the date. It reads the calendars again, so that those of other
// towns need not be kept.
func (f *feed) countTripsOfDate() error {
	err := f.scanCalendars(func(s *service, w weeks, _ int32) error {
		s.onDate = s.onDate || w.runsOn(f.date)
		return nil
	}, func(s *service, e exception) error {
		if e.date == f.date {
			s.onDate = e.added
		}
		return nil
	})
	for _, s := range f.services {
		if s.onDate {
			f.counts.tripsOfDate += int(s.trips)
		}
	}
	return err
}

// noService is the error for a date on which nothing starts in the town.
func (f *feed) noService() error {
	c := &f.calendar
	why := ""
	if c.runsOn(f.date) > 0 {
		why = fmt.Sprintf("; that day's trips there all start after midnight, or were left out%s", f.counts.leftOutInWords())
	} else if c.holds(f.date) {
		nearest := f.date
		for step := date(1); c.runsOn(nearest) == 0; step++ {
			if nearest = f.date + step; c.runsOn(nearest) == 0 {
				nearest = f.date - step
			}
		}
		why = "; the nearest day with service is " + nearest.inFull()
	}
	return fmt.Errorf("%s: no service in the town on %s: the feed runs there %v%s", f.path, f.date.inFull(), c.period, why)
}
