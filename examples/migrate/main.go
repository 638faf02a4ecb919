// Migrate carries a save through three versions of a game, and shows that skipping the second gives the same world.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

// carry saves one world and loads the save into another.
func carry(from, to *ecs.World) error {
	var file bytes.Buffer
	if err := save.Write(&file, from); err != nil {
		return err
	}
	return save.Read(&file, to)
}

func valueOf[T any](w *ecs.World, e ecs.Entity) T {
	value, _ := ecs.Reads[T](w).Lookup(w).Get(e)
	return value
}

func main() {
	v1, v2, v3, skipped := version1(), version2(), version3(), version3()
	ada := v1.Spawn()
	ecs.TypeOf[heroV1](v1).Add(v1, ada, heroV1{Name: "Ada", HP: 80, Gold: 12})
	if err := errors.Join(carry(v1, v2), carry(v2, v3), carry(v1, skipped)); err != nil {
		log.Fatal(err)
	}

	// An entity keeps its handle through a save.
	fmt.Printf("version 1: %+v\n", valueOf[heroV1](v1, ada))
	fmt.Printf("version 2: %+v\n", valueOf[heroV2](v2, ada))
	fmt.Printf("version 3: %+v %+v\n", valueOf[hero](v3, ada), valueOf[purse](v3, ada))
	fmt.Println("straight from 1 to 3 gives the same hash:", skipped.Hash() == v3.Hash())
	fmt.Println("version 1 refuses the newer save:", errors.Is(carry(v3, v1), save.ErrNewer))
}
