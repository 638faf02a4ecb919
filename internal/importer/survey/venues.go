package survey

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/venues"
	"github.com/borough/borough/town"
)

// openVenue is one that is in no building, before it has a way in.
type openVenue struct {
	town.Venue
	bounds geom.Box
}

// findVenues adds the map's venues that are in buildings, and keeps the others for placeVenues.
func (s *surveyor) findVenues() {
	taken := map[int32]bool{}
	for i := range s.features {
		f := &s.features[i]
		t := tradeOf(f.tags)
		if t == nil || !s.inTown(f.at) || (f.shape == nil && !f.isPoint()) {
			continue
		}
		v := town.Venue{ID: f.id, Name: f.name(), Kind: t.kind, Pull: t.pull}
		if f.shape != nil {
			v.Pull = venues.Pull(t.pull, geom.Area(f.shape), t.area)
		}
		if building := s.venueBuilding(f, t); building >= 0 {
			v.Building, taken[building] = s.town.Buildings[building].ID, true
			s.town.Venues = append(s.town.Venues, v)
		} else if !isBuilding(f.tags) { // which would have been skipped as a double
			v.At = f.at
			s.openVenues = append(s.openVenues, openVenue{v, f.bounds})
		}
	}
	for i := range s.sites {
		site, b := &s.sites[i], &s.town.Buildings[i]
		// The type counts only while nothing says that the building is now used for something else.
		t := buildingTrades[site.tags.Get("building")]
		if t != nil && !taken[int32(i)] && site.activity == typeActivity(site.tags.Get("building")) {
			s.town.Venues = append(s.town.Venues,
				town.Venue{ID: b.ID, Name: b.Name, Kind: t.kind, Building: b.ID, Pull: venues.Pull(t.pull, int64(b.Area), t.area)})
		}
	}
}

// venueBuilding returns the building that a venue is, or is in, or -1.
func (s *surveyor) venueBuilding(f *feature, t *trade) int32 {
	if i, made := s.made[f.id]; made {
		return i
	}
	switch own := s.buildingOf(f); {
	case own >= 0 || t.kind == town.Park:
		return own
	case f.isPoint():
		return s.buildingNear(f.at, tenantDistance, func(int32) bool { return true })
	}
	return s.buildingAt(f.at)
}

// placeVenues puts each venue in the open on the path nearest to its middle, and leaves out those that none comes near. It then
// assumes those that the town lacks. The roads must be complete.
func (s *surveyor) placeVenues() {
	const furthestPath = 150 * metre
	t, roads := &s.town, &s.town.Roads
	paths := geom.NewIndex(len(roads.Links), func(i int) geom.Box {
		l := &roads.Links[i]
		if l.Access&town.Walk == 0 || l.Flags&(town.Bridge|town.Tunnel|town.Ferry|town.NoDoors|town.StrayWalk) != 0 {
			return geom.Empty()
		}
		return geom.Bounds(roads.Bends[l.FirstBend:l.EndBend]).Add(roads.Junctions[l.From]).Add(roads.Junctions[l.To])
	})
	for _, v := range s.openVenues {
		reach := v.bounds.Min.Distance(v.bounds.Max)/2 + furthestPath
		link, _ := paths.NearestBy(v.At, square(reach), func(i int) int64 { return geom.Distance2(v.At, nearestOnLink(roads, i, v.At)) })
		if link >= 0 {
			v.At = nearestOnLink(roads, link, v.At)
		}
		if link >= 0 || len(roads.Links) == 0 {
			t.Venues = append(t.Venues, v.Venue)
		}
	}
	slices.SortFunc(t.Venues, func(a, b town.Venue) int { return cmp.Compare(a.ID, b.ID) })
	venues.Assume(t, s.Rules)
	s.report.Venues = venues.Tally(t)
}

func nearestOnLink(roads *town.Roads, link int, p town.Point) town.Point {
	l := &roads.Links[link]
	from := roads.Junctions[l.From]
	best := from
	for i := l.FirstBend; i <= l.EndBend; i++ {
		to := roads.Junctions[l.To]
		if i < l.EndBend {
			to = roads.Bends[i]
		}
		if at := geom.NearestOnSegment(p, from, to); geom.Distance2(p, at) < geom.Distance2(p, best) {
			best = at
		}
		from = to
	}
	return best
}
