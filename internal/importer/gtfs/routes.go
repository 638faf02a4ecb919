package gtfs

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/borough/borough/town"
)

// route is one that has a trip in the town.
type route struct {
	id, name string
	// row is zero until it is found in routes.txt.
	row, code int32
	kind      town.LineKind
	simulated bool
	patterns  []town.Pattern
}

func (r *route) leastHeadway() int32 {
	if r.kind == town.BusLine {
		return leastBusHeadway
	}
	return leastHeadway
}

func (f *feed) readRoutes() error {
	id, short, long, kind := needed("route_id"), optional("route_short_name"), optional("route_long_name"), needed("route_type")
	err := f.scan(routesFile, []*column{id, short, long, kind}, func(row int32) error {
		f.counts.routes++
		r := f.routeByID[string(id.cell)]
		if r == nil {
			return nil
		}
		code, err := kind.whole(math.MaxInt32)
		switch {
		case err != nil:
			return err
		case r.row != 0 && r.code != code:
			return fmt.Errorf("route_id %.40q is also on row %d, with another route_type", r.id, r.row)
		case r.row != 0:
			f.counts.routes--
			return nil
		case code > 12 && code < 100 || code >= 8 && code <= 10 || code >= 1800:
			return kind.invalid("0 to 7, 11, 12, or an extended type from 100 to 1799; a bus is 3")
		}
		r.row, r.code, r.name = row, code, cmp.Or(lineName(plainText(string(short.cell)), plainText(string(long.cell))), plainText(r.id))
		if r.kind, r.simulated = kindOf(code); !r.simulated {
			f.remark(otherKind, row)
		}
		f.routes = append(f.routes, r)
		return nil
	})
	for _, t := range f.trips {
		if err == nil && t.route.row == 0 {
			err = f.errorAt(tripsFile, t.row, notIn("route_id", t.route.id, routesFile))
		}
	}
	return err
}

// lineName joins a route's names, unless the long one already begins with the short one.
func lineName(short, long string) string {
	if long == short || strings.HasPrefix(long, short+" ") {
		return long
	}
	return strings.TrimSpace(short + " " + long)
}

// kindOf maps the basic route types, and the extended ones, which go by hundreds.
func kindOf(code int32) (kind town.LineKind, simulated bool) {
	const sharedTaxi = 1501 // minibuses on fixed routes, which are all that some cities have
	switch code {
	case 3, 11, sharedTaxi:
		return town.BusLine, true
	case 0, 5, 6, 7:
		return town.TramLine, true
	case 1, 2, 12:
		return town.RailLine, true
	case 4:
		return town.FerryLine, true
	}
	switch code / 100 {
	case 2, 7, 8: // coach, bus, trolleybus
		return town.BusLine, true
	case 9, 13, 14: // tram, aerial lift, funicular
		return town.TramLine, true
	case 1, 3, 4, 5, 6: // railway, suburban, urban, metro, underground
		return town.RailLine, true
	case 10, 12: // water transport, ferry
		return town.FerryLine, true
	}
	return 0, false // air, taxi, self-drive, miscellaneous
}
