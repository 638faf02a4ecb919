package lines

import (
	"cmp"
	"iter"
	"slices"

	"github.com/borough/borough/internal/parallel"
	"github.com/borough/borough/internal/transport/raptor"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// walks knows the stops within a walk of every place.
type walks struct {
	// doors holds each stop's way on to the paths, and reach the longest walk to it in centimetres. That is negative for one that nobody
	// walks to.
	doors []routing.Anchor
	reach []int32
	// byJunction is in order of stop. It keeps only those that are, for some pattern, nearer than the calls before and after.
	byJunction [][]near
	// byLink holds the stops that join each link, since the way to those need pass no junction.
	byLink map[int32][]int32
	// beyond lists the stops off the map that are served.
	beyond []wayOut
}

// wayOut is a stop off the map, and the point of the call next to it. It serves the other towns that lie along the line between them, since
// an express may not stop for a long way.
type wayOut struct {
	stop int32
	from town.Point
}

// near is a stop, and the centimetres to it.
type near struct{ stop, length int32 }

// findWalks fills in the walks and the changes, given the patterns that run.
func (t *Timetable) findWalks(patterns []town.Pattern, workers int) {
	w := &t.walks
	*w = walks{doors: make([]routing.Anchor, len(t.Stops)), reach: slices.Repeat([]int32{-1}, len(t.Stops)), byLink: map[int32][]int32{}}
	calls := make([][]callOf, len(t.Stops))
	for i := range patterns {
		reach := t.Rules.StopWalk
		if kind := t.Lines[t.pieces[i].line].Kind; kind == town.RailLine || kind == town.FerryLine {
			reach = t.Rules.StationWalk
		}
		for k, call := range patterns[i].Calls {
			if c := (callOf{patterns[i].Calls, k}); c.boards() || c.alights() {
				w.reach[call.Stop], calls[call.Stop] = max(w.reach[call.Stop], 100*reach), append(calls[call.Stop], c)
			}
		}
	}
	for i, stop := range t.Stops {
		switch w.doors[i] = t.roads.Join(stop.At); {
		case w.reach[i] < 0:
		case stop.Beyond:
			w.reach[i], w.beyond = -1, append(w.beyond, wayOut{int32(i), t.nextInTown(calls[i])})
		case w.doors[i].Foot.Link == routing.NoRoad:
			w.reach[i] = -1
		default:
			w.byLink[w.doors[i].Foot.Link] = append(w.byLink[w.doors[i].Foot.Link], int32(i))
		}
	}
	t.stroll(workers)
	t.findChanges(calls)
	w.thin(calls, workers)
}

// nextInTown returns the point of a stop in the town that comes just before or after one of a stop's calls, or failing that its own.
func (t *Timetable) nextInTown(calls []callOf) town.Point {
	for _, c := range calls {
		for _, next := range c.calls[max(0, c.index-1):min(len(c.calls), c.index+2)] {
			if !t.Stops[next.Stop].Beyond {
				return t.Stops[next.Stop].At
			}
		}
	}
	return t.Stops[calls[0].calls[calls[0].index].Stop].At
}

// stroll lists, for each junction, every stop in reach.
func (t *Timetable) stroll(workers int) {
	w, barred := &t.walks, routing.LinkSet{}
	barred.AddAll(t.roads.ClosedToWalkers())
	barred.AddAll(t.zoneLinks())
	// reached holds junctions in place of stops.
	reached := make([][]near, len(t.Stops))
	parallel.Batches(workers, len(t.Stops), 16, func(_ int, batches iter.Seq2[int, int]) {
		search := t.roads.Borrow()
		defer t.roads.Return(search)
		var found []routing.Reached
		for first, end := range batches {
			for i := first; i < end; i++ {
				door := w.doors[i]
				if w.reach[i] < 0 || door.Foot.Link < 0 {
					continue
				}
				found = search.Stroll(found[:0], door, routing.Cost(max(w.reach[i], 100*t.Rules.ChangeWalk)), func(link int32, _ routing.Cost) bool {
					return !barred.Has(link) || link == door.Foot.Link && !t.zoneLinks().Has(link)
				})
				reached[i] = make([]near, len(found))
				for k, r := range found {
					reached[i][k] = near{r.Junction, int32(r.Length)}
				}
			}
		}
	})
	w.byJunction = make([][]near, len(t.roads.Roads().Junctions))
	counts, total := make([]int, len(w.byJunction)), 0
	for _, junctions := range reached {
		for _, r := range junctions {
			counts[r.stop]++
		}
		total += len(junctions)
	}
	all := make([]near, total)
	for j, count := range counts {
		w.byJunction[j], all = all[:0:count], all[count:]
	}
	for stop, junctions := range reached {
		for _, r := range junctions { // one behind a local link may come again, further off
			if list := w.byJunction[r.stop]; len(list) == 0 || list[len(list)-1].stop != int32(stop) {
				w.byJunction[r.stop] = append(list, near{int32(stop), r.length})
			}
		}
	}
}

// callOf is one among a pattern's calls.
type callOf struct {
	calls []town.Call
	index int
}

func (c callOf) boards() bool  { return c.index < len(c.calls)-1 && !c.calls[c.index].NoPickUp }
func (c callOf) alights() bool { return c.index > 0 && !c.calls[c.index].NoDropOff }

// thin drops the stops that are of no use from a junction, which makes searches several times quicker.
func (w *walks) thin(calls [][]callOf, workers int) {
	parallel.Batches(workers, len(w.byJunction), 256, func(_ int, batches iter.Seq2[int, int]) {
		// lengths holds one more than that of each stop of the junction, and otherwise zero.
		lengths := make([]int32, len(calls))
		beats := func(other, c callOf) bool {
			if other.index < 0 || other.index == len(c.calls) {
				return false
			}
			theirs := lengths[c.calls[other.index].Stop]
			return theirs > 0 && theirs < lengths[c.calls[c.index].Stop] && (other.boards() || !c.boards()) && (other.alights() || !c.alights())
		}
		nearest := func(c callOf) bool {
			return !beats(callOf{c.calls, c.index - 1}, c) && !beats(callOf{c.calls, c.index + 1}, c)
		}
		var kept []near
		for first, end := range batches {
			for j, all := range w.byJunction[first:end] {
				for _, n := range all {
					lengths[n.stop] = n.length + 1
				}
				kept = kept[:0]
				for _, n := range all {
					if slices.ContainsFunc(calls[n.stop], nearest) {
						kept = append(kept, n)
					}
				}
				for _, n := range all {
					lengths[n.stop] = 0
				}
				w.byJunction[first+j] = append([]near(nil), kept...)
			}
		}
	})
}

// nearDoor lists the stops that someone may walk to from a door, in order of stop. It may list some that are out of their reach.
func (t *Timetable) nearDoor(all []near, door routing.Anchor) []near {
	w, link := &t.walks, door.Foot.Link
	if link == routing.NoRoad {
		return all
	}
	if link >= 0 {
		l := &t.roads.Roads().Links[link]
		ends, inZone := [2][]near{w.byJunction[l.From], w.byJunction[l.To]}, t.zoneLinks().Has(link)
		for i, j := range [...]int32{l.From, l.To} {
			if inZone && t.CrossesZone(door.Point, t.roads.Roads().Junctions[j]) {
				ends[i] = nil
			}
		}
		all = merge(all, ends[0], door.Foot.Gap+door.Foot.Offset, ends[1], door.Foot.Gap+max(0, l.Length-door.Foot.Offset))
	}
	for _, stop := range w.byLink[link] {
		there := &w.doors[stop]
		n := near{stop, door.Foot.Gap + there.Foot.Gap + max(door.Foot.Offset-there.Foot.Offset, there.Foot.Offset-door.Foot.Offset)}
		if link == routing.OpenGround {
			n.length = int32(min(door.Point.Distance(there.Point)*int64(t.detour)/100, int64(routing.NoLimit)))
		}
		switch i, listed := slices.BinarySearchFunc(all, stop, func(n near, stop int32) int { return cmp.Compare(n.stop, stop) }); {
		case t.CrossesZone(door.Point, there.Point):
		case listed:
			all[i].length = min(all[i].length, n.length)
		default:
			all = slices.Insert(all, i, n)
		}
	}
	return all
}

// merge appends the stops of two lists, each with the way to its junction added.
func merge(all, a []near, toA int32, b []near, toB int32) []near {
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].stop < b[0].stop:
			all, a = append(all, near{a[0].stop, a[0].length + toA}), a[1:]
		case len(a) == 0 || b[0].stop < a[0].stop:
			all, b = append(all, near{b[0].stop, b[0].length + toB}), b[1:]
		default:
			all, a, b = append(all, near{a[0].stop, min(a[0].length+toA, b[0].length+toB)}), a[1:], b[1:]
		}
	}
	return all
}

// walkSeconds takes centimetres, and a pace in metres a minute.
func walkSeconds(length int64, pace int32) int32 { return int32(min(Day, length*60/(100*int64(pace)))) }

// findChanges lists where riders may get on after getting off at each stop: there, in its station, a short walk away, and as the
// timetable's transfers say.
func (t *Timetable) findChanges(calls [][]callOf) {
	t.changes = make([][]raptor.Walk, len(t.Stops))
	stations := map[int32][]int32{}
	for i, stop := range t.Stops {
		if stop.Station != 0 && calls[i] != nil {
			stations[stop.Station] = append(stations[stop.Station], int32(i))
		}
	}
	set := func(from, to, seconds int32) {
		t.changes[from] = slices.DeleteFunc(t.changes[from], func(w raptor.Walk) bool { return w.Stop == to })
		if seconds >= 0 && calls[from] != nil && calls[to] != nil {
			t.changes[from] = append(t.changes[from], raptor.Walk{Stop: to, Seconds: seconds})
		}
	}
	var found []near
	for i, stop := range t.Stops {
		if found = found[:0]; t.walks.reach[i] >= 0 {
			found = t.nearDoor(found, t.walks.doors[i])
		}
		for _, n := range found {
			if n.length <= 100*t.Rules.ChangeWalk {
				t.changes[i] = append(t.changes[i], raptor.Walk{Stop: n.stop, Seconds: t.Rules.ChangeSeconds + walkSeconds(int64(n.length), t.pace)})
			}
		}
		for _, other := range slices.Concat(stations[stop.Station], []int32{int32(i)}) {
			if there := t.Stops[other].At; !t.CrossesZone(stop.At, there) {
				set(int32(i), other, t.Rules.ChangeSeconds+walkSeconds(stop.At.Distance(there)*int64(t.detour)/100, t.pace))
			}
		}
	}
	for _, x := range t.Transfers {
		if x.Forbidden || t.CrossesZone(t.Stops[x.From].At, t.Stops[x.To].At) {
			x.Seconds = -1
		}
		set(x.From, x.To, x.Seconds)
	}
}
