package citizens

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/ids"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// populate gives a new city its residents: for each home, households of exactly as many people as it has Occupied.
func populate(w *ecs.World, _ *town.Town, buildings []ecs.Entity) {
	env, spawner := core.NewEnv(w), newSpawner(w)
	beds, sites := ecs.Reads[Home](w).Lookup(w), ecs.Reads[travel.Site](w).Lookup(w)
	supply := householdSupply{random: env.Dice(w).Trait(0, "households"), today: core.Now(w).Day()}
	supply.prepare(env.Rules(w))

	next := supply.next
	if spawner.places.Get(w) != nil {
		next = fitToCensus(w, spawner, &supply, buildings)
	}

	var ledger Ledger
	for _, e := range buildings {
		home, _ := beds.Get(e)
		site, _ := sites.Get(e)
		ledger.StartBeds += int64(home.Beds)
		for left := int(home.Occupied); left > 0; {
			members := next(left)
			spawner.spawnFamily(w, w, members, ids.Citizen(0, ids.Founding, int(ledger.StartResidents)), e, site.Point)
			ledger.StartResidents += int64(len(members))
			left -= len(members)
		}
	}
	ecs.SingletonOf[Ledger](w).Set(w, ledger)
}

// householdSupply draws households. One that is too large for the current home is kept for a later, larger one. Discarding
// it would leave the town short of children.
type householdSupply struct {
	demography
	random ecs.Random
	today  int32
	// waiting holds, by size, the members of households end to end.
	waiting [12][]Citizen
	drawn   []Citizen
}

// maxWaiting bounds the households of one size that wait, in a town whose homes are all too small for them.
const maxWaiting = 4096

func (s *householdSupply) next(room int) []Citizen {
	for size := min(room, len(s.waiting)-1); size > 1; size-- {
		if rest := len(s.waiting[size]) - size; rest >= 0 {
			members := s.waiting[size][rest:]
			s.waiting[size] = s.waiting[size][:rest]
			return members
		}
	}
	for {
		s.drawn = s.drawHousehold(s.drawn[:0], &s.random, s.today, maxAge)
		size := len(s.drawn)
		if size <= room {
			return s.drawn
		}
		if len(s.waiting[size]) < maxWaiting*size {
			s.waiting[size] = append(s.waiting[size], s.drawn...)
		}
	}
}
