package geom

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/borough/borough/town"
)

func pt(x, y int32) town.Point { return town.Point{X: x, Y: y} }

func rectangle(x0, y0, x1, y1 int32) []town.Point {
	return []town.Point{pt(x0, y0), pt(x1, y0), pt(x1, y1), pt(x0, y1)}
}

// courtyard is 10 m square, around a hole 6 m square.
var courtyard = [][]town.Point{rectangle(0, 0, 1000, 1000), rectangle(200, 800, 800, 200)}

func TestAHoleIsTakenFromTheArea(t *testing.T) {
	if got := RingArea(courtyard[1]); got != -360_000 {
		t.Errorf("the clockwise ring has area %d", got)
	}
	if got := Area(courtyard); got != 64 {
		t.Errorf("area %d, want 64", got)
	}
}

func TestAPolygonContainsItsBoundaryButNotItsHole(t *testing.T) {
	for p, want := range map[town.Point]bool{
		pt(100, 100): true, pt(0, 0): true, pt(1000, 500): true, pt(500, 200): true, pt(100, 200): true,
		pt(500, 500): false, pt(-1, 0): false, pt(1001, 1000): false, pt(-5, 200): false,
	} {
		if got := Contains(courtyard, p); got != want {
			t.Errorf("Contains(%v) = %v", p, got)
		}
	}
	if got := PolygonDistance2(courtyard, pt(500, 400)); got != 200*200 {
		t.Errorf("squared distance from within the hole is %d", got)
	}
}

func TestInsideAvoidsHolesAndGaps(t *testing.T) {
	for _, polygon := range [][][]town.Point{
		courtyard,
		{rectangle(0, 0, 10, 10), rectangle(0, 90, 10, 100)},
		{{pt(0, 0), pt(1000, 1), pt(2000, 3)}},
		{{}, {pt(4, 4)}},
	} {
		if p := Inside(polygon); !Contains(polygon, p) {
			t.Errorf("%v is outside %v", p, polygon)
		}
	}
}

func TestSegmentsIntersectWhenTheyCrossOrTouch(t *testing.T) {
	for _, c := range []struct {
		c, d town.Point
		want bool
	}{
		{pt(0, 10), pt(10, 0), true}, {pt(5, 5), pt(9, 0), true}, {pt(10, 10), pt(20, 20), true},
		{pt(11, 11), pt(20, 20), false}, {pt(6, 5), pt(9, 0), false}, {pt(3, 4), pt(3, 4), false},
	} {
		if got := SegmentsIntersect(pt(0, 0), pt(10, 10), c.c, c.d); got != c.want {
			t.Errorf("%v to %v: got %v", c.c, c.d, got)
		}
	}
}

func TestShapesInAHoleDoNotIntersectThePolygon(t *testing.T) {
	for _, c := range []struct {
		ring []town.Point
		want bool
	}{
		{rectangle(300, 300, 400, 400), false}, {rectangle(2000, 0, 3000, 10), false},
		{rectangle(10, 10, 20, 20), true}, {rectangle(-50, 400, 1050, 500), true},
	} {
		other := [][]town.Point{c.ring}
		if PolygonsIntersect(courtyard, other) != c.want || PolygonsIntersect(other, courtyard) != c.want ||
			SegmentIntersectsPolygon(c.ring[0], c.ring[2], courtyard) != c.want {
			t.Errorf("%v: want %v", c.ring, c.want)
		}
	}
}

func TestNearestOnASegmentAcrossTheWholeRange(t *testing.T) {
	a, b := pt(1-Limit, 1-Limit), pt(Limit-1, Limit-1)
	if got := NearestOnSegment(pt(0, 2000), a, b); got != pt(1000, 1000) {
		t.Errorf("got %v", got)
	}
	if got := NearestOnSegment(pt(-9, 3), pt(0, 0), b); got != pt(0, 0) {
		t.Errorf("beyond the end: got %v", got)
	}
}

func TestSineIsWithinEightUnits(t *testing.T) {
	for i := range int64(4096) {
		want := math.Sin(float64(i)/4096*2*math.Pi) * One
		if got := Sin(Turn(i, 4096)); math.Abs(float64(got)-want) > 8 {
			t.Fatalf("sin(%d/4096 turn) = %d, want %.0f", i, got, want)
		}
	}
	if got := Polar(pt(1, 1), 100, Turn(-1, 4)); got != pt(1, -99) {
		t.Errorf("a metre south is %v", got)
	}
}

func TestIndexAgreesWithAScanOfSkewedItems(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() town.Point {
		spread := int32(1) << random.IntN(29)
		return pt(random.Int32N(spread)-spread/2, random.Int32N(spread)-spread/2)
	}
	for _, n := range []int{0, 1, 8, 9, 65, 3000} {
		boxes := make([]Box, n)
		for i := range boxes {
			boxes[i] = At(point()).Grow(random.Int32N(4))
		}
		x := NewIndex(n, func(i int) Box { return boxes[i] })
		for range 200 {
			p := point()
			window := At(p).Add(point())
			var within []int
			nearest := -1
			for i, b := range boxes {
				if b.Intersects(window) {
					within = append(within, i)
				}
				if i%3 != 1 && (nearest < 0 || b.Distance2(p) < boxes[nearest].Distance2(p)) {
					nearest = i
				}
			}
			if got := slices.Sorted(x.In(window)); !slices.Equal(got, within) {
				t.Fatalf("%d items: in %v are %v, want %v", n, window, got, within)
			}
			if got := x.Nearest(p, func(i int) bool { return i%3 != 1 }); got != nearest {
				t.Fatalf("%d items: nearest to %v is %d, want %d", n, p, got, nearest)
			}
		}
	}
}

func TestNearestByKeepsToItsLimit(t *testing.T) {
	points := []town.Point{pt(0, 1), pt(0, 5)}
	notFirst := func(i int) int64 { return []int64{-1, 25}[i] }
	for limit, want := range map[int64]int{24: -1, 25: 1} {
		if got, _ := IndexPoints(points).NearestBy(pt(0, 0), limit, notFirst); got != want {
			t.Errorf("within %d: got %d", limit, got)
		}
	}
}

func TestTheCurveMovesOneCellAtATime(t *testing.T) {
	var cells [256]town.Point
	for i := range int32(256) {
		cells[hilbert(uint32(i%16), uint32(i/16), 4)] = pt(i%16, i/16)
	}
	for i := 1; i < len(cells); i++ {
		if Distance2(cells[i-1], cells[i]) != 1 {
			t.Fatalf("step %d goes from %v to %v", i, cells[i-1], cells[i])
		}
	}
}
