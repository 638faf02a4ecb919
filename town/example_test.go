package town_test

import (
	"fmt"

	"github.com/borough/borough/town"
)

func ExampleParseID() {
	id, err := town.ParseID("way/44963556")
	fmt.Println(id.Kind() == town.KindWay, id.Number(), err)
	// Output: true 44963556 <nil>
}

func ExampleProjection() {
	projection := town.NewProjection(town.LonLat{Lon: 9_5000000, Lat: 47_0000000})
	at := projection.Project(town.LonLat{Lon: 9_5100000, Lat: 47_0100000})
	fmt.Println(at.X/100, "m east,", at.Y/100, "m north")
	// Output: 760 m east, 1111 m north
}
