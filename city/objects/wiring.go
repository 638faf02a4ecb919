package objects

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/wiring"
	"github.com/borough/borough/ecs"
)

func init() { wiring.Objects = wiring.Domain{Register: register, AddSystems: addSystems} }

func register(m *ecs.Module) {
	ecs.Register[Object](m, "objects.Object")
	ecs.Register[Building](m, "objects.Building")
	ecs.RegisterBuffer[Corner](m, "objects.Corner")
	ecs.RegisterBuffer[Tenant](m, "objects.Tenant")
	ecs.RegisterBuffer[Alias](m, "objects.Alias")
	ecs.RegisterBuffer[SubObject](m, "objects.SubObject")
	ecs.Register[Owner](m, "objects.Owner")
	ecs.Register[Vehicle](m, "objects.Vehicle")
	ecs.Register[Creature](m, "objects.Creature")
}

func addSystems(w *ecs.World, _ wiring.FromMods) {
	w.AddSystem("objects.cascade", core.ModificationStart, ecs.JobFunc(newCascade))
	w.AddSystem("objects.hiding", core.Modification, &hiding{})
	w.AddSystem("objects.tenants", core.ModificationEnd, ecs.JobFunc(newTenantUpkeep))
}
