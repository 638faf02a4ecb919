// Package core holds what every part of a city shares: the phases of a tick, the clock, the rules, identities, the
// lifecycle tags and the milestones of the save format.
//
// Deleting takes two steps. An entity gets [Deleted] in Simulation, Tool or a modification phase before
// ModificationEnd; it stays readable while the modification systems react; and Cleanup destroys it.
package core
