package city_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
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

func ExampleLoad() {
	folder, err := os.MkdirTemp("", "borough")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "town.borough")

	first, err := city.New(plotTown(), core.DefaultRules(), 1, city.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer first.Close()
	if err := first.Save(path); err != nil {
		log.Fatal(err)
	}
	second, err := city.Load(path, city.Options{Workers: 1})
	if err != nil {
		log.Fatal(err)
	}
	defer second.Close()

	fmt.Println(first.Run(core.TicksPerDay), second.Run(core.TicksPerDay), first.Summary().Hash == second.Summary().Hash)
	// Output: <nil> <nil> true
}

func ExampleCity_Tables() {
	c, err := city.New(plotTown(), core.DefaultRules(), 1, city.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	for _, t := range c.Tables() {
		if t.Name == "shelters" {
			for row := range t.Rows {
				fmt.Println(t.Columns[1].Name, row[1].Text(), "|", t.Columns[2].Name, row[2].Number())
			}
		}
	}
	// Output: name Hall | capacity 100
}

func ExampleCity_Schedule() {
	c, err := city.New(plotTown(), core.DefaultRules(), 1, city.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()
	noon := c.Tick().Next(core.Minutes(12 * 60))

	if err := c.Schedule([]city.Event{{Tick: noon, Action: "close", Keys: city.Keys{"target": "Hall"}}}); err != nil {
		log.Fatal(err)
	}
	fmt.Println("shelters:", c.Summary().Shelters)
	if err := c.Run(core.TicksPerDay); err != nil {
		log.Fatal(err)
	}
	fmt.Println("shelters:", c.Summary().Shelters)
	// Output:
	// shelters: 1
	// shelters: 0
}

// This mod has a rule, and uses it to turn down every job that is too far from home.
func ExampleMod() {
	type Rules struct {
		Furthest int32 `toml:"furthest" unit:"metres" min:"0" max:"100000" doc:"People work in their own street or not at all."`
	}
	local := city.Mod{
		Name:  "local",
		Rules: city.NewSection(Rules{Furthest: 50}),
		WorkScoring: func(s *ecs.Setup) func(ecs.Context, work.Offer) int64 {
			rules := ecs.ReadsSingleton[Rules](s)
			return func(in ecs.Context, o work.Offer) int64 {
				if o.Cost > int64(rules.Get(in).Furthest) {
					return -1
				}
				return o.Cost
			}
		},
	}

	c, err := city.New(plotTown(), core.DefaultRules(), 1, city.Options{Mods: []city.Mod{local}})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()
	s := c.Summary()
	fmt.Println("residents who work in town:", s.Employed-s.CommutersOut)
	// Output: residents who work in town: 0
}
