package savefile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/borough/borough/internal/engine/storage"
)

// manifest is the start of a save: all of the state but the entities and the values.
type manifest struct {
	Tick    uint64       `json:"tick"`
	Version uint64       `json:"changeVersion"`
	Free    uint32       `json:"free"`
	Retired uint32       `json:"retired"`
	Modules []Module     `json:"modules,omitempty"`
	Systems []clock      `json:"systems,omitempty"`
	Types   []typeEntry  `json:"types,omitempty"`
	Tables  []tableEntry `json:"tables,omitempty"`
}

// Module is a module and the version that it had when the world was saved.
type Module struct {
	Name    string `json:"name"`
	Version uint32 `json:"version"`
}

type clock struct {
	Name    string `json:"name"`
	LastRun uint64 `json:"lastRun"`
	Wake    uint64 `json:"wake"`
}

// The ways in which a type's values are written.
const (
	plain     = "plain"
	encoded   = "encoded"
	transient = "transient"
)

type typeEntry struct {
	Name    string  `json:"name"`
	Module  string  `json:"module,omitempty"`
	Version uint32  `json:"version,omitempty"`
	Role    string  `json:"role"`
	InPlace bool    `json:"inPlace,omitempty"`
	Cascade bool    `json:"cascade,omitempty"`
	Acyclic bool    `json:"acyclic,omitempty"`
	Values  string  `json:"values"`
	Layout  *layout `json:"layout,omitempty"`
}

type tableEntry struct {
	Rows uint32 `json:"rows"`
	// Types holds positions in the manifest's types, ascending.
	Types []int `json:"types,omitempty"`
}

var roles = map[string]storage.Role{
	"component": storage.Component, "buffer": storage.Buffer, "singleton": storage.Singleton,
	"relation": storage.Relation, "shared value": storage.Shared,
}

// format returns the earliest version of the format that can hold the manifest.
func (m *manifest) format() uint32 {
	if slices.ContainsFunc(m.Types, func(e typeEntry) bool { return roles[e.Role] > storage.Singleton || e.Name == storage.PrefabName }) {
		return Newest
	}
	return Format
}

func entryFor(s *storage.Store, t *storage.Type) typeEntry {
	e := typeEntry{Name: t.Name, Module: t.Module, Version: s.VersionOf(t), Role: t.Role.String(), InPlace: t.InPlace}
	if t.Links != nil {
		e.Cascade, e.Acyclic = t.Links.Cascade, t.Links.Acyclic
	}
	switch {
	case t.Transient:
		e.Values = transient
	case t.Encode != nil:
		e.Values = encoded
	default:
		e.Values, e.Layout = plain, layoutOf(t.Shape)
	}
	return e
}

// sameValues reports whether the two entries' values are written alike.
func (e *typeEntry) sameValues(other *typeEntry) bool {
	return e.Role == other.Role && e.Values == other.Values && e.Layout.equal(other.Layout)
}

// keptType returns a type that holds the entry's values as they were saved.
func (e *typeEntry) keptType() *storage.Type {
	var t *storage.Type
	if e.Values == encoded {
		t = storage.KeptBytes(roles[e.Role])
	} else {
		l := cmp.Or(e.Layout, &layout{Kind: "struct"})
		t = storage.KeptType(roles[e.Role], l.goType())
		l.nameFields(t.Shape)
	}
	t.Name, t.Module, t.KeptVersion = e.Name, e.Module, e.Version
	t.InPlace, t.Transient = e.InPlace, e.Values == transient
	if t.Links != nil {
		t.Links.Cascade, t.Links.Acyclic = e.Cascade, e.Acyclic
	}
	return t
}

// savedShape returns the shape that a type's values have in a save, or nil if they are left out.
func savedShape(t *storage.Type) *storage.Shape {
	switch {
	case t.Transient:
		return nil
	case t.Encode != nil:
		return stringShape
	}
	return t.Shape
}

// rowWeightOf returns the weight of one row of a type's column, whether or not it holds a value.
func rowWeightOf(t *storage.Type) int {
	weight := 1
	if shape := savedShape(t); shape != nil {
		weight = weightOf(shape)
	}
	if t.Role == storage.Buffer {
		weight += rowWeight
	}
	return weight
}

// usedTables returns the tables that have rows, in order.
func usedTables(s *storage.Store) []*storage.Table {
	return slices.DeleteFunc(slices.Clone(s.Ordered), func(t *storage.Table) bool { return t.Len() == 0 })
}

// usedColumns returns the columns of a table that have values and are not local, in name order.
func usedColumns(t *storage.Table) []*storage.Column {
	columns := slices.DeleteFunc(slices.Concat(t.Columns, t.InPlace), func(c *storage.Column) bool {
		return c.Type.Local || c.Type.InPlace && c.Count == 0
	})
	slices.SortFunc(columns, func(a, b *storage.Column) int { return cmp.Compare(a.Type.Name, b.Type.Name) })
	return columns
}

// describe returns the manifest of a store, but for its count of vacant slots. It lists only what has state, so that the
// bytes depend neither on the world's history nor on unused registrations.
func describe(s *storage.Store) *manifest {
	m := &manifest{Tick: s.Tick, Version: s.Version}
	for _, name := range slices.Sorted(maps.Keys(s.Modules)) {
		m.Modules = append(m.Modules, Module{name, s.Modules[name].Version})
	}
	for _, name := range slices.Sorted(maps.Keys(s.Clocks)) {
		if c := *s.Clocks[name]; c != (storage.Clock{}) {
			m.Systems = append(m.Systems, clock{name, c.LastRun, c.Wake})
		}
	}
	position := make([]int, len(s.Types))
	for i, t := range s.UsedTypes() {
		position[t.ID] = i
		m.Types = append(m.Types, entryFor(s, t))
	}
	for _, t := range usedTables(s) {
		entry := tableEntry{Rows: uint32(t.Len())}
		for _, c := range usedColumns(t) {
			entry.Types = append(entry.Types, position[c.Type.ID])
		}
		m.Tables = append(m.Tables, entry)
	}
	return m
}

// check tests a manifest against the format's rules. The writer does so too, so that it writes nothing it could not read.
func (m *manifest) check() error {
	if m.Version == 0 || m.Version > storage.MaxVersion {
		return fmt.Errorf("the change version %d is out of range", m.Version)
	}
	err := cmp.Or(
		checkNames("module", m.Modules, func(e Module) string { return e.Name }),
		checkNames("system", m.Systems, func(e clock) string { return e.Name }),
		checkNames("type", m.Types, func(e typeEntry) string { return e.Name }))
	if err != nil {
		return err
	}
	for _, e := range m.Types {
		if err := e.check(); err != nil {
			return fmt.Errorf("type %s: %w", e.Name, err)
		}
	}
	slots := uint64(m.Free) + uint64(m.Retired)
	for i, t := range m.Tables {
		slots += uint64(t.Rows)
		if t.Rows == 0 {
			return fmt.Errorf("table %d has no rows", i)
		}
		last := -1
		for _, at := range t.Types {
			if at <= last || at >= len(m.Types) || roles[m.Types[at].Role] == storage.Singleton {
				return fmt.Errorf("table %d cannot have type %d", i, at)
			}
			last = at
		}
	}
	if slots >= min(math.MaxUint32, math.MaxInt) {
		return fmt.Errorf("%d entity slots are too many", slots)
	}
	return nil
}

func checkNames[T any](what string, entries []T, nameOf func(T) string) error {
	last := ""
	for _, e := range entries {
		name := nameOf(e)
		if name <= last || !utf8.ValidString(name) {
			return fmt.Errorf("the %s name %q is empty, repeated, out of order or not UTF-8", what, name)
		}
		last = name
	}
	return nil
}

// holds reports whether the values are plain ones of a kind that has no parts.
func (e *typeEntry) holds(kind string) bool {
	return e.Values == plain && e.Layout.equal(&layout{Kind: kind})
}

func (e *typeEntry) check() error {
	if role, ok := roles[e.Role]; !ok || role == storage.Singleton && e.InPlace {
		return fmt.Errorf("it cannot have the role %q", e.Role)
	}
	switch role := roles[e.Role]; {
	case role == storage.Relation && !e.holds("entity"):
		return errors.New("a relation must hold an entity")
	case role == storage.Shared && !e.holds("uint32") && e.Values != transient:
		return errors.New("a shared value must hold an index")
	case e.Name == storage.PrefabName && (role != storage.Component || e.InPlace || !e.holds("struct")):
		return errors.New("it must be a tag in the archetype")
	}
	if e.Values == plain {
		_, err := e.Layout.check(0)
		return err
	}
	if e.Layout != nil || e.Values != encoded && e.Values != transient {
		return fmt.Errorf("its values cannot be %q", e.Values)
	}
	return nil
}
