// Package founding says how a new city's first hiring is spread over passes of tick 0. Done in one, its commands alone
// would take a third as much memory as the whole city.
package founding

const (
	// CommuterPasses come first, each for its share of the workplaces.
	CommuterPasses = 4
	// ResidentPasses follow, each for its share of the seekers.
	ResidentPasses = 8
	// Ordinary counts those that every city has.
	Ordinary = CommuterPasses + ResidentPasses
	// LastResidents is the pass in which a city that is fitted to a census gives residents the counted jobs that are left.
	LastResidents = Ordinary + 1
	// LastCommuters gives the rest of those to commuters.
	LastCommuters = Ordinary + 2
	// Passes counts them all.
	Passes = LastCommuters
)
