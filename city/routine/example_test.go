package routine_test

import (
	"fmt"
	"log"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/routine"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

func ExampleErrands_Send() {
	place := &town.Town{Buildings: []town.Building{
		{ID: town.NewID(town.KindBuilding, 1), Residents: 1, Beds: 1},
		{ID: town.NewID(town.KindBuilding, 2), Name: "Baths", Centre: town.Point{X: 200_00}},
	}}
	bathing := city.Mod{Name: "bathing", Purposes: []string{"going_to_bathe", "bathing"}}
	c, err := city.New(place, core.DefaultRules(), 1, city.Options{Mods: []city.Mod{bathing}})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()
	if err := c.Run(1); err != nil {
		log.Fatal(err)
	}
	w := c.World()
	bather, _ := c.Find("citizen/1")
	baths, _ := c.Find("Baths")

	routine.NewErrands(w).Send(w, bather, routine.Errand{
		Place: baths, Going: citizens.NewPurpose("going_to_bathe"), Staying: citizens.NewPurpose("bathing"), Stay: core.Minutes(30),
	})
	for _, minutes := range []int32{2, 10, 40} {
		if err := c.Run(uint64(core.Minutes(minutes))); err != nil {
			log.Fatal(err)
		}
		doing, _ := ecs.Reads[citizens.TravelPurpose](w).Lookup(w).Get(bather)
		fmt.Println(c.PurposeName(doing.Purpose))
	}
	// Output:
	// going_to_bathe
	// bathing
	// sleeping
}
