package game

import (
	"math"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/vec"
)

const gunRange, shotSpeed = 300, 6

// radar finds ships.
type radar struct {
	poses ecs.Read[pose]
	ships ecs.Read[ship]
	all   *ecs.Query
}

func newRadar(s *ecs.Setup) radar {
	poses, ships := ecs.Reads[pose](s), ecs.Reads[ship](s)
	return radar{poses, ships, s.Query(ecs.All(poses, ships))}
}

// nearestFoe returns the null entity if none is within reach.
func (r radar) nearestFoe(in ecs.Context, of team, from pose, reach float64) (foe ecs.Entity) {
	// A radius would count the angle as a third distance, so the search is by a box that takes any angle.
	lo, hi := pose{from.X - reach, from.Y - reach, math.Inf(-1)}, pose{from.X + reach, from.Y + reach, math.Inf(1)}
	var near [32]int
	for c := range r.all.Chunks(in) {
		poses, ships := r.poses.Column(c), r.ships.Column(c)
		for _, i := range vec.AppendInBox(near[:0], poses, lo, hi) {
			if d := from.distance(poses[i]); d < reach && ships[i].Team != of {
				foe, reach = c.Entities()[i], d
			}
		}
	}
	return foe
}

// aim keeps each turret on its target until that is out of range. When a target dies, the engine unlinks its turrets.
func aim(s *ecs.Setup) *ecs.Job {
	whilePlaying(s)
	r, turrets, mounts := newRadar(s), ecs.Reads[turret](s), ecs.Writes[mount](s)
	child, aims := ecs.ReadsRelation[childOf](s), ecs.ReadsRelation[aimsAt](s)
	return s.Parallel(s.Query(ecs.All(turrets, mounts, r.poses, child)), func(c *ecs.Chunk) {
		poses := r.poses.Lookup(c)
		for i, gun := range c.Entities() {
			from := r.poses.Column(c)[i]
			if target, ok := poses.Get(aims.Target(c, gun)); ok && from.distance(target) < gunRange {
				body, _ := poses.Get(child.Column(c)[i])
				mounts.Column(c)[i].Angle = from.bearing(target) - body.Angle
			} else if foe := r.nearestFoe(c, turrets.Column(c)[i].Team, from, gunRange); !foe.IsNull() {
				aims.Link(c.Commands().IfAlive(), gun, foe)
			} else if ok {
				aims.Unlink(c.Commands(), gun)
			}
		}
	})
}

func fire(s *ecs.Setup) *ecs.Job {
	whilePlaying(s)
	turrets, muzzles, child := ecs.Writes[turret](s), ecs.Reads[muzzle](s), ecs.ReadsRelation[childOf](s)
	poses, velocities := ecs.Reads[pose](s), ecs.TypeOf[velocity](s)
	return s.Parallel(s.Query(ecs.All(turrets), ecs.With[aimsAt]()), func(c *ecs.Chunk) {
		guns := turrets.Column(c)
		for i, gun := range c.Entities() {
			if guns[i].Ready++; guns[i].Ready < guns[i].Reload {
				continue
			}
			guns[i].Ready = 0
			for part := range child.Sources(c, gun) {
				m, _ := muzzles.Lookup(c).Get(part)
				at, _ := poses.Lookup(c).Get(part)
				c.Commands().Instantiate(m.Shot, poses.Of(at), velocities.Of(at.forward(shotSpeed)))
			}
		}
	})
}

func collide(s *ecs.Setup) *ecs.Job {
	whilePlaying(s)
	r, bullets, hits := newRadar(s), ecs.Reads[bullet](s), ecs.Sends[hit](s)
	return s.Parallel(s.Query(ecs.All(bullets, r.poses)), func(c *ecs.Chunk) {
		for i, at := range r.poses.Column(c) {
			if foe := r.nearestFoe(c, bullets.Column(c)[i].Team, at, shipRadius); !foe.IsNull() {
				hits.Send(c, hit{foe, at})
				c.Commands().Destroy(c.Entities()[i])
			}
		}
	})
}

// damage destroys a ship whose hull is gone, and with it its turrets and their muzzles.
func damage(s *ecs.Setup) *ecs.Job {
	hits, ships := ecs.Receives[hit](s), ecs.Writes[ship](s)
	s.Require(hits)
	return s.Single(func(t *ecs.Task) {
		for _, h := range hits.Items(t) {
			if struck := ships.Edit(t).Get(h.Ship); struck != nil {
				if struck.Hull, struck.LastHit = struck.Hull-1, h.At; struck.Hull == 0 {
					t.Commands().Destroy(h.Ship)
				}
			}
		}
	})
}

// explode marks the end of each ship that was shot down, and not of one that flew off or was cleared away.
func explode(s *ecs.Setup) *ecs.Job {
	gone := ecs.Removed[ship](s)
	s.Require(gone)
	prefabs, points, poses := ecs.ReadsSingleton[armoury](s), ecs.WritesSingleton[score](s), ecs.TypeOf[pose](s)
	return s.Single(func(t *ecs.Task) {
		for _, wreck := range gone.Items(t) {
			if wreck.Value.Hull > 0 {
				continue
			}
			t.Commands().Instantiate(prefabs.Get(t).Explosion, poses.Of(wreck.Value.LastHit))
			if wreck.Value.Team == raiders {
				*points.Edit(t)++
			}
		}
	})
}
