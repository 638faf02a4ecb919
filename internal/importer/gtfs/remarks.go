package gtfs

import (
	"fmt"

	"github.com/borough/borough/internal/text/wording"
)

// remarkKind is something about a feed's rows that the reader left out or mended.
type remarkKind int

const (
	noPosition remarkKind = iota
	atZero
	strayParent
	otherKind
	noCalendar
	onDemandRow
	emptyFrequency
	overlappingFrequency
	badDistance
	roundedTime
	wrappedTime
	narrowTransfer
	untimedTransfer
	remarkKinds
)

type remark struct {
	count    int
	firstRow int32
}

// wordings gives each kind's file, what it counts and its sentence. Warns says that it may change a result enough to print a note.
var wordings = [remarkKinds]struct {
	file, noun, text string
	warns            bool
}{
	noPosition:           {stopsFile, "stop", "left out %s with no position", true},
	atZero:               {stopsFile, "stop", "left out the calls at %s at longitude and latitude 0", true},
	strayParent:          {stopsFile, "stop", "ignored the parent_station of %s, which is not in the file or is over 1 km away", false},
	otherKind:            {routesFile, "route", "left out %s in the town whose route_type is air, taxi, self-drive or miscellaneous", true},
	noCalendar:           {tripsFile, "trip", "left out %s in the town whose service_id has no days in either calendar", true},
	onDemandRow:          {stopTimesFile, "stop time", "left out %s of service on demand, in the whole feed", false},
	emptyFrequency:       {frequenciesFile, "row", "found no run in %s whose end_time is the start_time", true},
	overlappingFrequency: {frequenciesFile, "row", "kept all the runs of %s whose hours overlap another of the same trip, which may be too many", true},
	badDistance:          {stopTimesFile, "row", "ignored the shape_dist_traveled of %s where it is not a plain number, 0 or more", true},
	roundedTime:          {stopTimesFile, "time", "raised %s that fell by a minute or less", false},
	wrappedTime:          {stopTimesFile, "trip", "added 24 hours where the times of %s start again after midnight", false},
	untimedTransfer:      {transfersFile, "transfer", "took for ordinary %s of type 2 with no min_transfer_time", false},
	narrowTransfer:       {transfersFile, "transfer", "left out %s in the town that only some routes or trips have", false},
}

func (f *feed) remark(kind remarkKind, row int32) {
	r := &f.remarks[kind]
	if r.count++; r.count == 1 || row < r.firstRow {
		r.firstRow = row
	}
}

func (f *feed) remarkText(kind remarkKind) string {
	w, r := wordings[kind], f.remarks[kind]
	row := "row"
	if r.count > 1 {
		row = "first on row"
	}
	return fmt.Sprintf(w.text+" (%s, %s %d)", wording.Plural(r.count, w.noun), w.file, row, r.firstRow)
}
