// Package motion has the components that the kernel example and the engine's benchmarks move.
//
// It is no part of Borough's API.
package motion

// Position is made of one number type, so package vec can work on a column of them.
type Position struct{ X, Y float64 }

// Velocity has the same numbers as a [Position], so one can be added to the other.
type Velocity struct{ X, Y float64 }
