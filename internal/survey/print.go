package survey

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Print writes the report for a person to read.
func (r *Report) Print(w io.Writer) error {
	var text strings.Builder
	out := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	r.printMap(out)
	r.printPopulation(out)
	r.printSchools(out)
	fmt.Fprintf(out, "\nWorkplaces (override with --workplaces, or the rule jobs_per_100_residents)\n")
	fmt.Fprintf(out, "  %s in %s, shared by floor area and trade; %s assumed\n",
		plural(r.Workplaces.Jobs, "job"), plural(r.Workplaces.Count, "workplace"), number(r.Workplaces.Assumed))
	fmt.Fprintf(out, "\nShelters (override with --shelters, or the rule shelter_places)\n")
	for _, e := range r.Shelters {
		fmt.Fprintf(out, "  %s\t%s\t%s by %s\t%s\t%s\n",
			e.ID, e.District, plural(e.Capacity, "place"), e.CapacityBy, e.Source, named(e.Name))
	}
	fmt.Fprintf(out, "\n%s\n", r.Credit)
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
		r.Town, f.Format, plural(f.Nodes, "node"), plural(f.Ways, "way"), plural(f.Relations, "relation"))
	var uses []string
	for _, u := range f.Uses {
		uses = append(uses, number(u.Buildings)+" "+u.Use)
	}
	fmt.Fprintf(out, "  %s: %s\n", plural(f.Buildings, "building"), strings.Join(uses, ", "))
	if f.RoadKm == 0 {
		fmt.Fprintln(out, "  no roads, so people travel in straight lines")
	} else {
		fmt.Fprintf(out, "  %s km of roads and paths, and %s out of the map\n", number(f.RoadKm), plural(f.Gates, "way"))
	}
	for _, line := range []struct {
		verb string
		n    int
		noun string
		rest string
	}{
		{"drew", f.PointBuildings, "building", "mapped only as a point"},
		{"added", f.MadeBuildings, "building", "for schools, businesses and shelters that had none"},
		{"took", f.RemoteBuildings, "remote building", "of no stated type for huts and barns"},
		{"kept", f.ClippedRoads, "clipped road", "as far as the map goes"},
		{"skipped", skipped.Clipped, "building", "with missing nodes or ways"},
		{"skipped", skipped.Open, "building", "with an outline that does not close"},
		{"skipped", skipped.Tangled, "building", "with an outline that crosses itself"},
		{"skipped", skipped.Doubles, "building", "mapped twice"},
		{"skipped", skipped.Strays, "building", "far from all the rest"},
		{"skipped", skipped.NotShelters, "shelter", "not meant for emergencies, such as at bus stops"},
		{"skipped", skipped.Deleted, "object", "marked as deleted"},
		{"skipped", skipped.Repeated, "object", "that the file repeats"},
	} {
		if line.n > 0 {
			fmt.Fprintf(out, "  %s %s %s\n", line.verb, plural(line.n, line.noun), line.rest)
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
		fmt.Fprintf(out, "  %s\ttagged %s\t%s\n", f.Place, number(f.Population), verdict)
	}
	fmt.Fprintf(out, "\nDistricts\n")
	for _, d := range r.Population.Districts {
		fmt.Fprintf(out, "  %s\t%s\n", d.Name, plural(d.Residents, "resident"))
	}
}

func (r *Report) printSchools(out io.Writer) {
	levels := [...]string{elementary: "elementary", secondary: "secondary", college: "college", university: "university"}
	fmt.Fprintf(out, "\nSchools (override with --schools)\n")
	for _, e := range r.Schools {
		name := named(e.Name)
		if len(e.Merged) > 0 {
			name += ", merged with " + plural(len(e.Merged), "more object")
		}
		fmt.Fprintf(out, "  %s\t%s\t%s by %s\t%s by %s\t%s\t%s\n",
			e.ID, e.District, levels[e.Level], e.LevelBy, plural(e.Capacity, "seat"), e.CapacityBy, e.Source, name)
	}
	for _, e := range r.NotSchools {
		fmt.Fprintf(out, "  skipped %s, %s: %s\n", e.ID, named(e.Name), e.Why)
	}
}
