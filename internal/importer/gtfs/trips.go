package gtfs

import (
	"cmp"
	"fmt"
	"slices"
)

// trip is one that calls in the town, on any date.
type trip struct {
	id string
	// row is in trips.txt, or in stop_times.txt until the trip has a route.
	row      int32
	route    *route
	service  *service
	headways []headway
	// calls are read only if it may run on the day.
	calls []call
	// onDemand says that it has rows of a demand-responsive service.
	onDemand bool
}

// headway is a row of frequencies.txt. Runs leave the trip's first stop from its start, and before its end.
type headway struct{ start, end, every, row int32 }

// runs returns how often the trip is made on a day of its service.
func (t *trip) runs() int {
	if t.headways == nil {
		return 1
	}
	n := 0
	for _, h := range t.headways {
		n += int((h.end - h.start + h.every - 1) / h.every)
	}
	return n
}

// findTrips learns which trips call in the town.
func (f *feed) findTrips() error {
	f.tripByID = map[string]int32{}
	c := newCallColumns()
	last := ""
	err := f.scan(stopTimesFile, c.forFinding(), func(row int32) error {
		f.counts.stopTimes++
		if c.onDemand() {
			f.remark(onDemandRow, row)
		} else {
			arrives, departs, err := c.times()
			if err != nil {
				return err
			}
			f.latestTime = max(f.latestTime, arrives, departs)
			if c.stop.empty() {
				return filled(c.stop)
			}
		}
		if c.trip.empty() {
			return filled(c.trip)
		}
		if string(c.trip.cell) == last {
			return nil
		}
		if _, inTown := f.stopByID[string(c.stop.cell)]; !inTown {
			return nil
		}
		if i, known := f.tripByID[string(c.trip.cell)]; known {
			last = f.trips[i].id
			return nil
		}
		last = string(c.trip.cell)
		f.tripByID[last] = int32(len(f.trips))
		f.trips = append(f.trips, trip{id: last, row: row})
		return f.budget.trips.take(1)
	})
	if err == nil && len(f.trips) == 0 {
		err = fmt.Errorf("%s: no trip in %s calls at any of the stops in the town, such as %.40q", f.path, stopTimesFile, f.stops[0].id)
		if f.remarks[onDemandRow].count > 0 {
			err = fmt.Errorf("%w; service on demand is not simulated", err)
		}
	}
	return err
}

// readTrips gives the town's trips their routes and services, and counts all the trips of each service.
func (f *feed) readTrips() error {
	f.routeByID, f.services = map[string]*route{}, map[string]*service{}
	id, routeID, serviceID := needed("trip_id"), needed("route_id"), needed("service_id")
	err := f.scan(tripsFile, []*column{id, routeID, serviceID}, func(row int32) error {
		if err := filled(id, routeID, serviceID); err != nil {
			return err
		}
		s := f.services[string(serviceID.cell)]
		if s == nil {
			s = new(service)
			f.services[string(serviceID.cell)] = s
			if err := f.budget.services.take(1); err != nil {
				return err
			}
		}
		if i, inTown := f.tripByID[string(id.cell)]; inTown {
			t := &f.trips[i]
			if t.route != nil {
				if t.service != s || t.route.id != string(routeID.cell) {
					return fmt.Errorf("trip_id %.40q is also on row %d, with another route or service", t.id, t.row)
				}
				return nil
			}
			if t.route = f.routeByID[string(routeID.cell)]; t.route == nil {
				t.route = &route{id: string(routeID.cell)}
				f.routeByID[t.route.id] = t.route
			}
			if t.row, t.service = row, s; s.schedule == nil {
				s.schedule = new(schedule)
				f.calendar.schedules = append(f.calendar.schedules, s.schedule)
			}
		}
		f.counts.trips++
		s.trips++
		return nil
	})
	for _, t := range f.trips {
		if err == nil && t.route == nil {
			err = f.errorAt(stopTimesFile, t.row, notIn("trip_id", t.id, tripsFile))
		}
	}
	return err
}

// readFrequencies takes no notice of exact_times: a simulation needs a time for each run either way.
func (f *feed) readFrequencies() error {
	id, start, end, every := needed("trip_id"), needed("start_time"), needed("end_time"), needed("headway_secs")
	err := f.scan(frequenciesFile, []*column{id, start, end, every}, func(row int32) error {
		i, inTown := f.tripByID[string(id.cell)]
		if !inTown || !f.trips[i].route.simulated {
			return nil
		}
		t := &f.trips[i]
		from, errFrom := start.time()
		until, errUntil := end.time()
		seconds, errEvery := every.whole(maxHours * hour)
		switch err := cmp.Or(filled(start, end), errFrom, errUntil, errEvery); {
		case err != nil:
			return err
		case seconds < t.route.leastHeadway():
			return every.invalid(fmt.Sprintf("at least %d seconds", t.route.leastHeadway()))
		case until < from:
			return fmt.Errorf("end_time %s is before start_time %s; a time after midnight is written as 25:30:00", clock(until), clock(from))
		case until == from:
			f.remark(emptyFrequency, row)
		}
		t.headways = append(t.headways, headway{from, until, seconds, row})
		f.lastStart = max(f.lastStart, until)
		return f.budget.trips.take(1)
	})
	for i := range f.trips {
		t := &f.trips[i]
		slices.SortFunc(t.headways, func(a, b headway) int {
			return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end), cmp.Compare(a.every, b.every), cmp.Compare(a.row, b.row))
		})
		t.headways = slices.CompactFunc(t.headways, func(a, b headway) bool { return a.start == b.start && a.end == b.end && a.every == b.every })
		for j := 1; j < len(t.headways); j++ {
			if t.headways[j].start < t.headways[j-1].end {
				f.remark(overlappingFrequency, t.headways[j].row)
			}
		}
	}
	return err
}
