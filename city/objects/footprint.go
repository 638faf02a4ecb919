package objects

import "github.com/borough/borough/town"

// Corners lays the rings of a polygon end to end. Each but the last ends with its first corner twice more, which marks
// the break even in a ring that touches itself, and leaves a plain rectangle small enough to live in its row.
func Corners(polygon [][]town.Point) []Corner {
	var corners []Corner
	for i, ring := range polygon {
		for j, p := range ring {
			if j == 0 || p != ring[j-1] {
				corners = append(corners, Corner(p))
			}
		}
		if i < len(polygon)-1 && len(ring) > 0 {
			corners = append(corners, Corner(ring[0]), Corner(ring[0]))
		}
	}
	return corners
}

// Rings is the inverse of [Corners].
func Rings(corners []Corner) [][]town.Point {
	var polygon [][]town.Point
	var ring []town.Point
	for i := 0; i < len(corners); i++ {
		p := town.Point(corners[i])
		if len(ring) > 0 && p == ring[0] && i+1 < len(corners) && corners[i+1] == corners[i] {
			polygon, ring = append(polygon, ring), nil
			i++
			continue
		}
		ring = append(ring, p)
	}
	if len(ring) > 0 {
		polygon = append(polygon, ring)
	}
	return polygon
}
