package traffic

import (
	"math/bits"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/transport/queues"
	"github.com/borough/borough/town"
)

// memory is the singleton that holds what drivers know. It is present while the fleet is.
type memory struct {
	// Routes has free places, which Spare lists.
	Routes []route
	Spare  []int32
	// ByOwner holds the two routes of each entity, by its index, counting from 1. Its slot may have passed to another, who
	// has use for a route only if their trip has the same ends.
	ByOwner [][2]int32
	// Delays are those of the last day. Samples are today's, from regions that have since been replaced.
	Delays  queues.Delays
	Samples []queues.Sample
	// Edition counts the changes to the roads, and Zones is a digest of the closed zones that vehicles are going round.
	Edition uint16
	Zones   uint64
	// Compacted is the number of the plans' words when that was last done.
	Compacted int64
}

// route is the way that someone takes on a trip that they repeat.
type route struct {
	// Ends is a digest of the trip's, and zero for a free place.
	Ends uint64
	driving.Path
	// Lead and Tail are the times between the doors and the road.
	Lead, Tail queues.Time
	// Quickest is the least time from door to door at free flow, on the roads of an Edition.
	Quickest queues.Time
	// Starts and Delay are those of the last drive, which was on a Day.
	Starts, Delay queues.Time
	Day, Edition  uint16
}

// endsOf is the same for two trips only if they have the same doors.
func endsOf(from, to town.Point, rules *core.TravelRules) uint64 {
	r := ecs.NewRandom(geom.Word(from), geom.Word(to), uint64(rules.DoorSpeed), "")
	return r.Uint64() | 1
}

// recall returns the number of an owner's route for a trip, or zero.
func (m *memory) recall(owner ecs.Entity, ends uint64) int32 {
	if int(owner.Index()) < len(m.ByOwner) {
		for _, n := range m.ByOwner[owner.Index()] {
			if n != 0 && m.Routes[n-1].Ends == ends {
				return n
			}
		}
	}
	return 0
}

// remember gives an owner a route, in place of theirs for the same trip or else of the one that they took longest ago.
func (m *memory) remember(owner ecs.Entity, r route) int32 {
	if short := int(owner.Index()) + 1 - len(m.ByOwner); short > 0 {
		m.ByOwner = append(m.ByOwner, make([][2]int32, short)...)
	}
	own, n := &m.ByOwner[owner.Index()], m.recall(owner, r.Ends)
	switch free := slices.Index(own[:], 0); {
	case n != 0:
	case free >= 0:
		n = driving.Take(&m.Routes, &m.Spare) + 1
		own[free] = n
	case m.Routes[own[0]-1].before(&m.Routes[own[1]-1]):
		n = own[0]
	default:
		n = own[1]
	}
	m.Routes[n-1] = r
	return n
}

func (r *route) before(other *route) bool {
	return int16(r.Day-other.Day) < 0 || r.Day == other.Day && r.Starts < other.Starts
}

// forget frees the routes that are chosen.
func (m *memory) forget(chosen func(*route) bool) {
	for i := range m.ByOwner {
		for k, n := range m.ByOwner[i] {
			if n != 0 && chosen(&m.Routes[n-1]) {
				m.ByOwner[i][k], m.Routes[n-1], m.Spare = 0, route{}, append(m.Spare, n-1)
			}
		}
	}
}

// tidy compacts the plans once the drives that nobody remembers have added a good deal to them.
func (m *model) tidy() {
	const least = 1 << 17
	if int64(len(m.fleet.Plans.Words)) > m.memory.Compacted+max(least, m.memory.Compacted/5) {
		m.compact()
	}
}

// compact drops the words that no route or trip uses. It works in place, since a copy would be a twentieth of a city's memory.
func (m *model) compact() {
	plans := &m.fleet.Plans
	each := func(visit func(*queues.Turns)) {
		for i := range m.memory.Routes {
			visit(&m.memory.Routes[i].Turns)
		}
		for i := range m.fleet.Trips {
			visit(&m.fleet.Trips[i].Turns)
			plans.ByTrip[i].Word = m.fleet.Trips[i].Turns.Word
		}
	}
	// used has a bit for each word, and before counts the bits set in all of used up to each element.
	used, before, kept := make([]uint64, len(plans.Words)/64+1), make([]uint32, len(plans.Words)/64+1), uint32(0)
	each(func(t *queues.Turns) {
		for word := t.Word; word < t.Word+t.Words(); word++ {
			used[word/64] |= 1 << (word % 64)
		}
	})
	for i, set := range used {
		for before[i] = kept; set != 0; set &= set - 1 {
			plans.Words[kept] = plans.Words[64*i+bits.TrailingZeros64(set)]
			kept++
		}
	}
	plans.Words, m.memory.Compacted = plans.Words[:kept], int64(kept)
	each(func(t *queues.Turns) {
		if t.Symbols == 0 {
			t.Word = 0
		} else {
			t.Word = before[t.Word/64] + uint32(bits.OnesCount64(used[t.Word/64]&(1<<(t.Word%64)-1)))
		}
	})
}
