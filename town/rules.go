package town

// Rules are the numbers that turn a map, or nothing, into a town. They apply only when a city is set up.
//
// Each field's tags give its key in a rules file, its unit, its range and the reason for its default.
type Rules struct {
	FloorAreaPerPerson  int32 `toml:"floor_area_per_person" unit:"m²" min:"5" max:"500" doc:"Gross floor area for one resident, where the map gives no population. Walls and stairs make it more than living space."`
	SpareBeds           int32 `toml:"spare_beds" unit:"% of residents" min:"0" max:"300" doc:"Room in homes beyond the starting population, so that families can grow and people can move."`
	JobsPerResident     int32 `toml:"jobs_per_100_residents" unit:"jobs" min:"0" max:"500" doc:"Jobs in the town, whoever holds them. About half of all people work, and a town draws a few more than it sends out."`
	ElementarySeats     int32 `toml:"elementary_seats" unit:"per 1,000 residents" min:"0" max:"1000" doc:"Six years of children are about 75 in 1,000 people; the rest is room for uneven years."`
	SecondarySeats      int32 `toml:"secondary_seats" unit:"per 1,000 residents" min:"0" max:"1000" doc:"Six years of teenagers, with the same room for uneven years."`
	CollegeSeats        int32 `toml:"college_seats" unit:"per 1,000 residents" min:"0" max:"1000" doc:"About half of school leavers study three more years."`
	UniversitySeats     int32 `toml:"university_seats" unit:"per 1,000 residents" min:"0" max:"1000" doc:"About half of college graduates study two more years."`
	ShelterPlaces       int32 `toml:"shelter_places" unit:"% of residents" min:"0" max:"200" doc:"Room in generated and assumed shelters. Plans seldom provide for more than a fraction of a town at once."`
	ShelterPlacesPerBus int32 `toml:"shelter_places_per_bus" unit:"places" min:"1" max:"1000000" doc:"A shelter has one bus for this many places, and at least one, unless a list says otherwise."`
}

// DefaultRules returns the rules that apply when none are given.
func DefaultRules() Rules {
	return Rules{
		FloorAreaPerPerson:  60,
		SpareBeds:           25,
		JobsPerResident:     52,
		ElementarySeats:     95,
		SecondarySeats:      95,
		CollegeSeats:        24,
		UniversitySeats:     10,
		ShelterPlaces:       15,
		ShelterPlacesPerBus: 250,
	}
}
