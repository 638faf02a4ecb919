package gtfs

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/borough/borough/town"
)

// repeats reports whether a feed gives the town just what another does, as a copy or an unpacked zip would.
func (f *feed) repeats(other *feed) bool { return reflect.DeepEqual(f.transit, other.transit) }

// merge joins the feeds' own Transits into one, and leaves those as they are.
func merge(feeds []*feed, r *Report) town.Transit {
	all := town.Transit{Date: feeds[0].transit.Date}
	var stopIDs, lineIDs []claim
	var stations int32
	for _, f := range feeds {
		firstStop, firstStation := int32(len(all.Stops)), stations
		for _, s := range f.transit.Stops {
			if s.Station != 0 {
				s.Station += firstStation
				stations = max(stations, s.Station)
			}
			all.Stops, stopIDs = append(all.Stops, s), append(stopIDs, claim{f.name, s.ID})
		}
		for _, l := range f.transit.Lines {
			l.Patterns = slices.Clone(l.Patterns)
			for i := range l.Patterns {
				calls := slices.Clone(l.Patterns[i].Calls)
				for j := range calls {
					calls[j].Stop += firstStop
				}
				l.Patterns[i].Calls = calls
			}
			all.Lines, lineIDs = append(all.Lines, l), append(lineIDs, claim{f.name, l.ID})
		}
		for _, t := range f.transit.Transfers {
			t.From, t.To = t.From+firstStop, t.To+firstStop
			all.Transfers = append(all.Transfers, t)
		}
	}
	for i, id := range r.settle(stopIDs) {
		all.Stops[i].ID = id
	}
	for i, id := range r.settle(lineIDs) {
		all.Lines[i].ID = id
	}
	return all
}

// claim is an id, and the feed that has it.
type claim struct{ feed, id string }

// settle returns a different id for each claim: its own if no other has it, and otherwise that after its feed's name.
func (r *Report) settle(claims []claim) []string {
	taken := make(map[string]int, len(claims))
	for _, c := range claims {
		taken[c.id]++
	}
	ids := make([]string, len(claims))
	tried := map[claim]int{}
	for i, c := range claims {
		if ids[i] = c.id; taken[c.id] == 1 {
			continue
		}
		// A feed may have an id that looks just like one with a prefix.
		for ids[i] = c.feed + ":" + c.id; taken[ids[i]] > 0; {
			tried[c]++
			ids[i] = fmt.Sprintf("%s:%s-%d", c.feed, c.id, tried[c]+1)
		}
		taken[ids[i]]++
		r.renamed = append(r.renamed, ids[i])
	}
	return ids
}
