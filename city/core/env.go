package core

import (
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Env is the handles that nearly every system needs: to the rules, the seed, identities and names, and events.
type Env struct {
	rules    ecs.ReadSingleton[Rules]
	seed     ecs.ReadSingleton[Seed]
	identity ecs.Read[Identity]
	name     ecs.Read[Name]
	event    ecs.Type[Event]
}

// NewEnv takes the handles, from a system's set-up or from a city's world.
func NewEnv(s ecs.Scope) Env {
	return Env{
		ecs.ReadsSingleton[Rules](s), ecs.ReadsSingleton[Seed](s),
		ecs.Reads[Identity](s), ecs.Reads[Name](s), ecs.TypeOf[Event](s),
	}
}

// Rules returns the rules in force, which must not be changed.
func (v Env) Rules(in ecs.Context) *Rules { return v.rules.Get(in) }

// ID returns e's id, or zero if it has none.
func (v Env) ID(in ecs.Context, e ecs.Entity) town.ID {
	identity, _ := v.identity.Lookup(in).Get(e)
	return identity.ID
}

// Name returns e's name, or "" if it has none.
func (v Env) Name(in ecs.Context, e ecs.Entity) string {
	name, _ := v.name.Lookup(in).Get(e)
	return name.Text
}

// Dice returns the means to draw random numbers in the current tick.
func (v Env) Dice(in ecs.Context) Dice { return Dice{*v.seed.Get(in), in.Tick()} }

// Tell reports an event, which may become a chirp in the next tick.
func (v Env) Tell(to ecs.Target, event Event) { v.event.Spawn(to, event) }

// Dice draws random numbers for things by their ids. Get one from [Env.Dice].
type Dice struct {
	seed Seed
	tick uint64
}

// Roll returns the numbers for one decision about one thing in this tick. The purpose is any word that tells it from others.
func (d Dice) Roll(id town.ID, purpose string) ecs.Random {
	return ecs.NewRandom(d.seed.Value, uint64(id), d.tick, purpose)
}

// Trait is like Roll, but gives the same numbers in every tick, even after the city is given a new seed.
func (d Dice) Trait(id town.ID, purpose string) ecs.Random {
	return ecs.NewRandom(d.seed.Founding, uint64(id), 0, purpose)
}

// Live returns a query for what fits the terms and is neither a preview nor deleted.
func Live(s ecs.Scope, terms ...ecs.Term) *ecs.Query {
	return s.Query(append([]ecs.Term{ecs.Without[Temp](), ecs.Without[Deleted]()}, terms...)...)
}

// Doomed returns a query for what fits the terms, is deleted and is no preview.
func Doomed(s ecs.Scope, terms ...ecs.Term) *ecs.Query {
	return s.Query(append([]ecs.Term{ecs.Without[Temp](), ecs.With[Deleted]()}, terms...)...)
}
