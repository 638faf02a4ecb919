package survey

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/borough/borough/internal/importer/headways"
	"github.com/borough/borough/internal/importer/itinerary"
	"github.com/borough/borough/internal/importer/osm"
	"github.com/borough/borough/town"
)

// mostStops bounds the work on one route. The longest real ones have a few hundred.
const mostStops = 1000

// lineBuilder holds the public transport while it is made.
type lineBuilder struct {
	*surveyor
	ways      map[town.ID][]itinerary.Way
	allStops  [town.FerryLine + 1]stopIndex
	areaNames map[town.ID]string
	roadCells map[town.Point]bool
	// stopOf and exitAt find the town's stops, and stopsNamed those with one name.
	stopOf     map[town.ID]int32
	exitAt     map[town.Point]int32
	stopsNamed map[string][]int32
	stations   int32
	services   int
}

// routeGroup is the routes that riders know as one line.
type routeGroup struct {
	id town.ID
	// tags are those of its route_master, if it has one.
	tags   osm.Tags
	routes []*osm.Relation
}

// variant is a pattern before it has runs.
type variant struct {
	calls   []town.Call
	service headways.Service
	tagged  bool
}

// findLines makes lines of the map's route relations. It needs the roads.
func (s *surveyor) findLines() {
	groups := groupRoutes(s.m)
	for _, g := range groups {
		s.report.Transit.Routes += len(g.routes)
	}
	if s.Rules.LineInterval <= 0 {
		return
	}
	b := &lineBuilder{
		surveyor: s, ways: map[town.ID][]itinerary.Way{},
		stopOf: map[town.ID]int32{}, exitAt: map[town.Point]int32{}, stopsNamed: map[string][]int32{},
	}
	// Where most of a network's numbers look like those of night lines, the letter means something else.
	nightly := map[string]int{}
	for _, g := range groups {
		tags := g.routes[0].Tags
		if nightly[tags.Get("network")]--; nightNumber.MatchString(tags.Get("ref")) {
			nightly[tags.Get("network")] += 2
		}
	}
	for _, g := range groups {
		b.addLine(g, nightly[g.routes[0].Tags.Get("network")] <= 0)
	}
	s.report.Transit.Stops = len(b.stopOf)
}

// groupRoutes joins routes by their route_master, or else by their vehicle, number and network.
func groupRoutes(m *osm.Map) (groups []*routeGroup) {
	isGroup := func(r *osm.Relation) bool {
		return r.Tags.Get("route_master") != "" || r.Tags.Get("type") == "route_master" || len(r.Members) > 0 &&
			!slices.ContainsFunc(r.Members, func(m osm.Reference) bool { return m.ID.Kind() != town.KindRelation || m.Role != "" })
	}
	masters := map[town.ID]*routeGroup{}
	for i := range m.Relations {
		if r := &m.Relations[i]; r.Tags.Vehicle() != "" && isGroup(r) {
			g := &routeGroup{id: town.NewID(town.KindRelation, r.ID), tags: r.Tags}
			for _, member := range r.Members {
				masters[member.ID] = cmp.Or(masters[member.ID], g)
			}
		}
	}
	var routes []*osm.Relation
	numbered := map[[3]string]*routeGroup{}
	numberOf := func(r *osm.Relation) [3]string {
		ref := cmp.Or(r.Tags.Get("ref"), r.Tags.Get("name"), strconv.FormatInt(r.ID, 10))
		return [3]string{r.Tags.Vehicle(), ref, cmp.Or(r.Tags.Get("network"), r.Tags.Get("operator"))}
	}
	for i := range m.Relations {
		if r := &m.Relations[i]; r.Tags.Vehicle() != "" && !isGroup(r) {
			routes = append(routes, r)
			numbered[numberOf(r)] = cmp.Or(numbered[numberOf(r)], masters[town.NewID(town.KindRelation, r.ID)])
		}
	}
	for _, r := range routes {
		id := town.NewID(town.KindRelation, r.ID)
		g := cmp.Or(masters[id], numbered[numberOf(r)])
		if g == nil {
			g = &routeGroup{id: id}
			numbered[numberOf(r)] = g
		}
		if g.routes = append(g.routes, r); len(g.routes) == 1 {
			groups = append(groups, g)
		}
	}
	return groups
}

func (b *lineBuilder) addLine(g *routeGroup, trustNumbers bool) {
	named := slices.Concat(g.tags, g.routes[0].Tags)
	line := town.Line{ID: g.id.String(), Name: lineName(named), Kind: vehicles[named.Vehicle()].kind, Source: town.Assumed}
	entry := LineEntry{ID: line.ID, Name: line.Name, Kind: line.Kind.String(), IntervalBy: ByGuess}
	var variants []variant
	for _, r := range g.routes {
		tags := slices.Concat(r.Tags, g.tags)
		why := notEveryday(tags, len(r.Ways))
		if why == "" && trustNumbers && nightNumber.MatchString(tags.Get("ref")) {
			why = whyNightNumber
		}
		var patterns [][]town.Call
		if why == "" {
			patterns, why = b.patternsOf(r, line.Kind, len(g.routes) > 1, &entry)
		}
		if why != "" {
			b.report.Transit.LeftOut = append(b.report.Transit.LeftOut, NotLine{town.NewID(town.KindRelation, r.ID).String(), lineName(tags), why})
		}
		service, tagged := serviceOf(tags, &b.Rules)
		for _, calls := range patterns {
			variants = append(variants, variant{calls, service, tagged})
		}
	}
	if variants == nil {
		return
	}
	variants = withoutShortWorkings(variants)
	line.Patterns = b.shareRuns(variants)
	entry.describe(&line, b.town.Transit.Stops, variants[0])
	b.town.Transit.Lines, b.report.Transit.Lines = append(b.town.Transit.Lines, line), append(b.report.Transit.Lines, entry)
}

// patternsOf returns the calls of each trip along a route, or why there are none.
func (b *lineBuilder) patternsOf(r *osm.Relation, kind town.LineKind, hasOthers bool, entry *LineEntry) (patterns [][]town.Call, why string) {
	route, stops := b.readRoute(r, kind)
	if len(stops) > mostStops {
		return nil, whyTooLong
	}
	route.OneWay = hasOthers || r.Tags.Get("public_transport:version") == "2" || r.Tags.Get("oneway") == "yes"
	traced := itinerary.Trace(&route)
	for _, trip := range traced.Trips {
		// Both poles of a stop may be among those of one direction.
		visits := slices.CompactFunc(slices.Clone(trip.Stops), func(i, k int) bool {
			apart, a, c := traced.Kerbs[i].Distance(traced.Kerbs[k]), &stops[i], &stops[k]
			return a.id == c.id || a.name == c.name && a.name != "" && apart < sameStation/2 ||
				apart < samePlace && (route.Unlisted || a.name == "" || c.name == "")
		})
		if len(visits) < 2 && trip.From == nil && trip.To == nil {
			continue
		}
		var calls []town.Call
		for _, i := range visits {
			s := &stops[i]
			calls = append(calls, town.Call{Stop: b.stop(s, traced.Kerbs[i]), NoPickUp: s.noPickUp, NoDropOff: s.noDropOff})
		}
		if trip.To != nil {
			calls = append(calls, town.Call{Stop: b.exit(*trip.To, calls[len(calls)-1].Stop)})
		}
		if trip.From != nil {
			calls = slices.Insert(calls, 0, town.Call{Stop: b.exit(*trip.From, calls[0].Stop)})
		}
		patterns = append(patterns, calls)
	}
	if patterns == nil {
		return nil, whyNoStops
	}
	entry.Reordered, entry.StopsAssumed = entry.Reordered || traced.Reordered, entry.StopsAssumed || route.Unlisted
	return patterns, ""
}

// stop returns the index of a stop. It stands on the way of the first route to call there, so that a bus is not drawn into a side
// street that is nearer to the pole.
func (b *lineBuilder) stop(s *mappedStop, kerb town.Point) int32 {
	stops := &b.town.Transit.Stops
	index, known := b.stopOf[s.id]
	if known {
		return index
	}
	index = int32(len(*stops))
	added := town.Stop{ID: s.id.String(), Name: s.name, At: kerb}
	if s.name != "" {
		for _, i := range b.stopsNamed[s.name] {
			if other := &(*stops)[i]; other.At.Distance(kerb) < sameStation/2 {
				if other.Station == 0 {
					b.stations++
					other.Station = b.stations
				}
				added.Station = other.Station
				break
			}
		}
		if added.Station == 0 {
			b.stopsNamed[s.name] = append(b.stopsNamed[s.name], index)
		}
	}
	b.stopOf[s.id], *stops = index, append(*stops, added)
	return index
}

// exit returns the stop that stands for what lies past a point on the edge of the map.
func (b *lineBuilder) exit(at town.Point, last int32) int32 {
	stops := &b.town.Transit.Stops
	index, known := b.exitAt[at]
	if !known {
		index, b.exitAt[at] = int32(len(*stops)), int32(len(*stops))
		name := "Beyond " + cmp.Or((*stops)[last].Name, "the map")
		*stops = append(*stops, town.Stop{ID: "beyond/" + strconv.Itoa(len(b.exitAt)), Name: name, At: at, Beyond: true})
	}
	return index
}

// withoutShortWorkings keeps the variants that are no part of another, longest first. Many differ only beyond the map.
func withoutShortWorkings(variants []variant) (kept []variant) {
	slices.SortStableFunc(variants, func(a, b variant) int { return len(b.calls) - len(a.calls) })
	for _, v := range variants {
		if !slices.ContainsFunc(kept, func(other variant) bool {
			rest := v.calls
			for _, c := range other.calls {
				if len(rest) > 0 && rest[0].Stop == c.Stop {
					rest = rest[1:]
				}
			}
			return len(rest) == 0
		}) {
			kept = append(kept, v)
		}
	}
	return kept
}

// shareRuns gives a line its runs. Variants that go the same way take turns, so that the line keeps its interval where they overlap,
// however many the map has.
func (b *lineBuilder) shareRuns(variants []variant) (patterns []town.Pattern) {
	var directions [][]variant
	for _, v := range variants {
		i := slices.IndexFunc(directions, func(d []variant) bool { return b.goTogether(d[0].calls, v.calls) })
		if i < 0 {
			i, directions = len(directions), append(directions, nil)
		}
		directions[i] = append(directions[i], v)
	}
	for _, d := range directions {
		runs := d[0].service.Runs(&b.Rules, b.services)
		b.services++
		for i, v := range d[:min(len(d), len(runs))] {
			p := town.Pattern{Calls: v.calls}
			for k := i; k < len(runs); k += len(d) {
				p.Runs = append(p.Runs, runs[k])
			}
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// goTogether reports whether a pattern has hops from station to station in common with another, and more than it has in reverse.
func (b *lineBuilder) goTogether(long, short []town.Call) bool {
	place := func(c town.Call) int32 { return cmp.Or(-b.town.Transit.Stops[c.Stop].Station, c.Stop) }
	hops := map[[2]int32]bool{}
	for i := 1; i < len(long); i++ {
		hops[[2]int32{place(long[i-1]), place(long[i])}] = true
	}
	balance := 0
	for i := 1; i < len(short); i++ {
		if hops[[2]int32{place(short[i-1]), place(short[i])}] {
			balance++
		}
		if hops[[2]int32{place(short[i]), place(short[i-1])}] {
			balance--
		}
	}
	return balance > 0
}
