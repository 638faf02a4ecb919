package chirps_test

import (
	"slices"
	"testing"

	"github.com/borough/borough/city/chirps"
	"github.com/borough/borough/city/core"
	. "github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/ecs"
)

const interval = 65_536

func feed(t *testing.T, limit int32, ticks ...core.Tick) (*ecs.World, []ecs.Entity) {
	w := Empty(t)
	ecs.SingletonOf[chirps.LimitSettings](w).Set(w, chirps.LimitSettings{MaxChirps: limit})
	var all []ecs.Entity
	for _, tick := range ticks {
		all = append(all, post(w, tick))
	}
	return w, all
}

func post(w *ecs.World, tick core.Tick) ecs.Entity {
	e := w.Spawn()
	Add(w, e, chirps.Chirp{CreationTick: tick})
	return e
}

func run(t *testing.T, w *ecs.World, ticks uint64) Work {
	t.Helper()
	w.StartProfiling(t.Context())
	if err := w.Run(ticks); err != nil {
		t.Fatal(err)
	}
	return Work{Timings: w.Timings()}
}

func alive(w *ecs.World, all []ecs.Entity) (indexes []int) {
	for i, e := range all {
		if w.Alive(e) && !Has[core.Deleted](w, e) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func trimming(k Work) ecs.SystemTiming {
	return k.Systems[slices.IndexFunc(k.Systems, func(s ecs.SystemTiming) bool { return s.Name == "chirps.trimming" })]
}

func TestTrimmingDeletesExactlyTheOldest(t *testing.T) {
	for _, c := range []struct {
		name  string
		limit int32
		want  []int
	}{
		{"above the limit", 3, []int{0, 2, 4}},
		{"one above", 4, []int{0, 2, 3, 4}},
		{"at the limit", 5, []int{0, 1, 2, 3, 4}},
		{"a limit of zero", 0, nil},
		{"a negative limit", -7, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, all := feed(t, c.limit, 50, 10, 40, 20, 30)
			run(t, w, interval)
			if got := alive(w, all); !slices.Equal(got, c.want) {
				t.Errorf("%v are left, want %v", got, c.want)
			}
		})
	}
}

func TestTheDefaultLimitIs200(t *testing.T) {
	w := Empty(t)
	if got := ecs.ReadsSingleton[chirps.LimitSettings](w).Get(w).MaxChirps; got != 200 {
		t.Errorf("it is %d", got)
	}
}

func TestPreviewsAndLifePathsNeitherCountNorGetTrimmed(t *testing.T) {
	w, all := feed(t, 2, 1, 2, 3, 4, 5)
	Add(w, all[0], core.Temp{})
	Add(w, all[1], chirps.LifePathEvent{})
	run(t, w, interval)
	if got, want := alive(w, all), []int{0, 1, 3, 4}; !slices.Equal(got, want) {
		t.Errorf("%v are left, want %v", got, want)
	}
}

// untilDue runs to just before the tick in which trimming is due.
func untilDue(t *testing.T, w *ecs.World) {
	for _, s := range w.Schedule() {
		if s.Name == "chirps.trimming" && s.Interval == interval {
			run(t, w, s.Offset)
			return
		}
	}
	t.Fatal("trimming does not have an interval of 65,536")
}

func TestDeletedChirpsDoNotCount(t *testing.T) {
	w, all := feed(t, 2, 1, 2, 3)
	untilDue(t, w)
	Add(w, all[2], core.Deleted{})
	Phases(t, w, core.Simulation)
	if got, want := alive(w, all), []int{0, 1}; !slices.Equal(got, want) {
		t.Errorf("%v are left, want %v", got, want)
	}
}

func TestATrimmedChirpIsMarkedInOneTickAndDestroyedInTheNext(t *testing.T) {
	w, all := feed(t, 0, 1)
	untilDue(t, w)
	if len(alive(w, all)) != 1 {
		t.Fatal("it was trimmed between runs")
	}
	if run(t, w, 1); !Has[core.Deleted](w, all[0]) {
		t.Fatal("it is not marked, or is gone already")
	}
	if run(t, w, 1); w.Alive(all[0]) {
		t.Error("it is still alive")
	}
}

func TestTrimmingDoesNotRunWithoutAChirpOrALimit(t *testing.T) {
	w, _ := feed(t, 0)
	Add(w, post(w, 1), chirps.LifePathEvent{})
	if run(t, w, interval).Ran("chirps.trimming") {
		t.Error("it ran with no chirp that counts")
	}
	post(w, 1)
	ecs.SingletonOf[chirps.LimitSettings](w).Remove(w)
	if run(t, w, interval).Ran("chirps.trimming") {
		t.Error("it ran with no limit")
	}
}

func TestAtTheLimitTrimmingSchedulesNothing(t *testing.T) {
	w, _ := feed(t, 2, 1, 2)
	if got := trimming(run(t, w, 3*interval)); got.Runs != 3 || got.Jobs != 0 {
		t.Errorf("%+v, want 3 runs and no job", got)
	}
}

func TestTiesGoByNumberWhateverTheRows(t *testing.T) {
	w, all := feed(t, 2, 7, 7, 7, 7)
	for i, number := range []int64{4, 1, 3, 2} {
		Add(w, all[i], chirps.Chirp{CreationTick: 7, Number: number})
	}
	run(t, w, interval)
	if got, want := alive(w, all), []int{0, 2}; !slices.Equal(got, want) {
		t.Errorf("%v are left, want %v", got, want)
	}
}
