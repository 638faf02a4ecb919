package schools

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// seats is the handles that take a seat away.
type seats struct {
	student  ecs.Read[Student]
	removed  ecs.Type[StudentsRemoved]
	seatless ecs.Type[Seatless]
	due      ecs.Type[citizens.Due]
}

func newSeats(s *ecs.Setup) seats {
	return seats{ecs.Reads[Student](s), ecs.TypeOf[StudentsRemoved](s), ecs.TypeOf[Seatless](s), ecs.TypeOf[citizens.Due](s)}
}

func (s seats) vacate(commands *ecs.Commands, citizen, school ecs.Entity) {
	s.student.Remove(commands, citizen)
	s.removed.Add(commands, school, StudentsRemoved{})
	s.due.Set(commands, citizen, 0)
}

// expel is vacate for someone who still wants a seat.
func (s seats) expel(commands *ecs.Commands, citizen, school ecs.Entity) {
	s.vacate(commands, citizen, school)
	s.seatless.Add(commands, citizen, Seatless{})
}

// newLeavers frees the seat of a student who leaves the city, at the barrier that deletes them.
func newLeavers(s *ecs.Setup) *ecs.Job {
	seats := newSeats(s)

	return s.Parallel(core.Live(s, ecs.All(seats.student), ecs.With[citizens.Leaving]()), func(c *ecs.Chunk) {
		for i, student := range seats.student.Column(c) {
			seats.vacate(c.Commands(), c.Entities()[i], student.School)
		}
	})
}
