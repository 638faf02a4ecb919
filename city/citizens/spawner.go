package citizens

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// spawner holds the handles needed to create residents and households.
type spawner struct {
	identity    ecs.Type[core.Identity]
	citizen     ecs.Read[Citizen]
	due         ecs.Type[Due]
	purpose     ecs.Type[TravelPurpose]
	whereabouts ecs.Type[travel.Whereabouts]
	resident    ecs.Type[Resident]
	household   ecs.Type[Household]
	members     ecs.BufferType[Member]
	cars        ecs.Type[Cars]
	env         core.Env
	own         ecs.ReadSingleton[Rules]
	places      places

	residents, households []ecs.Component
}

func newSpawner(s ecs.Scope) *spawner {
	sp := &spawner{
		identity: ecs.TypeOf[core.Identity](s), citizen: ecs.Reads[Citizen](s), due: ecs.TypeOf[Due](s),
		purpose: ecs.TypeOf[TravelPurpose](s), whereabouts: ecs.TypeOf[travel.Whereabouts](s),
		resident: ecs.TypeOf[Resident](s), household: ecs.TypeOf[Household](s), members: ecs.BufferOf[Member](s),
		cars: ecs.TypeOf[Cars](s), env: core.NewEnv(s), own: ecs.ReadsSingleton[Rules](s), places: newPlaces(s),
	}
	sp.residents = []ecs.Component{sp.identity, sp.citizen, sp.due, sp.purpose, sp.whereabouts, sp.resident}
	sp.households = []ecs.Component{sp.household, sp.members, sp.cars}
	return sp
}

// spawnResident makes a member of a household, at its home. The caller counts the bed.
func (sp *spawner) spawnResident(to ecs.Target, id town.ID, c Citizen, r Resident, at town.Point) ecs.Entity {
	e := to.Spawn(sp.residents...)
	sp.identity.Set(to, e, core.Identity{ID: id})
	sp.citizen.Set(to, e, c)
	sp.whereabouts.Set(to, e, travel.At(travel.Destination{Place: r.Home, Point: at}))
	sp.purpose.Set(to, e, TravelPurpose{AtHome})
	sp.join(to, e, r)
	return e
}

func (sp *spawner) join(to ecs.Target, e ecs.Entity, r Resident) {
	sp.resident.Set(to, e, r)
	sp.members.Append(to, r.Household, Member{e})
}

func (sp *spawner) spawnHousehold(to ecs.Target, home ecs.Entity) Resident {
	e := to.Spawn(sp.households...)
	sp.household.Set(to, e, Household{home})
	return Resident{e, home}
}

// spawnFamily makes a household of new residents, whose ids have the numbers that follow last. The caller counts the beds.
func (sp *spawner) spawnFamily(in ecs.Context, to ecs.Target, people []Citizen, last town.ID, home ecs.Entity, at town.Point) {
	address, model, place := sp.spawnHousehold(to, home), sp.carModel(in), sp.places.of(in, home)
	var cars Cars
	for i, c := range people {
		id := town.NewID(town.KindCitizen, last.Number()+int64(i)+1)
		sp.spawnResident(to, id, c, address, at)
		model.add(&cars, id, c.Years(core.Now(in)), place.Cars)
	}
	sp.cars.Set(to, address.Household, cars)
}

// found makes a household of residents who have left theirs. The caller counts the beds.
func (sp *spawner) found(t *ecs.Task, home ecs.Entity, founders ...Member) {
	commands := t.Commands()
	address, place := sp.spawnHousehold(commands, home), sp.places.of(t, home)
	var cars Cars
	for _, m := range founders {
		c, _ := sp.citizen.Lookup(t).Get(m.Citizen)
		c.Dependant = false
		sp.citizen.Set(commands, m.Citizen, c)
		sp.join(commands, m.Citizen, address)
		sp.carModel(t).add(&cars, sp.env.ID(t, m.Citizen), c.Years(core.Now(t)), place.Cars)
	}
	sp.cars.Set(commands, address.Household, cars)
}

func (sp *spawner) carModel(in ecs.Context) carModel {
	return carModel{sp.own.Get(in), sp.env.Dice(in)}
}

// Doors finds the site from which a resident's trips start.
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
