package outcome

import (
	"cmp"
	"encoding/binary"
	"errors"
	"iter"
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/traffic"
	"github.com/borough/borough/town"
)

// Trip is one of the last finished day.
type Trip struct {
	// Person is an index into the run's People.
	Person  int32
	Seconds int32
	// From and To are the stays that it lies between.
	From, To Stay
	// Minute is that of the day in which it began.
	Minute int16
	// Mode is an index into modes.
	Mode uint8
	// Failed says that it was cancelled or cut short, so that Seconds is not the time that it takes.
	Failed bool
}

// Trips are in order of person and time.
type Trips []Trip

const minutesPerDay = 24 * 60

type mode struct{ name, words string }

var modes = [...]mode{
	{"walk", "on foot"}, {"car", "by car"}, {"school_bus", "by school bus"}, {"cycle", "by bicycle"}, {"passenger", "as a passenger"},
	byTransit: {"transit", "by public transport"},
}

const byTransit = 5

// Stay is what someone does between two trips. One's home, school or job is the same stay wherever it is, and so is a child's
// school. Any other is a digest of its purpose and its place.
type Stay uint32

// The stays that need no digest.
const (
	AtHome Stay = iota
	AtDuty
	AtChildsSchool
	// Astray is wherever an evacuation, a cut trip or an abandoned car has taken them. A trip from or to there is like no other.
	Astray
)

func stayAfter(t *traffic.Trip) Stay {
	switch p := t.Purpose; {
	case t.CutShort || p == citizens.Evacuating || p == citizens.FetchingCar:
		return Astray
	case p == citizens.GoingHome:
		return AtHome
	case p == citizens.GoingToWork || p == citizens.GoingToSchool:
		return AtDuty
	case p == citizens.Escorting:
		return AtChildsSchool
	}
	return Stay((uint64(t.Destination)^uint64(t.Purpose)<<24)*0x9e3779b97f4a7c15>>37) | (Astray + 1)
}

// Outings counts what residents do in a day.
type Outings struct {
	Shopping, Leisure, Visits, Escorts int
	// Cancelled counts the trips of those four kinds that had no way, and LeftHome the residents who made any trip.
	Cancelled, LeftHome int
}

func (o *Outings) add(t *traffic.Trip) {
	i := slices.Index([]citizens.Purpose{citizens.GoingToShop, citizens.GoingToLeisure, citizens.GoingToVisit, citizens.Escorting}, t.Purpose)
	switch {
	case i < 0 || t.CutShort:
	case t.Cancelled:
		o.Cancelled++
	default:
		*[...]*int{&o.Shopping, &o.Leisure, &o.Visits, &o.Escorts}[i]++
	}
}

// tripsOf leaves out those of people who have since left the city. It takes each person's trips in the order in which they ended.
func tripsOf(made iter.Seq[traffic.Trip], people People, expected int) (all Trips, outings Outings) {
	type day struct {
		at    Stay
		moved bool
	}
	all = make(Trips, 0, expected)
	days := make([]day, len(people))
	for t := range made {
		i, found := slices.BinarySearchFunc(people, t.Citizen, func(p Person, id town.ID) int { return cmp.Compare(p.ID, id) })
		if !found {
			continue
		}
		d, to := &days[i], stayAfter(&t)
		if !d.moved && to == AtHome { // after a night shift
			d.at = AtDuty
		}
		by := max(0, slices.IndexFunc(modes[:], func(m mode) bool { return m.name == t.Mode }))
		minute := int16(t.Departed.TimeOfDay().Seconds() / 60)
		all = append(all, Trip{int32(i), int32(t.Takes.Seconds()), d.at, to, minute, uint8(by), t.Cancelled || t.CutShort})
		if outings.add(&t); t.Cancelled {
			continue
		}
		if !d.moved && !people[i].Commuter {
			outings.LeftHome++
		}
		*d = day{to, true}
	}
	slices.SortStableFunc(all, func(a, b Trip) int { return cmp.Compare(a.Person, b.Person) })
	return all, outings
}

// take returns a person's trips, and drops them along with those of the people before.
func (all *Trips) take(person int) Trips {
	rest, n := *all, 0
	for len(rest) > 0 && int(rest[0].Person) < person {
		rest = rest[1:]
	}
	for n < len(rest) && int(rest[n].Person) == person {
		n++
	}
	*all = rest[n:]
	return rest[:n]
}

func (all Trips) rides() bool {
	return slices.ContainsFunc(all, func(t Trip) bool { return t.Mode == byTransit && !t.Failed })
}

func (all Trips) failures() (n int) {
	for _, t := range all {
		if t.Failed {
			n++
		}
	}
	return n
}

// nearest returns the index of the finished trip that lies between the same stays as another and starts nearest to it on the clock, or -1.
func (all Trips) nearest(to Trip) int {
	if to.From == Astray || to.To == Astray {
		return -1
	}
	best, least := -1, int16(minutesPerDay)
	for i, t := range all {
		apart := max(t.Minute-to.Minute, to.Minute-t.Minute)
		if apart = min(apart, minutesPerDay-apart); !t.Failed && t.From == to.From && t.To == to.To && apart < least {
			best, least = i, apart
		}
	}
	return best
}

// pairTrips returns how many of one person's trips are in both runs, their seconds in each, and whether any is by another mode.
// Two trips are the same if each is the other's nearest.
func pairTrips(then, now Trips) (n int, before, after int64, switched bool) {
	for i, t := range now {
		if j := then.nearest(t); j >= 0 && now.nearest(then[j]) == i {
			n, before, after = n+1, before+int64(then[j].Seconds), after+int64(t.Seconds)
			switched = switched || t.Mode != then[j].Mode
		}
	}
	return n, before, after, switched
}

// GobEncode packs a trip into about ten bytes.
func (all Trips) GobEncode() ([]byte, error) {
	data, person := binary.AppendUvarint(make([]byte, 0, 11*len(all)), uint64(len(all))), int32(0)
	for _, t := range all {
		step := uint64(t.Person-person) << 1
		if person = t.Person; t.Failed {
			step++
		}
		for _, n := range [...]uint64{step, uint64(t.Seconds), uint64(t.From), uint64(t.To), uint64(t.Minute), uint64(t.Mode)} {
			data = binary.AppendUvarint(data, n)
		}
	}
	return data, nil
}

// GobDecode undoes GobEncode.
func (all *Trips) GobDecode(data []byte) (err error) {
	next := func() uint64 {
		n, size := binary.Uvarint(data)
		if size <= 0 {
			err = errors.New("the list of trips is cut short")
		}
		data = data[max(0, size):]
		return n
	}
	count, person := next(), int32(0)
	*all = make(Trips, min(count, uint64(len(data))))
	for i := range *all {
		step := next()
		person += int32(step >> 1)
		(*all)[i] = Trip{person, int32(next()), Stay(next()), Stay(next()), int16(next()), uint8(next()), step&1 != 0}
	}
	return err
}
