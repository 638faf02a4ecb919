package city

import (
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// Day is the residents at the end of one day, and what changed their number during it.
type Day struct {
	Day                                      int32
	Citizens, Students, Employed, Unemployed int32
	Births, Deaths, MovedIn, MovedOut        int32
}

// history is the singleton that holds every finished day, and the ledger as it stood at the end of the last.
type history struct {
	Days   []Day
	Ledger citizens.Ledger
}

func registerHistory(m *ecs.Module) { ecs.RegisterSingleton[history](m, "city.History") }

// newHistory adds a Day in the last tick of each.
func newHistory(s *ecs.Setup) *ecs.Job {
	census, record, ledger := newCensus(s), ecs.WritesSingleton[history](s), ecs.ReadsSingleton[citizens.Ledger](s)
	s.EveryAt(core.TicksPerDay, core.TicksPerDay-1)
	s.Require(record, ledger)

	return s.Single(func(t *ecs.Task) {
		h, now := record.Edit(t), ledger.Get(t)
		h.Days = append(h.Days, Day{
			Day:      core.Now(t).Day(),
			Citizens: int32(census.residents.Count(t)), Students: int32(census.students.Count(t)),
			Employed: int32(census.employed.Count(t)), Unemployed: int32(census.unemployed(t, core.Now(t))),
			Births: int32(now.Births - h.Ledger.Births), Deaths: int32(now.Deaths - h.Ledger.Deaths),
			MovedIn: int32(now.MovedIn - h.Ledger.MovedIn), MovedOut: int32(now.MovedOut - h.Ledger.MovedOut),
		})
		h.Ledger = *now
	})
}

// Days returns every day that the city has finished, oldest first.
func (c *City) Days() []Day { return slices.Clone(c.history.Get(c.world).Days) }
