package work

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// ways plans trips to work. Each method returns false if there is no journey that someone would make daily.
type ways struct {
	citizens.Doors
	env core.Env
}

func newWays(s *ecs.Setup) ways { return ways{citizens.NewDoors(s), core.NewEnv(s)} }

func (w ways) forResident(in ecs.Context, citizen, workplace ecs.Entity) (j travel.Journey, ok bool) {
	if site, inTown := w.Site(in, workplace); inTown {
		j, ok = w.Plan(in, w.Of(in, citizen), site, travel.Adult)
	} else {
		j, ok = w.PlanOutside(in, w.Of(in, citizen), travel.Adult, w.env.ID(in, citizen))
	}
	return j, ok && w.tolerable(in, j)
}

func (w ways) forCommuter(in ecs.Context, commuter citizens.Commuter, workplace ecs.Entity) (travel.Journey, bool) {
	site, _ := w.Site(in, workplace)
	j, ok := w.PlanOutside(in, site, travel.Adult, town.ID(commuter.From))
	j.Out, j.Back = j.Back, j.Out
	return j, ok && w.tolerable(in, j)
}

func (w ways) tolerable(in ecs.Context, j travel.Journey) bool {
	return j.Out <= core.Minutes(w.env.Rules(in).Work.LongestTrip)
}

// newJourneys keeps the journey of an Updated worker true. One whose workplace is now out of reach leaves the job.
func newJourneys(s *ecs.Setup) *ecs.Job {
	posts, ways, worker := newPosts(s), newWays(s), ecs.Writes[Worker](s)
	commuters := ecs.Reads[citizens.Commuter](s)

	return s.Parallel(core.Live(s, ecs.All(worker), ecs.With[core.Updated]()), func(c *ecs.Chunk) {
		workers := worker.Column(c)
		for i, e := range c.Entities() {
			w, ok := &workers[i], false
			if commuter, commutes := commuters.Lookup(c).Get(e); commutes {
				w.Journey, ok = ways.forCommuter(c, commuter, w.Workplace)
			} else {
				w.Journey, ok = ways.forResident(c, e, w.Workplace)
			}
			if ok {
				posts.due.Set(c.Commands(), e, 0)
			} else {
				posts.end(c, e, w.Workplace, "job_ended")
			}
		}
	})
}
