package clinics

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/routine"
	"github.com/borough/borough/ecs"
)

// newReception counts patients as they arrive, and discharges those whose errand is over.
func newReception(s *ecs.Setup) *ecs.Job {
	env, errand := core.NewEnv(s), ecs.Reads[routine.Errand](s)
	patient, clinic := ecs.Writes[Patient](s), ecs.Writes[Clinic](s)
	patients := core.Live(s, ecs.All(patient))
	s.Require(patients)
	s.EveryAt(core.TicksPerStep, 2) // just after people have acted on the clock

	return s.Single(func(t *ecs.Task) {
		for c := range patients.Chunks(t) {
			for i, e := range c.Entities() {
				p := &patient.Column(c)[i]
				switch visit, _ := errand.Lookup(t).Get(e); {
				case visit.Place != p.Clinic:
					patient.Remove(t.Commands(), e)
				case visit.Until != 0 && !p.Arrived:
					p.Arrived = true
					at := clinic.Edit(t).Get(p.Clinic)
					at.Visits, at.TripSeconds = at.Visits+1, at.TripSeconds+p.Trip.Seconds()
					env.Tell(t.Commands(), core.Event{Kind: "saw_doctor", Subject: env.ID(t, e), About: env.Name(t, p.Clinic)})
				}
			}
		}
	})
}

// newClosures discharges the patients of a clinic whose building is deleted. The city itself ends their errands.
func newClosures(s *ecs.Setup) *ecs.Job {
	patient, deleted := ecs.Reads[Patient](s), ecs.TypeOf[core.Deleted](s)
	s.Require(core.Doomed(s, ecs.With[Clinic]()))

	return s.Parallel(core.Live(s, ecs.All(patient)), func(c *ecs.Chunk) {
		for i, p := range patient.Column(c) {
			if deleted.Has(p.Clinic) {
				patient.Remove(c.Commands(), c.Entities()[i])
			}
		}
	})
}
