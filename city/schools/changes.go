package schools

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// newChanges keeps students true to a school that has been edited. Those of a deleted school are seatless; one that has
// shrunk or changed level loses its newest; and the rest are marked Updated, since it may have moved.
func newChanges(s *ecs.Setup) *ecs.Job {
	seats, school, roster := newSeats(s), ecs.Reads[School](s), ecs.ReadsBuffer[Enrolment](s)
	deleted, updated, env := ecs.TypeOf[core.Deleted](s), ecs.TypeOf[core.Updated](s), core.NewEnv(s)

	edited := s.Query(ecs.All(school, roster), ecs.Any(deleted, updated), ecs.Without[core.Temp]())
	return s.Parallel(edited, func(c *ecs.Chunk) {
		commands, closed := c.Commands(), deleted.In(c)
		for i, now := range school.Column(c) {
			e, kept := c.Entities()[i], int32(0)
			if closed {
				env.Tell(commands, core.Event{Kind: "school_closed", Subject: env.ID(c, e), About: env.Name(c, e)})
			}
			for _, entry := range roster.At(c, i) {
				switch student, _ := seats.student.Lookup(c).Get(entry.Citizen); {
				case student.School != e:
				case closed: // upkeep takes the seat away
					seats.seatless.Add(commands, entry.Citizen, Seatless{})
				case kept >= now.Capacity || student.Level != now.Level:
					seats.expel(commands, entry.Citizen, e)
				default:
					kept++
					updated.Add(commands, entry.Citizen, core.Updated{})
				}
			}
		}
	})
}
