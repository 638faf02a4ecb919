package gtfs

import (
	"fmt"

	"github.com/borough/borough/internal/text/wording"
)

// The limits on a feed. All of Germany has about 40 million stop times in 3 GB, and 600,000 stops.
const (
	maxFeeds     = 100
	maxFileBytes = 64 << 30
	maxRows      = 1_000_000_000
	maxRowBytes  = 1 << 20
	maxColumns   = 1000
	maxTextBytes = 1000 // of an id or a name
	maxHours     = 30 * 24

	// A timetable packs to between a fifth and a fortieth, and a bomb to a thousandth. A small file may pack as it likes.
	maxPacking    = 200
	smallFileSize = 16 << 20

	// unpackedBytes is the memory that all the feeds may use to spare unpacking their stop times twice.
	unpackedBytes = 16 << 20

	// The cabins of a gondola lift come every 10 seconds or so. A bus at under 30 is a figure in minutes.
	leastHeadway, leastBusHeadway = 10, 30
)

// budget is what is left of the limits on what all the feeds together keep in memory.
type budget struct{ stops, trips, services, dates, calls, runs, runCalls, transfers allowance }

func newBudget() *budget {
	const cut = "; cut the town smaller with --bbox"
	return &budget{
		stops:     allowance{most: 2_000_000, of: "stops in the town and on its lines" + cut},
		trips:     allowance{most: 10_000_000, of: "trips and frequencies in the town, on all dates" + cut},
		services:  allowance{most: 5_000_000, of: "services"},
		dates:     allowance{most: 50_000_000, of: "rows of calendars for the town's trips" + cut},
		calls:     allowance{most: 50_000_000, of: "stop times for the town's trips of one day and the night before" + cut},
		runs:      allowance{most: 2_000_000, of: "runs a day in the town; look for a wrong headway_secs in frequencies.txt"},
		runCalls:  allowance{most: 50_000_000, of: "calls a day in the town; look for a wrong headway_secs in frequencies.txt"},
		transfers: allowance{most: 10_000_000, of: "transfers between the town's stops"},
	}
}

type allowance struct {
	used, most int64
	of         string
}

func (a *allowance) take(n int) error {
	if a.used += int64(n); a.used > a.most {
		return fmt.Errorf("this passes the limit of %s %s", wording.Number(a.most), a.of)
	}
	return nil
}
