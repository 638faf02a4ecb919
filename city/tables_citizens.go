package city

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// outsideCell stands for a home, school or workplace beyond the town.
var outsideCell = table.String("outside")

// placeCell returns the way to name a building or facility in a cell.
func placeCell(w *ecs.World) func(ecs.Entity) table.Cell {
	env, outside := core.NewEnv(w), ecs.TypeOf[core.Outside](w)
	return func(place ecs.Entity) table.Cell {
		if outside.Has(place) {
			return outsideCell
		}
		return table.ID(env.ID(w, place))
	}
}

// fromJourney returns the way to fill a cell from a citizen's daily journey, to school or else to work.
func fromJourney(w *ecs.World, cell func(travel.Journey) table.Cell) func(listed) table.Cell {
	toSchool := from(w, func(s schools.Student) table.Cell { return cell(s.Journey) })
	toWork := from(w, func(job work.Worker) table.Cell { return cell(job.Journey) })
	return func(row listed) table.Cell {
		if filled := toSchool(row); !filled.Empty() {
			return filled
		}
		return toWork(row)
	}
}

// minutesCell returns a duration for a column of tenths.
func minutesCell(d core.Duration) table.Cell { return table.Number((d.Seconds() + 3) / 6) }

func (c *City) citizenTable() table.Table {
	w := c.world
	place, commuter, seatless := placeCell(w), ecs.TypeOf[citizens.Commuter](w), ecs.TypeOf[schools.Seatless](w)
	home := from(w, func(r citizens.Resident) table.Cell { return place(r.Home) })
	modes := map[travel.Mode]string{travel.Walking: "walk", travel.Driving: "ride"}

	return tableOf("citizens", func() []listed { return byID(w, ecs.With[citizens.Citizen]()) }, []field[listed]{
		idField,
		{"age", table.Integer, from(w, func(p citizens.Citizen) table.Cell { return table.Number(p.Years(c.agesAt())) })},
		{"education", table.Integer, from(w, func(p citizens.Citizen) table.Cell { return table.Number(p.Education) })},
		{"home", table.Text, func(row listed) table.Cell {
			if commuter.Has(row.entity) {
				return outsideCell
			}
			return home(row)
		}},
		{"school", table.Text, from(w, func(s schools.Student) table.Cell { return place(s.School) })},
		{"workplace", table.Text, from(w, func(job work.Worker) table.Cell { return place(job.Workplace) })},
		{"job_level", table.Integer, from(w, func(job work.Worker) table.Cell { return table.Number(job.Level) })},
		{"trip_minutes", table.Tenths, fromJourney(w, func(j travel.Journey) table.Cell { return minutesCell(j.Out) })},
		{"purpose", table.Text, from(w, func(p citizens.TravelPurpose) table.Cell { return table.String(c.PurposeName(p.Purpose)) })},
		{"trip_mode", table.Text, fromJourney(w, func(j travel.Journey) table.Cell { return table.String(modes[j.Mode]) })},
		{"seatless", table.Boolean, func(row listed) table.Cell { return table.Bool(seatless.Has(row.entity)) }},
	})
}
