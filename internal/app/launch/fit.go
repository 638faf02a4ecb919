package launch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// namedMisses is how many areas a note names for one measure.
const namedMisses = 3

// reportFit adds each figure of a new city to the report, with a warning for each measure that was missed anywhere.
func (r *Ready) reportFit() {
	all := r.City.Fit()
	if len(all) == 0 {
		return
	}
	var rows strings.Builder
	w := tabwriter.NewWriter(&rows, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "  area\tmeasure\ttarget\tachieved")
	var missed [town.Aged + 1][]city.Fitted
	met := 0
	for _, f := range all {
		mark := ""
		if f.Met() {
			met++
		} else {
			mark, missed[f.Figure.Measure] = "  missed", append(missed[f.Figure.Measure], f)
		}
		fmt.Fprintf(w, "  %s\t%s\t%s\t%s%s\n", f.Area, f.Figure.Column(), wording.Number(f.Figure.Target), wording.Number(f.Achieved), mark)
	}
	_ = w.Flush() // a Builder never fails
	r.Report += fmt.Sprintf("\nYour figures, and what the city starts with\n  %s of %s met: residents and jobs exactly, and the rest within 2%% or 5\n",
		wording.Number(met), wording.Number(len(all)))
	for _, misses := range missed {
		if len(misses) > 0 {
			note := missNote(misses)
			r.Report, r.Warnings = r.Report+"  "+note+"\n", append(r.Warnings, note)
		}
	}
	for _, note := range work.NewRulesInForce(r.City.World()).Notes(r.City.World()) {
		r.Report, r.Warnings = r.Report+"  "+note+"\n", append(r.Warnings, note)
	}
	r.Report += rows.String()
}

// missNote names the worst misses of one measure, and what limits it.
func missNote(misses []city.Fitted) string {
	off := func(f city.Fitted) int { return max(f.Achieved-int(f.Figure.Target), int(f.Figure.Target)-f.Achieved) }
	slices.SortStableFunc(misses, func(a, b city.Fitted) int { return cmp.Compare(off(b), off(a)) })
	var named []string
	for _, f := range misses[:min(len(misses), namedMisses)] {
		area := f.Area
		if area == "*" {
			area = "the whole town"
		}
		named = append(named, fmt.Sprintf("%s of %s is %s, not %s", f.Figure.Column(), area, wording.Number(f.Achieved), wording.Number(f.Figure.Target)))
	}
	if more := len(misses) - len(named); more > 0 {
		named = append(named, "the table fit has "+wording.Number(more)+" more")
	}
	return fmt.Sprintf("%s could not be met: %s. %s", wording.Plural(len(misses), "figure"), strings.Join(named, "; "), limitOn(misses[0].Figure.Measure))
}

func limitOn(m town.Measure) string {
	return [...]string{
		town.Residents:    "Residents need homes in the area, and must agree with the areas around and within it",
		town.Households:   "Each inhabited building has a household at least, and each household has an adult and at most 10 people",
		town.Jobs:         "Jobs need workplaces that a road reaches, and residents or commuters to fill them",
		town.CommutersIn:  "Commuters in are at most the jobs, and hold those that residents do not",
		town.CommutersOut: "Commuters out are residents of working age who hold no job in the town",
		town.Cars:         "An adult has at most two cars, and an area must agree with those around and within it",
		town.Aged:         "The bands must agree with the residents and with other areas, and each household needs an adult",
	}[m]
}
