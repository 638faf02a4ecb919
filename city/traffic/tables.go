package traffic

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/columns"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/internal/roster"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/transport/queues"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// road is a row of the table of roads.
type road struct {
	arc  routing.Arc
	link *town.Link
	queues.Total
}

// roadTable has a row for each direction in which cars may go, or did on the last day.
func roadTable(w *ecs.World, workers int) table.Table {
	prepared, days, env := ecs.ReadsSingleton[roads.Prepared](w), ecs.ReadsSingleton[ledger](w), core.NewEnv(w)
	list := func() (rows []road) {
		network, d := prepared.Get(w).Network, &days.Get(w).Yesterday
		links, hourly := network.Roads().Links, d.freeFlowCounts(network, &env.Rules(w).Travel, workers)
		for arc := range routing.Arc(2 * len(links)) {
			r := road{arc: arc, link: &links[arc.Link()]}
			if int(arc) < len(d.Totals) {
				r.Total = d.Totals[arc]
			}
			if int(arc) < len(hourly) {
				for _, count := range hourly[arc] {
					r.Vehicles, r.PeakHour = r.Vehicles+count, max(r.PeakHour, count)
				}
			}
			if r.link.Access&(town.DriveForward<<(arc&1)) != 0 && r.link.Speed > 0 || r.Vehicles > 0 {
				rows = append(rows, r)
			}
		}
		return rows
	}
	place := ecs.ReadsSingleton[core.Place](w)
	line := func(r road) table.Cell {
		all, projection := prepared.Get(w).Roads(), place.Get(w).Projection
		var through []town.LonLat
		for _, p := range slices.Concat(all.Junctions[r.link.From:][:1], all.Bends[r.link.FirstBend:r.link.EndBend], all.Junctions[r.link.To:][:1]) {
			through = append(through, projection.Unproject(p))
		}
		if r.arc.Backwards() {
			slices.Reverse(through)
		}
		return table.LineString(through)
	}
	direction := func(r road) string { return [...]string{"forward", "backward"}[r.arc&1] }
	classes := [...]string{"path", "service", "street", "main", "motorway"}
	return columns.Table("roads", list, []columns.Field[road]{
		columns.New("id", table.Text, func(r road) table.Cell { return table.String(fmt.Sprintf("link/%d/%s", r.arc.Link(), direction(r))) }),
		columns.New("way", table.Text, func(r road) table.Cell { return table.ID(r.link.Way) }),
		columns.New("name", table.Text, func(r road) table.Cell {
			if names := prepared.Get(w).Roads().Names; r.link.Name > 0 && int(r.link.Name) < len(names) {
				return table.String(names[r.link.Name])
			}
			return table.Cell{}
		}),
		columns.New("class", table.Text, func(r road) table.Cell { return table.String(classes[min(r.link.Class, town.Motorway)]) }),
		columns.New("lanes", table.Integer, func(r road) table.Cell { return table.Number(roads.Lanes(r.link, r.arc.Backwards())) }),
		columns.New("metres", table.Integer, func(r road) table.Cell { return table.Number((r.link.Length + 50) / 100) }),
		columns.New("vehicles", table.Integer, func(r road) table.Cell { return table.Number(r.Vehicles) }),
		columns.New("peak_hour_vehicles", table.Integer, func(r road) table.Cell { return table.Number(r.PeakHour) }),
		columns.New("delay_minutes", table.Tenths, func(r road) table.Cell { return table.Number((r.Delay/int64(max(1, r.Vehicles)) + 3000) / 6000) }),
		columns.New("speed", table.Integer, func(r road) table.Cell { return table.Number(r.link.Speed) }),
		columns.New("closed", table.Boolean, func(r road) table.Cell { return table.Bool(!prepared.Get(w).ArcOpen(r.arc)) }),
		columns.New("total_delay_minutes", table.Tenths, func(r road) table.Cell { return table.Number((r.Delay + 3000) / 6000) }),
		columns.New("line", table.Line, line),
	})
}

func tripTable(w *ecs.World) table.Table {
	wanted := wantedFields(w)
	return columns.Table("trips", recordsWhere(w, isPersons), slices.Concat(wanted[:2], []columns.Field[driving.Record]{
		columns.New("mode", table.Text, func(r driving.Record) table.Cell { return table.String(r.Mode.String()) }),
	}, wanted[2:], []columns.Field[driving.Record]{
		columns.New("minutes", table.Tenths, func(r driving.Record) table.Cell { return columns.Minutes(r.Takes) }),
		columns.New("delay_minutes", table.Tenths, func(r driving.Record) table.Cell { return table.Number((int32(r.Delay) + 3) / 6) }),
		columns.New("metres", table.Integer, func(r driving.Record) table.Cell { return table.Number(r.Metres) }),
		columns.New("cut_short", table.Boolean, func(r driving.Record) table.Cell { return table.Bool(r.Flags&driving.CutShort != 0) }),
	}))
}

func cancelledTable(w *ecs.World) table.Table {
	return columns.Table("cancelled_trips", recordsWhere(w, func(r *driving.Record) bool { return r.Flags&driving.Cancelled != 0 }), wantedFields(w))
}

// wantedFields are those that a trip has whether or not it is made.
func wantedFields(w *ecs.World) []columns.Field[driving.Record] {
	mods, idOf := roster.New(w), placeIDs(w)
	place := func(e ecs.Entity, outside driving.Flags) table.Cell {
		if outside != 0 {
			return columns.Outside
		}
		return table.ID(idOf(e))
	}
	return []columns.Field[driving.Record]{
		columns.New("citizen", table.Text, func(r driving.Record) table.Cell { return table.ID(r.Who) }),
		columns.New("purpose", table.Text, func(r driving.Record) table.Cell { return table.String(mods.PurposeName(citizens.Purpose(r.Purpose))) }),
		columns.New("origin", table.Text, func(r driving.Record) table.Cell { return place(r.Origin, r.Flags&driving.FromOutside) }),
		columns.New("destination", table.Text, func(r driving.Record) table.Cell {
			if r.Flags&driving.CutShort != 0 {
				return table.Cell{}
			}
			return place(r.Destination, r.Flags&driving.ToOutside)
		}),
		columns.New("departed", table.Integer, func(r driving.Record) table.Cell {
			return table.Number(driving.Milliseconds(r.Departed.TimeOfDay()) / 1000)
		}),
	}
}

// recordsWhere lists some of the last day's, by citizen and then by time.
func recordsWhere(w *ecs.World, chosen func(*driving.Record) bool) func() []driving.Record {
	days := ecs.ReadsSingleton[ledger](w)
	return func() (records []driving.Record) {
		for r := range days.Get(w).Yesterday.Log.all() {
			if chosen(&r) {
				records = append(records, r)
			}
		}
		slices.SortStableFunc(records, func(a, b driving.Record) int {
			return cmp.Or(cmp.Compare(a.Who, b.Who), cmp.Compare(a.Departed, b.Departed))
		})
		return records
	}
}

// Trip is one that a citizen made, or wanted to make.
type Trip struct {
	Citizen  town.ID
	Purpose  citizens.Purpose
	Departed core.Tick
	// Mode is as in the table trips. Destination is zero in the open and beyond the town.
	Mode        string
	Destination town.ID
	// Takes is as experienced, from door to door.
	Takes core.Duration
	// Cancelled says that there was no way to make it, and CutShort that it stopped before its end.
	Cancelled, CutShort bool
}

// LastTrips yields the trips of [LastDay] as they ended, with the cancelled ones. Unlike the tables, it needs no memory to sort
// them in.
func LastTrips(w *ecs.World) iter.Seq[Trip] {
	days, idOf := ecs.ReadsSingleton[ledger](w), placeIDs(w)
	return func(yield func(Trip) bool) {
		for r := range days.Get(w).Yesterday.Log.all() {
			trip := Trip{
				r.Who, citizens.Purpose(r.Purpose), r.Departed, r.Mode.String(), idOf(r.Destination), r.Takes,
				r.Flags&driving.Cancelled != 0, r.Flags&driving.CutShort != 0,
			}
			if r.Flags&driving.Service == 0 && !yield(trip) {
				return
			}
		}
	}
}
