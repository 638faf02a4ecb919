package schools

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// ways plans trips to school.
type ways struct {
	citizens.Doors
	env core.Env
}

func newWays(s *ecs.Setup) ways { return ways{citizens.NewDoors(s), core.NewEnv(s)} }

// plan returns the journey from a citizen's door to a school, or false if there is none that they would make daily.
func (w ways) plan(in ecs.Context, citizen ecs.Entity, door travel.Site, school ecs.Entity, level core.Education) (
	j travel.Journey, ok bool,
) {
	if site, inTown := w.Site(in, school); inTown {
		j, ok = w.Plan(in, door, site, Traveller(level))
	} else {
		j, ok = w.PlanOutside(in, door, Traveller(level), w.env.ID(in, citizen))
	}
	return j, ok && j.Out <= core.Minutes(w.env.Rules(in).Schools.LongestTrip)
}

// atLeast returns a time that no trip to a school so many centimetres away can beat.
func (w ways) atLeast(in ecs.Context, straight int64, level core.Education) core.Duration {
	rules := &w.env.Rules(in).Travel
	speed, wait := rules.WalkSpeed, rules.CarMinutes
	if Traveller(level) == travel.Pupil {
		speed, wait = rules.PupilWalkSpeed, rules.SchoolBusMinutes
	}
	return min(core.Minutes(wait), core.Seconds(straight*60/100/int64(speed)))
}

// newJourneys keeps the journey of an Updated student true. One whose school is now out of reach loses the seat.
func newJourneys(s *ecs.Setup) *ecs.Job {
	seats, ways, student := newSeats(s), newWays(s), ecs.Writes[Student](s)

	return s.Parallel(core.Live(s, ecs.All(student), ecs.With[core.Updated]()), func(c *ecs.Chunk) {
		students := student.Column(c)
		for i, e := range c.Entities() {
			if j, ok := ways.plan(c, e, ways.Of(c, e), students[i].School, students[i].Level); ok {
				students[i].Journey = j
				seats.due.Set(c.Commands(), e, 0)
			} else {
				seats.expel(c.Commands(), e, students[i].School)
			}
		}
	})
}
