package ecs_test

import (
	"testing"

	"github.com/borough/borough/ecs"
)

// addWatcher adds a system that looks for changes to Count, and returns a function that runs ticks and says how many
// rows it last saw. If it writes, it takes the column of every chunk that it sees.
func addWatcher(t *testing.T, w *ecs.World, interval uint64, writes bool) (rowsSeenAfter func(ticks uint64) int) {
	var rows *ecs.Sum[int]
	addJob(w, "watch", func(s *ecs.Setup) *ecs.Job {
		s.EveryAt(interval, 0)
		count := ecs.Writes[Count](s)
		rows = ecs.NewSum[int](s)
		return s.Parallel(s.Query(ecs.All(count), ecs.Changed(count)), func(c *ecs.Chunk) {
			if rows.Add(c, c.Len()); writes {
				count.Column(c)[0].N++
			}
		})
	})
	return func(ticks uint64) int {
		run(t, w, ticks)
		return rows.Total(w)
	}
}

func TestAChangeFilterSeesAllAtFirstAndThenOnlyWrittenBlocks(t *testing.T) {
	inBothStorages(t, func(t *testing.T, options ...ecs.TypeOption) {
		w := newWorld(t, ecs.Config{})
		ecs.Register[Count](w, "count", options...)
		count, other := ecs.Writes[Count](w), ecs.Writes[Other](w)
		made, seen := spawnCounted(w, 2100, other), addWatcher(t, w, 1, false)

		equal(t, "first run", seen(1), 2100)
		equal(t, "no change", seen(1), 0)
		count.Edit(w).Get(made[1500]).N++
		equal(t, "an edit", seen(1), blockRows)
		count.Set(w, made[2099], Count{})
		equal(t, "a set", seen(1), 52)
		other.Set(w, made[0], Other{1})
		get[Count](w, made[0])
		equal(t, "a read, and a write to another type", seen(1), 0)
		w.Spawn(count, other)
		equal(t, "a new row", seen(1), 53)
	})
}

func TestATagThatIsRecordedCountsAsAChangeToItsBlock(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	ecs.Register[Frozen](w, "frozen", ecs.InPlace())
	frozen, made, c := ecs.TypeOf[Frozen](w), spawnCounted(w, 1030), w.NewCommands()
	frozen.Add(w, made[0], Frozen{})
	seen := addWatcher(t, w, 1, false)
	seen(1)
	frozen.Add(c, made[1029], Frozen{})
	flush(t, c)
	equal(t, "added", seen(1), 6)
	frozen.Remove(c, made[0])
	flush(t, c)
	equal(t, "removed", seen(1), blockRows)
}

func TestASystemDoesNotSeeItsOwnWrites(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	spawnCounted(w, 10)
	equal(t, "second run", addWatcher(t, w, 1, true)(2), 0)
}

func TestAChangeFilterSeesWritesFromBeforeAndAfterItInTheTick(t *testing.T) {
	for name, c := range map[string]struct {
		place ecs.Place
		want  []int
	}{"before": {ecs.Before("watch"), []int{10, 0, 10, 0}}, "after": {ecs.After("watch"), []int{10, 0, 0, 10}}} {
		w := newWorld(t, ecs.Config{})
		spawnCounted(w, 10)
		seen := addWatcher(t, w, 1, false)
		w.AddSystem("write", ecs.Update, ecs.JobFunc(func(s *ecs.Setup) *ecs.Job {
			s.EveryAt(4, 2)
			count := ecs.Writes[Count](s)
			return s.Parallel(s.Query(ecs.All(count)), func(c *ecs.Chunk) { count.Column(c)[0].N++ })
		}), c.place)
		equal(t, name, []int{seen(1), seen(1), seen(1), seen(1)}, c.want)
	}
}

func TestAChangeWaitsForASystemThatRunsSeldom(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	made, seen := spawnCounted(w, 10), addWatcher(t, w, 8, false)
	equal(t, "second run", seen(9), 0)
	ecs.TypeOf[Count](w).Set(w, made[0], Count{5})
	equal(t, "third run", seen(8), 10)
}

func TestAReplacementSeesEverythingOnItsFirstRun(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	spawnCounted(w, 10)
	addWatcher(t, w, 1, false)(2)
	rows := 0
	w.ReplaceSystem("watch", system(func(s *ecs.Setup) func(*ecs.Frame) {
		q := s.Query(ecs.Changed(ecs.Reads[Count](s)))
		return func(f *ecs.Frame) { rows = q.Count(f) }
	}))
	run(t, w, 1)
	equal(t, "rows", rows, 10)
}

func TestAWorldsQuerySeesChangesSinceItsLastWholeLoop(t *testing.T) {
	w := newWorld(t, ecs.Config{})
	count, made := ecs.Writes[Count](w), spawnCounted(w, 1030)
	q := w.Query(ecs.Changed(count))
	for range q.Chunks(w) {
		break
	}
	equal(t, "after a broken loop", chunkLengths(w, q), []int{1024, 6})
	equal(t, "after a whole one", chunkLengths(w, q), nil)
	count.Set(w, made[1029], Count{})
	equal(t, "after a write", chunkLengths(w, q), []int{6})
}
