package core_test

import (
	"testing"

	"github.com/borough/borough/city/core"
)

func TestTheClock(t *testing.T) {
	if ten := core.Minutes(600); ten != 109_226 {
		t.Errorf("10:00 is tick %d", ten)
	}
	for tick, want := range map[core.Tick]string{
		0: "day 1 00:00", 109_226: "day 1 10:00", core.TicksPerDay - 1: "day 1 23:59", core.TicksPerDay: "day 2 00:00",
	} {
		if tick.String() != want {
			t.Errorf("tick %d is %v, want %s", int64(tick), tick, want)
		}
	}
	for _, c := range []struct{ from, time, want int64 }{{0, 5, 5}, {5, 5, 5 + core.TicksPerDay}, {9, -1, core.TicksPerDay - 1}} {
		if got := core.Tick(c.from).Next(core.Duration(c.time)); int64(got) != c.want {
			t.Errorf("%+v: got %d", c, int64(got))
		}
	}
}
