package lists

import (
	"errors"
	"fmt"
	"slices"

	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// disagree is for two counts that should be equal, or the first no greater, and are not. Published figures are rounded, and
// small ones are altered for privacy, so it fails only if they are further apart than that explains. Parts is how many
// figures were added up.
func (c *census) disagree(a, b int64, parts int, what string) error {
	const people, percent = 25, 5
	if gap := abs(a - b); gap > people+int64(parts) && 100*gap > percent*max(a, b) {
		return errors.New("the figures cannot all hold: " + what)
	}
	c.disagreements = append(c.disagreements, what)
	return nil
}

func (c *census) remarkDisagreements() {
	c.remark(c.disagreements, "whose figures cannot all hold, so the table fit shows what was reached")
	c.disagreements = nil
}

// checkRows compares the figures of each row with each other.
func (c *census) checkRows() error {
	for i := range int32(len(c.areas)) {
		if c.areas[i].kind == noArea {
			continue
		}
		if err := c.checkRow(i); err != nil {
			return err
		}
	}
	return nil
}

func (c *census) checkRow(i int32) error {
	aged, err := c.agesOf(i)
	// atMost passes over a figure that is not given.
	atMost := func(n int64, what string, most int64, of string) {
		if err == nil && most != absent && n > most {
			err = c.disagree(n, most, aged.bands,
				fmt.Sprintf("%s has %s %s but %s %s", c.labelOf(i), wording.Number(n), what, wording.Number(most), of))
		}
	}
	figure := func(m town.Measure) int64 { return int64(c.columns[m].values[i]) }
	residents, households := figure(town.Residents), figure(town.Households)
	atMost(aged.people, "in its age bands", residents, "residents")
	if aged.complete {
		atMost(residents, "residents", aged.people, "in its age bands")
		if residents == absent {
			residents = aged.people
		}
	}
	adults, who := residents, "residents"
	if residents != absent && aged.children > 0 {
		adults, who = max(residents-aged.children, 0), "residents outside its bands of children"
	}
	in, out, jobs := figure(town.CommutersIn), figure(town.CommutersOut), figure(town.Jobs)
	atMost(households, "households", adults, who)
	atMost(out, "commuters_out", adults, who)
	atMost(in, "commuters_in", jobs, "jobs")
	if c.areas[i].kind == wholeTown && in != absent && in < jobs {
		atMost(jobs-in+max(out, 0), "residents at work (jobs less commuters_in, with any commuters_out)", adults, who)
	}
	// People in barracks are in no household, and a firm's cars have no resident, so these are never errors.
	if households == 0 && residents > 0 {
		c.disagreements = append(c.disagreements, fmt.Sprintf("%s has %s but 0 households", c.labelOf(i), wording.Plural(residents, "resident")))
	}
	if cars := figure(town.Cars); adults != absent && cars > adults {
		c.disagreements = append(c.disagreements,
			fmt.Sprintf("%s has %s but %s %s", c.labelOf(i), wording.Plural(cars, "car"), wording.Number(adults), who))
	}
	return err
}

// checkCounts compares the residents or jobs that were shared out with their figures.
func (c *census) checkCounts(m town.Measure) error {
	figures := c.columns[m].values
	var empty []string
	for _, i := range c.order {
		count := sum(c.areas[i].zones, countOf)
		if figures[i] == absent || count == int64(figures[i]) {
			continue
		}
		var inner []int32
		for _, z := range c.areas[i].zones {
			if owner := z.owner(figures); owner != i && z.isOpen() {
				inner = append(inner, owner)
			}
		}
		if slices.Sort(inner); inner == nil {
			empty = append(empty, c.labelOf(i)+" with "+wording.Number(figures[i]))
		} else if err := c.innerDisagree(c.columns[m], i, slices.Compact(inner), count); err != nil {
			return err
		}
	}
	if len(empty) == len(c.order) {
		return c.noMatch(empty)
	}
	c.remark(empty, "whose "+c.columns[m].Column()+" are left out, as the map has neither buildings for them nor free ground near a road")
	return nil
}

func (c *census) innerDisagree(f column, outer int32, inner []int32, total int64) error {
	labels := make([]string, len(inner))
	for n, i := range inner {
		labels[n] = c.labelOf(i)
	}
	how := "the areas within it have"
	if total < int64(f.values[outer]) {
		how = "the areas that fill it have"
	}
	return c.disagree(total, int64(f.values[outer]), len(inner), fmt.Sprintf("%s has %s %s but %s %s [%s]",
		c.labelOf(outer), wording.Number(f.values[outer]), f.Column(), how, wording.Number(total), listSome(labels)))
}

// checkNested compares each area's figures with those of the areas within it, and what is left with the residents or jobs
// that the rest of it has been given. Those are the zones' counts, and base says which they are.
func (c *census) checkNested(base town.Measure) error {
	for _, f := range c.columns {
		isOfJobs := f.Measure == town.CommutersIn
		if f.Measure == town.Residents || f.Measure == town.Jobs || isOfJobs != (base == town.Jobs) {
			continue
		}
		for _, i := range c.order {
			if f.values[i] == absent {
				continue
			}
			if err := c.checkInner(f, i, base); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *census) checkInner(f column, outer int32, base town.Measure) error {
	var inner []int32
	var rest, total int64
	grows := false
	for _, z := range c.areas[outer].zones {
		given := slices.DeleteFunc(slices.Clone(z.areas), func(i int32) bool { return f.values[i] == absent })
		if at := slices.Index(given, outer); at == 0 {
			rest, grows = rest+z.count, grows || base == town.Jobs && c.hasUncountedJobs(z)
		} else if z.count > 0 {
			inner = append(inner, given[at-1])
		}
	}
	slices.Sort(inner)
	inner = slices.Compact(inner)
	// One that straddles a border has an unknown part of its figure here, and is counted with the rest.
	whole := slices.DeleteFunc(slices.Clone(inner), func(i int32) bool {
		return slices.ContainsFunc(c.areas[i].zones, func(z *zone) bool {
			larger := z.areas[slices.Index(z.areas, i)+1:]
			next := slices.IndexFunc(larger, func(k int32) bool { return f.values[k] != absent })
			return z.count > 0 && (next < 0 || larger[next] != outer)
		})
	})
	for _, i := range whole {
		total += int64(f.values[i])
	}
	left, exact := int64(f.values[outer])-total, len(whole) == len(inner)
	_, checked := c.given(base, outer)
	switch {
	case left < 0 || left > 0 && rest == 0 && exact && inner != nil:
		return c.innerDisagree(f, outer, whole, total)
	case left > rest && exact && !grows && (inner != nil || !checked):
		where := ""
		if inner != nil {
			where = " outside the areas within it"
		}
		c.disagreements = append(c.disagreements, fmt.Sprintf("%s has %s %s%s but comes to %s %s there",
			c.labelOf(outer), wording.Number(left), f.Column(), where, wording.Number(rest), c.columns[base].Column()))
	}
	return nil
}
