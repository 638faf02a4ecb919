package main

import (
	"testing"

	"github.com/borough/borough/ecs"
)

func Example() {
	main()
	// Output:
	// tick   0:  2000 rabbits,  500 foxes
	// tick  25:  5362 rabbits,  423 foxes
	// tick  50: 10428 rabbits,  732 foxes
	// tick  75:  5632 rabbits, 1825 foxes
	// tick 100:  1104 rabbits, 2014 foxes
	// tick 125:   647 rabbits,  563 foxes
	// tick 150:  3194 rabbits,   85 foxes
	// tick 175: 13373 rabbits,   97 foxes
	// tick 200: 24691 rabbits,  514 foxes
	// tick 225: 13720 rabbits, 2090 foxes
}

func TestTwoFoxesAndARabbitMakeOneMeal(t *testing.T) {
	w := newMeadow(1)
	w.SetEnabled("wander", false)
	store := ecs.Reads[energy](w)
	animal := func(species ecs.Component, has energy) ecs.Entity {
		e := w.Spawn(species, ecs.TypeOf[cell](w))
		store.Add(w, e, has)
		return e
	}
	prey := animal(ecs.TypeOf[rabbit](w), fertile)
	first, second := animal(ecs.TypeOf[fox](w), fertile-1), animal(ecs.TypeOf[fox](w), 1)
	if err := w.Run(1); err != nil {
		t.Fatal(err)
	}
	if w.Alive(prey) || w.Query(ecs.With[rabbit]()).Count(w) != 0 {
		t.Error("the rabbit survived, or bred after it was eaten")
	}
	if w.Alive(second) {
		t.Error("the second fox did not starve")
	}
	if left, _ := store.Lookup(w).Get(first); left != (fertile+meal-2)/2 || w.Len() != 2 {
		t.Errorf("the first fox has %d energy and %d cubs; want it to have eaten and had one", left, w.Len()-1)
	}
}

func TestTheSameAnimalsLiveAndDieWithAnyNumberOfWorkers(t *testing.T) {
	var hashes [2]uint64
	for i, workers := range []int{1, 5} {
		w := newMeadow(workers)
		defer w.Close()
		release[rabbit](w, 4000)
		release[fox](w, 1500)
		if err := w.Run(40); err != nil {
			t.Fatal(err)
		}
		hashes[i] = w.Hash()
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes differ: %x", hashes)
	}
}
