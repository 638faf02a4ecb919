package work

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// newChanges keeps workers true to a workplace that has been edited. A deleted one lays everyone off; one that has shrunk
// or changed level lays off its newest at each level that is over; and the rest are marked Updated, since it may have moved.
func newChanges(s *ecs.Setup) *ecs.Job {
	posts, workplace, staff := newPosts(s), ecs.Reads[Workplace](s), ecs.ReadsBuffer[Employee](s)
	deleted, updated := ecs.TypeOf[core.Deleted](s), ecs.TypeOf[core.Updated](s)

	edited := s.Query(ecs.All(workplace, staff), ecs.Any(deleted, updated), ecs.Without[core.Temp]())
	return s.Parallel(edited, func(c *ecs.Chunk) {
		commands, env := c.Commands(), posts.env
		for i, now := range workplace.Column(c) {
			e, slots := c.Entities()[i], now.Slots()
			if deleted.In(c) {
				slots = Workplaces{}
				env.Tell(commands, core.Event{Kind: "workplace_closed", Subject: env.ID(c, e), About: env.Name(c, e)})
			}
			posts.removed.Add(commands, e, EmployeesRemoved{})
			for _, entry := range staff.At(c, i) {
				switch {
				case !entry.holds(posts.worker.Lookup(c), e):
				case slots[entry.Level] <= 0:
					posts.end(c, entry.Citizen, e, "laid_off")
				default:
					slots[entry.Level]--
					updated.Add(commands, entry.Citizen, core.Updated{})
				}
			}
		}
	})
}
