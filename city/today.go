package city

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/ecs"
)

// Today returns the day that is under way, as it stands. It costs far less than a [City.Summary], which takes a hash.
func (c *City) Today() Day {
	w, census := c.world, c.census
	now, before := ecs.ReadsSingleton[citizens.Ledger](w).Get(w), c.history.Get(w).Ledger
	return Day{
		Day:      c.Tick().Day(),
		Citizens: int32(census.residents.Count(w)), Students: int32(census.students.Count(w)),
		Employed: int32(census.employed.Count(w)), Unemployed: int32(census.unemployed(w, c.agesAt())),
		Births: int32(now.Births - before.Births), Deaths: int32(now.Deaths - before.Deaths),
		MovedIn: int32(now.MovedIn - before.MovedIn), MovedOut: int32(now.MovedOut - before.MovedOut),
	}
}
