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
// town, and the cheapest offers are filled first. Whoever finds their offers filled by others tries again, and whoever gets
// no offer is seatless.
type admissions struct {
	scoring Scoring
	score   func(ecs.Context, Offer) int64

	seatRemover
	tripPlanner
	citizen    ecs.Read[citizens.Citizen]
	identity   ecs.Read[core.Identity]
	school     ecs.Read[School]
	enrolments ecs.ReadBuffer[Enrolment]
	site       ecs.Read[travel.Site]
	schools    *ecs.Query

	applied                    *ecs.List[applicant]
	gather, count, offer, fill *ecs.Job

	// waiting holds those still to be seated, and candidates has a fixed number of slots (choices) for each of them.
	waiting    []applicant
	candidates []candidate
	choices    int
	places     []place
	// nearest and outside are by level. The latter holds an index into places, or -1.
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

// candidate is an offer to waiting[applicant] at places[place]. An unused slot has a negative cost.
type candidate struct {
	cost             int64
	applicant, place int32
	journey          travel.Journey
}

func (a *admissions) Create(s *ecs.Setup) {
	a.seatRemover, a.tripPlanner = newSeatRemover(s), newTripPlanner(s)
	a.citizen, a.identity = ecs.Reads[citizens.Citizen](s), ecs.Reads[core.Identity](s)
	a.school, a.enrolments, a.site = ecs.Reads[School](s), ecs.ReadsBuffer[Enrolment](s), ecs.Reads[travel.Site](s)
	if a.scoring != nil {
		a.score = a.scoring(s)
	}
	a.schools = core.Live(s, ecs.All(a.school, a.enrolments, a.identity), ecs.Optional(a.site))
	a.applied = ecs.NewList[applicant](s)
	unseated := core.Live(s, ecs.All(a.citizen, a.identity), ecs.With[citizens.Resident](), ecs.Without[Student]())
	a.gather, a.count, a.fill = s.Parallel(unseated, a.gatherApplicants), s.Single(a.countSeats), s.Single(a.fillSeats)
	a.offer = s.ParallelRange(func(ecs.Context) int { return len(a.waiting) }, 32, a.makeOffers)
}

func (a *admissions) Update(f *ecs.Frame) {
	now := core.Now(f)
	f.SleepUntil(uint64(min(now.Next(core.Minutes(5*60)), now.Next(core.Minutes(17*60)))))
	f.Schedule(a.gather, a.count)
	// Asking the list for its length waits for the jobs so far.
	for a.applied.Len(f) > 0 && len(a.waiting) > 0 {
		f.Schedule(a.offer, a.fill)
	}
	a.waiting, a.candidates = nil, nil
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

func (a *admissions) countSeats(t *ecs.Task) {
	a.waiting, a.places, a.choices = a.applied.Items(t), a.places[:0], int(a.env.Rules(t).Schools.Choices)
	slices.SortFunc(a.waiting, func(x, y applicant) int { return cmp.Compare(x.id, y.id) })
	for c := range a.schools.Chunks(t) {
		sites, ids := a.site.Column(c), a.identity.Column(c)
		for i, school := range a.school.Column(c) {
			p := place{school: c.Entities()[i], level: school.Level, inTown: sites != nil}
			p.ID, p.Item, p.Room = ids[i].ID, int32(len(a.places)), school.Capacity-int32(len(a.enrolments.At(c, i)))
			if p.inTown {
				p.At = sites[i].Point
			}
			if (!p.inTown || sites[i].Reachable()) && p.level <= core.HighlyEducated {
				a.places = append(a.places, p)
			}
		}
	}
	a.startRound()
}

func (a *admissions) startRound() {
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
	a.candidates = slices.Grow(a.candidates[:0], len(a.waiting)*a.choices)[:len(a.waiting)*a.choices]
}

func (a *admissions) makeOffers(r *ecs.Span) {
	found := make([]nearby.Found, 0, a.choices)
	for i := r.First; i < r.End; i++ {
		pupil, slots := &a.waiting[i], a.candidates[i*a.choices:][:a.choices]
		for s := range slots {
			slots[s].cost = -1
		}
		origin, finder := a.Of(r, pupil.citizen), &a.nearest[pupil.level]
		pupil.offered = false
		best := int64(math.MaxInt64)
		for s, f := range finder.Several(found, origin.Point, 1) {
			// Finding a route is slow, so skip a school whose lowest possible cost is no better than the best so far. A
			// later round can still offer it.
			if spot := finder.Spot(f); a.score != nil || a.minCost(r, pupil, origin.Point, spot) < best {
				if slots[s] = a.evaluate(r, i, origin, spot.Item); slots[s].cost >= 0 {
					best = min(best, slots[s].cost)
				}
			}
		}
		if outside := a.outside[pupil.level]; !pupil.offered && outside >= 0 {
			slots[0] = a.evaluate(r, i, origin, outside)
		}
	}
}

func (a *admissions) evaluate(r *ecs.Span, applicant int, origin travel.Site, place int32) candidate {
	pupil, p := &a.waiting[applicant], &a.places[place]
	j, ok := a.plan(r, pupil.citizen, origin, p.school, pupil.level)
	if !ok {
		return candidate{cost: -1}
	}
	cost := a.withPreference(r, pupil, p.ID, a.quickest(r, origin, p.school, pupil.level, j))
	if a.score != nil {
		cost = a.score(r, Offer{pupil.citizen, p.school, j, cost})
	}
	pupil.offered = pupil.offered || cost >= 0
	return candidate{cost, int32(applicant), place, j}
}

func (a *admissions) minCost(r *ecs.Span, pupil *applicant, origin town.Point, school nearby.Spot) int64 {
	return a.withPreference(r, pupil, school.ID, a.minTripTime(r, origin.Distance(school.At), pupil.level))
}

// withPreference lengthens a trip by a random share that is fixed for each applicant and school (the rule Schools.Whim), so
// that neighbours do not all choose alike.
func (a *admissions) withPreference(r *ecs.Span, pupil *applicant, school town.ID, trip core.Duration) int64 {
	preference := a.env.Dice(r).Trait(pupil.id^school<<24, "whim")
	return int64(trip) * int64(100+preference.IntN(int(a.env.Rules(r).Schools.Whim)+1)) / 100
}

func (a *admissions) fillSeats(t *ecs.Task) {
	candidates := slices.DeleteFunc(a.candidates, func(c candidate) bool { return c.cost < 0 })
	slices.SortFunc(candidates, func(x, y candidate) int {
		if x.cost != y.cost {
			return cmp.Compare(x.cost, y.cost)
		}
		return cmp.Or(cmp.Compare(x.applicant, y.applicant), cmp.Compare(a.places[x.place].ID, a.places[y.place].ID))
	})
	commands := t.Commands()
	for _, c := range candidates {
		pupil, p := &a.waiting[c.applicant], &a.places[c.place]
		if pupil.seated || p.Room <= 0 {
			continue
		}
		pupil.seated = true
		p.Room--
		a.student.Add(commands, pupil.citizen, Student{p.school, c.journey, pupil.level})
		a.enrolments.Append(commands, p.school, Enrolment{pupil.citizen})
		if a.seatless.Has(pupil.citizen) {
			a.seatless.Remove(commands, pupil.citizen)
		}
		a.due.Set(commands, pupil.citizen, 0)
		if t.Tick() > 0 { // the enrolments of a new city are not announced
			a.env.Tell(commands, core.Event{Kind: "enrolled", Subject: pupil.id, About: a.env.Name(t, p.school)})
		}
	}
	a.waiting = slices.DeleteFunc(a.waiting, func(pupil applicant) bool {
		if !pupil.offered && !a.seatless.Has(pupil.citizen) {
			a.seatless.Add(commands, pupil.citizen, Seatless{})
			a.env.Tell(commands, core.Event{Kind: "seatless", Subject: pupil.id})
		}
		return pupil.seated || !pupil.offered
	})
	a.startRound()
}
