package schools

import (
	"cmp"
	"math"
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/nearby"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// admissions seats everyone who wants a seat and can reach one, when a city is set up and then at 05:00 and 17:00.
//
// It works in rounds. Each applicant gets offers from the nearest schools that have room, or failing that from beyond the
// town, and the cheapest offers are filled first. Whoever is outbid tries again, and whoever gets no offer is seatless.
type admissions struct {
	scoring Scoring
	score   func(ecs.Context, Offer) int64

	seats
	ways
	citizen  ecs.Read[citizens.Citizen]
	identity ecs.Read[core.Identity]
	school   ecs.Read[School]
	roster   ecs.ReadBuffer[Enrolment]
	site     ecs.Read[travel.Site]
	schools  *ecs.Query

	applied                     *ecs.List[applicant]
	gather, survey, offer, fill *ecs.Job

	// waiting holds those still to be seated, and bids the same number of slots for each.
	waiting []applicant
	bids    []bid
	choices int
	places  []place
	// nearest and outside are by level. Outside holds an index into places, or -1.
	nearest [core.HighlyEducated + 1]nearby.Finder
	outside [core.HighlyEducated + 1]int32
}

type applicant struct {
	citizen ecs.Entity
	id      town.ID
	level   core.Education
	offered bool
	seated  bool
}

type place struct {
	school ecs.Entity
	nearby.Spot
	level  core.Education
	inTown bool
}

// bid is an offer to waiting[applicant] at places[place]. An unused slot has a negative cost.
type bid struct {
	cost             int64
	applicant, place int32
	journey          travel.Journey
}

func (a *admissions) Create(s *ecs.Setup) {
	a.seats, a.ways = newSeats(s), newWays(s)
	a.citizen, a.identity = ecs.Reads[citizens.Citizen](s), ecs.Reads[core.Identity](s)
	a.school, a.roster, a.site = ecs.Reads[School](s), ecs.ReadsBuffer[Enrolment](s), ecs.Reads[travel.Site](s)
	if a.scoring != nil {
		a.score = a.scoring(s)
	}
	a.schools = core.Live(s, ecs.All(a.school, a.roster, a.identity), ecs.Optional(a.site))
	a.applied = ecs.NewList[applicant](s)
	unseated := core.Live(s, ecs.All(a.citizen, a.identity), ecs.With[citizens.Resident](), ecs.Without[Student]())
	s.Require(unseated)
	a.gather, a.survey, a.fill = s.Parallel(unseated, a.gatherApplicants), s.Single(a.surveySeats), s.Single(a.fillSeats)
	a.offer = s.ParallelRange(func(ecs.Context) int { return len(a.waiting) }, 32, a.makeOffers)
}

func (a *admissions) Update(f *ecs.Frame) {
	now := core.Now(f)
	f.SleepUntil(uint64(min(now.Next(core.Minutes(5*60)), now.Next(core.Minutes(17*60)))))
	f.Schedule(a.gather, a.survey)
	// Asking the list for its length waits for the jobs so far.
	for a.applied.Len(f) > 0 && len(a.waiting) > 0 {
		f.Schedule(a.offer, a.fill)
	}
	a.waiting, a.bids = nil, nil
}

func (a *admissions) gatherApplicants(c *ecs.Chunk) {
	startAge, now := a.env.Rules(c).Schools.StartAge, core.Now(c)
	for i, person := range a.citizen.Column(c) {
		if !person.LeftSchool && person.Years(now) >= startAge && person.Education < core.HighlyEducated {
			e := c.Entities()[i]
			a.applied.Add(c, applicant{citizen: e, id: a.env.ID(c, e), level: person.Education + 1})
		}
	}
}

func (a *admissions) surveySeats(t *ecs.Task) {
	a.waiting, a.places, a.choices = a.applied.Items(t), a.places[:0], int(a.env.Rules(t).Schools.Choices)
	slices.SortFunc(a.waiting, func(x, y applicant) int { return cmp.Compare(x.id, y.id) })
	for c := range a.schools.Chunks(t) {
		sites, ids := a.site.Column(c), a.identity.Column(c)
		for i, school := range a.school.Column(c) {
			p := place{school: c.Entities()[i], level: school.Level, inTown: sites != nil}
			p.ID, p.Item, p.Room = ids[i].ID, int32(len(a.places)), school.Capacity-int32(len(a.roster.At(c, i)))
			if p.inTown {
				p.At = sites[i].Point
			}
			if (!p.inTown || sites[i].Reachable()) && p.level <= core.HighlyEducated {
				a.places = append(a.places, p)
			}
		}
	}
	a.openRound()
}

func (a *admissions) openRound() {
	for level := range a.nearest {
		a.nearest[level].Reset()
		a.outside[level] = -1
	}
	for _, p := range a.places {
		switch {
		case p.Room <= 0:
		case p.inTown:
			a.nearest[p.level].Add(p.Spot)
		default:
			a.outside[p.level] = p.Item
		}
	}
	for level := range a.nearest {
		a.nearest[level].Build()
	}
	a.bids = slices.Grow(a.bids[:0], len(a.waiting)*a.choices)[:len(a.waiting)*a.choices]
}

func (a *admissions) makeOffers(r *ecs.Span) {
	found := make([]nearby.Found, 0, a.choices)
	for i := r.First; i < r.End; i++ {
		who, slots := &a.waiting[i], a.bids[i*a.choices:][:a.choices]
		for s := range slots {
			slots[s].cost = -1
		}
		door, finder := a.Of(r, who.citizen), &a.nearest[who.level]
		who.offered = false
		best := int64(math.MaxInt64)
		for s, f := range finder.Several(found, door.Point, 1) {
			// Routes are dear, so a school that cannot beat the best so far waits for a later round.
			if spot := finder.Spot(f); a.score != nil || a.leastCost(r, who, door.Point, spot) < best {
				if slots[s] = a.bid(r, i, door, spot.Item); slots[s].cost >= 0 {
					best = min(best, slots[s].cost)
				}
			}
		}
		if beyond := a.outside[who.level]; !who.offered && beyond >= 0 {
			slots[0] = a.bid(r, i, door, beyond)
		}
	}
}

func (a *admissions) bid(r *ecs.Span, applicant int, door travel.Site, place int32) bid {
	who, p := &a.waiting[applicant], &a.places[place]
	j, ok := a.plan(r, who.citizen, door, p.school, who.level)
	if !ok {
		return bid{cost: -1}
	}
	cost := a.withWhim(r, who, p.ID, j.Out)
	if a.score != nil {
		cost = a.score(r, Offer{who.citizen, p.school, j, cost})
	}
	who.offered = who.offered || cost >= 0
	return bid{cost, int32(applicant), place, j}
}

func (a *admissions) leastCost(r *ecs.Span, who *applicant, door town.Point, school nearby.Spot) int64 {
	return a.withWhim(r, who, school.ID, a.atLeast(r, door.Distance(school.At), who.level))
}

func (a *admissions) withWhim(r *ecs.Span, who *applicant, school town.ID, trip core.Duration) int64 {
	whim := a.env.Dice(r).Trait(who.id^school<<24, "whim")
	return int64(trip) * int64(100+whim.IntN(int(a.env.Rules(r).Schools.Whim)+1)) / 100
}

func (a *admissions) fillSeats(t *ecs.Task) {
	bids := slices.DeleteFunc(a.bids, func(b bid) bool { return b.cost < 0 })
	slices.SortFunc(bids, func(x, y bid) int {
		if x.cost != y.cost {
			return cmp.Compare(x.cost, y.cost)
		}
		return cmp.Or(cmp.Compare(x.applicant, y.applicant), cmp.Compare(a.places[x.place].ID, a.places[y.place].ID))
	})
	commands := t.Commands()
	for _, b := range bids {
		who, p := &a.waiting[b.applicant], &a.places[b.place]
		if who.seated || p.Room <= 0 {
			continue
		}
		who.seated = true
		p.Room--
		a.student.Add(commands, who.citizen, Student{p.school, b.journey, who.level})
		a.roster.Append(commands, p.school, Enrolment{who.citizen})
		if a.seatless.Has(who.citizen) {
			a.seatless.Remove(commands, who.citizen)
		}
		a.due.Set(commands, who.citizen, 0)
		if t.Tick() > 0 { // setting a city up is no news
			a.env.Tell(commands, core.Event{Kind: "enrolled", Subject: who.id, About: a.env.Name(t, p.school)})
		}
	}
	a.waiting = slices.DeleteFunc(a.waiting, func(who applicant) bool {
		if !who.offered && !a.seatless.Has(who.citizen) {
			a.seatless.Add(commands, who.citizen, Seatless{})
			a.env.Tell(commands, core.Event{Kind: "seatless", Subject: who.id})
		}
		return who.seated || !who.offered
	})
	a.openRound()
}
