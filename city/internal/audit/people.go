package audit

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/routine"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// households checks that residents, households and homes agree, and that the ledger accounts for everyone.
func (a *Auditor) households() func() {
	w := a.world
	resident, household, home := ecs.Reads[citizens.Resident](w), ecs.Reads[citizens.Household](w), ecs.Reads[citizens.Home](w)
	members, homeless := ecs.ReadsBuffer[citizens.Member](w), ecs.TypeOf[citizens.Homeless](w)
	ledger := ecs.ReadsSingleton[citizens.Ledger](w)
	residents, households, homes := a.real(ecs.All(resident)), a.real(ecs.All(household)), a.real(ecs.All(home))
	var listed, sleepers tally

	return func() {
		listed.reset()
		sleepers.reset()
		addresses, lists := resident.Lookup(w), members.Lookup(w)
		each(a, households, household, func(e ecs.Entity, h citizens.Household) {
			if len(lists.Get(e)) == 0 {
				a.fail(e, "a household has no members")
			}
			if h.Home.IsNull() != homeless.Has(e) || !h.Home.IsNull() && !home.Has(h.Home) {
				a.fail(e, "a household's home, %v, is no home, or disagrees with its being homeless", h.Home)
			}
			for _, m := range lists.Get(e) {
				if r, _ := addresses.Get(m.Citizen); r != (citizens.Resident{Household: e, Home: h.Home}) {
					a.fail(m.Citizen, "is a member of a household, but does not live with it")
					continue
				}
				listed.add(m.Citizen)
			}
		})
		each(a, residents, resident, func(e ecs.Entity, r citizens.Resident) {
			sleepers.add(r.Home)
			if listed.of(e) != 1 {
				a.fail(e, "is listed %d times by their household", listed.of(e))
			}
		})
		each(a, homes, home, func(e ecs.Entity, h citizens.Home) {
			if n := sleepers.of(e); n != h.Occupied || n > h.Beds && !a.edited(e) {
				a.fail(e, "has %d residents, and records %d in %d beds", n, h.Occupied, h.Beds)
			}
		})
		l, n := ledger.Get(w), int64(residents.Count(w))
		if want := l.StartResidents + l.Births + l.MovedIn - l.Deaths - l.MovedOut; n != want {
			a.failTown("there are %d residents, but births, deaths and moves account for %d", n, want)
		}
	}
}

// people checks that everyone is a resident or a commuter, is somewhere that exists, and is neither late nor forgotten.
func (a *Auditor) people() func() {
	w := a.world
	where, due, purpose := ecs.Reads[travel.Whereabouts](w), ecs.Reads[citizens.Due](w), ecs.Reads[citizens.TravelPurpose](w)
	resident, commuter := ecs.TypeOf[citizens.Resident](w), ecs.TypeOf[citizens.Commuter](w)
	student, worker, errand := ecs.TypeOf[schools.Student](w), ecs.TypeOf[work.Worker](w), ecs.Reads[routine.Errand](w)
	site, outside, diverted := ecs.TypeOf[travel.Site](w), ecs.TypeOf[core.Outside](w), ecs.TypeOf[citizens.Diverted](w)
	everyone, errands := a.real(ecs.With[citizens.Citizen](), ecs.All(where)), a.real(ecs.All(errand))

	return func() {
		now, dues, purposes := core.Now(w), due.Lookup(w), purpose.Lookup(w)
		each(a, everyone, where, func(e ecs.Entity, at travel.Whereabouts) {
			if resident.Has(e) == commuter.Has(e) {
				a.fail(e, "must be either a resident or a commuter")
			}
			if student.Has(e) && worker.Has(e) {
				a.fail(e, "both studies and works")
			}
			if !at.Place.IsNull() && !site.Has(at.Place) && !outside.Has(at.Place) {
				a.fail(e, "is at or going to %v, which is no place", at.Place)
			}
			if diverted.Has(e) {
				return
			}
			next, _ := dues.Get(e)
			if at.Mode != travel.Still && now > at.Arrival()+core.TicksPerStep {
				a.fail(e, "should have arrived at %v", at.Arrival())
			}
			if next > citizens.DueAt(now+core.TicksPerDay) {
				a.fail(e, "has nothing to do for over a day")
			}
			// Someone who has just lost their seat or job is Due, and has yet to notice.
			if p, _ := purposes.Get(e); next > citizens.DueAt(now) &&
				(p.Purpose == citizens.Studying && !student.Has(e) || p.Purpose == citizens.Working && !worker.Has(e)) {
				a.fail(e, "is %v with no seat or job", p.Purpose)
			}
		})
		each(a, errands, errand, func(e ecs.Entity, errand routine.Errand) {
			if !site.Has(errand.Place) {
				a.fail(e, "has an errand at %v, which is no place", errand.Place)
			}
		})
	}
}
