package gtfs

import (
	"math"
	"slices"
	"strconv"
)

// call is a row of stop_times.txt.
type call struct {
	// along is shape_dist_traveled in ten-thousandths, or blank.
	along               int64
	stop, sequence, row int32
	arrives, departs    int32
	noPickUp, noDropOff bool
}

type callColumns struct {
	trip, stop, sequence, arrival, departure, pickUp, dropOff, along *column
	// flexible are filled only for a demand-responsive service.
	flexible [4]*column
}

func newCallColumns() *callColumns {
	return &callColumns{
		needed("trip_id"), needed("stop_id"), needed("stop_sequence"), optional("arrival_time"), optional("departure_time"),
		optional("pickup_type"), optional("drop_off_type"), optional("shape_dist_traveled"),
		[...]*column{optional("location_id"), optional("location_group_id"), optional("start_pickup_drop_off_window"), optional("end_pickup_drop_off_window")},
	}
}

// forFinding are the columns that tell where and when a trip calls.
func (c *callColumns) forFinding() []*column {
	return append([]*column{c.trip, c.stop, c.arrival, c.departure}, c.flexible[:]...)
}

func (c *callColumns) all() []*column {
	return append(c.forFinding(), c.sequence, c.pickUp, c.dropOff, c.along)
}

func (c *callColumns) onDemand() bool {
	return len(c.flexible[0].cell)+len(c.flexible[1].cell)+len(c.flexible[2].cell)+len(c.flexible[3].cell) > 0
}

// times returns both times or neither: one that is blank is the same as the other.
func (c *callColumns) times() (arrives, departs int32, err error) {
	if arrives, err = c.arrival.time(); err != nil || string(c.arrival.cell) == string(c.departure.cell) {
		return arrives, arrives, err
	}
	if departs, err = c.departure.time(); arrives == blank || departs == blank {
		return max(arrives, departs), max(arrives, departs), err
	}
	return arrives, departs, err
}

// call reads all but the stop.
func (c *callColumns) call(row int32) (call, error) {
	const none, lastOption = 1, 3 // 2 and 3 are served if one asks
	read := call{row: row, along: blank}
	var err error
	if read.arrives, read.departs, err = c.times(); err != nil {
		return read, err
	}
	if read.sequence, err = c.sequence.whole(math.MaxInt32); err != nil {
		return read, err
	}
	pickUp, err := c.pickUp.option(lastOption)
	if err != nil {
		return read, err
	}
	dropOff, err := c.dropOff.option(lastOption)
	read.noPickUp, read.noDropOff = pickUp == none, dropOff == none
	if !c.along.empty() {
		// Parsing and one product round alike on every processor. A figure that is no distance leaves that to the stops' positions.
		if along, err := strconv.ParseFloat(string(c.along.cell), 64); err == nil && along >= 0 && along < 1e12 {
			read.along = int64(math.Round(along * 10_000))
		}
	}
	return read, err
}

// daysBack is the most days by which a run can start after the date of its service.
func (f *feed) daysBack() date {
	// A trip that is written as starting again from 00:00 reaches the town a day later than its times say.
	return date((f.latestTime+f.lastStart)/day) + 1
}

// readCalls keeps the stop times of the town's trips that run on the date, or on an earlier one whose night may reach it.
func (f *feed) readCalls() error {
	wanted := make([]bool, len(f.trips))
	for i, t := range f.trips {
		for back := range f.daysBack() + 1 {
			wanted[i] = wanted[i] || t.route.simulated && t.service.schedule.runsOn(f.date-back)
		}
	}
	if !slices.Contains(wanted, true) {
		return f.noService()
	}
	c := newCallColumns()
	// Rows nearly always come trip by trip. Gathering each stretch saves a search for every row, and growing the trip's list by steps.
	var id []byte
	var current *trip
	var stretch []call
	flush := func() {
		if current != nil {
			current.calls, stretch = append(current.calls, stretch...), stretch[:0]
		}
	}
	err := f.scan(stopTimesFile, c.all(), func(row int32) error {
		if string(id) != string(c.trip.cell) {
			flush()
			id, current = append(id[:0], c.trip.cell...), nil
			if i, inTown := f.tripByID[string(id)]; inTown && wanted[i] {
				current = &f.trips[i]
			}
		}
		if current == nil {
			return nil
		}
		if c.onDemand() {
			current.onDemand = true
			return nil
		}
		read, err := c.call(row)
		if err != nil {
			return err
		}
		var known bool
		if read.stop, known = f.stopByID[string(c.stop.cell)]; !known {
			read.stop = int32(len(f.stops))
			if err := f.addStop(stop{id: string(c.stop.cell), row: row}); err != nil {
				return err
			}
		}
		stretch = append(stretch, read)
		return f.budget.calls.take(1)
	})
	flush()
	return err
}
