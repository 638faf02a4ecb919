package allot

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// Need is seats or places that no facility nearby has room for. It is no more than one new facility can hold.
type Need struct {
	// Home is the index of a building among the people in need, and Near is its position.
	Home     int32
	Near     town.Point
	Capacity int32
	// Level is a school's.
	Level uint8
}

// Total returns the capacity of all the needs.
func Total(needs []Need) (capacity int64) {
	for _, need := range needs {
		capacity += int64(need.Capacity)
	}
	return capacity
}

// The building of a facility that is assumed is a square with this side, in centimetres, and so many levels.
const (
	AssumedSide   = 40 * 100
	AssumedLevels = 3
)

// LargestSchool returns the most seats that are estimated for a school of a level.
func LargestSchool(rules town.Rules, level uint8) int32 {
	return max(rules.LargestSchool, rules.SmallestSchool, 1) * int32(min(level, 2))
}

// FewestRoom is three classes. Any school has room for so many, and nothing is assumed for fewer.
func FewestRoom(rules town.Rules) int32 { return 3 * rules.SmallestSchool }

// ShelterRoom returns the places that the lowest two floors of a building hold.
func ShelterRoom(b *town.Building, rules town.Rules) int32 {
	room := int64(b.Area) * int64(min(b.Levels, 2)) / int64(max(rules.ShelterFloorPerPlace, 1))
	return int32(min(max(room, SmallestShelter), math.MaxInt32))
}

// AssumedSchool returns an elementary or secondary school that a map lacks, without its building or seats.
func AssumedSchool(t *town.Town, id town.ID, level uint8, district int32, rules town.Rules) town.School {
	name := t.Districts[district].Name + [...]string{" elementary school", " secondary school"}[level-1]
	namesakes := 0
	for i := range t.Schools {
		if s := &t.Schools[i]; s.Source == town.Assumed && s.Level == level && t.Buildings[s.Building].District == district {
			namesakes++
		}
	}
	if namesakes > 0 {
		name = fmt.Sprintf("%s %d", name, namesakes+1)
	}
	return town.School{Level: level, Facility: town.Facility{
		ID: id, Name: name, Source: town.Assumed, Room: LargestSchool(rules, level) * 3 / 4,
	}}
}

// FitSchools holds estimated seats to each school's Room. The rest go to schools of that level within reach, and what
// is still left is returned. Students for whom a college or university has no room study elsewhere.
func FitSchools(t *town.Town, rules town.Rules) (needs []Need) {
	for level := uint8(1); level <= 4; level++ {
		var schools []*town.Facility
		for i := range t.Schools {
			if t.Schools[i].Level == level {
				schools = append(schools, &t.Schools[i].Facility)
			}
		}
		// A young child goes twice a walk at most, and an older one takes a bus.
		reach := int64(rules.SchoolWalk) * 100 * 2 * int64(level) * int64(level)
		f := newFitting(t, schools, reach)
		if f.spread(); level <= 2 {
			for _, need := range f.needs(LargestSchool(rules, level)*3/4, FewestRoom(rules)) {
				need.Level = level
				needs = append(needs, need)
			}
		}
	}
	return needs
}

// FitShelters is [FitSchools] for shelters. The buses of those that are estimated follow their places.
func FitShelters(t *town.Town, rules town.Rules) []Need {
	shelters := make([]*town.Facility, len(t.Shelters))
	for i := range t.Shelters {
		shelters[i] = &t.Shelters[i].Facility
	}
	f := newFitting(t, shelters, int64(rules.SchoolWalk)*100*4)
	f.spread()
	needs := f.needs(max(rules.LargestShelter, 1), FewestRoom(rules))
	for i := range t.Shelters {
		if s := &t.Shelters[i]; s.Estimated && s.Room > 0 {
			s.Buses = Buses(s.Capacity, rules)
		}
	}
	return needs
}

// fitting moves capacity between facilities of one kind.
type fitting struct {
	*town.Town
	facilities []*town.Facility
	sites      []town.Point
	index      *geom.Index
	// reach is how far capacity may move, in centimetres.
	reach int64
	// excess is what each facility has no room for.
	excess []int32
}

func newFitting(t *town.Town, facilities []*town.Facility, reach int64) *fitting {
	f := &fitting{Town: t, facilities: facilities, reach: min(reach, geom.Limit/2), excess: make([]int32, len(facilities))}
	for i, facility := range facilities {
		f.sites = append(f.sites, t.Buildings[facility.Building].Centre)
		if facility.Estimated && facility.Room > 0 && facility.Capacity > facility.Room {
			f.excess[i], facility.Capacity = facility.Capacity-facility.Room, facility.Room
		}
	}
	f.index = geom.IndexPoints(f.sites)
	return f
}

// spread gives each excess to the nearest facilities with room to spare.
func (f *fitting) spread() {
	for i, at := range f.sites {
		for f.excess[i] > 0 {
			to, _ := f.index.NearestBy(at, f.reach*f.reach, func(k int) int64 {
				if other := f.facilities[k]; !other.Estimated || other.Capacity >= other.Room {
					return -1
				}
				return geom.Distance2(at, f.sites[k])
			})
			if to < 0 {
				break
			}
			moved := min(f.excess[i], f.facilities[to].Room-f.facilities[to].Capacity)
			f.facilities[to].Capacity += moved
			f.excess[i] -= moved
		}
	}
}

// needs gathers the excess of neighbouring facilities into parts of at most largest. Less than least is not worth a new
// facility, and stays where it was.
func (f *fitting) needs(largest, least int32) (needs []Need) {
	if !slices.ContainsFunc(f.excess, func(n int32) bool { return n > 0 }) {
		return nil
	}
	catchments := make([][]int32, len(f.sites))
	for i := range f.Buildings {
		if b := &f.Buildings[i]; b.Residents > 0 {
			nearest := f.index.Nearest(b.Centre, nil)
			catchments[nearest] = append(catchments[nearest], int32(i))
		}
	}
	for first, at := range f.sites {
		if f.excess[first] == 0 {
			continue
		}
		var pool []int
		var total int32
		for k := range f.index.In(geom.At(at).Grow(int32(f.reach / 2))) {
			if f.excess[k] > 0 {
				pool, total = append(pool, k), total+f.excess[k]
			}
		}
		slices.Sort(pool)
		var homes []int32
		for _, k := range pool {
			if total < least {
				f.facilities[k].Capacity += f.excess[k]
			} else {
				homes = append(homes, f.furthestHomes(k, catchments[k])...)
			}
			f.excess[k] = 0
		}
		if total < least {
			continue
		}
		if homes == nil { // it had its seats from a neighbour's catchment
			homes = []int32{f.facilities[first].Building}
		}
		parts := int(ceilDiv(int64(total), int64(largest)))
		shares := Apportion(int64(total), make([]int64, parts))
		for n, home := range f.middles(homes, parts) {
			needs = append(needs, Need{Home: home, Near: f.Buildings[home].Centre, Capacity: int32(shares[n])})
		}
	}
	return needs
}

// furthestHomes returns the part of a facility's catchment that its excess stands for, taken from the outside in.
func (f *fitting) furthestHomes(facility int, homes []int32) []int32 {
	distance := func(i int32) int64 { return geom.Distance2(f.Buildings[i].Centre, f.sites[facility]) }
	slices.SortStableFunc(homes, func(a, b int32) int { return cmp.Compare(distance(b), distance(a)) })
	excess := int64(f.excess[facility])
	return homes[:f.holding(homes, excess, excess+int64(f.facilities[facility].Capacity))]
}

// holding returns how many of the first homes hold part/whole of the people in all of them.
func (f *fitting) holding(homes []int32, part, whole int64) (n int) {
	var people int64
	for _, i := range homes {
		people += int64(f.Buildings[i].Residents)
	}
	for left := people * part; n < len(homes) && (left > 0 || n == 0); n++ {
		left -= int64(f.Buildings[homes[n]].Residents) * whole
	}
	return n
}

// Middle returns the one of some homes that has as many of their people on either side.
func Middle(t *town.Town, homes []int32) int32 { return (&fitting{Town: t}).middles(homes, 1)[0] }

// middles cuts homes into parts with about as many people each, and returns the middle home of each part.
func (f *fitting) middles(homes []int32, parts int) []int32 {
	bounds := geom.Empty()
	for _, i := range homes {
		bounds = bounds.Add(f.Buildings[i].Centre)
	}
	wide := bounds.Max.X-bounds.Min.X > bounds.Max.Y-bounds.Min.Y
	slices.SortStableFunc(homes, func(a, b int32) int {
		p, q := f.Buildings[a].Centre, f.Buildings[b].Centre
		if wide {
			return cmp.Compare(p.X, q.X)
		}
		return cmp.Compare(p.Y, q.Y)
	})
	if parts == 1 || len(homes) == 1 {
		return slices.Repeat([]int32{homes[f.holding(homes, 1, 2)-1]}, parts)
	}
	n := min(f.holding(homes, int64(parts/2), int64(parts)), len(homes)-1)
	return append(f.middles(homes[:n], parts/2), f.middles(homes[n:], parts-parts/2)...)
}

// CrowdedHomes returns a warning if the town's homes cannot believably hold its people, or "".
func CrowdedHomes(t *town.Town, rules town.Rules) string {
	var crowded int64
	for i := range t.Buildings {
		b := &t.Buildings[i]
		if int64(b.Residents)*int64(rules.LeastFloorArea) > int64(b.Area)*int64(b.Levels) {
			crowded += int64(b.Residents)
		}
	}
	if crowded*10 <= int64(t.Population()) {
		return ""
	}
	return fmt.Sprintf("the homes of %s have under %d m² for each, so the map seems to lack homes for so many",
		wording.Plural(crowded, "resident"), rules.LeastFloorArea)
}

// CrowdedWorkplaces returns a warning if the town's workplaces cannot believably hold their estimated jobs, or "".
// Jobs are shared by floor area, so none has room while others lack it.
func CrowdedWorkplaces(t *town.Town) string {
	var jobs, room int64
	for i := range t.Workplaces {
		if w := &t.Workplaces[i]; w.Estimated && w.Room > 0 {
			jobs, room = jobs+int64(w.Capacity), room+int64(w.Room)
		}
	}
	if jobs <= room {
		return ""
	}
	return fmt.Sprintf("%s are in workplaces with room for about %s; --workplaces gives your own list, "+
		"and jobs_per_100_residents sets the number", wording.Plural(jobs, "job"), wording.Number(room))
}

// ShelterShortfall returns the warning for places that a map's own shelters have no room for.
func ShelterShortfall(places int64) string {
	return fmt.Sprintf("the map's shelters are too small for %s of those that shelter_places asks for; "+
		"--shelters gives your own list", wording.Plural(places, "place"))
}
