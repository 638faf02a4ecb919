package riding

import "github.com/borough/borough/city/internal/lines"

// event is a second, a kind and the index of a vehicle or rider, packed so that events sort in that order. One whose subject has since got
// another Next is passed over.
type event uint64

// kind orders the events of one second, so that a change which takes no time can be made.
type kind uint8

const (
	arrival kind = iota
	riderDue
	departure
)

const indexBits, kindBits = 26, 2

func newEvent(at lines.Second, k kind, index int32) event {
	return (event(at)<<kindBits|event(k))<<indexBits | event(index)
}

func (e event) at() lines.Second { return lines.Second(e >> (indexBits + kindBits)) }
func (e event) kind() kind       { return kind(e >> indexBits & (1<<kindBits - 1)) }
func (e event) index() int32     { return int32(e & (1<<indexBits - 1)) }

// agenda is a binary heap, with the earliest first.
type agenda []event

func (a *agenda) push(e event) {
	*a = append(*a, e)
	for h, i := *a, len(*a)-1; i > 0 && h[i] < h[(i-1)/2]; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (a *agenda) pop() event {
	h := *a
	first := h[0]
	h[0], h = h[len(h)-1], h[:len(h)-1]
	for i, child := 0, 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1] < h[child] {
			child++
		}
		if h[i] <= h[child] {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	*a = h
	return first
}
