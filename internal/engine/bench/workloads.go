package bench

import (
	"math/rand/v2"

	"github.com/borough/borough/ecs/vec"
	"github.com/borough/borough/examples/kernel/motion"
)

// Position is the component that the workloads write.
type Position = motion.Position

// Velocity is the component that they read, add and remove.
type Velocity = motion.Velocity

// Workload is one piece of work, done by the engine and on plain slices.
type Workload struct {
	ID, Name      string
	Engine, Plain Side
	// Percent is the share of the entities that the time is divided among.
	Percent int
}

// Sizes returns the numbers of entities at which the workloads are measured.
func Sizes() []int { return []int{64, 1024, 100_000, 1_000_000} }

// Workloads returns every workload.
func Workloads() []Workload {
	return []Workload{
		{"move", "`Pos += Vel`, one worker", Moving(1, Move), PlainMoving, 100},
		{"archetypes", "the same over 32 archetypes", movingInArchetypes, PlainMoving, 100},
		{"unrelated", "the same beside 256 unrelated archetypes", movingBesideOthers, PlainMoving, 100},
		{"workers", "the same on two workers", Moving(2, Move), PlainMoving, 100},
		{"kernel", "the same with `vec.Add`, one worker", Moving(1, vec.Add[Position, Velocity]), PlainMoving, 100},
		{"shuffled", "read through shuffled handles", shuffledReads, plainShuffledReads, 100},
		{"create", "create with values, then destroy, one at a time", createAndDestroy, plainCreateAndDestroy, 100},
		{"commands", "create with four values, then destroy, through commands", createByCommands, plainCreateFour, 100},
		{"jobs", "the same from parallel jobs, two workers", createByJobs(2), plainCreateFour, 100},
		{"grow", "create one at a time in a new world, growth included", createInNewWorld, plainCreateInNew, 100},
		{"batch", "create with values in a batch", createInBatch, plainCreateInBatch, 100},
		{"add", "add and remove a component, one at a time", addAndRemove, plainAddAndRemove(1, 1), 100},
		{"addcommands", "the same through commands", addAndRemoveByCommands, plainAddAndRemove(1, 1), 100},
		{"wide", "the same at once, on an entity of eleven", addAndRemoveOnWide, plainAddAndRemove(1+wideExtras, 1), 100},
		{"three", "add three components, then remove them", addAndRemoveThree, plainAddAndRemove(1, 3), 100},
		{"addall", "add and remove over a whole query", addAndRemoveAll, plainAddAndRemoveAll, 100},
		{"tag", "tag and untag a random tenth, with `AddEach` and `RemoveEach`", tagging(true), plainTagging, 10},
		{"tagsingly", "the same, recorded one at a time", tagging(false), plainTagging, 10},
		{"save", "save, two workers", saving, plainCopying, 100},
		{"load", "load, two workers", loading, plainCopying, 100},
		{"holes1", "`Pos += Vel` past 1% of in-place holes, with `Widen`", movingPastHoles(1), plainPastHoles(1), 99},
		{"holes10", "the same past 10%", movingPastHoles(10), plainPastHoles(10), 90},
		{"holes50", "the same past 50%", movingPastHoles(50), plainPastHoles(50), 50},
		{"runs10", "past 10% without `Widen`", movingBetweenHoles(10), plainPastHoles(10), 90},
		{"runs50", "past 50% without `Widen`", movingBetweenHoles(50), plainPastHoles(50), 50},
	}
}

// Each turns the time of a run on n entities into the time for each entity that it works on.
func (w Workload) Each(nanoseconds float64, n int) float64 {
	return nanoseconds / float64(n*w.Percent/100)
}

// Move is the loop that every side runs. It is never inlined, so that they all run the very same instructions.
//
//go:noinline
func Move(pos []Position, vel []Velocity) {
	vel = vel[:len(pos)]
	for i := range pos {
		pos[i].X += vel[i].X
		pos[i].Y += vel[i].Y
	}
}

// PositionOf returns the position that entity i starts with. It is whole, so sums are exact in any order.
func PositionOf(i int) Position { return Position{X: float64(i), Y: 1} }

// VelocityOf returns the velocity that entity i starts with.
func VelocityOf(i int) Velocity { return Velocity{X: float64(i & 7), Y: 2} }

// Shuffled returns the numbers below n in a random order that is the same on every call.
func Shuffled(n int) []int { return rand.New(rand.NewPCG(1, 2)).Perm(n) }

// Pick returns a random percentage of the items, in a random order. It picks the same places on every call.
func Pick[T any](items []T, percent int) []T {
	picked := make([]T, len(items)*percent/100)
	for i, at := range Shuffled(len(items))[:len(picked)] {
		picked[i] = items[at]
	}
	return picked
}

// Scattered returns the values of entities for saving: random doubles, which no format can shorten by luck.
func Scattered(n int) ([]Position, []Velocity) {
	r, pos, vel := rand.New(rand.NewPCG(3, 4)), make([]Position, n), make([]Velocity, n)
	for i := range pos {
		pos[i], vel[i] = Position{X: r.Float64(), Y: r.Float64()}, Velocity{X: r.Float64(), Y: r.Float64()}
	}
	return pos, vel
}

// SumX adds up the X of each position.
func SumX(pos []Position) (sum float64) {
	for _, p := range pos {
		sum += float64(int64(p.X * 1024))
	}
	return sum
}
