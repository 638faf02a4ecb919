package reporting

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/census"
	"github.com/borough/borough/city/internal/columns"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// tally holds every measure of one part of the town.
type tally struct {
	counts [town.Aged]int32
	// aged counts by year of age. The last has all who are older.
	aged [128]int32
}

func (t *tally) of(f town.Figure) (n int64) {
	if f.Measure != town.Aged {
		return int64(t.counts[f.Measure])
	}
	for years, people := range t.aged {
		if census.InBand(f, int32(years)) {
			n += int64(people)
		}
	}
	return n
}

// recount counts the city as it stands, from its people. The function gives the tally of a building, or of no building for
// those who have no home.
func recount(w *ecs.World, tallyOf func(building ecs.Entity) *tally) {
	people, residents, facilities := ecs.Reads[citizens.Citizen](w).Lookup(w), ecs.Reads[citizens.Resident](w).Lookup(w), ecs.Reads[core.Facility](w).Lookup(w)
	cars, now := ecs.Reads[citizens.Cars](w).Lookup(w), agesAt(w)
	columns.EachLive(w, func(e ecs.Entity, r citizens.Resident) {
		person, _ := people.Get(e)
		t := tallyOf(r.Home)
		t.counts[town.Residents]++
		t.aged[min(max(0, int(person.Years(now))), len(t.aged)-1)]++
	})
	columns.EachLive(w, func(e ecs.Entity, h citizens.Household) {
		owned, _ := cars.Get(e)
		t := tallyOf(h.Home)
		t.counts[town.Households]++
		t.counts[town.Cars] += int32(owned.Count)
	})
	columns.EachLive(w, func(e ecs.Entity, job work.Worker) {
		r, resident := residents.Get(e)
		if place, inTown := facilities.Get(job.Workplace); inTown {
			t := tallyOf(place.Building)
			if t.counts[town.Jobs]++; !resident {
				t.counts[town.CommutersIn]++
			}
		} else if resident {
			tallyOf(r.Home).counts[town.CommutersOut]++
		}
	})
}

// Fitted is a city.Fitted.
type Fitted struct {
	Area     string
	Figure   town.Figure
	Achieved int
}

// Fit returns every figure that the city was given, in order, with what it has now.
func Fit(w *ecs.World) (rows []Fitted) {
	reader := census.NewReader(w)
	c := reader.Get(w)
	if c == nil {
		return nil
	}
	zones := make([]tally, len(c.Zones))
	recount(w, func(building ecs.Entity) *tally { zone, _ := reader.ZoneOf(w, building); return &zones[zone] })
	for _, a := range c.Areas {
		for _, f := range a.Figures {
			rows = append(rows, Fitted{a.Name, f, int(a.Sum(func(z int32) int64 { return zones[z].of(f) }))})
		}
	}
	return rows
}

func fitTable(w *ecs.World) table.Table {
	return columns.Table("fit", func() []Fitted { return Fit(w) }, []columns.Field[Fitted]{
		columns.New("area", table.Text, func(f Fitted) table.Cell { return table.String(f.Area) }),
		columns.New("measure", table.Text, func(f Fitted) table.Cell { return table.String(f.Figure.Column()) }),
		columns.New("target", table.Integer, func(f Fitted) table.Cell { return table.Number(f.Figure.Target) }),
		columns.New("achieved", table.Integer, func(f Fitted) table.Cell { return table.Number(int64(f.Achieved)) }),
	})
}

type districtRow struct {
	name string
	*tally
}

// districtTable leaves out those who have no home, who are in no district.
func districtTable(w *ecs.World) table.Table {
	list := func() (rows []districtRow) {
		for _, d := range ecs.ReadsSingleton[core.Place](w).Get(w).Districts {
			rows = append(rows, districtRow{d.Name, new(tally)})
		}
		buildings, nowhere := ecs.Reads[objects.Building](w).Lookup(w), new(tally)
		recount(w, func(e ecs.Entity) *tally {
			if b, ok := buildings.Get(e); ok && b.District >= 0 && int(b.District) < len(rows) {
				return rows[b.District].tally
			}
			return nowhere
		})
		return rows
	}
	fields := []columns.Field[districtRow]{columns.New("name", table.Text, func(d districtRow) table.Cell { return table.String(d.name) })}
	for _, f := range []town.Figure{
		{Measure: town.Residents}, {Measure: town.Households}, {Measure: town.Jobs}, {Measure: town.CommutersIn}, {Measure: town.CommutersOut},
		{Measure: town.Aged, BelowAge: 15}, {Measure: town.Aged, FromAge: 15, BelowAge: 65}, {Measure: town.Aged, FromAge: 65}, {Measure: town.Cars},
	} {
		fields = append(fields, columns.New(f.Column(), table.Integer, func(d districtRow) table.Cell { return table.Number(d.of(f)) }))
	}
	return columns.Table("districts", list, fields)
}
