package ecs_test

import (
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/borough/borough/ecs"
)

// modelQuery is a union of descriptions. Named lists the kinds whose columns it may take.
type modelQuery struct {
	real    *ecs.Query
	clauses []modelClause
	named   []int
	// widenEvery is how many chunks there are to each that is widened, or 0 if none is.
	widenEvery int
}

type modelClause struct {
	all, any, none []int
	prefabs        bool
}

func (q *modelQuery) GoString() string { return fmt.Sprint(q.clauses) }

func (m *machine) drawQuery(t *rapid.T) *modelQuery {
	q := &modelQuery{widenEvery: rapid.IntRange(0, 3).Draw(t, "widen every")}
	for range rapid.IntRange(1, 2).Draw(t, "clauses") {
		var clause modelClause
		var anyOf []ecs.Component
		terms := []ecs.Term{ecs.All(m.serials)}
		if clause.prefabs = rapid.IntRange(0, 5).Draw(t, "prefabs") == 5; clause.prefabs {
			terms = append(terms, ecs.Prefabs())
		}
		for _, k := range rapid.SliceOfN(rapid.Custom(m.drawAnyKind), 0, 4).Draw(t, "kinds") {
			kind := m.kinds[k]
			switch rapid.SampledFrom([]string{"without", "all", "optional", "any", "with"}).Draw(t, "term") {
			case "all":
				terms, clause.all, q.named = append(terms, ecs.All(kind.handle)), append(clause.all, k), append(q.named, k)
			case "any":
				anyOf, clause.any, q.named = append(anyOf, kind.handle), append(clause.any, k), append(q.named, k)
			case "optional":
				terms, q.named = append(terms, ecs.Optional(kind.handle)), append(q.named, k)
			case "with":
				terms, clause.all = append(terms, kind.with), append(clause.all, k)
			case "without":
				terms, clause.none = append(terms, kind.without), append(clause.none, k)
			}
		}
		if anyOf != nil {
			terms = append(terms, ecs.Any(anyOf...))
		}
		q.clauses = append(q.clauses, clause)
		if part := m.w.Query(terms...); q.real == nil {
			q.real = part
		} else {
			q.real = q.real.Or(part)
		}
	}
	return q
}

func (m *machine) matching(q *modelQuery) []serial {
	var ids []serial
	for id, e := range m.living {
		has := func(k int) bool { _, ok := e[k]; return ok }
		lacks := func(k int) bool { return !has(k) }
		if slices.ContainsFunc(q.clauses, func(c modelClause) bool {
			return c.prefabs == m.prefabs[id] && !slices.ContainsFunc(c.all, lacks) && !slices.ContainsFunc(c.none, has) &&
				(c.any == nil || slices.ContainsFunc(c.any, has))
		}) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

func (m *machine) checkQuery(t *rapid.T, q *modelQuery) {
	var ids []serial
	var entities []ecs.Entity
	chunks := 0
	for c := range q.real.Chunks(m.w) {
		var matching []int
		if chunks++; q.widenEvery > 0 && chunks%q.widenEvery == 0 {
			matching = slices.Collect(c.Widen())
		} else {
			for i := range c.Len() {
				matching = append(matching, i)
			}
		}
		if c.Len() < 1 || c.Len() > blockRows {
			t.Fatalf("a chunk of %d rows", c.Len())
		}
		rows := m.serials.Read.Column(c)
		for _, i := range matching {
			ids, entities = append(ids, rows[i]), append(entities, c.Entities()[i])
		}
		for _, k := range q.named {
			kind := m.kinds[k]
			in := kind.handle.In(c)
			for _, i := range matching {
				id := rows[i]
				if want, has := m.living[id][k]; in != has || has && !m.same(kind.row(c, i), want) {
					t.Fatalf("query %#v: the %s of entity %d is wrong in its chunk", q, kind.name, id)
				}
			}
		}
	}
	want := m.matching(q)
	if slices.Sort(ids); !slices.Equal(ids, want) {
		t.Fatalf("query %#v found %v, want %v", q, ids, want)
	}
	if q.real.Count(m.w) != len(want) || q.real.IsEmpty(m.w) != (len(want) == 0) ||
		!slices.Equal(q.real.AppendEntities(m.w, nil), entities) {
		t.Fatalf("query %#v: Count, IsEmpty or AppendEntities disagrees with Chunks", q)
	}
}
