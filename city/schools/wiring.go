package schools

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/wiring"
	"github.com/borough/borough/ecs"
)

func init() { wiring.Schools = wiring.Domain{Register: register, AddSystems: addSystems} }

func register(m *ecs.Module) {
	ecs.Register[School](m, "schools.School")
	ecs.RegisterBuffer[Enrolment](m, "schools.Enrolment")
	ecs.Register[Student](m, "schools.Student")
	ecs.Register[StudentsRemoved](m, "schools.StudentsRemoved", ecs.InPlace())
	ecs.Register[Seatless](m, "schools.Seatless", ecs.InPlace())
}

func addSystems(w *ecs.World, mods wiring.FromMods) {
	w.AddSystem("schools.leavers", core.ModificationStart, ecs.JobFunc(newLeavers))
	w.AddSystem("schools.changes", core.Modification, ecs.JobFunc(newChanges))
	w.AddSystem("schools.upkeep", core.ModificationEnd, &upkeep{})
	w.AddSystem("schools.journeys", core.ModificationEnd, ecs.JobFunc(newJourneys))
	w.AddSystem("schools.term", core.Simulation, &term{})
	w.AddSystem("schools.admissions", core.Simulation, &admissions{scoring: mods.SchoolScoring.(Scoring)})
}
