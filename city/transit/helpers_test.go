package transit_test

import (
	"slices"
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/town"
)

const hour = 3600

func metres(x, y int32) town.Point { return town.Point{X: 100 * x, Y: 100 * y} }

// corridor has homes at its west end and a works 6 km east, on one road of 36 km/h. The middle third is a bridge, with a bypass 1 km to the north.
// Its stops are Homes, West, East and Works, and it has no line yet.
func corridor(residents int32) *town.Town {
	t := &town.Town{Roads: town.Roads{
		Names:     []string{"", "Bridge", "Bypass"},
		Junctions: []town.Point{metres(0, 0), metres(2000, 0), metres(4000, 0), metres(6000, 0), metres(2000, 1000), metres(4000, 1000)},
	}}
	for _, l := range [][3]int32{{0, 1, 0}, {1, 2, 1}, {2, 3, 0}, {1, 4, 0}, {4, 5, 2}, {5, 2, 0}} {
		t.Roads.Links = append(t.Roads.Links, town.Link{
			From: l[0], To: l[1], Name: l[2], Length: int32(t.Roads.Junctions[l[0]].Distance(t.Roads.Junctions[l[1]])), Speed: 36,
			Class: town.Street, Access: town.Walk | town.DriveForward | town.DriveBackward,
		})
	}
	t.Buildings = []town.Building{
		{ID: town.NewID(town.KindBuilding, 1), Name: "Homes", Residents: residents, Beds: residents, Centre: metres(40, 0)},
		{ID: town.NewID(town.KindBuilding, 2), Name: "Works", Centre: metres(5960, 0)},
	}
	t.Workplaces = []town.Workplace{{Facility: town.Facility{ID: town.NewID(town.KindWorkplace, 1), Building: 1, Capacity: 4 * residents}, Level: 1}}
	t.Transit.Stops = []town.Stop{
		{ID: "homes", At: metres(200, 0)}, {ID: "west", At: metres(1900, 0)}, {ID: "east", At: metres(4100, 0)}, {ID: "works", At: metres(5800, 0)},
	}
	return t
}

// addLine runs one both ways from 05:00 to 23:00, with so many seconds for each hop.
func addLine(t *town.Town, id string, kind town.LineKind, every, hop int32, stops ...int32) *town.Line {
	l := town.Line{ID: id, Name: id, Kind: kind, Source: town.FromUser, Seats: 1000}
	for range 2 {
		p := town.Pattern{Timings: make([][]town.CallTime, 1), Runs: town.RunsEvery(every, 5*hour, 23*hour)}
		for i, stop := range stops {
			p.Calls, p.Timings[0] = append(p.Calls, town.Call{Stop: stop}), append(p.Timings[0], town.CallTime{Arrives: int32(i) * hop, Departs: int32(i) * hop})
		}
		l.Patterns = append(l.Patterns, p)
		slices.Reverse(stops)
	}
	t.Transit.Lines = append(t.Transit.Lines, l)
	return &t.Transit.Lines[len(t.Transit.Lines)-1]
}

func withBus(residents int32) *town.Town {
	t := corridor(residents)
	addLine(t, "bus", town.BusLine, 600, 300, 0, 1, 2, 3)
	return t
}

// steady has everyone work the day shift in the town, and keep their job.
func steady(r *core.Rules) {
	r.Work.CommuteIn, r.Work.CommuteOut, r.Work.JobEnds, r.Work.MoveUp, r.Work.EveningShift, r.Work.NightShift = 0, 0, 0, 0, 0, 0
	r.Lives.MovingAway = 0
}

func sharpPeak(r *core.Rules) { r.Work.Flexitime, r.Work.PartTime = 0, 0 }

// keen has people go only to work, and by public transport if they can.
func keen(s citytest.Sections) { s.Outings.Per100Residents, s.Modes.TransitPenalty = 0, -120 }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// runDay runs the rest of a day, and checks it every two hours.
func runDay(t *testing.T, c *city.City) {
	t.Helper()
	for day, h := c.Tick().Day(), int32(c.Tick().TimeOfDay().Seconds()/hour)&^1+2; h <= 24; h += 2 {
		citytest.RunTo(t, c, day, h, 0)
	}
}

func where(rows []citytest.Row, column, text string) []citytest.Row {
	return slices.DeleteFunc(rows, func(r citytest.Row) bool { return r[column].Text() != text })
}

func row(c *city.City, table, id string) citytest.Row {
	return where(citytest.Rows(c, table), "id", id)[0]
}

func rides(c *city.City) []citytest.Row { return where(citytest.Rows(c, "trips"), "mode", "transit") }

func sum(rows []citytest.Row, column string) (total int64) {
	for _, r := range rows {
		total += r[column].Number()
	}
	return total
}

func closeRoad(t *testing.T, c *city.City, name string, modes city.RoadModes) {
	t.Helper()
	_, err := c.EditRoad(city.RoadEdit{Action: city.CloseRoad, Target: name, Modes: modes})
	must(t, err)
}
