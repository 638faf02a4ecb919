package gtfs

import (
	"iter"
	"slices"

	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// outline is a run's two ends.
type outline struct {
	kind         town.LineKind
	starts, ends int32
	from, to     town.Point
}

func runsOf(t *town.Transit) iter.Seq[outline] {
	return func(yield func(outline) bool) {
		for _, l := range t.Lines {
			for _, p := range l.Patterns {
				last := len(p.Calls) - 1
				for _, r := range p.Runs {
					ends := r.Starts + p.Timings[r.Timing][last].Arrives
					if !yield(outline{l.Kind, r.Starts, ends, t.Stops[p.Calls[0].Stop].At, t.Stops[p.Calls[last].Stop].At}) {
						return
					}
				}
			}
		}
	}
}

// doubt warns of whatever in one feed could make a result mislead.
func (f *feed) doubt(r *Report) {
	f.doubtHours(r)
	var pathless []town.Stop
	for _, s := range f.transit.Stops {
		if !s.Beyond && !f.area.hasPathTo(s.At) {
			pathless = append(pathless, s)
		}
	}
	if pathless != nil {
		r.warn("%s has %s in the town with no path within %d m, such as %q (%s): the map may lack the way there",
			f.name, wording.Plural(len(pathless), "stop"), roadReach/100, pathless[0].Name, pathless[0].ID)
	}
	if f.stopZone != "" && f.zone != "" {
		r.warn("%s gives its times in the zone %s, and puts stops of the town in %s; they are not converted", f.name, plainText(f.zone), plainText(f.stopZone))
	}
	if f.counts.twins*10 > f.counts.runs {
		r.warn("%s of the %s of %s have the same line, calls and times as another: two of its calendars may overlap on %v",
			wording.Number(f.counts.twins), wording.Plural(f.counts.runs, "run"), f.name, f.date)
	}
	for kind := range remarkKinds {
		if f.remarks[kind].count > 0 && wordings[kind].warns {
			r.warn("%s: %s", f.name, f.remarkText(kind))
		}
	}
}

// doubtHours warns of a feed that misses the morning's or the evening's way to work and back, but for a few of its runs.
func (f *feed) doubtHours(r *Report) {
	const dawn, morning, evening = 3 * hour, 8*hour + 30*minute, 16*hour + 30*minute
	var starts []int32 // the small hours come last
	for run := range runsOf(&f.transit) {
		starts = append(starts, (run.starts+day-dawn)%day+dawn)
	}
	slices.Sort(starts)
	few := len(starts) / 50
	first, last := starts[few], starts[len(starts)-1-few]
	if first <= morning && last >= evening {
		return
	}
	share := "nearly all"
	if few == 0 {
		share = "all"
	}
	r.warn("%s covers only part of the day: %s its runs in the town start between %s and %s, so trips at other hours cannot use it",
		f.name, share, clock(first%day/minute*minute), clock((last+minute-1)%day/minute*minute))
}

// doubtTogether warns of feeds that disagree on the time, or that hold the same runs, as a region's and its operator's do.
func doubtTogether(feeds []*feed, r *Report) {
	if len(feeds) < 2 {
		return
	}
	const samePlace = 100_00 // centimetres
	type key struct {
		kind         town.LineKind
		starts, ends int32
	}
	type earlier struct {
		outline
		feed int
	}
	const mostAlike = 64 // more runs than this with the same times are not compared, to bound the work
	seen := map[key][]earlier{}
	for i, f := range feeds {
		if first := feeds[0]; f.zone != first.zone && f.zone != "" && first.zone != "" {
			r.warn("%s gives its times in the zone %s, and %s in %s; they are not converted", first.name, plainText(first.zone), f.name, plainText(f.zone))
		}
		shared := make([]int, i)
		for run := range runsOf(&f.transit) {
			k := key{run.kind, run.starts / minute, run.ends / minute}
			alike := seen[k]
			if at := slices.IndexFunc(alike, func(e earlier) bool {
				return e.feed != i && e.from.Distance(run.from) <= samePlace && e.to.Distance(run.to) <= samePlace
			}); at >= 0 {
				shared[alike[at].feed]++
			} else if i < len(feeds)-1 && len(alike) < mostAlike {
				seen[k] = append(alike, earlier{run, i})
			}
		}
		for j, n := range shared {
			if n > 0 {
				r.warn("%s and %s seem to share %s, with the same ends and times; both are kept, so those may run twice",
					feeds[j].name, f.name, wording.Plural(n, "run"))
			}
		}
	}
}
