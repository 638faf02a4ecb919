// Package choice holds the terms in which people choose a mode, for the domains that choose, count and calibrate.
//
// The model is a multinomial logit in minutes. A mode costs its time from door to door, a constant, and the person's own lasting
// taste, and they take the cheapest.
package choice

import (
	"math"
	"math/bits"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Mode is one that tables name. Its number is stored in saves.
type Mode uint8

// The modes.
const (
	Walk Mode = iota
	Car
	SchoolBus
	Cycle
	Passenger
	Transit
	// Modes counts them.
	Modes
)

func (m Mode) String() string {
	return [...]string{"walk", "car", "school_bus", "cycle", "passenger", "transit"}[m]
}

// Set is a set of modes.
type Set uint8

// If returns the set that holds m alone, if a condition holds, and otherwise none.
func (m Mode) If(holds bool) Set {
	if holds {
		return 1 << m
	}
	return 0
}

// Has reports whether a mode is in the set.
func (s Set) Has(m Mode) bool { return s&(1<<m) != 0 }

// Person is someone who chooses.
type Person struct {
	ID town.ID
	// Open holds the modes that they have the means for.
	Open Set
	// Pupil says that they walk at a child's pace, and ToWork that the tour is to their job.
	Pupil, ToWork bool
	// Opens is the time of day at which their school or job starts, and Stay is how long they are at each stop of the tour.
	Opens, Stay core.Duration
	// Town picks the other town of a journey that leaves the map, and Inbound says that they live there.
	Town    town.ID
	Inbound bool
}

// Costs holds what a trip costs by each mode.
type Costs [Modes]core.Duration

// Closed is the cost of a mode that has no way.
const Closed core.Duration = math.MaxInt32 / 2

// Cheapest returns the first mode of least cost, and whether it has a way.
func (c *Costs) Cheapest() (best Mode, open bool) {
	for m := range Modes {
		if c[m] < c[best] {
			best = m
		}
	}
	return best, c[best] < Closed/2
}

// Plus returns the sums.
func (c Costs) Plus(other *Costs) Costs {
	for m := range c {
		c[m] += other[m]
	}
	return c
}

// Leg is a trip that has been worked out ahead, at free flow. The zero value is none.
type Leg struct {
	// Ends is a digest of its two points and its mode, so that it is not taken for another trip.
	Ends          uint16
	Ticks, Metres uint16
}

// MostStops bounds those of a tour, its start included.
const MostStops = 3

// Calibration is the singleton that holds what set-up added to the constants, to meet the user's shares.
type Calibration struct{ Work, Other Costs }

// For returns the part that applies to a person's tour.
func (c *Calibration) For(toWork bool) *Costs {
	if toWork {
		return &c.Work
	}
	return &c.Other
}

// Tour is a sample of what is chosen in a day, to calibrate with.
type Tour struct {
	Costs  Costs
	ToWork bool
	// Trips counts those of the person who chooses. Along counts those of others, who go the same way, but as passengers in a car.
	Trips, Along int32
}

// Call is the event that has people choose the mode of their daily journey: those whose means have changed since they last did,
// and others as it says.
type Call struct {
	Everyone bool
	// Delayed is for those who have come to expect a delay that is worth a thought.
	Delayed bool
	// Round, if not zero, is that of a new city's trial days. In each, one in Rounds think again of their mode and their gate.
	Round uint8
	// Line, if not zero, is one more than the index of a line whose times have changed, or AnyLine. Only those whom that concerns choose, so
	// that a study sees the effect of the edit, and not that of everyone thinking again at once.
	Line int32
}

// AnyLine is the Line of a call that is about them all.
const AnyLine = -1

// Rounds is how many trial days it takes for everyone to have thought again.
const Rounds = 6

// Register adds the package's types to a city's module.
func Register(m *ecs.Module) {
	ecs.RegisterSingleton[Calibration](m, "city.modes.Calibration")
	ecs.RegisterEvent[Call](m, "city.modes.Call")
}

// Tastes returns what someone holds against each mode, on a scale.
func Tastes(dice core.Dice, id town.ID, scale core.Duration) (tastes Costs) {
	r := dice.Trait(id, "modes")
	draws := r.Uint64()
	for m := range tastes {
		tastes[m] = core.Duration(int64(gumbel[draws>>(gumbelBits*m)%uint64(len(gumbel))]) * int64(scale) >> logBits)
	}
	return tastes
}

const gumbelBits, logBits = 10, 16

// gumbel holds ln(-ln u) for evenly spread u, which is what makes the cheapest of the modes follow a logit.
var gumbel = func() (table [1 << gumbelBits]int32) {
	for i := range table {
		table[i] = int32(Log(Log(2*int64(len(table)), int64(2*i+1)), 1<<logBits))
	}
	return table
}()

// Log returns the natural logarithm of a ratio of positive numbers below 2^31, in 65,536ths.
func Log(over, under int64) int64 {
	const ln2 = 45426
	return (log2(over) - log2(under)) * ln2 >> logBits
}

// log2 finds one bit of the fraction with each squaring.
func log2(n int64) int64 {
	const point = 30
	whole := bits.Len64(uint64(n)) - 1
	x, result := n<<(point-whole), int64(whole)
	for range logBits {
		x, result = x*x>>point, result<<1
		if x >= 2<<point {
			x, result = x>>1, result|1
		}
	}
	return result
}
