package main

import (
	"strings"
	"testing"

	"github.com/borough/borough/ecs"
)

func Example() {
	main()
	// Output:
	// version 1: {Name:Ada HP:80 Gold:12}
	// version 2: {Name:Ada Health:80 Armour:5 Gold:12}
	// version 3: {Name:Ada Health:80 Armour:5 OldGold:0} {Pennies:1200}
	// straight from 1 to 3 gives the same hash: true
	// version 1 refuses the newer save: true
}

func TestArmourWonInVersion2IsKept(t *testing.T) {
	v2, v3 := version2(), version3()
	e := v2.Spawn()
	ecs.TypeOf[heroV2](v2).Add(v2, e, heroV2{Armour: 9})
	if err := carry(v2, v3); err != nil || valueOf[hero](v3, e).Armour != 9 {
		t.Errorf("got %+v, %v; want armour 9", valueOf[hero](v3, e), err)
	}
}

func TestARefusedMigrationLeavesTheWorldAsItWas(t *testing.T) {
	v1, v3 := version1(), version3()
	ecs.TypeOf[heroV1](v1).Spawn(v1, heroV1{Name: "Bo", Gold: -3})
	before := v3.Hash()
	if err := carry(v1, v3); err == nil || !strings.Contains(err.Error(), "Bo has -3 gold") {
		t.Errorf("got the error %v, want one about Bo's debt", err)
	}
	if v3.Hash() != before {
		t.Error("the world changed")
	}
}
