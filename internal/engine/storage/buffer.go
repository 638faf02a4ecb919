package storage

import (
	"bytes"
	"sync"
	"sync/atomic"
	"unsafe"
)

// List is the head of a buffer's row. A short list's elements follow it in the row. A long one's are in a spill, a separate
// allocation. The row refers to it by number and not by pointer, so the garbage collector need not scan the column.
type List struct {
	Len uint32
	// Spill is 0 while the elements are in the row.
	Spill uint32
}

const (
	listSize    = unsafe.Sizeof(List{})
	inlineBytes = 32
	// PointerInline is the number of elements in a row when they have pointers, so that the row has a Go type.
	PointerInline = 2
)

type pointerRow[T any] struct {
	_ List
	_ [PointerInline]T
}

func (t *Type) layOutBuffer(row TypedMemory) {
	if t.Shape.Pointers {
		t.Inline = PointerInline
		t.Row = Memory{listSize + PointerInline*t.Value.Size, row}
		return
	}
	t.Inline = int(max(1, inlineBytes/max(1, t.Value.Size)))
	t.Row = Memory{Size: listSize + max(8, (uintptr(t.Inline)*t.Value.Size+7)&^7)}
}

type spill struct {
	data unsafe.Pointer
	cap  int
}

const spillPage = 256

// spills holds the long lists of one type. Workers grow different lists at once, so slots are handed out under a lock
// and never move. Slot numbers depend on timing, and must not reach a hash or a save.
type spills struct {
	pages atomic.Pointer[[]*[spillPage]spill]
	mu    sync.Mutex
	used  uint32
	free  []uint32
	// lent is set once the program has been given a spill to write to, which it may keep wherever the row goes.
	lent atomic.Bool
}

func (s *spills) at(slot uint32) *spill { return &(*s.pages.Load())[slot/spillPage][slot%spillPage] }

func (s *spills) take() uint32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n := len(s.free); n > 0 {
		slot := s.free[n-1]
		s.free = s.free[:n-1]
		return slot
	}
	s.used++
	var pages []*[spillPage]spill
	if p := s.pages.Load(); p != nil {
		pages = *p
	}
	if int(s.used/spillPage) == len(pages) {
		longer := append(pages, new([spillPage]spill))
		s.pages.Store(&longer)
	}
	return s.used
}

// Elements returns the address of a list's first element.
func (t *Type) Elements(l *List) unsafe.Pointer {
	if l.Spill == 0 {
		return unsafe.Add(unsafe.Pointer(l), listSize)
	}
	return t.spills.at(l.Spill).data
}

// LendSpills notes that the program may from now on write to a long list with no stamp. It is safe on any goroutine.
func (t *Type) LendSpills() {
	if !t.spills.lent.Load() {
		t.spills.lent.Store(true)
	}
}

// Cap returns how many elements a list has room for.
func (t *Type) Cap(l *List) int {
	if l.Spill == 0 {
		return t.Inline
	}
	return t.spills.at(l.Spill).cap
}

// Reserve makes room for n elements in all.
func (t *Type) Reserve(l *List, n int) {
	have := t.Cap(l)
	if n <= have {
		return
	}
	n = grown(have, n)
	data, old := t.Value.Make(n), t.Elements(l)
	t.Value.Copy(data, old, int(l.Len))
	if l.Spill == 0 {
		t.Value.Clear(old, int(l.Len))
		l.Spill = t.spills.take()
	}
	*t.spills.at(l.Spill) = spill{data, n}
}

// Append adds copies of the n values at src, which must lie elsewhere.
func (t *Type) Append(l *List, src unsafe.Pointer, n int) {
	if n == 0 {
		return
	}
	t.Reserve(l, int(l.Len)+n)
	end := t.Value.At(t.Elements(l), int(l.Len))
	t.Value.Copy(end, src, n)
	t.Detach(end, n)
	l.Len += uint32(n)
}

// Truncate keeps the first n elements.
func (t *Type) Truncate(l *List, n int) {
	if n < int(l.Len) {
		t.Value.Clear(t.Value.At(t.Elements(l), n), int(l.Len)-n)
		l.Len = uint32(n)
	}
}

// Delete removes the first element that has the same content as the value at p, and keeps the order of the rest.
func (t *Type) Delete(l *List, p unsafe.Pointer) {
	var wantSpace, haveSpace [64]byte
	want := t.Shape.AppendContent(wantSpace[:0], p, 1)
	data, n := t.Elements(l), int(l.Len)
	for i := range n {
		at := t.Value.At(data, i)
		if bytes.Equal(want, t.Shape.AppendContent(haveSpace[:0], at, 1)) {
			if i < n-1 {
				t.Value.Copy(at, t.Value.At(data, i+1), n-1-i)
			}
			t.Truncate(l, n-1)
			return
		}
	}
}

// release frees the spill of a list that is about to be zeroed.
func (t *Type) release(l *List) {
	if l.Spill != 0 {
		*t.spills.at(l.Spill) = spill{}
		t.spills.free = append(t.spills.free, l.Spill)
	}
}
