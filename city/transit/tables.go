package transit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/columns"
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/internal/service"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

func tables(w *ecs.World) []table.Table { return []table.Table{stopTable(w), lineTable(w)} }

type stopRow struct {
	*town.Stop
	lines.StopTally
	// lines counts those that call, and departures the runs that riders may get on.
	lines, departures int
}

func stopRows(w *ecs.World) []stopRow {
	network, day := lastDayOf(w)
	rows := make([]stopRow, len(network.Stops))
	for i := range rows {
		if rows[i].Stop = &network.Stops[i]; i < len(day.Stops) {
			rows[i].StopTally = day.Stops[i]
		}
	}
	for i := range network.Lines {
		for _, stop := range service.Served(&network.Lines[i]) {
			rows[stop].lines++
		}
		for _, p := range network.Lines[i].Patterns {
			for _, call := range p.Calls[:len(p.Calls)-1] {
				if !call.NoPickUp {
					rows[call.Stop].departures += len(p.Runs)
				}
			}
		}
	}
	slices.SortFunc(rows, func(a, b stopRow) int { return strings.Compare(a.ID, b.ID) })
	return rows
}

func stopTable(w *ecs.World) table.Table {
	place := ecs.ReadsSingleton[core.Place](w)
	position := func(r stopRow) town.LonLat { return place.Get(w).Projection.Unproject(r.At) }
	return columns.Table("stops", func() []stopRow { return stopRows(w) }, []columns.Field[stopRow]{
		columns.New("id", table.Text, func(r stopRow) table.Cell { return table.String(r.ID) }),
		columns.New("name", table.Text, func(r stopRow) table.Cell { return table.String(r.Name) }),
		columns.New("boardings", table.Integer, func(r stopRow) table.Cell { return table.Number(r.Boardings) }),
		columns.New("alightings", table.Integer, func(r stopRow) table.Cell { return table.Number(r.Alightings) }),
		columns.New("left_behind", table.Integer, func(r stopRow) table.Cell { return table.Number(r.LeftBehind) }),
		columns.New("lines", table.Integer, func(r stopRow) table.Cell { return table.Number(r.lines) }),
		columns.New("departures", table.Integer, func(r stopRow) table.Cell { return table.Number(r.departures) }),
		columns.New("outside", table.Boolean, func(r stopRow) table.Cell { return table.Bool(r.Beyond) }),
		columns.New("lon", table.Longitude, func(r stopRow) table.Cell { return table.Number(position(r).Lon) }),
		columns.New("lat", table.Latitude, func(r stopRow) table.Cell { return table.Number(position(r).Lat) }),
	})
}

type lineRow struct {
	*town.Line
	lines.LineTally
	stops   []town.Stop
	courses []lines.Course
	// directions is empty for a closed line.
	directions []service.Direction
}

func lineRows(w *ecs.World) []lineRow {
	network, day := lastDayOf(w)
	rows := make([]lineRow, len(network.Lines))
	for i := range rows {
		line := &network.Lines[i]
		if rows[i] = (lineRow{Line: line, stops: network.Stops, courses: network.Courses[i], directions: service.Directions(line, network.Stops)}); i < len(day.Lines) {
			rows[i].LineTally = day.Lines[i]
		}
	}
	slices.SortFunc(rows, func(a, b lineRow) int { return strings.Compare(a.ID, b.ID) })
	return rows
}

func lineTable(w *ecs.World) table.Table {
	rules := ecs.ReadsSingleton[Rules](w)
	count := func(name string, of func(lineRow) int32) columns.Field[lineRow] {
		return columns.New(name, table.Integer, func(r lineRow) table.Cell { return table.Number(of(r)) })
	}
	// tenths is empty where there is nothing to divide by.
	tenths := func(name string, of func(lineRow) (amount, per int64)) columns.Field[lineRow] {
		return columns.New(name, table.Tenths, func(r lineRow) table.Cell {
			if amount, per := of(r); per > 0 {
				return table.Number((10*amount + per/2) / per)
			}
			return table.Cell{}
		})
	}
	clock := func(name string, of func(service.Hours) int32) columns.Field[lineRow] {
		return columns.New(name, table.Text, func(r lineRow) table.Cell {
			if len(r.directions) == 0 {
				return table.Cell{}
			}
			minutes := of(service.Span(r.Line)) / 60
			return table.String(fmt.Sprintf("%02d:%02d", minutes/60%24, minutes%60))
		})
	}
	return columns.Table("lines", func() []lineRow { return lineRows(w) }, []columns.Field[lineRow]{
		columns.New("id", table.Text, func(r lineRow) table.Cell { return table.String(r.ID) }),
		columns.New("name", table.Text, func(r lineRow) table.Cell { return table.String(r.Name) }),
		columns.New("kind", table.Text, func(r lineRow) table.Cell { return table.String(r.Kind.String()) }),
		columns.New("source", table.Text, func(r lineRow) table.Cell { return table.String(r.Source.String()) }),
		count("boardings", func(r lineRow) int32 { return r.Boardings }),
		count("runs", func(r lineRow) int32 { return r.Runs }),
		count("peak_load", func(r lineRow) int32 { return r.PeakLoad }),
		count("left_behind", func(r lineRow) int32 { return r.LeftBehind }),
		count("runs_cut_short", func(r lineRow) int32 { return r.CutShort }),
		tenths("late_minutes", func(r lineRow) (int64, int64) { return r.LateSeconds, 60 * r.Calls }),
		tenths("vehicle_km", func(r lineRow) (int64, int64) { return r.Metres, 1000 }),
		tenths("rider_km", func(r lineRow) (int64, int64) { return r.RiderMetres, 1000 }),
		count("seats", func(r lineRow) int32 { return (*lines.Rules)(rules.Get(w)).Seats(r.Line) }),
		count("stops", func(r lineRow) int32 { return int32(len(service.Served(r.Line))) }),
		count("scheduled_runs", func(r lineRow) int32 { return int32(service.Runs(r.Line)) }),
		tenths("every_minutes", func(r lineRow) (int64, int64) {
			if len(r.directions) == 0 || r.directions[0].Interval() == 0 {
				return 0, 0
			}
			return int64(r.directions[0].Interval()), 60
		}),
		clock("first_run", func(h service.Hours) int32 { return h.From }),
		clock("last_run", func(h service.Hours) int32 { return h.Until }),
		columns.New("line", table.Line, func(r lineRow) table.Cell { return table.LineString(r.shape(w)) }),
	})
}

// shape is the way of the pattern that makes most calls in a day, or of a closed line's longest. A bus takes the roads as they are when
// all are open, and everything else goes straight.
func (r lineRow) shape(w *ecs.World) (through []town.LonLat) {
	if len(r.Patterns) == 0 {
		return nil
	}
	main := 0
	for k, p := range r.Patterns {
		if best := &r.Patterns[main]; cmp.Or(len(p.Runs)*len(p.Calls)-len(best.Runs)*len(best.Calls), len(p.Calls)-len(best.Calls)) > 0 {
			main = k
		}
	}
	network, projection := ecs.ReadsSingleton[roads.Prepared](w).Get(w).Open(), ecs.ReadsSingleton[core.Place](w).Get(w).Projection
	search := network.Borrow()
	defer network.Return(search)
	var points []town.Point
	var way routing.Itinerary
	for i, call := range r.Patterns[main].Calls {
		course, stop := r.courses[main], &r.stops[call.Stop]
		if i > 0 && len(course) > 0 && course[i-1].Driven {
			from, to := course[i-1].At, course[i].At
			if _, ok := search.Itinerary(network.Join(from), network.Join(to), nil, &way); ok {
				network.Trace(from, to, &way, &search.Path)
				points = append(points, search.Path.Points...)
			}
		}
		if len(course) > 0 && course[i].Found && !stop.Beyond {
			points = append(points, course[i].At)
		} else {
			points = append(points, stop.At)
		}
	}
	for _, p := range points {
		through = append(through, projection.Unproject(p))
	}
	return slices.Compact(through)
}
