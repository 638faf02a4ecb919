package citizens

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/ids"
	"github.com/borough/borough/city/internal/synthesis"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// MoveIn brings so many people from other towns to a home at once, between ticks, in whole households like those that a
// [NewHome] draws. They all look for a seat or a job at the next admissions and hiring. It brings no more than there are free beds, and nobody
// to what is no home.
func MoveIn(w *ecs.World, home ecs.Entity, people int32) {
	beds := ecs.Writes[Home](w).Edit(w).Get(home)
	if beds == nil || min(people, beds.Beds-beds.Occupied) <= 0 {
		return
	}
	people = min(people, beds.Beds-beds.Occupied)
	beds.Occupied += people
	ledger := ecs.WritesSingleton[Ledger](w).Edit(w)
	placed := int(ledger.Placed % (ids.PlacedFrom / 2))
	ledger.Placed, ledger.MovedIn = ledger.Placed+int64(people), ledger.MovedIn+int64(people)

	sp, supply, now := newSpawner(w), new(newcomers), core.Now(w)
	supply.prepare(sp.env.Rules(w))
	site, _ := ecs.Reads[travel.Site](w).Lookup(w).Get(home)
	r, wants := sp.env.Dice(w).Roll(sp.env.ID(w, home), "move in"), sp.newHomePreference(w, home)
	sp.env.Tell(w, core.Event{Kind: "moved_in", Subject: ids.Citizen(now, ids.Arrival, ids.PlacedFrom+placed+1)})
	for wants.room = int(people); wants.room > 0; {
		members := supply.draw(&r, now, wants)
		sp.spawnFamily(w, w, members, ids.Citizen(now, ids.Arrival, ids.PlacedFrom+placed), home, site.Point)
		placed, wants.room = placed+len(members), wants.room-len(members)
	}
}

func (sp *spawner) newHomePreference(in ecs.Context, home ecs.Entity) preference {
	wants := sp.places.preferenceOf(in, home)
	wants.families = synthesis.Log(int64(sp.own.Get(in).YoungFamilies)) - synthesis.Log(100)
	return wants
}

// fillsNewHomes reports whether new homes draw newcomers of their own. They do not in a town that the rules close to all.
func (l *lives) fillsNewHomes(in ecs.Context) bool {
	return l.own.Get(in).NewHomeMonths > 0 && l.rules.Lives.MostArrivals > 0
}

// fillNewHomes brings each new home a month's part of the people that it lacks. Once it has had its months it is a home like
// any other, and its people count towards the town's usual size.
func (l *lives) fillNewHomes(t *ecs.Task) {
	homes := l.newHomes.AppendEntities(t, nil)
	slices.SortFunc(homes, func(a, b ecs.Entity) int { return cmp.Compare(l.env.ID(t, a), l.env.ID(t, b)) })
	rules, ledger := l.own.Get(t), l.ledger.Edit(t)
	var settled Ledger
	for _, e := range homes {
		site, _ := l.site.Lookup(t).Get(e)
		if !site.Reachable() {
			continue
		}
		home, state := l.home.Edit(t).Get(e), l.newHome.Edit(t).Get(e)
		added := int64(max(0, home.Beds-state.OldBeds))
		gained := (added*int64(rules.NewHomeFull) + 50) / 100
		lacking := gained + ledger.usual(int64(home.Beds)-added) - int64(home.Occupied)
		months := int64(max(1, rules.NewHomeMonths-state.Months))
		l.admit(t, e, site.Point, int32(min(int64(home.Beds), int64(home.Occupied)+(lacking+months-1)/months)))
		if state.Months++; months == 1 {
			settled.NewBeds, settled.NewResidents = settled.NewBeds+added, settled.NewResidents+gained
			l.newHome.Remove(t.Commands(), e)
		}
	}
	ledger.NewBeds, ledger.NewResidents = ledger.NewBeds+settled.NewBeds, ledger.NewResidents+settled.NewResidents
}

// admit brings households to a home until it has at least so many people, for whom it must have beds.
func (l *lives) admit(t *ecs.Task, e ecs.Entity, at town.Point, people int32) {
	home, r, wants := l.home.Edit(t).Get(e), l.env.Dice(t).Roll(l.env.ID(t, e), "new home"), l.newHomePreference(t, e)
	for home.Occupied < people {
		wants.room = int(home.Beds - home.Occupied)
		members := l.draw(&r, core.Now(t), wants)
		home.Occupied += int32(len(members))
		l.arrive(t, members, e, at)
	}
}

// usual returns how many people so many beds hold in this town, as a rule.
func (l *Ledger) usual(beds int64) int64 {
	return beds * (l.StartResidents + l.NewResidents) / max(1, l.StartBeds+l.NewBeds)
}
