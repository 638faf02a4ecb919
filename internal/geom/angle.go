package geom

import "github.com/borough/borough/town"

// Angle is a direction, anticlockwise from east, in 2^32 parts of a turn. It wraps as angles do.
type Angle uint32

// QuarterTurn is a right angle.
const QuarterTurn Angle = 1 << 30

// One is 1 in the fixed point of [Sin] and [Cos].
const One = 1 << 30

// Turn returns part/whole of a full turn. Whole must be positive.
func Turn(part, whole int64) Angle { return Angle(MulDiv(part%whole, 1<<32, whole)) }

// Sin returns the sine times [One], to within 8 units.
func Sin(a Angle) int64 {
	const halfPi = 1_686_629_713
	within := a % QuarterTurn
	if a&QuarterTurn != 0 {
		within = QuarterTurn - within
	}
	x := int64(within) * halfPi / One
	x2 := x * x / One
	sum := int64(One) // the Taylor series, in Horner's form
	for _, divisor := range [...]int64{14 * 15, 12 * 13, 10 * 11, 8 * 9, 6 * 7, 4 * 5, 2 * 3} {
		sum = One - x2*sum/One/divisor
	}
	sum = min(sum*x/One, One)
	if a >= 2*QuarterTurn {
		return -sum
	}
	return sum
}

// Cos returns the cosine times [One], to within 8 units.
func Cos(a Angle) int64 { return Sin(a + QuarterTurn) }

// Polar returns the point at a distance, in centimetres, and a direction from centre.
func Polar(centre town.Point, distance int64, a Angle) town.Point {
	scale := func(unit int64) int32 { return int32((distance*unit + One/2) >> 30) }
	return town.Point{X: centre.X + scale(Cos(a)), Y: centre.Y + scale(Sin(a))}
}
