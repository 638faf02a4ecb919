package audit

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// work checks that employees and workers agree both ways, within the slots of each level, and that FreeWorkplaces equals
// a recount.
func (a *Auditor) work() func() {
	w := a.world
	workplace, worker, staff := ecs.Reads[work.Workplace](w), ecs.Reads[work.Worker](w), ecs.ReadsBuffer[work.Employee](w)
	free, stale, outside := ecs.Reads[work.FreeWorkplaces](w), ecs.TypeOf[work.EmployeesRemoved](w), ecs.TypeOf[core.Outside](w)
	citizen, commuter := ecs.Reads[citizens.Citizen](w), ecs.TypeOf[citizens.Commuter](w)
	allWorkplaces, allWorkers := a.real(ecs.All(workplace)), a.real(ecs.All(worker))
	var listed tally

	return func() {
		listed.reset()
		workers, people, lists, counts := worker.Lookup(w), citizen.Lookup(w), staff.Lookup(w), free.Lookup(w)
		each(a, allWorkplaces, workplace, func(e ecs.Entity, place work.Workplace) {
			left, employed := place.Slots(), int32(0)
			for _, entry := range lists.Get(e) {
				job, _ := workers.Get(entry.Citizen)
				if job.Workplace == e && job.Level == entry.Level && entry.Commuter == commuter.Has(entry.Citizen) {
					listed.add(entry.Citizen)
					left[min(job.Level, core.HighlyEducated)]--
					employed++
				} else if !stale.Has(e) {
					a.fail(e, "lists %s, who does not hold that job", a.name(entry.Citizen))
				}
			}
			switch recorded, _ := counts.Get(e); {
			case a.edited(e):
			case employed > place.MaxWorkers || !outside.Has(e) && min(left[0], left[1], left[2], left[3], left[4]) < 0:
				a.fail(e, "has more workers than slots: %v are free of %v", left, place.Slots())
			case !outside.Has(e) && !stale.Has(e) && recorded != work.NewFreeWorkplaces(left):
				a.fail(e, "records %v free slots, and a recount gives %v", recorded, left)
			}
		})
		each(a, allWorkers, worker, func(e ecs.Entity, job work.Worker) {
			switch person, _ := people.Get(e); {
			case !workplace.Has(job.Workplace) || a.temp.Has(job.Workplace):
				a.fail(e, "works at %v, which is no workplace", job.Workplace)
			case listed.of(e) != 1:
				a.fail(e, "is listed %d times by their workplace", listed.of(e))
			case job.Level > person.Education:
				a.fail(e, "has education %d, and a job of level %d", person.Education, job.Level)
			}
		})
	}
}
