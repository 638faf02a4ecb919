package survey

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/borough/borough/internal/importer/headways"
	"github.com/borough/borough/internal/importer/osm"
	"github.com/borough/borough/town"
)

// vehicle is what a value of [osm.Tags.Vehicle] means.
type vehicle struct {
	kind town.LineKind
	// word begins the names of its lines.
	word     string
	frequent bool
}

var vehicles = wordTable(map[string]vehicle{
	"bus trolleybus minibus share_taxi coach": {town.BusLine, "Bus", false},
	"tram light_rail":                         {town.TramLine, "Tram", true},
	"funicular":                               {town.TramLine, "Funicular", true},
	"subway monorail":                         {town.RailLine, "Metro", true},
	"train":                                   {town.RailLine, "Train", false},
	"ferry":                                   {town.FerryLine, "Ferry", false},
})

// The reasons to leave a route out.
const (
	whyDisused      = "not in use"
	whyNight        = "only at night"
	whyNightNumber  = "numbered as night lines are"
	whySchool       = "for pupils only"
	whyTourist      = "for tourists, a season or events"
	whyLongDistance = "long-distance"
	whyOnDemand     = "only on demand"
	whyWeekend      = "not on weekdays"
	whyNoStops      = "with too few stops in the town"
	whyTooLong      = "with over 1,000 stops"
)

var (
	// services holds the values of the tags service, passenger and bus that are no everyday local service.
	services = wordTable(map[string]string{
		"night":  whyNight,
		"school": whySchool,
		"tourism tourist touristic event events ski":                                whyTourist,
		"long_distance high_speed national international intercity car car_shuttle": whyLongDistance,
		"on_demand": whyOnDemand,
	})
	// telltales are words in the name of a route, or of its network.
	telltales = []struct {
		words *regexp.Regexp
		why   string
	}{
		{regexp.MustCompile(`night ?(bus|line|liner)|nacht(bus|linie|express)|noctilien|nattbuss?`), whyNight},
		{regexp.MustCompile(`school ?bus|sch(u|üler)l?bus|bus scolaire|scuolabus|(bus|ônibus|transporte) escolar`), whySchool},
		{regexp.MustCompile(`sightseeing|hop[- ]on|\bski[- ]?bus|stadtrundfahrt`), whyTourist},
		{regexp.MustCompile(`flixbus|flixtrain|greyhound|megabus|eurolines`), whyLongDistance},
	}
	expressTrain = regexp.MustCompile(`\b(ICE?|EC|EN|NJ|RJX?|TGV|AVE)\b`)
	nightNumber  = regexp.MustCompile(`^(N[ELT]? ?\d+|\d+N)$`)
	// weekendOnly matches opening hours whose every part names only the days of a weekend or holidays.
	weekendOnly = regexp.MustCompile(`^(\s*((Sa|Su|PH)[-, ]+)+[\d:, +-]+(;|$))+$`)
)

// notEveryday returns why a route is no everyday local service, or "". Its tags are followed by those of its group.
func notEveryday(tags osm.Tags, ways int) string {
	for _, key := range [...]string{"service", "passenger", "bus"} {
		// A route that is of several kinds counts as the first.
		if first, _, _ := strings.Cut(tags.Get(key), ";"); services[first] != "" {
			return services[first]
		}
	}
	is := func(key string) bool { return tags.Get(key) != "" && tags.Get(key) != "no" }
	// Local trains have a line's number. One with none that runs over this many ways goes far.
	const manyWays = 200
	untold := tags.Vehicle() == "train" && !is("service") && !is("passenger")
	switch state := tags.Get("state"); {
	case disused(tags) || state == "proposed" || state == "construction" || state == "disused":
		return whyDisused
	case tags.Get("by_night") == "only":
		return whyNight
	case tags.Get("school") == "only" || tags.Get("school") == "yes" || is("school_bus"):
		return whySchool
	case tags.Get("tourism") == "yes" || tags.Get("tourism") == "attraction" || is("seasonal") || tags.Get("usage") == "tourism":
		return whyTourist
	case tags.Get("on_demand") == "only" || tags.Get("on_demand") == "yes":
		return whyOnDemand
	case weekendOnly.MatchString(tags.Get("opening_hours")):
		return whyWeekend
	case tags.Vehicle() == "coach", untold && (expressTrain.MatchString(tags.Get("ref")) || !is("ref") && ways > manyWays):
		return whyLongDistance
	}
	name := strings.ToLower(tags.Get("name") + "\n" + tags.Get("network"))
	for _, t := range telltales {
		if t.words.MatchString(name) {
			return t.why
		}
	}
	return ""
}

// serviceOf returns how often a route runs, and whether its tags say so.
func serviceOf(tags osm.Tags, rules *town.Rules) (headways.Service, bool) {
	interval := func(key string) int32 {
		if seconds := parseSeconds(tags.Get(key)); seconds >= 60 {
			return int32(seconds)
		}
		return 0
	}
	if usual := cmp.Or(interval("interval"), interval("headway"), interval("headway:midday")); usual > 0 {
		return headways.Service{Usual: usual, Peak: cmp.Or(interval("interval:peak"), interval("headway:morning_peak"), usual)}, true
	}
	if vehicles[tags.Vehicle()].frequent && rules.CityLineInterval > 0 {
		return headways.WithPeaks(rules, min(rules.CityLineInterval, rules.LineInterval)*60), false
	}
	return headways.WithPeaks(rules, rules.LineInterval*60), false
}

// lineName is one that a person can type, such as "Bus 11".
func lineName(tags osm.Tags) string {
	word := vehicles[tags.Vehicle()].word
	if ref, _, _ := strings.Cut(tags.Get("ref"), ";"); cleanName(ref) != "" {
		return word + " " + cleanName(ref)
	}
	return cmp.Or(cleanName(tags.Get("name")), cleanName(word+" "+tags.Get("to")))
}

// isStopOf reports whether a node is a stop at which a line would call if it came by.
func isStopOf(kind town.LineKind, tags osm.Tags) bool {
	isStop := tags.Get("public_transport") == "platform" || tags.Get("public_transport") == "stop_position"
	switch kind {
	case town.BusLine:
		return tags.Get("highway") == "bus_stop" || isStop && (tags.Get("bus") == "yes" || tags.Get("trolleybus") == "yes")
	case town.TramLine:
		return tags.Get("railway") == "tram_stop" || isStop && (tags.Get("tram") == "yes" || tags.Get("light_rail") == "yes")
	case town.FerryLine:
		return tags.Get("amenity") == "ferry_terminal" || isStop && tags.Get("ferry") == "yes"
	}
	return tags.Get("railway") == "station" || tags.Get("railway") == "halt" || tags.Get("railway") == "stop"
}
