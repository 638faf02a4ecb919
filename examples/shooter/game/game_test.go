package game

import (
	"fmt"
	"strings"
	"testing"

	"github.com/borough/borough/ecs"
)

// tally is a canvas that counts the shapes of a frame, by look.
type tally struct {
	look   Look
	shapes map[string]int
	text   string
}

func (c *tally) Clear()                      { c.shapes, c.text = map[string]int{}, "" }
func (c *tally) Use(look Look)               { c.look = look }
func (c *tally) Shape(_, _, _ float64)       { c.shapes[c.look.Shape]++ }
func (c *tally) Text(text string, _ float64) { c.text += text + "\n" }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func want[T comparable](t *testing.T, what string, got, expected T) {
	t.Helper()
	if got != expected {
		t.Errorf("%s: got %v, want %v", what, got, expected)
	}
}

func newMatch(t *testing.T) (*Match, *tally) {
	canvas := &tally{}
	m := NewMatch(ecs.Config{Checked: true}, [2]Canvas{canvas})
	t.Cleanup(m.Close)
	return m, canvas
}

// press gives the first player's keys for one tick, and then lets some pass.
func press(t *testing.T, m *Match, keys Keys, ticks int) {
	t.Helper()
	for range ticks {
		must(t, m.Step([2]Keys{keys}))
		must(t, m.Draw())
		keys &= Held
	}
}

func count[T any](w *ecs.World) int { return w.Query(ecs.With[T]()).Count(w) }

// This runs on arm64 and wasm too.
func TestTheDemoEndsAlikeOnAnyWorkersAndProcessor(t *testing.T) {
	for i, workers := range []int{1, 2, 16} {
		if testing.Short() && workers != 2 {
			continue
		}
		var canvases [2]Canvas
		if i > 0 {
			canvases[i-1] = &tally{}
		}
		end, err := Demo(ecs.Config{Workers: workers, Checked: i == 1}, canvases)
		must(t, err)
		want(t, "the end", fmt.Sprintf("%s, score %d, %016x", end.Mode, end.Score, end.Agreed), "playing, score 11, f8e35b9d855c5620")
		want(t, "the peers rolled back", end.Rollbacks > 20, true)
	}
}

func TestMenuPlayingAndPaused(t *testing.T) {
	m, canvas := newMatch(t)
	w := m.peers[0].world
	prefabs := w.Len()
	press(t, m, Pause, 100)
	want(t, "the menu", strings.Contains(canvas.text, "Press Enter") && len(canvas.shapes) == 0, true)
	press(t, m, Start, 1)
	want(t, "ships, turrets and muzzles", fmt.Sprint(count[pilot](w), count[turret](w), count[muzzle](w)), "2 4 8")
	want(t, "drawn", fmt.Sprint(canvas.shapes), "map[gun:4 ship:2]")

	press(t, m, Up, 200)
	press(t, m, Pause, 2)
	still := fmt.Sprint(w.Hashes())
	press(t, m, 0, 100)
	want(t, "the world while paused", fmt.Sprint(w.Hashes()), still)
	press(t, m, Quit, 1)
	want(t, "left at the menu", w.Len(), prefabs)
	press(t, m, Start, 20)
	want(t, "pilots in a new game at once", count[pilot](w), 2)
}

func TestAShipThatIsShotDownExplodesAndTakesItsParts(t *testing.T) {
	m, _ := newMatch(t)
	w := m.peers[0].world
	press(t, m, Start, 1)
	for ticks := 0; m.Status().Score == 0; ticks++ {
		if press(t, m, 0, 1); ticks > 2000 {
			t.Fatal("nothing was shot down")
		}
	}
	want(t, "explosions", w.Query(ecs.With[life](), ecs.Without[velocity]()).Count(w), 1)
	want(t, "turrets", count[turret](w), count[ship](w)+count[pilot](w))
	want(t, "muzzles", count[muzzle](w), 2*count[turret](w))
}

func TestLosingBothPilotsEndsTheGame(t *testing.T) {
	w := newWorld(ecs.Config{Checked: true}, nil)
	defer w.Close()
	mode := ecs.StateOf[Mode](w)
	must(t, w.Run(1))
	mode.Set(w, Playing)
	must(t, w.Run(1))
	for i, fighter := range w.Query(ecs.With[pilot]()).AppendEntities(w, nil) {
		for range 40 {
			ecs.Sends[hit](w).Send(w, hit{Ship: fighter})
		}
		must(t, w.Run(2))
		want(t, "the mode", mode.Get(), []Mode{Playing, Menu}[i])
	}
	want(t, "left on the field", w.Query().Count(w), 0)
}

func TestALoadedMatchGoesOnAsTheSavedOneDid(t *testing.T) {
	m, _ := newMatch(t)
	press(t, m, Start, 500)
	file, err := m.Save()
	must(t, err)
	want(t, "a damaged save is refused", m.Load(file[:len(file)/2]) != nil, true)
	loaded, _ := newMatch(t)
	must(t, loaded.Load(file))
	for _, m := range []*Match{m, loaded} {
		press(t, m, Left, 200)
	}
	want(t, "the hash", loaded.Status().Agreed, m.Status().Agreed)
	want(t, "anything was scored", loaded.Status().Score > 0, true)
}

func TestPeersThatPartAreCaught(t *testing.T) {
	m, _ := newMatch(t)
	m.peers[1].world.Spawn(ecs.TypeOf[pose](m.peers[1].world))
	var err error
	for range lag + 1 {
		err = m.Step([2]Keys{})
	}
	want(t, "the error", fmt.Sprint(err), "the peers have parted")
}
