package ecs_test

import (
	"testing"

	"github.com/borough/borough/ecs"
)

func TestSpawningWithAValueIsSpawningAndThenSetting(t *testing.T) {
	type Trail struct{ Steps []int }
	build := func(config ecs.Config, inPlace, recorded, withValue bool) uint64 {
		w := newWorld(t, config)
		if inPlace {
			ecs.Register[Trail](w, "ecs_test.Trail", ecs.InPlace())
		}
		trail, pos, commands := ecs.TypeOf[Trail](w), ecs.TypeOf[Position](w), w.NewCommands()
		var to ecs.Target = w
		if recorded {
			to = commands
		}
		steps := []int{0}
		for i := range 40 {
			// Runs of one kind meet the remembered recipe, and the changes between them must not.
			others := []ecs.Component{pos}[:i/3%2]
			if steps[0] = i; withValue {
				trail.Spawn(to, Trail{steps}, others...)
			} else {
				trail.Set(to, to.Spawn(append(others, trail)...), Trail{steps})
			}
			if i%5 == 0 {
				to.Spawn(others...)
			}
		}
		if err := commands.Flush(); err != nil {
			t.Fatal(err)
		}
		return w.Hash()
	}
	for _, config := range []ecs.Config{{}, {Checked: true}} {
		for mode := range 4 {
			if inPlace, recorded := mode&1 != 0, mode&2 != 0; build(config, inPlace, recorded, true) != build(config, inPlace, recorded, false) {
				t.Errorf("%+v, in place %v, recorded %v: the worlds differ", config, inPlace, recorded)
			}
		}
	}
}
