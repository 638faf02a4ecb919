package launch

import (
	"cmp"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/borough/borough/internal/importer/generate"
	"github.com/borough/borough/internal/importer/gtfs"
	"github.com/borough/borough/internal/importer/lists"
	"github.com/borough/borough/internal/importer/survey"
	"github.com/borough/borough/town"
)

// town imports or generates the town, applies the user's lists and timetables, and fills in ready's report and warnings.
func (s Spec) town(rules town.Rules, ready *Ready) (*town.Town, error) {
	if s.Timetables.Date != "" && len(s.Timetables.Feeds) == 0 {
		return nil, Conflict("--date chooses a day from timetables, and no --gtfs is given")
	}
	// A slip in a feed's name is found before the time that a large map takes.
	if err := gtfs.CheckFeeds(s.Timetables.Feeds); err != nil {
		return nil, err
	}
	t, imported, err := s.plainTown(rules)
	if err != nil {
		return nil, err
	}
	s.Lists.BBox = s.BBox
	notes, err := lists.Apply(t, s.Lists, rules, s.Citizens)
	if err != nil {
		return nil, err
	}
	timetables, err := s.readTimetables(t)
	if err != nil {
		return nil, err
	}
	notes.Brief = append(notes.Brief, timetables.Warnings...)
	if len(s.Timetables.Feeds) > 0 {
		notes.Outdated = append(notes.Outdated, survey.AboutTransit)
	}
	var own string
	if notes.Full != nil {
		own = "\nYour lists, which replace what the town had\n  " + strings.Join(notes.Full, "\n  ") + "\n"
	}
	if imported == nil {
		ready.Report = fmt.Sprintf("%s is generated, not imported\n  %s\n%s", t.Name, t.PopulationNote, own+timetables.Text)
		ready.Warnings = notes.Brief
		return t, nil
	}
	if s.Lists.Population != "" {
		own += "  " + t.PopulationNote + "; any seats, jobs and places above are from before that, and the tables have the new ones\n"
	}
	imported = imported.After(t, notes.Housed)
	var report strings.Builder
	err = imported.Print(&report, notes.Outdated, own+timetables.Text)
	ready.Report, ready.Warnings = report.String(), append(imported.WarningsExcept(notes.Outdated), notes.Brief...)
	return t, err
}

// readTimetables gives the town the lines of the user's feeds, if there are any. It follows the lists, which may add buildings.
func (s Spec) readTimetables(t *town.Town) (report *gtfs.Report, err error) {
	if len(s.Timetables.Feeds) == 0 {
		return new(gtfs.Report), nil
	}
	s.doing("Reading " + strings.Join(s.Timetables.Feeds, ", "))
	t.Transit, report, err = gtfs.Read(t, s.Timetables)
	return report, err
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
			s.Import = importMap
		}
		return s.Import(s.Input, survey.Options{
			Citizens: s.Citizens, Rules: rules, Workers: s.Workers, BBox: s.BBox, Listed: s.Lists.Population != "",
		})
	case s.BBox != nil:
		return nil, nil, Conflict("--bbox cuts a town from a map, and no map is given")
	case citizens < generate.MinCitizens:
		return nil, nil, Conflict(fmt.Sprintf("--citizens must be at least %d for a generated town", generate.MinCitizens))
	}
	s.doing("Laying out a town")
	t, err := generate.Town(generate.Options{Citizens: citizens, Seed: *cmp.Or(s.TownSeed, new(s.seed())), Rules: rules})
	return t, nil, err
}

// importing keeps two imports from restoring each other's setting of the collector.
var importing sync.Mutex

// importMap lets garbage build up as Go does by default, unless the user has said otherwise. A city is collected eagerly
// because it holds few pointers, but a map is full of them, and that would make an import half as dear again.
func importMap(path string, o survey.Options) (*town.Town, *survey.Report, error) {
	if os.Getenv("GOGC") == "" {
		importing.Lock()
		defer importing.Unlock()
		defer debug.SetGCPercent(debug.SetGCPercent(100))
	}
	return survey.Import(path, o)
}
