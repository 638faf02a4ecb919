package modes

import (
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/columns"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/ecs"
)

type shareRow struct {
	group            string
	mode             choice.Mode
	target, achieved int64
	addedSeconds     int64
}

// shareTable has a row for each mode of each group that was calibrated.
func shareTable(w *ecs.World) table.Table {
	rules, got, constants := ecs.ReadsSingleton[travel.ModeRules](w), ecs.ReadsSingleton[results](w), ecs.ReadsSingleton[choice.Calibration](w)
	list := func() (rows []shareRow) {
		if !got.Exists() {
			return nil
		}
		add := func(group string, wanted, got *shares, added *choice.Costs) {
			for _, m := range [...]choice.Mode{choice.Walk, choice.Cycle, choice.Car, choice.Passenger, choice.Transit, choice.SchoolBus} {
				if seconds := max(added[m], -added[m]).Seconds(); *wanted != (shares{}) && wanted[m]+got[m] > 0 {
					if added[m] < 0 {
						seconds = -seconds
					}
					rows = append(rows, shareRow{group, m, wanted[m], got[m], seconds})
				}
			}
		}
		wanted := targets(rules.Get(w))
		add("work", &wanted.Work, &got.Get(w).Work, &constants.Get(w).Work)
		add("all", &wanted.All, &got.Get(w).All, &constants.Get(w).Other)
		return rows
	}
	return columns.Table("calibration", list, []columns.Field[shareRow]{
		columns.New("trips", table.Text, func(r shareRow) table.Cell { return table.String(r.group) }),
		columns.New("mode", table.Text, func(r shareRow) table.Cell { return table.String(r.mode.String()) }),
		columns.New("target_percent", table.Tenths, func(r shareRow) table.Cell {
			if r.target == 0 {
				return table.Cell{}
			}
			return table.Number(r.target)
		}),
		columns.New("achieved_percent", table.Tenths, func(r shareRow) table.Cell { return table.Number(r.achieved) }),
		columns.New("added_minutes", table.Tenths, func(r shareRow) table.Cell { return table.Number(r.addedSeconds / 6) }),
	})
}
