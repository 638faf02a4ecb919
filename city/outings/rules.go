package outings

import "errors"

// Rules are the section outings. A program reaches them under that name in city.ModRules.
//
// The first two are set so that a town makes about as many trips as travel surveys find. The others are guesses.
type Rules struct {
	Per100Residents int32 `toml:"per_100_residents" default:"90" earlier:"0" unit:"outings a day" min:"0" max:"250" doc:"Stays away from home beside school, work and taking children to school. This gives about three trips a person. With 0 there are none, and no child is taken to school."`
	Homebound       int32 `toml:"homebound" default:"30" unit:"% of those with no school or job" min:"0" max:"90" doc:"Those who plan nothing on a given day, being ill, frail or busy at home. In all, about one person in seven stays in."`
	FreeDay         int32 `toml:"free_day" default:"260" unit:"% of a worker's outings" min:"0" max:"1000" doc:"Someone with no school or job has this many more."`

	Shopping int32 `toml:"shopping" default:"48" unit:"shares" min:"0" max:"1000" doc:"Shopping and personal business are about half of all outings."`
	Leisure  int32 `toml:"leisure" default:"26" unit:"shares" min:"0" max:"1000" doc:"Eating out, sport, culture and worship."`
	Parks    int32 `toml:"parks" default:"9" unit:"shares" min:"0" max:"1000" doc:"Parks and playgrounds."`
	Visits   int32 `toml:"visits" default:"17" unit:"shares" min:"0" max:"1000" doc:"Friends and relatives in the town."`

	ShoppingMinutes int32 `toml:"shopping_minutes" default:"30" unit:"minutes" min:"2" max:"220" doc:"The mean stay. Each is between half and one and a half times it."`
	LeisureMinutes  int32 `toml:"leisure_minutes" default:"90" unit:"minutes" min:"2" max:"220" doc:"A meal, a match or a film."`
	ParkMinutes     int32 `toml:"park_minutes" default:"50" unit:"minutes" min:"2" max:"220" doc:"A stroll, or a turn on the swings."`
	VisitMinutes    int32 `toml:"visit_minutes" default:"110" unit:"minutes" min:"2" max:"220" doc:"An afternoon's coffee, or an evening."`

	NearbyDecay int32 `toml:"nearby_decay" default:"19" unit:"% at twice the distance" min:"1" max:"100" doc:"What is left of the pull of a shop or a park. With four times as many within twice the distance, most people go to one nearby."`
	FarDecay    int32 `toml:"far_decay" default:"33" unit:"% at twice the distance" min:"1" max:"100" doc:"The same for leisure and for visits, which people go further for."`
	Furthest    int32 `toml:"furthest" default:"15000" unit:"metres" min:"500" max:"200000" doc:"No everyday outing goes further in a straight line."`
	UsualPlaces int32 `toml:"usual_places" default:"3" unit:"places of each kind" min:"1" max:"100" doc:"A household keeps going to the same few."`

	AtLunch   int32 `toml:"at_lunch" default:"30" unit:"% of outings that work is in the way of" min:"0" max:"100" doc:"These are made in the lunch break, if a place is near."`
	AfterWork int32 `toml:"after_work" default:"35" unit:"% of outings that work is in the way of" min:"0" max:"100" doc:"These are made on the way home. The others wait for the evening."`
	TwoStops  int32 `toml:"two_stops" default:"35" unit:"% of tours" min:"0" max:"100" doc:"Someone with another outing to make joins the two."`
	Together  int32 `toml:"together" default:"40" unit:"% of outings" min:"0" max:"100" doc:"The chance that another of the household who has an outing to make, and is free, comes along."`
	AloneAge  int32 `toml:"alone_age" default:"10" unit:"years" min:"0" max:"21" doc:"A younger child goes out only with a grown-up, and may be taken to school."`
	Escorted  int32 `toml:"escorted" default:"45" unit:"% of young pupils" min:"0" max:"100" doc:"Those who walk or cycle to school with a grown-up, if one has the time."`
}

// Validate returns an error if there are outings of no kind.
func (r *Rules) Validate() error {
	if r.Per100Residents > 0 && r.Shopping+r.Leisure+r.Parks+r.Visits == 0 {
		return errors.New("outings.shopping, leisure, parks and visits are all 0; for no outings, set outings.per_100_residents to 0")
	}
	return nil
}
