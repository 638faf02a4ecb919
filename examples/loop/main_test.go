package main

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/borough/borough/ecs"
)

func TestTheFrameRateDoesNotChangeTheGame(t *testing.T) {
	hashes := map[uint64]bool{}
	for _, rate := range []time.Duration{4, 25, 200} {
		g := newGame()
		defer g.world.Close()
		g.populate()
		for range rate {
			if err := g.frame(time.Second/rate, image.NewRGBA(image.Rect(0, 0, 1, 1))); err != nil {
				t.Fatal(err)
			}
		}
		if g.world.Tick() != 60 {
			t.Errorf("a second of %d frames took %d steps, want 60", rate, g.world.Tick())
		}
		hashes[g.world.Hash()] = true
	}
	if len(hashes) != 1 {
		t.Errorf("the games ended in %d states, want one", len(hashes))
	}
}

func TestTheNearerSpriteCoversTheFarther(t *testing.T) {
	for ballY, want := range map[float64]color.RGBA{199: leaf, 201: orange} {
		g := newGame()
		w := g.world
		// The leaves reach down to the feet here, so that they overlap the ball.
		for at, img := range map[position]*image.RGBA{{100, 200}: disc(18, 0, leaf), {100, ballY}: ball, {100, 210}: nil} {
			e := w.Spawn()
			ecs.TypeOf[position](w).Add(w, e, at)
			ecs.TypeOf[sprite](w).Add(w, e, sprite{img})
		}
		screen := image.NewRGBA(image.Rect(0, 0, width, height))
		g.painter.draw(screen, 0)
		if got := screen.RGBAAt(100, 192); got != want {
			t.Errorf("with the ball at %v the overlap is %v, want %v", ballY, got, want)
		}
	}
}

func TestTheLastFrameIsAPNG(t *testing.T) {
	path := filepath.Join(t.TempDir(), "frame.png")
	if err := play(path); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if size, err := png.DecodeConfig(file); err != nil || size.Width != width {
		t.Errorf("got %+v, %v", size, err)
	}
}
