package transit

// Rules are the section transit. A program reaches them under that name in city.ModRules. What riders think of public transport beside
// other modes is in the section modes.
type Rules struct {
	Service        int32 `toml:"service" default:"1" earlier:"0" unit:"0 or 1" min:"0" max:"1" doc:"With 1, the lines run. With 0, no new run starts and nobody plans on one."`
	BusSeats       int32 `toml:"bus_seats" default:"80" unit:"riders, seated or standing" min:"1" max:"10000" doc:"A 12 m bus with about four standing to a square metre. Timetables give no seats."`
	TramSeats      int32 `toml:"tram_seats" default:"200" unit:"riders, seated or standing" min:"1" max:"10000" doc:"A 30 m tram."`
	RailSeats      int32 `toml:"rail_seats" default:"800" unit:"riders, seated or standing" min:"1" max:"10000" doc:"A suburban or metro train of four to six cars."`
	FerrySeats     int32 `toml:"ferry_seats" default:"300" unit:"riders" min:"1" max:"10000" doc:"A harbour ferry. A guess."`
	StopWalk       int32 `toml:"stop_walk" default:"800" unit:"metres" min:"0" max:"3000" doc:"The longest walk to a stop or from one: ten minutes, and twice what planners take for a bus stop's catchment."`
	StationWalk    int32 `toml:"station_walk" default:"1200" unit:"metres" min:"0" max:"3000" doc:"The same for rail and ferries, to which people walk further."`
	ChangeWalk     int32 `toml:"change_walk" default:"300" unit:"metres" min:"0" max:"1500" doc:"The longest walk between two stops in a change."`
	ChangeSeconds  int32 `toml:"change_seconds" default:"60" unit:"seconds" min:"0" max:"1800" doc:"What riders allow for a change beside the walk, unless the timetable says."`
	ChangePenalty  int32 `toml:"change_penalty" default:"5" unit:"minutes" min:"0" max:"60" doc:"What a change counts for beside its time. Studies find 2 to 15 minutes."`
	HomeWait       int32 `toml:"home_wait" default:"50" unit:"% of the time" min:"0" max:"100" doc:"What it counts for to leave later, or to arrive sooner, than one would like. It is how a rare service puts off those who know the timetable. A guess."`
	LongestJourney int32 `toml:"longest_journey" default:"120" unit:"minutes" min:"10" max:"360" doc:"Nobody plans a longer one, waits included. It also bounds the search."`
	LongestWait    int32 `toml:"longest_wait" default:"45" unit:"minutes" min:"1" max:"360" doc:"Someone who is still at a stop this long after they should have left it gives up, and walks or gets a lift. A guess."`
	OutsideMinutes int32 `toml:"outside_minutes" default:"25" unit:"minutes" min:"0" max:"240" doc:"Between a stop beyond the map and a door in another town. Like travel.outside_minutes for a car, it is a guess."`
	OutsideReach   int32 `toml:"outside_reach" default:"5000" unit:"metres" min:"0" max:"100000" doc:"A line that leaves the map serves the other towns whose gate is this near to its way out."`
	DoorSeconds    int32 `toml:"door_seconds" default:"10" unit:"seconds" min:"0" max:"300" doc:"What a bus loses by stopping at all, in braking, doors and pulling out."`
	RiderSeconds   int32 `toml:"rider_seconds" default:"2" unit:"seconds" min:"0" max:"60" doc:"For each who gets on a bus, or for each two who get off, whichever is more. Handbooks give 2 to 4, by how fares are paid."`
	BusTime        int32 `toml:"bus_time" default:"130" unit:"% of a car's at free flow" min:"100" max:"500" doc:"The running time of a bus line that has no timetable, as it is laid out. With stop_seconds it makes about 20 km/h in a town."`
	StopSeconds    int32 `toml:"stop_seconds" default:"25" unit:"seconds" min:"0" max:"600" doc:"What a line that has no timetable allows for each stop."`
	TramSpeed      int32 `toml:"tram_speed" default:"25" unit:"km/h" min:"1" max:"300" doc:"Along the straight line between stops, for a tram or a ferry that has no timetable."`
	RailSpeed      int32 `toml:"rail_speed" default:"50" unit:"km/h" min:"1" max:"400" doc:"The same for a train."`
	LongestDetour  int32 `toml:"longest_detour" default:"15" unit:"minutes" min:"0" max:"240" doc:"A bus goes round a closure if that adds no more than this, and is otherwise cut short. A guess."`
	FirstRun       int32 `toml:"first_run" default:"360" unit:"minutes after midnight" min:"0" max:"1439" doc:"When a line that a scenario adds begins, unless it says: 06:00, in time for the day's first shifts."`
	LastRun        int32 `toml:"last_run" default:"1320" unit:"minutes after midnight" min:"0" max:"1439" doc:"When its last run starts: 22:00, as is common in a small town. A guess."`
	StopSnap       int32 `toml:"stop_snap" default:"40" unit:"metres" min:"0" max:"500" doc:"A position in an added line means a stop that is this near: more than a click on a map misses by, and far less than stops lie apart."`
	StopReach      int32 `toml:"stop_reach" default:"100" unit:"metres" min:"1" max:"5000" doc:"The furthest that a new bus stop may be from a road. Beyond that, its position is more likely a mistake."`
}

// planning returns the rules that journeys are planned by. People learn of the others as they meet them.
func (r *Rules) planning() [11]int32 {
	return [...]int32{
		r.Service, r.StopWalk, r.StationWalk, r.ChangeWalk, r.ChangeSeconds, r.ChangePenalty, r.HomeWait, r.LongestJourney,
		r.OutsideMinutes, r.OutsideReach, r.LongestDetour,
	}
}
