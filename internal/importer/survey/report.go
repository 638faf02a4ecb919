package survey

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/borough/borough/internal/importer/allot"
	"github.com/borough/borough/internal/importer/osm"
	"github.com/borough/borough/internal/importer/venues"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// Report says what an import found, merged, skipped and assumed.
type Report struct {
	Town       string        `json:"town"`
	Credit     string        `json:"credit"`
	Found      Found         `json:"found"`
	Skipped    Skipped       `json:"skipped"`
	Water      Water         `json:"water"`
	Roads      Roads         `json:"roads"`
	Transit    Transit       `json:"transit"`
	Population Population    `json:"population"`
	Schools    []SchoolEntry `json:"schools"`
	NotSchools []NotSchool   `json:"not_schools,omitempty"`
	Workplaces Workplaces    `json:"workplaces"`
	Venues     venues.Counts `json:"venues"`
	Shelters   []Entry       `json:"shelters"`
	// ShelterShortfall is the places that the rules ask for and the map's own shelters have no room for.
	ShelterShortfall int64 `json:"shelter_shortfall,omitempty"`
	// Warnings are the few things that a person should know before trusting a run.
	Warnings []Warning `json:"warnings,omitempty"`
}

// Found counts what the file held, and what was made of it.
type Found struct {
	Format    string `json:"format"`
	Nodes     int    `json:"nodes"`
	Ways      int    `json:"ways"`
	Relations int    `json:"relations"`
	// Buildings counts all of the town's, and the three counts after it are among them.
	Buildings int `json:"buildings"`
	// PointBuildings were mapped as a point, and given a small square.
	PointBuildings int `json:"point_buildings"`
	// MadeBuildings were added for facilities that had none.
	MadeBuildings int `json:"made_buildings"`
	// RemoteBuildings have no stated type, and were taken for huts and barns.
	RemoteBuildings int        `json:"remote_buildings"`
	Uses            []UseCount `json:"uses"`
	RoadKm          int64      `json:"road_km"`
	// ClippedRoads lack some of their nodes. What the map has of them is used.
	ClippedRoads int `json:"clipped_roads"`
	Gates        int `json:"gates"`
	// StreetKm counts only the streets that homes stand on, within the town.
	StreetKm int64 `json:"street_km"`
}

// UseCount is the number of buildings with one use.
type UseCount struct {
	Use       string `json:"use"`
	Buildings int    `json:"buildings"`
}

// Skipped counts what was left out.
type Skipped struct {
	// Clipped, Open and Tangled count buildings by their [osm.Flaw].
	Clipped int `json:"clipped_buildings"`
	Open    int `json:"open_buildings"`
	Tangled int `json:"tangled_buildings"`
	// Doubles repeat another building's outline, or are a point inside it.
	Doubles int `json:"double_buildings"`
	// Strays lie further than [MaxReachKm] from the rest.
	Strays int `json:"stray_buildings"`
	// NotShelters are bus stops, hostels, disused bunkers and the like.
	NotShelters int `json:"not_shelters"`
	Deleted     int `json:"deleted_objects"`
	Repeated    int `json:"repeated_objects"`
	// LooseNodes and LooseWays have no tags, and are part of nothing.
	LooseNodes int `json:"loose_nodes"`
	LooseWays  int `json:"loose_ways"`
}

func (s *Skipped) countFlaw(flaw osm.Flaw) {
	switch flaw {
	case osm.Clipped:
		s.Clipped++
	case osm.Open:
		s.Open++
	default:
		s.Tangled++
	}
}

// Population says how the residents were counted. The two parts are those before any exact number was applied.
type Population struct {
	Residents     int             `json:"residents"`
	Note          string          `json:"note"`
	FromFigures   int64           `json:"from_figures"`
	FromFloorArea int64           `json:"from_floor_area"`
	Figures       []Figure        `json:"figures,omitempty"`
	Districts     []DistrictCount `json:"districts"`
}

// Figure is a population tag of the map.
type Figure struct {
	Place      string `json:"place"`
	Population int64  `json:"population"`
	Used       bool   `json:"used"`
	// Crowded is set if the figure leaves a third of the usual floor area or less: the map then lacks homes.
	Crowded bool `json:"crowded,omitempty"`
	// Doubt is why it was not used.
	Doubt string `json:"doubt,omitempty"`
}

// DistrictCount is the number of residents in one district.
type DistrictCount struct {
	Name      string `json:"name"`
	Residents int    `json:"residents"`
}

// Basis is what a value rests on.
type Basis string

// The bases of a value.
const (
	ByTag       Basis = "tag"
	ByName      Basis = "name"
	ByGuess     Basis = "guess"
	ByCatchment Basis = "catchment"
	// BySite is for a capacity that the size of the site holds below what the catchment needs.
	BySite Basis = "site"
)

// Entry describes a school or a shelter.
type Entry struct {
	ID         string `json:"id"`
	Name       string `json:"name"`
	District   string `json:"district"`
	Source     string `json:"source"`
	Capacity   int32  `json:"capacity"`
	CapacityBy Basis  `json:"capacity_by"`
}

// entry describes a facility. Call it before sizing, while any capacity can only have come from a tag.
func (s *surveyor) entry(f town.Facility) Entry {
	e := Entry{
		ID: f.ID.String(), Name: f.Name, Source: f.Source.String(), CapacityBy: ByCatchment,
		District: s.town.Districts[s.town.Buildings[f.Building].District].Name,
	}
	if f.Capacity > 0 {
		e.CapacityBy = ByTag
	}
	return e
}

// SchoolEntry describes a school.
type SchoolEntry struct {
	Entry
	Level   uint8 `json:"level"`
	LevelBy Basis `json:"level_by"`
	// Overflow is set for a school that is assumed because those around it have no room.
	Overflow bool `json:"overflow,omitempty"`
	// Merged lists the ids of the other objects that map the same school.
	Merged []string `json:"merged,omitempty"`
}

// NotSchool is an object that is tagged as a school and was not taken for one.
type NotSchool struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Why  string `json:"why"`
}

// Workplaces counts the places of work, schools among them.
type Workplaces struct {
	Count   int   `json:"count"`
	Assumed int   `json:"assumed"`
	Jobs    int64 `json:"jobs"`
}

// Topic is the part of a town that a warning is about. A caller that replaces that part drops its warnings.
type Topic string

// The topics of a warning.
const (
	AboutMap        Topic = "map"
	AboutPopulation Topic = "population"
	AboutSchools    Topic = "schools"
	AboutWorkplaces Topic = "workplaces"
	AboutShelters   Topic = "shelters"
	AboutTransit    Topic = "transit"
)

// Warning is one line for a person.
type Warning struct {
	About Topic  `json:"about"`
	Text  string `json:"text"`
}

// WarningsExcept returns the lines of the warnings about every topic but those given.
func (r *Report) WarningsExcept(topics []Topic) (lines []string) {
	for _, w := range r.Warnings {
		if !slices.Contains(topics, w.About) {
			lines = append(lines, w.Text)
		}
	}
	return lines
}

// complete fills in what can be counted from the finished town.
func (r *Report) complete(t *town.Town, rules town.Rules) {
	r.Town, r.Credit = t.Name, t.Credit
	r.Population.Residents, r.Population.Note = t.Population(), t.PopulationNote
	for _, d := range t.Districts {
		r.Population.Districts = append(r.Population.Districts, DistrictCount{Name: d.Name})
	}
	for i := range t.Buildings {
		b := &t.Buildings[i]
		r.Population.Districts[b.District].Residents += int(b.Residents)
	}
	r.Found.Uses = countUses(t)
	var length int64
	for _, link := range t.Roads.Links {
		if link.Flags&town.Ferry == 0 {
			length += int64(link.Length)
		}
	}
	r.Found.Buildings, r.Found.Gates = len(t.Buildings), len(t.Roads.Gates)
	r.Found.RoadKm = (length + kilometre - 1) / kilometre
	r.Workplaces.Count = len(t.Workplaces)
	for _, w := range t.Workplaces {
		if r.Workplaces.Jobs += int64(w.Capacity); w.Source == town.Assumed && w.ID.Kind() != town.KindSchool {
			r.Workplaces.Assumed++
		}
	}
	slices.SortStableFunc(r.Schools, func(a, b SchoolEntry) int {
		return cmp.Or(cmp.Compare(a.District, b.District), cmp.Compare(a.Level, b.Level))
	})
	slices.SortStableFunc(r.Shelters, func(a, b Entry) int { return cmp.Compare(a.District, b.District) })
	r.findWarnings(rules)
	r.warnOfCrowding(t, rules)
}

func (r *Report) findWarnings(rules town.Rules) {
	warn := func(when bool, about Topic, text string) {
		if when {
			r.Warnings = append(r.Warnings, Warning{about, text})
		}
	}
	warn(r.Found.RoadKm == 0, AboutMap, "the map has no roads, so people travel in straight lines")
	warn(len(r.Water.Unclosed) > 0, AboutMap, r.Water.warning())
	warn(r.Found.lacksBuildings(), AboutMap, fmt.Sprintf("the map has %s km of streets but only %s, so most homes are missing "+
		"and results will not be the real town's; %s", wording.Number(r.Found.StreetKm),
		wording.Plural(r.Found.Buildings-r.Found.MadeBuildings, "building"), getBuildings))
	cutOff := r.Roads.warning(r.Population.Residents)
	warn(cutOff != "", AboutMap, cutOff)
	const few, download = 10, ", so the file may be truncated; download it again"
	lacksWays := r.Skipped.LooseNodes > max(few, r.Found.Nodes/50)
	warn(lacksWays, AboutMap, "no way passes through "+wording.Plural(r.Skipped.LooseNodes, "untagged node")+download)
	warn(!lacksWays && r.Found.Relations == 0 && r.Skipped.LooseWays > few, AboutMap,
		"no relation holds "+wording.Plural(r.Skipped.LooseWays, "untagged way")+download)
	broken := r.Skipped.Clipped + r.Skipped.Open + r.Skipped.Tangled
	warn(broken*100 > r.Found.Buildings, AboutMap,
		"skipped "+wording.Plural(broken, "building")+" with a clipped or broken outline")

	var doubted Figure
	var crowded []string
	for _, f := range r.Population.Figures {
		if f.Crowded {
			crowded = append(crowded, f.Place)
		}
		if !f.Used && f.Doubt != partsUsed && f.Population > doubted.Population {
			doubted = f
		}
	}
	warn(doubted.Population > 0, AboutPopulation, fmt.Sprintf("did not use the population of %s (%s): %s; "+
		"--citizens or --population sets it", doubted.Place, wording.Number(doubted.Population), doubted.Doubt))

	if len(crowded) > 3 {
		crowded = append(crowded[:3], "others")
	}
	warn(crowded != nil, AboutPopulation,
		"the map seems to lack homes in "+strings.Join(crowded, ", ")+", so those that it has are crowded")

	assumed, overflow, guessed, tiny := 0, 0, 0, 0
	for _, school := range r.Schools {
		if school.CapacityBy == ByCatchment && school.Capacity <= rules.SmallestSchool {
			tiny++
		}
		if school.Overflow {
			overflow++
		} else if school.Source == town.Assumed.String() {
			assumed++
		} else if school.LevelBy == ByGuess {
			guessed++
		}
	}
	p := &r.Population
	warn(tiny >= 5 && tiny*3 > len(r.Schools) && p.FromFloorArea > p.FromFigures &&
		int64(p.Residents) == p.FromFloorArea+p.FromFigures, AboutPopulation,
		fmt.Sprintf("%s cannot fill the map's %s, so it seems to lack homes; --citizens or --population sets the number",
			wording.Plural(p.Residents, "resident"), wording.Plural(len(r.Schools), "school")))
	const ownSchools = "; --schools gives your own list"
	warn(assumed > 0, AboutSchools, "assumed "+wording.Plural(assumed, "elementary school")+" where the map has none"+ownSchools)
	warn(overflow > 0, AboutSchools,
		"assumed "+wording.Plural(overflow, "more school")+" where those on the map are too small for the residents"+ownSchools)
	warn(guessed > 0, AboutSchools, "guessed the level of "+wording.Plural(guessed, "school")+ownSchools)
	warn(r.Workplaces.Assumed > 0, AboutWorkplaces, "assumed "+wording.Plural(r.Workplaces.Assumed, "workplace")+
		" in large or central homes, as the map has too few; --workplaces gives your own list")
	warn(len(r.Shelters) > 0 && r.Shelters[0].Source == town.Assumed.String(), AboutShelters,
		"the map has no emergency shelter: assumed "+wording.Plural(len(r.Shelters), "public building")+
			" instead; --shelters gives your own list")
	warn(len(r.Transit.Lines) > 0, AboutTransit,
		"assumed the times of the map's "+wording.Plural(len(r.Transit.Lines), "line")+" of public transport; --gtfs gives real ones")
}

// getBuildings says what to do about a map that lacks its buildings.
const getBuildings = "give --population, download an extract that is not filtered to roads, " +
	"or cut a part whose buildings are mapped with --bbox"

// lacksBuildings reports whether a map has many streets and almost no buildings. A street that is mapped in full has 30
// to 100 buildings a kilometre.
func (f *Found) lacksBuildings() bool {
	const manyKm, fewPerKm = 10, 5
	return f.StreetKm >= manyKm && int64(f.Buildings-f.MadeBuildings) < f.StreetKm*fewPerKm
}

func (r *Report) warnOfCrowding(t *town.Town, rules town.Rules) {
	if text := allot.CrowdedHomes(t, rules); text != "" {
		r.Warnings = append(r.Warnings, Warning{AboutPopulation, text})
	}
	if text := allot.CrowdedWorkplaces(t); text != "" {
		r.Warnings = append(r.Warnings, Warning{AboutWorkplaces, text})
	}
	if r.ShelterShortfall > 0 {
		r.Warnings = append(r.Warnings, Warning{AboutShelters, allot.ShelterShortfall(r.ShelterShortfall)})
	}
}
