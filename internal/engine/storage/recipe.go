package storage

import "slices"

// Recipe is a list of types to spawn with. Recipes form a tree, so that a list which was used before leads to its table
// in one short step for each type, with no sorting or hashing.
type Recipe struct {
	last    *Type
	next    []*Recipe
	table   *Table
	types   []*Type
	inPlace []*Type
	// adding and removing hold, by table, the edges that add and remove the types.
	adding, removing []*edge
}

// Recipe returns the recipe with no types.
func (s *Store) Recipe() *Recipe { return &s.recipes }

// Recipe returns the recipe that has only t.
func (t *Type) Recipe() *Recipe { return &t.alone }

// With returns the recipe that has t as well.
func (r *Recipe) With(t *Type) *Recipe {
	if r.last == nil {
		return &t.alone
	}
	for _, next := range r.next {
		if next.last == t {
			return next
		}
	}
	return r.branch(t)
}

func (r *Recipe) branch(t *Type) *Recipe {
	if slices.Contains(r.types, t) {
		return r
	}
	next := new(r.extended(t))
	r.next = append(r.next, next)
	return next
}

func (r *Recipe) extended(t *Type) Recipe {
	inPlace := r.inPlace
	if t.InPlace {
		inPlace = append(slices.Clip(inPlace), t)
	}
	return Recipe{last: t, types: append(slices.Clip(r.types), t), inPlace: inPlace}
}

// Spawn makes an entity with zero values of the recipe's types, and says where it is.
func (s *Store) Spawn(r *Recipe) (e Entity, table, row uint32) {
	t := r.table
	if t == nil || len(t.Entities) == cap(t.Entities) || s.Free == 0 && len(s.Records) == cap(s.Records) {
		t = s.prepareSpawn(r)
	}
	table, row = t.ID, uint32(t.Len())
	if s.Free != 0 {
		e = s.occupyFree(table, row)
	} else {
		e = s.occupyNew(table, row)
	}
	s.push(t, e)
	if len(r.inPlace) > 0 || t.watched {
		r.mark(row, 1)
		s.gainedRows(t, row)
	}
	return e, table, row
}

// prepareSpawn makes sure that there is a table with room, and room for a slot.
func (s *Store) prepareSpawn(r *Recipe) *Table {
	t := s.tableOf(r)
	s.makeRoom(t)
	if s.Free == 0 {
		s.reserve(1, s.Version)
	}
	return t
}

func (s *Store) tableOf(r *Recipe) *Table {
	if r.table == nil {
		r.table = s.TableFor(r.types)
	}
	return r.table
}

// mark gives n new rows the recipe's in-place types.
func (r *Recipe) mark(first uint32, n int) {
	for _, typ := range r.inPlace {
		c := r.table.InPlaceColumn(typ)
		for i := range uint32(n) {
			c.Mark(first + i)
		}
	}
}

// SpawnMany does what n calls of Spawn would. The new entities are the last n rows of the table that it returns.
func (s *Store) SpawnMany(r *Recipe, n int) *Table {
	t := s.tableOf(r)
	first := t.Extend(n, s.Version)
	s.occupyMany(t.Entities[first:], t.ID, first, s.Version)
	r.mark(first, n)
	s.gainedRows(t, first)
	s.Structure++
	return t
}
