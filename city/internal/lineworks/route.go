package lineworks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/files/scenario"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/text/spell"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// route is the calls of a new line, as they are laid out. It adds the stops that it needs to the plan.
type route struct {
	*plan
	line    *town.Line
	network *roads.Network
	byID    map[string]int32
	calls   []town.Call
}

func newRoute(p *plan, line *town.Line, network *roads.Network) *route {
	r := &route{plan: p, line: line, network: network, byID: make(map[string]int32, len(p.Stops))}
	for i, s := range p.Stops {
		r.byID[s.ID] = int32(i)
	}
	return r
}

func (r *route) position(at town.Point) town.LonLat {
	return ecs.ReadsSingleton[core.Place](r.world).Get(r.world).Projection.Unproject(at)
}

// describe gives a stop as a scenario would, to about a metre.
func (r *route) describe(s Stop) string {
	if s.ID != "" {
		return fmt.Sprintf("%.60q", s.ID)
	}
	at, round := r.position(s.At), func(n int32) string { return scenario.Degrees((n + min(max(n, -50), 50)) / 100 * 100) }
	return fmt.Sprintf("[%s, %s]", round(at.Lon), round(at.Lat))
}

// call adds one. Its error is what is said of the stop.
func (r *route) call(wanted Stop) (err error) {
	var stop int32
	if wanted.ID != "" {
		stop, err = r.existing(wanted.ID)
	} else {
		stop, err = r.placed(wanted.At)
	}
	if err != nil {
		return err
	}
	if n := len(r.calls); n > 0 && r.calls[n-1].Stop == stop {
		return fmt.Errorf("is the same as the one before; positions within %d m of a stop mean that stop", r.rules.StopSnap)
	}
	r.calls = append(r.calls, town.Call{Stop: stop})
	return nil
}

func (r *route) existing(id string) (int32, error) {
	if i, ok := r.byID[id]; ok {
		return i, r.usable(&r.Stops[i])
	}
	if len(r.Stops) == 0 {
		return 0, errors.New("is no stop's id, since this town has none; give a position, as [lon, lat]")
	}
	var ids, namesakes []string
	wanted := plain(id)
	for _, s := range r.Stops {
		if ids = append(ids, s.ID); plain(s.Name) == wanted {
			namesakes = append(namesakes, fmt.Sprintf("%.60q", s.ID))
		}
	}
	if len(namesakes) > 0 {
		return 0, fmt.Errorf("is a name, and not an id; the stops of that name are %s", abridged(namesakes))
	}
	near := r.Stops[spell.Nearest(id, ids)]
	return 0, fmt.Errorf("is no stop's id; the nearest is %.60q (%.60s), and stops.csv has them all", near.ID, near.Name)
}

// usable returns why the line cannot call at a stop.
func (r *route) usable(s *town.Stop) error {
	if s.Beyond {
		return nil
	}
	switch a := r.network.Join(s.At); {
	case r.line.Kind == town.BusLine && !a.Reachable(routing.Car):
		return errors.New("has no road near it for a bus")
	case !a.Reachable(routing.Foot):
		return errors.New("has no street or path near it, so nobody can walk to it")
	}
	return nil
}

// placed returns the nearest usable stop that a position may mean, or else a new one.
func (r *route) placed(at town.Point) (int32, error) {
	if !geom.At(town.Point{}).Grow(geom.Limit / 2).Contains(at) {
		return 0, errors.New("is out of the town")
	}
	best, least := -1, int64(r.rules.StopSnap)*int64(r.rules.StopSnap)*100*100+1
	for i := range r.Stops {
		if s := &r.Stops[i]; !s.Beyond && geom.Distance2(s.At, at) < least && r.usable(s) == nil {
			best, least = i, geom.Distance2(s.At, at)
		}
	}
	if best >= 0 {
		return int32(best), nil
	}

	number, a := len(r.calls)+1, r.network.Join(at)
	stop := town.Stop{ID: fmt.Sprintf("%s/%d", r.line.ID, number), Name: fmt.Sprintf("%s, stop %d", r.line.Name, number), At: at}
	if err := r.usable(&stop); err != nil && !r.editor.Near(geom.At(at)) {
		return 0, fmt.Errorf("is out of the town; %s", r.editor.WhereTownIs(r.position(at)))
	} else if err != nil {
		return 0, err
	}
	if r.line.Kind == town.BusLine && a.Car.Link >= 0 && a.Car.Gap > r.rules.StopReach*100 {
		return 0, fmt.Errorf("has no road near it for a bus: the nearest is %d m away, at %s, and transit.stop_reach is %d m",
			a.Car.Gap/100, r.describe(Stop{At: r.network.Kerb(at, a.Car.Link)}), r.rules.StopReach)
	}
	if all := r.network.Roads(); a.Car.Link >= 0 && a.Car.Gap <= r.rules.StopReach*100 {
		if name := all.Links[a.Car.Link].Name; name > 0 && strings.TrimSpace(all.Names[name]) != "" {
			stop.Name = all.Names[name]
		}
	}
	for _, taken := r.byID[stop.ID]; taken; _, taken = r.byID[stop.ID] {
		stop.ID += "+"
	}
	r.byID[stop.ID], r.Stops = int32(len(r.Stops)), append(r.Stops, stop)
	return r.byID[stop.ID], nil
}

func (r *route) checkLength() error {
	if !slices.ContainsFunc(r.calls, func(c town.Call) bool { return !r.Stops[c.Stop].Beyond }) {
		return errors.New("all the stops are beyond the map, so nobody in the town could ride")
	}
	var length int64
	for i := 1; i < len(r.calls); i++ {
		length += r.Stops[r.calls[i-1].Stop].At.Distance(r.Stops[r.calls[i].Stop].At)
	}
	if km := length / 1000_00; km > mostKm {
		return fmt.Errorf("the line is %d km long, and the most is %d", km, mostKm)
	}
	return nil
}

// checkDrives requires a way for a bus from each stop to the next, when no road is closed.
func (r *route) checkDrives(e *Edit) error {
	if r.line.Kind != town.BusLine {
		return nil
	}
	search := r.network.Borrow()
	defer r.network.Return(search)
	for i := 1; i < len(r.calls); i++ {
		from, to := &r.Stops[r.calls[i-1].Stop], &r.Stops[r.calls[i].Stop]
		if from.Beyond || to.Beyond {
			continue
		}
		if !r.network.DrivesIfOpen(search, r.network.Join(from.At), r.network.Join(to.At)) {
			return fmt.Errorf("no drive joins stop %d, %s, and stop %d, %s", i, r.describe(e.Stops[i-1]), i+1, r.describe(e.Stops[i]))
		}
	}
	return nil
}
