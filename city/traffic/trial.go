package traffic

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/transport/queues"
)

// trial is how a day that was tried out went.
type trial struct {
	totals []queues.Total
	forced int
}

// tryOut drives some routes through a day in queues of its own, and keeps the delays.
func (m *model) tryOut(indexes []int32) (result trial) {
	routes, network := m.memory.Routes, m.roads.Network
	slices.SortFunc(indexes, func(a, b int32) int {
		return cmp.Or(cmp.Compare(routes[a].Starts, routes[b].Starts), cmp.Compare(a, b))
	})
	plans := queues.Plans{ByTrip: make([]queues.Plan, len(routes)), Words: m.fleet.Plans.Words}
	for _, i := range indexes {
		plans.ByTrip[i] = planOf(&routes[i].Path)
	}
	const step = 60_000
	regions, driving := m.graph.NewRegions(0, nil), 0
	for until := queues.Time(step); until <= queues.Day; until += step {
		for ; len(indexes) > 0 && routes[indexes[0]].Starts < until; indexes, driving = indexes[1:], driving+1 {
			r := &routes[indexes[0]]
			m.graph.Put(regions, setOut(network, indexes[0], &r.Path, r.Starts), &plans)
		}
		if driving > 0 {
			m.run(regions, &plans, until)
		}
		for _, region := range regions {
			region.Advance(until, &plans, m.patience())
			for _, a := range region.Arrivals {
				routes[a.Trip].Delay = max(0, a.At-routes[a.Trip].Starts-routes[a.Trip].Free)
			}
			driving, region.Arrivals = driving-len(region.Arrivals), region.Arrivals[:0]
		}
	}
	var samples []queues.Sample
	result.totals = make([]queues.Total, len(m.graph.Roads))
	for _, region := range regions {
		samples, result.forced = region.TakeCounts(result.totals, samples), result.forced+int(region.Forced)
	}
	m.memory.Delays = queues.NewDelays(len(m.graph.Roads), samples)
	return result
}
