package city_test

import (
	"fmt"
	"log"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/core"
)

func Example() {
	rules := core.DefaultRules()
	town, err := city.GenerateTown(1000, rules.Town, 1)
	if err != nil {
		log.Fatal(err)
	}
	c, err := city.New(town, rules, 1, city.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	if _, err := c.Edit(city.Edit{Action: city.Close, Target: town.Schools[0].Name}); err != nil {
		log.Fatal(err)
	}
	if err := c.Run(core.TicksPerDay); err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Tick(), "| some have no seat:", c.Summary().Seatless > 0)
	// Output: day 2 00:00 | some have no seat: true
}
