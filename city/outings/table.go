package outings

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/columns"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

type venueRow struct {
	Venue
	named ecs.Entity
}

// venueTable has the column place, by which the table trips names where a venue's visitors go.
func venueTable(w *ecs.World) table.Table {
	env, all, projection := core.NewEnv(w), newPlaces(w), ecs.ReadsSingleton[core.Place](w)
	list := func() (rows []venueRow) {
		all.eachVenue(w, func(e ecs.Entity, v Venue) { rows = append(rows, venueRow{v, e}) })
		slices.SortFunc(rows, func(a, b venueRow) int {
			return cmp.Or(cmp.Compare(a.ID.Kind(), b.ID.Kind()), cmp.Compare(a.ID.Number(), b.ID.Number()), cmp.Compare(a.Kind, b.Kind))
		})
		return rows
	}
	position := func(r venueRow) town.LonLat {
		site, _ := all.site.Lookup(w).Get(r.place(r.named))
		return projection.Get(w).Projection.Unproject(site.Point)
	}
	return columns.Table("venues", list, []columns.Field[venueRow]{
		columns.New("id", table.Text, func(r venueRow) table.Cell { return table.ID(r.ID) }),
		columns.New("name", table.Text, func(r venueRow) table.Cell { return table.String(env.Name(w, r.named)) }),
		columns.New("kind", table.Text, func(r venueRow) table.Cell { return table.String(r.Kind.String()) }),
		columns.New("pull", table.Integer, func(r venueRow) table.Cell { return table.Number(r.Pull) }),
		columns.New("lon", table.Longitude, func(r venueRow) table.Cell { lon, _ := table.Position(position(r)); return lon }),
		columns.New("lat", table.Latitude, func(r venueRow) table.Cell { _, lat := table.Position(position(r)); return lat }),
		columns.New("source", table.Text, func(r venueRow) table.Cell { return table.String(r.Source.String()) }),
		columns.New("place", table.Text, func(r venueRow) table.Cell { return table.ID(env.ID(w, r.place(r.named))) }),
	})
}
