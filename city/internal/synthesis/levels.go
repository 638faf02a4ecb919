package synthesis

import (
	"cmp"
	"slices"
	"sort"

	"github.com/borough/borough/city/internal/census"
	"github.com/borough/borough/town"
)

// MostLevel lies beyond every threshold that can be passed, in either direction.
const MostLevel = 64 * Doubling

// Levels fits a measure of which a zone has one for each of its thresholds that is below its level. It returns each zone's
// level, and sorts the thresholds. This is proportional fitting on the odds: each area in turn moves all its zones together.
func Levels(c *census.Census, measure town.Measure, thresholds [][]Tilt) []Tilt {
	var areas []*census.Area
	for i := range c.Areas {
		if _, given := c.Areas[i].Target(measure); given {
			areas = append(areas, &c.Areas[i])
		}
	}
	slices.SortStableFunc(areas, func(a, b *census.Area) int { return cmp.Compare(len(b.Zones), len(a.Zones)) })
	for _, all := range thresholds {
		slices.Sort(all)
	}
	levels := make([]Tilt, len(c.Zones))
	const passes = 24
	for range passes {
		moved := false
		for _, a := range areas {
			target, _ := a.Target(measure)
			shift := nearestShift(int64(target), func(shift Tilt) int64 {
				return a.Sum(func(z int32) int64 {
					n, _ := slices.BinarySearch(thresholds[z], levels[z]+shift)
					return int64(n)
				})
			})
			for _, z := range a.Zones {
				levels[z] = min(max(levels[z]+shift, -MostLevel), MostLevel)
			}
			moved = moved || shift != 0
		}
		if !moved {
			break
		}
	}
	return levels
}

// nearestShift returns the least shift that brings a rising count to its target, or as near as it can come.
func nearestShift(target int64, count func(shift Tilt) int64) Tilt {
	now, sign := count(0), int64(1)
	if now > target {
		sign = -1
	}
	if sign*(target-now) <= target/2000 {
		return 0
	}
	want := min(sign*target, sign*count(Tilt(sign)*MostLevel))
	return Tilt(sign) * Tilt(sort.Search(int(MostLevel), func(n int) bool { return sign*count(Tilt(sign)*Tilt(n)) >= want }))
}
