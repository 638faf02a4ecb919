package storage

import "unsafe"

// Part is a type, and perhaps a value for it, as [Store.Put] takes one.
type Part struct {
	Type *Type
	// Value is nil if none is given. N is the number of values.
	Value unsafe.Pointer
	N     int
}

// Target returns the target of a part that is a relation.
func (p *Part) Target() Entity { return *(*Entity)(p.Value) }

// RecipeOf returns the recipe for the parts' types.
func (s *Store) RecipeOf(parts []Part) *Recipe {
	r := s.Recipe()
	for i := range parts {
		r = r.With(parts[i].Type)
	}
	return r
}

// Fill gives an entity that has the parts' types their values. Shared is set if other entities are given them too.
func (s *Store) Fill(e Entity, parts []Part, shared bool) {
	r := &s.Records[e.Index]
	for i := range parts {
		p := &parts[i]
		if p.Value == nil {
			continue
		}
		row := p.Type.Columns[r.Table].Write(r.Row, s.Version)
		switch t := p.Type; {
		case t.Packable():
			CopyPlain(row, p.Value, t.Value.Size)
		case shared:
			s.PutCopy(t, e, row, p.Value, p.N)
		default:
			s.Put(t, e, row, p.Value, p.N)
		}
	}
}

// AddTypes gives a living entity zero values of those of a recipe's types that it lacks, in at most one move. It says where the
// entity then is, and whether it has moved there, which counts as a write to all its values.
func (s *Store) AddTypes(e Entity, recipe *Recipe) (table, row uint32, moved bool) {
	r := &s.Records[e.Index]
	if edge := s.recipeEdge(recipe, r.Table, true); edge.differing > 0 {
		moved = true
		s.moveAlongEdge(e, r, edge)
		for _, c := range edge.special {
			s.gained(c, e, c.Row(r.Row))
		}
	}
	for _, t := range recipe.inPlace {
		if c, _ := s.Find(t, e); c == nil {
			s.Add(t, e)
		}
	}
	return r.Table, r.Row, moved
}

// AddParts is [Store.AddTypes] for the parts' types, and then gives e their values.
func (s *Store) AddParts(e Entity, parts []Part) {
	s.AddTypes(e, s.RecipeOf(parts))
	s.Fill(e, parts, false)
}

// RemoveTypes takes a recipe's types from e, in at most one move. It does nothing if e is not alive.
func (s *Store) RemoveTypes(e Entity, recipe *Recipe) {
	r := s.Locate(e)
	if r == nil {
		return
	}
	for _, t := range recipe.inPlace {
		s.Remove(t, e)
	}
	edge := s.recipeEdge(recipe, r.Table, false)
	if edge.differing == 0 {
		return
	}
	for _, c := range edge.special {
		row := c.Row(r.Row)
		if c.Type.special {
			s.lost(c, e, row, false)
		}
		if c.Type.Role == Buffer {
			c.Type.release((*List)(row))
		}
	}
	s.moveAlongEdge(e, r, edge)
}
