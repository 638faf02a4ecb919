package main

import "github.com/borough/borough/ecs"

// The game knows nothing of peers or of rollback: two players run round a track and pick up the coins that drop on it.
const track = 24

type (
	// move is -1, 0 or 1.
	move int8
	// input is a singleton, so it reaches the systems as state and not from outside.
	input  [2]move
	runner struct{ Player, At, Score int }
	coin   struct{ At int }
)

func drop(s *ecs.Setup) *ecs.Job {
	s.Every(8)
	coins := ecs.TypeOf[coin](s)
	return s.Single(func(t *ecs.Task) {
		dice := ecs.NewRandom(1, 0, t.Tick(), "drop")
		coins.Spawn(t.Commands(), coin{dice.IntN(track)})
	})
}

// race moves the runners. If both reach a coin at once, both score.
func race(s *ecs.Setup) *ecs.Job {
	keys, runners, coins := ecs.ReadsSingleton[input](s), ecs.Writes[runner](s), ecs.Reads[coin](s)
	s.Require(keys)
	lying := s.Query(ecs.All(coins))
	return s.Parallel(s.Query(ecs.All(runners)), func(c *ecs.Chunk) {
		for i := range c.Len() {
			r := &runners.Column(c)[i]
			r.At = (r.At + track + int(keys.Get(c)[r.Player])) % track
			for pile := range lying.Chunks(c) {
				for j, found := range coins.Column(pile) {
					if found.At == r.At {
						r.Score++
						c.Commands().Destroy(pile.Entities()[j])
					}
				}
			}
		}
	})
}

func newGame() *ecs.World {
	w := ecs.NewWorld(ecs.Config{})
	w.AddSystem("drop", ecs.Update, ecs.JobFunc(drop))
	w.AddSystem("race", ecs.Update, ecs.JobFunc(race))
	for player := range 2 {
		ecs.TypeOf[runner](w).Spawn(w, runner{Player: player, At: player * track / 2})
	}
	return w
}

func scores(w *ecs.World) (byPlayer [2]int) {
	runners := ecs.Reads[runner](w)
	for c := range w.Query(ecs.All(runners)).Chunks(w) {
		for _, r := range runners.Column(c) {
			byPlayer[r.Player] = r.Score
		}
	}
	return byPlayer
}
