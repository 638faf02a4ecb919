package work

import (
	"fmt"
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/census"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// fitting works out, before anyone is hired, how many commute to each workplace and from each zone of a census.
type fitting struct {
	world  *ecs.World
	env    core.Env
	rules  *core.WorkRules
	reader census.Reader
	census *census.Census

	// places are the workplaces that someone can get to, and inZone has indexes into them.
	places []place
	inZone [][]int32
	// wanting counts, for each zone, the residents who want a job at each participation from 0 to 100.
	wanting [][101]int32
}

type place struct {
	entity ecs.Entity
	Workplace
	// estimated says that its size is the importer's guess, and fromGates that commuters can get there.
	estimated, fromGates bool
}

// fit gives a new city the quotas that meet its census, if that says anything of work or of who is old enough for it.
func fit(w *ecs.World, t *town.Town, buildings []ecs.Entity) {
	f := &fitting{world: w, env: core.NewEnv(w), reader: census.NewReader(w)}
	f.rules, f.census = &f.env.Rules(w).Work, f.reader.Get(w)
	if f.census == nil || !slices.ContainsFunc(f.census.Areas, func(a census.Area) bool {
		return slices.ContainsFunc(a.Figures, func(g town.Figure) bool { return isOfWork(g) || g.Measure == town.Aged })
	}) {
		return
	}
	f.findPlaces(t, buildings)
	f.countResidents()
	f.store(f.bestBalance())
}

func isOfWork(f town.Figure) bool {
	return f.Measure == town.Jobs || f.Measure == town.CommutersIn || f.Measure == town.CommutersOut
}

func (f *fitting) findPlaces(t *town.Town, buildings []ecs.Entity) {
	w := f.world
	workplace, site, facility := ecs.Reads[Workplace](w), ecs.Reads[travel.Site](w), ecs.Reads[core.Facility](w)
	entities := make(map[town.ID]ecs.Entity, len(t.Workplaces))
	for _, e := range core.Live(w, ecs.All(workplace, site, facility)).AppendEntities(w, nil) {
		entities[f.env.ID(w, e)] = e
	}
	schools := map[town.ID]bool{}
	for i := range t.Schools {
		schools[t.Schools[i].ID] = true
	}
	network := ecs.ReadsSingleton[roads.Prepared](w).Get(w).Network
	fromGates := f.gateTest(&t.Roads, network)
	var homes []roads.Door
	for i, e := range buildings {
		if at, _ := site.Lookup(w).Get(e); t.Buildings[i].Residents > 0 && at.Reachable() {
			homes = append(homes, network.Door(roads.Site(at)))
		}
	}
	longestWalk := int64(f.env.Rules(w).Travel.LongestWalk) * 100
	// fromHomes moves the door that it finds to the front, as the next workplace is likely on the same island.
	fromHomes := func(to roads.Door) bool {
		i := slices.IndexFunc(homes, func(from roads.Door) bool { return network.MayJoin(from, to, longestWalk) })
		if i > 0 {
			homes[0], homes[i] = homes[i], homes[0]
		}
		return i >= 0
	}
	f.inZone = make([][]int32, len(f.census.Zones))
	for i := range t.Workplaces {
		given := &t.Workplaces[i]
		p := place{entity: entities[given.ID], estimated: given.Estimated && !schools[given.ID]}
		at, _ := site.Lookup(w).Get(p.entity)
		if !at.Reachable() {
			continue
		}
		if p.fromGates = fromGates(at); !p.fromGates && !fromHomes(network.Door(roads.Site(at))) {
			continue
		}
		p.Workplace, _ = workplace.Lookup(w).Get(p.entity)
		in, _ := facility.Lookup(w).Get(p.entity)
		zone, _ := f.reader.ZoneOf(w, in.Building)
		f.inZone[zone], f.places = append(f.inZone[zone], int32(len(f.places))), append(f.places, p)
	}
}

// gateTest returns a test of whether commuters can drive to a site and back. Islands ignore forbidden turns and roads that are closed to
// through traffic, so on a map that has any it also plans the trip.
func (f *fitting) gateTest(given *town.Roads, network *roads.Network) func(travel.Site) bool {
	var gates []roads.Door
	for _, gate := range network.Gates {
		gates = append(gates, network.Door(roads.SiteOf(gate)))
	}
	restricted := len(given.Restrictions) > 0 || slices.ContainsFunc(given.Links, func(l town.Link) bool { return l.Flags&town.LocalDrive != 0 })
	planner := travel.NewPlanner(f.world)
	return func(at travel.Site) bool {
		if joined := gates == nil || slices.ContainsFunc(gates, network.Door(roads.Site(at)).JoinsByCar); !joined || !restricted {
			return joined
		}
		for from := range town.ID(f.rules.Tries) {
			if _, ok := planner.PlanOutside(f.world, at, travel.Adult, from); ok {
				return true
			}
		}
		return false
	}
}

func (f *fitting) countResidents() {
	w := f.world
	citizen, resident, identity := ecs.Reads[citizens.Citizen](w), ecs.Reads[citizens.Resident](w), ecs.Reads[core.Identity](w)
	sites, dice := ecs.Reads[travel.Site](w).Lookup(w), f.env.Dice(w)
	f.wanting = make([][101]int32, len(f.census.Zones))
	for c := range core.Live(w, ecs.All(citizen, resident, identity)).Chunks(w) {
		homes, ids := resident.Column(c), identity.Column(c)
		for i, person := range citizen.Column(c) {
			if !mayWork(person, core.Now(w), f.rules) {
				continue
			}
			if site, _ := sites.Get(homes[i].Home); site.Reachable() {
				zone, _ := f.reader.ZoneOf(w, homes[i].Home)
				f.wanting[zone][reluctance(ids[i].ID, dice)+1]++
			}
		}
	}
	for z := range f.wanting {
		for p := range 100 {
			f.wanting[z][p+1] += f.wanting[z][p]
		}
	}
}

// figures returns those of one measure. Their members are zones for commuters out, and otherwise places.
func (f *fitting) figures(m town.Measure) (all []figure) {
	for i := range f.census.Areas {
		a := &f.census.Areas[i]
		target, given := a.Target(m)
		if !given {
			continue
		}
		members := a.Zones
		if m != town.CommutersOut {
			members = nil
			for _, z := range a.Zones {
				members = append(members, f.inZone[z]...)
			}
		}
		all = append(all, figure{members, int64(target)})
	}
	return all
}

func percent(part, whole int64) int32 { return int32((part*100 + whole/2) / max(whole, 1)) }

func (f *fitting) store(b *balance) {
	w := f.world
	quotas, workplace, free := ecs.TypeOf[quota](w), ecs.TypeOf[Workplace](w), ecs.TypeOf[FreeWorkplaces](w)
	for i, p := range f.places {
		p.MaxWorkers = int32(b.jobs.have[i])
		workplace.Set(w, p.entity, p.Workplace)
		free.Set(w, p.entity, NewFreeWorkplaces(p.Slots()))
		quotas.Add(w, p.entity, quota{int32(b.in.have[i]), p.MaxWorkers, b.jobs.given[i], b.in.given[i]})
	}
	result := fitted{
		Participation: standIn{f.rules.Participation, b.participation},
		CommuteIn:     standIn{f.rules.CommuteIn, percent(sumOf(b.in.have, b.everyPlace), sumOf(b.jobs.have, b.everyPlace))},
		CommuteOut:    standIn{f.rules.CommuteOut, percent(sumOf(b.out.have, b.everyZone), b.labourForce)},
		LongestTrip:   f.rules.LongestTrip, Uncounted: int32(max(b.spare(), 0)), Notes: f.notes(b),
	}
	// Zones that lie in the same areas with a figure for commuters out form a group.
	groups := map[string]int32{}
	for z, zone := range f.census.Zones {
		key := fmt.Sprint(slices.DeleteFunc(slices.Clone(zone.Areas), func(a int32) bool {
			_, given := f.census.Areas[a].Target(town.CommutersOut)
			return !given
		}))
		if _, known := groups[key]; !known {
			groups[key], result.Groups = int32(len(result.Groups)), append(result.Groups, group{Counted: b.out.given[z]})
		}
		g := &result.Groups[groups[key]]
		g.LabourForce, g.CommutersOut = g.LabourForce+f.wanting[z][b.participation], g.CommutersOut+int32(b.out.have[z])
		result.OfZone = append(result.OfZone, groups[key])
	}
	if len(result.Groups) == 1 {
		result.OfZone = nil
	}
	ecs.SingletonOf[fitted](w).Set(w, result)
}
