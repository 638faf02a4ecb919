package work

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/audit"
	"github.com/borough/borough/ecs"
)

// checkWork checks that employees and workers agree both ways, within the slots of each level, and that FreeWorkplaces equals
// a recount.
func checkWork(a *audit.Auditor) func() {
	w := a.World
	workplace, worker, staff := ecs.Reads[Workplace](w), ecs.Reads[Worker](w), ecs.ReadsBuffer[Employee](w)
	free, stale, outside := ecs.Reads[FreeWorkplaces](w), ecs.TypeOf[EmployeesRemoved](w), ecs.TypeOf[core.Outside](w)
	citizen, commuter := ecs.Reads[citizens.Citizen](w), ecs.TypeOf[citizens.Commuter](w)
	allWorkplaces, allWorkers := a.Real(ecs.All(workplace)), a.Real(ecs.All(worker))
	temp, quotas := ecs.TypeOf[core.Temp](w), ecs.Reads[quota](w)
	var listed audit.Tally

	return func() {
		listed.Reset()
		workers, people, lists, counts := worker.Lookup(w), citizen.Lookup(w), staff.Lookup(w), free.Lookup(w)
		audit.Each(a, allWorkplaces, workplace, func(e ecs.Entity, place Workplace) {
			left, employed := place.Slots(), int32(0)
			for _, entry := range lists.Get(e) {
				job, _ := workers.Get(entry.Citizen)
				if job.Workplace == e && job.Level == entry.Level && entry.Commuter == commuter.Has(entry.Citizen) {
					listed.Add(entry.Citizen)
					left[min(job.Level, core.HighlyEducated)]--
					employed++
				} else if !stale.Has(e) {
					a.Fail(e, "lists %s, who does not hold that job", a.Name(entry.Citizen))
				}
			}
			switch recorded, _ := counts.Get(e); {
			case a.Edited(e):
			case employed > place.MaxWorkers || !outside.Has(e) && min(left[0], left[1], left[2], left[3], left[4]) < 0:
				a.Fail(e, "has more workers than slots: %v are free of %v", left, place.Slots())
			case !outside.Has(e) && !stale.Has(e) && recorded != NewFreeWorkplaces(left):
				a.Fail(e, "records %v free slots, and a recount gives %v", recorded, left)
			}
		})
		audit.Each(a, allWorkers, worker, func(e ecs.Entity, job Worker) {
			q, _ := quotas.Lookup(w).Get(job.Workplace)
			switch person, _ := people.Get(e); {
			case !workplace.Has(job.Workplace) || temp.Has(job.Workplace):
				a.Fail(e, "works at %v, which is no workplace", job.Workplace)
			case listed.Of(e) != 1:
				a.Fail(e, "is listed %d times by their workplace", listed.Of(e))
			case job.Level > person.Education && !q.CountedJobs:
				a.Fail(e, "has education %d, and a job of level %d", person.Education, job.Level)
			}
		})
	}
}

// checkQuotas checks that only a fitted city has quotas, and that none has more commuters than slots.
func checkQuotas(a *audit.Auditor) func() {
	quotas, fit := ecs.Reads[quota](a.World), ecs.ReadsSingleton[fitted](a.World)
	all := a.Real(ecs.All(quotas))
	return func() {
		audit.Each(a, all, quotas, func(e ecs.Entity, q quota) {
			if fit.Get(a.World) == nil {
				a.Fail(e, "has a quota of commuters in a city that was not fitted to a census")
			} else if q.Commuters < 0 || q.Commuters > q.Slots {
				a.Fail(e, "keeps %d of %d slots for commuters", q.Commuters, q.Slots)
			}
		})
	}
}
