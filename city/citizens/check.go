package citizens

import (
	"github.com/borough/borough/city/internal/audit"
	"github.com/borough/borough/ecs"
)

// checkHouseholds checks that residents, households and homes agree, and that the ledger accounts for everyone.
func checkHouseholds(a *audit.Auditor) func() {
	w := a.World
	resident, household, home := ecs.Reads[Resident](w), ecs.Reads[Household](w), ecs.Reads[Home](w)
	members, homeless := ecs.ReadsBuffer[Member](w), ecs.TypeOf[Homeless](w)
	ledger := ecs.ReadsSingleton[Ledger](w)
	residents, households, homes := a.Real(ecs.All(resident)), a.Real(ecs.All(household)), a.Real(ecs.All(home))
	var listed, sleepers audit.Tally

	return func() {
		listed.Reset()
		sleepers.Reset()
		addresses, lists := resident.Lookup(w), members.Lookup(w)
		audit.Each(a, households, household, func(e ecs.Entity, h Household) {
			if len(lists.Get(e)) == 0 {
				a.Fail(e, "a household has no members")
			}
			if h.Home.IsNull() != homeless.Has(e) || !h.Home.IsNull() && !home.Has(h.Home) {
				a.Fail(e, "a household's home, %v, is no home, or disagrees with its being homeless", h.Home)
			}
			for _, m := range lists.Get(e) {
				if r, _ := addresses.Get(m.Citizen); r != (Resident{Household: e, Home: h.Home}) {
					a.Fail(m.Citizen, "is a member of a household, but does not live with it")
					continue
				}
				listed.Add(m.Citizen)
			}
		})
		audit.Each(a, residents, resident, func(e ecs.Entity, r Resident) {
			sleepers.Add(r.Home)
			if listed.Of(e) != 1 {
				a.Fail(e, "is listed %d times by their household", listed.Of(e))
			}
		})
		audit.Each(a, homes, home, func(e ecs.Entity, h Home) {
			if n := sleepers.Of(e); n != h.Occupied || n > h.Beds && !a.Edited(e) {
				a.Fail(e, "has %d residents, and records %d in %d beds", n, h.Occupied, h.Beds)
			}
		})
		l, n := ledger.Get(w), int64(residents.Count(w))
		if want := l.StartResidents + l.Births + l.MovedIn - l.Deaths - l.MovedOut; n != want {
			a.FailTown("there are %d residents, but births, deaths and moves account for %d", n, want)
		}
	}
}

// checkCharacter checks that a city with figures knows the character of each zone, and that only homes are new homes.
func checkCharacter(a *audit.Auditor) func() {
	w := a.World
	places, newHome, home := newPlaces(w), ecs.Reads[NewHome](w), ecs.TypeOf[Home](w)
	filling := a.Real(ecs.All(newHome))

	return func() {
		if figures, c := places.Get(w), places.character.Get(w); (figures == nil) != (c == nil) ||
			c != nil && (len(c.Zones) != len(figures.Zones) || len(c.Weights.Zones) != len(figures.Zones)) {
			a.FailTown("the zones of the census and those that the people were fitted to differ")
		}
		audit.Each(a, filling, newHome, func(e ecs.Entity, _ NewHome) {
			if !home.Has(e) {
				a.Fail(e, "is filling with newcomers, but is no home")
			}
		})
	}
}
