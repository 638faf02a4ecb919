package city

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/census"
	"github.com/borough/borough/town"
)

// Founding is what a city is about to be set up with. See [Mod.ChangeTown].
type Founding struct {
	Rules    core.Rules
	ModRules ModRules
	Seed     uint64
}

// changedByMods returns the town as the mods leave it. The given one stays as it is, since many cities may share it.
func changedByMods(given *town.Town, mods []Mod, f Founding) (*town.Town, error) {
	mods = slices.DeleteFunc(slices.Clone(mods), func(m Mod) bool { return m.ChangeTown == nil })
	if len(mods) == 0 {
		return given, nil
	}
	var encoded bytes.Buffer
	t := new(town.Town)
	if err := cmp.Or(gob.NewEncoder(&encoded).Encode(given), gob.NewDecoder(&encoded).Decode(t)); err != nil {
		return nil, err
	}
	for _, m := range mods {
		if err := census.Follow(t, func() error { return changedBy(m, t, f) }); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func changedBy(m Mod, t *town.Town, f Founding) error {
	if err := m.ChangeTown(t, f); err != nil {
		return fmt.Errorf("mod %s: %w", m.Name, err)
	}
	if err := validateTown(t); err != nil {
		return fmt.Errorf("mod %s has left the town faulty: %w", m.Name, err)
	}
	return nil
}
