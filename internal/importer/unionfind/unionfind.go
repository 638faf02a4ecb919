// Package unionfind tracks which of some numbered things are connected.
package unionfind

// Sets has an entry for each thing, which leads towards the lowest of its set.
type Sets[T int | int32] []T

// New returns n things, each in a set of its own.
func New[T int | int32](n int) Sets[T] {
	s := make(Sets[T], n)
	for i := range s {
		s[i] = T(i)
	}
	return s
}

// Find returns the lowest of a thing's set.
func (s Sets[T]) Find(i T) T {
	for ; s[i] != i; i = s[i] {
		s[i] = s[s[i]]
	}
	return i
}

// Join merges the sets of two things, and reports whether they were separate.
func (s Sets[T]) Join(a, b T) bool {
	a, b = s.Find(a), s.Find(b)
	s[max(a, b)] = min(a, b)
	return a != b
}
