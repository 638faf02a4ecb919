package city

import (
	"fmt"
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/emergency"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// The numbers of residents, students and workers in these tables are counted from the people themselves, not read from
// the lists and totals that their places keep.

// placeFields returns the id and the name, then a table's own fields, then the position.
func (c *City) placeFields(own []field[listed]) []field[listed] {
	w := c.world
	position := func(site travel.Site) (lon, lat table.Cell) {
		return table.Position(c.place.Get(w).Projection.Unproject(site.Point))
	}
	return slices.Concat([]field[listed]{
		idField,
		{"name", table.Text, from(w, func(name core.Name) table.Cell { return table.String(name.Text) })},
	}, own, []field[listed]{
		{"lon", table.Longitude, from(w, func(site travel.Site) table.Cell { lon, _ := position(site); return lon })},
		{"lat", table.Latitude, from(w, func(site travel.Site) table.Cell { _, lat := position(site); return lat })},
	})
}

// facilityFields adds where a facility came from, and the building that holds it.
func (c *City) facilityFields(own []field[listed]) []field[listed] {
	w, place := c.world, placeCell(c.world)
	return append(c.placeFields(own), []field[listed]{
		{"source", table.Text, from(w, func(f core.Facility) table.Cell { return table.String(f.Source.String()) })},
		{"building", table.Text, from(w, func(f core.Facility) table.Cell { return place(f.Building) })},
	}...)
}

func (c *City) buildingTable() table.Table {
	w, residents := c.world, map[ecs.Entity]int32{}
	list := func() []listed {
		clear(residents)
		eachLive(w, func(_ ecs.Entity, r citizens.Resident) { residents[r.Home]++ })
		return byID(w, ecs.With[objects.Building]())
	}
	district := func(b objects.Building) table.Cell {
		if all := c.place.Get(w).Districts; b.District >= 0 && int(b.District) < len(all) {
			return table.String(all[b.District].Name)
		}
		return table.Cell{}
	}
	return tableOf("buildings", list, append(c.placeFields([]field[listed]{
		{"use", table.Text, from(w, func(b objects.Building) table.Cell { return table.String(b.Use.String()) })},
		{"residents", table.Integer, func(row listed) table.Cell { return table.Number(residents[row.entity]) }},
	}), []field[listed]{
		{"district", table.Text, from(w, district)},
		{"reachable", table.Boolean, from(w, func(site travel.Site) table.Cell { return table.Bool(site.Reachable()) })},
	}...))
}

func (c *City) schoolTable() table.Table {
	w, students := c.world, map[ecs.Entity]int32{}
	list := func() []listed {
		clear(students)
		eachLive(w, func(_ ecs.Entity, s schools.Student) { students[s.School]++ })
		return byID(w, ecs.With[schools.School](), ecs.With[core.Facility]())
	}
	return tableOf("schools", list, c.facilityFields([]field[listed]{
		{"level", table.Integer, from(w, func(s schools.School) table.Cell { return table.Number(s.Level) })},
		{"capacity", table.Integer, from(w, func(s schools.School) table.Cell { return table.Number(s.Capacity) })},
		{"students", table.Integer, func(row listed) table.Cell { return table.Number(students[row.entity]) }},
	}))
}

func (c *City) workplaceTable() table.Table {
	w, workplace := c.world, ecs.Reads[work.Workplace](c.world)
	employed := map[ecs.Entity]work.Workplaces{}
	list := func() []listed {
		clear(employed)
		eachLive(w, func(_ ecs.Entity, job work.Worker) {
			counts := employed[job.Workplace]
			counts[min(job.Level, core.HighlyEducated)]++
			employed[job.Workplace] = counts
		})
		return byID(w, ecs.With[work.Workplace](), ecs.With[core.Facility]())
	}
	var taken, free []field[listed]
	for level := range len(work.Workplaces{}) {
		taken = append(taken, field[listed]{fmt.Sprint("employed_", level), table.Integer, func(row listed) table.Cell {
			return table.Number(employed[row.entity][level])
		}})
		free = append(free, field[listed]{fmt.Sprint("free_", level), table.Integer, func(row listed) table.Cell {
			place, _ := workplace.Lookup(w).Get(row.entity)
			return table.Number(max(0, place.Slots()[level]-employed[row.entity][level]))
		}})
	}
	return tableOf("workplaces", list, c.facilityFields(slices.Concat([]field[listed]{
		{"complexity", table.Integer, from(w, func(p work.Workplace) table.Cell { return table.Number(p.Complexity) })},
		{"level", table.Integer, from(w, func(p work.Workplace) table.Cell { return table.Number(p.Level) })},
		{"max_workers", table.Integer, from(w, func(p work.Workplace) table.Cell { return table.Number(p.MaxWorkers) })},
	}, taken, free)))
}

func (c *City) shelterTable() table.Table {
	w := c.world
	list := func() []listed { return byID(w, ecs.With[emergency.Shelter]()) }
	return tableOf("shelters", list, c.facilityFields([]field[listed]{
		{"capacity", table.Integer, from(w, func(s emergency.Shelter) table.Cell { return table.Number(s.Capacity) })},
		{"occupants", table.Integer, from(w, func(s emergency.Shelter) table.Cell { return table.Number(s.Occupants) })},
		{"buses", table.Integer, from(w, func(s emergency.Shelter) table.Cell { return table.Number(s.Buses) })},
	}))
}
