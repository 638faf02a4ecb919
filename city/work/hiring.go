package work

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/census"
	"github.com/borough/borough/city/internal/founding"
	"github.com/borough/borough/city/internal/ids"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

// mostTries is the highest value of the rule tries.
const mostTries = 4

// hiring fills free slots, when a city is set up and then each day at 04:00.
//
// Each workplace first takes on commuters, up to its share. Then residents who are looking this month choose in a random
// order, in one job, so that no slot is given twice. Their trips are planned in parallel, and they are hired only if the
// trip is short enough.
type hiring struct {
	scoring Scoring

	jobEnder
	tripPlanner                        tripPlanner
	commuterSpawner                    commuterSpawner
	citizen                            ecs.Read[citizens.Citizen]
	identity                           ecs.Read[core.Identity]
	site                               ecs.Read[travel.Site]
	workplace                          ecs.Read[Workplace]
	staff                              ecs.ReadBuffer[Employee]
	free                               ecs.Read[FreeWorkplaces]
	quota                              ecs.Read[quota]
	resident                           ecs.Read[citizens.Resident]
	inForce                            RulesInForce
	zones                              census.Reader
	prepared                           ecs.ReadSingleton[roads.Prepared]
	residents, outside, hiredCommuters *ecs.Query

	openings    *ecs.List[opening]
	commuters   *ecs.List[newCommuter]
	seekers     *ecs.List[seeker]
	labourForce *ecs.List[headcount]
	market      market
	jobs        []*ecs.Job
	// pass counts the runs in tick 0, which are over before anything can be saved.
	pass int
}

func (h *hiring) Create(s *ecs.Setup) {
	h.jobEnder, h.tripPlanner, h.commuterSpawner = newJobEnder(s), newTripPlanner(s), newCommuterSpawner(s)
	h.citizen, h.identity, h.site = ecs.Reads[citizens.Citizen](s), ecs.Reads[core.Identity](s), ecs.Reads[travel.Site](s)
	h.workplace, h.staff, h.free = ecs.Reads[Workplace](s), ecs.ReadsBuffer[Employee](s), ecs.Reads[FreeWorkplaces](s)
	h.quota, h.resident = ecs.Reads[quota](s), ecs.Reads[citizens.Resident](s)
	h.inForce, h.zones = NewRulesInForce(s), census.NewReader(s)
	h.prepared = ecs.ReadsSingleton[roads.Prepared](s)
	if h.scoring != nil {
		h.market.score = h.scoring(s)
	}
	h.outside = core.Live(s, ecs.All(h.workplace, h.staff), ecs.With[core.Outside]())
	h.hiredCommuters = s.Query(ecs.All(h.identity), ecs.With[citizens.Commuter]())
	h.openings, h.commuters = ecs.NewList[opening](s), ecs.NewList[newCommuter](s)
	h.seekers, h.labourForce = ecs.NewList[seeker](s), ecs.NewList[headcount](s)

	h.residents = core.Live(s, ecs.All(h.citizen, h.identity, h.resident), ecs.Optional(h.worker))
	h.jobs = []*ecs.Job{
		s.Parallel(core.Live(s, ecs.All(h.workplace, h.staff, h.free, h.site, h.identity), ecs.Optional(h.quota)), h.findOpenings),
		s.Single(h.findOutside),
		s.Parallel(h.residents, h.findSeekers),
		s.Single(h.match),
		h.planning(s, 1),
	}
	for try := int32(2); try <= mostTries; try++ {
		h.jobs = append(h.jobs, s.Single(func(t *ecs.Task) { h.matchAgain(t, try) }), h.planning(s, try))
	}
	h.jobs = append(h.jobs, s.Single(h.hire))
}

func (h *hiring) Update(f *ecs.Frame) {
	last := founding.Ordinary
	if h.tripPlanner.fit.Get(f) != nil {
		last = founding.Passes
	}
	if h.pass == last {
		h.pass = founding.Passes // a mod that wakes it now gets no pass of a fitted city
	}
	if h.pass++; f.Tick() > 0 || h.pass >= last {
		f.SleepUntil(uint64(core.Now(f).Next(core.Minutes(4 * 60))))
	}
	// As a requirement this would put the hiring off until someone came, and then it would run twice in that day.
	if !h.residents.IsEmpty(f) {
		f.Schedule(h.jobs...)
	}
}

// inThisPass reports whether a workplace or a seeker is handled in the current pass. A new city's hiring is split into
// passes, and the random rank picks its pass: after+1 to after+passes. From tick 1 on, it is always true.
func (h *hiring) inThisPass(in ecs.Context, rank uint32, after, passes int) bool {
	return in.Tick() > 0 || h.pass == passOf(rank, after, passes)
}

func passOf(rank uint32, after, passes int) int {
	return 1 + after + int(uint64(rank)*uint64(passes)>>32)
}

func (h *hiring) isPass(in ecs.Context, pass int) bool { return in.Tick() == 0 && h.pass == pass }

func (h *hiring) door(in ecs.Context, site travel.Site) roads.Door {
	return h.prepared.Get(in).Door(roads.Site(site))
}

func (h *hiring) findOpenings(c *ecs.Chunk) {
	free, sites, ids, quotas := h.free.Column(c), h.site.Column(c), h.identity.Column(c), h.quota.Column(c)
	for i, w := range h.workplace.Column(c) {
		if free[i].Count() == 0 || !sites[i].Reachable() {
			continue
		}
		employees := h.staff.At(c, i)
		o := opening{workplace: c.Entities()[i], id: ids[i].ID, at: h.door(c, sites[i]), slots: w.Slots().Less(employees)}
		var q *quota
		if quotas != nil {
			q, o.counted = &quotas[i], quotas[i].CountedJobs
		}
		h.drawCommuters(c, &o, q, w.Slots(), employees)
		h.openings.Add(c, o)
	}
}

// settledOutOf returns the number of people among whom turnover and search settle at rules.Search in work.
func settledOutOf(rules *core.WorkRules) int {
	return int(rules.Search + rules.JobEnds*(1000-rules.Search)/1000)
}

// looking returns the chance that the jobless, or else workers, look for a job in this hiring.
func (h *hiring) looking(in ecs.Context, rules *core.WorkRules, inWork bool) (cases, outOf int) {
	switch {
	case in.Tick() > 0 && inWork:
		return int(rules.MoveUp), 1000
	case in.Tick() > 0:
		return int(rules.Search), 1000
	case inWork:
		return 0, 1
	case h.tripPlanner.fit.Get(in) != nil:
		return 1, 1 // the fitted number of jobs decides how many find one
	}
	return int(rules.Search), settledOutOf(rules)
}

func (h *hiring) findSeekers(c *ecs.Chunk) {
	rules, dice, now := h.inForce.Get(c), h.env.Dice(c), core.Now(c)
	workers, identities, residents := h.worker.Column(c), h.identity.Column(c), h.resident.Column(c)
	looking, outOf := h.looking(c, &rules, workers != nil)
	fit := h.tripPlanner.fit.Get(c)
	grouped := fit.keepsGroups(&h.env.Rules(c).Work)
	var count headcount
	for i, person := range h.citizen.Column(c) {
		s := seeker{citizen: c.Entities()[i], id: identities[i].ID, maxLevel: person.Education, chosen: noOpening}
		if workers != nil {
			s.minLevel = workers[i].Level + 1
		} else if !InLabourForce(person, s.id, now, &rules, dice) {
			continue
		}
		if grouped && len(fit.OfZone) > 0 {
			zone, _ := h.zones.ZoneOf(c, residents[i].Home)
			if s.group = fit.OfZone[zone]; s.group != count.group {
				h.labourForce.Add(c, count)
				count = headcount{group: s.group}
			}
		}
		if count.all++; grouped && workers != nil && workers[i].Workplace == h.market.outside.workplace {
			count.outside++
		}
		if s.minLevel > s.maxLevel {
			continue
		}
		r := dice.Roll(s.id, "seek")
		// Those who fill an estate at once stand for settled people, so they do not wait months for an offer.
		if s.rank = uint32(r.Uint64()); !r.Chance(looking, outOf) && (workers != nil || !ids.JustPlaced(s.id, now)) {
			continue
		}
		turn := passOf(s.rank, founding.CommuterPasses, founding.ResidentPasses)
		chooses := now > 0 || h.pass == turn || h.pass == founding.LastResidents
		if workers == nil && (chooses || h.pass < turn) {
			count.seeking++
		}
		if chooses {
			s.home = h.door(c, h.tripPlanner.Of(c, s.citizen))
			h.seekers.Add(c, s)
		}
	}
	h.labourForce.Add(c, count)
}

// findOutside notes the workplace that stands for other towns, or null if there is none.
func (h *hiring) findOutside(t *ecs.Task) {
	h.market.outside.workplace = ecs.Entity{}
	for c := range h.outside.Chunks(t) {
		h.market.outside.workplace = c.Entities()[0]
	}
}

func (h *hiring) match(t *ecs.Task) {
	m, rules, fit := &h.market, h.env.Rules(t), h.tripPlanner.fit.Get(t)
	m.open(h.openings.Items(t), rules, h.prepared.Get(t).Network)
	if fit == nil || t.Tick() > 0 {
		m.uncounted = math.MaxInt
	} else if h.pass == 1 {
		m.uncounted = int(fit.Uncounted)
	}
	outside := m.outside.workplace
	jobs := m.outside.open(h.labourForce.Items(t), len(h.staff.Lookup(t).Get(outside)), &rules.Work, fit, t.Tick() == 0)
	if outside == (ecs.Entity{}) {
		clear(m.outside.groups)
	} else {
		h.workplace.Set(t.Commands(), outside, Workplace{MaxWorkers: int32(jobs)})
	}
	seekers := h.seekers.Items(t)
	slices.SortFunc(seekers, func(a, b seeker) int {
		if a.rank != b.rank {
			return cmp.Compare(a.rank, b.rank)
		}
		return cmp.Compare(a.id, b.id)
	})
	h.chooseJobs(t, "choose job")
}

// matchAgain lets those who have no job yet choose among what is left, and what others have turned down.
func (h *hiring) matchAgain(t *ecs.Task, try int32) {
	if h.releaseRefused(h.seekers.Items(t)); try <= h.market.rules.Work.Tries {
		h.chooseJobs(t, "choose job "+strconv.Itoa(int(try)))
	}
}

func (h *hiring) chooseJobs(t *ecs.Task, purpose string) {
	seekers, dice := h.seekers.Items(t), h.env.Dice(t)
	if h.isPass(t, founding.LastResidents) {
		h.market.fillLastSlots(t, seekers)
		return
	}
	for i := range seekers {
		// Someone in work who has found nothing better gives up.
		if s := &seekers[i]; !s.accepts && (!s.tried || s.minLevel == 0 || s.tooFar > 0) {
			r := dice.Roll(s.id, purpose)
			h.market.choose(t, s, &r)
		}
	}
}

func (h *hiring) releaseRefused(seekers []seeker) {
	for i := range seekers {
		if !seekers[i].accepts {
			h.market.release(&seekers[i])
		}
	}
}
