package survey

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/borough/borough/internal/text/wording"
)

// Print writes the report for a person to read. It leaves out the topics that the caller has replaced, and ends with
// the caller's own text, if any, and the credit.
func (r *Report) Print(w io.Writer, replaced []Topic, own string) error {
	var text strings.Builder
	out := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	r.printMap(out)
	r.Roads.printCutOff(out)
	for _, part := range []struct {
		about Topic
		print func(io.Writer)
	}{
		{AboutPopulation, r.printPopulation}, {AboutSchools, r.printSchools},
		{AboutWorkplaces, r.printWorkplaces}, {AboutShelters, r.printShelters}, {AboutTransit, r.Transit.print},
	} {
		if !slices.Contains(replaced, part.about) {
			part.print(out)
		}
	}
	r.printVenues(out)
	if warnings := r.WarningsExcept(replaced); warnings != nil {
		fmt.Fprintf(out, "\nBefore you trust a run\n  %s\n", strings.Join(warnings, "\n  "))
	}
	fmt.Fprintf(out, "%s\n%s\n", own, r.Credit)
	if err := out.Flush(); err != nil {
		return err
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func named(name string) string { return cmp.Or(name, "(no name)") }

func (r *Report) printMap(out io.Writer) {
	f, skipped := &r.Found, &r.Skipped
	fmt.Fprintf(out, "%s, from %s: %s, %s, %s\n",
		r.Town, f.Format, wording.Plural(f.Nodes, "node"), wording.Plural(f.Ways, "way"), wording.Plural(f.Relations, "relation"))
	var uses []string
	for _, u := range f.Uses {
		uses = append(uses, wording.Number(u.Buildings)+" "+u.Use)
	}
	fmt.Fprintf(out, "  %s: %s\n", wording.Plural(f.Buildings, "building"), strings.Join(uses, ", "))
	if f.RoadKm == 0 {
		fmt.Fprintln(out, "  no roads, so people travel in straight lines")
	} else {
		fmt.Fprintf(out, "  %s km of roads and paths, and %s out of the map\n", wording.Number(f.RoadKm), wording.Plural(f.Gates, "way"))
	}
	r.Roads.print(out)
	r.Water.print(out)
	for _, line := range []struct {
		verb string
		n    int
		noun string
		rest string
	}{
		{"drew", f.PointBuildings, "building", "mapped only as a point"},
		{"added", f.MadeBuildings, "building", "for schools, businesses, shelters and listed residents that had none"},
		{"took", f.RemoteBuildings, "remote building", "of no stated type for huts and barns"},
		{"kept", f.ClippedRoads, "clipped road", "as far as the map goes"},
		{"skipped", skipped.Clipped, "building", "with missing nodes or ways"},
		{"skipped", skipped.Open, "building", "with an outline that does not close"},
		{"skipped", skipped.Tangled, "building", "with an outline that crosses itself"},
		{"skipped", skipped.Doubles, "building", "mapped twice"},
		{"skipped", skipped.Strays, "building", "far from all the rest"},
		{"skipped", skipped.NotShelters, "shelter", "not meant for emergencies, such as at bus stops"},
		{"skipped", skipped.LooseNodes, "untagged node", "in no way"},
		{"skipped", skipped.LooseWays, "untagged way", "in no relation"},
		{"skipped", skipped.Deleted, "object", "marked as deleted"},
		{"skipped", skipped.Repeated, "object", "that the file repeats"},
	} {
		if line.n > 0 {
			fmt.Fprintf(out, "  %s %s %s\n", line.verb, wording.Plural(line.n, line.noun), line.rest)
		}
	}
}

func (r *Report) printPopulation(out io.Writer) {
	fmt.Fprintf(out, "\nPopulation (override with --citizens, --population, or the rule floor_area_per_person)\n")
	fmt.Fprintf(out, "  %s\n", r.Population.Note)
	for _, f := range r.Population.Figures {
		verdict := "used"
		if !f.Used {
			verdict = "not used: " + f.Doubt
		} else if f.Crowded {
			verdict = "used, but the map seems to lack homes there, so those it has are crowded"
		}
		fmt.Fprintf(out, "  %s\ttagged %s\t%s\n", f.Place, wording.Number(f.Population), verdict)
	}
	fmt.Fprintf(out, "\nDistricts\n")
	for _, d := range r.Population.Districts {
		fmt.Fprintf(out, "  %s\t%s\n", d.Name, wording.Plural(d.Residents, "resident"))
	}
}

func (r *Report) printSchools(out io.Writer) {
	levels := [...]string{elementary: "elementary", secondary: "secondary", college: "college", university: "university"}
	fmt.Fprintf(out, "\nSchools (override with --schools)\n")
	for _, e := range r.Schools {
		name := named(e.Name)
		if len(e.Merged) > 0 {
			name += ", merged with " + wording.Plural(len(e.Merged), "more object")
		}
		fmt.Fprintf(out, "  %s\t%s\t%s by %s\t%s by %s\t%s\t%s\n",
			e.ID, e.District, levels[e.Level], e.LevelBy, wording.Plural(e.Capacity, "seat"), e.CapacityBy, e.Source, name)
	}
	for _, e := range r.NotSchools {
		fmt.Fprintf(out, "  skipped %s, %s: %s\n", e.ID, named(e.Name), e.Why)
	}
}

func (r *Report) printWorkplaces(out io.Writer) {
	fmt.Fprintf(out, "\nWorkplaces (override with --workplaces, or the rule jobs_per_100_residents)\n")
	fmt.Fprintf(out, "  %s in %s, shared by floor area, trade and centrality; %s assumed\n",
		wording.Plural(r.Workplaces.Jobs, "job"), wording.Plural(r.Workplaces.Count, "workplace"), wording.Number(r.Workplaces.Assumed))
}

func (r *Report) printVenues(out io.Writer) {
	fmt.Fprintf(out, "\nVenues (assumed by the rule residents_per_venue)\n  %s\n", r.Venues)
}

func (r *Report) printShelters(out io.Writer) {
	fmt.Fprintf(out, "\nShelters (override with --shelters, or the rule shelter_places)\n")
	for _, e := range r.Shelters {
		fmt.Fprintf(out, "  %s\t%s\t%s by %s\t%s\t%s\n",
			e.ID, e.District, wording.Plural(e.Capacity, "place"), e.CapacityBy, e.Source, named(e.Name))
	}
}
