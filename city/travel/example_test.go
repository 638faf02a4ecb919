package travel_test

import (
	"fmt"
	"log"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/town"
)

// The drive is 600 s on the road, and the 8 minutes that the rules add for parking.
func ExamplePlanner_Plan() {
	street := town.Roads{
		Junctions: []town.Point{{}, {X: 5000_00}}, Names: []string{""},
		Links: []town.Link{{To: 1, Length: 5000_00, Speed: 30, Access: town.Walk | town.DriveForward | town.DriveBackward}},
	}
	c, err := city.New(&town.Town{Roads: street}, core.DefaultRules(), 1, city.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()
	w := c.World()
	planner := travel.NewPlanner(w)

	for _, metres := range []int32{240, 5000} {
		from, to := planner.Join(w, town.Point{}), planner.Join(w, town.Point{X: metres * 100})
		if j, ok := planner.Plan(w, from, to, travel.Adult); ok {
			fmt.Println(metres, "m:", j.Out.Seconds(), "s, on foot:", j.Mode == travel.Walking)
		}
	}
	// Output:
	// 240 m: 180 s, on foot: true
	// 5000 m: 1080 s, on foot: false
}
