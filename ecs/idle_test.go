package ecs_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

func TestAChangeRousesOnlyTheSystemsWhoseQueriesItTouches(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	ecs.Register[Frozen](w, "frozen", ecs.InPlace())
	count, other, frozen := ecs.TypeOf[Count](w), ecs.TypeOf[Other](w), ecs.TypeOf[Frozen](w)
	e := w.Spawn(count)
	w.Destroy(w.Spawn(other))
	for name, term := range map[string]ecs.Term{"frozen": ecs.With[Frozen](), "other": ecs.With[Other]()} {
		addJob(w, name, func(s *ecs.Setup) *ecs.Job { return s.Parallel(s.Query(term), func(*ecs.Chunk) {}) })
	}
	idle := func() []bool { return []bool{w.Idle("frozen"), w.Idle("other")} }
	run(t, w, 1)
	w.Destroy(w.Spawn(count))
	equal(t, "idle after an unrelated change", idle(), []bool{true, true})
	frozen.Add(w, e, Frozen{})
	equal(t, "idle after tagging", idle(), []bool{false, true})
	frozen.Remove(w, e)
	run(t, w, 1)
	w.Spawn(other)
	equal(t, "idle after a spawn", idle(), []bool{true, false})
}

func TestASystemRunsExactlyWhenItsRequirementsHold(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 2))
		w := newWorld(t, ecs.Config{Phases: threePhases})
		ecs.Register[Frozen](w, "frozen", ecs.InPlace())
		ecs.Register[charge](w, "charge", ecs.InPlace())
		count, other, frozen, charged := ecs.TypeOf[Count](w), ecs.TypeOf[Other](w), ecs.TypeOf[Frozen](w), ecs.TypeOf[charge](w)
		handles, score, all := []ecs.Component{count, other, frozen, charged}, ecs.SingletonOf[Score](w), w.Query()
		with := []ecs.Term{ecs.With[Count](), ecs.With[Other](), ecs.With[Frozen](), ecs.With[charge]()}
		without := []ecs.Term{ecs.Without[Count](), ecs.Without[Other](), ecs.Without[Frozen](), ecs.Without[charge]()}

		var holds []func() bool
		ran := map[int]bool{}
		addSystem := func() {
			id, needsScore := len(holds), r.IntN(4) == 0
			a, b := []ecs.Term{with[r.IntN(4)], without[r.IntN(4)]}, []ecs.Term{with[r.IntN(4)], with[r.IntN(4)], without[r.IntN(4)]}
			a = a[r.IntN(2):]
			probe := w.Query(a...).Or(w.Query(b...))
			holds = append(holds, func() bool { return probe.Count(w) > 0 && (!needsScore || score.Exists()) })
			w.AddSystem(fmt.Sprint(id), threePhases[r.IntN(2)], system(func(s *ecs.Setup) func(*ecs.Frame) {
				if s.RequireAny(s.Query(a...), s.Query(b...)); needsScore {
					s.Require(ecs.SingletonOf[Score](s))
				}
				return func(*ecs.Frame) { ran[id] = true }
			}))
		}
		for range 110 {
			addSystem()
		}
		var snapshot save.Snapshot
		must(t, snapshot.Take(w))
		file, disabled := saved(t, w), 0
		for step := range 300 {
			living := all.AppendEntities(w, nil)
			if len(living) == 0 {
				living = append(living, w.Spawn(handles[r.IntN(4)]))
			}
			e, h := living[r.IntN(len(living))], handles[r.IntN(4)]
			[]func(){
				func() { w.Spawn(h, handles[r.IntN(4)]) },
				func() { w.SpawnMany(1, nil, h) },
				func() { w.Clone(e) },
				func() { w.Destroy(e) },
				func() { w.DestroyAll(all) },
				func() { w.Add(e, h) },
				func() { w.Remove(e, h) },
				func() { frozen.AddAll(w, all, Frozen{}) },
				func() { frozen.RemoveAll(w, all) },
				func() { other.AddAll(w, all, Other{}) },
				func() { count.RemoveAll(w, all) },
				func() { score.Set(w, Score{}) },
				func() { score.Remove(w) },
				func() { must(t, snapshot.Take(w)); file = saved(t, w) },
				func() { must(t, snapshot.Restore(w)) },
				func() { must(t, save.Read(bytes.NewReader(file), w)) },
				addSystem,
			}[r.IntN(17)]()
			if step%50 == 0 {
				w.SetEnabled(fmt.Sprint(disabled), true)
				disabled = r.IntN(len(holds))
				w.SetEnabled(fmt.Sprint(disabled), false)
			}
			clear(ran)
			run(t, w, 1)
			for id, holds := range holds {
				if want := holds() && id != disabled; ran[id] != want {
					t.Fatalf("seed %d, step %d: system %d ran: %v, want %v", seed, step, id, ran[id], want)
				}
			}
		}
	}
}
