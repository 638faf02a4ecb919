package transit

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/city/internal/riding"
	"github.com/borough/borough/ecs"
)

// newAdmitting gives every journey that travel has started a rider.
func newAdmitting(s *ecs.Setup) *ecs.Job {
	operator, requests := riding.NewOperator(s), ecs.Receives[riding.Request](s)
	s.Require(requests, operator.State)
	return s.Single(func(t *ecs.Task) { operator.Admit(t, requests.Items(t)) })
}

// newRunning moves vehicles and riders at the end of each step, while there are no queues. Otherwise traffic does, along with those.
func newRunning(s *ecs.Setup) *ecs.Job {
	operator, fleet := riding.NewOperator(s), ecs.SingletonOf[driving.Fleet](s)
	s.EveryAt(core.TicksPerStep, core.TicksPerStep-1)
	s.Require(operator.State)
	return s.Single(func(t *ecs.Task) {
		if until := lines.SecondOf(core.Now(t) + 1); !operator.Busy(t) {
			operator.CloseDay(t, until)
		} else if !fleet.Exists() {
			operator.Advance(t, until, nil)
		}
	})
}
