package roadworks

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/columns"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/ecs"
)

// closureTable has a row for each link that is closed, once for each of walkers, cars and the buses of lines.
func closureTable(w *ecs.World) table.Table {
	type row struct {
		link  int32
		to    string
		until core.Tick
	}
	source, closed := ecs.ReadsSingleton[roads.Map](w), ecs.ReadsSingleton[roads.ClosedLinks](w)
	list := func() (rows []row) {
		for _, c := range closed.Get(w).All() {
			for _, r := range [...]row{{c.Link, "walk", c.Foot}, {c.Link, "car", c.Car}, {c.Link, "transit", c.Bus}} {
				if r.until != 0 {
					rows = append(rows, r)
				}
			}
		}
		return rows
	}
	return columns.Table("closures", list, []columns.Field[row]{
		columns.New("id", table.Text, func(r row) table.Cell { return table.ID(linkID(r.link)) }),
		columns.New("way", table.Text, func(r row) table.Cell { return table.ID(source.Get(w).Roads.Links[r.link].Way) }),
		columns.New("name", table.Text, func(r row) table.Cell { return table.String(nameOf(&source.Get(w).Roads, r.link)) }),
		columns.New("mode", table.Text, func(r row) table.Cell { return table.String(r.to) }),
		columns.New("until_tick", table.Integer, func(r row) table.Cell {
			if r.until == roads.Forever {
				return table.Cell{}
			}
			return table.Number(int64(r.until))
		}),
	})
}
