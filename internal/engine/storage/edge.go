package storage

import "slices"

// edge leads from a table to the one that has some types more, or some fewer. It may lead back to the table.
type edge struct {
	from, to *Table
	// Of the first table's columns that take up memory, words holds those of [Memory.fewWords], and others the rest.
	words  wordColumns
	others []columnPair
	// differing counts the columns that only one of the two has, and special holds those of them that are special or buffers.
	differing int
	special   []*Column
}

// columnPair is a column of each table. The second is nil if the value is dropped.
type columnPair struct{ from, to *Column }

// wordColumns holds columns of [Memory.fewWords]. Those of 16 bytes, the size of most vectors, have a loop of their own.
type wordColumns struct{ sixteens, rest []columnPair }

func (w *wordColumns) add(p columnPair) {
	if p.from.Size == 16 {
		w.sixteens = append(w.sixteens, p)
	} else {
		w.rest = append(w.rest, p)
	}
}

// recipeEdge returns the edge that adds a recipe's types to a table, or takes them from it.
func (s *Store) recipeEdge(r *Recipe, table uint32, add bool) (e *edge) {
	inlined(func() {
		edges := r.removing
		if add {
			edges = r.adding
		}
		if uint(table) < uint(len(edges)) {
			e = edges[table]
		}
		if e == nil {
			e = s.newEdge(r, table, add)
		}
	})
	return e
}

func (s *Store) newEdge(r *Recipe, table uint32, add bool) *edge {
	from, edges := s.Tables[table], &r.removing
	types := slices.DeleteFunc(from.types(), func(t *Type) bool { return slices.Contains(r.types, t) })
	if add {
		types, edges = append(types, r.types...), &r.adding
	}
	e := &edge{from: from, to: s.TableFor(types)}
	for _, c := range from.sized {
		if pair := (columnPair{c, c.Type.Column(e.to.ID)}); c.fewWords() {
			e.words.add(pair)
		} else {
			e.others = append(e.others, pair)
		}
	}
	for _, c := range slices.Concat(from.Columns, e.to.Columns) {
		if c.Type.Column(table) == nil || c.Type.Column(e.to.ID) == nil {
			if e.differing++; c.Type.special || c.Type.Role == Buffer && !add {
				e.special = append(e.special, c)
			}
		}
	}
	*edges = extendTo(*edges, table)
	(*edges)[table] = e
	return e
}

// forgetEdges drops the edges of a recipe and of all that extend it, which hold what was true of their types.
func (r *Recipe) forgetEdges() {
	r.adding, r.removing = nil, nil
	for _, next := range r.next {
		next.forgetEdges()
	}
}
