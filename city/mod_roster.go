package city

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/ecs"
)

// roster is the singleton that remembers every mod that the city has had. Both lists are sorted by name.
type roster struct {
	Mods     []rosterEntry
	Purposes []namedPurpose
}

type rosterEntry struct {
	Name string
	// Missed is set once the city has changed without the mod.
	Missed bool
	// Rules names the fields that its rules had.
	Rules []string
}

type namedPurpose struct {
	Name    string
	Purpose citizens.Purpose
}

func registerRoster(m *ecs.Module) { ecs.RegisterSingleton[roster](m, "city.Mods") }

func (c *City) loaded(mod string) bool {
	return slices.ContainsFunc(c.mods, func(m Mod) bool { return m.Name == mod })
}

// absentMods names the mods that the city has had and this program lacks.
func (c *City) absentMods() (names []string) {
	for _, entry := range c.roster.Get(c.world).Mods {
		if !c.loaded(entry.Name) {
			names = append(names, entry.Name)
		}
	}
	return names
}

// absenceHint is for an error about a name that is unknown. It is empty if no mod is absent.
func (c *City) absenceHint() string {
	if absent := c.absentMods(); len(absent) > 0 {
		return "it may belong to a mod that this program lacks: " + strings.Join(absent, ", ")
	}
	return ""
}

// noteAbsentMods comes before a change to the city. It is not done on loading, so that merely opening a save keeps its hash.
func (c *City) noteAbsentMods() {
	for i, entry := range c.roster.Get(c.world).Mods {
		if !entry.Missed && !c.loaded(entry.Name) {
			c.roster.Edit(c.world).Mods[i].Missed = true
		}
	}
}

// enrolMods gives every mod its rules and its purposes, and returns the hooks that are due.
func (c *City) enrolMods() (hooks []func() error, err error) {
	for _, m := range c.mods {
		r := c.roster.Edit(c.world)
		at, known := slices.BinarySearchFunc(r.Mods, m.Name, func(e rosterEntry, name string) int { return cmp.Compare(e.Name, name) })
		var hook func(*City) error
		if !known {
			r.Mods, hook = slices.Insert(r.Mods, at, rosterEntry{Name: m.Name}), m.Start
		} else if r.Mods[at].Missed {
			r.Mods[at].Missed, hook = false, m.Repair
		}
		if m.Rules != nil {
			r.Mods[at].Rules = c.fillNewRules(m.Rules, r.Mods[at].Rules)
		}
		for _, name := range m.Purposes {
			if err := r.addPurpose(name); err != nil {
				return nil, fmt.Errorf("mod %s: %w", m.Name, err)
			}
		}
		if hook != nil {
			hooks = append(hooks, func() error {
				if err := cmp.Or(hook(c), c.settle()); err != nil {
					return fmt.Errorf("mod %s: %w", m.Name, err)
				}
				return nil
			})
		}
	}
	return hooks, nil
}

// fillNewRules gives its default to each rule that the save did not have, which would otherwise load as zero. It returns
// the names of the fields.
func (c *City) fillNewRules(s Section, saved []string) (fields []string) {
	values, defaults := s.get(c.world), reflect.ValueOf(s.defaults()).Elem()
	for field, value := range reflect.ValueOf(values).Elem().Fields() {
		names := append(strings.Split(field.Tag.Get("was"), ","), field.Name)
		if value.CanSet() && !slices.ContainsFunc(names, func(name string) bool { return slices.Contains(saved, name) }) {
			value.Set(defaults.FieldByIndex(field.Index))
		}
		fields = append(fields, field.Name)
	}
	s.set(c.world, values)
	return fields
}

func (r *roster) addPurpose(name string) error {
	added := namedPurpose{name, citizens.NewPurpose(name)}
	switch i := slices.IndexFunc(r.Purposes, func(p namedPurpose) bool { return p.Purpose == added.Purpose }); {
	case i < 0:
		r.Purposes = append(r.Purposes, added)
		slices.SortFunc(r.Purposes, func(a, b namedPurpose) int { return cmp.Compare(a.Name, b.Name) })
	case r.Purposes[i] != added:
		return fmt.Errorf("the purposes %s and %s happen to have one value: rename either", name, r.Purposes[i].Name)
	}
	return nil
}

func runAll(hooks []func() error) error {
	for _, hook := range hooks {
		if err := hook(); err != nil {
			return err
		}
	}
	return nil
}
