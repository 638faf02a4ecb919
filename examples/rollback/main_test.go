package main

import (
	"strings"
	"testing"

	"github.com/borough/borough/ecs"
)

func Example() {
	main()
	// Output:
	// peer 0 rolled back 37 times, and has the score [45 39]
	// peer 1 rolled back 46 times, and has the score [45 39]
	// same hash: true
}

func TestPeersEndAsOneMachineWouldWhateverTheLag(t *testing.T) {
	const ticks = 200
	local := newGame()
	defer local.Close()
	for tick := range uint64(ticks) {
		ecs.SingletonOf[input](local).Set(local, input{pressed(0, tick), pressed(1, tick)})
		if err := local.Run(1); err != nil {
			t.Fatal(err)
		}
	}
	for _, lag := range [][2]uint64{{0, 0}, {1, 5}, {window, window - 1}} {
		peers := [2]*peer{newPeer(0), newPeer(1)}
		if err := match(peers, ticks, lag); err != nil {
			t.Fatal(err)
		}
		for i, p := range peers {
			if p.world.Hash() != local.Hash() {
				t.Errorf("with lags %v, peer %d has the score %v and another hash; want %v", lag, i, scores(p.world), scores(local))
			}
			p.world.Close()
		}
	}
}

func TestAnInputOlderThanEverySnapshotIsAnError(t *testing.T) {
	err := match([2]*peer{newPeer(0), newPeer(1)}, 100, [2]uint64{0, window})
	if err == nil || !strings.Contains(err.Error(), "more than 8 ticks late") {
		t.Errorf("got the error %v", err)
	}
}
