package traffic

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// tripLog holds records in about 19 bytes each, in pages that are never copied.
type tripLog struct {
	Pages [][]byte
	// Ended is when the last trip did. Each record holds the time since the one before.
	Ended core.Tick
}

const pageSize, longestRecord = 1 << 16, 16 * binary.MaxVarintLen64

const modeBits = 3

// purposeCode is small for the purposes of outings too, whose values are hashes.
func purposeCode(purpose uint32) uint64 {
	if i := slices.Index(plans.Purposes[:], citizens.Purpose(purpose)); i >= 0 {
		return uint64(i)<<1 | 1
	}
	return uint64(purpose) << 1
}

func purposeOf(code uint64) uint32 {
	if code&1 != 0 {
		return uint32(plans.Purposes[code>>1])
	}
	return uint32(code >> 1)
}

// append keeps the ends' points only of a drive that may have to be routed.
func (l *tripLog) append(r *driving.Record) {
	if len(l.Pages) == 0 {
		l.Pages = append(l.Pages, nil)
	} else if len(l.Pages[len(l.Pages)-1]) > pageSize-longestRecord {
		l.Pages = append(l.Pages, make([]byte, 0, pageSize))
	}
	page := l.Pages[len(l.Pages)-1]
	for _, n := range [...]uint64{
		uint64(r.Flags)<<modeBits | uint64(r.Mode), bits.RotateLeft64(uint64(r.Who), 8), uint64(uint32(r.Takes)), uint64(uint32(r.Metres)), purposeCode(r.Purpose), uint64(r.Delay),
	} {
		page = binary.AppendUvarint(page, n)
	}
	ended := r.Departed + core.Tick(r.Takes)
	page, l.Ended = binary.AppendVarint(page, int64(ended-l.Ended)), ended
	for _, e := range [...]ecs.Entity{r.Origin, r.Destination} {
		if index, generation := uint64(e.Index()), uint64(uint32(e.Bits())); generation == 1 {
			page = binary.AppendUvarint(page, index<<1)
		} else {
			page = binary.AppendUvarint(binary.AppendUvarint(page, index<<1|1), generation)
		}
	}
	if flowsFreely(r) {
		for _, n := range [...]int32{r.From.X, r.From.Y, r.To.X, r.To.Y} {
			page = binary.LittleEndian.AppendUint32(page, uint32(n))
		}
	}
	l.Pages[len(l.Pages)-1] = page
}

func (l *tripLog) all() iter.Seq[driving.Record] {
	return func(yield func(driving.Record) bool) {
		var ended core.Tick
		for _, page := range l.Pages {
			number := func() uint64 {
				n, size := binary.Uvarint(page)
				page = page[size:]
				return n
			}
			id := func() town.ID { return town.ID(bits.RotateLeft64(number(), -8)) }
			place := func() ecs.Entity {
				n, generation := number(), uint64(1)
				if n&1 != 0 {
					generation = number()
				}
				return ecs.EntityFromBits(n>>1<<32 | generation)
			}
			point := func() town.Point {
				p := town.Point{X: int32(binary.LittleEndian.Uint32(page)), Y: int32(binary.LittleEndian.Uint32(page[4:]))}
				page = page[8:]
				return p
			}
			for len(page) > 0 {
				flags := number()
				r := driving.Record{
					Flags: driving.Flags(flags >> modeBits), Mode: choice.Mode(flags % (1 << modeBits)), Who: id(), Takes: core.Duration(number()), Metres: int32(number()),
					Purpose: purposeOf(number()), Delay: uint16(number()),
				}
				since, size := binary.Varint(page)
				page, ended = page[size:], ended+core.Tick(since)
				r.Departed, r.Origin, r.Destination = ended-core.Tick(r.Takes), place(), place()
				if flowsFreely(&r) {
					r.From, r.To = point(), point()
				}
				if !yield(r) {
					return
				}
			}
		}
	}
}
