package synthesis

import "math/bits"

// Tilt is the logarithm of a factor on a weight or on odds, so that factors combine by adding. Zero changes nothing.
type Tilt int32

// Doubling is the tilt of a factor of two.
const Doubling Tilt = 1 << tiltBits

const tiltBits = 12

// bow is how far a logarithm lies above, and a power below, the straight line between two doublings: a parabola that is
// right to within half a per cent.
func bow(fraction int64) int64 {
	return fraction * (int64(Doubling) - fraction) * 11 >> (tiltBits + 5)
}

// Log returns the tilt of a factor, which must be positive.
func Log(factor int64) Tilt {
	whole := bits.Len64(uint64(factor)) - 1
	fraction := int64(uint64(factor)<<(63-whole)>>(63-tiltBits)) - int64(Doubling)
	return Tilt(int64(whole)<<tiltBits + fraction + bow(fraction))
}

// Ratio returns the tilt that takes one count to another. Half is added to each, so that either may be zero.
func Ratio(to, from int64) Tilt { return Log(2*to+1) - Log(2*from+1) }

// Of returns n, which must be below 2⁵⁰, times the factor. The tilt must not be positive.
func (t Tilt) Of(n int64) int64 {
	fraction := int64(t & (Doubling - 1))
	return n * (int64(Doubling) + fraction - bow(fraction)) >> (tiltBits - t>>tiltBits)
}
