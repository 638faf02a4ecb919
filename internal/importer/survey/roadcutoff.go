package survey

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// cutDoor is a building that cars cannot reach from the main network.
type cutDoor struct {
	building  int32
	car, walk routing.Spot
	onFoot    bool
	by        Cause
}

// usualReach is the default of the rule road_reach, which belongs to a city and not to a town.
const usualReach = kilometre

// reportRoads needs the finished town. It also adds the gates and links by which people who are cut off get out on the ground.
func (s *surveyor) reportRoads(x *islands) {
	roads, r := &s.town.Roads, &s.report.Roads
	ferries := map[town.ID]bool{}
	for _, crossing := range roads.Ferries {
		ferries[roads.Links[crossing.Link].Way] = true
	}
	r.Ferries, r.Signals, r.Restrictions = len(ferries), len(roads.Signals), len(roads.Restrictions)
	if x.home() < 0 {
		return
	}
	doors := routing.NewDoors(roads, x.water, usualReach)
	cut := x.findCutDoors(doors)
	x.findCauses(doors, cut)
	r.CutOff = x.listCutOff(cut)
	x.addGates(doors, cut)
	x.addWalkIns(doors, cut)
}

// findCutDoors returns the homes and facilities that cars cannot reach.
func (x *islands) findCutDoors(doors routing.Doors) (cut []cutDoor) {
	t := &x.town
	used := make([]bool, len(t.Buildings))
	for i := range t.Buildings {
		used[i] = t.Buildings[i].Residents > 0
	}
	x.eachFacility(func(f *town.Facility, _ func(*CutOff) *[]string) { used[f.Building] = true })

	cars := make([]routing.Spot, len(used))
	join := func(first, end int) {
		for i := first; i < end; i++ {
			if used[i] {
				cars[i] = doors.Join(routing.Car, t.Buildings[i].Centre)
			}
		}
	}
	x.inParallel(func() { join(0, len(used)/2) }, func() { join(len(used)/2, len(used)) })

	x.findCarCauses()
	// Walkers may have several networks where cars have one, as on two banks that only a motorway joins.
	walks := &x.by[routing.Foot]
	served := make([]bool, len(walks.of))
	for j, part := range walks.of {
		served[part] = served[part] || part == walks.main || x.by[routing.Car].of[j] == x.by[routing.Car].main
	}
	for i, car := range cars {
		if !used[i] || car.Link >= 0 && x.by[routing.Car].of[t.Roads.Links[car.Link].From] == x.by[routing.Car].main {
			continue
		}
		walk := doors.Join(routing.Foot, t.Buildings[i].Centre)
		onFoot := walk.Link >= 0 && served[walks.of[t.Roads.Links[walk.Link].From]]
		if !onFoot || car.Link != routing.OpenGround {
			cut = append(cut, cutDoor{building: int32(i), car: car, walk: walk, onFoot: onFoot})
		}
	}
	return cut
}

func (x *islands) listCutOff(cut []cutDoor) (list []CutOff) {
	type kind struct {
		district string
		by       Cause
		onFoot   bool
	}
	entries, entryOf := map[kind]int{}, map[int32]int{}
	for _, d := range cut {
		b := &x.town.Buildings[d.building]
		if isStandIn(b) {
			continue
		}
		key := kind{x.town.Districts[b.District].Name, d.by, d.onFoot}
		if _, known := entries[key]; !known {
			entries[key], list = len(list), append(list, CutOff{District: key.district, By: d.by, OnFoot: d.onFoot})
		}
		if entryOf[d.building] = entries[key]; b.Residents > 0 {
			e := &list[entries[key]]
			e.Residents, e.Homes = e.Residents+int(b.Residents), append(e.Homes, b.ID.String())
		}
	}
	x.eachFacility(func(f *town.Facility, ids func(*CutOff) *[]string) {
		if entry, ok := entryOf[f.Building]; ok {
			*ids(&list[entry]) = append(*ids(&list[entry]), f.ID.String())
		}
	})
	slices.SortStableFunc(list, func(a, b CutOff) int { return cmp.Compare(b.Residents, a.Residents) })
	return list
}

func (x *islands) eachFacility(visit func(f *town.Facility, ids func(*CutOff) *[]string)) {
	for i := range x.town.Schools {
		visit(&x.town.Schools[i].Facility, func(c *CutOff) *[]string { return &c.Schools })
	}
	for i := range x.town.Workplaces {
		visit(&x.town.Workplaces[i].Facility, func(c *CutOff) *[]string { return &c.Workplaces })
	}
	for i := range x.town.Shelters {
		visit(&x.town.Shelters[i].Facility, func(c *CutOff) *[]string { return &c.Shelters })
	}
}

func (x *islands) findCarCauses() {
	of := x.by[routing.Car].of
	x.carCauses = map[int32]Cause{}
	// On the ground, every main road leads to the others.
	for _, l := range x.town.Roads.Links {
		if l.Class >= town.MainRoad && l.Access&bothWays == bothWays {
			x.carCauses[of[l.From]] = ByEdge
		}
	}
	for _, pair := range x.gaps.barriers {
		if of[pair[0]] != of[pair[1]] {
			x.carCauses[of[pair[0]]], x.carCauses[of[pair[1]]] = ByBarrier, ByBarrier
		}
	}
	for _, j := range x.gaps.edge {
		x.carCauses[of[j]] = ByEdge
	}
}

// findCauses blames water wherever it is all that keeps a driver from parking on the main network and walking in.
func (x *islands) findCauses(doors routing.Doors, cut []cutDoor) {
	links, wet := x.town.Roads.Links, map[int32]bool{}
	network := func(d *cutDoor) int32 { return x.by[routing.Car].of[links[d.car.Link].From] }
	for i := range cut {
		d, door := &cut[i], x.town.Buildings[cut[i].building].Centre
		d.by = x.cause(door, d.car, d.walk)
		stray := d.car.Link < 0 || links[d.car.Link].Flags&town.StrayDrive != 0
		if d.onFoot && d.by != ByEdge && d.by != ByBarrier && stray && doors.HasRoadNear(routing.Car, door) {
			if d.by = ByWater; d.car.Link >= 0 {
				wet[network(d)] = true
			}
		}
	}
	for i := range cut {
		if d := &cut[i]; d.car.Link >= 0 && wet[network(d)] {
			d.by = ByWater
		}
	}
}

// cause looks at the road that a door joins by car, or failing that on foot.
func (x *islands) cause(door town.Point, car, walk routing.Spot) Cause {
	home, link := x.home(), car.Link
	if link < 0 {
		link = walk.Link
	}
	atEdge := false
	if link >= 0 {
		j := x.town.Roads.Links[link].From
		atEdge = x.atEdge[x.land.find(j)] && x.land.find(j) != x.land.find(home)
		switch {
		case x.land.find(j) == x.land.find(home) && car.Link < 0:
			return ByNoRoad
		case x.land.find(j) == x.land.find(home):
			return cmp.Or(x.carCauses[x.by[routing.Car].of[j]], ByAccess)
		case x.unbarred.find(j) == x.unbarred.find(home):
			return ByBarrier
		case x.opened.find(j) == x.opened.find(home):
			return ByAccess
		}
	}
	switch at, ok := x.nearestMain(door, 4*MaxReachKm*kilometre); {
	case atEdge:
		return ByEdge
	case ok && x.isWet(door, at):
		return ByWater
	}
	return ByNoRoad
}

// addGates lets the people of a network that runs off the map leave by it, as they do on the ground.
func (x *islands) addGates(doors routing.Doors, cut []cutDoor) {
	roads, of, served := &x.town.Roads, x.by[routing.Car].of, map[int32]bool{}
	for _, d := range cut {
		if d.car.Link >= 0 && d.by != ByBarrier && d.by != ByAccess {
			served[of[roads.Links[d.car.Link].From]] = true
		}
	}
	for _, j := range x.gaps.edge {
		if !served[of[j]] {
			continue
		}
		if s := doors.Join(routing.Car, roads.Junctions[j]); s.Link >= 0 && of[roads.Links[s.Link].From] == of[j] && !slices.Contains(roads.Gates, j) {
			roads.Gates, served[of[j]] = append(roads.Gates, j), false
		}
	}
	slices.Sort(roads.Gates)
}
