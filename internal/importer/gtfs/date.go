package gtfs

import (
	"fmt"
	"time"
)

// date counts days from 1970-01-01.
type date int32

// period includes both its ends.
type period struct{ first, last date }

// always is the dates that can be chosen. Calendars that mean "for ever" run from the year 1 to 9999.
var always = period{dateOf(time.Date(1900, 1, 1, 0, 0, 0, 0, time.UTC)), dateOf(time.Date(2199, 12, 31, 0, 0, 0, 0, time.UTC))}

func (p period) holds(d date) bool { return d >= p.first && d <= p.last }
func (p period) String() string    { return fmt.Sprintf("from %v to %v", p.first, p.last) }

func dateOf(midnight time.Time) date { return date(midnight.Unix() / day) }

func (d date) time() time.Time { return time.Unix(int64(d)*day, 0).UTC() }
func (d date) String() string  { return d.time().Format(time.DateOnly) }

func (d date) weekday() time.Weekday { return time.Weekday((d%7 + 7 + date(time.Thursday)) % 7) }

// inFull is a date with its day of the week.
func (d date) inFull() string { return fmt.Sprintf("%v %v", d.weekday(), d) }

// CheckDate returns an error unless text will do for [Options.Date].
func CheckDate(text string) error {
	_, err := parseGivenDate(text)
	return err
}

func parseGivenDate(text string) (date, error) {
	d, ok := parseDate(text)
	if !ok || !always.holds(d) {
		return 0, fmt.Errorf("%.40q is not a date; give the year, month and day, such as 2019-05-15", text)
	}
	return d, nil
}

// parseDate reads 20190515 or 2019-05-15.
func parseDate(text string) (date, bool) {
	layout := "20060102"
	if len(text) > len(layout) {
		layout = time.DateOnly
	}
	t, err := time.Parse(layout, text)
	return dateOf(t), err == nil
}

func (c *column) date() (date, error) {
	d, ok := parseDate(string(c.cell))
	if !ok {
		return 0, c.invalid("a date such as 20190515")
	}
	return d, nil
}
