package city

import (
	"fmt"
	"log"
	"runtime"
	"slices"

	"github.com/borough/borough/city/chirps"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/audit"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/internal/wiring"
	_ "github.com/borough/borough/city/routine" // the one domain that this package reaches only through wiring
	"github.com/borough/borough/ecs"
)

// Options say how a city is run. Only mods change a result.
type Options struct {
	// Workers is how many goroutines do the work. Zero means one for each core.
	Workers int
	// Checked runs the engine in checked mode.
	Checked bool
	// Warn is told of what is skipped, such as an event that turns out impossible. Nil means the standard logger.
	Warn func(message string)
	// Mods extend the city, in this order.
	Mods []Mod
	// ModRules replaces the mods' defaults in a new city. A save has its own.
	ModRules ModRules
}

// City is a town with people in it. Like its world, it belongs to one goroutine at a time.
type City struct {
	world      *ecs.World
	roads      *roads.Keeper
	builder    *builder
	editor     *editor
	census     *census
	auditor    *audit.Auditor
	summariser *summariser
	history    ecs.ReadSingleton[history]

	rules ecs.WriteSingleton[core.Rules]
	seed  ecs.WriteSingleton[core.Seed]
	place ecs.ReadSingleton[core.Place]
	limit ecs.SingletonType[chirps.LimitSettings]

	mods    []Mod
	actions []Action
	roster  ecs.WriteSingleton[roster]
	agenda  ecs.WriteSingleton[agenda]
	onWarn  func(string)
	// While rehearsing, rehearsed is the tick of the event in hand.
	rehearsing bool
	rehearsed  core.Tick
}

const groundSystem = "city.ground"

// assemble returns a city that has all its types and systems, and nothing in it.
func assemble(o Options) (*City, error) {
	if err := validateMods(o.Mods); err != nil {
		return nil, err
	}
	if o.Workers < 0 {
		return nil, fmt.Errorf("there cannot be %d workers: give a count, or 0 for one on each core", o.Workers)
	}
	if o.Workers == 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	w := ecs.NewWorld(ecs.Config{Workers: o.Workers, Checked: o.Checked, Phases: core.Phases()})
	module := w.Module(core.Module, core.ReverseServiceRequests)
	for _, register := range []func(*ecs.Module){
		wiring.Core.Register, roads.Register, wiring.Travel.Register, wiring.Objects.Register, wiring.Citizens.Register,
		wiring.Schools.Register, wiring.Work.Register, wiring.Routine.Register, wiring.Emergency.Register, wiring.Chirps.Register,
		registerHistory, registerEdits, registerAgenda, registerRoster,
	} {
		register(module)
	}
	for _, m := range o.Mods {
		m.register(w)
	}

	c := &City{
		world: w, roads: roads.NewKeeper(w, o.Workers), builder: newBuilder(w), census: newCensus(w), auditor: audit.New(w),
		summariser: newSummariser(w), history: ecs.ReadsSingleton[history](w),
		rules: ecs.WritesSingleton[core.Rules](w), seed: ecs.WritesSingleton[core.Seed](w),
		place: ecs.ReadsSingleton[core.Place](w), limit: ecs.SingletonOf[chirps.LimitSettings](w),
		mods: slices.Clone(o.Mods), actions: stockActions(), onWarn: o.Warn,
		roster: ecs.WritesSingleton[roster](w), agenda: ecs.WritesSingleton[agenda](w),
	}
	c.editor = newEditor(w, c.builder)
	w.AddSystem("travel.roads", core.Tool, c.roads)
	fromMods := wiring.FromMods{SchoolScoring: schoolScoring(o.Mods), WorkScoring: workScoring(o.Mods), Words: modWords(o.Mods)}
	// Emergency overrules what routine decides, so it comes after it.
	for _, d := range []wiring.Domain{wiring.Core, wiring.Citizens, wiring.Schools, wiring.Work, wiring.Routine, wiring.Emergency, wiring.Chirps} {
		d.AddSystems(w, fromMods)
	}
	w.AddSystem("city.orphans", core.Modification, ecs.JobFunc(newOrphans))
	w.AddSystem(groundSystem, core.Publish, c.editor.surveyor)
	wiring.Objects.AddSystems(w, fromMods) // last, so that hiding is the last of its phase
	w.AddSystem("city.history", core.Simulation, ecs.JobFunc(newHistory))
	for _, m := range o.Mods {
		c.actions = append(c.actions, m.Actions...)
		if m.AddSystems != nil {
			m.AddSystems(w)
		}
	}
	return c, nil
}

// addRecords gives the city each of its own singletons that it lacks. Its buildings must be there.
func (c *City) addRecords() {
	if !c.agenda.Exists() {
		c.agenda.Set(c.world, agenda{})
	}
	if !c.roster.Exists() {
		c.roster.Set(c.world, roster{})
	}
	if !c.editor.numbers.Exists() {
		c.editor.numbers.Set(c.world, builtNumbers{c.editor.finder.LastBuilt()})
	}
}

func (c *City) warn(message string) {
	switch {
	case c.rehearsing:
	case c.onWarn != nil:
		c.onWarn(message)
	default:
		log.Print("warning: ", message)
	}
}

// World returns the city's world, for use between ticks. Advance it with [City.Run], since [ecs.World.Run] knows nothing of
// scenario events. To undo or roll back, take and restore a [save.Snapshot] of it.
func (c *City) World() *ecs.World { return c.world }

// Close ends the city's goroutines. It may be called more than once.
func (c *City) Close() { c.world.Close() }

// Tick returns the next tick to run.
func (c *City) Tick() core.Tick { return core.Now(c.world) }

// Place says which town this is. Its slices must not be changed.
func (c *City) Place() core.Place { return *c.place.Get(c.world) }

// Rules returns the rules in force.
func (c *City) Rules() core.Rules { return *c.rules.Get(c.world) }

// SetRules changes the rules from now on. Each must be within its range. Those that apply only at set-up have no effect.
func (c *City) SetRules(rules core.Rules) error {
	if err := rules.Validate(); err != nil {
		return err
	}
	if before := c.rules.Get(c.world); before != nil {
		c.replan(before, &rules)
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

// Check verifies the invariants of the city and its mods from first principles, and returns a line for each breach of one.
func (c *City) Check() []string {
	found := c.auditor.Check()
	for _, m := range c.mods {
		if m.Check != nil {
			for _, line := range m.Check(c) {
				found = append(found, m.Name+": "+line)
			}
		}
	}
	return found
}
