package emergency_test

import (
	"cmp"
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

// requireShelteredHavePlaces fails if a disaster that goes on counts someone in a shelter that has no place for them.
func requireShelteredHavePlaces(t *testing.T, c *city.City) {
	t.Helper()
	w, env, places := c.World(), core.NewEnv(c.World()), map[town.ID]town.ID{}
	for _, e := range citytest.All[emergency.Evacuee](w) {
		places[env.ID(w, e)] = env.ID(w, citytest.Get[emergency.Evacuee](w, e).Shelter)
	}
	log := ecs.ReadsSingleton[emergency.Log](w).Get(w)
	for i := 0; log != nil && i < len(log.Records); i++ {
		for _, f := range log.Records[i].Fates {
			if log.Records[i].State != emergency.Over && f.Outcome == emergency.Sheltered && places[f.Citizen] != f.Shelter {
				t.Fatalf("%v: disaster %d has %v in %v, and their place is in %q", c.Tick(), i+1, f.Citizen, f.Shelter, places[f.Citizen])
			}
		}
	}
}

// The events come minutes apart and many people need a bus, so that they catch people and buses at every stage. A twin is
// loaded from a save every few events, so that its caches are made at other moments than the city's.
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
			var twin *city.City
			for i := range 25 {
				if i%5 == 0 {
					twin = reloaded(t, c)
				}
				edit := city.Edit{
					Target: hallID(100 + r.IntN(6)).String(), Part: "shelter", Capacity: int32(r.IntN(100)),
					At: place.Projection.Unproject(metres(int32(r.IntN(1600)-800), int32(r.IntN(1600)-800))),
				}
				switch n := r.IntN(12); {
				case n < 4:
					storm := emergency.Disaster{
						Kind: "storm", Zone: circle(somewhere().Centre, int64(20+r.IntN(250))),
						Warning: core.Duration(r.IntN(4000)), Duration: core.Duration(1 + r.IntN(4000)),
					}
					must(t, cmp.Or(c.StartDisaster(storm), twin.StartDisaster(storm)))
				case n < 10:
					edit.Action = [...]city.EditAction{city.Resize, city.Resize, city.Move, city.Move, city.Close, city.Demolish}[n-4]
				default:
					edit.Action, edit.Target, edit.Part = [...]city.EditAction{city.Move, city.Demolish}[n-10], somewhere().ID.String(), ""
				}
				if edit.Action != "" {
					_, _ = c.Edit(edit) // one that is refused is a case too
					_, _ = twin.Edit(edit)
				}
				pass(t, c, int32(r.IntN(5)))
				requireShelteredHavePlaces(t, c)
				if must(t, twin.Run(uint64(c.Tick()-twin.Tick()))); twin.World().Hash() != c.World().Hash() {
					t.Fatalf("after event %d the city differs from its twin", i)
				}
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
