package work

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/wiring"
	"github.com/borough/borough/ecs"
)

func init() { wiring.Work = wiring.Domain{Register: register, AddSystems: addSystems} }

func register(m *ecs.Module) {
	ecs.Register[Workplace](m, "work.Workplace")
	ecs.RegisterBuffer[Employee](m, "work.Employee")
	ecs.Register[FreeWorkplaces](m, "work.FreeWorkplaces")
	ecs.Register[Worker](m, "work.Worker")
	ecs.Register[EmployeesRemoved](m, "work.EmployeesRemoved", ecs.InPlace())
}

func addSystems(w *ecs.World, mods wiring.FromMods) {
	w.AddSystem("work.leavers", core.ModificationStart, ecs.JobFunc(newLeavers))
	w.AddSystem("work.changes", core.Modification, ecs.JobFunc(newChanges))
	w.AddSystem("work.upkeep", core.ModificationEnd, ecs.JobFunc(newUpkeep))
	w.AddSystem("work.journeys", core.ModificationEnd, ecs.JobFunc(newJourneys))
	w.AddSystem("work.turnover", core.Simulation, ecs.JobFunc(newTurnover))
	w.AddSystem("work.hiring", core.Simulation, &hiring{scoring: mods.WorkScoring.(Scoring)})
}
