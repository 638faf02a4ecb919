package lines

import (
	"strings"
	"testing"

	"github.com/borough/borough/town"
)

func TestFaultsOfATimetableAreNamed(t *testing.T) {
	sound := town.Transit{
		Stops: []town.Stop{{ID: "a"}, {ID: "b"}},
		Lines: []town.Line{{ID: "7", Patterns: []town.Pattern{{
			Calls:   []town.Call{{Stop: 0}, {Stop: 1}},
			Timings: [][]town.CallTime{{{}, {Arrives: 60, Departs: 70}}},
			Runs:    []town.Run{{Starts: 100}, {Starts: 100}, {Starts: 86399}},
		}}}, {ID: "closed"}},
		Transfers: []town.Transfer{{From: 0, To: 1, Seconds: 90}},
		Date:      "2019-05-15",
	}
	if err := Validate(&sound); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*town.Transit, *town.Pattern){
		`date must be like`:                        func(x *town.Transit, _ *town.Pattern) { x.Date = "20190515" },
		`stop at index 1, "", has no id`:           func(x *town.Transit, _ *town.Pattern) { x.Stops[1].ID = "" },
		`two stops have the id "a"`:                func(x *town.Transit, _ *town.Pattern) { x.Stops[1].ID = "a" },
		`stop "b" is over`:                         func(x *town.Transit, _ *town.Pattern) { x.Stops[1].At.X = -1 << 31 },
		`two lines have the id "7"`:                func(x *town.Transit, _ *town.Pattern) { x.Lines[1].ID = "7" },
		`line "7" is of kind 4`:                    func(x *town.Transit, _ *town.Pattern) { x.Lines[0].Kind = 4 },
		`line "7" has the source 99`:               func(x *town.Transit, _ *town.Pattern) { x.Lines[0].Source = 99 },
		`line "7" has -1 seats`:                    func(x *town.Transit, _ *town.Pattern) { x.Lines[0].Seats = -1 },
		`line "7", pattern 0: it needs two calls`:  func(_ *town.Transit, p *town.Pattern) { p.Calls = p.Calls[:1] },
		`call 1 is at stop 2`:                      func(_ *town.Transit, p *town.Pattern) { p.Calls[1].Stop = 2 },
		`timing 0 has 1 times for 2 calls`:         func(_ *town.Transit, p *town.Pattern) { p.Timings[0] = p.Timings[0][:1] },
		`stop "a" after -1 seconds`:                func(_ *town.Transit, p *town.Pattern) { p.Timings[0][0].Arrives = -1 },
		`stop "b" after 60 seconds and departs af`: func(_ *town.Transit, p *town.Pattern) { p.Timings[0][0].Departs = 61 },
		`departs after 59`:                         func(_ *town.Transit, p *town.Pattern) { p.Timings[0][1].Departs = 59 },
		`departs after 86401`:                      func(_ *town.Transit, p *town.Pattern) { p.Timings[0][1].Departs = 86401 },
		`run 2 starts 86400 seconds`:               func(_ *town.Transit, p *town.Pattern) { p.Runs[2].Starts++ },
		`run 0 has timing 1`:                       func(_ *town.Transit, p *town.Pattern) { p.Runs[0].Timing = 1 },
		`not in order`:                             func(_ *town.Transit, p *town.Pattern) { p.Runs[0].Starts++ },
		`transfer 0 is from stop 0 to stop -1`:     func(x *town.Transit, _ *town.Pattern) { x.Transfers[0].To = -1 },
		`from stop "a" to "b" takes -5 seconds`:    func(x *town.Transit, _ *town.Pattern) { x.Transfers[0].Seconds = -5 },
	} {
		spoilt := Clone(&sound)
		spoil(&spoilt, &spoilt.Lines[0].Patterns[0])
		if err := Validate(&spoilt); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
