package lineworks

import (
	"slices"

	"github.com/borough/borough/city/internal/service"
	"github.com/borough/borough/internal/transport/raptor"
)

// dayEnds is the time of night up to which a last run is taken to belong to the day before.
const dayEnds = 5 * 60 * 60

// hours returns the spells of service that an edit makes of a direction's usual ones, given the span of the whole line. With both
// ends given there is one spell. With one given only that end moves, and a direction that lies wholly beyond it has none.
func (e *Edit) hours(usual []service.Hours, line service.Hours) []service.Hours {
	if e.From != nil && e.Until != nil {
		until := *e.Until
		if until < *e.From {
			until += raptor.Day
		}
		return []service.Hours{{From: *e.From, Until: min(until, *e.From+raptor.Day-1)}}
	}
	from, until := usual[0].From, usual[len(usual)-1].Until
	// A direction that starts after midnight counts from another day than its line.
	var behind int32
	if line.From-from > raptor.Day/2 {
		behind = raptor.Day
	}
	if e.From != nil {
		if from = *e.From - behind; line.From-*e.From > raptor.Day/2 && *e.From+raptor.Day <= line.Until {
			from += raptor.Day
		}
	}
	if e.Until != nil {
		nearerTheEnd := *e.Until+raptor.Day-line.Until < line.From-*e.Until
		if until = *e.Until - behind; *e.Until < line.From && (*e.Until <= dayEnds || nearerTheEnd) {
			until += raptor.Day
		}
	}
	until = min(until, from+raptor.Day-1)
	spells := slices.DeleteFunc(usual, func(h service.Hours) bool { return h.Until < from || h.From > until })
	if len(spells) > 0 && e.From != nil {
		spells[0].From = from
	}
	if len(spells) > 0 {
		spells[len(spells)-1].Until = until
	}
	return spells
}
