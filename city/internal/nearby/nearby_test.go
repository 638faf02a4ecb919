package nearby

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

func TestSearchesAgreeWithSortingEverySpotAsRoomRunsOut(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	point := func() town.Point { return town.Point{X: r.Int32N(20) - 10, Y: r.Int32N(20) - 10} } // many ties
	var f Finder
	for _, n := range []int{0, 1, 2, 3, 10, 300} {
		spots := make([]Spot, n)
		f.Reset()
		for i, id := range r.Perm(n) {
			spots[i] = Spot{At: point(), ID: town.ID(id), Item: int32(i), Room: r.Int32N(4)}
			f.Add(spots[i])
		}
		f.Build()
		for range 2*n + 1 {
			p, need := point(), 1+r.Int32N(2)
			want := slices.DeleteFunc(slices.Clone(spots), func(s Spot) bool { return s.Room < need })
			slices.SortFunc(want, func(a, b Spot) int {
				return cmp.Or(cmp.Compare(geom.Distance2(p, a.At), geom.Distance2(p, b.At)), cmp.Compare(a.ID, b.ID))
			})
			var got []Spot
			for _, found := range f.Several(make([]Found, 0, 3), p, need) {
				got = append(got, f.Spot(found))
			}
			if !slices.Equal(got, want[:min(3, len(want))]) {
				t.Fatalf("%d spots, from %v: got %v, want %v", n, p, got, want)
			}
			if found, ok := f.Nearest(p, need); ok {
				s := &spots[f.Spot(found).Item]
				s.Room -= need
				f.SetRoom(found, s.Room)
			}
		}
	}
}
