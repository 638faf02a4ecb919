package storage

import "unsafe"

// Batch makes long runs of structural changes, with the very result of making them one at a time. It updates the index and
// the tables' entities at once, since their order decides everything else. The columns wait for [Batch.Finish], which takes
// each in one loop, and different ones on different goroutines. Until then nothing else may use the store.
type Batch struct {
	Store *Store
	// Share calls Run for all of Begin's units, on any goroutines, and returns when they are done. If it declines, it returns false.
	Share func() bool

	// A batch holds either fills or departures.
	fills      []newRows
	departures []departure
	columns    []departingColumn
	// cells counts the values that wait to be copied.
	cells int
}

const (
	// A batch is finished at maxCells, which bounds its memory. One below minSharedCells takes less time than waking a worker.
	maxCells       = 1 << 19
	minSharedCells = 1 << 15
)

// newRows is recorded values that belong in consecutive new rows.
type newRows struct {
	table    *Table
	packing  *Packing
	records  unsafe.Pointer
	first, n int
}

// departure is the rows that have left a table, in order. Each gave its place to the row that was then the last.
type departure struct {
	from *Table
	// edge is nil if they were destroyed. Otherwise they went to consecutive rows from first on.
	edge       *edge
	rows       []uint32
	had, first int
}

// departingColumn is one column's part of a departure. To is nil if its values are dropped.
type departingColumn struct {
	departure *departure
	from, to  *Column
}

// receiving is the value of Table.departure for the end of a departure's edge.
const receiving = -1

// Spawn is [Store.SpawnMany] for entities whose values are in n records. It fills made with the entities. The records may be
// changed until the batch is finished, which it is not on return.
func (b *Batch) Spawn(made []Entity, r *Recipe, p *Packing, records unsafe.Pointer) {
	if len(b.departures) > 0 || b.cells >= maxCells {
		b.Finish()
	}
	t := b.Store.SpawnMany(r, len(made))
	first := t.Len() - len(made)
	copy(made, t.Entities[first:])
	for done := 0; done < len(made) && p.Size > 0; done += BlockRows {
		n := min(BlockRows, len(made)-done)
		b.fills = append(b.fills, newRows{t, p, p.Record(records, done), first + done, n})
		b.cells += n * len(p.Fields)
	}
}

// Destroy calls [Store.Destroy] on the entities in order.
func (b *Batch) Destroy(entities []Entity) {
	s, d := b.Store, (*departure)(nil)
	b.limit()
	for _, e := range entities {
		r := s.Locate(e)
		if r == nil {
			continue
		}
		t, row := s.Tables[r.Table], r.Row
		if len(t.special) > 0 || s.isTarget(e.Index) {
			b.Finish()
			s.Destroy(e)
			d = nil
			continue
		}
		if d == nil || d.from != t {
			d = b.departure(t, nil)
		}
		if len(t.InPlace) > 0 {
			t.dropInPlace(row)
		}
		d.rows = append(d.rows, row)
		b.cells += len(t.sized)
		s.swapRemove(t, row)
		s.vacate(r, e.Index)
	}
}

// Add calls [Store.AddTypes] on the entities in order, and gives each the values of its record. It stops at one that is not
// alive, and returns the number before that.
func (b *Batch) Add(entities []Entity, recipe *Recipe, p *Packing, records unsafe.Pointer) int {
	s, d := b.Store, (*departure)(nil)
	b.limit()
	for i, e := range entities {
		r := s.Locate(e)
		if r == nil {
			return i
		}
		d = b.change(d, e, r, recipe, true)
		s.Unpack(p, p.Record(records, i), r.Table, r.Row)
	}
	return len(entities)
}

// Remove calls [Store.RemoveTypes] on the entities in order.
func (b *Batch) Remove(entities []Entity, recipe *Recipe) {
	s, d := b.Store, (*departure)(nil)
	b.limit()
	for _, e := range entities {
		if r := s.Locate(e); r != nil {
			d = b.change(d, e, r, recipe, false)
		}
	}
}

func (b *Batch) limit() {
	if len(b.fills) > 0 || b.cells >= maxCells {
		b.Finish()
	}
}

// departureBy returns the departure that adds or removes a recipe's types. If the change is more than a move, or keeps a
// value that it might write over, it finishes the batch and returns nil.
func (b *Batch) departureBy(r *Recipe, table uint32, add bool) *departure {
	edge := b.Store.recipeEdge(r, table, add)
	if len(edge.special) > 0 || len(r.inPlace) > 0 || edge.differing == 0 || add && edge.differing < len(r.types) {
		b.Finish()
		return nil
	}
	return b.departure(edge.from, edge)
}

// departure returns the one from a table along an edge. A table takes part in only one, so it may finish the batch.
func (b *Batch) departure(from *Table, along *edge) *departure {
	if from.departure > 0 && b.departures[from.departure-1].edge == along {
		return &b.departures[from.departure-1]
	}
	if from.departure != 0 || along != nil && along.to.departure != 0 {
		b.Finish()
	}
	// Growing within the capacity finds the lists of rows that earlier batches used.
	if len(b.departures) == cap(b.departures) {
		b.departures = append(b.departures, departure{})
	} else {
		b.departures = b.departures[:len(b.departures)+1]
	}
	d := &b.departures[len(b.departures)-1]
	d.from, d.edge, d.rows, d.had, from.departure = from, along, d.rows[:0], from.Len(), len(b.departures)
	if along != nil {
		d.first, along.to.departure = along.to.Len(), receiving
	}
	return d
}

// change adds a recipe's types to a living entity, or removes them. It is given the departure that the entity before it joined,
// and returns the one that this one joins, or nil if it had to be changed at once.
func (b *Batch) change(d *departure, e Entity, r *Record, recipe *Recipe, add bool) *departure {
	s := b.Store
	if d == nil || d.from.ID != r.Table {
		d = b.departureBy(recipe, r.Table, add)
	}
	if d == nil {
		if add {
			s.AddTypes(e, recipe)
		} else {
			s.RemoveTypes(e, recipe)
		}
		return nil
	}
	from, to, row := d.from, d.edge.to, r.Row
	toRow := uint32(to.Len())
	s.makeRoom(to)
	s.push(to, e)
	if len(from.InPlace) > 0 {
		from.transferInPlace(to, toRow, row)
	}
	d.rows = append(d.rows, row)
	b.cells += len(from.sized)
	s.swapRemove(from, row)
	r.Table, r.Row = to.ID, toRow
	return d
}

// Finish brings the columns up to date.
func (b *Batch) Finish() {
	if len(b.fills)+len(b.departures) > 0 {
		b.finish()
	}
}

func (b *Batch) finish() {
	for i := range b.departures {
		d := &b.departures[i]
		d.from.departure = 0
		if d.edge != nil {
			d.edge.to.departure = 0
		}
		for _, c := range d.from.sized {
			var to *Column
			if d.edge != nil {
				to = c.Type.Column(d.edge.to.ID)
			}
			b.columns = append(b.columns, departingColumn{d, c, to})
		}
	}
	if b.cells < minSharedCells || !b.Share() {
		b.Run(0, 0, b.Begin(0))
	}
	clear(b.fills)
	b.fills, b.departures, b.columns, b.cells = b.fills[:0], b.departures[:0], b.columns[:0], 0
}

// Begin returns the number of units of work, which touch different memory.
func (b *Batch) Begin(int) int { return len(b.fills) + len(b.columns) }

// Run does some of the units.
func (b *Batch) Run(_, first, end int) {
	for unit := first; unit < end; unit++ {
		if len(b.fills) > 0 {
			f := &b.fills[unit]
			f.packing.unpackRows(f.records, f.table, f.first, f.n)
		} else {
			b.columns[unit].run()
		}
	}
}

// End has nothing to do.
func (b *Batch) End(int) {}

func (x departingColumn) run() {
	c, d := x.from, x.departure
	switch size := c.plainSize(); {
	case c.Type.Role == Buffer && x.to == nil:
		x.dropLists()
	case size == 4:
		departRows[uint32](x)
	case size == 8:
		departRows[uint64](x)
	case size == 12:
		departRows[[3]uint32](x)
	case size == 16:
		departRows[twoWords](x)
	case size == 24:
		departRows[[3]uint64](x)
	case size == 32:
		departRows[[4]uint64](x)
	default:
		for i, row := range d.rows {
			if x.to != nil {
				c.Copy(x.to.Row(uint32(d.first+i)), c.Row(row), 1)
			}
			c.Copy(c.Row(row), c.Row(uint32(d.had-1-i)), 1)
		}
	}
	c.Clear(c.Row(uint32(d.had-len(d.rows))), len(d.rows))
}

func (x departingColumn) dropLists() {
	c, d := x.from, x.departure
	// Another table's lists of this type may be dropped at the same time.
	c.Type.spills.mu.Lock()
	defer c.Type.spills.mu.Unlock()
	for i, row := range d.rows {
		c.Type.release((*List)(c.Row(row)))
		c.Copy(c.Row(row), c.Row(uint32(d.had-1-i)), 1)
	}
}

// departRows moves values that have T's size and no pointer.
func departRows[T any](x departingColumn) {
	d := x.departure
	from, last := unsafe.Slice((*T)(x.from.Data), d.had), d.had-1
	if x.to == nil {
		for i, row := range d.rows {
			from[row] = from[last-i]
		}
		return
	}
	to := unsafe.Slice((*T)(x.to.Row(uint32(d.first))), len(d.rows))
	for i, row := range d.rows {
		to[i] = from[row]
		from[row] = from[last-i]
	}
}
