package lines

import "github.com/borough/borough/town"

// Rules has the fields of transit.Rules, which explains them, and so converts from one.
type Rules struct {
	Service, BusSeats, TramSeats, RailSeats, FerrySeats       int32
	StopWalk, StationWalk, ChangeWalk                         int32
	ChangeSeconds, ChangePenalty, HomeWait                    int32
	LongestJourney, LongestWait, OutsideMinutes, OutsideReach int32
	DoorSeconds, RiderSeconds, BusTime, StopSeconds           int32
	TramSpeed, RailSpeed, LongestDetour                       int32
	FirstRun, LastRun, StopSnap, StopReach                    int32
}

// Seats returns how many one of a line's vehicles carries.
func (r *Rules) Seats(l *town.Line) int32 {
	if l.Seats > 0 {
		return l.Seats
	}
	return [...]int32{town.BusLine: r.BusSeats, town.TramLine: r.TramSeats, town.RailLine: r.RailSeats, town.FerryLine: r.FerrySeats}[l.Kind]
}

// secondsAt returns how long so many centimetres take at a speed in km/h.
func secondsAt(centimetres int64, speed int32) int32 {
	return int32(centimetres * 36 / (1000 * int64(speed)))
}

// outsideSpeed is in km/h along the straight line, for the part of a way that lies off the map.
const outsideSpeed = 25
