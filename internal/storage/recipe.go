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
}

// Recipe returns the recipe with no types.
func (s *Store) Recipe() *Recipe { return &s.recipes }

// With returns the recipe that has t as well.
func (r *Recipe) With(t *Type) *Recipe {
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
	next := &Recipe{last: t, types: append(slices.Clip(r.types), t), inPlace: r.inPlace}
	if t.InPlace {
		next.inPlace = append(slices.Clip(r.inPlace), t)
	}
	r.next = append(r.next, next)
	return next
}

// Spawn makes an entity with zero values of the recipe's types.
func (s *Store) Spawn(r *Recipe) Entity {
	if r.table == nil {
		r.table = s.TableFor(r.types)
	}
	t := r.table
	row := uint32(t.Len())
	e := s.occupy(t.ID, row)
	s.push(t, e)
	for _, typ := range r.inPlace {
		t.InPlaceColumn(typ).Mark(row)
	}
	return e
}

// SpawnMany does what n calls of Spawn would. The new entities are the last n rows of the table that it returns.
func (s *Store) SpawnMany(r *Recipe, n int) *Table {
	if r.table == nil {
		r.table = s.TableFor(r.types)
	}
	t := r.table
	first := t.Extend(n, s.Version)
	s.occupyMany(t.Entities[first:], t.ID, first)
	for _, typ := range r.inPlace {
		c := t.InPlaceColumn(typ)
		for i := range uint32(n) {
			c.Mark(first + i)
		}
	}
	s.Structure++
	return t
}
