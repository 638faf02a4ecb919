package roads

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/borough/borough/internal/transport/routing"
)

// knownPaths remembers the lengths of recent searches on foot, since people keep going to the same places. It changes no answer.
type knownPaths struct {
	once  sync.Once
	slots []knownPath
}

// knownPath needs no lock: check is the digest of its ends xor its value, so a slot that is half written matches nothing.
type knownPath struct{ check, value atomic.Uint64 }

// PathLength is [Search.Walk], and the same in both directions.
func (n *Network) PathLength(s *Search, a, b routing.Anchor, limit routing.Cost) (routing.Cost, bool) {
	const slotsPerJunction, mostBits, spread = 32, 19, 0x9e3779b97f4a7c15
	n.paths.once.Do(func() {
		n.paths.slots = make([]knownPath, 1<<min(mostBits, bits.Len(uint(slotsPerJunction*len(n.roads.Junctions)))))
	})
	if b.Point.X < a.Point.X || b.Point.X == a.Point.X && b.Point.Y < a.Point.Y {
		a, b = b, a
	}
	var key, place uint64
	for _, end := range [...]*routing.Anchor{&a, &b} {
		for _, word := range [...]uint64{pair(end.Point.X, end.Point.Y), pair(end.Foot.Link, end.Foot.Offset)} {
			high, low := bits.Mul64(key^word, spread)
			key, place = high^low, (place^word^place>>31)*0xbf58476d1ce4e5b9
		}
	}
	// A value is twice the length, or one more than twice a limit within which there is no way.
	slot := &n.paths.slots[place>>40&uint64(len(n.paths.slots)-1)]
	if value := slot.value.Load(); value != 0 && slot.check.Load()^value*spread == key {
		if known := routing.Cost(value >> 1); value&1 == 0 && known <= limit {
			return known, true
		} else if value&1 == 0 || known >= limit {
			return 0, false
		}
	}
	pupil := s.Pupil
	s.Pupil = false
	length, ok := s.Walk(a, b, limit)
	s.Pupil = pupil
	value := uint64(length) << 1
	if !ok {
		value = uint64(limit)<<1 | 1
	}
	slot.value.Store(value)
	slot.check.Store(key ^ value*spread)
	return length, ok
}

func pair(high, low int32) uint64 { return uint64(uint32(high))<<32 | uint64(uint32(low)) }
