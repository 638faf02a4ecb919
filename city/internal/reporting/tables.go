package reporting

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/columns"
	"github.com/borough/borough/city/internal/editing"
	"github.com/borough/borough/city/internal/roster"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// fromJourney returns the way to fill a cell from a citizen's daily journey, to school or else to work. It is empty
// while they have no way there.
func fromJourney(w *ecs.World, cell func(travel.Journey, travel.Traveller) table.Cell) func(columns.Row) table.Cell {
	ifOpen := func(j travel.Journey, who travel.Traveller) table.Cell {
		if j.Blocked {
			return table.Cell{}
		}
		return cell(j, who)
	}
	toSchool := columns.From(w, func(s schools.Student) table.Cell { return ifOpen(s.Journey, schools.Traveller(s.Level)) })
	toWork := columns.From(w, func(job work.Worker) table.Cell { return ifOpen(job.Journey, travel.Adult) })
	return func(row columns.Row) table.Cell {
		if filled := toSchool(row); !filled.Empty() {
			return filled
		}
		return toWork(row)
	}
}

// householdOf returns the way to fill a cell with the id of a resident's household, which is that of its first member.
func householdOf(w *ecs.World) func(columns.Row) table.Cell {
	env, members := core.NewEnv(w), ecs.ReadsBuffer[citizens.Member](w)
	return columns.From(w, func(r citizens.Resident) table.Cell {
		if all := members.Lookup(w).Get(r.Household); len(all) > 0 {
			return table.ID(env.ID(w, all[0].Citizen))
		}
		return table.Cell{}
	})
}

func citizenTable(w *ecs.World) table.Table {
	place, commuter, seatless := columns.Place(w), ecs.TypeOf[citizens.Commuter](w), ecs.TypeOf[schools.Seatless](w)
	home := columns.From(w, func(r citizens.Resident) table.Cell { return place(r.Home) })
	mods := roster.New(w)
	modes := map[travel.Mode]string{travel.Walking: "walk", travel.Driving: "ride", travel.Cycling: "ride", travel.Driven: "ride", travel.Transit: "ride"}

	return columns.Table("citizens", func() []columns.Row { return columns.ByID(w, ecs.With[citizens.Citizen]()) }, []columns.Field[columns.Row]{
		columns.ID,
		columns.New("age", table.Integer, columns.From(w, func(p citizens.Citizen) table.Cell { return table.Number(p.Years(agesAt(w))) })),
		columns.New("education", table.Integer, columns.From(w, func(p citizens.Citizen) table.Cell { return table.Number(p.Education) })),
		columns.New("home", table.Text, func(row columns.Row) table.Cell {
			if commuter.Has(row.Entity) {
				return columns.Outside
			}
			return home(row)
		}),
		columns.New("school", table.Text, columns.From(w, func(s schools.Student) table.Cell { return place(s.School) })),
		columns.New("workplace", table.Text, columns.From(w, func(job work.Worker) table.Cell { return place(job.Workplace) })),
		columns.New("job_level", table.Integer, columns.From(w, func(job work.Worker) table.Cell { return table.Number(job.Level) })),
		columns.New("trip_minutes", table.Tenths, fromJourney(w, func(j travel.Journey, _ travel.Traveller) table.Cell { return columns.Minutes(j.Out) })),
		columns.New("purpose", table.Text, columns.From(w, func(p citizens.TravelPurpose) table.Cell { return table.String(mods.PurposeName(p.Purpose)) })),
		columns.New("trip_mode", table.Text, fromJourney(w, func(j travel.Journey, _ travel.Traveller) table.Cell { return table.String(modes[j.Mode]) })),
		columns.New("seatless", table.Boolean, func(row columns.Row) table.Cell { return table.Bool(seatless.Has(row.Entity)) }),
		columns.New("household", table.Text, householdOf(w)),
		columns.New("mode", table.Text, fromJourney(w, func(j travel.Journey, who travel.Traveller) table.Cell { return table.String(j.Mode.Name(who)) })),
	})
}

// buildingTable counts residents from the people themselves, not from the homes' totals.
func buildingTable(w *ecs.World) table.Table {
	residents := map[ecs.Entity]int32{}
	list := func() []columns.Row {
		clear(residents)
		columns.EachLive(w, func(_ ecs.Entity, r citizens.Resident) { residents[r.Home]++ })
		return columns.ByID(w, ecs.With[objects.Building]())
	}
	place := ecs.ReadsSingleton[core.Place](w)
	district := func(b objects.Building) table.Cell {
		if all := place.Get(w).Districts; b.District >= 0 && int(b.District) < len(all) {
			return table.String(all[b.District].Name)
		}
		return table.Cell{}
	}
	stockUse := columns.From(w, func(b objects.Building) table.Cell { return table.String(b.Use.String()) })
	modUse := ecs.Reads[editing.ModUse](w)
	use := func(row columns.Row) table.Cell {
		if own, ok := modUse.Lookup(w).Get(row.Entity); ok {
			return table.String(own.Name)
		}
		return stockUse(row)
	}
	building, identity := ecs.Reads[objects.Building](w), ecs.Reads[core.Identity](w)
	source := func(row columns.Row) table.Cell {
		b, _ := building.Lookup(w).Get(row.Entity)
		// An earlier save does not say where a building came from, unless its id is the map's.
		if own, _ := identity.Lookup(w).Get(row.Entity); b.Source == town.FromMap && own.ID.Kind() > town.KindRelation {
			return table.Cell{}
		}
		return table.String(b.Source.String())
	}
	return columns.Table("buildings", list, append(columns.OfPlace(w, []columns.Field[columns.Row]{
		columns.New("use", table.Text, use),
		columns.New("residents", table.Integer, func(row columns.Row) table.Cell { return table.Number(residents[row.Entity]) }),
	}), []columns.Field[columns.Row]{
		columns.New("district", table.Text, columns.From(w, district)),
		columns.New("reachable", table.Boolean, columns.From(w, func(site travel.Site) table.Cell { return table.Bool(site.Reachable()) })),
		columns.New("source", table.Text, source),
	}...))
}

func dayTable(w *ecs.World) table.Table {
	return columns.Table("days", func() []Day { return Days(w) }, []columns.Field[Day]{
		columns.New("day", table.Integer, func(d Day) table.Cell { return table.Number(d.Day) }),
		columns.New("citizens", table.Integer, func(d Day) table.Cell { return table.Number(d.Citizens) }),
		columns.New("students", table.Integer, func(d Day) table.Cell { return table.Number(d.Students) }),
		columns.New("employed", table.Integer, func(d Day) table.Cell { return table.Number(d.Employed) }),
		columns.New("unemployed", table.Integer, func(d Day) table.Cell { return table.Number(d.Unemployed) }),
		columns.New("births", table.Integer, func(d Day) table.Cell { return table.Number(d.Births) }),
		columns.New("deaths", table.Integer, func(d Day) table.Cell { return table.Number(d.Deaths) }),
		columns.New("moved_in", table.Integer, func(d Day) table.Cell { return table.Number(d.MovedIn) }),
		columns.New("moved_out", table.Integer, func(d Day) table.Cell { return table.Number(d.MovedOut) }),
	})
}
