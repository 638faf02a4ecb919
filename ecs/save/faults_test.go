package save_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

func TestEveryFlippedBitAndEveryTruncationIsRefused(t *testing.T) {
	file, g := saved(t, newGame(t, 1).populate(20).World), newGame(t, 1).populate(50)
	before := saved(t, g.World)
	refuse := func(what string, at int, file []byte) {
		err := save.Read(bytes.NewReader(file), g.World)
		if !errors.Is(err, save.ErrDamaged) && (len(file) > 0 || !errors.Is(err, save.ErrNotSave)) {
			t.Fatalf("%s at byte %d gave %v", what, at, err)
		}
	}
	for at := range file {
		refuse("a cut", at, file[:at])
		for bit := range 8 {
			file[at] ^= 1 << bit
			refuse("a flip", at, file)
			file[at] ^= 1 << bit
		}
	}
	refuse("an extra byte", len(file), append(file, 0))
	if !bytes.Equal(saved(t, g.World), before) {
		t.Error("a refused save changed the world")
	}
}

func TestOtherContentIsRefusedWithoutReadingItAll(t *testing.T) {
	in := io.MultiReader(strings.NewReader(`{"type": "FeatureCollection"`), iotest.ErrReader(syscall.EIO))
	if err := save.Read(in, newWorld(t, 1)); !errors.Is(err, save.ErrNotSave) {
		t.Errorf("got %v", err)
	}
}

// fillingDisk takes a number of bytes and then fails.
type fillingDisk struct{ room int }

func (d *fillingDisk) Write(p []byte) (int, error) {
	n := min(d.room, len(p))
	if d.room -= n; n < len(p) {
		return n, syscall.ENOSPC
	}
	return n, nil
}

func TestAFaultAtAnyPointOfWritingOrReadingIsReturned(t *testing.T) {
	g := newGame(t, 3)
	g.SpawnMany(30_000, func(c *ecs.Chunk) {
		for i, e := range c.Entities() {
			r := ecs.NewRandom(1, uint64(e.Index()), 0, "noise")
			g.position.Column(c)[i].X = int32(r.Uint64())
		}
	}, g.position, g.label)
	file := saved(t, g.World)
	for at := len(file) - 1; at >= 0; at -= len(file) / 20 {
		if err := save.Write(&fillingDisk{at}, g.World); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("a disk that is full after %d bytes gave %v", at, err)
		}
		in := io.MultiReader(bytes.NewReader(file[:at]), iotest.ErrReader(syscall.EIO))
		if err := save.Read(in, g.World); !errors.Is(err, syscall.EIO) {
			t.Errorf("a read that fails after %d bytes gave %v", at, err)
		}
	}
	check(t, save.Read(iotest.OneByteReader(bytes.NewReader(file)), g.World))
}

func TestAPointerWithNoEncoderIsNamedAndTheOldFileSurvives(t *testing.T) {
	w, path := newWorld(t, 1), filepath.Join(t.TempDir(), "world")
	ecs.Register[sprite](w, "picture")
	check(t, save.WriteFile(path, w))
	w.Spawn(ecs.TypeOf[sprite](w))
	mustFail(t, save.WriteFile(path, w), path, "picture", "transient")
	mustFail(t, new(save.Snapshot).Take(w), "picture", "transient")
	if check(t, save.ReadFile(path, w)); w.Len() != 0 {
		t.Error("the first save is gone")
	}
}

func TestFileErrorsNameThePathOnce(t *testing.T) {
	w, folder := newWorld(t, 1), t.TempDir()
	missing, empty := filepath.Join(folder, "no", "world"), filepath.Join(folder, "empty")
	check(t, os.WriteFile(empty, nil, 0o600))
	for _, c := range []struct {
		path      string
		got, want error
	}{
		{missing, save.WriteFile(missing, w), fs.ErrNotExist},
		{missing, save.ReadFile(missing, w), fs.ErrNotExist},
		{empty, save.ReadFile(empty, w), save.ErrNotSave},
	} {
		if !errors.Is(c.got, c.want) || strings.Count(c.got.Error(), c.path) != 1 {
			t.Errorf("got %v, want %v with %s", c.got, c.want, c.path)
		}
	}
}
