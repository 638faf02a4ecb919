package audit

import (
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/ecs"
)

// objects checks that owners and their parts, and buildings and their facilities, point at each other.
func (a *Auditor) objects() func() {
	w := a.world
	owner, parts := ecs.Reads[objects.Owner](w), ecs.ReadsBuffer[objects.SubObject](w)
	facility, tenants := ecs.Reads[core.Facility](w), ecs.ReadsBuffer[objects.Tenant](w)
	owned, facilities := a.real(ecs.All(owner)), a.real(ecs.All(facility))
	holders := w.Query(ecs.Any(parts, tenants))

	return func() {
		owners, partsOf := owner.Lookup(w), parts.Lookup(w)
		buildings, tenantsOf := facility.Lookup(w), tenants.Lookup(w)
		each(a, owned, owner, func(e ecs.Entity, o objects.Owner) {
			if !slices.Contains(partsOf.Get(o.Entity), objects.SubObject{Part: e}) {
				a.fail(e, "is not listed by its owner, %s", a.name(o.Entity))
			}
		})
		each(a, facilities, facility, func(e ecs.Entity, f core.Facility) {
			if !slices.Contains(tenantsOf.Get(f.Building), objects.Tenant{Facility: e}) {
				a.fail(e, "is not listed by its building, %s", a.name(f.Building))
			}
		})
		for c := range holders.Chunks(w) {
			for _, e := range c.Entities() {
				for _, sub := range partsOf.Get(e) {
					if o, _ := owners.Get(sub.Part); o.Entity != e {
						a.fail(e, "lists the part %v, which it does not own", sub.Part)
					}
				}
				for _, tenant := range tenantsOf.Get(e) {
					if f, _ := buildings.Get(tenant.Facility); f.Building != e {
						a.fail(e, "lists the facility %v, which it does not hold", tenant.Facility)
					}
				}
			}
		}
	}
}
