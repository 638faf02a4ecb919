package audit

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/ecs"
)

// schools checks that rosters and students agree both ways, within capacity and at the right level.
func (a *Auditor) schools() func() {
	w := a.world
	school, student, roster := ecs.Reads[schools.School](w), ecs.Reads[schools.Student](w), ecs.ReadsBuffer[schools.Enrolment](w)
	stale, seatless, citizen := ecs.TypeOf[schools.StudentsRemoved](w), ecs.TypeOf[schools.Seatless](w), ecs.Reads[citizens.Citizen](w)
	allSchools, allStudents := a.real(ecs.All(school)), a.real(ecs.All(student))
	var listed tally

	return func() {
		listed.reset()
		students, people, levels := student.Lookup(w), citizen.Lookup(w), school.Lookup(w)
		each(a, allSchools, school, func(e ecs.Entity, s schools.School) {
			seated := int32(0)
			for _, entry := range roster.Lookup(w).Get(e) {
				if st, _ := students.Get(entry.Citizen); st.School == e {
					listed.add(entry.Citizen)
					seated++
				} else if !stale.Has(e) {
					a.fail(e, "lists %s, who does not study there", a.name(entry.Citizen))
				}
			}
			if seated > s.Capacity && !a.edited(e) {
				a.fail(e, "has %d students in %d seats", seated, s.Capacity)
			}
		})
		each(a, allStudents, student, func(e ecs.Entity, st schools.Student) {
			s, exists := levels.Get(st.School)
			person, _ := people.Get(e)
			switch {
			case !exists || a.temp.Has(st.School):
				a.fail(e, "studies at %v, which is no school", st.School)
			case listed.of(e) != 1:
				a.fail(e, "is listed %d times by their school", listed.of(e))
			case st.Level != person.Education+1 || st.Level != s.Level && !a.edited(st.School):
				a.fail(e, "has education %d, and studies for level %d at a school of level %d", person.Education, st.Level, s.Level)
			case seatless.Has(e):
				a.fail(e, "has a seat, and is counted as seatless")
			}
		})
	}
}
