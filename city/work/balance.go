package work

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// balance is one answer to where everyone works. The residents in work equal the jobs that are filled, less the commuters in, plus the
// commuters out. The figures fix some of those, and the rest move from their rules as far as they must.
type balance struct {
	participation int32
	// employed is the part of the labour force that turnover and search keep in work.
	labourForce, employed int64
	// jobs and in are by place, and out is by zone.
	jobs, in, out         counts
	everyPlace, everyZone []int32
}

// usableSlots is the percentage of the uncounted slots that residents can be expected to fill. Some are always of the wrong level or
// in the wrong place.
const usableSlots = 95

// forResidents returns the slots that commuters leave, among the jobs that figures count or among the others.
func (b *balance) forResidents(counted bool) (slots int64) {
	for i, given := range b.jobs.given {
		if given == counted {
			slots += b.jobs.have[i] - b.in.have[i]
		}
	}
	return slots
}

// spare returns the residents in work who are left once the counted jobs and those in other towns are filled. It is negative if they
// are too few for those.
func (b *balance) spare() int64 {
	return b.employed - b.forResidents(true) - sumOf(b.out.have, b.everyZone)
}

// excess returns the residents who should be in work and have no job, or if negative, the jobs that have nobody.
func (b *balance) excess() int64 {
	spare := b.spare()
	if spare < 0 {
		return spare
	}
	return max(spare-b.forResidents(false)*usableSlots/100, 0)
}

// bestBalance keeps participation as near to its rule as it can.
func (f *fitting) bestBalance() *balance {
	rules := f.rules
	b := f.balance(rules.Participation)
	if b.excess() > 0 {
		for b.excess() > b.employed/100 && b.participation > rules.LeastParticipation {
			b = f.balance(b.participation - 1)
		}
		return b
	}
	for b.excess() < 0 && b.participation < rules.MostParticipation {
		b = f.balance(b.participation + 1)
	}
	// Only now do the last of those who work elsewhere come home, if no figure counts them.
	uncounted := where(len(b.everyZone), func(z int32) bool { return !b.out.given[z] })
	b.out.shift(uncounted, min(b.excess(), 0))
	// A figure that is given outweighs a plausible participation.
	for b.excess() < 0 && b.participation < 100 {
		b = f.balance(b.participation + 1)
		b.out.shift(uncounted, min(b.excess(), 0))
	}
	return b
}

func (f *fitting) balance(participation int32) *balance {
	all := func(int32) bool { return true }
	places, zones := len(f.places), len(f.wanting)
	b := &balance{
		participation: participation, jobs: newCounts(places), in: newCounts(places), out: newCounts(zones),
		everyPlace: where(places, all), everyZone: where(zones, all),
	}
	f.meetJobs(b)
	for i, p := range f.places {
		if p.fromGates {
			b.in.most[i] = b.jobs.have[i]
		}
	}
	b.in.shift(b.everyPlace, sumOf(b.in.most, b.everyPlace)*int64(f.rules.CommuteIn)/100)
	b.in.meet(f.figures(town.CommutersIn))

	for z := range f.wanting {
		b.out.most[z] = int64(f.wanting[z][participation])
	}
	b.labourForce = sumOf(b.out.most, b.everyZone)
	b.employed = b.labourForce * int64(f.rules.Search) / int64(settledOutOf(f.rules))
	b.out.shift(b.everyZone, b.employed*int64(f.rules.CommuteOut)/100)
	b.out.meet(f.figures(town.CommutersOut))

	if b.excess() < 0 {
		b.findWorkers()
	} else {
		f.findJobs(b)
	}
	return b
}

// meetJobs sizes the workplaces. An importer's have their figures already, but a program's need not, and those that cannot be reached
// leave their jobs to the others.
func (f *fitting) meetJobs(b *balance) {
	for i, p := range f.places {
		b.jobs.have[i], b.jobs.most[i] = int64(p.MaxWorkers), min(int64(p.MaxWorkers)<<20+1, math.MaxInt64>>25)
	}
	b.jobs.meet(f.figures(town.Jobs))
	// Where commuters are counted and jobs are not, those beyond the rule's share come on top of the estimated jobs.
	figures := f.figures(town.CommutersIn)
	slices.SortStableFunc(figures, smallestFirst)
	sizes := slices.Clone(b.jobs.have)
	for _, g := range figures {
		growing := slices.DeleteFunc(slices.Clone(g.members), func(i int32) bool { return !f.mayGrow(b, i) })
		size, now := sumOf(sizes, g.members), sumOf(b.jobs.have, g.members)
		extra := (g.target - size*int64(f.rules.CommuteIn)/100) * sumOf(sizes, growing) / max(size, 1)
		b.jobs.shift(growing, max(size+extra-now, g.target-now, 0))
	}
}

func (f *fitting) mayGrow(b *balance, i int32) bool { return f.places[i].estimated && !b.jobs.given[i] }

// findWorkers fills counted jobs for which there are too few residents: with more commuters, and then with up to half of those who
// would have worked elsewhere.
func (b *balance) findWorkers() {
	b.in.shift(where(len(b.everyPlace), func(i int32) bool { return b.jobs.given[i] && !b.in.given[i] }), -b.excess())
	zones := where(len(b.everyZone), func(z int32) bool { return !b.out.given[z] })
	b.out.shift(zones, max(b.excess(), -sumOf(b.out.have, zones)/2))
}

// findJobs employs residents for whom the town has too few.
func (f *fitting) findJobs(b *balance) {
	// No estimate is more than doubled.
	grow := func(members []int32) {
		b.jobs.shift(members, min((b.excess()*100+usableSlots-1)/usableSlots, sumOf(b.jobs.have, members)))
	}
	grow(where(len(f.places), func(i int32) bool { return f.mayGrow(b, i) && b.in.given[i] }))
	zones := where(len(b.everyZone), func(z int32) bool { return !b.out.given[z] })
	inWork := sumOf(b.out.most, zones) * b.employed / max(b.labourForce, 1)
	b.out.shift(zones, max(min(b.excess(), inWork-sumOf(b.out.have, zones)), 0))
	grow(where(len(f.places), func(i int32) bool { return f.mayGrow(b, i) && !b.in.given[i] }))
	b.in.shift(where(len(f.places), func(i int32) bool { return !b.in.given[i] }), -b.excess())
}

// notes names the figures, if they have moved participation or leave unemployment far from what the rules would.
func (f *fitting) notes(b *balance) (notes []string) {
	var given []string
	for i, c := range []counts{b.jobs, b.in, b.out} {
		m := town.Jobs + town.Measure(i)
		if len(f.figures(m)) > 0 {
			sum := sumOf(c.have, where(len(c.have), func(i int32) bool { return c.given[i] }))
			given = append(given, fmt.Sprintf("%s (%s)", town.Figure{Measure: m}.Column(), wording.Number(sum)))
		}
	}
	cause := "the figures for ages"
	if given != nil {
		cause = "the figures for " + strings.Join(given, " and ")
	}
	if b.participation != f.rules.Participation {
		notes = append(notes, fmt.Sprintf("to fit %s, %d%% of working age want a job, where work.participation has %d%%",
			cause, b.participation, f.rules.Participation))
	}
	switch jobless := b.labourForce - b.employed + b.excess(); {
	case jobless < 0:
		notes = append(notes, fmt.Sprintf("%s need %s more than there are of working age, so they cannot all hold",
			cause, wording.Plural(-jobless, "resident")))
	case max(b.excess(), -b.excess())*50 > b.labourForce:
		notes = append(notes, fmt.Sprintf("%s leave %d%% of the labour force without a job; check that they count the same people",
			cause, percent(jobless, b.labourForce)))
	}
	return notes
}
