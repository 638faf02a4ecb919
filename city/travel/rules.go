package travel

import "errors"

// ModeRules are the section modes. A program reaches them under that name in city.ModRules.
//
// The penalties stand for all that is not time. They are set so that a generated town of 100,000 has about the shares of modes
// that surveys find in a German town of that size, and are no measurements.
type ModeRules struct {
	Choice       int32 `toml:"choice" default:"1" earlier:"0" unit:"0 or 1" min:"0" max:"1" doc:"With 1, people choose among the modes that they have the means for. With 0, everyone takes the quicker of walking and riding, and drives alone."`
	CycleSpeed   int32 `toml:"cycle_speed" default:"240" unit:"metres a minute" min:"50" max:"600" doc:"About 14 km/h, with the stops of a town."`
	CycleMinutes int32 `toml:"cycle_minutes" default:"3" unit:"minutes" min:"0" max:"60" doc:"Added to every trip by bicycle, for fetching it and locking it."`
	LongestCycle int32 `toml:"longest_cycle" default:"10000" unit:"metres" min:"0" max:"50000" doc:"Few everyday trips by bicycle are longer. It also bounds the search for a route."`
	Cyclists     int32 `toml:"cyclists" default:"75" unit:"% of those of an age to cycle" min:"0" max:"100" doc:"Those who have a bicycle that works."`
	FirstCycling int32 `toml:"first_cycling_age" default:"8" unit:"years" min:"3" max:"100" doc:"Younger children cycle only with a grown-up."`
	LastCycling  int32 `toml:"last_cycling_age" default:"79" unit:"years" min:"3" max:"120" doc:"Few people cycle in their eighties."`
	CarlessTrip  int32 `toml:"carless_trip" default:"45" earlier:"0" unit:"minutes" min:"0" max:"240" doc:"Someone whose household has no car turns down a job that is further than this on foot and by public transport, unless it is their last offer. A guess. With 0 they take any."`

	CarPenalty       int32 `toml:"car_penalty" default:"-3" unit:"minutes a trip" min:"-120" max:"600" doc:"Sitting in the dry, with room for bags, is worth a little more than the fuel. Raise it to stand for a charge."`
	CyclePenalty     int32 `toml:"cycle_penalty" default:"9" unit:"minutes a trip" min:"-120" max:"600" doc:"Effort, weather and fear of traffic. Raise it for a hilly town, since the map has no terrain."`
	PassengerPenalty int32 `toml:"passenger_penalty" default:"11" unit:"minutes a trip" min:"-120" max:"600" doc:"Finding a lift from a colleague or a neighbour, and keeping to their hours. A child who is taken to school has none."`
	SchoolBusPenalty int32 `toml:"school_bus_penalty" default:"0" unit:"minutes a trip" min:"-120" max:"600" doc:"The wait and the stops are in its time already."`
	TransitPenalty   int32 `toml:"transit_penalty" default:"0" unit:"minutes a trip" min:"-120" max:"600" doc:"The fare is taken to be worth as much as having the use of the time aboard. Raise it to stand for a higher one."`
	Taste            int32 `toml:"taste" default:"5" unit:"minutes" min:"0" max:"60" doc:"How much people differ. A mode that costs this much more is about 2.7 times less likely, which is near what surveys find for short trips."`

	WorkWalk      int32 `toml:"work_walk" default:"0" unit:"% of residents in work" min:"0" max:"100" setup:"true" doc:"A share to calibrate to at set-up, from your census. 0 sets none."`
	WorkCycle     int32 `toml:"work_cycle" default:"0" unit:"% of residents in work" min:"0" max:"100" setup:"true" doc:"Likewise, by bicycle."`
	WorkCar       int32 `toml:"work_car" default:"0" unit:"% of residents in work" min:"0" max:"100" setup:"true" doc:"Likewise, at the wheel of a car."`
	WorkPassenger int32 `toml:"work_passenger" default:"0" unit:"% of residents in work" min:"0" max:"100" setup:"true" doc:"Likewise, as a passenger."`
	WorkTransit   int32 `toml:"work_transit" default:"0" unit:"% of residents in work" min:"0" max:"100" setup:"true" doc:"Likewise, by public transport."`
	AllWalk       int32 `toml:"all_walk" default:"0" unit:"% of residents' trips" min:"0" max:"100" setup:"true" doc:"A share to calibrate to at set-up, from your travel survey. 0 sets none."`
	AllCycle      int32 `toml:"all_cycle" default:"0" unit:"% of residents' trips" min:"0" max:"100" setup:"true" doc:"Likewise, by bicycle."`
	AllCar        int32 `toml:"all_car" default:"0" unit:"% of residents' trips" min:"0" max:"100" setup:"true" doc:"Likewise, at the wheel of a car."`
	AllPassenger  int32 `toml:"all_passenger" default:"0" unit:"% of residents' trips" min:"0" max:"100" setup:"true" doc:"Likewise, as a passenger."`
	AllTransit    int32 `toml:"all_transit" default:"0" unit:"% of residents' trips" min:"0" max:"100" setup:"true" doc:"Likewise, by public transport."`
}

// Validate returns an error if the shares cannot hold together.
func (r *ModeRules) Validate() error {
	const rounding = 2 // five shares in whole percents
	switch {
	case r.WorkWalk+r.WorkCycle+r.WorkCar+r.WorkPassenger+r.WorkTransit > 100+rounding:
		return errors.New("modes.work_walk, work_cycle, work_car, work_passenger and work_transit add up to more than 100")
	case r.AllWalk+r.AllCycle+r.AllCar+r.AllPassenger+r.AllTransit > 100+rounding:
		return errors.New("modes.all_walk, all_cycle, all_car, all_passenger and all_transit add up to more than 100")
	}
	return nil
}
