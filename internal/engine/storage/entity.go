package storage

// Entity is a slot of the index and the generation of its occupant. Slot 0 is never occupied.
type Entity struct{ Index, Gen uint32 }

// PlaceholderBit is set in the generation of an entity that a command has yet to spawn, and in no real one.
const PlaceholderBit = 1 << 31

// IsPlaceholder reports whether e stands for an entity that is yet to be spawned.
func (e Entity) IsPlaceholder() bool { return e.Gen&PlaceholderBit != 0 }

// Record says where a slot's entity is. A free slot has Table 0, the next free slot in Row, and the generation of its
// next occupant in Gen.
type Record struct{ Gen, Table, Row uint32 }

// Index maps entities to rows.
type Index struct {
	Records []Record
	// Free is the slot that was freed last, or 0.
	Free uint32
	// Living counts the occupied slots.
	Living int
	growth growth
}

// Locate returns e's record, or nil if e is not alive.
func (x *Index) Locate(e Entity) *Record {
	if uint(e.Index) < uint(len(x.Records)) {
		if r := &x.Records[e.Index]; r.Gen == e.Gen && r.Table != 0 {
			return r
		}
	}
	return nil
}

// Prefetch brings the entities' records into the cache. In a loop this short, many misses are under way at once.
//
//go:noinline
func (x *Index) Prefetch(entities []Entity) (sum uint32) {
	records := x.Records
	for _, e := range entities {
		if uint(e.Index) < uint(len(records)) {
			sum += records[e.Index].Gen + records[e.Index].Row // only so that the loads are kept
		}
	}
	return sum
}

func (x *Index) occupy(table, row uint32, version uint64) Entity {
	if x.Free != 0 {
		return x.occupyFree(table, row)
	}
	x.reserve(1, version)
	return x.occupyNew(table, row)
}

// occupyNew adds a slot, for which there must be room.
func (x *Index) occupyNew(table, row uint32) Entity {
	slot := len(x.Records)
	x.Records = x.Records[:slot+1]
	r := &x.Records[slot]
	r.Gen, r.Table, r.Row = 1, table, row
	x.Living++
	return Entity{uint32(slot), 1}
}

func (x *Index) occupyFree(table, row uint32) Entity {
	slot := x.Free
	r := &x.Records[slot]
	x.Living++
	x.Free = r.Row
	r.Table, r.Row = table, row
	return Entity{slot, r.Gen}
}

// occupyMany fills into with new entities for consecutive rows, the same ones that occupy would give.
func (x *Index) occupyMany(into []Entity, table, row uint32, version uint64) {
	x.Living += len(into)
	free := x.Free
	for free != 0 && len(into) > 0 {
		var n int
		n, free = occupyRun(into, x.Records, free, table, row)
		into, row = into[n:], row+uint32(n)
	}
	x.Free = free
	x.reserve(len(into), version)
	first := len(x.Records)
	x.Records = x.Records[:first+len(into)]
	fresh := x.Records[first:][:len(into)]
	for i := range into {
		fresh[i] = Record{1, table, row + uint32(i)}
		into[i] = Entity{uint32(first + i), 1}
	}
}

// occupyRun occupies free slots for as long as each leads to its neighbour, as they do after a bulk destroy, so that the
// processor need not wait for one link to load the next. It returns how many, and the next free slot.
func occupyRun(into []Entity, records []Record, slot, table, row uint32) (n int, next uint32) {
	records = records[slot:]
	into = into[:min(len(into), len(records))]
	for i := range into {
		r := &records[i]
		into[i], next = Entity{slot, r.Gen}, r.Row
		r.Table, r.Row = table, row
		row++
		if slot++; next != slot {
			return i + 1, next
		}
	}
	return len(into), next
}

func (x *Index) reserve(extra int, version uint64) {
	if need := len(x.Records) + extra; need > cap(x.Records) {
		x.Records = resized(x.Records, len(x.Records), x.growth.next(cap(x.Records), need, version))
	}
}

// vacate frees a slot. One that has used up its generations is retired, so a stale handle never comes back to life.
func (x *Index) vacate(r *Record, slot uint32) {
	x.Living--
	if r.Gen == PlaceholderBit-1 {
		r.Table, r.Row = 0, 0
		return
	}
	r.Gen, r.Table, r.Row = r.Gen+1, 0, x.Free
	x.Free = slot
}
