package gtfs

import (
	"cmp"
	"fmt"
	"math"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/geom/degrees"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// stop is a row of stops.txt: one in the town, or one that a trip of the town calls at.
type stop struct {
	id, name string
	// station is its parent's id, or its own if it is a station.
	station string
	at      town.LonLat
	place   place
	// row is in stops.txt, or in stop_times.txt while the stop is only named.
	row int32
	// kept is one more than its index in the feed's Transit, or zero.
	kept int32
	// follower is the stop that last came after it in stop_times.txt, and likely will again.
	follower int32
	// next and toNext remember the last distance that was measured from it. Next is one more than an index.
	next   int32
	toNext int64
}

type place uint8

const (
	onlyNamed place = iota
	inside
	outside
	// nowhere is longitude and latitude 0, which programs write for a position that they do not know.
	nowhere
)

// stopColumns reads stops.txt.
type stopColumns struct{ id, name, lat, lon, kind, parent, zone *column }

func (f *feed) scanStops(visit func(c *stopColumns, row int32) error) error {
	c := &stopColumns{
		needed("stop_id"), optional("stop_name"), needed("stop_lat"), needed("stop_lon"),
		optional("location_type"), optional("parent_station"), optional("stop_timezone"),
	}
	return f.scan(stopsFile, []*column{c.id, c.name, c.lat, c.lon, c.kind, c.parent, c.zone}, func(row int32) error { return visit(c, row) })
}

func (c *stopColumns) position() (town.LonLat, error) {
	if err := filled(c.lat, c.lon); err != nil {
		return town.LonLat{}, err
	}
	return degrees.ParseLonLat(string(c.lon.cell), string(c.lat.cell))
}

// The values of location_type that matter. Vehicles should call only at a platform, but some feeds name a station.
const platformType, stationType = 0, 1

func (c *stopColumns) stop(at town.LonLat, where place, row int32) stop {
	s := stop{id: string(c.id.cell), name: string(c.name.cell), station: string(c.parent.cell), at: at, place: where, row: row}
	if kind, _ := c.kind.option(stationType); kind == stationType {
		s.station = s.id
	}
	return s
}

// findStops keeps the stops that are in the town.
func (f *feed) findStops() error {
	f.stopByID = map[string]int32{}
	extent := geom.Empty() // of longitudes and latitudes
	swapped := false
	err := f.scanStops(func(c *stopColumns, row int32) error {
		kind, err := c.kind.option(math.MaxInt32)
		if err = cmp.Or(filled(c.id), err); err != nil {
			return err
		}
		if kind == platformType {
			f.counts.stops++
		}
		if c.lat.empty() && c.lon.empty() { // an error only if a trip of the town calls there
			if kind == platformType {
				f.remark(noPosition, row)
			}
			return nil
		}
		at, err := c.position()
		if err != nil {
			return err
		}
		if at != (town.LonLat{}) {
			extent = extent.Add(town.Point{X: at.Lon, Y: at.Lat})
		}
		if !f.area.holds(f.area.project(at)) {
			swapped = swapped || len(f.stops) == 0 && degrees.OnGlobe(int64(at.Lat), int64(at.Lon)) &&
				f.area.holds(f.area.project(town.LonLat{Lon: at.Lat, Lat: at.Lon}))
			return nil
		}
		s := c.stop(at, inside, row)
		if i, again := f.stopByID[s.id]; again {
			return f.stops[i].sameAs(s)
		}
		if kind == platformType {
			f.counts.stopsInTown++
		}
		if !c.zone.empty() && string(c.zone.cell) != f.zone {
			f.stopZone = string(c.zone.cell)
		}
		return f.addStop(s)
	})
	switch {
	case err != nil || len(f.stops) > 0:
		return err
	case extent.IsEmpty():
		return fmt.Errorf("%s: %s has no stop with a position", f.path, stopsFile)
	}
	here, hint := f.area.middle(), ""
	if swapped {
		hint = "; stop_lat and stop_lon seem to be swapped"
	}
	return fmt.Errorf("%s: no stop is in the town: its %s lie between longitudes %s and %s and latitudes %s and %s, and the town is at longitude %s, latitude %s%s",
		f.path, wording.Plural(f.counts.stops, "stop"), inDegrees(extent.Min.X), inDegrees(extent.Max.X), inDegrees(extent.Min.Y), inDegrees(extent.Max.Y),
		inDegrees(here.Lon), inDegrees(here.Lat), hint)
}

func inDegrees(n int32) string { return fmt.Sprintf("%.3f", float64(n)/degrees.One) }

// sameAs returns an error unless a row with a stop's id only repeats it.
func (s *stop) sameAs(again stop) error {
	if s.at != again.at {
		return fmt.Errorf("stop_id %.40q is also on row %d, at another position", s.id, s.row)
	}
	return nil
}

func (f *feed) addStop(s stop) error {
	f.stopByID[s.id] = int32(len(f.stops))
	f.stops = append(f.stops, s)
	return f.budget.stops.take(1)
}

// stopAfter returns the index of a stop that a row of stop_times.txt names, and adds it if it is new.
func (f *feed) stopAfter(previous int32, id []byte, row int32) (i int32, err error) {
	if guess := f.stops[previous].follower; f.stops[guess].id == string(id) {
		return guess, nil
	}
	i, known := f.stopByID[string(id)]
	if !known {
		i = int32(len(f.stops))
		err = f.addStop(stop{id: string(id), row: row})
	}
	f.stops[previous].follower = i
	return i, err
}

// readOuterStops fills in the stops outside the town that its trips call at.
func (f *feed) readOuterStops() error {
	err := f.scanStops(func(c *stopColumns, row int32) error {
		i, wanted := f.stopByID[string(c.id.cell)]
		if !wanted || f.stops[i].place == inside && f.stops[i].row == row {
			return nil
		}
		at, err := c.position()
		if err != nil {
			return err
		}
		s := c.stop(at, outside, row)
		if f.stops[i].place != onlyNamed {
			return f.stops[i].sameAs(s)
		}
		if at == (town.LonLat{}) {
			s.place = nowhere
			f.remark(atZero, row)
		}
		f.stops[i] = s
		return nil
	})
	for _, s := range f.stops {
		if err == nil && s.place == onlyNamed {
			err = f.errorAt(stopTimesFile, s.row, notIn("stop_id", s.id, stopsFile))
		}
	}
	return err
}

// stationReach is how far a platform may be from its station, in centimetres.
const stationReach = 1000_00

// checkStations lets a stop stand alone if its parent is not in the feed, or is far off. Some feeds give all their stops the parent 0, or
// that of their district, which would make one place of them.
func (f *feed) checkStations() error {
	platforms := map[string][]*stop{}
	for i := range f.stops {
		if s := &f.stops[i]; s.station != "" && s.station != s.id {
			platforms[s.station] = append(platforms[s.station], s)
		}
	}
	if len(platforms) == 0 {
		return nil
	}
	detach := func(s *stop) {
		s.station = ""
		f.remark(strayParent, s.row)
	}
	err := f.scanStops(func(c *stopColumns, _ int32) error {
		own := platforms[string(c.id.cell)]
		if own == nil {
			return nil
		}
		delete(platforms, string(c.id.cell))
		if at, err := c.position(); err == nil && at != (town.LonLat{}) {
			for _, s := range own {
				if x, y := offset(town.NewProjection(at), s.at); max(x, -x, y, -y) > stationReach || x*x+y*y > stationReach*stationReach {
					detach(s)
				}
			}
		}
		return nil
	})
	for _, orphans := range platforms {
		for _, s := range orphans {
			detach(s)
		}
	}
	return err
}

func notIn(column, id, file string) error {
	return fmt.Errorf("%s %.40q is not in %s", column, id, file)
}

// distance returns the straight line between two stops, in centimetres.
func (f *feed) distance(from, to int32) int64 {
	s := &f.stops[from]
	if s.next != to+1 {
		x, y := offset(town.NewProjection(s.at), f.stops[to].at)
		s.next, s.toNext = to+1, geom.Sqrt(x*x+y*y)
	}
	return s.toNext
}
