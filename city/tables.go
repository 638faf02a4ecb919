package city

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/chirps"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Tables returns the city's tables. Each reads the city as it stands when its rows are asked for, which must be between
// ticks. Rows are in order of id, and leave out previews and what is deleted.
func (c *City) Tables() []table.Table {
	return append([]table.Table{
		c.citizenTable(), c.buildingTable(), c.schoolTable(), c.workplaceTable(), c.shelterTable(), c.chirpTable(),
		c.dayTable(), c.evacuationTable(),
	}, c.modTables()...)
}

// field is a column together with the way to fill it from an R.
type field[R any] struct {
	name string
	kind table.Kind
	cell func(R) table.Cell
}

// tableOf returns a table with a row for each of the things that list returns. List is called anew for each reading.
func tableOf[R any](name string, list func() []R, fields []field[R]) table.Table {
	t := table.Table{Name: name}
	for _, f := range fields {
		t.Columns = append(t.Columns, table.Column{Name: f.name, Kind: f.kind})
	}
	t.Rows = func(yield func([]table.Cell) bool) {
		cells := make([]table.Cell, len(fields))
		for _, row := range list() {
			for i := range fields {
				cells[i] = fields[i].cell(row)
			}
			if !yield(cells) {
				return
			}
		}
	}
	return t
}

// listed is all that a table holds in memory for a row.
type listed struct {
	id     town.ID
	entity ecs.Entity
}

var idField = field[listed]{"id", table.Text, func(row listed) table.Cell { return table.ID(row.id) }}

// byID returns the live entities that fit the terms, in order of id.
func byID(w *ecs.World, terms ...ecs.Term) []listed {
	identity := ecs.Reads[core.Identity](w)
	q := core.Live(w, append(terms, ecs.All(identity))...)
	rows := make([]listed, 0, q.Count(w))
	for chunk := range q.Chunks(w) {
		entities := chunk.Entities()
		for i, of := range identity.Column(chunk) {
			rows = append(rows, listed{of.ID, entities[i]})
		}
	}
	slices.SortFunc(rows, func(a, b listed) int {
		return cmp.Or(cmp.Compare(a.id.Kind(), b.id.Kind()), cmp.Compare(a.id.Number(), b.id.Number()))
	})
	return rows
}

// from returns the way to fill a cell from a row's component. The cell is empty for a row that has none.
func from[T any](w *ecs.World, cell func(T) table.Cell) func(listed) table.Cell {
	component := ecs.Reads[T](w)
	return func(row listed) table.Cell {
		if value, ok := component.Lookup(w).Get(row.entity); ok {
			return cell(value)
		}
		return table.Cell{}
	}
}

// eachLive visits every live entity's value of a component.
func eachLive[T any](w *ecs.World, visit func(ecs.Entity, T), terms ...ecs.Term) {
	component := ecs.Reads[T](w)
	for chunk := range core.Live(w, append(terms, ecs.All(component))...).Chunks(w) {
		entities := chunk.Entities()
		for i, value := range component.Column(chunk) {
			visit(entities[i], value)
		}
	}
}

func (c *City) chirpTable() table.Table {
	type post struct {
		chirps.Chirp
		lifePath bool
	}
	lifePath := ecs.TypeOf[chirps.LifePathEvent](c.world)
	list := func() (posts []post) {
		eachLive(c.world, func(e ecs.Entity, chirp chirps.Chirp) { posts = append(posts, post{chirp, lifePath.Has(e)}) })
		slices.SortFunc(posts, func(a, b post) int { return cmp.Compare(a.Number, b.Number) })
		return posts
	}
	return tableOf("chirps", list, []field[post]{
		{"id", table.Integer, func(p post) table.Cell { return table.Number(p.Number) }},
		{"tick", table.Integer, func(p post) table.Cell { return table.Number(p.CreationTick) }},
		{"sender", table.Text, func(p post) table.Cell { return table.ID(p.Sender) }},
		{"text", table.Text, func(p post) table.Cell { return table.String(p.Text) }},
		{"life_path", table.Boolean, func(p post) table.Cell { return table.Bool(p.lifePath) }},
	})
}

func (c *City) dayTable() table.Table {
	return tableOf("days", c.Days, []field[Day]{
		{"day", table.Integer, func(d Day) table.Cell { return table.Number(d.Day) }},
		{"citizens", table.Integer, func(d Day) table.Cell { return table.Number(d.Citizens) }},
		{"students", table.Integer, func(d Day) table.Cell { return table.Number(d.Students) }},
		{"employed", table.Integer, func(d Day) table.Cell { return table.Number(d.Employed) }},
		{"unemployed", table.Integer, func(d Day) table.Cell { return table.Number(d.Unemployed) }},
		{"births", table.Integer, func(d Day) table.Cell { return table.Number(d.Births) }},
		{"deaths", table.Integer, func(d Day) table.Cell { return table.Number(d.Deaths) }},
		{"moved_in", table.Integer, func(d Day) table.Cell { return table.Number(d.MovedIn) }},
		{"moved_out", table.Integer, func(d Day) table.Cell { return table.Number(d.MovedOut) }},
	})
}
