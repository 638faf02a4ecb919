package raptor_test

import (
	"fmt"
	"testing"

	"github.com/borough/borough/internal/transport/raptor"
)

// benchmarkFind times the queries that find a journey apart from those that do not, and reports their share of all.
func benchmarkFind(b *testing.B, c *testCity, workloads []workload) {
	s := raptor.New(c.spec, 1).NewSearcher()
	var j raptor.Journey
	for _, w := range workloads {
		all, outcomes := c.queries(w, 5000), map[bool][]raptor.Query{}
		for _, q := range all {
			found := s.Find(&q, &j)
			outcomes[found] = append(outcomes[found], q)
		}
		for _, found := range []bool{true, false} {
			if queries := outcomes[found]; len(queries) > 0 {
				b.Run(fmt.Sprintf("%s/found=%v", w.name, found), func(b *testing.B) {
					b.ReportAllocs()
					for i := 0; b.Loop(); i++ {
						s.Find(&queries[i%len(queries)], &j)
					}
					b.ReportMetric(100*float64(len(queries))/float64(len(all)), "%queries")
				})
			}
		}
	}
}

func benchmarkNew(b *testing.B, c *testCity) {
	b.ReportAllocs()
	for b.Loop() {
		raptor.New(c.spec, 1)
	}
}

func BenchmarkPortoAlegre(b *testing.B) {
	c := newTestCity(readPortoAlegre(b))
	b.Run("New", func(b *testing.B) { benchmarkNew(b, c) })
	b.Run("Find", func(b *testing.B) { benchmarkFind(b, c, workloads) })
}

func BenchmarkGrid(b *testing.B) {
	for _, side := range []int32{17, 71, 316} {
		b.Run(fmt.Sprintf("stops=%d", side*side), func(b *testing.B) {
			c := newTestCity(gridTown(side))
			b.Run("New", func(b *testing.B) { benchmarkNew(b, c) })
			b.Run("Find", func(b *testing.B) { benchmarkFind(b, c, workloads[:2]) })
		})
	}
}
