package riding

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/transport/routing"
)

// Operator is the handles that change the State.
type Operator struct {
	State    ecs.WriteSingleton[State]
	counts   ecs.WriteSingleton[lines.Counts]
	index    ecs.WriteSingleton[Index]
	lines    lines.Reader
	roads    ecs.ReadSingleton[roads.Prepared]
	rules    ecs.ReadSingleton[core.Rules]
	outcomes ecs.Sender[driving.Outcome]
	stranded ecs.Sender[driving.Stranded]
	records  ecs.Sender[driving.Record]
}

// NewOperator takes the handles.
func NewOperator(s ecs.Scope) *Operator {
	return &Operator{
		ecs.WritesSingleton[State](s), ecs.WritesSingleton[lines.Counts](s), ecs.WritesSingleton[Index](s), lines.NewReader(s),
		ecs.ReadsSingleton[roads.Prepared](s), ecs.ReadsSingleton[core.Rules](s),
		ecs.Sends[driving.Outcome](s), ecs.Sends[driving.Stranded](s), ecs.Sends[driving.Record](s),
	}
}

// Queues is what buses need of traffic, which tells how each drive ends with a [News].
type Queues interface {
	// Drive puts a vehicle on the roads, and reports whether it could. Resumes says that it starts on the arc where its last drive ended.
	Drive(vehicle int32, key driving.Key, way *routing.Itinerary, resumes bool) bool
	// Recall takes one off them, with no news.
	Recall(vehicle int32)
}

// service is the state, opened in one job.
type service struct {
	*Operator
	*State
	*lines.Timetable
	in    ecs.Exclusive
	tally *lines.Tally
	// queues is nil while the roads flow freely, and unqueued sums the metres that buses then drive.
	queues   Queues
	unqueued int32
}

func (o *Operator) open(in ecs.Exclusive, queues Queues) *service {
	s := &service{Operator: o, State: o.State.Edit(in), Timetable: o.lines.Timetable(in), in: in, tally: &o.counts.Edit(in).Today, queues: queues}
	o.index.Edit(in).forget()
	s.Waiting = driving.Grown(s.Waiting, len(s.Stops))
	s.tally.Stops, s.tally.Lines = driving.Grown(s.tally.Stops, len(s.Stops)), driving.Grown(s.tally.Lines, len(s.Lines))
	return s
}

// Busy reports whether anything runs or may start to.
func (o *Operator) Busy(in ecs.Context) bool {
	s := o.State.Get(in)
	return s != nil && (o.lines.InService(in) || len(s.Vehicles) > len(s.SpareVehicles) || len(s.Riders) > len(s.SpareRiders))
}

// Advance runs all that happens before a second, which must be in the present step or its end. Queues may be nil.
func (o *Operator) Advance(in ecs.Exclusive, until lines.Second, queues Queues) {
	s := o.open(in, queues)
	// After a time without service, it starts from this step.
	if step := lines.SecondOf(core.Now(in) &^ (core.TicksPerStep - 1)); s.Clock < step {
		s.Clock, s.State.Edition = step, 0
	}
	s.hearNews()
	if s.State.Edition != s.Timetable.Edition {
		s.adapt()
	}
	s.startRuns(until)
	for len(s.Agenda) > 0 && s.Agenda[0].at() < until {
		e := s.Agenda.pop()
		s.Clock = max(s.Clock, e.at())
		switch i := e.index(); {
		case e.kind() == riderDue:
			if r := &s.Riders[i]; r.Doing != 0 && r.Doing != Aboard && r.Next == e.at() {
				s.act(i)
			}
		case s.Vehicles[i].Next != e.at():
		case e.kind() == arrival && s.Vehicles[i].Phase == Timed:
			s.arrive(i)
		case e.kind() == departure && s.Vehicles[i].Phase == AtStop:
			s.depart(i)
		}
	}
	if s.Clock = max(s.Clock, until); s.unqueued > 0 {
		s.records.Send(in, driving.Record{Metres: s.unqueued, Flags: driving.Scheduled})
	}
	o.CloseDay(in, until)
}

// CloseDay starts a new day's counts, if a second is midnight.
func (o *Operator) CloseDay(in ecs.Exclusive, at lines.Second) {
	if at%lines.Day == 0 {
		counts := o.counts.Edit(in)
		*counts = lines.Counts{Yesterday: counts.Today}
	}
}

// startRuns gives a vehicle to each run that is due from the clock up to a second of the same day, or its end.
func (s *service) startRuns(until lines.Second) {
	midnight := s.Clock - s.Clock%lines.Day
	i, _ := slices.BinarySearchFunc(s.Starts, int32(s.Clock-midnight), func(s lines.Start, at int32) int { return cmp.Compare(s.At, at) })
	for _, run := range s.Starts[i:] {
		due := midnight + lines.Second(run.At)
		if due >= until {
			break
		}
		s.tally.Lines[run.Line].Runs++
		v := s.newVehicle(run, due)
		s.serveFrom(v, 0)
	}
}

// Admit takes up new journeys, and ends those that are withdrawn.
func (o *Operator) Admit(in ecs.Exclusive, requests []Request) {
	s := o.open(in, nil)
	withdrawn := map[ecs.Entity]int{}
	for i := range requests {
		if requests[i].Flags&driving.Withdrawn != 0 {
			withdrawn[requests[i].Owner] = i
		}
	}
	for i := 0; i < len(s.Riders) && len(withdrawn) > 0; i++ {
		if _, is := withdrawn[s.Riders[i].Owner]; is && s.Riders[i].Doing != 0 {
			s.remove(int32(i))
		}
	}
	for i := range requests {
		r := &requests[i]
		if last, is := withdrawn[r.Owner]; is && i <= last {
			continue
		}
		n := driving.Take(&s.Riders, &s.SpareRiders)
		s.Riders[n] = Rider{Request: *r, Foothold: r.From, Promised: r.Plan.Leaves + lines.Second(r.Plan.Takes)}
		s.walkToStop(n, r.Plan.Leaves)
	}
}
