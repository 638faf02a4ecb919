package motion

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

func TestTheKernelGivesItsTwinsBitsAtEveryLengthAndAlignment(t *testing.T) {
	const longest, margin = 1024, 8
	r := rand.New(rand.NewPCG(1, 2))
	numbers := func() []float64 {
		s := make([]float64, 2*longest+2*margin)
		for i := range s {
			s[i] = math.Ldexp(r.NormFloat64(), r.IntN(40))
		}
		return s
	}
	start, speeds := numbers(), numbers()
	for rows := range longest + 1 {
		// The offsets put each column at every multiple of 8 bytes within a vector.
		for offsets := range 16 {
			got, want := slices.Clone(start), slices.Clone(start)
			vel := unsafe.Slice((*Velocity)(unsafe.Pointer(&speeds[offsets/4])), rows)
			Advance(unsafe.Slice((*Position)(unsafe.Pointer(&got[offsets%4])), rows), vel)
			portable(unsafe.Slice((*Position)(unsafe.Pointer(&want[offsets%4])), rows), vel)
			if !slices.Equal(got, want) {
				t.Fatalf("%d rows at offsets %d and %d differ, or their neighbours do", rows, offsets%4, offsets/4)
			}
		}
	}
}
