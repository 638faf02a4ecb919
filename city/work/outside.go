package work

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// headcount is a part of one group's labour force.
type headcount struct {
	group int32
	// outside counts those who work in another town, and seeking the jobless who choose in this pass or in a later one.
	all, outside, seeking int
}

// outsideJobs are the jobs in other towns that are open to one group.
type outsideJobs struct {
	// room is how many are free. Due is how many of those a fitted city fills before its own, from among so many seeking.
	room, due, seeking int
	// counted says that a figure gives their number.
	counted bool
}

// outsideMarket hands out the jobs in other towns.
type outsideMarket struct {
	workplace ecs.Entity
	groups    []outsideJobs
	// chance is the percentage of seekers who prefer one, or -1 where the jobs that are due decide.
	chance int
}

// open returns the number of jobs, taken or not. The counts are those of the whole labour force, and fit may be nil.
func (o *outsideMarket) open(counts []headcount, taken int, rules *core.WorkRules, fit *fitted, founding bool) int {
	sums := make([]headcount, 1)
	if fit != nil {
		sums = make([]headcount, len(fit.Groups))
	}
	labourForce := 0
	for _, c := range counts {
		sum := &sums[c.group]
		sum.all, sum.outside, sum.seeking = sum.all+c.all, sum.outside+c.outside, sum.seeking+c.seeking
		labourForce += c.all
	}
	if o.groups = o.groups[:0]; !fit.keepsGroups(rules) {
		jobs := max(taken, labourForce*int(rules.CommuteOut)/100)
		o.groups, o.chance = append(o.groups, outsideJobs{room: jobs - taken}), int(rules.CommuteOut)
		return jobs
	}
	o.chance = -1
	for i, g := range fit.Groups {
		now := int64(sums[i].all)
		share := now * int64(fit.CommuteOut.Value) / 100
		if g.LabourForce > 0 {
			share = (now*int64(g.CommutersOut) + int64(g.LabourForce)/2) / int64(g.LabourForce)
		}
		jobs := outsideJobs{due: int(share) - sums[i].outside, seeking: sums[i].seeking, counted: g.Counted}
		if jobs.room = jobs.due; !g.Counted && !founding {
			jobs.room += sums[i].all * int(rules.SpareOutside) / 100
		}
		o.groups, taken = append(o.groups, jobs), taken+max(jobs.room, 0)
	}
	return taken
}

// keepsGroups reports whether each group keeps its own share of commuters. The receiver may be nil.
func (f *fitted) keepsGroups(rules *core.WorkRules) bool {
	return f != nil && rules.CommuteOut == f.CommuteOut.Rule
}

func (o *outsideMarket) isOpenTo(s *seeker) bool {
	return s.minLevel == 0 && !s.staysInTown && o.groups[s.group].room > 0
}

// prefers reports whether a seeker looks to another town first. In a fitted city, exactly as many do as there are jobs due.
func (o *outsideMarket) prefers(s *seeker, r *ecs.Random) bool {
	if o.chance >= 0 {
		return r.Chance(o.chance, 100)
	}
	g := &o.groups[s.group]
	prefers := r.Chance(g.due, max(g.seeking, 1))
	if s.minLevel == 0 && !s.tried {
		g.seeking--
	}
	return prefers
}

// take reserves a job, or with -1 frees one.
func (o *outsideMarket) take(s *seeker, jobs int) {
	g := &o.groups[s.group]
	g.room, g.due = g.room-jobs, g.due-jobs
}
