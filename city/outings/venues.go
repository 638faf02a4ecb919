package outings

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/gravity"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// addVenues gives a new city those of its town.
func addVenues(w *ecs.World, t *town.Town, buildings []ecs.Entity) {
	venue, name, planner := ecs.TypeOf[Venue](w), ecs.TypeOf[core.Name](w), travel.NewPlanner(w)
	site, identity := ecs.TypeOf[travel.Site](w), ecs.TypeOf[core.Identity](w)
	byID := map[town.ID]ecs.Entity{}
	for _, v := range t.Venues {
		byID[v.Building] = ecs.Entity{}
	}
	for i := range t.Buildings {
		if _, wanted := byID[t.Buildings[i].ID]; wanted {
			byID[t.Buildings[i].ID] = buildings[i]
		}
	}
	for _, v := range t.Venues {
		own := Venue{ID: v.ID, Pull: v.Pull, Kind: v.Kind, Source: v.Source}
		if v.Building != 0 {
			if own.Building = byID[v.Building]; !own.Building.IsNull() {
				name.Set(w, venue.Spawn(w, own, name), core.Name{Text: v.Name})
			}
			continue
		}
		e := venue.Spawn(w, own, name, site, identity)
		name.Set(w, e, core.Name{Text: v.Name})
		site.Set(w, e, planner.Join(w, v.At))
		identity.Set(w, e, core.Identity{ID: v.ID})
	}
}

// newClosing deletes the venues of a building along with it.
func newClosing(s *ecs.Setup) *ecs.Job {
	venue, deleted := ecs.Reads[Venue](s), ecs.TypeOf[core.Deleted](s)
	s.Require(core.Doomed(s, ecs.With[objects.Building]()))
	return s.Parallel(core.Live(s, ecs.All(venue)), func(c *ecs.Chunk) {
		for i, v := range venue.Column(c) {
			if deleted.Has(v.Building) {
				deleted.Add(c.Commands(), c.Entities()[i], core.Deleted{})
			}
		}
	})
}

// places is the handles that find where outings can go.
type places struct {
	venue     ecs.Read[Venue]
	site      ecs.Read[travel.Site]
	identity  ecs.Read[core.Identity]
	home      ecs.Read[citizens.Home]
	building  ecs.Read[objects.Building]
	facility  ecs.Read[core.Facility]
	workplace ecs.Read[work.Workplace]

	venues, homes, workplaces *ecs.Query
}

func newPlaces(s ecs.Scope) *places {
	p := &places{
		venue: ecs.Reads[Venue](s), site: ecs.Reads[travel.Site](s), identity: ecs.Reads[core.Identity](s), home: ecs.Reads[citizens.Home](s),
		building: ecs.Reads[objects.Building](s), facility: ecs.Reads[core.Facility](s), workplace: ecs.Reads[work.Workplace](s),
	}
	p.venues, p.homes = core.Live(s, ecs.All(p.venue)), core.Live(s, ecs.All(p.home, p.site, p.identity))
	p.workplaces = core.Live(s, ecs.All(p.facility, p.workplace, p.identity))
	return p
}

// eachVenue visits them all, with the entity that has the name. A workplace stands for a venue if its building's use suits, and either it
// was built by an edit or the town has no venue of that kind.
func (p *places) eachVenue(in ecs.Context, visit func(named ecs.Entity, v Venue)) {
	const pullPerJob, least = 30, 100
	var has [kinds]bool
	for c := range p.venues.Chunks(in) {
		for i, v := range p.venue.Column(c) {
			if kind(v.Kind) < toHome {
				has[v.Kind] = true
				visit(c.Entities()[i], v)
			}
		}
	}
	for c := range p.workplaces.Chunks(in) {
		ids, jobs := p.identity.Column(c), p.workplace.Column(c)
		for i, f := range p.facility.Column(c) {
			built := ids[i].ID.Kind() == town.KindBuilt
			if !built && has[toShop] && has[toLeisure] {
				continue
			}
			v := Venue{ID: ids[i].ID, Building: f.Building, Pull: max(least, pullPerJob*min(jobs[i].MaxWorkers, 1000)), Source: town.Assumed}
			switch b, _ := p.building.Lookup(in).Get(f.Building); {
			case (b.Use == town.UseCommercial || b.Use == town.UseMixed) && (built || !has[toShop]):
				v.Kind = town.Shop
			case b.Use == town.UsePublic && (built || !has[toLeisure]):
				v.Kind = town.Leisure
			default:
				continue
			}
			visit(c.Entities()[i], v)
		}
	}
}

// place returns where a venue's visitors go.
func (v *Venue) place(own ecs.Entity) ecs.Entity {
	if v.Building.IsNull() {
		return own
	}
	return v.Building
}

// fields returns the places of each kind of outing.
func (p *places) fields(in ecs.Context) *[kinds]gravity.Field {
	fields, sites := new([kinds]gravity.Field), p.site.Lookup(in)
	p.eachVenue(in, func(e ecs.Entity, v Venue) {
		if site, exists := sites.Get(v.place(e)); exists {
			fields[v.Kind].Add(gravity.Place{Entity: v.place(e), ID: v.ID, At: site.Point, Pull: v.Pull, Shut: !site.Reachable()})
		}
	})
	for c := range p.homes.Chunks(in) {
		sites, ids := p.site.Column(c), p.identity.Column(c)
		for i, h := range p.home.Column(c) {
			fields[toHome].Add(gravity.Place{
				Entity: c.Entities()[i], ID: ids[i].ID, At: sites[i].Point, Pull: h.Beds, Shut: h.Occupied == 0 || !sites[i].Reachable(),
			})
		}
	}
	for k := range fields {
		fields[k].Build()
	}
	return fields
}
