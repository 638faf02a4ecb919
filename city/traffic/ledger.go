package traffic

import (
	"slices"
	"sync/atomic"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/ids"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/transport/queues"
	"github.com/borough/borough/internal/transport/routing"
)

// ledger is the singleton that holds the record of the day that is under way, and of the last.
type ledger struct {
	Today, Yesterday day
	// Gone holds the places that the records may name and that are no more, in order of entity.
	Gone []gonePlace
}

// day holds the trips that ended in it.
type day struct {
	// Partial says that the record began after midnight, in a city from an earlier save.
	Partial bool
	// Log holds so many Records, of people's trips and of drives at free flow.
	Log     tripLog
	Records int64

	ByMode              [choice.Modes]int64
	Resident, Cancelled int64
	Ticks               int64
	Drives, Metres      int64
	OnRoad, Delay       int64 // in milliseconds
	Forced              int64
	OutsideMetres       int64
	GapLost, GapTaken   int64
	// Totals is what the queues counted on each arc, once the day is over.
	Totals []queues.Total
	// Hourly counts the drives at free flow on each arc in each hour. Routing them all would cost more than the rest of the day,
	// so it holds only those that went round a zone, and the first Routed records. The others are routed when asked for, or
	// before the roads change.
	Hourly [][hours]int32
	Routed int64
}

const hours = 24

func isPersons(r *driving.Record) bool { return r.Flags&(driving.Service|driving.Cancelled) == 0 }

// flowsFreely reports whether a record is of a vehicle that the queues have not counted.
func flowsFreely(r *driving.Record) bool {
	return isUnqueuedRide(r) && (r.Mode == choice.Car || r.Flags&driving.Service != 0)
}

func isUnqueuedRide(r *driving.Record) bool {
	return r.Flags&(driving.Queued|driving.Cancelled) == 0 && r.Mode != choice.Walk && r.Mode != choice.Cycle
}

// addDrive leaves a bus's hops from stop to stop out of the mean time on the road.
func (d *day) addDrive(trip *driving.Trip, metres int32, took, delay queues.Time) {
	if metres <= 0 {
		return
	}
	if d.Metres, d.Delay = d.Metres+int64(metres), d.Delay+int64(delay); trip.Run == 0 {
		d.Drives, d.OnRoad = d.Drives+1, d.OnRoad+int64(took)
	}
}

func (d *day) add(r *driving.Record) {
	switch {
	case isPersons(r):
		d.ByMode[r.Mode]++
		if d.Ticks += int64(r.Takes); !ids.IsCommuter(r.Who) {
			d.Resident++
		}
	case r.Flags&driving.Service == 0:
		d.Cancelled++
	case !flowsFreely(r):
		return
	}
	if flowsFreely(r) {
		d.Metres += int64(r.Metres)
	}
	d.Log.append(r)
	d.Records++
}

// newLogging enters every trip that has ended.
func newLogging(s *ecs.Setup, workers int) *ecs.Job {
	records, days := ecs.Receives[driving.Record](s), ecs.WritesSingleton[ledger](s)
	prepared, rules := ecs.ReadsSingleton[roads.Prepared](s), ecs.ReadsSingleton[core.Rules](s)
	s.Require(records, days)
	return s.Single(func(t *ecs.Task) {
		today := &days.Edit(t).Today
		var unmeasured []driving.Record
		for i, all := 0, records.Items(t); i < len(all); i++ {
			r := &all[i]
			switch {
			case r.Flags&driving.Beyond != 0:
				today.OutsideMetres += int64(r.Metres)
			case r.Flags&driving.Scheduled != 0:
				today.Metres += int64(r.Metres)
			case isUnqueuedRide(r) && (r.Metres == 0 || r.Flags&driving.Rerouted != 0):
				unmeasured = append(unmeasured, *r)
			default:
				today.add(r)
			}
		}
		if len(unmeasured) > 0 {
			today.measure(prepared.Get(t), &rules.Get(t).Travel, workers, unmeasured)
		}
	})
}

// measure enters drives at free flow whose length is not known.
func (d *day) measure(prepared *roads.Prepared, rules *core.TravelRules, workers int, records []driving.Record) {
	network := prepared.Network
	if slices.ContainsFunc(records, func(r driving.Record) bool { return r.Flags&driving.Rerouted != 0 }) {
		d.Hourly = driving.Grown(d.Hourly, 2*len(network.Roads().Links))
	}
	inParallel(network, workers, len(records), 16, func(f *finder, first, end int) {
		for i := first; i < end; i++ {
			r := &records[i]
			from, to := network.Join(r.From), network.Join(r.To)
			if r.Flags&driving.Rerouted == 0 || network.Straight(routing.Car) {
				_, length, _ := f.DriveLength(from, to)
				r.Metres = roads.Metres(length)
				continue
			}
			// The zones may have changed since it set out.
			if _, ok := prepared.BarrierFor(r.From, r.To).Itinerary(f.Search, from, to, &f.it); !ok {
				f.Itinerary(from, to, nil, &f.it)
			}
			if r.Metres = roads.Metres(network.Length(&f.it)); flowsFreely(r) {
				countDrive(d.Hourly, network, rules, r, &f.it)
			}
		}
	})
	for i := range records {
		d.add(&records[i])
	}
}

// countDrive may be called from several goroutines.
func countDrive(hourly [][hours]int32, network *roads.Network, rules *core.TravelRules, r *driving.Record, it *routing.Itinerary) {
	before := core.Minutes(rules.CarMinutes) / 2
	if r.Flags&driving.FromOutside != 0 {
		before += core.Minutes(rules.OutsideMinutes)
	}
	at := driving.Milliseconds(r.Departed.Add(before).TimeOfDay()) + int64(it.Lead)
	for i, arc := range it.Arcs {
		from, to := network.Stretch(it, i)
		at += int64(network.ArcCost(arc, from, to))
		atomic.AddInt32(&hourly[arc][at/int64(queues.Day/hours)%hours], 1)
	}
}

// freeFlowCounts returns Hourly with every drive counted. It changes nothing.
func (d *day) freeFlowCounts(network *roads.Network, rules *core.TravelRules, workers int) [][hours]int32 {
	hourly, own, n := d.Hourly, false, int64(0)
	var some []driving.Record
	count := func() {
		if len(some) > 0 && !own {
			hourly, own = driving.Grown(slices.Clone(hourly), 2*len(network.Roads().Links)), true
		}
		inParallel(network, workers, len(some), 256, func(f *finder, first, end int) {
			for i := first; i < end; i++ {
				f.Itinerary(network.Join(some[i].From), network.Join(some[i].To), nil, &f.it)
				countDrive(hourly, network, rules, &some[i], &f.it)
			}
		})
		some = some[:0]
	}
	if d.Routed == d.Records {
		return hourly
	}
	for r := range d.Log.all() {
		if n++; n > d.Routed && flowsFreely(&r) && r.Flags&driving.Rerouted == 0 {
			if some = append(some, r); len(some) == 1<<15 {
				count()
			}
		}
	}
	count()
	return hourly
}

// splitCounts gives both parts of each link that was cut the counts of the whole.
func splitCounts[T any](byArc []T, splits []roads.Split) []T {
	for _, s := range splits {
		if len(byArc) > 0 {
			byArc = driving.Grown(byArc, 2*int(s.Rest)+2)
			copy(byArc[2*s.Rest:][:2], byArc[2*s.Link:])
		}
	}
	return byArc
}

// splitTotals is splitCounts, but leaves each direction's delay with the part at its end.
func splitTotals(totals []queues.Total, splits []roads.Split) []queues.Total {
	for i, s := range splits {
		if totals = splitCounts(totals, splits[i:i+1]); len(totals) > 0 {
			totals[routing.ArcOf(s.Link, false)].Delay, totals[routing.ArcOf(s.Rest, true)].Delay = 0, 0
		}
	}
	return totals
}

// Day is the figures of one day's travel. A trip belongs to the day in which it ends.
type Day struct {
	// Trips counts those of everyone, and ByMode has the same total.
	Trips, ResidentTrips int
	ByMode               map[string]int
	// Cancelled counts the trips that someone wanted and had no way to make. They are in no other figure.
	Cancelled int
	// MeanMinutes is as experienced, from door to door.
	MeanMinutes float64
	// VehicleKm and DelayHours are of all vehicles on the town's roads. Delay is time beyond free flow.
	VehicleKm, DelayHours float64
	// OutsideKm estimates what drivers go round beyond the map, to another gate than the one that leads to their other town. It
	// belongs to the day in which they set out.
	OutsideKm float64
	// MeanRoadMinutes is the time that a vehicle spent in the queues' care, and zero without them.
	MeanRoadMinutes float64
	// Forced counts the times that a vehicle was pushed on to break a gridlock.
	Forced int
	// GapPercent is the share of their time on the road that a sample of drivers would have saved on their best routes.
	GapPercent float64
}

// LastDay returns the figures of the last day that a city has finished, to two decimals. They are zero before there is one.
func LastDay(w *ecs.World) Day {
	d := &ecs.ReadsSingleton[ledger](w).Get(w).Yesterday
	ratio := func(part, whole int64) float64 { return float64((geom.MulDiv(part, 200, max(1, whole))+1)/2) / 100 }
	figures := Day{
		ResidentTrips: int(d.Resident), ByMode: map[string]int{}, Cancelled: int(d.Cancelled), Forced: int(d.Forced),
		VehicleKm: ratio(d.Metres, 1000), OutsideKm: ratio(d.OutsideMetres, 1000), DelayHours: ratio(d.Delay, int64(queues.Day/hours)),
		MeanRoadMinutes: ratio(d.OnRoad, 60_000*d.Drives), GapPercent: ratio(100*d.GapLost, d.GapTaken),
	}
	for m, trips := range d.ByMode {
		figures.ByMode[choice.Mode(m).String()], figures.Trips = int(trips), figures.Trips+int(trips)
	}
	figures.MeanMinutes = ratio(d.Ticks*24*60, int64(figures.Trips)*core.TicksPerDay)
	return figures
}
