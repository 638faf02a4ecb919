package city_test

import (
	"fmt"
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/town"
)

// longTown is the plot town with its school and its mill 6 km down the street. Lines A and B take turns to run there, each every 40 minutes.
func longTown() *town.Town {
	t := plotTown()
	t.Roads.Junctions[1].X, t.Roads.Links[0].Length = 7000_00, 7000_00
	for i := 2; i < 5; i++ {
		b := &t.Buildings[i]
		b.Centre.X += 6000_00
		for k := range b.Outline[0] {
			b.Outline[0][k].X += 6000_00
		}
	}
	t.Workplaces[1].Capacity = 200
	t.Transit.Stops = []town.Stop{{ID: "flats", At: town.Point{X: 150_00}}, {ID: "mill", At: town.Point{X: 6450_00}}}
	for i, id := range []string{"A", "B"} {
		runs := town.RunsEvery(2400, 5*3600+int32(i)*900, 23*3600)
		t.Transit.Lines = append(t.Transit.Lines, town.Line{ID: id, Name: id, Patterns: []town.Pattern{
			{Calls: []town.Call{{Stop: 0}, {Stop: 1}}, Runs: runs}, {Calls: []town.Call{{Stop: 1}, {Stop: 0}}, Runs: runs},
		}})
	}
	return t
}

// ridden is a day of the long town after some edits: the boardings of each line, and the summary.
func ridden(t *testing.T, edits ...string) (map[string]int64, city.Summary) {
	t.Helper()
	s := newWorksite(t, longTown())
	for _, edit := range edits {
		s.do(edit)
	}
	s.run(core.TicksPerDay)
	boardings, summary := map[string]int64{}, s.Summary()
	var onLines, atStops int64
	for _, r := range citytest.Rows(s.City, "lines") {
		boardings[r["name"].Text()], onLines = r["boardings"].Number(), onLines+r["boardings"].Number()
	}
	for _, r := range citytest.Rows(s.City, "stops") {
		atStops += r["boardings"].Number()
	}
	if total := int64(summary.Transit.Boardings); onLines != total || atStops != total {
		t.Errorf("the summary has %d boardings, the lines %d and the stops %d", total, onLines, atStops)
	}
	return boardings, summary
}

func TestRidersFollowTheLines(t *testing.T) {
	usual, before := ridden(t)
	if usual["A"] < 10 || usual["B"] < 10 {
		t.Fatalf("the lines have only %v boardings", usual)
	}
	riders := func(s city.Summary) int { return s.TripsByMode["transit"] }

	if got, after := ridden(t, `action = "change_line"; target = "A"; every_minutes = 20`); got["A"] <= usual["A"] || riders(after) <= riders(before) {
		t.Errorf("twice as many runs of A give %v boardings and %d trips, from %v and %d", got, riders(after), usual, riders(before))
	}
	got, after := ridden(t, `action = "close_line"; target = "A"`)
	if got["A"] != 0 || got["B"] <= usual["B"] || after.Trips-riders(after) <= before.Trips-riders(before) {
		t.Errorf("without A there are %v boardings and the trips %v, from %v and %v", got, after.TripsByMode, usual, before.TripsByMode)
	}
	got, after = ridden(t, `action = "add_line"; name = "C"; kind = "rail"; stops = ["flats", "mill"]; every_minutes = 10`)
	if got["C"] <= got["A"]+got["B"] || riders(after) <= riders(before) {
		t.Errorf("with a train there are %v boardings and %d trips, from %v and %d", got, riders(after), usual, riders(before))
	}
}

func TestLinesThatAreEditedWithPeopleAboardGoOnAlikeAfterASave(t *testing.T) {
	var hashes [2]string
	for i := range hashes {
		s := newWorksite(t, longTown())
		for _, edit := range []string{
			fmt.Sprintf(`action = "add_line"; name = "C"; stops = ["flats", %s, "mill"]; every_minutes = 5`, s.at(3000, 0)),
			`action = "change_line"; target = "A"; every_minutes = 7; seats = 2`,
			`action = "close_line"; target = "C"`,
		} {
			s.run(uint64(max(core.Minutes(20), core.Minutes(7*60)-core.Duration(s.Tick()))))
			if s.do(edit); i == 1 {
				s = s.reloaded()
			}
		}
		s.run(core.TicksPerDay)
		if hashes[i] = s.Summary().Hash; s.Summary().Transit.Boardings == 0 {
			t.Error("nobody has ridden")
		}
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hash is %s, but %s with saves", hashes[0], hashes[1])
	}
}
