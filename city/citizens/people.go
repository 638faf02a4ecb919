package citizens

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Origin is a way of coming into the city, and has a range of ids to itself in each day.
type Origin int64

// The origins of a citizen.
const (
	Founding Origin = iota
	Birth
	Arrival
	Commuting
)

// NewID returns the id of the nth citizen of an origin, from 1, at a moment. One system makes each origin's, once a day.
// Ids are not simply counted, because then one birth more or less would rename, and so reroll, everyone after it.
func NewID(at core.Tick, origin Origin, n int) town.ID {
	day := int64(at.Day())
	if at == 0 {
		day = 0
	}
	return town.NewID(town.KindCitizen, day*1_000_000_000+int64(origin)*100_000_000+int64(n))
}

// People is the handles that make citizens.
type People struct {
	identity    ecs.Type[core.Identity]
	citizen     ecs.Type[Citizen]
	due         ecs.Type[Due]
	purpose     ecs.Type[TravelPurpose]
	whereabouts ecs.Type[travel.Whereabouts]
	resident    ecs.Type[Resident]
	commuter    ecs.Type[Commuter]
	household   ecs.Type[Household]
	members     ecs.BufferType[Member]

	residents, commuters, households []ecs.Component
}

// NewPeople takes the handles.
func NewPeople(s ecs.Scope) *People {
	p := &People{
		identity: ecs.TypeOf[core.Identity](s), citizen: ecs.TypeOf[Citizen](s), due: ecs.TypeOf[Due](s),
		purpose: ecs.TypeOf[TravelPurpose](s), whereabouts: ecs.TypeOf[travel.Whereabouts](s),
		resident: ecs.TypeOf[Resident](s), household: ecs.TypeOf[Household](s), members: ecs.BufferOf[Member](s),
		commuter: ecs.TypeOf[Commuter](s),
	}
	p.residents = []ecs.Component{p.identity, p.citizen, p.due, p.purpose, p.whereabouts, p.resident}
	p.commuters = []ecs.Component{p.identity, p.citizen, p.due, p.purpose, p.whereabouts, p.commuter}
	p.households = []ecs.Component{p.household, p.members}
	return p
}

// SpawnCommuter makes a citizen who is at home in another town.
func (p *People) SpawnCommuter(to ecs.Target, id town.ID, c Citizen, commuter Commuter) ecs.Entity {
	e := p.spawn(to, p.commuters, id, c, travel.Whereabouts{ToOutside: true})
	p.commuter.Set(to, e, commuter)
	return e
}

// spawnResident makes a member of a household, at its home. The caller counts the bed.
func (p *People) spawnResident(to ecs.Target, id town.ID, c Citizen, r Resident, at town.Point) ecs.Entity {
	e := p.spawn(to, p.residents, id, c, travel.Whereabouts{Place: r.Home, To: at})
	p.join(to, e, r)
	return e
}

func (p *People) join(to ecs.Target, e ecs.Entity, r Resident) {
	p.resident.Set(to, e, r)
	p.members.Append(to, r.Household, Member{e})
}

func (p *People) spawnHousehold(to ecs.Target, home ecs.Entity) Resident {
	e := to.Spawn(p.households...)
	p.household.Set(to, e, Household{home})
	return Resident{e, home}
}

func (p *People) spawn(to ecs.Target, types []ecs.Component, id town.ID, c Citizen, w travel.Whereabouts) ecs.Entity {
	e := to.Spawn(types...)
	p.identity.Set(to, e, core.Identity{ID: id})
	p.citizen.Set(to, e, c)
	p.whereabouts.Set(to, e, w)
	p.purpose.Set(to, e, TravelPurpose{AtHome})
	return e
}

// Doors is the handles that find where residents set out from.
type Doors struct {
	travel.Planner
	resident    ecs.Read[Resident]
	whereabouts ecs.Read[travel.Whereabouts]
}

// NewDoors takes the handles.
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
