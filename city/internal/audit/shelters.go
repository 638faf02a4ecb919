package audit

import (
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/emergency"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// shelters checks that none is over capacity, and that the counts, flags and reversed request of each are true.
func (a *Auditor) shelters() func() {
	w := a.world
	shelter, state, site := ecs.Reads[emergency.Shelter](w), ecs.Reads[emergency.EmergencyShelter](w), ecs.Reads[travel.Site](w)
	evacuee, bus, request := ecs.Reads[emergency.Evacuee](w), ecs.Reads[emergency.Bus](w), ecs.Reads[emergency.Request](w)
	log, created := ecs.ReadsSingleton[emergency.Log](w), ecs.TypeOf[core.Created](w)
	all, evacuees, buses := a.real(ecs.All(shelter)), a.real(ecs.All(evacuee)), a.real(ecs.All(bus))
	var inside, expected, out tally

	return func() {
		inside.reset()
		expected.reset()
		out.reset()
		each(a, evacuees, evacuee, func(_ ecs.Entity, v emergency.Evacuee) {
			if v.Stage == emergency.Inside {
				inside.add(v.Shelter)
			} else if !v.Shelter.IsNull() {
				expected.add(v.Shelter)
			}
		})
		each(a, buses, bus, func(e ecs.Entity, b emergency.Bus) {
			if !a.deleted.Has(e) && !b.Depot.IsNull() {
				out.add(b.Depot)
			}
		})
		zones := zonesOf(log.Get(w))
		struck := slices.DeleteFunc(slices.Clone(zones), func(z zone) bool { return z.State != emergency.Struck })
		each(a, all, shelter, func(e ecs.Entity, s emergency.Shelter) {
			got, _ := state.Lookup(w).Get(e)
			at, _ := site.Lookup(w).Get(e)
			offer, offers := request.Lookup(w).Get(got.TargetRequest)
			has := func(f emergency.Flags) bool { return got.Flags&f != 0 }
			idle, open := s.BusesOut < s.Buses, !zones.hold(at.Point)
			switch {
			case a.edited(e) || created.Has(e):
			case s.Occupants+s.Expected > s.Capacity:
				a.fail(e, "has %d occupants and expects %d more, in %d places", s.Occupants, s.Expected, s.Capacity)
			case s.Occupants != inside.of(e) || s.Expected != expected.of(e) || s.BusesOut != out.of(e):
				a.fail(e, "records %+v, and a recount gives %d occupants, %d expected and %d buses out",
					s, inside.of(e), expected.of(e), out.of(e))
			case has(emergency.HasShelterSpace) != (s.Occupants+s.Expected < s.Capacity) || has(emergency.Occupied) != (s.Occupants > 0) ||
				has(emergency.HasAvailableVehicles) != idle || has(emergency.Active) != open:
				a.fail(e, "has the flags %04b, which are not true of %+v", got.Flags, s)
			case offers != (idle && !struck.hold(at.Point) && len(struck) < len(zones)) || offers && (!offer.Reversed || offer.Place != e):
				a.fail(e, "must hold a reversed request of its own exactly while it has a bus to offer")
			}
		})
	}
}
