package gtfs

import (
	"testing"

	"pgregory.net/rapid"
)

// twoServices has a run of "week" and two of "more".
func twoServices(calendar, dates string) files {
	return plain().with(files{
		calendarFile: calendarHeader + calendar, datesFile: datesHeader + dates,
		tripsFile:     tripsHeader + "r,week,t\nr,more,u\nr,more,v\n",
		stopTimesFile: timesHeader + calling("t", "A 8:00", "C 8:10") + calling("u", "A 9:00", "C 9:10") + calling("v", "A 17:00", "C 17:10"),
	})
}

func TestATypicalWeekday(t *testing.T) {
	const may = "week,1,1,1,1,1,0,0,20240501,20240531\n"
	const both = may + "more,1,1,1,1,1,0,0,20240501,20240531\n"
	for name, c := range map[string]struct {
		feed files
		want string
	}{
		"is not the first day":      {twoServices(both, ""), "2024-05-02"},
		"is not a holiday":          {twoServices(both, "more,20240502,2\n"), "2024-05-07"},
		"is not a festival":         {twoServices(may, "more,20240502,1\n"), "2024-05-07"},
		"is not in a thin tail":     {twoServices("week,1,1,1,1,1,1,1,00010101,99991231\nmore,1,1,1,1,1,0,0,20240506,20240531\n", ""), "2024-05-07"},
		"is not at New Year":        {twoServices("week,1,1,1,1,1,1,1,20231225,20241231\n", ""), "2024-01-09"},
		"is as the publisher says":  {twoServices(both, "").with(files{infoFile: "feed_start_date,feed_end_date\n20240520,20240531\n"}), "2024-05-22"},
		"is one with service":       {twoServices(both, "").with(files{infoFile: "feed_start_date,feed_end_date\n20100101,20101231\n"}), "2024-05-02"},
		"is a Friday for lack":      {twoServices("week,0,0,0,0,1,1,1,20240501,20240531\n", ""), "2024-05-10"},
		"is a Sunday for want":      {twoServices("", "week,20240505,1\n"), "2024-05-05"},
		"goes by the town's routes": {twoServices(may+"more,1,1,1,1,1,0,0,20240601,20241231\n", "").with(files{stopTimesFile: plain()[stopTimesFile]}), "2024-05-02"},
	} {
		t.Run(name, func(t *testing.T) {
			transit, report := c.feed.read(t, "")
			if transit.Date != c.want {
				t.Errorf("took %s, want %s", transit.Date, c.want)
			}
			wantText(t, report.Warnings[0], c.want, "--date")
		})
	}
}

func TestFeedsShareADateIfTheyCan(t *testing.T) {
	from := func(name, dates string) string {
		return twoServices("more,1,1,1,1,1,0,0,"+dates+"\n", "").folder(t, name)
	}
	may := plain().folder(t, "may")
	if transit, _ := readPaths(t, "", may, from("late", "20240527,20241231")); transit.Date != "2024-05-29" {
		t.Errorf("took %s", transit.Date)
	}
	transit, report := readPaths(t, "", may, from("july", "20240701,20240731"))
	wantText(t, report.Warnings[0], "share no day of service", "Thursday 2024-05-02 for may, Wednesday 2024-07-03 for july")
	if runs := runsIn(transit); len(runs) != 3 {
		t.Errorf("the runs are %q", runs)
	}
}

func TestAGivenDateWithLittleOrNoService(t *testing.T) {
	feed := twoServices("week,1,1,1,1,1,0,0,20240428,20240602\nmore,1,1,1,1,1,0,0,20240501,20240531\n", "more,20240509,2\n")
	for date, want := range map[string]string{
		"2025-01-01": "no service in the town on Wednesday 2025-01-01: the feed runs there from 2024-04-29 to 2024-05-31",
		"2024-05-11": "from 2024-04-29 to 2024-05-31; the nearest day with service is Friday 2024-05-10",
		"2024-02-30": `"2024-02-30" is not a date`,
	} {
		if _, _, err := Read(village(), Options{Feeds: []string{feed.folder(t, "feed")}, Date: date}); err == nil {
			t.Errorf("%s was taken", date)
		} else {
			wantText(t, err.Error(), want)
		}
	}
	_, report := feed.read(t, "2024-05-09")
	wantText(t, report.Warnings[0], "feed has 1 run in the town on 2024-05-09, and 3 on a typical weekday")
}

func TestTheRunsOfEachDateAgreeWithAskingEachService(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var c calendar
		dates := rapid.Int32Range(-20, 40)
		for range rapid.IntRange(1, 4).Draw(t, "services") {
			a, b := date(dates.Draw(t, "a")), date(dates.Draw(t, "b"))
			s := &schedule{weeks: weeks{period{min(a, b), max(a, b)}, rapid.Uint8Max(127).Draw(t, "days")}, runs: rapid.Int64Range(0, 9).Draw(t, "runs")}
			for d := date(dates.Draw(t, "first")); d < 45; d += 11 {
				s.exceptions = append(s.exceptions, exception{date: d, added: rapid.Bool().Draw(t, "added")})
			}
			c.schedules = append(c.schedules, s)
		}
		c.count()
		for d := date(-30); d < 60; d++ {
			var want int64
			for _, s := range c.schedules {
				if s.runsOn(d) {
					want += s.runs
				}
			}
			if c.runsOn(d) != want || d.weekday() != d.time().Weekday() {
				t.Fatalf("%s has %d runs, want %d", d.inFull(), c.runsOn(d), want)
			}
		}
	})
}
