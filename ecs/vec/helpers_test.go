package vec_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/borough/borough/internal/cpu"
)

type number interface{ float32 | float64 | int32 }

type (
	position struct{ X, Y float64 }
	velocity struct{ X, Y float64 }
	point    struct{ X, Y int32 }
)

// A path is one choice of code.
type path struct {
	name               string
	avx2, avx512, neon bool
}

// paths returns those that this processor and build can run.
func paths() []path {
	all := []path{{name: "portable"}}
	if cpu.AVX2 {
		all = append(all, path{name: "AVX2", avx2: true})
	}
	if cpu.AVX512 {
		all = append(all, path{name: "AVX-512", avx2: true, avx512: true})
	}
	if cpu.NEON {
		all = append(all, path{name: "NEON", neon: true})
	}
	return all
}

// take makes the package use the path until the test ends.
func (p path) take(t testing.TB) {
	avx2, avx512, neon := cpu.AVX2, cpu.AVX512, cpu.NEON
	t.Cleanup(func() { cpu.AVX2, cpu.AVX512, cpu.NEON = avx2, avx512, neon })
	cpu.AVX2, cpu.AVX512, cpu.NEON = p.avx2, p.avx512, p.neon
}

func onEachPath(t *testing.T, test func(*testing.T)) {
	for _, p := range paths() {
		t.Run(p.name, func(t *testing.T) {
			p.take(t)
			test(t)
		})
	}
}

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

// as returns the same memory as another type.
func as[To, From any](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*sizeOf[From]()/sizeOf[To]())
}

func fromBits[N number](bits uint64) N { return as[N]([]uint64{bits})[0] }

func isInteger[N number]() bool { return N(1)/2 == 0 }

// extremes returns the values at which arithmetic and comparisons go wrong.
func extremes[N number]() []N {
	switch {
	case isInteger[N]():
		return as[N]([]int32{0, -1, 1, math.MinInt32, math.MinInt32 + 1, math.MaxInt32, 1 << 30, 46341, -65536})
	case sizeOf[N]() == 4:
		return as[N]([]uint32{
			0, 1 << 31, 1, 1<<31 | 1, 0x007fffff, 0x00800000, 0x7f7fffff, 0xff7fffff, 0x7f800000, 0xff800000,
			0x7fc00000, 0xffc00000, 0x7fc12345, 0x7f800001, 0xffa54321, // quiet and signalling NaNs
		})
	}
	return as[N]([]uint64{
		0, 1 << 63, 1, 1<<63 | 1, 1<<52 - 1, 1 << 52, 0x7ff<<52 - 1, 0xfff<<52 - 1, 0x7ff << 52, 0xfff << 52,
		0x7ff8 << 48, 0xfff8 << 48, 0x7ff8<<48 | 0x12345, 0x7ff<<52 | 1, 0xfff4<<48 | 0x54321,
	})
}

// draw returns numbers between -1000 and 1000, of which the given percentage are replaced by extremes. It uses only exact
// arithmetic and one rounding, so that every processor draws the same.
func draw[N number](r *rand.PCG, n, percent int) []N {
	drawn, odd := make([]N, n), extremes[N]()
	for i := range drawn {
		if r.Uint64()%100 < uint64(percent) {
			drawn[i] = odd[r.Uint64()%uint64(len(odd))]
		} else {
			drawn[i] = N(float64(int64(r.Uint64())>>11) * (1000 * 0x1p-52))
		}
	}
	return drawn
}

// panicOf returns the message that f panics with, or "".
func panicOf(f func()) (message string) {
	defer func() {
		if p := recover(); p != nil {
			message = p.(string)
		}
	}()
	f()
	return ""
}
