package town_test

import (
	"testing"

	"github.com/borough/borough/town"
)

const degree = 10_000_000

// The lengths are those of a degree on the WGS 84 ellipsoid, in metres.
func TestATenthOfADegreeHasItsKnownLengthInEveryHemisphere(t *testing.T) {
	for _, c := range []struct{ lat, east, north int32 }{
		{0, 111_320, 110_574}, {15, 107_551, 110_649}, {30, 96_486, 110_852},
		{45, 78_847, 111_132}, {60, 55_800, 111_412}, {75, 28_902, 111_618},
	} {
		for _, lat := range []int32{c.lat * degree, -c.lat * degree} {
			for _, lon := range []int32{-120 * degree, -degree / 20, 140 * degree} {
				p := town.NewProjection(town.LonLat{Lon: lon, Lat: lat})
				got := p.Project(town.LonLat{Lon: lon + degree/10, Lat: lat - degree/10})
				if want := (town.Point{X: c.east * 10, Y: -c.north * 10}); got.Distance(want) > 30 {
					t.Errorf("from %d, %d: got %v cm, want %v", lon, lat, got, want)
				}
			}
		}
	}
}

func TestLongitude180IsCrossedTheShortWay(t *testing.T) {
	for _, sign := range []int32{1, -1} {
		p := town.NewProjection(town.LonLat{Lon: sign * (180*degree - degree/20)})
		beyond := town.LonLat{Lon: -p.Origin.Lon}
		if got := p.Project(beyond); got.Distance(town.Point{X: sign * 1_113_195}) > 1 || p.Unproject(got) != beyond {
			t.Errorf("%v lies at %v, which is %v", beyond, got, p.Unproject(got))
		}
	}
}

func TestUnprojectingLosesACentimetreAtMost(t *testing.T) {
	for _, origin := range []town.LonLat{{}, {Lon: 95_227_962, Lat: 471_392_862}, {Lon: -180 * degree, Lat: -78 * degree}} {
		p := town.NewProjection(origin)
		for _, at := range []town.Point{{}, {X: 1, Y: -1}, {X: -1_234_567, Y: 7_654_321}, {X: 20_000_000, Y: -20_000_000}} {
			if back := p.Project(p.Unproject(at)); back.Distance(at) > 1 {
				t.Errorf("around %v, %v comes back as %v", origin, at, back)
			}
		}
	}
}

func TestDistanceRoundsDown(t *testing.T) {
	for to, want := range map[town.Point]int64{
		{}: 0, {X: 1, Y: 1}: 1, {X: -3, Y: 4}: 5, {X: 99, Y: 14}: 99, {X: 1_200_000_000, Y: -1_600_000_000}: 2_000_000_000,
	} {
		if got := (town.Point{}).Distance(to); got != want {
			t.Errorf("to %v: got %d, want %d", to, got, want)
		}
	}
}
