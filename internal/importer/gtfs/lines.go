package gtfs

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/borough/borough/town"
)

// makeLines cuts the trips to the town, and gathers the runs that start on the date into the feed's own Transit.
func (f *feed) makeLines() error {
	m := lineMaker{feed: f, patterns: map[string]int{}, timings: map[string]int32{}}
	for i := range f.trips {
		if err := m.add(&f.trips[i]); err != nil {
			return err
		}
		f.trips[i].calls = nil
	}
	if f.counts.runs == 0 {
		return f.noService()
	}
	f.keepStops()
	for _, r := range f.routes {
		for _, p := range r.patterns {
			for i := range p.Calls {
				p.Calls[i].Stop = f.stops[p.Calls[i].Stop].kept - 1
			}
			slices.SortFunc(p.Runs, func(a, b town.Run) int {
				return cmp.Or(cmp.Compare(a.Starts, b.Starts), cmp.Compare(a.Timing, b.Timing))
			})
			for i := 1; i < len(p.Runs); i++ {
				if p.Runs[i] == p.Runs[i-1] {
					f.counts.twins++
				}
			}
		}
		if r.patterns != nil {
			f.transit.Lines = append(f.transit.Lines, town.Line{ID: plainText(r.id), Name: r.name, Kind: r.kind, Source: town.FromUser, Patterns: r.patterns})
		}
	}
	f.transit.Date = f.date.String()
	return nil
}

// keepStops lists the stops that runs call at, in the order of stops.txt.
func (f *feed) keepStops() {
	var kept []*stop
	for i := range f.stops {
		if f.stops[i].kept != 0 {
			kept = append(kept, &f.stops[i])
		}
	}
	slices.SortFunc(kept, func(a, b *stop) int { return cmp.Compare(a.row, b.row) })
	stations := map[string]int32{"": 0}
	for i, s := range kept {
		if _, seen := stations[s.station]; !seen {
			stations[s.station] = int32(len(stations))
		}
		name := s.name
		if parent, known := f.stopByID[s.station]; name == "" && known {
			name = f.stops[parent].name
		}
		s.kept = int32(i + 1)
		f.transit.Stops = append(f.transit.Stops, town.Stop{
			ID: plainText(s.id), Name: plainText(cmp.Or(name, s.id)), At: f.area.project(s.at), Station: stations[s.station], Beyond: s.place != inside,
		})
	}
}

type lineMaker struct {
	*feed
	// patterns has indexes into a route's patterns, and timings into a pattern's timings. Their keys are the contents, after the owner.
	patterns map[string]int
	timings  map[string]int32
	key      []byte
	starts   []int32
}

func (m *lineMaker) add(t *trip) error {
	// The figures are of the date's own trips, with the runs from earlier dates beside them.
	n, own := &m.counts, t.service.schedule.runsOn(m.date)
	count := func(figure *int, by int) {
		if own {
			*figure += by
		}
	}
	count(&n.tripsInTown, 1)
	if !t.route.simulated {
		count(&n.leftOut[ofOtherKind], 1)
		return nil
	}
	blanks := 0
	for _, c := range t.calls {
		if c.arrives == blank {
			blanks++
		}
	}
	all, err := m.timeCalls(t)
	if err != nil {
		return err
	}
	var leaves int32
	if len(all) > 0 {
		leaves = all[0].departs
	}
	calls := m.cut(all)
	switch {
	case len(calls) < 2 && t.onDemand:
		count(&n.leftOut[onDemandOnly], 1)
		return nil
	case len(calls) < 2:
		count(&n.leftOut[withOneCall], 1)
		return nil
	case calls[len(calls)-1].departs-calls[0].departs >= day:
		count(&n.leftOut[longerThanDay], 1)
		return nil
	}
	if t.headways != nil {
		count(&n.repeatedTrips, 1)
		count(&n.repeatedRuns, t.runs())
	}
	count(&n.interpolated, blanks)
	if err := m.findStarts(t, leaves, calls); err != nil {
		return m.errorAt(tripsFile, t.row, err)
	}
	if len(m.starts) > 0 {
		m.addRuns(t.route, calls)
	}
	return nil
}

// cut keeps the calls in the town, and the one before and after each stretch of them. It reuses the memory of the calls.
func (f *feed) cut(calls []call) []call {
	if f.remarks[atZero].count > 0 {
		calls = slices.DeleteFunc(calls, func(c call) bool { return f.stops[c.stop].place == nowhere })
	}
	kept := calls[:0]
	for from := 0; from < len(calls); {
		if f.stops[calls[from].stop].place == inside {
			kept, from = append(kept, calls[from]), from+1
			continue
		}
		// A call beyond the map stands for its whole stretch, so it serves riders if any of those does.
		to, noPickUp, noDropOff := from, true, true
		for ; to < len(calls) && f.stops[calls[to].stop].place != inside; to++ {
			noPickUp, noDropOff = noPickUp && calls[to].noPickUp, noDropOff && calls[to].noDropOff
		}
		leaves, returns := from > 0, to < len(calls)
		calls[from].noDropOff, calls[to-1].noPickUp = noDropOff, noPickUp
		if leaves {
			kept = append(kept, calls[from])
		}
		if returns && (!leaves || to-1 > from) {
			kept = append(kept, calls[to-1])
		}
		from = to
	}
	return kept
}

// findStarts lists the times on the date at which a trip leaves the first of its kept calls. It leaves its very first stop at leaves.
func (m *lineMaker) findStarts(t *trip, leaves int32, calls []call) error {
	m.starts = m.starts[:0]
	own := t.service.schedule.runsOn(m.date)
	headways := t.headways
	if headways == nil {
		headways = []headway{{start: leaves, end: leaves + 1, every: 1}}
	}
	for _, h := range headways {
		// Counted from the first kept call, and a day at a time, so that the work follows the runs that are kept.
		start, end := h.start+calls[0].departs-leaves, h.end+calls[0].departs-leaves
		before := func(at int32) int32 { return (min(max(at, start), end) - start + h.every - 1) / h.every }
		for back := start / day; back*day < end; back++ {
			first, after := before(back*day), before((back+1)*day)
			runs := int(after - first)
			if own && back > 0 {
				m.counts.afterMidnight += runs
			}
			if !t.service.schedule.runsOn(m.date - date(back)) {
				continue
			}
			if err := cmp.Or(m.budget.runs.take(runs), m.budget.runCalls.take(runs*len(calls))); err != nil {
				return err
			}
			if m.counts.runs += runs; back > 0 {
				m.counts.fromNightBefore += runs
			}
			for i := first; i < after; i++ {
				m.starts = append(m.starts, start+i*h.every-back*day)
			}
		}
	}
	return nil
}

func (m *lineMaker) addRuns(r *route, calls []call) {
	m.key = binary.LittleEndian.AppendUint32(m.key[:0], uint32(r.row))
	for _, c := range calls {
		word := uint32(c.stop) << 2
		if c.noPickUp {
			word |= 1
		}
		if c.noDropOff {
			word |= 2
		}
		m.key = binary.LittleEndian.AppendUint32(m.key, word)
	}
	index, known := m.patterns[string(m.key)]
	if !known {
		p := town.Pattern{Calls: make([]town.Call, len(calls))}
		for i, c := range calls {
			p.Calls[i], m.stops[c.stop].kept = town.Call{Stop: c.stop, NoPickUp: c.noPickUp, NoDropOff: c.noDropOff}, 1
		}
		index, r.patterns = len(r.patterns), append(r.patterns, p)
		m.patterns[string(m.key)] = index
	}
	p, starts := &r.patterns[index], calls[0].departs
	timeOf := func(c call) town.CallTime {
		return town.CallTime{Arrives: max(0, c.arrives-starts), Departs: c.departs - starts}
	}
	m.key = binary.LittleEndian.AppendUint32(m.key[:4], uint32(index))
	for _, c := range calls {
		at := timeOf(c)
		m.key = binary.LittleEndian.AppendUint64(m.key, uint64(at.Arrives)<<32|uint64(at.Departs))
	}
	timing, known := m.timings[string(m.key)]
	if !known {
		times := make([]town.CallTime, len(calls))
		for i, c := range calls {
			times[i] = timeOf(c)
		}
		timing, p.Timings = int32(len(p.Timings)), append(p.Timings, times)
		m.timings[string(m.key)] = timing
	}
	for _, at := range m.starts {
		p.Runs = append(p.Runs, town.Run{Starts: at, Timing: timing})
	}
}
