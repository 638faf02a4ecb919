package ecs_test

import (
	"runtime"
	"testing"

	"github.com/borough/borough/ecs"
)

// scene is a world with a living entity that has Count 0, one that has nothing, and a dead one.
type scene struct {
	w                   *ecs.World
	count               ecs.Type[Count]
	counted, bare, dead ecs.Entity
}

// play runs one tick of a system called recorder.
func (s scene) play(record func(*ecs.Commands)) error {
	addJob(s.w, "recorder", func(setup *ecs.Setup) *ecs.Job {
		return setup.Single(func(t *ecs.Task) { record(t.Commands()) })
	})
	return s.w.Run(1)
}

func newScene(t *testing.T, checked bool, options ...ecs.TypeOption) scene {
	w := newWorld(t, ecs.Config{Checked: checked})
	ecs.Register[Count](w, "count", options...)
	s := scene{w, ecs.TypeOf[Count](w), spawnCounted(w, 1)[0], w.Spawn(), w.Spawn()}
	w.Destroy(s.dead)
	return s
}

func TestAddingWhatIsPresentOverwritesIt(t *testing.T) {
	inBothStorages(t, func(t *testing.T, options ...ecs.TypeOption) {
		s := newScene(t, true, options...)
		equal(t, "error", s.play(func(c *ecs.Commands) { s.count.Add(c, s.counted, Count{7}) }), nil)
		equal(t, "value", get[Count](s.w, s.counted), Count{7})
	})
}

func TestRemovingWhatIsAbsentAndDestroyingTheDeadDoNothing(t *testing.T) {
	inBothStorages(t, func(t *testing.T, options ...ecs.TypeOption) {
		s, untouched := newScene(t, true, options...), newScene(t, true, options...)
		equal(t, "error", s.play(func(c *ecs.Commands) {
			s.count.RemoveEach(c, []ecs.Entity{s.bare, s.dead})
			c.Destroy(s.dead)
		}), nil)
		run(t, untouched.w, 1)
		equal(t, "hash and skipped", []uint64{s.w.Hash(), s.w.Skipped()}, []uint64{untouched.w.Hash(), 0})
	})
}

func TestAnImpossibleCommandIsSkippedCountedAndInCheckedModeReported(t *testing.T) {
	for want, record := range map[string]func(scene, *ecs.Commands){
		"Add of count on 3v1, which is not alive": func(s scene, c *ecs.Commands) { s.count.Add(c, s.dead, Count{}) },
		"Set of count on 3v1, which is not alive": func(s scene, c *ecs.Commands) { s.count.Set(c, s.dead, Count{}) },
		"Set of count on 2v1, which has none":     func(s scene, c *ecs.Commands) { s.count.Set(c, s.bare, Count{}) },
		"Clone on 3v1, which is not alive":        func(s scene, c *ecs.Commands) { c.Clone(s.dead) },
	} {
		inBothStorages(t, func(t *testing.T, options ...ecs.TypeOption) {
			for _, checked := range []bool{false, true} {
				s := newScene(t, checked, options...)
				err := s.play(func(c *ecs.Commands) {
					record(s, c)
					s.count.Set(c, s.counted, Count{1})
				})
				if checked {
					mentions(t, err, `system "recorder"`, want)
				} else {
					equal(t, "error", err, nil)
				}
				equal(t, "skipped, tick and the next command",
					[]int{int(s.w.Skipped()), int(s.w.Tick()), get[Count](s.w, s.counted).N}, []int{1, 1, 1})
			}
		})
	}
}

func TestALongRunOfTagsSkipsOnlyTheDead(t *testing.T) {
	inBothStorages(t, func(t *testing.T, options ...ecs.TypeOption) {
		w := newWorld(t, ecs.Config{Checked: true})
		ecs.Register[Frozen](w, "frozen", options...)
		frozen, made, c := ecs.TypeOf[Frozen](w), spawnCounted(w, 600), w.NewCommands()
		c.DestroyEach([]ecs.Entity{made[0], made[255], made[256], made[599]})
		frozen.AddEach(c, append(made, c.Spawn()), Frozen{})
		frozen.RemoveEach(c, made[100:200])
		mentions(t, c.Flush(), "Add of frozen on 1v1, which is not alive", "and 3 more")
		equal(t, "tagged", w.Query(ecs.All(frozen)).Count(w), 600-4+1-100)
	})
}

func TestACommandOverAQueryMatchesAtPlayback(t *testing.T) {
	inBothStorages(t, func(t *testing.T, options ...ecs.TypeOption) {
		s := newScene(t, true, options...)
		q := s.w.Query(ecs.All(s.count))
		equal(t, "error", s.play(func(c *ecs.Commands) {
			s.count.Remove(c, s.counted)
			s.count.Add(c, s.bare, Count{})
			c.DestroyAll(q)
		}), nil)
		equal(t, "living", s.w.Query().AppendEntities(s.w, nil), []ecs.Entity{s.counted})
	})
}

func TestAPlaceholderBecomesItsEntityWhereverItIsRecorded(t *testing.T) {
	type family struct {
		Pair     [2]Link
		Children []Link
	}
	s := newScene(t, true)
	families, links, chief := ecs.TypeOf[family](s.w), ecs.ReadsBuffer[Link](s.w), ecs.ReadsSingleton[ecs.Entity](s.w)
	var placeholder ecs.Entity
	equal(t, "error", s.play(func(c *ecs.Commands) {
		placeholder = c.Spawn()
		s.count.Add(c, placeholder, Count{42})
		families.Add(c, s.bare, family{[2]Link{{s.counted}, {placeholder}}, []Link{{placeholder}}})
		links.Add(c, s.bare, Link{placeholder})
		chief.Set(c, placeholder)
	}), nil)
	made := *chief.Get(s.w)
	equal(t, "as a target", get[Count](s.w, made), Count{42})
	equal(t, "nested", get[family](s.w, s.bare), family{[2]Link{{s.counted}, {made}}, []Link{{made}}})
	equal(t, "in a buffer", links.Lookup(s.w).Get(s.bare), []Link{{made}})
	equal(t, "the placeholder is alive", s.w.Alive(placeholder), false)
}

func TestRecordingCopiesItsArguments(t *testing.T) {
	s := newScene(t, true)
	labels, items := ecs.TypeOf[label](s.w), ecs.ReadsBuffer[Item](s.w)
	numbers, list, targets := []int32{1}, []Item{{1}}, []ecs.Entity{s.bare}
	equal(t, "error", s.play(func(c *ecs.Commands) {
		labels.AddEach(c, targets, label{Numbers: numbers})
		items.AddEach(c, targets, list...)
		numbers[0], list[0], targets[0] = 9, Item{9}, s.counted
	}), nil)
	equal(t, "a slice in a value", get[label](s.w, s.bare).Numbers, []int32{1})
	equal(t, "elements", items.Lookup(s.w).Get(s.bare), []Item{{1}})
}

func TestPlaybackIsBySystemJobTableRowAndRecording(t *testing.T) {
	w := newWorld(t, ecs.Config{Workers: 4})
	// The table that is made first sorts last.
	spawnCounted(w, 1500, ecs.TypeOf[Other](w))
	spawnCounted(w, 2500)
	log, entries := w.Spawn(ecs.BufferOf[[4]int](w)), ecs.ReadsBuffer[[4]int](w)
	var want [][4]int
	for id, name := range []string{"one", "two"} {
		w.AddSystem(name, ecs.Update, system(func(s *ecs.Setup) func(*ecs.Frame) {
			count := ecs.Reads[Count](s)
			job := func(job int) *ecs.Job {
				return s.Parallel(s.Query(ecs.All(count)), func(c *ecs.Chunk) {
					runtime.Gosched()
					for _, v := range count.Column(c) {
						entries.Append(c.Commands(), log, [4]int{id, job, v.N, 0})
						entries.Append(c.Commands(), log, [4]int{id, job, v.N, 1})
					}
				})
			}
			first, second := job(1), job(2)
			return func(f *ecs.Frame) {
				f.Schedule(first, second)
				entries.Append(f.Commands(), log, [4]int{id})
			}
		}))
		want = append(want, [4]int{id})
		for job := 1; job <= 2; job++ {
			for _, rows := range []int{2500, 1500} {
				for row := range rows {
					want = append(want, [4]int{id, job, row, 0}, [4]int{id, job, row, 1})
				}
			}
		}
	}
	run(t, w, 1)
	got := entries.Lookup(w).Get(log)
	equal(t, "entries", len(got), len(want))
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("entry %d is %v, want %v", i, got[i], want[i])
		}
	}
}

func TestCommandsWaitForTheirBarrier(t *testing.T) {
	w := newWorld(t, ecs.Config{Phases: []ecs.Phase{"a", "b", "c"}, Checked: true})
	w.AddSystem("record", "a", system(func(s *ecs.Setup) func(*ecs.Frame) {
		count, later := ecs.TypeOf[Count](s), s.Barrier("b")
		return func(f *ecs.Frame) { count.Add(later.Commands(f), f.Commands().Spawn(), Count{}) }
	}))
	var seen [][2]int
	for _, phase := range []ecs.Phase{"a", "b", "c"} {
		w.AddSystem(string(phase), phase, system(func(s *ecs.Setup) func(*ecs.Frame) {
			all, counted := s.Query(), s.Query(ecs.With[Count]())
			return func(f *ecs.Frame) { seen = append(seen, [2]int{all.Count(f), counted.Count(f)}) }
		}))
	}
	run(t, w, 1)
	equal(t, "entities, and those with Count", seen, [][2]int{{0, 0}, {1, 0}, {1, 1}})
}

func TestAPlaceholderFromAnotherCallbackIsNullAndInCheckedModeReported(t *testing.T) {
	s := newScene(t, true)
	link := ecs.TypeOf[Link](s.w)
	var kept ecs.Entity
	equal(t, "first error", s.play(func(c *ecs.Commands) {
		if fresh := c.Spawn(); kept.IsNull() {
			kept = fresh
		}
		link.Add(c, s.bare, Link{kept})
	}), nil)
	mentions(t, s.w.Run(1), `system "recorder"`, "placeholder from another callback")
	equal(t, "link", get[Link](s.w, s.bare), Link{})
}

func TestCheckedModeFindsAPlaceholderWrittenIntoAColumn(t *testing.T) {
	w := newWorld(t, ecs.Config{Checked: true})
	w.Spawn(ecs.TypeOf[Link](w))
	addJob(w, "leaky", func(s *ecs.Setup) *ecs.Job {
		link := ecs.Writes[Link](s)
		return s.Parallel(s.Query(ecs.All(link)), func(c *ecs.Chunk) { link.Column(c)[0].To = c.Commands().Spawn() })
	})
	mentions(t, w.Run(1), `system "leaky"`, "placeholder escaped into ecs_test.Link")
}
