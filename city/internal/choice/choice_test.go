package choice

import (
	"math"
	"testing"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

func TestLog(t *testing.T) {
	for _, c := range [][2]int64{{1, 1}, {2, 1}, {1, 1000}, {355, 113}, {1<<31 - 1, 7}} {
		if got, want := float64(Log(c[0], c[1]))/65536, math.Log(float64(c[0])/float64(c[1])); math.Abs(got-want) > 1e-3 {
			t.Errorf("ln(%d/%d) = %f, want %f", c[0], c[1], got, want)
		}
	}
}

func TestTastesMakeALogit(t *testing.T) {
	w := ecs.NewWorld(ecs.Config{Workers: 1})
	defer w.Close()
	ecs.SingletonOf[core.Seed](w).Set(w, core.Seed{Founding: 1})
	const people, scale = 50_000, 1000
	dice, costs := core.NewEnv(w).Dice(w), Costs{Walk: 0, Car: -scale, SchoolBus: Closed, Cycle: scale, Passenger: 2 * scale, Transit: 0}
	var got [Modes]float64
	for id := range town.ID(people) {
		own := Tastes(dice, id, scale).Plus(&costs)
		m, _ := own.Cheapest()
		got[m] += 1.0 / people
	}
	sum := 2 + math.E + math.Exp(-1) + math.Exp(-2)
	for m, cost := range costs {
		if want := math.Exp(-float64(cost)/scale) / sum; math.Abs(got[m]-want) > 0.007 {
			t.Errorf("%v has %.3f, want %.3f", Mode(m), got[m], want)
		}
	}
}
