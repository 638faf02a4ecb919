package work

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// posts is the handles that end a job.
type posts struct {
	env     core.Env
	worker  ecs.Read[Worker]
	removed ecs.Type[EmployeesRemoved]
	due     ecs.Type[citizens.Due]
}

func newPosts(s *ecs.Setup) posts {
	return posts{core.NewEnv(s), ecs.Reads[Worker](s), ecs.TypeOf[EmployeesRemoved](s), ecs.TypeOf[citizens.Due](s)}
}

func (p posts) vacate(commands *ecs.Commands, citizen, workplace ecs.Entity) {
	p.worker.Remove(commands, citizen)
	p.removed.Add(commands, workplace, EmployeesRemoved{})
	p.due.Set(commands, citizen, 0)
}

// end is vacate with an event that says why.
func (p posts) end(c *ecs.Chunk, citizen, workplace ecs.Entity, why string) {
	p.vacate(c.Commands(), citizen, workplace)
	p.env.Tell(c.Commands(), core.Event{Kind: why, Subject: p.env.ID(c, citizen), About: p.env.Name(c, workplace)})
}

// newLeavers frees the slot of a worker who leaves the city, at the barrier that deletes them.
func newLeavers(s *ecs.Setup) *ecs.Job {
	posts := newPosts(s)

	return s.Parallel(core.Live(s, ecs.All(posts.worker), ecs.With[citizens.Leaving]()), func(c *ecs.Chunk) {
		for i, worker := range posts.worker.Column(c) {
			posts.vacate(c.Commands(), c.Entities()[i], worker.Workplace)
		}
	})
}
