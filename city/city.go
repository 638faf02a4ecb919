// Package city assembles a city from a town and runs it: every resident, with their homes, schools, jobs and trips.
//
// It is a game-style model. Every figure comes from simulated individuals, who follow the round numbers in [core.Rules].
// The same town, rules and seed give the same city, bit for bit, with any number of workers and across a save.
//
// The components and systems are in the packages below this one, and [City.World] is an ordinary [ecs.World].
package city

import (
	"runtime"

	"github.com/borough/borough/city/chirps"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/emergency"
	"github.com/borough/borough/city/internal/audit"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/city/routine"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// Options say how a city is run. None of them changes a result.
type Options struct {
	// Workers is how many goroutines do the work. Zero means one for each core.
	Workers int
	// Checked runs the engine in checked mode.
	Checked bool
}

// City is a town with people in it. Like its world, it belongs to one goroutine at a time.
type City struct {
	world      *ecs.World
	roads      *roads.Keeper
	builder    *builder
	census     *census
	auditor    *audit.Auditor
	summariser *summariser
	history    ecs.ReadSingleton[history]

	rules ecs.WriteSingleton[core.Rules]
	seed  ecs.WriteSingleton[core.Seed]
	place ecs.ReadSingleton[core.Place]
	limit ecs.SingletonType[chirps.LimitSettings]
}

// assemble returns a city that has all its types and systems, and nothing in it.
func assemble(o Options) *City {
	if o.Workers == 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	w := ecs.NewWorld(ecs.Config{Workers: o.Workers, Checked: o.Checked, Phases: core.Phases()})
	module := w.Module(core.Module, core.ReverseServiceRequests)
	for _, register := range []func(*ecs.Module){
		core.Register, roads.Register, travel.Register, objects.Register, citizens.Register, schools.Register,
		work.Register, routine.Register, emergency.Register, chirps.Register, registerHistory,
	} {
		register(module)
	}

	c := &City{
		world: w, roads: roads.NewKeeper(w, o.Workers), builder: newBuilder(w), census: newCensus(w), auditor: audit.New(w),
		summariser: newSummariser(w), history: ecs.ReadsSingleton[history](w),
		rules: ecs.WritesSingleton[core.Rules](w), seed: ecs.WritesSingleton[core.Seed](w),
		place: ecs.ReadsSingleton[core.Place](w), limit: ecs.SingletonOf[chirps.LimitSettings](w),
	}
	w.AddSystem("travel.roads", core.Tool, c.roads)
	core.AddSystems(w)
	citizens.AddSystems(w)
	schools.AddSystems(w, nil)
	work.AddSystems(w, nil)
	routine.AddSystems(w)
	emergency.AddSystems(w)
	chirps.AddSystems(w, nil)
	objects.AddSystems(w) // last, so that hiding is the last of its phase
	w.AddSystem("city.history", core.Simulation, ecs.JobFunc(newHistory))
	return c
}

// World returns the city's world, for use between ticks.
func (c *City) World() *ecs.World { return c.world }

// Close ends the city's goroutines.
func (c *City) Close() { c.world.Close() }

// Tick returns the next tick to run.
func (c *City) Tick() core.Tick { return core.Now(c.world) }

// Run simulates the given number of ticks. It returns an error only if checked mode finds a fault.
func (c *City) Run(ticks uint64) error { return c.world.Run(ticks) }

// Place says which town this is. Its slices must not be changed.
func (c *City) Place() core.Place { return *c.place.Get(c.world) }

// Rules returns the rules in force.
func (c *City) Rules() core.Rules { return *c.rules.Get(c.world) }

// SetRules changes the rules from now on. Each must be within its range. Those that apply only at set-up have no effect.
func (c *City) SetRules(rules core.Rules) error {
	if err := rules.Validate(); err != nil {
		return err
	}
	c.rules.Set(c.world, rules)
	c.limit.Set(c.world, chirps.LimitSettings{MaxChirps: rules.Chirps.MaxChirps})
	c.roads.Refresh()
	return nil
}

// Seed returns what the random draws are keyed by.
func (c *City) Seed() uint64 { return c.seed.Get(c.world).Value }

// SetSeed re-keys every future draw.
func (c *City) SetSeed(seed uint64) { c.seed.Edit(c.world).Value = seed }

// Check verifies the city's invariants from first principles, and returns a line for each breach of one.
func (c *City) Check() []string { return c.auditor.Check() }
