package generate

import (
	"slices"
	"strconv"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/headways"
	"github.com/borough/borough/town"
)

// Buses come in on one radial and leave on another, and others go round every second ring, so that one change joins most places.
// Trains run through the centre, beneath the oldest radials.
const (
	ringLinesFrom = 50_000 // citizens
	// A radial that does not reach the centre, or a part of a ring, gets a line if it has this many stops.
	fewestStops = 3
	// A line passes a stop that is within shortestHop of its last, as where it turns a corner.
	shortestHop = 200 * metre
	// longestLine is an hour and a quarter by bus. A longer one could not keep time, and is divided.
	longestLine = 25_000 * metre
	// linesAbreast is how many lines of one generation turn through the same sector. Half of them share any part of its ring.
	linesAbreast = 12
)

// radial is the road that leads outwards from a junction of a ring. Those that begin at one ring are a generation.
type radial struct{ ring, place int }

// lineMaker lays out a town's lines.
type lineMaker struct {
	*stopPlanner
	table    stopTable
	lines    []town.Line
	numbered [town.RailLine + 1]int
	// generations holds the radials, anticlockwise, from the innermost generation out.
	generations [][]radial
}

// transit returns the lines that suit the town. It draws nothing at random.
func (g *generator) transit(r *town.Roads) town.Transit {
	reaches := func(size int32) bool { return size > 0 && g.citizens >= int64(size) }
	buses, trains := reaches(g.rules.BusTown), reaches(g.rules.RailTown) && g.citizens >= oldTownFrom
	if g.rules.LineInterval <= 0 || !buses && !trains {
		return town.Transit{}
	}
	m := lineMaker{stopPlanner: g.newStopPlanner(r), table: stopTable{firstAt: map[int32]int32{}}, generations: g.mainRoads.generations()}
	if buses {
		m.addCrossTownLines()
	}
	if buses && g.citizens >= ringLinesFrom {
		m.addRingLines()
	}
	if trains {
		m.addRailLines()
	}
	return town.Transit{Stops: m.table.stops, Lines: m.lines}
}

func (w *mainRoads) generations() (all [][]radial) {
	for ring, junctions := range w.junctions[:len(w.junctions)-1] {
		if ring > 0 && len(junctions) == len(w.junctions[ring-1]) {
			continue
		}
		var born []radial
		for place := range junctions {
			if ring == 0 || place%2 == 1 {
				born = append(born, radial{ring, place})
			}
		}
		all = append(all, born)
	}
	return all
}

// vertex returns where a radial meets a ring further out.
func (w *mainRoads) vertex(r radial, ring int) int32 {
	return w.outward[ring][r.place*len(w.junctions[ring])/len(w.junctions[r.ring])]
}

func spanFrom(vertex int32) side { return side{from: vertex, to: vertex + 1} }

// outwards returns a radial's stops as far as the town goes on without a break, and the one beyond its gate if it has one.
func (m *lineMaker) outwards(r radial) (stops []*stop) {
	w := &m.mainRoads
	last := len(w.junctions) - 1
	for ring := r.ring; ring < last; ring++ {
		more := m.on(spanFrom(w.vertex(r, ring)))
		if more == nil && stops != nil {
			break
		}
		stops = append(stops, more...)
	}
	if r.ring > 0 && len(stops) < fewestStops {
		return nil
	}
	if beyond := m.pastGate(w.vertex(r, last)); beyond != nil {
		stops = append(stops, beyond)
	}
	return stops
}

// inwards returns the stops from the far end of a radial in to a ring, and the place on that ring which it comes to. Where a
// radial begins, the way goes along the ring to an older one.
func (m *lineMaker) inwards(r radial, to int) (stops []*stop, place int) {
	if stops = m.outwards(r); stops == nil {
		return nil, 0
	}
	w := &m.mainRoads
	slices.Reverse(stops)
	place = r.place
	for ring := r.ring; ring > to; ring-- {
		if len(w.junctions[ring]) > len(w.junctions[ring-1]) {
			stops = append(stops, m.around(ring, place, -(place%2))...)
			place /= 2
		}
		stops = append(stops, reversed(m.on(spanFrom(w.outward[ring-1][place])))...)
	}
	if to == 0 && m.citizens < oldTownFrom {
		stops = append(stops, reversed(m.on(spanFrom(w.outward[0][place]-1)))...)
	}
	return stops, place
}

// around returns the stops on so many spans of a ring from a place: anticlockwise, or clockwise if negative.
func (m *lineMaker) around(ring, place, spans int) (stops []*stop) {
	count := len(m.mainRoads.junctions[ring])
	if spans < 0 {
		return reversed(m.around(ring, place+spans+count, -spans))
	}
	for i := range spans {
		stops = append(stops, m.on(m.mainRoads.arc(ring, (place+i)%count))...)
	}
	return stops
}

func reversed[T any](list []T) []T {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

// addCrossTownLines joins the radials in pairs. A generation goes in as far as the ring where the one before the last begins, so
// that however large the town, no road carries more than a few lines.
func (m *lineMaker) addCrossTownLines() {
	for age, radials := range m.generations {
		if age > 0 && m.citizens < oldTownFrom {
			return
		}
		ringOf := func(back int) int { return m.generations[max(0, age-back)][0].ring }
		apart := min(len(radials)/2, linesAbreast)
		for i, r := range radials {
			if i/apart%2 == 1 {
				continue
			}
			ring := ringOf(2)
			in, from := m.inwards(r, ring)
			out, to := m.inwards(radials[i+apart], ring)
			switch count := len(m.mainRoads.junctions[ring]); {
			case in == nil || out == nil: // one alone goes further in instead
				in, _ = m.inwards(r, ringOf(3))
				out, _ = m.inwards(radials[i+apart], ringOf(3))
			case m.citizens < oldTownFrom: // the radials meet
			case (to-from+count)%count == count/2 && i%2 == 1:
				in = append(in, m.around(ring, from, -count/2)...)
			default:
				in = append(in, m.around(ring, from, (to-from+count)%count)...)
			}
			m.addBusLine(append(in, reversed(out)...))
		}
	}
}

// addRingLines serves the built-up and unbroken parts of the fast rings.
func (m *lineMaker) addRingLines() {
	for ring := 2; ring < len(m.mainRoads.junctions)-1; ring += 2 {
		count := len(m.mainRoads.junctions[ring])
		served := func(place int) []*stop {
			if span := m.mainRoads.arc(ring, place%count); m.plan.isPaved(span) {
				return m.on(span)
			}
			return nil
		}
		gap := 0
		for gap < count && served(gap) != nil {
			gap++
		}
		if gap == count {
			stops := m.around(ring, ring*count/12, count) // each ring begins somewhere else
			m.addBusLine(append(stops, stops[0]))
			continue
		}
		var stops []*stop
		for i := range count {
			more := served(gap + 1 + i)
			if stops = append(stops, more...); more == nil {
				if len(stops) > fewestStops {
					m.addBusLine(stops)
				}
				stops = nil
			}
		}
	}
}

// addBusLine adds a line along some stops, or several end to end if it would be too long.
func (m *lineMaker) addBusLine(along []*stop) {
	var stops []*stop
	var length int64
	for i, s := range along {
		if i > 0 {
			hop := stops[len(stops)-1].at.Distance(s.at)
			if hop < shortestHop {
				continue
			}
			length += hop
		}
		stops = append(stops, s)
	}
	hops := len(stops) - 1
	parts := min(int(length/longestLine)+1, hops)
	for i := range parts {
		m.addLine(town.BusLine, stops[i*hops/parts:(i+1)*hops/parts+1], m.busService())
	}
}

// busService is more frequent with the square root of the population, at intervals that divide an hour.
func (m *lineMaker) busService() headways.Service {
	minutes := int64(m.rules.LineInterval)
	if m.citizens < oldTownFrom {
		return headways.Steady(int32(minutes) * 60)
	}
	wanted := geom.Sqrt(minutes * minutes * oldTownFrom / m.citizens)
	for wanted < minutes && (wanted == 0 || 60%wanted != 0) {
		wanted++
	}
	return headways.WithPeaks(&m.rules, int32(min(minutes, max(wanted, int64(m.rules.CityLineInterval))))*60)
}

// addRailLines adds a line for each Rules.RailTown citizens up to three, and then more with the width of the town. Their stations are
// where the ring lines cross.
func (m *lineMaker) addRailLines() {
	multiple := m.citizens / int64(m.rules.RailTown)
	wanted := int(min(multiple, geom.Sqrt(3*multiple)))
	// It stands on the first ring, where the buses pass.
	central := &stop{name: "Central Station", road: "Central Station", crossing: none, index: none}
	if ring := m.around(0, 0, len(m.mainRoads.junctions[0])); ring != nil {
		central.at, central.crossing = ring[0].at, ring[0].crossing
	}
	service := headways.WithPeaks(&m.rules, max(1, m.rules.CityLineInterval)*60)
	for _, radials := range m.generations {
		half := len(radials) / 2
		for i := range half {
			i = i * 5 % half // 5 shares no factor with half, and spreads the first few round the town
			if stops := slices.Concat(reversed(m.stations(radials[i])), []*stop{central}, m.stations(radials[i+half])); len(stops) > 1 {
				m.addLine(town.RailLine, stops, service)
			}
			if m.numbered[town.RailLine] == wanted {
				return
			}
		}
	}
}

// stations returns new stops beside those of a radial at every second ring.
func (m *lineMaker) stations(r radial) (stations []*stop) {
	w := &m.mainRoads
	last := len(w.junctions) - 1
	for ring := max(2, r.ring+r.ring%2); ring < last; ring += 2 {
		if stops := m.on(spanFrom(w.vertex(r, ring))); stops != nil {
			station := *stops[0]
			station.name, station.index = station.name+" Station", none
			stations = append(stations, &station)
		}
	}
	if beyond := m.pastGate(w.vertex(r, last)); beyond != nil {
		stations = append(stations, beyond)
	}
	return stations
}

// addLine adds a line that calls at some stops in both directions.
func (m *lineMaker) addLine(kind town.LineKind, stops []*stop, service headways.Service) {
	m.numbered[kind]++
	number := strconv.Itoa(m.numbered[kind])
	line := town.Line{ID: kind.String() + "/" + number, Name: number + " " + stops[0].road, Kind: kind, Source: town.Generated}
	if kind == town.RailLine {
		line.Name = "R" + line.Name
	}
	if end := stops[len(stops)-1].road; end != stops[0].road {
		line.Name += " - " + end
	}
	calls := make([]town.Call, len(stops))
	for i, s := range stops {
		calls[i].Stop = m.table.add(s)
	}
	for way, calls := range [...][]town.Call{calls, reversed(calls)} {
		line.Patterns = append(line.Patterns, town.Pattern{Calls: calls, Runs: service.Runs(&m.rules, 2*len(m.lines)+way)})
	}
	m.lines = append(m.lines, line)
}
