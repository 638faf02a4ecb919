package transit

import (
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/city/internal/service"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Timetable returns a copy of a city's stops and lines, as edits have left them. A closed line has no runs.
func Timetable(w *ecs.World) town.Transit { return lines.Copy(w) }

// Figures are the main ones of a city's public transport. The tables lines and stops have more.
type Figures struct {
	// Lines and Stops count those in service now.
	Lines int `json:"lines"`
	Stops int `json:"stops"`

	// The rest are of the last finished day, and zero before there is one. Runs counts the trips that vehicles started.
	Runs int `json:"runs"`
	// Boardings counts a journey once for each of its vehicles, and LeftBehind each time that a full one left someone at a stop.
	Boardings  int `json:"boardings"`
	LeftBehind int `json:"left_behind"`
}

// FiguresOf counts a city's public transport, between ticks.
func FiguresOf(w *ecs.World) (f Figures) {
	network, day := lastDayOf(w)
	for _, l := range day.Lines {
		f.Runs, f.Boardings, f.LeftBehind = f.Runs+int(l.Runs), f.Boardings+int(l.Boardings), f.LeftBehind+int(l.LeftBehind)
	}
	if ecs.ReadsSingleton[Rules](w).Get(w).Service == 0 {
		return f
	}
	served := make([]bool, len(network.Stops))
	for i := range network.Lines {
		stops := service.Served(&network.Lines[i])
		f.Lines += min(1, len(stops))
		for _, stop := range stops {
			if !served[stop] {
				f.Stops, served[stop] = f.Stops+1, true
			}
		}
	}
	return f
}

// lastDayOf returns a city's own lines and their last finished day. Both are empty if it has none.
func lastDayOf(w *ecs.World) (*lines.Network, lines.Tally) {
	network := ecs.ReadsSingleton[lines.Network](w).Get(w)
	if network == nil {
		return new(lines.Network), lines.Tally{}
	}
	return network, ecs.ReadsSingleton[lines.Counts](w).Get(w).Yesterday
}
