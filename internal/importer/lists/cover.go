package lists

import (
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/plots"
	"github.com/borough/borough/town"
)

// mapCover is what is known of where a map has ground for buildings that it lacks.
type mapCover struct {
	// extent is a box around the map's buildings and streets.
	extent geom.Box
	// bare says that the map lacks most of its homes.
	bare bool
	// housed counts the residents of assumed homes.
	housed int64
	// districtAt returns that of the nearest building that the town began with.
	districtAt func(town.Point) int32
	// streets is made when it is first needed. From then on, ground finds the plots of schools and shelters.
	streets *plots.Streets
	ground  *plots.Finder
}

func (e *draft) measureMap() {
	index, buildings := e.locator.index, e.Buildings
	e.districtAt = func(p town.Point) int32 { return buildings[index.Nearest(p, nil)].District }
	e.extent = e.locator.bounds
	for _, l := range e.Roads.Links {
		if l.Class == town.Street {
			e.extent = e.extent.Add(e.Roads.Junctions[l.From]).Add(e.Roads.Junctions[l.To])
		}
	}
	e.dropStandIns()
	e.extent = e.extent.Grow(e.offStreet())
	if cut := e.files.BBox; cut != nil {
		e.extent = geom.Box{Min: e.Projection.Project(cut.SouthWest), Max: e.Projection.Project(cut.NorthEast)}
	}
}

// offStreet returns how far from a road a building may be assumed, in centimetres. Where a map has its buildings, a place
// with neither them nor streets is more likely beyond its edge.
func (e *draft) offStreet() int32 {
	if e.bare {
		return plots.Furthest
	}
	return 200 * 100
}

// dropStandIns removes the homes with which the survey marked the districts of a bare map, and all that it assumed for them.
func (e *draft) dropStandIns() {
	if e.bare = slices.ContainsFunc(e.Buildings, func(b town.Building) bool { return b.Source == town.Assumed && isHome(&b) }); !e.bare {
		return
	}
	e.Schools = slices.DeleteFunc(e.Schools, func(s town.School) bool { return s.Source == town.Assumed })
	e.Workplaces = slices.DeleteFunc(e.Workplaces, func(w town.Workplace) bool { return w.Source == town.Assumed })
	e.Shelters = slices.DeleteFunc(e.Shelters, func(s town.Shelter) bool { return s.Source == town.Assumed })
	var hosts []*int32
	for i := range e.Schools {
		hosts = append(hosts, &e.Schools[i].Building)
	}
	for i := range e.Workplaces {
		hosts = append(hosts, &e.Workplaces[i].Building)
	}
	for i := range e.Shelters {
		hosts = append(hosts, &e.Shelters[i].Building)
	}
	used, moved := make([]bool, len(e.Buildings)), make([]int32, len(e.Buildings))
	for _, i := range hosts {
		used[*i] = true
	}
	withVenue := map[town.ID]bool{}
	for _, v := range e.Venues {
		withVenue[v.Building] = withVenue[v.Building] || v.Source != town.Assumed
	}
	var kept []town.Building
	for i, b := range e.Buildings {
		if b.Source == town.Assumed && isHome(&b) {
			b.Use, b.Residents, b.Beds = town.UseCommercial, 0, 0
		}
		if b.Source != town.Assumed || used[i] || withVenue[b.ID] {
			moved[i], kept = int32(len(kept)), append(kept, b)
		}
	}
	for _, i := range hosts {
		*i = moved[*i]
	}
	e.Buildings = kept
	e.locator = e.locator.renewed(e.rules)
}

// freeGround returns a finder of the plots that the town's buildings now leave, or nil if it has no roads.
func (e *draft) freeGround() *plots.Finder {
	if len(e.Roads.Links) == 0 {
		return nil
	}
	if e.streets == nil {
		e.streets = plots.NewStreets(&e.Roads, e.Water)
	}
	return e.streets.Among(e.Buildings)
}
