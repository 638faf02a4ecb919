package raptor

import (
	"slices"

	"github.com/borough/borough/town"
)

// route is runs of one pattern of which none overtakes another, on the same day or the next. So the first that a rider can catch is
// the best.
type route struct {
	calls []town.Call
	// times holds the pattern's timings, one after another. Each counts from leaving the first call.
	times []town.CallTime
	// runs are in order, and start within the day.
	runs []run
	// index has the first run to start in each span of 1<<shift seconds or later, from the first run's start to the last's.
	index   []int32
	shift   uint8
	pattern int32
	// latest and slowest are the longest that a run takes to leave each call, from its start and from leaving the call before.
	latest, slowest []int32
}

// run has its timing from an index into route.times on.
type run struct{ starts, times int32 }

// trip is a run on some day, whose midnight is a multiple of Day.
type trip struct{ run, midnight int32 }

// behind is positive if t comes after another trip of its route, and negative if before.
func (t trip) behind(u trip) int32 {
	if t.midnight != u.midnight {
		return t.midnight - u.midnight
	}
	return t.run - u.run
}

func (r *route) starts(t trip) int32 { return t.midnight + r.runs[t.run].starts }

func (r *route) departs(t trip, call int32) int32 {
	run := r.runs[t.run]
	return t.midnight + run.starts + r.times[run.times+call].Departs
}

func (r *route) arrives(t trip, call int32) int32 {
	run := r.runs[t.run]
	return t.midnight + run.starts + r.times[run.times+call].Arrives
}

func (r *route) after(t trip) trip {
	if int(t.run) == len(r.runs)-1 {
		return trip{0, t.midnight + Day}
	}
	return trip{t.run + 1, t.midnight}
}

func (r *route) before(t trip) trip {
	if t.run == 0 {
		return trip{int32(len(r.runs) - 1), t.midnight - Day}
	}
	return trip{t.run - 1, t.midnight}
}

// catch returns the first trip to leave a call at a moment or later, and when it does. No trip takes more than latest to get that far.
func (r *route) catch(call, latest, at int32) (trip, int32) {
	const early = 4 * Day // is before any start that a search asks for
	since := uint32(at - latest - r.runs[0].starts + early)
	t := trip{0, int32(since/Day*Day) - early}
	if span := int(since % Day >> (r.shift & 31)); span < len(r.index) {
		t.run = r.index[span]
	} else {
		t.midnight += Day
	}
	for {
		if departs := r.departs(t, call); departs >= at {
			return t, departs
		}
		t = r.after(t)
	}
}

// lastBy returns the last trip that reaches a call by a moment, of t and those behind it. If t is too late, it returns t.
func (r *route) lastBy(t trip, call, by int32) trip {
	for next := r.after(t); r.arrives(next, call) <= by; next = r.after(t) {
		t = next
	}
	return t
}

// split appends the routes that r's runs make when those that overtake are set apart.
func (r *route) split(routes []route) []route {
	first := len(routes)
	for _, next := range r.runs {
		i := slices.IndexFunc(routes[first:], func(to route) bool {
			return r.keepsAhead(to.runs[len(to.runs)-1], next, 0) && r.keepsAhead(next, to.runs[0], Day)
		})
		if i < 0 {
			i, routes = len(routes)-first, append(routes, *r)
			routes[first+i].runs = nil
		}
		routes[first+i].runs = append(routes[first+i].runs, next)
	}
	for i := first; i < len(routes); i++ {
		routes[i].indexRuns()
	}
	return routes
}

// keepsAhead reports whether a is nowhere behind b, when b is put off by so many seconds. B must then not start before a.
func (r *route) keepsAhead(a, b run, later int32) bool {
	if a.times == b.times {
		return true
	}
	gap := b.starts + later - a.starts
	for i := range int32(len(r.calls)) {
		if x, y := r.times[a.times+i], r.times[b.times+i]; x.Arrives > gap+y.Arrives || x.Departs > gap+y.Departs {
			return false
		}
	}
	return true
}

func (r *route) indexRuns() {
	first := r.runs[0].starts
	length := r.runs[len(r.runs)-1].starts - first
	for int(length>>r.shift) > 4*len(r.runs) {
		r.shift++
	}
	r.index = make([]int32, 0, length>>r.shift+1)
	for i, run := range r.runs {
		for len(r.index) <= int((run.starts-first)>>r.shift) {
			r.index = append(r.index, int32(i))
		}
	}
}
