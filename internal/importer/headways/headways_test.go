package headways

import (
	"slices"
	"testing"

	"github.com/borough/borough/town"
)

func TestThePeaksHaveHalfAsManyRunsAgain(t *testing.T) {
	rules := town.DefaultRules()
	var hours [24]int
	for _, r := range WithPeaks(&rules, 15*60).Runs(&rules, 1) {
		hours[r.Starts/3600]++
	}
	if hours[4] != 0 || hours[7] != 6 || hours[12] != 4 || hours[17] != 6 || hours[23] != 4 {
		t.Errorf("runs by the hour: %v", hours)
	}
}

func TestPatternsInARowStartMinutesApart(t *testing.T) {
	rules := town.DefaultRules()
	var starts []int32
	for number := range 8 {
		runs := Steady(1800).Runs(&rules, number)
		starts = append(starts, runs[len(runs)-1].Starts)
	}
	slices.Sort(starts)
	for i := range 7 {
		if starts[i+1]-starts[i] < 120 {
			t.Fatalf("the last runs start at %v", starts)
		}
	}
}

func TestAnyHoursGiveRunsInOrderWithinADay(t *testing.T) {
	for _, c := range []struct{ first, last, minutes, want int32 }{{22 * 60, 2 * 60, 60, 4}, {0, 1440, 60, 24}, {600, 600, 30, 1}, {600, 660, 1440, 1}} {
		runs := Steady(c.minutes*60).Runs(&town.Rules{FirstRun: c.first, LastRun: c.last}, 1)
		inOrder := slices.IsSortedFunc(runs, func(a, b town.Run) int { return int(a.Starts - b.Starts) })
		if len(runs) != int(c.want) || !inOrder || runs[len(runs)-1].Starts >= day {
			t.Errorf("%+v: %v", c, runs)
		}
	}
}
