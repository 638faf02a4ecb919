package routine

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// newArrivals wakes each citizen as their drive ends. They come to expect what their daily journey takes.
func newArrivals(s *ecs.Setup) *ecs.Job {
	outcomes, due := ecs.Receives[driving.Outcome](s), ecs.Writes[citizens.Due](s)
	where, student, worker := ecs.Reads[travel.Whereabouts](s), ecs.Writes[schools.Student](s), ecs.Writes[work.Worker](s)
	s.Require(outcomes)
	return s.Single(func(t *ecs.Task) {
		dues, trips, students, workers := due.Edit(t), where.Lookup(t), student.Edit(t), worker.Edit(t)
		for _, o := range outcomes.Items(t) {
			next := dues.Get(o.Owner)
			if next == nil || *next == citizens.Never {
				continue
			}
			var j *travel.Journey
			var place ecs.Entity
			if o.Flags&(driving.Daily|driving.Detour) == driving.Daily {
				if w := workers.Get(o.Owner); w != nil {
					j, place = &w.Journey, w.Workplace
				} else if s := students.Get(o.Owner); s != nil {
					j, place = &s.Journey, s.School
				}
			}
			daily := j != nil && !j.Blocked
			if o.Flags&driving.CutShort != 0 {
				if daily && j.Mode == travel.Transit && o.Feared > 0 {
					learn(j, o.Feared)
				}
				if *next = 0; o.Flags&driving.Cancelled != 0 {
					*next = citizens.DueAt(core.Now(t).Add(retry))
				}
				continue
			}
			trip, _ := trips.Get(o.Owner)
			if trip.Arrival() != o.Arrival() {
				continue
			}
			switch *next = min(*next, citizens.DueAt(trip.Arrival())); {
			case !daily || place != trip.Place || j.Mode != trip.Mode && !o.Walked:
			case j.Mode == travel.Driving && !o.Walked:
				learn(j, j.Delay+o.Took-j.Out)
			case j.Mode == travel.Transit:
				learn(j, o.Delay)
			}
		}
	})
}

// learn moves what someone expects halfway to the delay that they have met.
func learn(j *travel.Journey, delay core.Duration) { *j = j.Expecting(j.Delay + (delay-j.Delay)/2) }
