package core

import "fmt"

// Tick is a moment. Tick 0 is midnight at the start of day 1.
type Tick int64

// Duration is a number of ticks. A tick is about a third of a second.
type Duration int32

const (
	// TicksPerDay is the length of a day, which stands for one month of ageing.
	TicksPerDay = 1 << 18
	// TicksPerStep is how often people act on the clock: every 84 seconds.
	TicksPerStep = 256

	secondsPerDay = 24 * 60 * 60
)

// Now returns the tick of a context.
func Now(in interface{ Tick() uint64 }) Tick { return Tick(in.Tick()) }

// Seconds returns so many seconds, rounded down to a tick.
func Seconds(n int64) Duration { return Duration(n * TicksPerDay / secondsPerDay) }

// Minutes returns so many minutes, rounded down to a tick.
func Minutes(n int32) Duration { return Seconds(int64(n) * 60) }

// Seconds returns d to the nearest second.
func (d Duration) Seconds() int64 { return (int64(d)*secondsPerDay + TicksPerDay/2) / TicksPerDay }

// Add returns the moment d later.
func (t Tick) Add(d Duration) Tick { return t + Tick(d) }

// Day returns the day that t is in, counting from 1.
func (t Tick) Day() int32 { return int32(t/TicksPerDay) + 1 }

// TimeOfDay returns the time since midnight.
func (t Tick) TimeOfDay() Duration { return Duration(t % TicksPerDay) }

// String returns the day and the time, such as "day 2 03:00".
func (t Tick) String() string {
	minutes := min(t.TimeOfDay().Seconds(), secondsPerDay-1) / 60
	return fmt.Sprintf("day %d %02d:%02d", t.Day(), minutes/60, minutes%60)
}

// Next returns the first moment after t at the given time of day.
func (t Tick) Next(timeOfDay Duration) Tick {
	return t + 1 + (Tick(timeOfDay)-t-1)&(TicksPerDay-1)
}
