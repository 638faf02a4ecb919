package game

import (
	"math"

	"github.com/borough/borough/ecs"
	"github.com/borough/borough/ecs/portable"
)

// The size of the field.
const (
	Width  = 480
	Height = 600
)

// Mode is the game's state.
type Mode string

// The modes.
const (
	Menu    Mode = "menu"
	Playing Mode = "playing"
	Paused  Mode = "paused"
)

// Keys is what one player does in one tick.
type Keys uint8

// The keys. Those in Held last while they are down, and the others for one tick.
const (
	Left Keys = 1 << iota
	Right
	Up
	Down
	Start
	Pause
	Quit
	Held = Left | Right | Up | Down
)

// The singletons.
type (
	input   [2]Keys
	score   int
	armoury struct {
		Fighters          [2]ecs.Entity
		Raider, Explosion ecs.Entity
	}
)

// The components.
type (
	// velocity is what a pose gains in a tick.
	velocity pose
	// mount is a part's pose within its parent.
	mount  pose
	pilot  struct{ Player int }
	life   struct{ Ticks int }
	bullet struct{ Team team }
	ship   struct {
		Team    team
		Hull    int
		LastHit pose
	}
	turret struct {
		Team          team
		Reload, Ready int
	}
	// muzzle names the prefab that it fires.
	muzzle struct{ Shot ecs.Entity }
	// flash is known only to the peer that draws it.
	flash struct{ Until uint64 }
)

// The relations.
type (
	childOf struct{}
	aimsAt  struct{}
)

// hit is an event.
type hit struct {
	Ship ecs.Entity
	At   pose
}

type team uint8

const (
	players team = iota
	raiders
)

// Look is how a thing is drawn. Many share each.
type Look struct {
	Shape, Colour string
	Size          float64
}

func register(m *ecs.Module) {
	ecs.RegisterState[Mode](m, "mode")
	ecs.RegisterEvent[hit](m, "hit")
	ecs.RegisterRelation[childOf](m, "child of", ecs.Cascade(), ecs.Acyclic())
	ecs.RegisterRelation[aimsAt](m, "aims at", ecs.InPlace())
	ecs.RegisterShared[Look](m, "look")
	ecs.Register[flash](m, "flash", ecs.Local())
}

// pose is a place and a heading. Its arithmetic gives the same bits on every processor.
type pose struct{ X, Y, Angle float64 }

// then returns where a part is that is mounted on p.
func (p pose) then(m mount) pose {
	sin, cos := portable.Sin(p.Angle), portable.Cos(p.Angle)
	return pose{
		p.X + portable.Mul(m.X, cos) - portable.Mul(m.Y, sin),
		p.Y + portable.Mul(m.X, sin) + portable.Mul(m.Y, cos),
		p.Angle + m.Angle,
	}
}

func (p pose) forward(speed float64) velocity {
	return velocity{X: portable.Mul(speed, portable.Cos(p.Angle)), Y: portable.Mul(speed, portable.Sin(p.Angle))}
}

func (p pose) distance(to pose) float64 {
	return math.Sqrt(portable.Mul(to.X-p.X, to.X-p.X) + portable.Mul(to.Y-p.Y, to.Y-p.Y))
}

func (p pose) bearing(to pose) float64 { return portable.Atan2(to.Y-p.Y, to.X-p.X) }
