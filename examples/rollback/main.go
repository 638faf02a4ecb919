// Rollback plays a game between two peers whose inputs reach each other late. Neither waits: each guesses the other's
// input, and when a guess proves wrong it restores a snapshot and runs those ticks again.
package main

import (
	"fmt"
	"log"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

// window is the number of snapshots kept, and so how many ticks late an input may be.
const window = 8

// message is one player's input for one tick.
type message struct {
	tick uint64
	move move
}

type peer struct {
	player int
	world  *ecs.World
	input  ecs.SingletonType[input]
	// own and theirs hold the inputs so far, and guessed what stood in for theirs when each tick last ran.
	own, theirs, guessed []move
	// before holds the world as it was before each recent tick.
	before    [window]save.Snapshot
	rollbacks int
}

func newPeer(player int) *peer {
	w := newGame()
	return &peer{player: player, world: w, input: ecs.SingletonOf[input](w)}
}

// play runs one new tick, and returns the message for the other peer.
func (p *peer) play(m move) (message, error) {
	sent := message{p.world.Tick(), m}
	p.own = append(p.own, m)
	return sent, p.catchUp()
}

// receive takes the other peer's messages, which must come in order.
func (p *peer) receive(m message) error {
	p.theirs = append(p.theirs, m.move)
	now := p.world.Tick()
	if m.tick >= now || p.guessed[m.tick] == m.move {
		return nil
	}
	if now-m.tick > window {
		return fmt.Errorf("the input for tick %d came at tick %d, more than %d ticks late", m.tick, now, window)
	}
	p.rollbacks++
	if err := p.before[m.tick%window].Restore(p.world); err != nil {
		return err
	}
	return p.catchUp()
}

// catchUp runs every tick for which this peer has its own input. It guesses that the other keeps doing the same.
func (p *peer) catchUp() error {
	for tick := p.world.Tick(); tick < uint64(len(p.own)); tick++ {
		if err := p.before[tick%window].Take(p.world); err != nil {
			return err
		}
		var in input
		in[p.player] = p.own[tick]
		if len(p.theirs) > 0 {
			in[1-p.player] = p.theirs[min(int(tick), len(p.theirs)-1)]
		}
		p.guessed = append(p.guessed[:tick], in[1-p.player])
		p.input.Set(p.world, in)
		if err := p.world.Run(1); err != nil {
			return err
		}
	}
	return nil
}

// match plays the given number of ticks over a link that delays each peer's messages by its lag, and then drains it.
func match(peers [2]*peer, ticks uint64, lag [2]uint64) error {
	var inFlight [2][]message
	for now := range ticks + max(lag[0], lag[1]) {
		for i, p := range peers {
			if now < ticks {
				sent, err := p.play(pressed(i, now))
				if err != nil {
					return err
				}
				inFlight[i] = append(inFlight[i], sent)
			}
			for ; len(inFlight[i]) > 0 && inFlight[i][0].tick+lag[i] <= now; inFlight[i] = inFlight[i][1:] {
				if err := peers[1-i].receive(inFlight[i][0]); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// pressed stands in for a player, who thinks again every ten ticks.
func pressed(player int, tick uint64) move {
	dice := ecs.NewRandom(1, uint64(player), tick/10, "keys")
	return move(dice.IntN(3) - 1)
}

func main() {
	peers := [2]*peer{newPeer(0), newPeer(1)}
	if err := match(peers, 600, [2]uint64{3, 6}); err != nil {
		log.Fatal(err)
	}
	for i, p := range peers {
		fmt.Printf("peer %d rolled back %d times, and has the score %v\n", i, p.rollbacks, scores(p.world))
		p.world.Close()
	}
	fmt.Println("same hash:", peers[0].world.Hash() == peers[1].world.Hash())
}
