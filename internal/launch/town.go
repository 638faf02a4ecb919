package launch

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/borough/borough/internal/generate"
	"github.com/borough/borough/internal/lists"
	"github.com/borough/borough/internal/survey"
	"github.com/borough/borough/town"
)

// town imports or generates the town, applies the user's lists, and fills in ready's report and warnings.
func (s Spec) town(rules town.Rules, ready *Ready) (*town.Town, error) {
	var report strings.Builder
	t, imported, err := s.plainTown(rules)
	if err != nil {
		return nil, err
	}
	if imported == nil {
		fmt.Fprintf(&report, "%s is generated, not imported\n  %s\n", t.Name, t.PopulationNote)
	} else {
		if err := imported.Print(&report); err != nil {
			return nil, err
		}
		replaced := map[survey.Topic]string{
			survey.AboutPopulation: s.Lists.Population, survey.AboutSchools: s.Lists.Schools,
			survey.AboutWorkplaces: s.Lists.Workplaces, survey.AboutShelters: s.Lists.Shelters,
		}
		for _, warning := range imported.Warnings {
			if replaced[warning.About] == "" {
				ready.Warnings = append(ready.Warnings, warning.Text)
			}
		}
	}
	notes, err := lists.Apply(t, s.Lists, rules, s.Citizens)
	if err != nil {
		return nil, err
	}
	if len(notes) > 0 {
		ready.Warnings = append(ready.Warnings, notes...)
		fmt.Fprintf(&report, "\nYour lists, which replace what the town had\n  %s\n", strings.Join(notes, "\n  "))
	}
	ready.Report = report.String()
	return t, nil
}

// plainTown returns the town before any list, with a report if it is from a map.
func (s Spec) plainTown(rules town.Rules) (*town.Town, *survey.Report, error) {
	citizens := cmp.Or(s.Citizens, DefaultCitizens)
	switch {
	case s.Input != "" && s.TownSeed != nil:
		return nil, nil, Conflict("--town-seed lays out a generated town, and a map is given")
	case s.Input != "":
		s.doing("Reading " + s.Input)
		if s.Import == nil {
			s.Import = survey.Import
		}
		return s.Import(s.Input, survey.Options{Citizens: s.Citizens, Rules: rules, Workers: s.Workers, BBox: s.BBox})
	case s.BBox != nil:
		return nil, nil, Conflict("--bbox cuts a town from a map, and no map is given")
	case citizens < generate.MinCitizens:
		return nil, nil, Conflict(fmt.Sprintf("--citizens must be at least %d for a generated town", generate.MinCitizens))
	}
	s.doing("Laying out a town")
	t, err := generate.Town(generate.Options{Citizens: citizens, Seed: *cmp.Or(s.TownSeed, new(s.seed())), Rules: rules})
	return t, nil, err
}
