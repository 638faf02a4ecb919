package gtfs

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/borough/borough/internal/text/wording"
)

// chooseDates gives each feed its date, and tells the user what they should know of it.
func chooseDates(feeds []*feed, given *date, r *Report) {
	if given != nil {
		r.date = given.inFull() + ", as given"
		for _, f := range feeds {
			f.date = *given
			f.doubtDate(r)
		}
		return
	}
	if d, ok := typicalDate(feeds); ok {
		for _, f := range feeds {
			f.date = d
		}
		what := "a typical weekday"
		if rankOf(d) == weekend {
			what = "since no weekday has service"
		}
		r.date = d.inFull() + ", " + what
		r.warn("the timetables are those of %s; --date chooses another day", r.date)
		return
	}
	var each []string
	for _, f := range feeds {
		f.date, _ = typicalDate([]*feed{f})
		each = append(each, f.date.inFull()+" for "+f.name)
	}
	r.date = "a typical day of each feed"
	r.warn("the timetables share no day of service, so each has a typical day of its own: %s", strings.Join(each, ", "))
}

// doubtDate warns of a given date for which the feed may not show an ordinary day.
func (f *feed) doubtDate(r *Report) {
	usual, _ := typicalDate([]*feed{f})
	switch runs, usualRuns := f.calendar.runsOn(f.date), f.calendar.runsOn(usual); {
	case runs == 0:
		r.warn("%s has no service of its own on %v, but only runs of the night before; it runs %v", f.name, f.date, f.calendar.period)
	case !f.stated.holds(f.date):
		r.warn("%v is outside the dates for which %s says that it is complete, in %s; %v is a typical day within them", f.date, f.name, infoFile, usual)
	case rankOf(f.date) != weekend && runs*4 < usualRuns*3:
		r.warn("%s has %s in the town on %v, and %s on a typical weekday such as %v: the date may be a holiday",
			f.name, wording.Plural(runs, "run"), f.date, wording.Number(usualRuns), usual)
	}
}

// The days of the week, the most ordinary first.
const (
	midweek = iota
	mondayOrFriday
	weekend
)

func rankOf(d date) int {
	return [...]int{weekend, mondayOrFriday, midweek, midweek, midweek, mondayOrFriday, weekend}[d.weekday()]
}

type candidate struct {
	date          date
	runs, removed int64
}

// typicalDate returns a date with the median number of runs, of those on which every feed has some.
func typicalDate(feeds []*feed) (date, bool) {
	for _, worst := range []int{midweek, mondayOrFriday, weekend} {
		for _, asStated := range []bool{true, false} {
			if all := candidates(feeds, worst, asStated); len(all) > 0 {
				return median(all), true
			}
		}
	}
	return 0, false
}

func candidates(feeds []*feed, worst int, asStated bool) (all []candidate) {
	for d := feeds[0].calendar.first; d <= feeds[0].calendar.last; d++ {
		c, shared := candidate{date: d}, rankOf(d) <= worst
		for _, f := range feeds {
			runs := f.calendar.runsOn(d)
			if shared = shared && runs > 0 && (!asStated || f.stated.holds(d)); !shared {
				break
			}
			c.runs, c.removed = c.runs+runs, c.removed+f.calendar.removed[d-f.calendar.first]
		}
		if shared {
			all = append(all, c)
		}
	}
	return all
}

func median(all []candidate) date {
	first := all[0].date
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.runs, a.runs) })
	// A few lines often run on for years after the rest have ended. The very busiest days are no measure: two timetables may overlap on them.
	busy := all[min(2, len(all)/3)].runs
	all = slices.DeleteFunc(all, func(c candidate) bool { return c.runs*2 < busy })
	runs := all[(len(all)-1)/2].runs
	all = slices.DeleteFunc(all, func(c candidate) bool { return c.runs != runs })
	// The first day may lack the runs of a night before, and not every feed marks its holidays.
	doubt := func(c candidate) int {
		_, month, n := c.date.time().Date()
		if month == time.December && n >= 20 || month == time.January && n <= 6 || month == time.May && n == 1 {
			return 2
		} else if c.date == first {
			return 1
		}
		return 0
	}
	return slices.MinFunc(all, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.removed, b.removed), cmp.Compare(doubt(a), doubt(b)), cmp.Compare(a.date, b.date))
	}).date
}
