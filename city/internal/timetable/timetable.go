// Package timetable says when each person's school or work begins, and how long it lasts.
package timetable

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/town"
)

// School returns the time of day at which someone's lessons start, and their length.
func School(rules *core.SchoolRules, dice core.Dice, id town.ID, level core.Education) (opens, lasts core.Duration) {
	if opens = core.Minutes(rules.Opens); level > core.Educated {
		opens += Habit(dice, id, "lectures", rules.CollegeSpread)
	}
	return opens, core.Minutes(rules.DayMinutes)
}

// Work returns the time of day at which someone's shift starts, and its length.
func Work(rules *core.WorkRules, dice core.Dice, id town.ID, shift work.Shift) (opens, lasts core.Duration) {
	usual := [...]int32{rules.DayStarts, rules.EveningStarts, rules.NightStarts}[min(shift, work.Night)]
	lasts = core.Minutes(rules.ShiftMinutes)
	if r := dice.Trait(id, "part time"); r.Chance(int(rules.PartTime), 100) {
		lasts /= 2
	}
	return core.Minutes(usual) + Habit(dice, id, "starts", WorkSpread(rules)), lasts
}

// WorkSpread returns the most minutes by which someone starts before or after their shift's usual time.
func WorkSpread(rules *core.WorkRules) int32 {
	return rules.StartSpread * (100 + rules.Flexitime) / 100
}

// Habit returns how much earlier or later than usual someone always does something.
func Habit(dice core.Dice, id town.ID, what string, spreadMinutes int32) core.Duration {
	r, spread := dice.Trait(id, what), core.Minutes(spreadMinutes)
	return core.Duration(r.IntN(int(2*spread+1))) - spread
}
