package routing

import "github.com/borough/borough/internal/geom"

// landmarks holds each junction's distance on foot from some at the town's edge. By the triangle inequality they bound any walk
// from below, and far more tightly than the straight line does. Closures only lengthen walks, so they stay true.
type landmarks [][landmarkCount]Cost

const landmarkCount = 16

func (n *Network) newLandmarks() landmarks {
	g, points := n.connect(Foot, false, nil), n.roads.Junctions
	part := components(&g, &g)
	sizes, main := make([]int32, len(part)), int32(0)
	for _, p := range part {
		if sizes[p]++; sizes[p] > sizes[main] {
			main = p
		}
	}
	all, search := make(landmarks, len(points)), newFrontier(len(points))
	for l := range landmarkCount {
		angle, outermost, furthest := geom.Turn(int64(l), landmarkCount), int32(-1), int64(0)
		for j, p := range points {
			if along := int64(p.X)*geom.Cos(angle) + int64(p.Y)*geom.Sin(angle); part[j] == main && (outermost < 0 || along > furthest) {
				outermost, furthest = int32(j), along
			}
		}
		search.reset()
		search.offer(outermost, 0)
		search.dijkstra(&g, NoLimit)
		for _, j := range search.reached {
			all[j][l] = search.cost[j]
		}
	}
	return all
}

// bearings is a goal as seen from the landmarks: the least distance from each to its door, and the most that its door can be short of that.
type bearings struct{ beyond, before [landmarkCount]Cost }

func (all landmarks) bearingsOf(ports []port, layers *layers) (b bearings) {
	for l := range b.beyond {
		b.beyond[l], b.before[l] = never, -never
		for _, p := range ports {
			distance := all[layers.junction(p.node)][l]
			b.beyond[l], b.before[l] = min(b.beyond[l], distance+p.cost), max(b.before[l], distance-p.cost)
		}
	}
	return b
}

// from returns at most the length of the walk from a junction.
func (b *bearings) from(distances *[landmarkCount]Cost) (least Cost) {
	for l, distance := range distances {
		least = max(least, b.beyond[l]-distance, distance-b.before[l])
	}
	return min(least, never)
}
