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

func (x *Index) occupy(table, row uint32) Entity {
	x.Living++
	if i := x.Free; i != 0 {
		r := &x.Records[i]
		x.Free = r.Row
		r.Table, r.Row = table, row
		return Entity{i, r.Gen}
	}
	i := len(x.Records)
	if i == cap(x.Records) {
		x.reserve(1)
	}
	x.Records = append(x.Records, Record{1, table, row})
	return Entity{uint32(i), 1}
}

// occupyMany fills into with new entities for consecutive rows, the same ones that occupy would give.
func (x *Index) occupyMany(into []Entity, table, row uint32) {
	x.Living += len(into)
	records, free := x.Records, x.Free
	for ; free != 0 && len(into) > 0; into = into[1:] {
		r := &records[free]
		into[0] = Entity{free, r.Gen}
		free = r.Row
		r.Table, r.Row = table, row
		row++
	}
	x.Free = free
	x.reserve(len(into))
	first := len(x.Records)
	x.Records = x.Records[:first+len(into)]
	fresh := x.Records[first:][:len(into)]
	for i := range into {
		fresh[i] = Record{1, table, row + uint32(i)}
		into[i] = Entity{uint32(first + i), 1}
	}
}

func (x *Index) reserve(extra int) {
	if need := len(x.Records) + extra; need > cap(x.Records) {
		x.Records = resized(x.Records, len(x.Records), grown(cap(x.Records), need))
	}
}

// vacate frees a slot. One that has used up its generations is retired, so a stale handle never comes back to life.
func (x *Index) vacate(slot uint32) {
	x.Living--
	r := &x.Records[slot]
	if r.Gen == PlaceholderBit-1 {
		r.Table, r.Row = 0, 0
		return
	}
	*r = Record{Gen: r.Gen + 1, Row: x.Free}
	x.Free = slot
}
