// Package headways gives runs to lines that have no timetable.
package headways

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

const minute, day = 60, 24 * 60 * 60

// Service is how often a pattern runs, in seconds. Both are positive.
type Service struct{ Usual, Peak int32 }

// Steady returns a service that has no peaks.
func Steady(seconds int32) Service { return Service{seconds, seconds} }

// WithPeaks returns a service that is as much more frequent in the peaks as the rules say.
func WithPeaks(r *town.Rules, seconds int32) Service {
	return Service{seconds, max(1, seconds*100/max(r.PeakService, 100))}
}

// Runs returns a day's runs within the rules' hours, and at least one. A pattern's number in the town sets how far into the first
// interval it begins, so that any few patterns in a row are spread over it.
func (s Service) Runs(r *town.Rules, number int) (runs []town.Run) {
	const goldenSection = 618_034 // millionths
	at, last := r.FirstRun*minute, r.LastRun*minute
	if last < at {
		last += day
	}
	last = min(last, at+day-1)
	at += int32(geom.MulDiv(int64(min(s.Usual, last-at)), int64(number)*goldenSection%1e6, 1e6))
	for at <= last {
		runs = append(runs, town.Run{Starts: at % day})
		if inPeak(r, at) || inPeak(r, at+s.Peak) {
			at += s.Peak
		} else {
			at += s.Usual
		}
	}
	slices.SortFunc(runs, func(a, b town.Run) int { return cmp.Compare(a.Starts, b.Starts) })
	return slices.Clip(runs)
}

func inPeak(r *town.Rules, at int32) bool {
	since := func(begins int32) int32 { return (at + day - begins*minute) % day }
	return min(since(r.MorningPeak), since(r.EveningPeak)) < r.PeakLength*minute
}
