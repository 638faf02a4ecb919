// Package ids numbers citizens. They are not simply counted, because then one birth more or less would rename, and so
// reroll, everyone after it.
package ids

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/town"
)

// Origin is a way of coming into the city, and has a range of ids to itself in each day.
type Origin int64

// The origins of a citizen.
const (
	Founding Origin = iota
	Birth
	Arrival
	Commuting
)

// PerOrigin is how many citizens of one origin a day can have.
const PerOrigin = 100_000_000 - 1

// PlacedFrom is where the counts begin of arrivals who are moved into a home at once. It is far above a month's newcomers.
const PlacedFrom = PerOrigin/2 + 1

const perDay = 1_000_000_000

// Citizen returns the id of the nth citizen of an origin, from 1, at a moment. One system makes each origin's.
func Citizen(at core.Tick, origin Origin, n int) town.ID {
	day := int64(at.Day())
	if at == 0 {
		day = 0
	}
	return town.NewID(town.KindCitizen, day*perDay+int64(origin)*(PerOrigin+1)+int64(n))
}

// IsCommuter reports whether an id is that of a citizen who lives in another town.
func IsCommuter(id town.ID) bool { return Origin(id.Number()%perDay/(PerOrigin+1)) == Commuting }

// MayCome reports whether an id could be given out from one moment up to, but not at, another.
func MayCome(id town.ID, from, until core.Tick) bool {
	day, origin, n := id.Number()/perDay, Origin(id.Number()%perDay/(PerOrigin+1)), id.Number()%(PerOrigin+1)
	return from < until && day >= int64(from.Day()) && day <= int64((until-1).Day()) && origin > Founding && origin <= Commuting && n > 0
}

// JustPlaced reports whether an id is that of someone who was moved into a home at once, today or the day before.
func JustPlaced(id town.ID, now core.Tick) bool {
	n := id.Number()
	return n/perDay >= int64(now.Day())-1 && Origin(n%perDay/(PerOrigin+1)) == Arrival && n%(PerOrigin+1) > PlacedFrom
}
