// Package census keeps the figures that a city was fitted to, and says which of their areas a building lies in.
//
// Areas may overlap in any way. Buildings that lie in the same areas form a zone, so whatever is counted by zone can be
// summed for every area.
package census

import (
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Census is the singleton of a city that was given figures. It never changes after set-up.
type Census struct {
	// Areas are those of town.Town.Census, in its order.
	Areas []Area
	Zones []Zone
	// OfDistrict is, for each district, the zone of what is built there later: that of the areas which cover the district.
	OfDistrict []int32
}

// Area is a town.Area without its buildings.
type Area struct {
	Name    string
	Whole   bool
	Figures []town.Figure
	// Zones are indexes into Census.Zones, in rising order.
	Zones []int32
}

// Target returns the area's figure for a measure other than town.Aged, or false if none was given.
func (a *Area) Target(m town.Measure) (int32, bool) {
	for _, f := range a.Figures {
		if f.Measure == m {
			return f.Target, true
		}
	}
	return 0, false
}

// Sum adds up the area's part of a count that was taken by zone.
func (a *Area) Sum(of func(zone int32) int64) (sum int64) {
	for _, z := range a.Zones {
		sum += of(z)
	}
	return sum
}

// Zone is the buildings that lie in the same areas. Zone 0 lies only in those of the whole town, if there are any.
type Zone struct {
	// Areas are indexes into Census.Areas, in rising order.
	Areas []int32
}

// InZone is on each building that a city with figures started with.
type InZone struct{ Zone int32 }

// Reader finds the figures and a building's zone, in a job or between ticks.
type Reader struct {
	census   ecs.ReadSingleton[Census]
	inZone   ecs.Read[InZone]
	building ecs.Read[objects.Building]
}

// NewReader takes the handles, from a system's set-up or from a city's world.
func NewReader(s ecs.Scope) Reader {
	return Reader{ecs.ReadsSingleton[Census](s), ecs.Reads[InZone](s), ecs.Reads[objects.Building](s)}
}

// Get returns the figures, which must not be changed, or nil for a city that was given none.
func (r Reader) Get(in ecs.Context) *Census { return r.census.Get(in) }

// ZoneOf returns the zone of a building, and whether the figures were given with the building standing there. Anything but a
// building is in zone 0, as is everything in a city with no figures.
func (r Reader) ZoneOf(in ecs.Context, building ecs.Entity) (zone int32, original bool) {
	c := r.Get(in)
	if c == nil {
		return 0, false
	}
	if z, ok := r.inZone.Lookup(in).Get(building); ok {
		return z.Zone, true
	}
	if b, ok := r.building.Lookup(in).Get(building); ok && b.District >= 0 && int(b.District) < len(c.OfDistrict) {
		return c.OfDistrict[b.District], false
	}
	return 0, false
}

// Met reports whether a count is as near its target as a fit promises. Residents and jobs must be exact, and the rest
// within 2% or 5.
func Met(f town.Figure, achieved int64) bool {
	off := max(achieved-int64(f.Target), int64(f.Target)-achieved)
	if f.Measure == town.Residents || f.Measure == town.Jobs {
		return off == 0
	}
	return off <= 5 || off*50 <= int64(f.Target)
}
