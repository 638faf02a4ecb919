package synthesis

import (
	"math"
	"testing"
)

func TestTiltsAreLogarithmsToWithinOnePerCent(t *testing.T) {
	for n := int64(1); n < 1<<40; n += n/7 + 1 {
		if got := math.Exp2(float64(Log(n))/float64(Doubling)) / float64(n); got < 0.99 || got > 1.01 {
			t.Errorf("the logarithm of %d is off by a factor of %.3f", n, got)
		}
		if got := float64((-Log(n)).Of(n<<9)) / (1 << 9); got < 0.99 || got > 1.01 {
			t.Errorf("%d divided by itself is %.3f", n, got)
		}
	}
}
