package save_test

import (
	"bytes"
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

// Pantry holds a map, so it must say what its bytes are.
type Pantry struct{ Jars map[string]uint32 }

func (p Pantry) Encode(w *ecs.Writer) {
	w.Len(len(p.Jars))
	for _, label := range slices.Sorted(maps.Keys(p.Jars)) {
		w.Text(label)
		w.Uint32(p.Jars[label])
	}
}

func (p *Pantry) Decode(r *ecs.Reader) error {
	p.Jars = map[string]uint32{}
	for range r.Len() {
		label := r.Text()
		p.Jars[label] = r.Uint32()
	}
	return nil
}

// A type with pointers or maps is saved through its methods Encode and Decode.
func Example_encoder() {
	w := ecs.NewWorld(ecs.Config{})
	pantries := ecs.Reads[Pantry](w)
	home := pantries.Spawn(w, Pantry{Jars: map[string]uint32{"honey": 2, "jam": 5}})

	var file bytes.Buffer
	if err := save.Write(&file, w); err != nil {
		log.Fatal(err)
	}
	w.Destroy(home)
	if err := save.Read(&file, w); err != nil {
		log.Fatal(err)
	}
	fmt.Println(pantries.Lookup(w).Get(home))
	// Output: {map[honey:2 jam:5]} true
}
