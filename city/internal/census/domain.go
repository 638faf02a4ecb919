package census

import (
	"github.com/borough/borough/city/internal/audit"
	"github.com/borough/borough/city/internal/domain"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Domain plugs the package into a city. It comes before the domains that read the figures at set-up.
func Domain() domain.Domain {
	return domain.Domain{
		Name: "census",
		Register: func(m *ecs.Module) {
			ecs.RegisterSingleton[Census](m, "city.census.Census")
			ecs.Register[InZone](m, "city.census.InZone")
		},
		SetUp:  setUp,
		Checks: []audit.Check{checkZones},
	}
}

func setUp(w *ecs.World, t *town.Town, buildings []ecs.Entity) {
	if len(t.Census) == 0 {
		return
	}
	c, zones := divide(t)
	inZone := ecs.TypeOf[InZone](w)
	inZone.AddEach(w, buildings, InZone{})
	for i, e := range buildings {
		inZone.Set(w, e, InZone{zones[i]})
	}
	ecs.SingletonOf[Census](w).Set(w, c)
}

func checkZones(a *audit.Auditor) func() {
	r := NewReader(a.World)
	buildings := a.Real(ecs.All(r.inZone))
	return func() {
		c := r.Get(a.World)
		audit.Each(a, buildings, r.inZone, func(e ecs.Entity, in InZone) {
			if c == nil || in.Zone < 0 || int(in.Zone) >= len(c.Zones) {
				a.Fail(e, "lies in zone %d of the census, which has no such zone", in.Zone)
			}
		})
	}
}
