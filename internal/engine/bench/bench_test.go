package bench

import (
	"cmp"
	"fmt"
	"testing"
	"time"
)

func TestTheEngineAndThePlainSideDoTheSameWork(t *testing.T) {
	for _, w := range Workloads() {
		var sums [2]float64
		for i, c := range []Case{w.Engine(3000), w.Plain(3000)} {
			c.Once()
			c.Run()
			sums[i] = c.Sum()
			c.End()
		}
		if sums[0] != sums[1] {
			t.Errorf("%s: the engine's sum is %v and the plain one %v", w.ID, sums[0], sums[1])
		}
	}
}

func TestCompareGivesEachSidesTimeOverTheFirsts(t *testing.T) {
	sleeping := func(int) Case { return Case{Run: func() { time.Sleep(2 * sampleTime) }} }
	results := Compare(1, 1, 3, PlainMoving, sleeping)
	if results[0].Ratio != 1 || results[1].Ratio <= 1 || results[1].Nanoseconds < float64(2*sampleTime) {
		t.Errorf("one addition beside a sleep gave %+v", results)
	}
}

// benchmark reports the time of a run as ns/op, and divided by each as ns/entity.
func benchmark(b *testing.B, c Case, each func(float64) float64) {
	defer c.End()
	c.Once()
	b.ReportAllocs()
	for b.Loop() {
		if c.Run(); c.Reset != nil {
			b.StopTimer()
			c.Reset()
			b.StartTimer()
		}
	}
	if each != nil {
		b.ReportMetric(each(float64(b.Elapsed())/float64(b.N)), "ns/entity")
	}
}

func BenchmarkWorkload(b *testing.B) {
	for _, w := range Workloads() {
		for _, n := range Sizes() {
			each := func(run float64) float64 { return w.Each(run, n) }
			b.Run(fmt.Sprint(w.ID, "/", n, "/engine"), func(b *testing.B) { benchmark(b, w.Engine(n), each) })
			b.Run(fmt.Sprint(w.ID, "/", n, "/plain"), func(b *testing.B) { benchmark(b, w.Plain(n), each) })
		}
	}
}

func BenchmarkIdleTick(b *testing.B) {
	for kind, name := range []string{Quiet: "quiet", BesideAnUpdate: "update", AfterAChange: "change"} {
		b.Run(name, func(b *testing.B) { benchmark(b, Idle(Idleness(kind))(1000), nil) })
	}
	b.Run("plain150", func(b *testing.B) { benchmark(b, PlainMoving(150), nil) })
}

func TestTheSchedulersSidesDoTheSameWork(t *testing.T) {
	const n = 20
	for name, sides := range map[string][2]Side{
		"few matches": {FewMatches(true), FewMatches(false)},
		"two jobs":    {TwoJobs(true), TwoJobs(false)},
		"grain":       {HeavyEntities(1), HeavyEntities(0)},
	} {
		a, b := sides[0](n), sides[1](n)
		a.Run()
		b.Run()
		if a.Sum() != b.Sum() || a.Sum() == PlainMoving(n).Sum() {
			t.Errorf("%s: the sums are %v and %v, from %v", name, a.Sum(), b.Sum(), PlainMoving(n).Sum())
		}
		a.End()
		b.End()
	}
}

func BenchmarkFewMatches(b *testing.B) {
	for _, n := range Sizes() {
		b.Run(fmt.Sprint("with/", n), func(b *testing.B) { benchmark(b, FewMatches(true)(n), nil) })
		b.Run(fmt.Sprint("without/", n), func(b *testing.B) { benchmark(b, FewMatches(false)(n), nil) })
	}
}

func BenchmarkHeavyWork(b *testing.B) {
	const n = 8
	b.Run("jobs/declared", func(b *testing.B) { benchmark(b, TwoJobs(true)(n), nil) })
	b.Run("jobs/undeclared", func(b *testing.B) { benchmark(b, TwoJobs(false)(n), nil) })
	b.Run("grain/1", func(b *testing.B) { benchmark(b, HeavyEntities(1)(n), nil) })
	b.Run("grain/default", func(b *testing.B) { benchmark(b, HeavyEntities(0)(n), nil) })
}

func TestEachFeatureDoesItsWorkWithoutAllocating(t *testing.T) {
	const n = 2000
	weighted := func(each, shift int) (sum float64) {
		for i := range n {
			sum += float64(i * ((i/each + shift) % (n / each)))
		}
		return sum
	}
	plain := Moving(1, Move)(n)
	plain.Run()
	want := map[string]float64{
		"linked4": weighted(4, 0), "relink4": weighted(4, 1), "visit4": weighted(4, 0), "children4": plain.Sum(),
		"linked1000": weighted(1000, 0), "relink1000": weighted(1000, 1), "visit1000": weighted(1000, 0), "children1000": plain.Sum(),
	}
	for _, f := range Features() {
		c := f.Engine(n)
		if c.Run(); c.Sum() != cmp.Or(want[f.ID], 2*n) {
			t.Errorf("%s: the sum is %v, want %v", f.ID, c.Sum(), cmp.Or(want[f.ID], 2*n))
		}
		if c.Reset == nil && testing.AllocsPerRun(3, c.Run) > 0 {
			t.Errorf("%s allocates", f.ID)
		}
		c.End()
	}
}

func BenchmarkFeature(b *testing.B) {
	const n = 100_000
	for _, f := range Features() {
		b.Run(f.ID, func(b *testing.B) { benchmark(b, f.Engine(n), func(run float64) float64 { return run / n }) })
	}
}
