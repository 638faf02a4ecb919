package outcome

import (
	"fmt"
	"math"
	"slices"

	"github.com/borough/borough/internal/app/study/stats"
)

// decimal is a figure that the summary gives to two places.
func decimal(name, label string, of func(*side) float64) Figure {
	return Figure{Name: name, Label: label, value: func(s *side) stats.Fixed { return stats.Ratio(int64(math.Round(of(s)*100)), 100) }}
}

func meanOfTrips(f Figure) Figure {
	f.Minutes, f.Omits, f.omitted = true, "cancelled trips", func(s *side) int64 { return int64(s.Summary.TripsCancelled) }
	return f
}

func byMode() (all []Figure) {
	for _, m := range modes {
		all = append(all, count("trips_"+m.name, "Trips "+m.words, func(s *side) int { return s.Summary.TripsByMode[m.name] }))
	}
	return all
}

func travelFigures() []Figure {
	all := slices.Concat([]Figure{
		count("trips", "Trips made", func(s *side) int { return s.Summary.Trips }),
		count("resident_trips", "Trips made by residents", func(s *side) int { return s.Summary.ResidentTrips }),
		count("left_home", "Residents who make any trip", func(s *side) int { return s.Outings.LeftHome }),
	}, byMode(), []Figure{
		paired("changed_mode", "People who make a trip by another mode", func(s *side) int { return s.everyone.Switched }),
		count("trips_to_shop", "Trips to shops", func(s *side) int { return s.Outings.Shopping }),
		count("trips_to_leisure", "Trips to leisure and parks", func(s *side) int { return s.Outings.Leisure }),
		count("trips_to_visit", "Trips to visit someone", func(s *side) int { return s.Outings.Visits }),
		count("trips_escorting", "Trips to take or fetch a child", func(s *side) int { return s.Outings.Escorts }),
		count("trips_cancelled", "Trips cancelled for lack of a way", func(s *side) int { return s.Summary.TripsCancelled }),
		count("outings_cancelled", "Cancelled trips that are outings or escorts", func(s *side) int { return s.Outings.Cancelled }),
		meanOfTrips(decimal("mean_trip_minutes", "Average minutes of all trips made", func(s *side) float64 { return s.Summary.MeanTripMinutes })),
		meanOfTrips(Figure{
			Name: "same_trip_minutes", Label: "Average minutes of the trips made in both cases", Among: "same_trips", Paired: true,
			value: func(s *side) stats.Fixed { return stats.Ratio(s.sameSeconds, 60*int64(s.sameTrips)) },
		}),
		{
			Name: "hours_lost", Label: "Hours lost on those trips, less hours gained", Paired: true,
			value: func(s *side) stats.Fixed { return stats.Ratio(s.everyone.After-s.everyone.Before, 3600) },
		},
		decimal("vehicle_km", "Kilometres driven on the town's roads", func(s *side) float64 { return s.Summary.VehicleKm }),
		decimal("outside_km", "Kilometres driven round the map to another way in", func(s *side) float64 { return s.Summary.OutsideKm }),
		decimal("total_km", "Kilometres driven in all", func(s *side) float64 { return s.Summary.VehicleKm + s.Summary.OutsideKm }),
		decimal("delay_hours", "Hours of delay to vehicles", func(s *side) float64 { return s.Summary.DelayHours }),
		count("vehicles_forced", "Vehicles forced on to break a gridlock", func(s *side) int { return s.Summary.VehiclesForced }),
		decimal("route_gap_percent", "Time that better routes would save, in percent", func(s *side) float64 { return s.Summary.RouteGapPercent }),
		paired("same_trips", "Trips made in both cases", func(s *side) int { return s.sameTrips }),
		paired("travellers", "People in both cases who want a trip", func(s *side) int { return s.everyone.People }),
		paired("stopped", "People with a trip cancelled or cut short", func(s *side) int { return s.everyone.Stopped }),
		paired("freed", "People who no longer have one", func(s *side) int { return s.everyone.Freed }),
	})
	for i, minutes := range Thresholds {
		all = append(all,
			paired(fmt.Sprint("lost_over_", minutes), fmt.Sprintf("People who lose over %d min", minutes), func(s *side) int { return s.everyone.Lost[i] }),
			paired(fmt.Sprint("gained_over_", minutes), fmt.Sprintf("People who gain over %d min", minutes), func(s *side) int { return s.everyone.Gained[i] }),
			paired(fmt.Sprint("gained_by_mode_over_", minutes), fmt.Sprintf("People who gain over %d min and change mode", minutes),
				func(s *side) int { return s.everyone.GainedSwitching[i] }),
			paired(fmt.Sprint("lost_by_mode_over_", minutes), fmt.Sprintf("People who lose over %d min and change mode", minutes),
				func(s *side) int { return s.everyone.LostSwitching[i] }))
	}
	all = slices.Concat(all, transitFigures(), shareFigures())
	for i := range all {
		all[i].Travel = true
	}
	return append(all, count("no_way", "People with no way to their school or job", func(s *side) int { return int(s.all.blocked) }),
		count("households", "Households", func(s *side) int { return s.Summary.Households }),
		count("cars", "Cars of residents", func(s *side) int { return s.Summary.Cars }))
}
