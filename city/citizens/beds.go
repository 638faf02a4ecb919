package citizens

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/ids"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// vacancy is a home with free beds, which may attract newcomers.
type vacancy struct {
	home ecs.Entity
	id   town.ID
	at   town.Point
	beds int32
}

// assignBeds finds beds for the month's babies, for those who leave home and for newcomers. A request that finds no bed is
// dropped.
func (l *lives) assignBeds(t *ecs.Task) {
	byID := func(a, b bedRequest) int { return cmp.Compare(a.id, b.id) }
	births, leavingHome := l.births.Items(t), l.leavingHome.Items(t)
	slices.SortFunc(births, byID)
	slices.SortFunc(leavingHome, byID)

	born := 0
	withoutBed := slices.DeleteFunc(births, func(w bedRequest) bool {
		home := l.home.Edit(t).Get(w.Home)
		if home.Occupied >= home.Beds {
			return false
		}
		home.Occupied++
		born++
		l.spawnBaby(t, w, born)
		return true
	})

	var total Home
	everyone, apart := int64(0), l.fillsNewHomes(t)
	l.vacancies = l.vacancies[:0]
	l.indexFreeBeds(t, func(e ecs.Entity, id town.ID, at town.Point, home Home) {
		if everyone += int64(home.Occupied); apart && l.newHome.Has(e) {
			return
		}
		total.Beds, total.Occupied = total.Beds+home.Beds, total.Occupied+home.Occupied
		if home.Occupied < home.Beds {
			l.vacancies = append(l.vacancies, vacancy{e, id, at, home.Beds - home.Occupied})
		}
	})

	for _, w := range withoutBed {
		size := len(l.memberLists.Lookup(t).Get(w.Household))
		if home, _, ok := l.claimBeds(t, l.pointOf(t, w.Home), size+1); ok {
			l.home.Edit(t).Get(w.Home).Occupied -= int32(size)
			l.move(t, w.Household, home)
			w.Home = home
			born++
			l.spawnBaby(t, w, born)
		}
	}
	l.leaveHome(t, leavingHome)
	l.arrived = 0
	l.addNewcomers(t, total, everyone)
	if apart {
		l.fillNewHomes(t)
	}
}

func (l *lives) pointOf(t *ecs.Task, home ecs.Entity) town.Point {
	site, _ := l.site.Lookup(t).Get(home)
	return site.Point
}

func (l *lives) spawnBaby(t *ecs.Task, parent bedRequest, n int) {
	now := core.Now(t)
	baby := Citizen{Born: now.Day(), Dependant: true}
	l.spawnResident(t.Commands(), ids.Citizen(now, ids.Birth, n), baby, parent.Resident, l.pointOf(t, parent.Home))
	l.ledger.Edit(t).Births++
	l.env.Tell(t.Commands(), core.Event{Kind: "birth", Subject: parent.id})
}

// leaveHome sets up new households. Someone who wants to start as a couple does so with the next who also does.
func (l *lives) leaveHome(t *ecs.Task, leavingHome []bedRequest) {
	// Two people make one couple, so the share of people is larger than the share of households.
	couples, dice := int(l.rules.Lives.Couples), l.env.Dice(t)
	var single *bedRequest
	for i, w := range leavingHome {
		switch r := dice.Roll(w.id, "partner"); {
		case !r.Chance(2*couples, 100+couples):
			l.setUpHousehold(t, w)
		case single == nil:
			single = &leavingHome[i]
		default:
			l.setUpHousehold(t, *single, w)
			single = nil
		}
	}
	if single != nil {
		l.setUpHousehold(t, *single)
	}
}

func (l *lives) setUpHousehold(t *ecs.Task, founders ...bedRequest) {
	r := l.env.Dice(t).Roll(founders[0].id, "first home")
	near := geom.Polar(l.pointOf(t, founders[0].Home), int64(r.IntN(int(l.rules.Lives.MoveRadius)*100+1)), geom.Angle(r.Uint64()))
	home, _, ok := l.claimBeds(t, near, len(founders))
	if !ok {
		return
	}
	commands, members := t.Commands(), make([]Member, len(founders))
	for i, w := range founders {
		members[i] = Member{w.citizen}
		l.home.Edit(t).Get(w.Home).Occupied--
		l.members.Delete(commands, w.Household, members[i])
		l.replan(commands, w.citizen)
		l.env.Tell(commands, core.Event{Kind: "left_home", Subject: w.id})
	}
	l.found(t, home, members...)
}

// addNewcomers brings newcomers: about as many as move away, and more or fewer while the homes are emptier or fuller than
// they were at the start. Each vacancy makes its own random draw, so that a change in one street does not alter who arrives
// in the others. The total leaves out new homes that are still filling, and everyone does not.
func (l *lives) addNewcomers(t *ecs.Task, total Home, everyone int64) {
	const milli = 1000
	rules, ledger := &l.rules.Lives, l.ledger.Edit(t)
	usual, now := ledger.usual(int64(total.Beds)), int64(total.Occupied)
	wanted := usual*int64(rules.MovingAway)/12 + (usual-now)*milli/int64(12*rules.RefillYears)
	wanted = min(wanted, usual*int64(rules.MostArrivals)/12)
	households := wanted * int64(l.households.Count(t)+1) / (everyone + 1)

	dice := l.env.Dice(t)
	chosen := slices.DeleteFunc(l.vacancies, func(v vacancy) bool {
		r := dice.Roll(v.id, "vacancy")
		return !r.Chance(int(households)*int(v.beds), milli*int(total.Beds-total.Occupied))
	})
	slices.SortFunc(chosen, func(a, b vacancy) int { return cmp.Compare(a.id, b.id) })

	for _, v := range chosen {
		r := dice.Roll(v.id, "newcomers")
		members := l.draw(&r, core.Now(t), l.places.preferenceOf(t, v.home))
		if home, at, ok := l.claimBeds(t, v.at, len(members)); ok {
			l.arrive(t, members, home, at)
		}
	}
}

// arrive makes a household of newcomers, whose beds have been counted.
func (l *lives) arrive(t *ecs.Task, members []Citizen, home ecs.Entity, at town.Point) {
	now, commands := core.Now(t), t.Commands()
	l.env.Tell(commands, core.Event{Kind: "moved_in", Subject: ids.Citizen(now, ids.Arrival, l.arrived+1)})
	l.spawnFamily(t, commands, members, ids.Citizen(now, ids.Arrival, l.arrived), home, at)
	l.arrived += len(members)
	l.ledger.Edit(t).MovedIn += int64(len(members))
}
