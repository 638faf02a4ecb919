package reporting

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/columns"
	"github.com/borough/borough/ecs"
)

// Count returns how many live entities have a T and fit the terms.
func Count[T any](w *ecs.World, terms ...ecs.Term) int {
	return core.Live(w, append(terms, ecs.With[T]())...).Count(w)
}

// CountIf is Count, of those whose T passes a test.
func CountIf[T any](w *ecs.World, counts func(T) bool, terms ...ecs.Term) (n int) {
	columns.EachLive(w, func(_ ecs.Entity, value T) {
		if counts(value) {
			n++
		}
	}, terms...)
	return n
}

// Cars returns how many the households own.
func Cars(w *ecs.World) (n int) {
	columns.EachLive(w, func(_ ecs.Entity, cars citizens.Cars) { n += int(cars.Count) })
	return n
}
