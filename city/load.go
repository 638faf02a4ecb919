package city

import (
	"cmp"
	"fmt"

	"github.com/borough/borough/city/internal/domain"
	"github.com/borough/borough/city/internal/ground"
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
	"github.com/borough/borough/internal/files/rules"
)

// Load opens a save. The city goes on exactly as it would have if it had never stopped.
//
// What the save holds of a mod that is not among the options is kept: see [save.Unloaded]. A mod that is new to the save is
// started, and one that the city has run without is repaired.
func Load(path string, o Options) (*City, error) { return load(stockDomains(o), path, o) }

func load(domains []domain.Domain, path string, o Options) (*City, error) {
	c, err := assemble(domains, o)
	if err != nil {
		return nil, err
	}
	if err = save.ReadFile(path, c.world); err == nil {
		err = c.verifyLoaded(path)
	}
	if err == nil {
		err = c.resume(path)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *City) verifyLoaded(path string) error {
	source := ecs.ReadsSingleton[roads.Map](c.world).Get(c.world)
	if source == nil || !c.rules.Exists() || !c.seed.Exists() || !c.place.Exists() {
		return fmt.Errorf("%s: this save is from another program on the same engine, and holds no city", path)
	}
	closed := ecs.ReadsSingleton[roads.ClosedLinks](c.world).Get(c.world)
	err := cmp.Or(roads.Validate(&source.Roads), closed.Validate(&source.Roads), ground.ValidateWater(source.Water),
		ecs.ReadsSingleton[lines.Network](c.world).Get(c.world).Validate(), rules.Of(new(c.Rules())).Validate())
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// migrate brings a save from before the latest milestone up to date.
func (c *City) migrate(w *ecs.World, from ecs.Version) error {
	if saved := c.rules.Edit(w); saved != nil {
		rules.Of(saved).FillLater(nil)
	}
	for _, d := range c.domains {
		if d.Migrate != nil {
			if err := d.Migrate(w, from); err != nil {
				return fmt.Errorf("%s: %w", d.Name, err)
			}
		}
	}
	return nil
}

func (c *City) resume(path string) error {
	c.open()
	for _, s := range c.sections {
		// Adding a mod to a city is asking for it, so it starts with its defaults. A new domain starts switched off.
		if c.roster.Knows(s.owner) || !s.ofMod {
			c.roster.FillRules(s.owner, s.Section)
		} else {
			s.Set(c.world, s.Defaults())
		}
	}
	hooks, err := c.enrol()
	if err == nil {
		err = c.runHooks(hooks)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Save writes the whole city to a file, which needs neither the map nor a rules file to be opened. If it fails, a file
// that was there is still whole.
func (c *City) Save(path string) error { return save.WriteFile(path, c.world) }
