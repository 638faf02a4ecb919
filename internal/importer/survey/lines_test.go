package survey_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/borough/borough/internal/importer/osm"
	"github.com/borough/borough/internal/importer/osm/osmtest"
	"github.com/borough/borough/internal/importer/survey"
	"github.com/borough/borough/town"
)

// busMap is a village on a main road, of the ways 0 to 4, each 500 m long. The stops A to E stand beside their middles.
type busMap struct {
	*osmtest.Map
	ids map[string]town.ID
}

func newBusMap() busMap {
	m := busMap{village(), map[string]town.ID{"lost": town.NewID(town.KindWay, 5), "Lost": town.NewID(town.KindNode, 5)}}
	for i := range int32(5) {
		m.road(fmt.Sprint(i), "", 400+500*i, 0, 900+500*i, 0)
		m.stop(string('A'+i), 650+500*i, -8)
	}
	return m
}

func (m busMap) road(name, tags string, xy ...int32) {
	m.ids[name] = m.Way("highway=primary|"+tags, xy...)
}

func (m busMap) stop(name string, x, y int32) {
	m.ids[name] = m.Node("highway=bus_stop|name="+strings.TrimRight(name, "'"), x, y)
}

// route adds a relation of members such as "A:platform 0 1:forward".
func (m busMap) route(tags, members string) town.ID {
	var all []osm.Reference
	for member := range strings.FieldsSeq(members) {
		name, role, _ := strings.Cut(member, ":")
		all = append(all, osm.Reference{ID: m.ids[name], Role: role})
	}
	return m.Group("type=route|"+tags, all...)
}

// patterns returns a line's as the names of their stops, with > for one beyond the map, in the order of the alphabet.
func (w imported) patterns(l town.Line) (all []string) {
	for _, p := range l.Patterns {
		var names []string
		for _, c := range p.Calls {
			if s := w.Transit.Stops[c.Stop]; s.Beyond {
				names = append(names, ">")
			} else {
				names = append(names, s.Name)
			}
		}
		all = append(all, strings.Join(names, " "))
	}
	slices.Sort(all)
	return all
}

const oldBus, newBus = "route=bus|ref=1", "route=bus|ref=1|public_transport:version=2"

func TestCallsFollowTheWaysHoweverARouteIsMapped(t *testing.T) {
	const both = "A B C D E, E D C B A"
	for name, c := range map[string]struct {
		draw func(busMap)
		want string
	}{
		"one relation for both directions": {func(m busMap) { m.route(oldBus, "0 1 2 3 4 A B C D E") }, both},
		"stops out of order":               {func(m busMap) { m.route(oldBus, "0 1 2 3 4 A C B D E") }, both},
		"the first two stops swapped":      {func(m busMap) { m.route(oldBus, "0 1 2 3 4 B A C D E") }, both},
		"nothing in order":                 {func(m busMap) { m.route(oldBus, "3 0 4 2 1 D A E B C") }, both},
		"a gap in the ways":                {func(m busMap) { m.route(oldBus, "3 0 4 1 D A E B C") }, both},
		"no ways":                          {func(m busMap) { m.route(oldBus, "D A E B C") }, both},
		"a deleted stop":                   {func(m busMap) { m.route(oldBus, "0 1 2 3 4 A B Lost C D E Lost") }, both},
		"one direction":                    {func(m busMap) { m.route(newBus, "E D C B A 4 3 2 1 0") }, "E D C B A"},
		"one direction out of order":       {func(m busMap) { m.route(newBus, "E B C D A 4 3 2 1 0") }, "E D C B A"},
		"one direction with no stops":      {func(m busMap) { m.route(newBus, "4 3 2 1 0") }, "E D C B A"},
		"two relations with one number": {func(m busMap) {
			m.route(oldBus, "0 1 2 3 4")
			m.route(oldBus, "4 3 2 1 0")
		}, both},
		"a list for each direction": {func(m busMap) {
			m.route(oldBus, "0 1 2 3 4 A:stop B:forward_stop C:forward_stop D:forward_stop E:stop D:backward_stop B:backward_stop")
		}, "A B C D E, E D B A"},
		"a pole on each side": {func(m busMap) {
			m.stop("B'", 1120, 8)
			m.route(oldBus, "0 1 2 3 4 A B:forward_stop C D E B':backward_stop")
		}, both},
		"no stops, and one in a side street": {func(m busMap) {
			m.road("side", "", 900, 0, 900, 300)
			m.stop("S", 905, 20)
			m.route(oldBus, "2 0 1 4 3")
		}, both},
		"a branch": {func(m busMap) {
			m.road("branch", "", 1900, 0, 1900, 900)
			m.stop("F", 1908, 400)
			m.stop("G", 1908, 700)
			m.route(oldBus, "0 1 2 3 4 branch A G C B E F D")
		}, "A B C D E, A B C F G, E D C B A, G F C B A"},
		"a spur": {func(m busMap) {
			m.road("spur", "", 1900, 0, 1900, 300)
			m.stop("F", 1908, 290)
			m.route(oldBus, "spur 3 0 4 2 1 A C B E F D")
		}, "A B C F D E, E D F C B A"},
		"a street for each direction": {func(m busMap) {
			m.road("back", "oneway=yes", 1900, 0, 1900, 100, 1400, 100, 1400, 0)
			m.stop("F", 1650, 108)
			m.route(oldBus, "0 1 2:forward back:forward 3 4 A B C F D E")
		}, "A B C D E, E D F B A"},
		"a loop": {func(m busMap) {
			m.road("back", "", 1400, 0, 1400, 300, 400, 300, 400, 0)
			m.stop("F", 900, 308)
			m.route(oldBus, "0 1 back A B F A")
		}, "A B F A"},
		"stops beyond the map": {func(m busMap) { m.route(oldBus, "2 3 4 lost C D E Lost") }, "> E D C, C D E >"},
		"ways beyond the map":  {func(m busMap) { m.route(oldBus, "2 3 4 lost") }, "> E D C, C D E >"},
		"off the map and back": {func(m busMap) { m.route(newBus, "A B Lost Lost Lost E 0 1 lost 4") }, "> E, A B >"},
		"a variant that stops short": {func(m busMap) {
			m.route(newBus, "A B C 0 1 2")
			m.route(newBus, "A B C D 0 1 2 3")
		}, "A B C D"},
	} {
		m := newBusMap()
		c.draw(m)
		w := importMap(t, m.Map, survey.Options{})
		if len(w.Transit.Lines) != 1 {
			t.Errorf("%s: %d lines", name, len(w.Transit.Lines))
		} else if got := strings.Join(w.patterns(w.Transit.Lines[0]), ", "); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAMasterMakesOneLineAndAStopPositionAndItsPlatformOneCall(t *testing.T) {
	m := newBusMap()
	m.ids["a"], m.ids["e"] = m.Node("public_transport=stop_position", 660, 0), m.Node("public_transport=stop_position", 2660, 0)
	out := m.route(newBus, "a:stop_entry_only A:platform_entry_only C:platform e:stop E:platform 0 1 2 3 4")
	back := m.route("route=bus|ref=1R", "e:stop E:platform C:platform a:stop A:platform 4 3 2 1 0")
	master := m.Group("type=route_master|route_master=bus|ref=1|interval=00:20", osm.Reference{ID: out}, osm.Reference{ID: back})
	w := importMap(t, m.Map, survey.Options{})
	l := w.Transit.Lines[0]
	if got := w.patterns(l); len(w.Transit.Lines) != 1 || l.ID != master.String() || l.Name != "Bus 1" || l.Source != town.Assumed ||
		!slices.Equal(got, []string{"A C E", "E C A"}) {
		t.Fatalf("%s, %s: %q", l.ID, l.Name, got)
	}
	p := l.Patterns[0]
	if first := p.Calls[0]; w.Transit.Stops[first.Stop].ID != m.ids["A"].String() || !first.NoDropOff || first.NoPickUp {
		t.Errorf("the first call is %+v, at %+v", first, w.Transit.Stops[first.Stop])
	}
	if p.Runs[10].Starts-p.Runs[9].Starts != 20*60 || w.report.Transit.Lines[0].IntervalBy != survey.ByTag {
		t.Errorf("runs at %v", p.Runs)
	}
	for name, data := range m.Encodings() {
		if got := importFile(t, osmtest.File(t, data), survey.Options{}); !reflect.DeepEqual(got.Transit, w.Transit) {
			t.Errorf("%s gives other lines", name)
		}
	}
	box, _ := osm.ParseBox("9.49,47.09,9.525,47.11")
	cut := importMap(t, m.Map, survey.Options{BBox: &box})
	if l := cut.Transit.Lines[0]; l.ID != master.String() || !slices.Equal(cut.patterns(l), []string{"> C A", "A C >"}) {
		t.Errorf("a box leaves %s with %q", l.ID, cut.patterns(l))
	}
}

func TestVariantsOfALineTakeTurns(t *testing.T) {
	m := newBusMap()
	m.route(newBus+"|interval=60", "A B C E 0 1 2 3 4")
	m.route(newBus+"|interval=60", "A B D E 0 1 2 3 4")
	p := importMap(t, m.Map, survey.Options{}).Transit.Lines[0].Patterns
	if len(p) != 2 || len(p[0].Runs)+len(p[1].Runs) != 20 || p[1].Runs[1].Starts-p[1].Runs[0].Starts != 2*3600 {
		t.Errorf("got %+v", p)
	}
}

func TestWhatIsNoEverydayServiceIsLeftOutAndReported(t *testing.T) {
	m := newBusMap()
	want := map[string]string{}
	for tags, why := range map[string]string{
		"route=bus|ref=2|by_night=only": "night", "route=bus|ref=N3": "night", "route=bus|ref=4|bus=school": "pupils",
		"route=bus|name=City Sightseeing": "tourists", "route=coach|ref=5": "long-distance", "route=train|ref=IC 6": "long-distance",
		"route=train|ref=7|service=high_speed": "long-distance", "route=tram|ref=8|disused=yes": "not in use",
		"route=bus|ref=9|on_demand=yes": "demand", "route=bus|ref=10|opening_hours=Sa,Su 08:00-20:00": "weekdays",
	} {
		want[m.route(tags, "A B 0 1").String()] = why
	}
	want[m.route("route=bus|ref=11|public_transport:version=2", "A 0").String()] = "too few stops"
	for _, tags := range []string{"ref=12|by_night=yes", "ref=13|opening_hours=Sa 08:00-12:00; Mo-Fr 06:00-20:00", "ref=14|name=To School Lane"} {
		m.route("route=bus|"+tags, "A B 0 1")
	}
	m.route("route=hiking", "A B 0 1")
	w := importMap(t, m.Map, survey.Options{})
	for _, e := range w.report.Transit.LeftOut {
		if want[e.ID] == "" || !strings.Contains(e.Why, want[e.ID]) {
			t.Errorf("left out %+v", e)
		}
	}
	if r := w.report.Transit; len(r.LeftOut) != len(want) || len(r.Lines) != 3 || !w.warns(survey.AboutTransit) {
		t.Errorf("got %+v", r)
	}
	var with, without strings.Builder
	_, _ = w.report.Print(&with, nil, ""), w.report.Print(&without, []survey.Topic{survey.AboutTransit}, "")
	if !strings.Contains(with.String(), "left out 1 route, for pupils only: Bus 4") || strings.Contains(without.String(), "--gtfs") {
		t.Errorf("the reports are\n%s\n%s", &with, &without)
	}
	rules := town.DefaultRules()
	rules.LineInterval = 0
	if got := importMap(t, m.Map, survey.Options{Rules: rules}).Transit; got.Lines != nil || got.Stops != nil {
		t.Errorf("rules without an interval give %+v", got)
	}
}

func TestLiechtensteinsMainLineRunsFromSargansToFeldkirch(t *testing.T) {
	w := realTown(t, "liechtenstein.osm.pbf")
	// The ways of these relations are so many metres long. Stops cut their corners, but an order that zigzags would be longer.
	ways := map[string]int64{"Bus 11": 28_631, "Bus 70": 11_974, "Bus 21": 14_929, "Bus 26": 6298, "Bus 32": 16_970, "Bus 35": 10_614}
	for _, l := range w.Transit.Lines {
		for _, p := range l.Patterns {
			var length int64
			for i := 1; i < len(p.Calls); i++ {
				length += w.Transit.Stops[p.Calls[i-1].Stop].At.Distance(w.Transit.Stops[p.Calls[i].Stop].At)
			}
			if want := ways[l.Name] * 100; len(l.Patterns) != 2 || want > 0 && (length > want || length < want*7/10) {
				t.Errorf("%s has %d patterns, and one of %d m", l.Name, len(l.Patterns), length/100)
			}
		}
	}
	rest := w.patterns(w.Transit.Lines[0])[0]
	for _, stop := range []string{"> Balzers", "Triesen Post", "Vaduz Post", "Schaan Bahnhof", "Eschen Post", "Schaanwald Zollamt >"} {
		var found bool
		if _, rest, found = strings.Cut(rest, stop); !found {
			t.Fatalf("%s is out of place in %q", stop, w.patterns(w.Transit.Lines[0]))
		}
	}
	if r := w.report.Transit; len(r.Lines) != 16 || len(r.LeftOut) != 2 {
		t.Errorf("got %+v", r)
	}
}
