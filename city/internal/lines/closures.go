package lines

import (
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/geom"
)

// RoadsChanging must be called before each change to the roads.
func (k *Keeper) RoadsChanging() { k.before = k.hindrances() }

// RoadsChanged has those choose again who may ride a line that the change has hindered or freed. Someone whose drive is as it was would
// otherwise never come back to it.
func (k *Keeper) RoadsChanged() {
	for line, after := range k.hindrances() {
		if after != k.before[line] {
			ecs.Sends[choice.Call](k.world).Send(k.world, choice.Call{Line: int32(line) + 1})
		}
	}
	k.before = nil
}

// hindrances returns, for each line, a digest of what closures do to its runs and to the walks to its stops.
func (k *Keeper) hindrances() []digest {
	if k.cache == nil || k.cache.Rules.Service == 0 {
		return nil
	}
	t := &Timetable{source: k.cache.source, roads: ecs.ReadsSingleton[roads.Prepared](k.world).Get(k.world).Network}
	t.findWays(k.workers)
	closedNear, all := make([]int32, len(t.Stops)), t.roads.Roads()
	for link := range t.roads.ClosedToWalkers().All() {
		l := &all.Links[link]
		reach := geom.At(all.Junctions[l.From]).Grow(l.Length + 100*max(t.Rules.StopWalk, t.Rules.StationWalk))
		for i := range t.Stops {
			if reach.Contains(t.Stops[i].At) {
				closedNear[i]++
			}
		}
	}
	digests := make([]digest, len(t.Lines))
	for i := range t.Lines {
		for n, p := range t.Lines[i].Patterns {
			digests[i].addWay(t.Ways[i][n])
			for _, call := range p.Calls {
				digests[i].add(closedNear[call.Stop])
			}
		}
	}
	return digests
}
