package vec

import (
	"fmt"
	"reflect"
	"unsafe"
)

// Add adds each row of src to the same row of dst. An int32 wraps around, as in Go.
//
// It panics unless D and S have the same number of fields, of one type, and the columns have one length. Fields pair by
// position, so it also panics if the two have the same names in another order. The columns may be the very same memory,
// but it panics if they overlap in any other way.
func Add[D, S any](dst []D, src []S) {
	k := kindOf[D, S]()
	if !matched(dst, src) {
		panicMismatched(dst, src)
	}
	d, s, bytes := start(dst), start(src), len(dst)*sizeOf[D]()
	done := inVectors(bytes)
	if done > 0 {
		addVectors(k, d, s, done)
	}
	switch {
	case done == bytes:
	case k == kindFloat32:
		add[float32](d, s, done, bytes)
	case k == kindFloat64:
		add[float64](d, s, done, bytes)
	default:
		add[int32](d, s, done, bytes)
	}
}

// AddScaled adds each row of src, times factor, to the same row of dst. The product is rounded before it is added.
// It treats the columns as [Add] does, and factor as [Scale] does.
func AddScaled[D, S any](dst []D, src []S, factor float64) {
	k := kindOf[D, S]()
	if !matched(dst, src) {
		panicMismatched(dst, src)
	}
	switch d, s, bytes := start(dst), start(src), len(dst)*sizeOf[D](); k {
	case kindFloat32:
		addScaled(k, d, s, bytes, float32(factor))
	case kindFloat64:
		addScaled(k, d, s, bytes, factor)
	default:
		addScaled(k, d, s, bytes, whole[D]("factor", factor))
	}
}

// Scale multiplies every field by factor. For a column of float32 the factor is first rounded to a float32. For one of
// int32 it panics unless the factor is a whole number that fits an int32, and products wrap around, as in Go.
func Scale[T any](column []T, factor float64) {
	switch k, bytes := kindOf[T, T](), len(column)*sizeOf[T](); k {
	case kindFloat32:
		scale(k, start(column), bytes, float32(factor))
	case kindFloat64:
		scale(k, start(column), bytes, factor)
	default:
		scale(k, start(column), bytes, whole[T]("factor", factor))
	}
}

// matched reports whether the columns have one length, and are the same memory or share none. With any other overlap the
// result would depend on how many rows the processor takes at a time.
func matched[D, S any](dst []D, src []S) bool {
	d, s := uintptr(start(dst)), uintptr(start(src))
	return len(dst) == len(src) && (d == s || min(d-s, s-d) >= uintptr(len(dst))*unsafe.Sizeof(dst[0]))
}

func panicMismatched[D, S any](dst []D, src []S) {
	d, s := reflect.TypeFor[D](), reflect.TypeFor[S]()
	if len(dst) != len(src) {
		panic(fmt.Sprintf("vec: %d rows of %v, but %d of %v: pass columns of one chunk, and test an optional one for nil",
			len(dst), d, len(src), s))
	}
	panic(fmt.Sprintf("vec: the columns of %v and %v overlap in part: copy the source first", d, s))
}

// These three treat a column as a run of numbers, and count in bytes.

func add[N number](dst, src unsafe.Pointer, from, bytes int) {
	for at := from; at < bytes; at += sizeOf[N]() {
		d, s := (*N)(unsafe.Add(dst, at)), (*N)(unsafe.Add(src, at))
		*d = canonical(*d + *s)
	}
}

func addScaled[N number](k kind, dst, src unsafe.Pointer, bytes int, factor N) {
	done := inVectors(bytes)
	if done > 0 {
		addScaledVectors(k, dst, src, done, filledWith(factor))
	}
	for at := done; at < bytes; at += sizeOf[N]() {
		d, s := (*N)(unsafe.Add(dst, at)), (*N)(unsafe.Add(src, at))
		*d = canonical(*d + product(*s, factor))
	}
}

func scale[N number](k kind, column unsafe.Pointer, bytes int, factor N) {
	done := inVectors(bytes)
	if done > 0 {
		scaleVectors(k, column, done, filledWith(factor))
	}
	for at := done; at < bytes; at += sizeOf[N]() {
		x := (*N)(unsafe.Add(column, at))
		*x = canonical(*x * factor)
	}
}

// product is rounded, even where the processor could fuse it with an addition.
func product[N number](x, y N) N {
	return N(x * y) //nolint:unconvert // The conversion is what forbids fusing.
}

// canonical returns x, with every bit set if it is a NaN.
func canonical[N number](x N) N {
	if x != x {
		ones := ^uint64(0)
		return *(*N)(unsafe.Pointer(&ones))
	}
	return x
}
