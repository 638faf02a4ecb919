package emergency_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/emergency"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

var storms = flag.Uint64("storms", 4, "how many seeds of overlapping disasters to try")

// The events come minutes apart and many people need a bus, so that they catch people and buses at every stage.
func TestStormsOfDisastersAndEditsBreakNothingAndLeaveNobodyStuck(t *testing.T) {
	for seed := range *storms {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r, place := ecs.NewRandom(seed, 0, 0, "storm"), citytest.Town(t, 1000)
			somewhere := func() *town.Building { return &place.Buildings[r.IntN(len(place.Buildings))] }
			for i := range 6 {
				place.Shelters = append(place.Shelters, town.Shelter{
					Facility: town.Facility{ID: hallID(100 + i), Building: int32(r.IntN(len(place.Buildings))), Capacity: int32(r.IntN(120))},
					Buses:    int32(r.IntN(3)),
				})
			}
			if seed%4 == 3 {
				place.Roads = town.Roads{}
			}
			c := citytest.City(t, place, func(rules *core.Rules) { rules.Emergency.CannotWalk, rules.Emergency.BusSeats = 30, 12 })
			citytest.RunTo(t, c, 1, [...]int32{7, 0, 16}[seed%3], 10)
			for range 25 {
				edit := city.Edit{
					Target: hallID(100 + r.IntN(6)).String(), Part: "shelter", Capacity: int32(r.IntN(100)),
					At: place.Projection.Unproject(metres(int32(r.IntN(1600)-800), int32(r.IntN(1600)-800))),
				}
				switch n := r.IntN(12); {
				case n < 4:
					must(t, c.StartDisaster(emergency.Disaster{
						Kind: "storm", Zone: circle(somewhere().Centre, int64(20+r.IntN(250))),
						Warning: core.Duration(r.IntN(4000)), Duration: core.Duration(1 + r.IntN(4000)),
					}))
				case n < 10:
					edit.Action = [...]city.EditAction{city.Resize, city.Resize, city.Move, city.Move, city.Close, city.Demolish}[n-4]
				default:
					edit.Action, edit.Target, edit.Part = [...]city.EditAction{city.Move, city.Demolish}[n-10], somewhere().ID.String(), ""
				}
				if edit.Action != "" {
					_, _ = c.Edit(edit) // one that is refused is a case too
				}
				pass(t, c, int32(r.IntN(5)))
			}
			pass(t, c, 60)
			for _, e := range c.Summary().Evacuations {
				if e.State != "over" || e.InZone != 0 {
					t.Errorf("a storm ends as %+v", e)
				}
			}
			requireNoneLeft(t, c)
		})
	}
}
