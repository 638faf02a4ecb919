package roads

import (
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// The grid is tiny, so that points often fall on edges and corners.
func TestAZoneAgreesWithPlainGeometry(t *testing.T) {
	r := ecs.NewRandom(1, 0, 0, "zones")
	point := func() town.Point { return town.Point{X: int32(r.IntN(12)), Y: int32(r.IntN(12))} }
	for range 300 {
		rings := make([][]town.Point, 1+r.IntN(2))
		for i := range rings {
			for range 3 + r.IntN(20) {
				rings[i] = append(rings[i], point())
			}
		}
		z := newZone(nil, rings)
		for range 100 {
			a, b := point(), point()
			if z.contains(a) != geom.Contains(rings, a) || z.meets(a, b) != geom.SegmentIntersectsPolygon(a, b, rings) {
				t.Fatalf("%v disagrees about %v and %v", rings, a, b)
			}
		}
	}
}
