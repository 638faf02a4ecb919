package survey

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/allot"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// schoolWalk is how far a young child walks to school.
const schoolWalk = 1200 * metre

func (s *surveyor) openSchools() {
	s.guessSchoolLevels()
	for _, c := range s.campuses {
		school := town.School{Level: c.level, Facility: town.Facility{ID: c.parts[0].id, Name: c.name, Building: c.building}}
		for _, p := range c.parts {
			school.Capacity = cmp.Or(school.Capacity, capacityOf(p.tags, "capacity", "capacity:students", "capacity:pupils"))
			if p.id != school.ID {
				school.Aliases = append(school.Aliases, p.id)
			}
		}
		slices.Sort(school.Aliases)
		s.addSchool(school, c.basis)
	}
	s.assumeSchools()
	s.sizeSchools()
	for i, school := range s.town.Schools {
		s.report.Schools[i].Capacity = school.Capacity
	}
}

func (s *surveyor) addSchool(school town.School, basis Basis) {
	entry := SchoolEntry{
		Entry: s.entry(school.Facility), Level: school.Level, LevelBy: basis,
	}
	for _, id := range school.Aliases {
		entry.Merged = append(entry.Merged, id.String())
	}
	s.town.Schools, s.report.Schools = append(s.town.Schools, school), append(s.report.Schools, entry)
}

// sizeSchools gives seats by catchment. Schools of a level that are a few streets apart draw on the same families, so
// they pool their seats: a straight line between them would leave one of them with a single class.
func (s *surveyor) sizeSchools() {
	const fewStreets = 600 * metre
	schools := s.town.Schools
	pooled := make([]bool, len(schools))
	for i := range schools {
		pooled[i] = schools[i].Capacity > 0
	}
	allot.Schools(&s.town, s.Rules)
	at := func(i int) town.Point { return s.town.Buildings[schools[i].Building].Centre }
	index := geom.NewIndex(len(schools), func(i int) geom.Box { return geom.At(at(i)) })
	for i := range schools {
		if pooled[i] {
			continue
		}
		var pool []int
		var seats int64
		for j := range index.In(geom.At(at(i)).Grow(fewStreets)) {
			if !pooled[j] && schools[j].Level == schools[i].Level {
				pool, pooled[j], seats = append(pool, j), true, seats+int64(schools[j].Capacity)
			}
		}
		for n, share := range allot.Apportion(seats, make([]int64, len(pool))) {
			schools[pool[n]].Capacity = int32(share)
		}
	}
}

// guessSchoolLevels takes a school of unknown level for an elementary one, as most are. While the town is short of
// secondary schools, though, the largest that leave another elementary school within a walk are taken for those.
func (s *surveyor) guessSchoolLevels() {
	const nextDoor = 300 * metre
	var unknown []*campus
	short := (s.town.Population() + int(s.Rules.ResidentsPerSecondary)/2) / int(max(s.Rules.ResidentsPerSecondary, 1))
	for _, c := range s.campuses {
		if c.level == 0 {
			c.level, unknown = elementary, append(unknown, c)
		} else if c.level == secondary {
			short--
		}
	}
	at := func(c *campus) town.Point { return s.town.Buildings[c.building].Centre }
	index := geom.NewIndex(len(s.campuses), func(i int) geom.Box { return geom.At(at(s.campuses[i])) })
	hasNear := func(c *campus, distance int32, known bool) bool {
		for i := range index.In(geom.At(at(c)).Grow(distance)) {
			if o := s.campuses[i]; o != c && o.level == elementary && (!known || o.basis != ByGuess) {
				return true
			}
		}
		return false
	}
	slices.SortStableFunc(unknown, func(a, b *campus) int { return cmp.Compare(b.floor, a.floor) })
	for _, c := range unknown {
		if short > 0 && hasNear(c, schoolWalk, false) {
			c.level, short = secondary, short-1
		} else if hasNear(c, nextDoor, true) {
			c.level = secondary // two elementary schools are seldom neighbours
		}
	}
}

// assumeSchools adds an elementary school to each sizeable district that has none in it or within a walk of its
// centre. A town with none at all gets one whatever its size.
func (s *surveyor) assumeSchools() {
	t := &s.town
	served, residents := make([]bool, len(t.Districts)), s.districtResidents()
	var sites []town.Point
	for _, school := range t.Schools {
		if b := &t.Buildings[school.Building]; school.Level == elementary {
			served[b.District], sites = true, append(sites, b.Centre)
		}
	}
	order := make([]int, len(t.Districts))
	for d := range order {
		order[d] = d
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(residents[b], residents[a]) })
	var number int64
	for _, d := range order {
		district := t.Districts[d]
		if served[d] || (len(sites) > 0 && residents[d] < int64(s.Rules.SchoolSettlement)) ||
			slices.ContainsFunc(sites, func(p town.Point) bool { return geom.Distance2(p, district.Centre) < square(schoolWalk) }) {
			continue
		}
		number++
		f := town.Facility{
			ID: town.NewID(town.KindSchool, number), Name: district.Name + " elementary school", Source: town.Assumed,
		}
		f.Building = s.makeBuilding(feature{id: town.NewID(town.KindBuilding, number), at: district.Centre}, largeSide, schooling)
		t.Buildings[f.Building].District = int32(d)
		sites = append(sites, district.Centre)
		s.addSchool(town.School{Facility: f, Level: elementary}, ByGuess)
	}
}

func (s *surveyor) districtResidents() []int64 {
	residents := make([]int64, len(s.town.Districts))
	for i := range s.town.Buildings {
		residents[s.town.Buildings[i].District] += int64(s.town.Buildings[i].Residents)
	}
	return residents
}
