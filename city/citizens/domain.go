package citizens

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/audit"
	"github.com/borough/borough/city/internal/domain"
	"github.com/borough/borough/ecs"
)

// Domain plugs the package into a city. Only package city has a use for it.
func Domain() domain.Domain {
	return domain.Domain{
		Name: "citizens", Register: register,
		AddSystems: addSystems,
		Rules:      domain.Rules[Rules](nil),
		SetUp:      populate,
		Checks:     []audit.Check{audit.UniqueIDs[Citizen]("citizens"), checkHouseholds, checkCharacter},
	}
}

func register(m *ecs.Module) {
	ecs.Register[Citizen](m, "citizens.Citizen")
	ecs.Register[Resident](m, "citizens.Resident")
	ecs.Register[Commuter](m, "citizens.Commuter")
	ecs.Register[Leaving](m, "citizens.Leaving", ecs.InPlace())
	ecs.Register[Household](m, "citizens.Household")
	ecs.Register[Cars](m, "city.citizens.Cars")
	ecs.RegisterBuffer[Member](m, "citizens.Member")
	ecs.Register[Homeless](m, "citizens.Homeless")
	ecs.Register[Home](m, "citizens.Home")
	ecs.Register[NewHome](m, "city.citizens.NewHome")
	ecs.Register[Due](m, "citizens.Due")
	ecs.Register[Diverted](m, "citizens.Diverted", ecs.InPlace())
	// Nearly everyone has a purpose all the time, so it is a plain column, which a parallel job can write in place.
	ecs.Register[TravelPurpose](m, "citizens.TravelPurpose")
	ecs.RegisterSingleton[Ledger](m, "citizens.Ledger")
	ecs.RegisterSingleton[character](m, "city.citizens.Character")
}

func addSystems(w *ecs.World) {
	w.AddSystem("citizens.departures", core.ModificationStart, &departures{})
	w.AddSystem("citizens.eviction", core.Modification, &eviction{})
	w.AddSystem("citizens.lives", core.Simulation, &lives{})
	w.AddSystem("citizens.rehousing", core.Simulation, &rehousing{})
	w.AddSystem("city.citizens.keeping", core.Simulation, &keeping{})
	w.AddSystem("city.citizens.cars", core.Simulation, ecs.JobFunc(newCarReview))
}
