// Package citytest sets up the worlds and cities that the tests of the city's domains start from.
package citytest

import (
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/outings"
	"github.com/borough/borough/city/traffic"
	"github.com/borough/borough/city/transit"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Town returns a generated town.
func Town(tb testing.TB, citizens int) *town.Town {
	tb.Helper()
	t, err := city.GenerateTown(citizens, town.DefaultRules(), 1)
	if err != nil {
		tb.Fatal(err)
	}
	return t
}

// City returns a city in checked mode, on two workers, with the default rules as the functions change them.
func City(tb testing.TB, t *town.Town, changes ...func(*core.Rules)) *city.City {
	tb.Helper()
	return Tuned(tb, t, func(Sections) {}, changes...)
}

// FreeFlowing is CityWith no queues.
func FreeFlowing(tb testing.TB, t *town.Town, changes ...func(*core.Rules)) *city.City {
	tb.Helper()
	return CityWith(tb, t, func(r *traffic.Rules) { r.Queues = 0 }, changes...)
}

// CityWith is for tests of the roads. It has other rules of traffic, and people who go only to school or work, by the quickest mode,
// in one sharp rush hour.
func CityWith(tb testing.TB, t *town.Town, tune func(*traffic.Rules), changes ...func(*core.Rules)) *city.City {
	tb.Helper()
	return Tuned(tb, t, func(s Sections) {
		s.Outings.Per100Residents, s.Modes.Choice, s.Transit.Service = 0, 0, 0
		tune(s.Traffic)
	}, append([]func(*core.Rules){func(r *core.Rules) { r.Work.Flexitime, r.Work.PartTime = 0, 0 }}, changes...)...)
}

// Sections is those of the rules that are about travel, and not among the core ones.
type Sections struct {
	Traffic *traffic.Rules
	Modes   *travel.ModeRules
	Outings *outings.Rules
	Transit *transit.Rules
}

// SectionsOf picks them out.
func SectionsOf(all city.ModRules) Sections {
	return Sections{all["traffic"].(*traffic.Rules), all["modes"].(*travel.ModeRules), all["outings"].(*outings.Rules), all["transit"].(*transit.Rules)}
}

// Tuned is City with other sections.
func Tuned(tb testing.TB, t *town.Town, tune func(Sections), changes ...func(*core.Rules)) *city.City {
	tb.Helper()
	own := city.DefaultModRules(nil)
	tune(SectionsOf(own))
	rules := core.DefaultRules()
	for _, change := range changes {
		change(&rules)
	}
	c, err := city.New(t, rules, 1, city.Options{Workers: 2, Checked: true, ModRules: own, Warn: func(m string) { tb.Log(m) }})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(c.Close)
	return c
}

// Empty returns the world of a city with every stock system, but no building and nobody in it.
func Empty(tb testing.TB) *ecs.World {
	tb.Helper()
	w := City(tb, &town.Town{}).World()
	w.DestroyAll(w.Query(ecs.With[core.Outside]()))
	return w
}

// RunTo runs a city to a time of a day, and fails the test if an invariant is broken then.
func RunTo(tb testing.TB, c *city.City, day, hour, minute int32) {
	tb.Helper()
	end := core.Tick(day-1)*core.TicksPerDay + core.Tick(core.Minutes(hour*60+minute))
	if end < c.Tick() {
		tb.Fatalf("it is past %v already", end)
	}
	if err := c.Run(uint64(end - c.Tick())); err != nil {
		tb.Fatal(err)
	}
	if broken := c.Check(); len(broken) > 0 {
		tb.Fatalf("%v: %d invariants are broken, first: %s", end, len(broken), broken[0])
	}
}

// Work is what some phases of a tick did.
type Work struct{ ecs.Timings }

// Phases runs some phases without advancing the tick.
func Phases(tb testing.TB, w *ecs.World, phases ...ecs.Phase) Work {
	tb.Helper()
	w.StartProfiling(tb.Context())
	defer w.StopProfiling()
	if err := w.RunPhases(phases...); err != nil {
		tb.Fatal(err)
	}
	return Work{w.Timings()}
}

// Ran reports whether a system ran.
func (k Work) Ran(system string) bool {
	for _, s := range k.Systems {
		if s.Name == system {
			return s.Runs > 0
		}
	}
	return false
}

// Commands counts what was played at all barriers.
func (k Work) Commands() int {
	n := 0
	for _, b := range k.Barriers {
		n += int(b.Commands)
	}
	return n
}

// Add gives e a component.
func Add[T any](w *ecs.World, e ecs.Entity, value T) { ecs.TypeOf[T](w).Add(w, e, value) }

// Has reports whether e has a component.
func Has[T any](w *ecs.World, e ecs.Entity) bool { return ecs.TypeOf[T](w).Has(e) }

// Get returns e's component, or the zero value.
func Get[T any](w *ecs.World, e ecs.Entity) T {
	value, _ := ecs.Reads[T](w).Lookup(w).Get(e)
	return value
}

// List returns e's buffer.
func List[T any](w *ecs.World, e ecs.Entity) []T { return ecs.ReadsBuffer[T](w).Lookup(w).Get(e) }

// All returns the entities that have a component, fit the terms and are neither previews nor deleted.
func All[T any](w *ecs.World, terms ...ecs.Term) []ecs.Entity {
	return core.Live(w, append(terms, ecs.With[T]())...).AppendEntities(w, nil)
}
