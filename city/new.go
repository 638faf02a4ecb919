package city

import (
	"errors"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/construction"
	"github.com/borough/borough/city/internal/domain"
	"github.com/borough/borough/city/internal/founding"
	"github.com/borough/borough/city/internal/ground"
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/files/rules"
	"github.com/borough/borough/town"
)

// New sets a city up at tick 0, with its people housed, seated and hired. It keeps nothing of t.
//
// It returns an error if a rule is out of range, if the mods clash or one fails to start, or if the town is not as package
// town describes it, such as with two buildings of one id.
func New(t *town.Town, rules core.Rules, seed uint64, o Options) (*City, error) {
	return newCity(stockDomains(o), t, rules, seed, o)
}

func newCity(domains []domain.Domain, t *town.Town, given core.Rules, seed uint64, o Options) (*City, error) {
	rules.Of(&given).FillLater(nil)
	if err := errors.Join(given.Validate(), validateTown(t)); err != nil {
		return nil, err
	}
	c, err := assemble(domains, o)
	if err != nil {
		return nil, err
	}
	if err := c.setUp(t, given, o.ModRules, seed); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func validateTown(t *town.Town) error {
	return errors.Join(construction.Validate(t), ground.ValidateWater(t.Water), lines.Validate(&t.Transit))
}

func (c *City) setUp(t *town.Town, stock core.Rules, given ModRules, seed uint64) error {
	w := c.world
	own, err := c.overriding(given)
	if err != nil {
		return err
	}
	if t, err = changedByMods(t, c.mods, Founding{stock, own, seed}); err != nil {
		return err
	}
	c.seed.Set(w, core.Seed{Value: seed, Founding: seed})
	projection := t.Projection
	if projection.East <= 0 || projection.North <= 0 {
		projection = town.NewProjection(projection.Origin)
	}
	c.place.Set(w, core.Place{
		Name: t.Name, Credit: t.Credit, PopulationNote: t.PopulationNote, Projection: projection, Districts: t.Districts,
	})
	ecs.SingletonOf[roads.Map](w).Set(w, roads.Map{Roads: t.Roads, Water: t.Water})
	for _, s := range c.sections {
		s.Set(w, own[s.name])
	}
	c.storeRules(core.Rules{}, stock)

	buildings := construction.New(w).Town(t, &stock)
	for _, d := range c.domains {
		if d.SetUp != nil {
			d.SetUp(w, t, buildings)
		}
	}
	c.open()
	hooks, err := c.enrol()
	if err != nil {
		return err
	}

	// Admissions and hiring are due at once in a new city. The pass after the last hiring lets everyone start their day
	// knowing where they study or work.
	for pass := range founding.Passes + 1 {
		if err := w.RunPhases(core.Phases()...); err != nil {
			return err
		}
		if pass%4 == 0 { // people have left one table for another, which would otherwise both hold room for them
			w.Shrink()
		}
	}
	for _, d := range c.domains {
		if d.Founded != nil {
			if err := d.Founded(w); err != nil {
				return err
			}
		}
	}
	for _, d := range c.domains {
		if d.Settled != nil {
			if err := d.Settled(w, c.warn); err != nil {
				return err
			}
		}
	}
	return c.runHooks(hooks)
}
