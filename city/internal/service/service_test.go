package service

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/borough/borough/town"
)

var stops = make([]town.Stop, 26)

// pattern calls at the stops of some letters, five minutes apart, in runs that start at some minutes after midnight.
func pattern(letters string, minutes ...int32) (p town.Pattern) {
	p.Timings = make([][]town.CallTime, 1)
	for i, letter := range letters {
		p.Calls = append(p.Calls, town.Call{Stop: letter - 'a'})
		p.Timings[0] = append(p.Timings[0], town.CallTime{Arrives: int32(i) * 300, Departs: int32(i) * 300})
	}
	for _, m := range minutes {
		p.Runs = append(p.Runs, town.Run{Starts: m * 60})
	}
	return p
}

func TestPatternsAreSortedIntoDirections(t *testing.T) {
	for patterns, want := range map[string]string{
		"ab ba":                     "[[0] [1]]",
		"abcdef fedcba abc fed ace": "[[0 2 4] [1 3]]",
		"abcdefg tuvcdwx":           "[[0] [1]]", // both ways share a one-way street
		"abcda adcba":               "[[0] [1]]",
		"abcd dcba abcdcba cb":      "[[0 2] [1 3]]",
		"abc abcdef def":            "[[0 1 2]]",
		"abcdef abcdxy abwxyz":      "[[0 1 2]]",
	} {
		var line town.Line
		for i, letters := range strings.Fields(patterns) {
			line.Patterns = append(line.Patterns, pattern(letters, []int32{1, 2, 3, 4, 5}[i:]...))
		}
		var got [][]int
		for _, d := range Directions(&line, stops) {
			got = append(got, d.Patterns)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, want %s", patterns, got, want)
		}
	}
}

func starts(line *town.Line) (text string) {
	for _, p := range line.Patterns {
		var minutes []int32
		for _, run := range p.Runs {
			minutes = append(minutes, run.Starts/60)
		}
		text += fmt.Sprint(minutes)
	}
	return text
}

func TestADirectionGetsAnIntervalThroughItsOwnHours(t *testing.T) {
	for name, c := range map[string]struct {
		patterns []town.Pattern
		every    int32
		want     string
	}{
		"irregular times": {[]town.Pattern{pattern("abc", 360, 377, 425)}, 20, "[360 380 400 420]"},
		"past midnight":   {[]town.Pattern{pattern("abc", 20, 1400, 1430)}, 20, "[0 20 1400 1420]"},
		"rush hours only": {[]town.Pattern{pattern("abc", 420, 450, 480, 1020, 1050)}, 15, "[420 435 450 465 480 1020 1035 1050]"},
		"a few a day":     {[]town.Pattern{pattern("abc", 480, 720, 960)}, 120, "[480 600 720 840 960]"},
		"round the clock": {[]town.Pattern{pattern("ab", 0, 120, 240, 360, 480, 600, 720, 840, 960, 1080, 1200, 1320)}, 460, "[0 460 920 1380]"},
		"halving keeps both the short working and the whole route": {
			[]town.Pattern{pattern("abc", 360, 380, 400, 420, 440), pattern("abcde", 370, 390, 410, 430)}, 20, "[360 380 420][400 440]"},
		"a run that joins half-way keeps its place": {
			[]town.Pattern{pattern("abcde", 360, 400), pattern("cde", 390)}, 10, "[360 370 400][390 400]"},
	} {
		line := &town.Line{Patterns: c.patterns}
		d := Directions(line, stops)[0]
		if Assign(line, d.Every(c.every*60, d.Hours())); starts(line) != c.want {
			t.Errorf("%s: got %s, want %s", name, starts(line), c.want)
		}
	}
}

func TestANewRunTakesTheTimingOfItsTimeOfDay(t *testing.T) {
	p := pattern("ab", 420, 480, 540)
	p.Timings, p.Runs[1].Timing = append(p.Timings, p.Timings[0]), 1
	d := Directions(&town.Line{Patterns: []town.Pattern{p}}, stops)[0]
	var got []int32
	for _, s := range d.Every(20*60, []Hours{{400 * 60, 560 * 60}}) {
		got = append(got, s.Timing)
	}
	if want := []int32{0, 0, 0, 1, 1, 1, 0, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOtherHoursKeepTheRunsWithinThem(t *testing.T) {
	for hours, want := range map[Hours]string{
		{370, 430}: "[380 400 427]", {315, 470}: "[320 340 360 380 400 427 447 467]", {600, 640}: "[600 620 640]",
	} {
		line := &town.Line{Patterns: []town.Pattern{pattern("abc", 360, 380, 400, 427)}}
		if Assign(line, Directions(line, stops)[0].Within(Hours{hours.From * 60, hours.Until * 60})); starts(line) != want {
			t.Errorf("%v: got %s, want %s", hours, starts(line), want)
		}
	}
}
