package survey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/borough/borough/internal/importer/allot"
	"github.com/borough/borough/town"
)

// tenant is a business that is mapped as a point in a building.
type tenant struct {
	*feature
	activity *activity
}

// tenantDistance is how far outside its building a business may be mapped.
const tenantDistance = 15 * metre

func (s *surveyor) findTenants() {
	for i := range s.features {
		f := &s.features[i]
		if !f.isPoint() || !s.inTown(f.at) || s.buildingOf(f) >= 0 {
			continue
		}
		t := activityOf(f.tags)
		if t == nil || t.floorPerJob == 0 || t == station {
			s.markBuilding(f, t)
			continue
		}
		// A school employs people as a school, and one that has closed employs nobody.
		if kind, _ := schoolKind(f.tags); kind != "" {
			if why := readTeaching(f.tags, kind).notSchool; why == "" || why == whyClosed {
				continue
			}
		}
		building := s.buildingAt(f.at)
		if building < 0 {
			building = s.buildingNear(f.at, tenantDistance, func(int32) bool { return true })
		}
		if building < 0 {
			s.makeBuilding(*f, smallSide, t)
			continue
		}
		s.sites[building].tenants = append(s.sites[building].tenants, len(s.tenants))
		s.tenants = append(s.tenants, tenant{f, t})
	}
}

// markBuilding gives an untyped building the activity of a point in it that is no business, if the point is plainly the
// building: an alpine hut or a castle, but not a transformer in the cellar or a station underground.
func (s *surveyor) markBuilding(f *feature, t *activity) {
	former := formerActivity(f.tags)
	if t == nil && former == nil && f.tags.Get("name") == "" {
		return
	}
	i := s.buildingAt(f.at)
	if i < 0 || s.sites[i].activity != nil {
		return
	}
	b := &s.town.Buildings[i]
	sameName := b.Name != "" && b.Name == f.name()
	below := f.tags.Get("station") == "subway" || f.tags.Get("location") == "underground" ||
		f.tags.Get("parking") == "underground" || strings.HasPrefix(cmp.Or(f.tags.Get("layer"), f.tags.Get("level")), "-")
	switch {
	case below:
	case t == nil && former != nil:
		if sameName || former.fillsBuilding() || former == worship {
			s.sites[i].activity = unused
		}
	case t == nil:
		// A value that is not known counts if the point has the building's name, or names a vast one that has none.
		if sameName || (b.Name == "" && b.Area > s.Rules.LargestHome && b.Levels < 3) {
			s.sites[i].activity = purposeOf(f.tags, true)
		}
	case sameName || t != unused || f.tags.Get("parking") == "multi-storey" ||
		(b.Levels < 2 && b.Area < tallFootprint && f.tags.Get("amenity") == "" && !disused(f.tags)):
		s.sites[i].activity = t
	}
}

// employer is a workplace before it is sized. jobRoom is how many jobs its floor area would hold, in hundredths.
type employer struct {
	town.Workplace
	jobRoom int64
}

// mostCrowding is how many times the usual number of jobs a floor can believably hold.
const mostCrowding = 3

func (s *surveyor) newEmployer(f town.Facility, t *activity, floor int64) employer {
	usual := floor * 100 / t.floorPerJob
	jobRoom := max(usual*s.jobDensity(f.Building, t)/100, 1)
	// Larger employers have more specialists. The steps are at 8, 40 and 200 jobs, and tall buildings go one higher.
	level := uint8(1)
	for step := int64(800); jobRoom >= step && level < 4; step *= 5 {
		level++
	}
	if s.town.Buildings[f.Building].Levels >= 5 {
		level++
	}
	f.Room = int32(min(max(usual, jobRoom)*mostCrowding/100+mostCrowding, MaxCitizens))
	complexity := t.complexities[uint64(f.ID)%uint64(len(t.complexities))]
	return employer{town.Workplace{Facility: f, Complexity: complexity, Level: level}, jobRoom}
}

// employers returns a workplace for each tenant, and for each building that has working floor left over or is
// assumed to have some.
func (s *surveyor) employers() []employer {
	var employers []employer
	for i := range s.sites {
		site, b := &s.sites[i], &s.town.Buildings[i]
		floor := floorArea(b)
		switch t := site.activity; {
		case t.hasHomes():
			floor = s.shopFloor(int32(i))
		case t == resort || t == pastime || t == hall || t == worship || t == station:
			floor = min(floor, 2*int64(b.Area)) // their height is that of halls and towers, not of floors
		}
		each := min(int64(s.Rules.TenantFloor), floor/int64(max(len(site.tenants), 1)))
		// A sole tenant with the same activity as the building gets the whole floor area.
		if len(site.tenants) == 1 && s.tenants[site.tenants[0]].activity == site.activity {
			each = floor
		}
		for _, n := range site.tenants {
			t := s.tenants[n]
			employers = append(employers, s.newEmployer(town.Facility{ID: t.id, Name: t.name(), Building: int32(i)}, t.activity, each))
			floor -= each
		}
		if site.activity.floorPerJob > 0 && floor >= int64(s.Rules.SmallestHome) {
			employers = append(employers, s.newEmployer(town.Facility{ID: b.ID, Name: b.Name, Building: int32(i)}, site.activity, floor))
		} else if floor = s.centralOffices(int32(i)) - each*int64(len(site.tenants)); floor >= int64(s.Rules.SmallestHome) {
			b.Use = town.UseMixed
			employers = append(employers, s.newEmployer(town.Facility{ID: b.ID, Name: b.Name, Building: int32(i), Source: town.Assumed}, business, floor))
		}
	}
	return employers
}

// assumeEmployers adds ground-floor businesses to the largest homes, until there is room for the given jobs.
func (s *surveyor) assumeEmployers(employers []employer, jobs int64) []employer {
	lacking := jobs * 100
	for _, p := range employers {
		lacking -= p.jobRoom
	}
	if lacking <= 0 {
		return employers
	}
	homes := slices.DeleteFunc(s.allBuildings(), func(i int32) bool {
		return s.town.Buildings[i].Use != town.UseResidential
	})
	slices.SortStableFunc(homes, func(a, b int32) int { return cmp.Compare(s.sites[b].homeFloor, s.sites[a].homeFloor) })
	for n, i := range homes {
		if lacking <= 0 {
			break
		}
		b := &s.town.Buildings[i]
		b.Use = town.UseMixed
		t := [...]*activity{shop, office, workshop, restaurant}[n%4]
		p := s.newEmployer(town.Facility{ID: b.ID, Name: b.Name, Building: i, Source: town.Assumed}, t, s.shopFloor(i))
		employers, lacking = append(employers, p), lacking-p.jobRoom
	}
	return employers
}

func (s *surveyor) addWorkplaces() {
	t := &s.town
	s.centrality = s.findCentrality()
	jobs := (int64(t.Population())*int64(s.Rules.JobsPerResident) + 50) / 100
	for _, school := range t.Schools {
		w := allot.SchoolWorkplace(school, s.Rules)
		t.Workplaces, jobs = append(t.Workplaces, w), jobs-int64(w.Capacity)
	}
	weights := make([]int64, len(t.Workplaces))
	// The map's workplaces may hold twice what their floors suggest, before others are assumed.
	employers := s.assumeEmployers(s.employers(), (jobs+1)/2)
	// Every workplace needs at least one job, so a small population keeps only the largest.
	if open := max(jobs+1, 0) / 2; int64(len(employers)) > open {
		slices.SortStableFunc(employers, func(a, b employer) int { return cmp.Compare(b.jobRoom, a.jobRoom) })
		employers = employers[:open]
	}
	for _, p := range employers {
		t.Workplaces, weights = append(t.Workplaces, p.Workplace), append(weights, p.jobRoom)
	}
	allot.Jobs(t, weights, s.Rules)
}
