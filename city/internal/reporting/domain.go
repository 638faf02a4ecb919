// Package reporting counts what spans several domains: the census, the record of each day, and the tables of citizens,
// buildings, districts and the fit to the user's figures.
package reporting

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/domain"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/ecs"
)

// Domain plugs the package into a city.
func Domain() domain.Domain {
	return domain.Domain{
		Name:       "reporting",
		Register:   func(m *ecs.Module) { ecs.RegisterSingleton[history](m, "city.History") },
		AddSystems: func(w *ecs.World) { w.AddSystem("city.history", core.Simulation, ecs.JobFunc(newHistory)) },
		Open:       func(w *ecs.World) { domain.Ensure(w, history{}) },
		Tables: func(w *ecs.World) []table.Table {
			return []table.Table{citizenTable(w), buildingTable(w), dayTable(w), districtTable(w), fitTable(w)}
		},
	}
}
