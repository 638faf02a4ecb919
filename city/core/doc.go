// Package core holds what every part of a city shares: the phases of a tick, the clock, the rules, identities, the
// lifecycle tags and the milestones of the save format.
//
// Deleting takes two steps. An entity gets [Deleted] in Simulation, Tool or a modification phase before
// ModificationEnd; it stays readable while the modification systems react; and Cleanup destroys it.
//
// # By task
//
//   - Read the rules, an id or a name in a system: [Env], [Rules].
//   - Query the city without its previews: [Live], and [Doomed] for what is being deleted.
//   - Draw a random number that no worker count or save alters: [Env.Dice].
//   - Tell the time: [Now], [Tick], [Minutes], [TicksPerDay].
//   - Choose when a system runs: [Phases].
//   - Get something into the feed: [Env.Tell].
package core
