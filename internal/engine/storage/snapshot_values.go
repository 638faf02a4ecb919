package storage

import (
	"bytes"
	"reflect"
	"unsafe"
)

// The functions here copy values between a store and its mirror. Each address that they are given is that of values of the
// shape that comes with it, and every pointer is written with a type that the collector sees.

// encodes reports whether a type's values can be copied only through its encoder.
func (m *Snapshot) encodes(t *Type) bool { return t.Shape.Opaque && !t.Transient && !m.Shallow }

// flat reports whether copying a value's own memory copies all of it. Strings never change, so they may be shared, and
// the slices of a transient value are the program's.
func (m *Snapshot) flat(t *Type) bool {
	return m.Shallow || t.Transient || !t.Shape.Slices && !m.encodes(t)
}

// deepBatch is how many values are copied field by field: enough that the shape is walked seldom, and few enough to stay in the cache.
const deepBatch = 128

func (m *Snapshot) copyValues(t *Type, dst, src unsafe.Pointer, n int) {
	switch {
	case m.flat(t):
		t.Value.Copy(dst, src, n)
	case m.encodes(t):
		m.copyEncoded(t, dst, src, n)
	default:
		m.copyDeep(t.Shape, dst, src, n)
	}
}

// copyIfSlicesAreNil copies n values in one piece, over values that have no slice worth keeping. It looks for slices afterwards,
// when they are in the cache. If it finds one it zeroes the copies, and returns false.
func (t *Type) copyIfSlicesAreNil(dst, src unsafe.Pointer, n int) bool {
	t.Value.Copy(dst, src, n)
	if t.Shape.slicesAreNil(src, uintptr(n)*t.Value.Size, t.Value.Size) {
		return true
	}
	t.Value.Clear(dst, n)
	return false
}

func (m *Snapshot) copyEncoded(t *Type, dst, src unsafe.Pointer, n int) {
	m.indirect = m.indirect || n > 0
	t.Value.Clear(dst, n)
	for i := 0; i < n && m.err == nil; i++ {
		m.writer.out = m.writer.out[:0]
		t.Encode(t.Value.At(src, i), &m.writer)
		m.err = t.decode(t.Value.At(dst, i), &m.reader, m.writer.out, m.of.VersionOf(t))
	}
}

// slicesAreNil reports whether every slice is nil in the values that lie stride apart in a stretch of memory.
func (s *Shape) slicesAreNil(p unsafe.Pointer, extent, stride uintptr) bool {
	switch {
	case !s.Slices || s.Size == 0:
	case s.Kind == reflect.Struct:
		for _, f := range s.Fields {
			if f.Shape.Slices && !f.Shape.slicesAreNil(unsafe.Add(p, f.Offset), extent, stride) {
				return false
			}
		}
	case s.Kind == reflect.Array:
		for i := range s.Len {
			if !s.Elem.slicesAreNil(s.Elem.at(p, i), extent, stride) {
				return false
			}
		}
	default:
		for at := uintptr(0); at < extent; at += stride {
			if (*sliceHeader)(unsafe.Add(p, at)).data != nil {
				return false
			}
		}
	}
	return true
}

// copyDeep copies n values so that they share no slice with their sources.
func (m *Snapshot) copyDeep(s *Shape, dst, src unsafe.Pointer, n int) {
	if !s.Pointers {
		copy(s.bytes(dst, n), s.bytes(src, n))
		return
	}
	for i := 0; i < n; i += deepBatch {
		m.copyPart(s, s.at(dst, i), s.at(src, i), uintptr(min(deepBatch, n-i))*s.Size, s.Size)
	}
}

// copyPart copies one part of each of the values that lie stride apart in a stretch of memory.
func (m *Snapshot) copyPart(s *Shape, dst, src unsafe.Pointer, extent, stride uintptr) {
	switch {
	case s.Size == 0:
	case !s.Pointers && s.Size == 4:
		copyEach[[4]byte](dst, src, extent, stride)
	case !s.Pointers && s.Size == 8:
		copyEach[[8]byte](dst, src, extent, stride)
	case s.Kind == reflect.String:
		copyEach[string](dst, src, extent, stride)
	case s.Pointers && s.Kind == reflect.Struct:
		for _, f := range s.Fields {
			m.copyPart(f.Shape, unsafe.Add(dst, f.Offset), unsafe.Add(src, f.Offset), extent, stride)
		}
	default:
		for at := uintptr(0); at < extent; at += stride {
			switch to, from := unsafe.Add(dst, at), unsafe.Add(src, at); {
			case !s.Pointers:
				copy(s.bytes(to, 1), s.bytes(from, 1))
			case s.Kind == reflect.Array:
				m.copyDeep(s.Elem, to, from, s.Len)
			case s.Kind != reflect.Slice:
				reflected{s.Go}.Copy(to, from, 1)
			case (*sliceHeader)(from).data == nil:
				*(*sliceHeader)(to) = sliceHeader{}
			default:
				m.copySlice(s, to, from)
			}
		}
	}
}

func copyEach[T any](dst, src unsafe.Pointer, extent, stride uintptr) {
	for at := uintptr(0); at < extent; at += stride {
		*(*T)(unsafe.Add(dst, at)) = *(*T)(unsafe.Add(src, at))
	}
}

// copySlice writes over a slice of the mirror's, but never over a live one, which the program may also hold. A live
// slice that already has the right content stays.
func (m *Snapshot) copySlice(s *Shape, dst, src unsafe.Pointer) {
	to, from := (*sliceHeader)(dst), (*sliceHeader)(src)
	m.indirect = true
	switch {
	case m.restoring && to.data != nil && s.sameContent(dst, src, 1):
		return
	case m.restoring || to.data == nil || to.cap < from.len:
		*to = sliceHeader{s.Elem.allocate(from.len), from.len, from.len}
	}
	to.len = from.len
	m.copyDeep(s.Elem, to.data, from.data, from.len)
}

// sameContent reports whether two runs of n values are known to be equal.
func (s *Shape) sameContent(a, b unsafe.Pointer, n int) bool {
	if !s.Pointers {
		return bytes.Equal(s.bytes(a, n), s.bytes(b, n))
	}
	same := !s.Opaque
	for i := 0; i < n && same; i++ {
		x, y := s.at(a, i), s.at(b, i)
		switch s.Kind {
		case reflect.String:
			same = *(*string)(x) == *(*string)(y)
		case reflect.Struct:
			for _, f := range s.Fields {
				same = same && f.Shape.sameContent(unsafe.Add(x, f.Offset), unsafe.Add(y, f.Offset), 1)
			}
		default:
			xs, count := s.elements(x)
			ys, other := s.elements(y)
			same = count == other && s.Elem.sameContent(xs, ys, count)
		}
	}
	return same
}
