package emergency

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// reactions is the handles that say when someone will set out, and how. They only read, so any job may use them.
//
// Those of a household who are together, at home or on an outing, act as one: they sleep on only if all of them are asleep, set
// out at the same moment, and walk at the pace of the slowest. A child is never alone. With none of its family there, it goes
// with a teacher or a minder who is not modelled.
type reactions struct {
	world   core.Env
	citizen ecs.Read[citizens.Citizen]
	address ecs.Read[citizens.Resident]
	members ecs.ReadBuffer[citizens.Member]
	place   ecs.Read[travel.Whereabouts]
	doing   ecs.Read[citizens.TravelPurpose]
	plan    ecs.Read[plans.Plan]
}

func (r *reactions) create(s *ecs.Setup) {
	r.world, r.citizen, r.address = core.NewEnv(s), ecs.Reads[citizens.Citizen](s), ecs.Reads[citizens.Resident](s)
	r.members, r.place = ecs.ReadsBuffer[citizens.Member](s), ecs.Reads[travel.Whereabouts](s)
	r.doing, r.plan = ecs.Reads[citizens.TravelPurpose](s), ecs.Reads[plans.Plan](s)
}

// ability is what one person can do.
type ability struct {
	pace         int32
	child, walks bool
}

func (r *reactions) abilityOf(in ecs.Context, e ecs.Entity) ability {
	rules := &r.world.Rules(in).Emergency
	citizen, _ := r.citizen.Lookup(in).Get(e)
	years, pace, unable := citizen.Years(core.Now(in)), rules.AdultPace, rules.CannotWalk
	switch {
	case years < rules.ChildAge:
		return ability{rules.ChildPace, true, true}
	case years >= rules.ElderlyAge:
		pace, unable = rules.ElderlyPace, rules.CannotWalkElderly
	}
	draw := r.world.Dice(in).Trait(r.world.ID(in, e), "cannot walk")
	return ability{pace, false, !draw.Chance(int(unable), 100)}
}

// reactionOf returns the Evacuee that someone in a zone starts as, but for its Until.
func (r *reactions) reactionOf(in ecs.Context, e ecs.Entity) Evacuee {
	now, own := core.Now(in), r.abilityOf(in, e)
	where, _ := r.place.Lookup(in).Get(e)
	address, _ := r.address.Lookup(in).Get(e)
	plan, _ := r.plan.Lookup(in).Get(e)
	family, outing := r.members.Lookup(in).Get(address.Household), plan.Tour != travel.Still && !where.Place.IsNull()
	if where.UnderWay(now) { // nobody in the street misses the sirens
		if outing {
			own, _ = r.together(in, own, family, &where)
		}
		if !where.Mode.OnPaths() {
			return Evacuee{Next: now, Pace: own.pace, means: byCar}
		}
		return Evacuee{Next: now, Pace: own.pace}
	}
	leader, asleep := e, r.asleep(in, e)
	if outing || !address.Home.IsNull() && where.Place == address.Home {
		leader = family[0].Citizen
		own, asleep = r.together(in, own, family, &where)
	} else if own.child && !where.Place.IsNull() {
		leader = where.Place
	}
	rules := &r.world.Rules(in).Emergency
	mean := rules.HearAwake
	if asleep {
		mean = rules.HearAsleep
	}
	// One draw is scaled to the mean, so that whoever is slow awake is slow asleep too.
	const parts = 1 << 16
	draw := r.world.Dice(in).Roll(r.world.ID(in, leader), "hear")
	reaction := Evacuee{Next: now + core.Tick(core.Minutes(2*mean))*core.Tick(draw.IntN(parts))/parts, Pace: own.pace}
	if !own.walks {
		reaction.means = byBus
	}
	return reaction
}

// together returns what someone can do among those of their family who are where they are, or on the same trip, and whether
// all of those are asleep.
func (r *reactions) together(in ecs.Context, own ability, family []citizens.Member, at *travel.Whereabouts) (ability, bool) {
	now, asleep, grownUps, walkers := core.Now(in), true, 0, 0
	for _, m := range family {
		where, _ := r.place.Lookup(in).Get(m.Citizen)
		if moving := where.UnderWay(now); where.Place != at.Place || moving != at.UnderWay(now) || moving && where.From != at.From {
			continue
		}
		other := r.abilityOf(in, m.Citizen)
		asleep = asleep && r.asleep(in, m.Citizen)
		if other.walks {
			own.pace = min(own.pace, other.pace)
		}
		if !other.child {
			if grownUps++; other.walks {
				walkers++
			}
		}
	}
	if own.child {
		own.walks = grownUps == 0 || walkers > 0
	}
	return own, asleep
}

func (r *reactions) asleep(in ecs.Context, e ecs.Entity) bool {
	doing, _ := r.doing.Lookup(in).Get(e)
	return doing.Purpose == citizens.Sleeping
}
