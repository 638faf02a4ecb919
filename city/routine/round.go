package routine

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/kernels"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// round keeps everyone where their day says, or on the way there. At each step it looks only at those who are Due.
//
// A decision follows from the clock and the citizen's components alone, so to change someone's plans it is enough to
// change those and set Due to zero.
type round struct {
	env        core.Env
	trips      *travel.Trips
	due        ecs.Write[citizens.Due]
	purpose    ecs.Write[citizens.TravelPurpose]
	identity   ecs.Read[core.Identity]
	citizen    ecs.Read[citizens.Citizen]
	resident   ecs.Read[citizens.Resident]
	commuter   ecs.Read[citizens.Commuter]
	student    ecs.Read[schools.Student]
	worker     ecs.Read[work.Worker]
	site       ecs.Read[travel.Site]
	errand     ecs.Read[Errand]
	waiting    ecs.ReadBuffer[waitingErrand]
	sent       ecs.Sender[sentErrand]
	plans      ecs.Write[plans.Plan]
	visits     ecs.ReadSingleton[plans.Day]
	leaving    ecs.Type[citizens.Leaving]
	closed     ecs.SingletonType[roads.Closed]
	roads      ecs.ReadSingleton[roads.Prepared]
	batches    *ecs.Scratch[batch]
	park, step *ecs.Job

	// Looking someone up misses the cache, so a step first asks whether anyone at all has an errand.
	onErrands  *ecs.Query
	anyErrands bool
}

// batch is the rows of a chunk that are due. Read only keeps the compiler from dropping the loads that fetch them.
type batch struct {
	rows []int
	read uint32
}

func (r *round) Create(s *ecs.Setup) {
	r.env, r.trips, r.due = core.NewEnv(s), travel.NewTrips(s), ecs.Writes[citizens.Due](s)
	r.purpose, r.identity = ecs.Writes[citizens.TravelPurpose](s), ecs.Reads[core.Identity](s)
	r.citizen, r.resident = ecs.Reads[citizens.Citizen](s), ecs.Reads[citizens.Resident](s)
	r.student, r.worker = ecs.Reads[schools.Student](s), ecs.Reads[work.Worker](s)
	r.site, r.errand = ecs.Reads[travel.Site](s), ecs.Reads[Errand](s)
	r.leaving, r.closed = ecs.TypeOf[citizens.Leaving](s), ecs.SingletonOf[roads.Closed](s)
	r.batches = ecs.NewScratch[batch](s)
	r.roads, r.commuter = ecs.ReadsSingleton[roads.Prepared](s), ecs.Reads[citizens.Commuter](s)
	r.waiting, r.plans, r.visits = ecs.ReadsBuffer[waitingErrand](s), ecs.Writes[plans.Plan](s), ecs.ReadsSingleton[plans.Day](s)
	r.sent, r.onErrands = ecs.Sends[sentErrand](s), s.Query(ecs.Any(r.errand, r.waiting))

	people := core.Live(s, ecs.All(r.due, r.identity, r.citizen), r.trips.Term(), r.trips.WheelsTerm(),
		ecs.Optional(r.purpose, r.resident, r.student, r.worker, r.plans))
	s.Require(people)
	s.EveryAt(core.TicksPerStep, 0)
	r.park = s.Parallel(core.Live(s, ecs.All(r.due), ecs.With[citizens.Diverted]()), r.parkChunk)
	r.step = s.Parallel(people, r.stepChunk)
}

func (r *round) Update(f *ecs.Frame) {
	r.anyErrands = !r.onErrands.IsEmpty(f)
	f.Schedule(r.park, r.step)
}

// parkChunk keeps those who are Diverted from being due, so that the step need not ask of everyone whether they are.
func (r *round) parkChunk(c *ecs.Chunk) {
	step := citizens.DueAt(core.Now(c))
	for i, due := range r.due.Read.Column(c) {
		if due <= step {
			r.due.Column(c)[i] = citizens.Never
		}
	}
}

func (r *round) stepChunk(c *ecs.Chunk) {
	now := core.Now(c)
	step := citizens.DueAt(now)
	i := kernels.FirstAtMost(r.due.Read.Column(c), step)
	if i == c.Len() {
		return
	}
	ids, people := r.identity.Column(c), r.citizen.Column(c)
	due, movers, purposes := r.due.Column(c), r.trips.Movers(c).WithIDs(ids).WithWheels(), r.purpose.Column(c)
	residents, students, workers, planned := r.resident.Column(c), r.student.Column(c), r.worker.Column(c), r.plans.Column(c)
	p := person{
		round: r, chunk: c, now: now, rules: r.env.Rules(c), dice: r.env.Dice(c),
		sites: r.site.Lookup(c), closures: r.closed.Exists(), day: r.visits.Get(c),
	}
	// Those who are due are scattered, so each misses the cache in every column. Reading a word of each first, with nothing
	// that depends on it, lets the misses overlap.
	batch, where, wheels := r.batches.Get(c), r.trips.Whereabouts.Column(c), r.trips.Wheels.Column(c)
	for batch.rows = batch.rows[:0]; i < len(due); i += 1 + kernels.FirstAtMost(due[i+1:], step) {
		batch.rows = append(batch.rows, i)
	}
	var read uint32
	for _, i := range batch.rows {
		read += c.Entities()[i].Index() + uint32(ids[i].ID) + uint32(people[i].Born) + where[i].Place.Index() + uint32(where[i].Mode)
		if residents != nil {
			read += residents[i].Home.Index()
		}
		if students != nil {
			read += students[i].School.Index() + uint32(students[i].Level)
		}
		if workers != nil {
			read += workers[i].Workplace.Index() + uint32(workers[i].Level)
		}
		if purposes != nil {
			read += uint32(purposes[i].Purpose)
		}
		if planned != nil {
			read += planned[i].First
		}
		if wheels != nil {
			read += uint32(wheels[i].Tour)
		}
	}
	for _, i := range batch.rows {
		if planned != nil && planned[i].Done < planned[i].Count {
			read += uint32(p.day.Of(&planned[i])[planned[i].Done].Leave)
		}
	}
	batch.read = read
	for _, i := range batch.rows {
		p.entity, p.ID, p.Self, p.mover = c.Entities()[i], ids[i].ID, &people[i], movers.At(i)
		p.lives, p.Studies, p.Works, p.plan = optional(residents, i), optional(students, i), optional(workers, i), optional(planned, i)
		purpose, until, decided := p.act()
		due[i] = citizens.DueAt(until)
		switch {
		case !decided:
		case purposes != nil:
			purposes[i].Purpose = purpose
		default:
			r.purpose.Add(c.Commands(), p.entity, citizens.TravelPurpose{Purpose: purpose})
		}
	}
}

func optional[T any](column []T, i int) *T {
	if column == nil {
		return nil
	}
	return &column[i]
}
