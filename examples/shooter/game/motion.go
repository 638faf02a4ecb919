package game

import (
	"math"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/vec"
)

const shipRadius = 18

func sendRaider(s *ecs.Setup) *ecs.Job {
	whilePlaying(s)
	s.Every(45)
	prefabs, poses := ecs.ReadsSingleton[armoury](s), ecs.TypeOf[pose](s)
	return s.Single(func(t *ecs.Task) {
		dice := ecs.NewRandom(1, 0, t.Tick(), "raider")
		at := pose{float64(shipRadius + dice.IntN(Width-2*shipRadius)), -2 * shipRadius, math.Pi / 2}
		t.Commands().Instantiate(prefabs.Get(t).Raider, poses.Of(at))
	})
}

func steer(s *ecs.Setup) *ecs.Job {
	whilePlaying(s)
	inputs := ecs.ReadsSingleton[input](s)
	pilots, poses, velocities := ecs.Reads[pilot](s), ecs.Reads[pose](s), ecs.Writes[velocity](s)
	return s.Parallel(s.Query(ecs.All(pilots, poses, velocities)), func(c *ecs.Chunk) {
		for i, p := range pilots.Column(c) {
			keys, at := inputs.Get(c)[p.Player], poses.Column(c)[i]
			velocities.Column(c)[i] = velocity{X: thrust(keys&Left, keys&Right, at.X, Width), Y: thrust(keys&Up, keys&Down, at.Y, Height)}
		}
	})
}

// thrust returns the speed along one axis, which keeps the ship on the field.
func thrust(back, forward Keys, at, end float64) float64 {
	switch {
	case back != 0 && at > shipRadius:
		return -4
	case forward != 0 && at < end-shipRadius:
		return 4
	}
	return 0
}

func move(s *ecs.Setup) *ecs.Job {
	whilePlaying(s)
	poses, velocities := ecs.Writes[pose](s), ecs.Reads[velocity](s)
	return s.Parallel(s.Query(ecs.All(poses, velocities)), func(c *ecs.Chunk) {
		vec.Add(poses.Column(c), velocities.Column(c))
	})
}

func placeParts(s *ecs.Setup) *ecs.Job {
	poses, mounts := ecs.Writes[pose](s), ecs.Reads[mount](s)
	return s.ParallelTrees(ecs.ReadsRelation[childOf](s), s.Query(ecs.With[pose]()), func(n *ecs.Node) {
		if m, mounted := mounts.At(n); mounted {
			parent, _ := poses.AtParent(n)
			*poses.At(n) = parent.then(m)
		}
	})
}

func age(s *ecs.Setup) *ecs.Job {
	whilePlaying(s)
	lives := ecs.Writes[life](s)
	return s.Parallel(s.Query(ecs.All(lives)), func(c *ecs.Chunk) {
		left := lives.Column(c)
		for i, e := range c.Entities() {
			if left[i].Ticks--; left[i].Ticks == 0 {
				c.Commands().Destroy(e)
			}
		}
	})
}
