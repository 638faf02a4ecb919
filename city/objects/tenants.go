package objects

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// newTenantUpkeep keeps a building's list free of facilities that have closed.
func newTenantUpkeep(s *ecs.Setup) *ecs.Job {
	facility, tenants := ecs.Reads[core.Facility](s), ecs.BufferOf[Tenant](s)

	return s.Parallel(core.Doomed(s, ecs.All(facility)), func(c *ecs.Chunk) {
		for i, f := range facility.Column(c) {
			if tenants.Has(f.Building) {
				tenants.Delete(c.Commands(), f.Building, Tenant{c.Entities()[i]})
			}
		}
	})
}
