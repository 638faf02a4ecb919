package objects_test

import (
	"reflect"
	"testing"

	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/town"
)

func TestAFootprintKeepsItsRings(t *testing.T) {
	ring := func(xy ...int32) (r []town.Point) {
		for i := 0; i < len(xy); i += 2 {
			r = append(r, town.Point{X: xy[i], Y: xy[i+1]})
		}
		return r
	}
	square := ring(0, 0, 9, 0, 9, 9, 0, 9)
	for name, polygon := range map[string][][]town.Point{
		"a rectangle":                    {square},
		"a hole":                         {square, ring(1, 1, 1, 2, 2, 2)},
		"a hole from the first corner":   {square, ring(0, 0, 1, 2, 2, 1), ring(5, 5, 5, 6, 6, 6)},
		"a ring through its start again": {ring(0, 0, 5, 1, 5, 5, 0, 0, -5, -1, -5, -5), square},
	} {
		if got := objects.Rings(objects.Corners(polygon)); !reflect.DeepEqual(got, polygon) {
			t.Errorf("%s: %v, want %v", name, got, polygon)
		}
	}
}
