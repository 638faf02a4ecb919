package storage

import (
	"math/bits"
	"unsafe"
)

// Memory allocates, copies and clears arrays of one type.
type Memory struct {
	Size uintptr
	// Typed is nil for a type without pointers, which is handled as bytes.
	Typed TypedMemory
}

// TypedMemory does the work of [Memory] in a way that the garbage collector sees.
type TypedMemory interface {
	Make(n int) unsafe.Pointer
	Copy(dst, src unsafe.Pointer, n int)
	Clear(p unsafe.Pointer, n int)
}

type typed[T any] struct{}

func (typed[T]) Make(n int) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(make([]T, n))) }
func (typed[T]) Copy(dst, src unsafe.Pointer, n int) {
	copy(unsafe.Slice((*T)(dst), n), unsafe.Slice((*T)(src), n))
}
func (typed[T]) Clear(p unsafe.Pointer, n int) { clear(unsafe.Slice((*T)(p), n)) }

// Make returns n zero values, aligned for any Go type. The result is never nil.
func (m *Memory) Make(n int) unsafe.Pointer {
	if m.Typed != nil {
		return m.Typed.Make(n)
	}
	return unsafe.Pointer(unsafe.SliceData(make([]uint64, (uintptr(n)*m.Size+7)/8)))
}

// minStaggered is the size from which an array is worth a gap of up to a page before it.
const minStaggered = 8 << 10

// resized returns room for capacity values that starts with a copy of the n at p. A large
// array starts about gap bytes into its allocation.
func (m *Memory) resized(p unsafe.Pointer, n, capacity int, gap uintptr) unsafe.Pointer {
	skipped := 0
	if uintptr(capacity)*m.Size >= minStaggered {
		skipped = int(gap/m.Size) &^ 7
	}
	data := m.At(m.Make(skipped+capacity), skipped)
	prefault(m.Bytes(data, n))
	m.Copy(data, p, n)
	return data
}

// At returns the address of element i, which must exist: Go forbids a pointer past the end of an allocation.
func (m *Memory) At(base unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(base, uintptr(i)*m.Size)
}

// Bytes views n values as bytes. Writing through it is safe only for a type without pointers.
func (m *Memory) Bytes(p unsafe.Pointer, n int) []byte {
	return unsafe.Slice((*byte)(p), uintptr(n)*m.Size)
}

// Copy copies n values, which may overlap.
func (m *Memory) Copy(dst, src unsafe.Pointer, n int) {
	if m.Typed != nil {
		m.Typed.Copy(dst, src, n)
		return
	}
	copy(m.Bytes(dst, n), m.Bytes(src, n))
}

// Clear zeroes n values.
func (m *Memory) Clear(p unsafe.Pointer, n int) {
	if m.Typed != nil {
		m.Typed.Clear(p, n)
		return
	}
	clear(m.Bytes(p, n))
}

// plainSize returns the size of a value, or 0 if it has pointers.
func (m *Memory) plainSize() uintptr {
	if m.Typed != nil {
		return 0
	}
	return m.Size
}

// fewWords reports whether a value is a few plain 4-byte words, which are quicker to move one by one than through a call.
func (m *Memory) fewWords() bool { return m.Typed == nil && m.Size%4 == 0 && m.Size <= 32 }

// Move copies one value and zeroes its source. If the two are the same value, it ends up zero.
func (m *Memory) Move(dst, src unsafe.Pointer) {
	if m.fewWords() {
		for at := uintptr(0); at < m.Size; at += 4 {
			*word32(dst, at) = *word32(src, at)
			*word32(src, at) = 0
		}
		return
	}
	m.Copy(dst, src, 1)
	m.Clear(src, 1)
}

// twoWords is 16 bytes that the compiler keeps in registers, as it would not an array.
type twoWords struct{ Low, High uint64 }

// Vector is a growable array of one type, whose unused part holds no pointer.
type Vector struct {
	data     unsafe.Pointer
	len, cap int
}

// Len returns the number of values.
func (v *Vector) Len() int { return v.len }

// At returns the address of value i.
func (v *Vector) At(m *Memory, i int) unsafe.Pointer { return m.At(v.data, i) }

// Extend adds n values, at least one, for the caller to overwrite, and returns the address of the first.
func (v *Vector) Extend(m *Memory, n int) unsafe.Pointer {
	if v.len+n > v.cap {
		v.cap = grown(v.cap, v.len+n)
		data := m.Make(v.cap)
		m.Copy(data, v.data, v.len)
		v.data = data
	}
	v.len += n
	return m.At(v.data, v.len-n)
}

// Full reports whether the vector must grow to take another value.
func (v *Vector) Full() bool { return v.len == v.cap }

// Push is [Vector.Extend] by one value of the given size, for a vector that is not full.
func (v *Vector) Push(size uintptr) unsafe.Pointer {
	v.len++
	return unsafe.Add(v.data, uintptr(v.len-1)*size)
}

// Reset empties the vector and keeps its memory.
func (v *Vector) Reset(m *Memory) {
	if m.Typed != nil {
		m.Clear(v.data, v.len)
	}
	v.len = 0
}

// grown returns the capacity to follow have. Small arrays double; larger ones grow by less, to waste less.
func grown(have, need int) int {
	switch {
	case have < 64*BlockRows:
		return max(need, 2*have, 8)
	case have < 256*BlockRows:
		return max(need, have+have/4)
	}
	return max(need, have+have/8)
}

// growth is when a table or the index last had to grow by a step.
type growth struct{ version uint64 }

// minBurst is the size from which new arrays come mostly from pages that the system has yet to hand over, which is slow.
const minBurst = 128 * BlockRows

// next is [grown] for a table or the index. If that is large and grows twice with no system run in between, it is being filled.
// Small steps would then copy each row many times, so it goes to a power of two.
func (g *growth) next(have, need int, version uint64) int {
	capacity := grown(have, need)
	if capacity == need {
		return capacity
	}
	if g.version == version && have >= minBurst {
		capacity = 1 << bits.Len(uint(capacity-1))
	}
	g.version = version
	return capacity
}

func resized[T any](s []T, length, capacity int) []T {
	s = s[:min(len(s), length)]
	out := make([]T, capacity)
	prefault(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(out))), uintptr(len(s))*unsafe.Sizeof(*new(T))))
	copy(out, s)
	return out[:length]
}
