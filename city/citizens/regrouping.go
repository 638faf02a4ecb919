package citizens

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/synthesis"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// regrouping joins and parts households within a building, in a single job.
type regrouping struct {
	*spawner
	memberLists ecs.ReadBuffer[Member]
	deleted     ecs.Type[core.Deleted]
}

func (g *regrouping) create(s *ecs.Setup) {
	g.spawner, g.memberLists, g.deleted = newSpawner(s), ecs.ReadsBuffer[Member](s), ecs.TypeOf[core.Deleted](s)
}

// neighbour is a household that may change this month.
type neighbour struct {
	Resident
	members     []Member
	home, head  town.ID
	zone, years int32
	changed     bool
}

// change is a second household that joins the first, or else a member who leaves it. The lower its cost, the likelier it is.
type change struct {
	first, second *neighbour
	leaver        Member
	cost          int
}

func (c change) joins() bool { return c.second != nil }

func (g *regrouping) describe(t *ecs.Task, zone int32, address Resident) neighbour {
	members := g.memberLists.Lookup(t).Get(address.Household)
	head, _ := g.citizen.Lookup(t).Get(members[0].Citizen)
	return neighbour{
		Resident: address, members: members, home: g.env.ID(t, address.Home), head: g.env.ID(t, members[0].Citizen),
		zone: zone, years: head.Years(core.Now(t)),
	}
}

// changesAmong returns what could happen to some households. Small ones of about one age are the likeliest to join.
func (g *regrouping) changesAmong(t *ecs.Task, all []neighbour) (changes []change) {
	slices.SortFunc(all, func(a, b neighbour) int {
		return cmp.Or(cmp.Compare(a.home, b.home), cmp.Compare(b.years, a.years), cmp.Compare(a.head, b.head))
	})
	for i := range all {
		n, r := &all[i], g.env.Dice(t).Roll(all[i].head, "regroup")
		whim := 1 + r.IntN(1000)
		if leaver, ties, ok := g.likeliestLeaver(t, n.members); ok {
			changes = append(changes, change{first: n, leaver: leaver, cost: whim * ties})
		}
		if i+1 == len(all) || all[i+1].home != n.home {
			continue
		}
		if size := len(n.members) + len(all[i+1].members); size <= synthesis.MaxSize {
			changes = append(changes, change{first: n, second: &all[i+1], cost: whim * size * size * int(5+n.years-all[i+1].years)})
		}
	}
	return changes
}

// likeliestLeaver returns who could live alone and leave an adult behind, and how strongly they are tied. A grown child or
// a third adult goes most readily, and a parent least.
func (g *regrouping) likeliestLeaver(t *ecs.Task, members []Member) (leaver Member, ties int, ok bool) {
	const loose, partner, parent = 1, 4, 16
	adults := 0
	for _, m := range members {
		switch c, _ := g.citizen.Lookup(t).Get(m.Citizen); {
		case !c.Dependant:
			leaver, adults = m, adults+1
		case adults > 0 && c.Years(core.Now(t)) >= g.env.Rules(t).Lives.LeaveHomeAge:
			return m, loose, true
		}
	}
	switch {
	case adults > 2:
		return leaver, loose, true
	case adults < len(members):
		return leaver, parent, adults == 2
	}
	return leaver, partner, adults == 2
}

// apply makes a change, unless one of its households has had one, and returns how many households that adds.
func (g *regrouping) apply(t *ecs.Task, c change) int64 {
	if c.first.changed || c.joins() && c.second.changed {
		return 0
	}
	c.first.changed = true
	commands := t.Commands()
	if !c.joins() {
		g.members.Delete(commands, c.first.Household, c.leaver)
		g.found(t, c.first.Home, c.leaver)
		return 1
	}
	c.second.changed = true
	for _, m := range c.second.members {
		g.members.Delete(commands, c.second.Household, m)
		g.join(commands, m.Citizen, c.first.Resident)
	}
	g.deleted.Add(commands, c.second.Household, core.Deleted{})
	return -1
}
