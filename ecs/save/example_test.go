package save_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

// A later version of a program reads an earlier one's save.
func Example() {
	type HealthV1 struct{ HP int8 }
	old := ecs.NewWorld(ecs.Config{})
	ecs.Register[HealthV1](old, "Health")
	hero := old.Spawn()
	ecs.TypeOf[HealthV1](old).Add(old, hero, HealthV1{HP: 80})
	var file bytes.Buffer
	if err := save.Write(&file, old); err != nil {
		log.Fatal(err)
	}

	type Health struct {
		Armour int32
		Points int32 `was:"HP"`
	}
	w := ecs.NewWorld(ecs.Config{})
	ecs.Register[Health](w, "Health")
	if err := save.Read(&file, w); err != nil {
		log.Fatal(err)
	}
	health, _ := ecs.Reads[Health](w).Lookup(w).Get(hero)
	fmt.Printf("%+v\n", health)
	// Output: {Armour:0 Points:80}
}

func ExampleSnapshot() {
	w := ecs.NewWorld(ecs.Config{})
	tower := w.Spawn()

	var undo save.Snapshot
	if err := undo.Take(w); err != nil {
		log.Fatal(err)
	}
	w.Destroy(tower)
	if err := undo.Restore(w); err != nil {
		log.Fatal(err)
	}
	fmt.Println(w.Alive(tower))
	// Output: true
}
