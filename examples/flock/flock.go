package main

import (
	"math"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/vec"
)

const (
	// sight is how far a bird sees, and so the side of a cell: whatever it sees is in the nine cells around it.
	sight = 20
	// The sky is a square of cells × cells that wraps around.
	cells = 32
	side  = cells * sight

	// These weigh a bird's urges: to fly with its neighbours, towards them, and clear of them.
	alignment, cohesion, separation = 0.3, 0.004, 0.2
	speed                           = 2
)

type vector struct{ X, Y float64 }

func (v vector) plus(u vector, scale float64) vector { return vector{v.X + u.X*scale, v.Y + u.Y*scale} }
func (v vector) squared() float64                    { return v.X*v.X + v.Y*v.Y }

type (
	position vector
	velocity vector
)

// bird is a copy of one bird as the tick began. Steering reads the copies while it writes the originals.
type bird struct{ pos, vel vector }

// steer turns each bird by its neighbours, in three jobs: gather the birds, sort them into a grid, and turn them.
type steer struct {
	pos   ecs.Read[position]
	vel   ecs.Write[velocity]
	birds *ecs.List[bird]
	// grid is rebuilt at every tick, so it is a cache and may live in the system.
	grid [cells][cells][]bird
	jobs []*ecs.Job
}

func (st *steer) Create(s *ecs.Setup) {
	st.pos, st.vel, st.birds = ecs.Reads[position](s), ecs.Writes[velocity](s), ecs.NewList[bird](s)
	flying := s.Query(ecs.All(st.pos, st.vel))
	s.Require(flying)
	// Turning is slow, and the birds fill only a few blocks, so smaller chunks keep more workers busy.
	st.jobs = []*ecs.Job{s.Parallel(flying, st.gather), s.Single(st.sort), s.Parallel(flying, st.turn).Grain(64)}
}

func (st *steer) Update(f *ecs.Frame) { f.Schedule(st.jobs...) }

func (st *steer) gather(c *ecs.Chunk) {
	vel := st.vel.Read.Column(c)
	for i, p := range st.pos.Column(c) {
		st.birds.Add(c, bird{vector(p), vector(vel[i])})
	}
}

// sort fills each cell in the list's order, which no worker affects. So the sums in turn always round alike.
func (st *steer) sort(t *ecs.Task) {
	for x := range cells {
		for y := range cells {
			st.grid[x][y] = st.grid[x][y][:0]
		}
	}
	for _, b := range st.birds.Items(t) {
		cell := st.cell(b.pos, 0, 0)
		*cell = append(*cell, b)
	}
}

func (st *steer) cell(at vector, dx, dy int) *[]bird {
	return &st.grid[(int(at.X/sight)+dx+cells)%cells][(int(at.Y/sight)+dy+cells)%cells]
}

func (st *steer) turn(c *ecs.Chunk) {
	vel := st.vel.Column(c)
	for i, p := range st.pos.Column(c) {
		var urge vector
		seen := 0.0
		for n := range 9 {
			for _, other := range *st.cell(vector(p), n%3-1, n/3-1) {
				to := vector{shortest(other.pos.X - p.X), shortest(other.pos.Y - p.Y)}
				if d := to.squared(); d > 0 && d < sight*sight {
					urge = urge.plus(other.vel, alignment).plus(to, cohesion-separation/d)
					seen++
				}
			}
		}
		v := vector(vel[i]).plus(urge, 1/max(seen, 1))
		if length := math.Sqrt(v.squared()); length > 0 {
			vel[i] = velocity{v.X * speed / length, v.Y * speed / length}
		}
	}
}

// shortest returns a difference along one axis, measured the short way round the sky.
func shortest(d float64) float64 { return d - side*math.Round(d/side) }

// fly writes the positions that steer reads and reads the velocities that it writes, so the engine has it wait.
func fly(s *ecs.Setup) *ecs.Job {
	pos, vel := ecs.Writes[position](s), ecs.Reads[velocity](s)
	return s.Parallel(s.Query(ecs.All(pos, vel)), func(c *ecs.Chunk) {
		p := pos.Column(c)
		vec.Add(p, vel.Column(c))
		for i, at := range p {
			p[i] = position{math.Mod(at.X+side, side), math.Mod(at.Y+side, side)}
		}
	})
}

// newFlock returns birds that start anywhere and head every way.
func newFlock(birds, workers int) *ecs.World {
	w := ecs.NewWorld(ecs.Config{Workers: workers})
	w.AddSystem("steer", ecs.Update, &steer{})
	w.AddSystem("fly", ecs.Update, ecs.JobFunc(fly))

	pos, vel := ecs.Writes[position](w), ecs.Writes[velocity](w)
	dice := ecs.NewRandom(1, 0, 0, "hatch")
	w.SpawnMany(birds, func(c *ecs.Chunk) {
		p, v := pos.Column(c), vel.Column(c)
		for i := range p {
			sin, cos := math.Sincos(2 * math.Pi * dice.Float64())
			p[i], v[i] = position{dice.Float64() * side, dice.Float64() * side}, velocity{cos * speed, sin * speed}
		}
	}, pos, vel)
	return w
}
