package game

import (
	"bytes"
	"errors"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/save"
)

// lag is how many ticks each player's keys take to reach the other, and window how many ticks a peer remembers.
const lag, window = 6, lag + 2

// peer is one player's copy of the game. It never waits for the other's keys: it guesses them, and when a guess proves
// wrong it restores a snapshot and runs those ticks again.
type peer struct {
	world  *ecs.World
	inputs ecs.SingletonType[input]
	player int
	// ticks holds the recent ones, by tick%window, and guess is the keys that the other player last held.
	ticks     [window]playedTick
	guess     Keys
	rollbacks int
}

type playedTick struct {
	before save.Snapshot
	keys   input
	// hash is that of the world after it.
	hash uint64
}

// run plays the next tick with the keys that are noted for it.
func (p *peer) run() error {
	t := &p.ticks[p.world.Tick()%window]
	if err := t.before.Take(p.world); err != nil {
		return err
	}
	p.inputs.Set(p.world, t.keys)
	err := p.world.Run(1)
	t.hash = p.world.Hash()
	return err
}

func (p *peer) play(own Keys) error {
	keys := &p.ticks[p.world.Tick()%window].keys
	keys[p.player], keys[1-p.player] = own, p.guess
	return p.run()
}

// receive takes the other player's keys for a tick that has been played.
func (p *peer) receive(tick uint64, theirs Keys) (err error) {
	now, other := p.world.Tick(), 1-p.player
	if p.guess = theirs & Held; p.ticks[tick%window].keys[other] == theirs {
		return nil
	}
	p.rollbacks++
	err = p.ticks[tick%window].before.Restore(p.world)
	for ; err == nil && p.world.Tick() < now; theirs = p.guess {
		p.ticks[p.world.Tick()%window].keys[other] = theirs
		err = p.run()
	}
	return err
}

// Match is two peers, and a slow link between them.
type Match struct {
	peers [2]peer
	// inFlight holds the keys of the latest ticks, which the other peer has yet to get.
	inFlight []input
	agreed   uint64
}

// NewMatch returns a match at its menu. A peer whose canvas is nil draws nothing.
func NewMatch(config ecs.Config, canvases [2]Canvas) *Match {
	m := &Match{}
	for i := range m.peers {
		p := &m.peers[i]
		p.world, p.player = newWorld(config, canvases[i]), i
		p.inputs = ecs.SingletonOf[input](p.world)
	}
	return m
}

// Close ends the peers' workers.
func (m *Match) Close() {
	m.peers[0].world.Close()
	m.peers[1].world.Close()
}

// Step plays one tick. It fails if the peers disagree about a tick for which both know all the keys.
func (m *Match) Step(keys [2]Keys) error {
	a, b := &m.peers[0], &m.peers[1]
	m.inFlight = append(m.inFlight, keys)
	if err := errors.Join(a.play(keys[0]), b.play(keys[1])); err != nil || len(m.inFlight) <= lag {
		return err
	}
	tick, arrived := a.world.Tick()-1-lag, m.inFlight[0]
	m.inFlight = append(m.inFlight[:0], m.inFlight[1:]...)
	if err := errors.Join(a.receive(tick, arrived[1]), b.receive(tick, arrived[0])); err != nil {
		return err
	}
	if m.agreed = a.ticks[tick%window].hash; m.agreed != b.ticks[tick%window].hash {
		return errors.New("the peers have parted")
	}
	return nil
}

// Draw draws each peer's world on its canvas.
func (m *Match) Draw() error {
	return errors.Join(m.peers[0].world.RunPhases(draw), m.peers[1].world.RunPhases(draw))
}

// Save returns the game as the first peer has it.
func (m *Match) Save() ([]byte, error) {
	var file bytes.Buffer
	err := save.Write(&file, m.peers[0].world)
	return file.Bytes(), err
}

// Load gives both peers a saved game. If it fails, the match goes on as it was.
func (m *Match) Load(file []byte) error {
	for i := range m.peers {
		if err := save.Read(bytes.NewReader(file), m.peers[i].world); err != nil {
			return err
		}
		m.peers[i].guess = 0
	}
	m.inFlight = m.inFlight[:0]
	return nil
}

// Status is how a match stands, as its first peer sees it.
type Status struct {
	Mode             Mode
	Tick             uint64
	Score, Rollbacks int
	// Agreed is the hash of the latest tick on which the peers agree.
	Agreed uint64
}

// Status returns how the match stands.
func (m *Match) Status() Status {
	w := m.peers[0].world
	points := *ecs.ReadsSingleton[score](w).Get(w)
	return Status{ecs.StateOf[Mode](w).Get(), w.Tick(), int(points), m.peers[0].rollbacks + m.peers[1].rollbacks, m.agreed}
}

// Demo plays a match in which the players wander and pause once, and returns how it ends. That is the same on every processor.
func Demo(config ecs.Config, canvases [2]Canvas) (Status, error) {
	m := NewMatch(config, canvases)
	defer m.Close()
	return m.demo()
}

func (m *Match) demo() (Status, error) {
	for tick := range uint64(900) {
		keys := [2]Keys{map[uint64]Keys{2: Start, 400: Pause}[tick], map[uint64]Keys{430: Pause}[tick]}
		for player := range keys {
			dice := ecs.NewRandom(1, uint64(player), tick/20, "keys")
			keys[player] |= Keys(dice.Uint64()) & Held
		}
		if err := errors.Join(m.Step(keys), m.Draw()); err != nil {
			return Status{}, err
		}
	}
	return m.Status(), nil
}
