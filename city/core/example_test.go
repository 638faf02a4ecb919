package core_test

import (
	"fmt"

	"github.com/borough/borough/city/core"
)

func ExampleTick() {
	noon := core.Tick(0).Add(core.Minutes(12 * 60))
	fmt.Println(noon, "|", noon.Next(core.Minutes(6*60)))
	// Output: day 1 12:00 | day 2 06:00
}
