package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/borough/borough/internal/files/tomlfile"
	"github.com/borough/borough/internal/geom/degrees"
	"github.com/borough/borough/town"
)

// Stops is the key that holds the stops of a line. In an [Event] its value is a JSON list of ids and positions, or ids with commas
// between them.
const Stops = "stops"

// Stop is an id, or else a position.
type Stop struct {
	ID string
	At town.LonLat
}

var errNotStops = errors.New(`stops is a list of positions and stops' ids, such as [[lon, lat], "1042", [lon, lat]]`)

// mostStopBytes is far more than an id or a position takes.
const mostStopBytes = 1000

// ParseStops reads a list of up to so many. A number on its own is an id.
func ParseStops(text string, most int) ([]Stop, error) {
	tooMany := fmt.Errorf("a line has at most %d stops", most)
	if len(text) > most*mostStopBytes {
		return nil, tooMany
	}
	var items []json.RawMessage
	if !strings.HasPrefix(strings.TrimSpace(text), "[") {
		for id := range strings.SplitSeq(text, ",") {
			items = append(items, appendQuoted(nil, strings.TrimSpace(id)))
		}
	} else if json.Unmarshal([]byte(text), &items) != nil {
		return nil, errNotStops
	}
	if len(items) > most {
		return nil, tooMany
	}
	stops := make([]Stop, len(items))
	for i, item := range items {
		var err error
		if stops[i], err = parseStop(item); err != nil {
			return nil, fmt.Errorf("stop %d: %w", i+1, err)
		}
	}
	return stops, nil
}

func parseStop(item json.RawMessage) (s Stop, err error) {
	var number json.Number
	var position []json.Number
	switch {
	case json.Unmarshal(item, &s.ID) == nil && s.ID != "":
	case json.Unmarshal(item, &number) == nil && number != "":
		s.ID = number.String()
	case json.Unmarshal(item, &position) == nil && (len(position) == 2 || len(position) == 3): // a third is a height
		s.At, err = degrees.ParseLonLat(position[0].String(), position[1].String())
	default:
		err = errNotStops
	}
	return s, err
}

// appendStops appends a list, or one of its items, as JSON.
func appendStops(text []byte, value tomlfile.Value) []byte {
	switch {
	case value.IsString():
		return appendQuoted(text, value.Text())
	case !value.IsList():
		return append(text, scalar(value)...)
	}
	text = append(text, '[')
	for i, item := range value.Items() {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendStops(text, item)
	}
	return append(text, ']')
}

func appendQuoted(text []byte, s string) []byte {
	quoted, _ := json.Marshal(s) // a string always encodes
	return append(text, quoted...)
}
