package traffic

import (
	"iter"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/city/internal/riding"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/parallel"
	"github.com/borough/borough/internal/transport/queues"
	"github.com/borough/borough/internal/transport/routing"
)

// handles are those that the package's systems share.
type handles struct {
	env      core.Env
	seed     ecs.ReadSingleton[core.Seed]
	rules    ecs.ReadSingleton[Rules]
	roads    ecs.ReadSingleton[roads.Prepared]
	closed   ecs.ReadSingleton[roads.Closed]
	queuing  ecs.SingletonType[driving.Queuing]
	prepared ecs.WriteSingleton[driving.Prepared]
	fleet    ecs.WriteSingleton[driving.Fleet]
	memory   ecs.WriteSingleton[memory]
	ledger   ecs.WriteSingleton[ledger]
	buses    ecs.WriteSingleton[schoolBuses]
	region   ecs.Write[driving.Region]
	outcomes ecs.Sender[driving.Outcome]
	stranded ecs.Sender[driving.Stranded]
	operator *riding.Operator

	allRegions *ecs.Query
	workers    int
}

func newHandles(s ecs.Scope, workers int) *handles {
	h := &handles{
		env: core.NewEnv(s), seed: ecs.ReadsSingleton[core.Seed](s), rules: ecs.ReadsSingleton[Rules](s),
		roads: ecs.ReadsSingleton[roads.Prepared](s), closed: ecs.ReadsSingleton[roads.Closed](s),
		queuing: ecs.SingletonOf[driving.Queuing](s), prepared: ecs.WritesSingleton[driving.Prepared](s),
		fleet: ecs.WritesSingleton[driving.Fleet](s), memory: ecs.WritesSingleton[memory](s),
		ledger: ecs.WritesSingleton[ledger](s), buses: ecs.WritesSingleton[schoolBuses](s), region: ecs.Writes[driving.Region](s),
		outcomes: ecs.Sends[driving.Outcome](s), stranded: ecs.Sends[driving.Stranded](s), operator: riding.NewOperator(s), workers: workers,
	}
	h.allRegions = s.Query(ecs.All(h.region))
	return h
}

// model is the state of the traffic, for a single job or between ticks. Fleet, memory and graph are nil while there are no
// queues.
type model struct {
	*handles
	in      ecs.Exclusive
	now     core.Tick
	rules   *Rules
	roads   *roads.Prepared
	graph   *queues.Graph
	fleet   *driving.Fleet
	memory  *memory
	today   *day
	buses   *schoolBuses
	regions []*queues.Region
}

func (h *handles) open(in ecs.Exclusive) *model {
	m := &model{
		handles: h, in: in, now: core.Now(in), rules: h.rules.Get(in), roads: h.roads.Get(in),
		fleet: h.fleet.Edit(in), memory: h.memory.Edit(in), today: &h.ledger.Edit(in).Today, buses: h.buses.Edit(in),
	}
	if m.fleet != nil {
		m.graph, m.regions = h.prepared.Get(in).Graph, driving.Regions(in, h.allRegions, h.region.Column, nil)
		m.fleet.Moves++
	}
	return m
}

// finder is one goroutine's scratch for working with routes.
type finder struct {
	*roads.Search
	it, other routing.Itinerary
}

// inParallel calls do for the batches of indexes below n, from first up to end, on the city's number of workers. It is for
// work that goes in rounds, or between ticks, and so is no job.
func inParallel(network *roads.Network, workers, n, batch int, do func(f *finder, first, end int)) {
	parallel.Batches(workers, n, batch, func(_ int, batches iter.Seq2[int, int]) {
		f := finder{Search: network.Borrow()}
		defer network.Return(f.Search)
		for first, end := range batches {
			do(&f, first, end)
		}
	})
}
