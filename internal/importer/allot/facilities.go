package allot

import (
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// SeatsPerThousand returns the seats that 1,000 residents need at a school level from 1 to 4.
func SeatsPerThousand(rules town.Rules, level uint8) int64 {
	return int64([...]int32{
		rules.ElementarySeats, rules.SecondarySeats, rules.CollegeSeats, rules.UniversitySeats,
	}[level-1])
}

// Schools gives each school without a capacity the seats for its catchment: the residents to whom it is the nearest
// school of its level, in a straight line. Schools of one level in one building share a catchment.
// Where the town's census gives ages, the seats follow them as in [SeatsNeeded].
func Schools(t *town.Town, rules town.Rules) {
	cohorts := findCohorts(t)
	for level := uint8(1); level <= 4; level++ {
		var sites []town.Point
		schoolsAt := map[town.Point][]*town.Facility{}
		for i := range t.Schools {
			if s := &t.Schools[i]; s.Level == level {
				at := t.Buildings[s.Building].Centre
				if schoolsAt[at] == nil {
					sites = append(sites, at)
				}
				schoolsAt[at] = append(schoolsAt[at], &s.Facility)
			}
		}
		for i, people := range catchments(t.Buildings, sites, func(i int) int64 { return cohorts.weigh(t, i, level) }) {
			seats := ceilDiv(people*SeatsPerThousand(rules, level), 1000*usual)
			fill(schoolsAt[sites[i]], nil, seats, rules.SmallestSchool)
		}
	}
}

// PooledSchools is [Schools] for real places, where schools of one level often stand within a few streets. Those share
// their seats by their weights (one per school, or nil for equal ones), because a straight line between them could
// leave one with a single class.
func PooledSchools(t *town.Town, weights []int64, rules town.Rules) {
	unsized := make([]bool, len(t.Schools))
	sites := make([]town.Point, len(t.Schools))
	for i, s := range t.Schools {
		unsized[i], sites[i] = s.Capacity <= 0, t.Buildings[s.Building].Centre
	}
	Schools(t, rules)
	index := geom.IndexPoints(sites)
	for i, first := range t.Schools {
		if !unsized[i] {
			continue
		}
		var pool []*town.Facility
		var shares []int64
		var seats int64
		for k := range index.In(geom.At(sites[i]).Grow(rules.SchoolPoolDistance * 100)) {
			if s := &t.Schools[k]; unsized[k] && s.Level == first.Level {
				pool, seats = append(pool, &s.Facility), seats+int64(s.Capacity)
				unsized[k], s.Capacity = false, 0
				if weights != nil {
					shares = append(shares, weights[k])
				}
			}
		}
		fill(pool, shares, seats, int32(min(int64(rules.SmallestSchool), seats/int64(len(pool)))))
	}
}

// Catchments returns, for each site, the number of residents to whom it is the nearest.
func Catchments(buildings []town.Building, sites []town.Point) []int64 {
	return catchments(buildings, sites, func(i int) int64 { return int64(buildings[i].Residents) })
}

func catchments(buildings []town.Building, sites []town.Point, weigh func(building int) int64) []int64 {
	if len(sites) == 0 {
		return nil
	}
	index := geom.IndexPoints(sites)
	residents := make([]int64, len(sites))
	for i := range buildings {
		if b := &buildings[i]; b.Residents > 0 {
			residents[index.Nearest(b.Centre, nil)] += weigh(i)
		}
	}
	return residents
}

// leastStaff is a teacher and a substitute.
const leastStaff = 2

// Staff returns the jobs at a school with so many seats: teachers and everyone else.
func Staff(seats int32, rules town.Rules) int32 {
	return leastStaff + seats/max(1, rules.SeatsPerStaff)
}

// SchoolWorkplace returns the workplace that a school is too. It has the school's id, and is sized by [Staff].
func SchoolWorkplace(s town.School, rules town.Rules) town.Workplace {
	w := town.Workplace{Facility: s.Facility, Complexity: 2, Level: s.Level}
	w.Capacity, w.Room = Staff(s.Capacity, rules), 0
	return w
}

// Jobs sizes the workplaces without a capacity by their weights (one per workplace, or nil for equal ones), so that the
// town has the jobs that the rules ask for. Each gets at least one job, even if that makes too many.
func Jobs(t *town.Town, weights []int64, rules town.Rules) {
	facilities := make([]*town.Facility, len(t.Workplaces))
	for i := range t.Workplaces {
		facilities[i] = &t.Workplaces[i].Facility
	}
	fill(facilities, weights, (int64(t.Population())*int64(rules.JobsPerResident)+50)/100, 1)
}

// SmallestShelter is the fewest places that a shelter is given.
const SmallestShelter = 10

// Shelters sizes the shelters without a capacity by their weights (one per shelter, or nil for equal ones), so that
// the town has the places that the rules ask for. It then gives [Buses] to every shelter that has none.
func Shelters(t *town.Town, weights []int64, rules town.Rules) {
	facilities := make([]*town.Facility, len(t.Shelters))
	for i := range t.Shelters {
		facilities[i] = &t.Shelters[i].Facility
	}
	fill(facilities, weights, Places(t, rules), SmallestShelter)
	for i := range t.Shelters {
		if s := &t.Shelters[i]; s.Buses == 0 {
			s.Buses = Buses(s.Capacity, rules)
		}
	}
}

// SheltersByCatchment is [Shelters], weighted by the residents to whom each is the nearest. Shelters in one building
// share them.
func SheltersByCatchment(t *town.Town, rules town.Rules) {
	sites := make([]town.Point, len(t.Shelters))
	sharing, residents := map[town.Point]int64{}, map[town.Point]int64{}
	for i, s := range t.Shelters {
		sites[i] = t.Buildings[s.Building].Centre
		sharing[sites[i]]++
	}
	weights := Catchments(t.Buildings, sites)
	for i, at := range sites {
		residents[at] += weights[i] // all of them count for the first
		weights[i] = residents[at] / sharing[at]
	}
	Shelters(t, weights, rules)
}

// Places returns the shelter places that the rules ask for.
func Places(t *town.Town, rules town.Rules) int64 {
	return ceilDiv(int64(t.Population())*int64(rules.ShelterPlaces), 100)
}

// Buses returns the buses of a shelter with so many places.
func Buses(places int32, rules town.Rules) int32 {
	return max(places/max(rules.ShelterPlacesPerBus, 1), 1)
}

// fill gives each facility without a capacity the minimum, plus its weighted share of what is still needed to reach
// total.
func fill(facilities []*town.Facility, weights []int64, total int64, least int32) {
	var unsized []*town.Facility
	var unsizedWeights []int64
	for i, f := range facilities {
		if f.Capacity <= 0 {
			f.Capacity, f.Estimated = least, true
			weight := int64(1)
			if weights != nil {
				weight = weights[i]
			}
			unsized, unsizedWeights = append(unsized, f), append(unsizedWeights, weight)
		}
		total -= int64(f.Capacity)
	}
	for i, share := range Apportion(total, unsizedWeights) {
		unsized[i].Capacity += int32(share)
	}
}
