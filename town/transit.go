package town

// Transit is a town's public transport on one day of service, which every simulated day repeats.
type Transit struct {
	Stops []Stop
	Lines []Line
	// Transfers are the exceptions. Without one, riders change at a stop, within a station, or by a short walk along the paths.
	Transfers []Transfer
	// Date is the day that was taken from the timetables, such as "2019-05-15". It is empty if none were given.
	Date string
}

// Stop is where vehicles call: a pole or a platform.
type Stop struct {
	// ID is unique among stops, and not empty.
	ID   string
	Name string
	At   Point
	// Station is shared by the platforms of one, and zero for a stop that stands alone.
	Station int32
	// Beyond marks a stop off the map, which stands for the other towns that way. Nobody in the town can walk to it.
	Beyond bool
}

// Line is a service that riders know by one name.
type Line struct {
	// ID is unique among lines, and not empty.
	ID   string
	Name string
	Kind LineKind
	// Source is FromUser for a line from a timetable or an edit, and Assumed for one whose times no timetable gave.
	Source Source
	// Seats is how many one of its vehicles carries, seated or standing. Zero leaves that to the rules.
	Seats    int32
	Patterns []Pattern
}

// LineKind says what runs on a line.
type LineKind uint8

// The kinds of line. Their numbers are stored in saves.
const (
	// BusLine alone drives on the roads. It includes coaches and trolleybuses.
	BusLine LineKind = iota
	// TramLine includes cable cars and funiculars, and RailLine metros.
	TramLine
	RailLine
	FerryLine
)

// String returns the name that tables give the kind.
func (k LineKind) String() string { return nameOf([]string{"bus", "tram", "rail", "ferry"}, uint8(k)) }

// Pattern is the runs of a line that make the same calls, such as all those of one direction.
type Pattern struct {
	// Calls has from 2 to 65,535. A stop may come more than once.
	Calls []Call
	// Timings each hold a time for every call. With none, a city works one out from its roads and rules.
	Timings [][]CallTime
	// Runs are in order of Starts.
	Runs []Run
}

// Call is one visit to a stop.
type Call struct {
	// Stop is an index into Transit.Stops.
	Stop                int32
	NoPickUp, NoDropOff bool
}

// CallTime is in seconds after a run starts. Along a pattern the times never fall, and they lie between 0 and a day.
type CallTime struct{ Arrives, Departs int32 }

// Run is one vehicle's trip along a pattern.
type Run struct {
	// Starts is in seconds after midnight, and less than a day. The run may go on past midnight.
	Starts int32
	// Timing is an index into Pattern.Timings, and 0 if there are none.
	Timing int32
}

// Transfer says how long a change takes from one stop to another, or at one stop.
type Transfer struct {
	// From and To are indexes into Transit.Stops.
	From, To int32
	// Seconds is the least time from getting off to getting on.
	Seconds   int32
	Forbidden bool
}

// RunsEvery returns runs at an interval, from a time of day up to and including another. All three are in seconds, and the interval
// must be positive. If until is before from, it is on the next day.
func RunsEvery(interval, from, until int32) []Run {
	const day = 24 * 60 * 60
	if until < from {
		until += day
	}
	var late, runs []Run
	for at := from; at <= until && at < from+day; at += interval {
		if at < day {
			late = append(late, Run{Starts: at})
		} else {
			runs = append(runs, Run{Starts: at - day})
		}
	}
	return append(runs, late...)
}
