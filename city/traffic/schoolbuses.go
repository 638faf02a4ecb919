package traffic

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/transport/queues"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// schoolBuses is the singleton that holds those that are out. Pupils who ride between one school and one eighth of the
// compass share a bus, which drives the way of the one who lives furthest. Each takes the time that the rules give their own
// ride, and what the bus loses in the queues.
type schoolBuses struct {
	Buses []schoolBus
	Spare []int32
}

type schoolBus struct {
	Line line
	// Boarding is until when pupils may join it, and Taken counts its seats that are. A free place has none taken.
	Boarding core.Tick
	Taken    int32
	// Queued says that it has a vehicle, whose time at free flow was Free as it set out.
	Queued bool
	Free   queues.Time
	Riders []rider
}

type line struct {
	School   town.Point
	Sector   uint8
	Homeward bool
	Queued   bool
}

type rider struct {
	Owner ecs.Entity
	driving.Key
	// Takes is their trip with no delay, and Free their own drive.
	Takes  core.Duration
	Free   queues.Time
	Metres int32
	Flags  driving.Flags
}

func lineOf(r *driving.Request) line {
	l, home := line{School: r.To, Homeward: r.Flags&driving.Homeward != 0, Queued: r.Flags&driving.Queued != 0}, r.From
	if l.Homeward {
		l.School, home = r.From, r.To
	}
	dx, dy := int64(home.X)-int64(l.School.X), int64(home.Y)-int64(l.School.Y)
	for bit, holds := range [...]bool{dx < 0, dy < 0, max(dx, -dx) < max(dy, -dy)} {
		if holds {
			l.Sector |= 1 << bit
		}
	}
	return l
}

// board finds each pupil a bus. In the morning those who live furthest set out first, and the others join them.
func (d *departures) board(t *ecs.Task, pupils []driving.Request) {
	if len(pupils) == 0 {
		return
	}
	const boarding = core.TicksPerDay / 16
	m, all, open := d.m, d.m.buses, map[line]int32{}
	for i := range all.Buses {
		switch b := &all.Buses[i]; {
		case b.Taken == 0:
		case b.Boarding > m.now && b.Taken < m.rules.SchoolBusSeats:
			open[b.Line] = int32(i)
		case !b.Queued:
			all.free(int32(i))
		}
	}
	slices.SortStableFunc(pupils, func(a, b driving.Request) int { return cmp.Compare(b.Metres, a.Metres) })
	for _, r := range pupils {
		l := lineOf(&r)
		i, isOpen := open[l]
		if !isOpen || all.Buses[i].Taken >= m.rules.SchoolBusSeats {
			i = driving.Take(&all.Buses, &all.Spare)
			all.Buses[i], open[l] = schoolBus{Line: l, Queued: l.Queued && m.fleet != nil}, i
			if r.Flags&driving.Daily != 0 {
				all.Buses[i].Boarding = m.now.Add(boarding)
			}
			bus := r
			if bus.Owner, bus.Flags = (ecs.Entity{}), r.Flags|driving.Service; l.Queued {
				d.add(bus, i+1)
			} else {
				d.records.Send(t, driving.Record{Key: r.Key, Metres: r.Metres, Flags: bus.Flags, Mode: choice.SchoolBus})
			}
		}
		all.Buses[i].Taken++
		d.add(r, i+1)
	}
}

func (all *schoolBuses) free(i int32) { all.Buses[i], all.Spare = schoolBus{}, append(all.Spare, i) }

// findRide works out a pupil's own drive, and as its Quickest what that takes a bus, which on a ferry is as quick as a car.
func (d *departures) findRide(in ecs.Context, f *finder, r *drive) {
	network := d.m.roads.Network
	from, to := d.ends(in, r)
	f.Pupil = true
	defer func() { f.Pupil = false }()
	cost, length, found := f.DriveLength(from, to)
	trip := network.Trip(f.Search, routing.Car, from, to, nil, cost)
	r.found, r.path.Free, r.path.Metres = found, queues.Time(cost), roads.Metres(length)
	r.route.Quickest = queues.Time(int64(trip.Ashore())*int64(d.travel.SchoolBusTime)/100 + trip.Afloat.Milliseconds)
}

func (m *model) seat(r *drive) {
	if !r.found {
		m.strand(&driving.Trip{Owner: r.Owner, Key: r.Key, Flags: r.Flags | driving.Cancelled}, r.From, 0)
		return
	}
	b := &m.buses.Buses[r.bus-1]
	b.Riders = append(b.Riders, rider{
		r.Owner, r.Key, r.Before + r.After + driving.Ticks(int64(r.route.Quickest)), r.path.Free, r.path.Metres, r.Flags,
	})
}

// timeBus has a bus on its way to school lose the time of its stops first, so that it meets the queues near the school when
// it should.
func (m *model) timeBus(trip *driving.Trip, rules *core.TravelRules) {
	b := &m.buses.Buses[trip.Bus-1]
	if b.Free = trip.Free; trip.Flags&driving.Rerouted != 0 && len(b.Riders) > 0 {
		b.Free = min(b.Free, b.Riders[0].Free) // the way round is lost time too
	}
	if !b.Line.Homeward {
		trip.Starts += queues.Time(int64(trip.Free) * int64(rules.SchoolBusTime-100) / 100)
	}
}

// setDown ends the rides on a bus that took some time on the road. On the way to school all wait for it. On the way home,
// each bears the share of the delay that their ride is of the bus's.
func (m *model) setDown(bus int32, took queues.Time) {
	b := &m.buses.Buses[bus-1]
	for _, r := range b.Riders {
		delay := int64(max(0, took-b.Free))
		if b.Line.Homeward && r.Free < b.Free {
			delay = delay * int64(r.Free) / int64(b.Free)
		}
		m.outcomes.Send(m.in, driving.Outcome{
			Owner: r.Owner, Key: r.Key, Took: r.Takes + driving.Ticks(delay), Delay: driving.Ticks(delay), Metres: r.Metres, Flags: r.Flags,
		})
	}
	m.buses.free(bus - 1)
}
