package audit

import (
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// objects checks that owners and their parts, and buildings and their facilities, point at each other, and that
// a facility is where its building is.
func (a *Auditor) objects() func() {
	w := a.world
	owner, parts := ecs.Reads[objects.Owner](w), ecs.ReadsBuffer[objects.SubObject](w)
	facility, tenants := ecs.Reads[core.Facility](w), ecs.ReadsBuffer[objects.Tenant](w)
	owned, facilities := w.Query(ecs.All(owner)), a.real(ecs.All(facility))
	holders, site := w.Query(ecs.Any(parts, tenants)), ecs.Reads[travel.Site](w)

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
			own, _ := site.Lookup(w).Get(e)
			if host, ok := site.Lookup(w).Get(f.Building); ok && own != host {
				a.fail(e, "is not where its building, %s, is", a.name(f.Building))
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

// previews checks that each stands in for something real and hidden, is a preview throughout, and has no part in the city's
// life.
func (a *Auditor) previews() func() {
	w := a.world
	temp, owner, parts := ecs.Reads[core.Temp](w), ecs.Reads[objects.Owner](w), ecs.ReadsBuffer[objects.SubObject](w)
	hidden, building := ecs.TypeOf[core.Hidden](w), ecs.TypeOf[objects.Building](w)
	tenants, site := ecs.BufferOf[objects.Tenant](w), ecs.TypeOf[travel.Site](w)
	previews := w.Query(ecs.All(temp), ecs.With[objects.Object](), ecs.Without[core.Deleted]())
	hiddenBuildings := core.Live(w, ecs.All(hidden, building))
	var copies tally

	return func() {
		copies.reset()
		each(a, previews, temp, func(e ecs.Entity, t core.Temp) {
			_, owned := owner.Lookup(w).Get(e)
			switch {
			case t.Original.IsNull():
			case !w.Alive(t.Original) || temp.Has(t.Original):
				a.fail(e, "is a preview of %v, which is nothing real", t.Original)
			case !owned && !hidden.Has(t.Original):
				a.fail(e, "is a preview of %s, which is not hidden", a.name(t.Original))
			default:
				if copies.add(t.Original); copies.of(t.Original) == 2 {
					a.fail(t.Original, "has more than one preview")
				}
			}
			if tenants.Has(e) || site.Has(e) {
				a.fail(e, "is a preview, and can be travelled to or holds facilities")
			}
			for _, sub := range parts.Lookup(w).Get(e) {
				if w.Alive(sub.Part) && !temp.Has(sub.Part) {
					a.fail(e, "is a preview, and its part %v is real", sub.Part)
				}
			}
		})
		for _, e := range hiddenBuildings.AppendEntities(w, nil) {
			if copies.of(e) == 0 {
				a.fail(e, "is hidden, and no preview stands in for it")
			}
		}
	}
}

// hiding checks that a fixed part is hidden when its owner is, and otherwise only for the sake of a preview.
func (a *Auditor) hiding() func() {
	w := a.world
	temp, owner, hidden := ecs.Reads[core.Temp](w), ecs.Reads[objects.Owner](w), ecs.TypeOf[core.Hidden](w)
	previews := w.Query(ecs.All(temp), ecs.With[objects.Object](), ecs.Without[core.Deleted]())
	parts := core.Live(w, ecs.All(owner), ecs.With[objects.Object](),
		ecs.Without[objects.Building](), ecs.Without[objects.Vehicle](), ecs.Without[objects.Creature]())
	var previewed tally

	return func() {
		previewed.reset()
		each(a, previews, temp, func(e ecs.Entity, t core.Temp) {
			o, _ := owner.Lookup(w).Get(e)
			for _, covered := range []ecs.Entity{t.Original, o.Entity} {
				if w.Alive(covered) {
					previewed.add(covered)
				}
			}
		})
		each(a, parts, owner, func(e ecs.Entity, o objects.Owner) {
			switch {
			case hidden.Has(e) == hidden.Has(o.Entity) || a.edited(o.Entity):
			case !hidden.Has(e):
				a.fail(e, "is shown, and its owner, %s, is hidden", a.name(o.Entity))
			case previewed.of(e)+previewed.of(o.Entity) == 0:
				a.fail(e, "is hidden, and its owner, %s, is shown", a.name(o.Entity))
			}
		})
	}
}
