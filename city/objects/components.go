// Package objects holds what stands on the map: buildings, and the parts that they own.
//
// A [Building] is an [Object] with a footprint of [Corner] elements. It lists its facilities in a buffer of [Tenant], and
// its parts in one of [SubObject].
package objects

import (
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Object is anything that is drawn at a place.
type Object struct {
	Position town.Point
	Kind     Kind
}

// Kind says what an object looks like.
type Kind uint8

// The kinds of object. Their numbers are stored in saves.
const (
	Structure Kind = iota // the building itself
	Porch
	Lamp
	Playground
	Swing
	Bench
	BusBay
	Sign
)

// Building is an object with a footprint, which can hold homes and facilities.
type Building struct {
	// Area is the footprint's, in square metres.
	Area int32
	// District is an index into the districts of core.Place.
	District int32
	Use      town.Use
	Levels   uint8
	Source   town.Source
}

// Corner is an element of a building's footprint. Use [Rings] and [Corners] to go between them and a polygon.
type Corner town.Point

// Tenant is an element of a building's list of the schools, workplaces and shelters that it holds.
type Tenant struct{ Facility ecs.Entity }

// Alias is an element of a list of the other ids by which the map knew a facility.
type Alias struct{ ID town.ID }

// SubObject is an element of an owner's list of parts.
type SubObject struct{ Part ecs.Entity }

// Owner points from a part to what it is part of.
type Owner struct{ Entity ecs.Entity }

// Vehicle marks an object that drives.
type Vehicle struct{}

// Creature marks an object that walks.
type Creature struct{}
