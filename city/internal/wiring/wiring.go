// Package wiring is how package city reaches the parts of its domains that no program or mod may call. Each domain fills
// in its own variables as it is initialised, in its file wiring.go, and nothing changes them afterwards.
//
// The domains import this package, so a value of one of their types passes through it as an any.
package wiring

import "github.com/borough/borough/ecs"

// Domain is what one package adds to a city's world.
type Domain struct {
	Register func(m *ecs.Module)
	// AddSystems is nil for a domain that has none.
	AddSystems func(w *ecs.World, mods FromMods)
}

// FromMods is what a city's mods together give the stock systems.
type FromMods struct {
	SchoolScoring any // a schools.Scoring, which may be nil
	WorkScoring   any // a work.Scoring, which may be nil
	Words         map[string][]string
}

// The domains.
var (
	Core      Domain
	Travel    Domain
	Objects   Domain
	Chirps    Domain
	Citizens  Domain
	Schools   Domain
	Work      Domain
	Routine   Domain
	Emergency Domain
)

var (
	// Populate gives a new city's homes their residents.
	Populate func(w *ecs.World, homes []ecs.Entity)
	// StartDisaster sends out the warning of an emergency.Disaster.
	StartDisaster func(w *ecs.World, disaster any) error
)
