package citizens

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/nearby"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// housing hands out free beds, in a single job.
type housing struct {
	*spawner
	ids         ecs.Read[core.Identity]
	home        ecs.Write[Home]
	site        ecs.Read[travel.Site]
	memberLists ecs.ReadBuffer[Member]
	updated     ecs.Type[core.Updated]
	homes       *ecs.Query

	free      nearby.Finder
	buildings []ecs.Entity
}

func (h *housing) create(s *ecs.Setup) {
	h.spawner, h.ids = newSpawner(s), ecs.Reads[core.Identity](s)
	h.home, h.site, h.memberLists = ecs.Writes[Home](s), ecs.Reads[travel.Site](s), ecs.ReadsBuffer[Member](s)
	h.updated = ecs.TypeOf[core.Updated](s)
	h.homes = core.Live(s, ecs.All(h.home.Read, h.site, h.ids))
}

// indexFreeBeds finds the homes that have free beds and can be reached, and calls visit for every home.
func (h *housing) indexFreeBeds(t *ecs.Task, visit func(e ecs.Entity, id town.ID, at town.Point, home Home)) {
	h.free.Reset()
	h.buildings = h.buildings[:0]
	for c := range h.homes.Chunks(t) {
		sites, ids := h.site.Column(c), h.ids.Column(c)
		for i, home := range h.home.Read.Column(c) {
			if !sites[i].Reachable() {
				home.Beds = home.Occupied
			}
			if home.Occupied < home.Beds {
				h.free.Add(nearby.Spot{At: sites[i].Point, ID: ids[i].ID, Item: int32(len(h.buildings)), Room: home.Beds - home.Occupied})
				h.buildings = append(h.buildings, c.Entities()[i])
			}
			visit(c.Entities()[i], ids[i].ID, sites[i].Point, home)
		}
	}
	h.free.Build()
}

// claimBeds takes beds in the home nearest to a point that has enough.
func (h *housing) claimBeds(t *ecs.Task, near town.Point, beds int) (home ecs.Entity, at town.Point, ok bool) {
	found, ok := h.free.Nearest(near, int32(beds))
	if !ok {
		return home, at, false
	}
	spot := h.free.Spot(found)
	h.free.SetRoom(found, spot.Room-int32(beds))
	home = h.buildings[spot.Item]
	h.home.Edit(t).Get(home).Occupied += int32(beds)
	return home, spot.At, true
}

// move records that a household lives in the home where it has claimed beds. Its members are not moved: they travel there
// as part of their routine.
func (h *housing) move(t *ecs.Task, household, home ecs.Entity) {
	commands, members := t.Commands(), h.memberLists.Lookup(t).Get(household)
	h.household.Set(commands, household, Household{home})
	for _, m := range members {
		h.resident.Set(commands, m.Citizen, Resident{household, home})
		h.replan(commands, m.Citizen)
	}
	h.env.Tell(commands, core.Event{Kind: "moved_house", Subject: h.env.ID(t, members[0].Citizen)})
}

// replan makes a citizen's journeys be planned again, and their next decision due at once.
func (h *housing) replan(commands *ecs.Commands, e ecs.Entity) {
	h.updated.Add(commands, e, core.Updated{})
	h.due.Set(commands, e, 0)
}
