package ecs

import (
	"slices"
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

// Buffer is one entity's list. Up to 32 bytes of elements, and at least one, live in the entity's row and allocate
// nothing. A Buffer is valid until the next structural change.
type Buffer[T any] struct {
	typ  *storage.Type
	list *storage.List
}

// Len returns the number of elements.
func (b Buffer[T]) Len() int { return int(b.list.Len) }

// Slice returns the elements themselves, not a copy. It is valid until the buffer next grows, or if they live in the entity's row,
// until the next structural change.
func (b Buffer[T]) Slice() []T {
	if b.list.Spill != 0 {
		b.typ.LendSpills()
	}
	return b.elements()
}

func (b Buffer[T]) elements() []T { return elements[T](b.typ, b.list) }

func elements[T any](t *storage.Type, l *storage.List) []T {
	return unsafe.Slice((*T)(t.Elements(l)), l.Len)
}

// Append adds a value at the end.
func (b Buffer[T]) Append(value T) {
	b.typ.Reserve(b.list, b.Len()+1)
	put(b.typ, b.typ.Value.At(b.typ.Elements(b.list), b.Len()), value)
	b.list.Len++
}

// RemoveAt removes element i and keeps the order of the rest. It panics if there is none.
func (b Buffer[T]) RemoveAt(i int) { b.list.Len = uint32(len(slices.Delete(b.elements(), i, i+1))) }

// SwapRemove removes element i by moving the last into its place. It panics if there is none.
func (b Buffer[T]) SwapRemove(i int) {
	s := b.elements()
	s[i] = s[len(s)-1]
	b.typ.Truncate(b.list, len(s)-1)
}

// RemoveFunc removes every element for which drop returns true, and keeps the order of the rest.
func (b Buffer[T]) RemoveFunc(drop func(T) bool) {
	b.list.Len = uint32(len(slices.DeleteFunc(b.elements(), drop)))
}

// Clear removes every element and keeps the memory.
func (b Buffer[T]) Clear() { b.typ.Truncate(b.list, 0) }

// Reserve makes room for n elements in all.
func (b Buffer[T]) Reserve(n int) { b.typ.Reserve(b.list, n) }
