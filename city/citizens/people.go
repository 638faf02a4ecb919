package citizens

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// people is the handles that make residents.
type people struct {
	identity    ecs.Type[core.Identity]
	citizen     ecs.Type[Citizen]
	due         ecs.Type[Due]
	purpose     ecs.Type[TravelPurpose]
	whereabouts ecs.Type[travel.Whereabouts]
	resident    ecs.Type[Resident]
	household   ecs.Type[Household]
	members     ecs.BufferType[Member]

	residents, households []ecs.Component
}

func newPeople(s ecs.Scope) *people {
	p := &people{
		identity: ecs.TypeOf[core.Identity](s), citizen: ecs.TypeOf[Citizen](s), due: ecs.TypeOf[Due](s),
		purpose: ecs.TypeOf[TravelPurpose](s), whereabouts: ecs.TypeOf[travel.Whereabouts](s),
		resident: ecs.TypeOf[Resident](s), household: ecs.TypeOf[Household](s), members: ecs.BufferOf[Member](s),
	}
	p.residents = []ecs.Component{p.identity, p.citizen, p.due, p.purpose, p.whereabouts, p.resident}
	p.households = []ecs.Component{p.household, p.members}
	return p
}

// spawnResident makes a member of a household, at its home. The caller counts the bed.
func (p *people) spawnResident(to ecs.Target, id town.ID, c Citizen, r Resident, at town.Point) ecs.Entity {
	e := to.Spawn(p.residents...)
	p.identity.Set(to, e, core.Identity{ID: id})
	p.citizen.Set(to, e, c)
	p.whereabouts.Set(to, e, travel.Whereabouts{Place: r.Home, To: at})
	p.purpose.Set(to, e, TravelPurpose{AtHome})
	p.join(to, e, r)
	return e
}

func (p *people) join(to ecs.Target, e ecs.Entity, r Resident) {
	p.resident.Set(to, e, r)
	p.members.Append(to, r.Household, Member{e})
}

func (p *people) spawnHousehold(to ecs.Target, home ecs.Entity) Resident {
	e := to.Spawn(p.households...)
	p.household.Set(to, e, Household{home})
	return Resident{e, home}
}

// Doors is the handles that find where residents set out from.
type Doors struct {
	travel.Planner
	resident    ecs.Read[Resident]
	whereabouts ecs.Read[travel.Whereabouts]
}

// NewDoors takes the handles, from a system's set-up or from a city's world.
func NewDoors(s ecs.Scope) Doors {
	return Doors{travel.NewPlanner(s), ecs.Reads[Resident](s), ecs.Reads[travel.Whereabouts](s)}
}

// Of returns the site of a resident's home, or for someone who has none, of where they are.
func (d Doors) Of(in ecs.Context, citizen ecs.Entity) travel.Site {
	r, _ := d.resident.Lookup(in).Get(citizen)
	if site, ok := d.Site(in, r.Home); ok {
		return site
	}
	w, _ := d.whereabouts.Lookup(in).Get(citizen)
	return d.Join(in, w.To)
}
