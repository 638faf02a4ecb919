package actions

import (
	"cmp"
	"fmt"

	"github.com/borough/borough/city/internal/editing"
	"github.com/borough/borough/city/internal/lineworks"
	"github.com/borough/borough/internal/files/scenario"
	"github.com/borough/borough/town"
)

// LineEdit reads an edit of the lines of the editor's town. The keys that its action does not take must be absent.
func LineEdit(ed *editing.Editor, action lineworks.Action, k Keys) (e lineworks.Edit, err error) {
	e = lineworks.Edit{Action: action}
	var errs [8]error
	if action == lineworks.Add {
		e.Name, errs[0] = k.Text("name")
		e.Stops, errs[1] = readStops(ed, k)
	} else {
		e.Target, errs[0] = k.Text("target")
	}
	if action == lineworks.Add || k.has("every_minutes") {
		e.Every, errs[2] = readInterval(k)
	}
	e.From, errs[3] = k.optionalTime("from")
	e.Until, errs[4] = k.optionalTime("until")
	e.Seats, errs[5] = k.optionalInt("seats", 1, lineworks.MostSeats)
	e.Kind, errs[6] = readKind(k)
	e.OneWay, errs[7] = k.Bool("one_way")
	return e, cmp.Or(errs[:]...)
}

func readInterval(k Keys) (int32, error) {
	if _, err := k.Text("every_minutes"); err != nil {
		return 0, err
	}
	seconds, err := scenario.Scaled(k, "every_minutes", 24*60, 60, 1)
	if err != nil || seconds == 0 {
		return 0, fmt.Errorf("%w, with a point for decimals, not %.40q", lineworks.ErrInterval, k["every_minutes"])
	}
	return int32(seconds), nil
}

// optionalTime returns seconds after midnight, or nil for a key that is not given.
func (k Keys) optionalTime(key string) (*int32, error) {
	if !k.has(key) {
		return nil, nil
	}
	seconds, err := scenario.ServiceTime(k, key)
	return &seconds, err
}

func readStops(ed *editing.Editor, k Keys) ([]lineworks.Stop, error) {
	text, err := k.Text(scenario.Stops)
	if err != nil {
		return nil, err
	}
	given, err := scenario.ParseStops(text, lineworks.MostStops)
	if err != nil {
		return nil, scenario.About(scenario.Stops, err)
	}
	stops := make([]lineworks.Stop, len(given))
	for i, s := range given {
		if stops[i].ID = s.ID; s.ID != "" {
			continue
		}
		if stops[i].At, err = ed.Project(s.At); err != nil {
			return nil, scenario.Faultf(scenario.Stops, "stop %d is out of the town; %s", i+1, ed.WhereTownIs(s.At))
		}
	}
	return stops, nil
}

func readKind(k Keys) (town.LineKind, error) {
	kind, known := map[string]town.LineKind{
		"bus": town.BusLine, "tram": town.TramLine, "rail": town.RailLine, "train": town.RailLine, "metro": town.RailLine, "ferry": town.FerryLine,
	}[k.word("kind")]
	if k.has("kind") && !known {
		return 0, scenario.Faultf("kind", "kind must be bus, tram, rail or ferry, not %.40q", k["kind"])
	}
	return kind, nil
}
