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
	SeatsPerStaff       int32 `toml:"seats_per_staff" unit:"seats" min:"1" max:"1000" doc:"A school has a job for this many seats, counting teachers and everyone else."`
	ShelterPlaces       int32 `toml:"shelter_places" unit:"% of residents" min:"0" max:"200" doc:"Room in generated and assumed shelters. Plans seldom provide for more than a fraction of a town at once."`
	ShelterPlacesPerBus int32 `toml:"shelter_places_per_bus" unit:"places" min:"1" max:"1000000" doc:"A shelter has one bus for this many places, and at least one, unless a list says otherwise."`
	SmallestSchool      int32 `toml:"smallest_school" unit:"seats" min:"1" max:"10000" doc:"One class. No school whose seats are estimated gets fewer."`

	// These apply to a map, and to the user's own lists. Those for venues apply to a generated town too.

	SchoolPoolDistance   int32 `toml:"school_pool_distance" unit:"m" min:"0" max:"10000" doc:"Schools of one level this near share their estimated seats, as pupils do not choose by a straight line between them."`
	ListBuildingDistance int32 `toml:"list_building_distance" unit:"m" min:"0" max:"1000" doc:"A row of a list joins a building this near, as geocoders put an address on the street. Further off, it gets a new one."`
	ListTownDistance     int32 `toml:"list_town_distance" unit:"m" min:"10" max:"200000" doc:"A row of a list that is further from every building is outside the town, and is skipped."`
	ResidentsPerVenue    int32 `toml:"residents_per_venue" earlier:"0" unit:"residents" min:"0" max:"1000000" doc:"A neighbourhood with less than one shop, or one place of leisure, for this many people gets assumed ones; a park serves three times as many. A guess at the fewest that real towns have. 0 assumes none."`
	VenueDistance        int32 `toml:"venue_distance" earlier:"600" unit:"m" min:"100" max:"20000" doc:"Venues are counted in squares this wide, each with the eight around it: about a quarter of an hour's walk from the middle."`

	// These give lines to a town that has no timetables.

	LineInterval     int32 `toml:"line_interval" earlier:"0" unit:"minutes" min:"0" max:"1440" doc:"Between the buses of a small generated town, and on a map's bus, train or ferry route that gives no interval. Half-hourly is a guess at a usual service. 0 gives a town no lines."`
	CityLineInterval int32 `toml:"city_line_interval" earlier:"12" unit:"minutes" min:"1" max:"1440" doc:"What that falls to in a large generated town, and the interval of its trains and of a map's trams and metros. A guess."`
	FirstRun         int32 `toml:"first_run" earlier:"0" unit:"minutes after midnight" min:"0" max:"1439" doc:"When those lines begin: 05:00, in time for an early shift."`
	LastRun          int32 `toml:"last_run" earlier:"0" unit:"minutes after midnight" min:"0" max:"1440" doc:"No run starts later: midnight, after an evening shift. A time before first_run is on the next day."`
	MorningPeak      int32 `toml:"morning_peak" earlier:"0" unit:"minutes after midnight" min:"0" max:"1439" doc:"When more runs begin to start: 06:00, as they take a while to reach the centre."`
	EveningPeak      int32 `toml:"evening_peak" earlier:"0" unit:"minutes after midnight" min:"0" max:"1439" doc:"The same for the way home: 15:30."`
	PeakLength       int32 `toml:"peak_length" earlier:"0" unit:"minutes" min:"0" max:"720" doc:"How long each peak lasts. Most people start and end work within three hours."`
	PeakService      int32 `toml:"peak_service" earlier:"100" unit:"% of the usual runs" min:"100" max:"1000" doc:"In the peaks, except in a small generated town and on a route that gives its interval. A guess."`
	BusTown          int32 `toml:"bus_town" earlier:"0" unit:"residents" min:"0" max:"10000000" doc:"The smallest generated town with buses. A smaller one is crossed on foot in a quarter of an hour. 0 gives none buses."`
	RailTown         int32 `toml:"rail_town" earlier:"0" unit:"residents" min:"0" max:"10000000" doc:"The smallest generated town with a railway. Few smaller towns have a metro. 0 gives none a railway."`

	// The rest apply only to a town that is made from a map.

	LeastFloorArea        int32 `toml:"least_floor_area" unit:"m² per resident" min:"1" max:"500" doc:"A map's population figure is not believed if its homes would have less than this. A place without a boundary needs twice as much."`
	MostFloorArea         int32 `toml:"most_floor_area" unit:"m² per resident" min:"5" max:"10000" doc:"A map's population figure is not believed if its homes would have more than this: it then counts a smaller place."`
	FloorHeight           int32 `toml:"floor_height" unit:"cm" min:"200" max:"1000" doc:"Gives the floors of a building that has only a height. It includes a share of the roof."`
	TenantFloor           int32 `toml:"business_floor_area" unit:"m²" min:"10" max:"10000" doc:"The floor of a shop or an office that is mapped only as a point in a building."`
	SmallestHome          int32 `toml:"smallest_home" unit:"m² of footprint" min:"1" max:"500" doc:"A smaller building of no stated type is a shed or a garage."`
	LargestHome           int32 `toml:"largest_home" unit:"m² of footprint" min:"50" max:"100000" doc:"A larger building of no stated type is a works or a hall, unless its height, courtyard or land use says flats."`
	HomeNeighbours        int32 `toml:"home_neighbours" unit:"buildings within 150 m" min:"0" max:"100" doc:"A building with no stated type, no address and fewer neighbours is a hut or a barn."`
	HomeStreetDistance    int32 `toml:"home_street_distance" unit:"m" min:"10" max:"100000" doc:"A building with no stated type and no address that is further from a street is a hut or a barn."`
	OutlyingHomes         int32 `toml:"outlying_homes" unit:"% lived in" min:"0" max:"100" doc:"Most buildings of no stated type in a hamlet far from any village are holiday homes and barns."`
	CentreDistance        int32 `toml:"centre_distance" earlier:"0" unit:"m" min:"0" max:"2000" doc:"The shops, offices and public buildings within this, a few minutes' walk, say how central a building is. 0 finds no centres."`
	CentreJobs            int32 `toml:"centre_jobs" earlier:"100" unit:"% of the usual for the floor" min:"100" max:"1000" doc:"Jobs in the heart of a centre, where floor is dear and buildings are taller than most maps say. A guess."`
	ShedFootprint         int32 `toml:"shed_footprint" earlier:"0" unit:"m²" min:"0" max:"1000000" doc:"The ground of a low building beyond this is mostly machines and storage, and holds two fifths of the usual jobs. A guess. 0 sets no limit."`
	CampusDistance        int32 `toml:"campus_distance" unit:"m" min:"0" max:"2000" doc:"A school building without a name of its own belongs to a school this near. Three times as far for a shared name or a university."`
	SchoolSettlement      int32 `toml:"school_settlement" unit:"residents" min:"1" max:"1000000" doc:"A district this large with no elementary school in or near it is assumed to have one that the map lacks."`
	SchoolWalk            int32 `toml:"school_walk" unit:"m" min:"0" max:"20000" doc:"How far a young child walks. No school is assumed for a district whose centre is this near to one."`
	ResidentsPerSecondary int32 `toml:"residents_per_secondary" unit:"residents" min:"100" max:"1000000" doc:"While a map has fewer secondary schools than one for this many people, large schools of unknown level are taken for them."`
	SchoolFloorPerSeat    int32 `toml:"school_floor_per_seat" earlier:"6" unit:"m²" min:"1" max:"100" doc:"A school whose seats are estimated has at least this much gross floor for each. Most have half as much again."`
	LargestSchool         int32 `toml:"largest_estimated_school" earlier:"800" unit:"seats" min:"20" max:"1000000" doc:"Few elementary schools are larger, and few others twice as large. More pupils go to other schools, or to an assumed one."`
	ShelterFloorPerPlace  int32 `toml:"shelter_floor_per_place" earlier:"3" unit:"m²" min:"1" max:"100" doc:"A shelter whose places are estimated has at least this much floor for each: a camp bed and the way to it."`
	LargestShelter        int32 `toml:"largest_assumed_shelter" unit:"places" min:"10" max:"1000000" doc:"About what a sports hall sleeps. A district that needs more gets several assumed shelters."`
	SmallestHall          int32 `toml:"assumed_shelter_footprint" unit:"m²" min:"1" max:"100000" doc:"A smaller school or public building has no hall, and is not assumed to be a shelter."`
	ShelterSpacing        int32 `toml:"assumed_shelter_spacing" unit:"m" min:"0" max:"20000" doc:"A district's assumed shelters are at least this far apart, so that one site does not hold them all."`
	StreetSpeed           int32 `toml:"street_speed" unit:"km/h" min:"1" max:"200" doc:"On a residential street whose limit the map does not give."`
	MainRoadSpeed         int32 `toml:"main_road_speed" unit:"km/h" min:"1" max:"200" doc:"On a main road whose limit the map does not give. Most of a town's are built up."`
	MotorwaySpeed         int32 `toml:"motorway_speed" unit:"km/h" min:"1" max:"200" doc:"On a motorway whose limit the map does not give."`
	FerryWait             int32 `toml:"ferry_wait" unit:"minutes" min:"1" max:"600" earlier:"10" doc:"For a ferry whose interval the map does not give: time to queue, board and land, for people who know the timetable."`
	FerrySpeed            int32 `toml:"ferry_speed" unit:"km/h" min:"1" max:"100" earlier:"15" doc:"For a ferry whose duration the map does not give. About eight knots, from quay to quay."`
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
		SeatsPerStaff:       10,
		ShelterPlaces:       15,
		ShelterPlacesPerBus: 250,
		SmallestSchool:      20,

		SchoolPoolDistance:   600,
		ListBuildingDistance: 25,
		ListTownDistance:     2000,
		ResidentsPerVenue:    600,
		VenueDistance:        600,

		LineInterval:     30,
		CityLineInterval: 12,
		FirstRun:         5 * 60,
		LastRun:          24 * 60,
		MorningPeak:      6 * 60,
		EveningPeak:      15*60 + 30,
		PeakLength:       180,
		PeakService:      150,
		BusTown:          5000,
		RailTown:         300_000,

		LeastFloorArea:        10,
		MostFloorArea:         400,
		FloorHeight:           320,
		TenantFloor:           150,
		SmallestHome:          45,
		LargestHome:           900,
		HomeNeighbours:        4,
		HomeStreetDistance:    120,
		OutlyingHomes:         15,
		CentreDistance:        500,
		CentreJobs:            300,
		ShedFootprint:         1500,
		CampusDistance:        120,
		SchoolSettlement:      400,
		SchoolWalk:            1200,
		ResidentsPerSecondary: 7000,
		SchoolFloorPerSeat:    6,
		LargestSchool:         800,
		ShelterFloorPerPlace:  3,
		LargestShelter:        500,
		SmallestHall:          300,
		ShelterSpacing:        400,
		StreetSpeed:           30,
		MainRoadSpeed:         50,
		MotorwaySpeed:         110,
		FerryWait:             10,
		FerrySpeed:            15,
	}
}
