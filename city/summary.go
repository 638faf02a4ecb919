package city

import (
	"fmt"

	"github.com/borough/borough/city/chirps"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/emergency"
	"github.com/borough/borough/city/internal/reporting"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/traffic"
	"github.com/borough/borough/city/transit"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// Summary is a city's main figures. Those about people are of residents, but for CommutersIn.
type Summary struct {
	Tick core.Tick `json:"tick"`
	Hash string    `json:"hash"`

	Citizens   int `json:"citizens"`
	Homeless   int `json:"homeless"`
	Households int `json:"households"`
	// Cars are those of the households. A save from before there were any has none until its next month.
	Cars int `json:"cars"`
	// Students includes StudentsOutside, who study in another town. The Seatless want a seat and have none.
	Students        int `json:"students"`
	StudentsOutside int `json:"students_outside"`
	Seatless        int `json:"seatless"`
	// Employed includes CommutersOut, who work in another town. The Unemployed want a job and have none.
	Employed     int `json:"employed"`
	CommutersOut int `json:"commuters_out"`
	Unemployed   int `json:"unemployed"`
	CommutersIn  int `json:"commuters_in"`

	Buildings  int `json:"buildings"`
	Schools    int `json:"schools"`
	Workplaces int `json:"workplaces"`
	Shelters   int `json:"shelters"`
	// Unreachable counts the homes, schools, workplaces and shelters that no usable road or path comes near.
	Unreachable int `json:"unreachable"`
	Chirps      int `json:"chirps"`

	// These are of the last finished day, and zero before there is one. See [traffic.Day].
	Trips           int            `json:"trips"`
	ResidentTrips   int            `json:"resident_trips"`
	TripsByMode     map[string]int `json:"trips_by_mode"`
	TripsCancelled  int            `json:"trips_cancelled"`
	MeanTripMinutes float64        `json:"mean_trip_minutes"`
	VehicleKm       float64        `json:"vehicle_km"`
	OutsideKm       float64        `json:"outside_km"`
	DelayHours      float64        `json:"delay_hours"`
	VehiclesForced  int            `json:"vehicles_forced"`
	RouteGapPercent float64        `json:"route_gap_percent"`

	Transit transit.Figures `json:"transit"`

	// Evacuations has one for each disaster so far, oldest first. It is never nil.
	Evacuations []Evacuation `json:"evacuations"`
}

// Summary counts the city as it stands.
func (c *City) Summary() Summary {
	w, today, travelled := c.world, c.Today(), traffic.LastDay(c.world)
	outside, inTown := ecs.TypeOf[core.Outside](w), ecs.With[core.Facility]()
	return Summary{
		Tick: c.Tick(), Hash: fmt.Sprintf("%016x", w.Hash()),
		Citizens: int(today.Citizens), Students: int(today.Students), Employed: int(today.Employed), Unemployed: int(today.Unemployed),

		Homeless:        reporting.CountIf(w, func(r citizens.Resident) bool { return r.Home.IsNull() }),
		Households:      reporting.Count[citizens.Household](w),
		Cars:            reporting.Cars(w),
		StudentsOutside: reporting.CountIf(w, func(s schools.Student) bool { return outside.Has(s.School) }),
		Seatless:        reporting.Count[schools.Seatless](w),
		CommutersOut:    reporting.CountIf(w, func(job work.Worker) bool { return outside.Has(job.Workplace) }),
		CommutersIn:     reporting.Count[citizens.Commuter](w, ecs.With[work.Worker]()),

		Buildings:  reporting.Count[objects.Building](w),
		Schools:    reporting.Count[schools.School](w, inTown),
		Workplaces: reporting.Count[work.Workplace](w, inTown),
		Shelters:   reporting.Count[emergency.Shelter](w),
		Unreachable: reporting.CountIf(w, func(s travel.Site) bool { return !s.Reachable() },
			ecs.Any(ecs.TypeOf[citizens.Home](w), ecs.TypeOf[core.Facility](w))),
		Chirps:      reporting.Count[chirps.Chirp](w),
		Evacuations: c.evacuations(),
		Transit:     transit.FiguresOf(w),

		Trips: travelled.Trips, ResidentTrips: travelled.ResidentTrips, TripsByMode: travelled.ByMode, TripsCancelled: travelled.Cancelled,
		MeanTripMinutes: travelled.MeanMinutes, VehicleKm: travelled.VehicleKm, OutsideKm: travelled.OutsideKm,
		DelayHours:     travelled.DelayHours,
		VehiclesForced: travelled.Forced, RouteGapPercent: travelled.GapPercent,
	}
}

// Day is the residents at the end of one day, and what changed their number during it.
type Day struct {
	Day                                      int32
	Citizens, Students, Employed, Unemployed int32
	Births, Deaths, MovedIn, MovedOut        int32
}

// Days returns every day that the city has finished, oldest first.
func (c *City) Days() (days []Day) {
	for _, d := range reporting.Days(c.world) {
		days = append(days, Day(d))
	}
	return days
}

// Today returns the day that is under way, as it stands. It costs far less than a [City.Summary], which takes a hash.
func (c *City) Today() Day { return Day(c.census.Today(c.world)) }
