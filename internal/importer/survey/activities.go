package survey

import "github.com/borough/borough/town"

// activity is what a building, or part of one, is used for.
type activity struct {
	use town.Use
	// floorPerJob is in square metres, and 0 where nobody works. Only its ratios matter: the rules set the total.
	floorPerJob int64
	// complexities are those that its workplaces may have. The map does not say which, so a workplace's id picks one.
	complexities []uint8
	// levels is the usual number of floors.
	levels uint8
	// canShelter is set for buildings that can take in the public in an emergency.
	canShelter bool
}

var (
	unused      = &activity{use: town.UseOther, levels: 1}
	house       = &activity{use: town.UseResidential, levels: 2}
	terrace     = &activity{use: town.UseResidential, levels: 2}
	bungalow    = &activity{use: town.UseResidential, levels: 1}
	flats       = &activity{use: town.UseResidential, levels: 4}
	dwelling    = &activity{use: town.UseResidential} // of any height
	shopHouse   = &activity{use: town.UseMixed, floorPerJob: 60, complexities: []uint8{1}}
	shop        = &activity{use: town.UseCommercial, floorPerJob: 50, levels: 1, complexities: []uint8{0, 1, 1}}
	restaurant  = &activity{use: town.UseCommercial, floorPerJob: 40, levels: 1, complexities: []uint8{0}}
	hotel       = &activity{use: town.UseCommercial, floorPerJob: 120, levels: 3, complexities: []uint8{0}}
	lodging     = &activity{use: town.UseCommercial, floorPerJob: 120, levels: 3, complexities: []uint8{0}} // may be one floor
	business    = &activity{use: town.UseCommercial, floorPerJob: 45, levels: 2, complexities: []uint8{1, 1, 2, 2, 3}}
	office      = &activity{use: town.UseOffice, floorPerJob: 25, levels: 3, complexities: []uint8{2, 2, 3}}
	practice    = &activity{use: town.UseOffice, floorPerJob: 35, levels: 2, complexities: []uint8{3}}
	workshop    = &activity{use: town.UseIndustrial, floorPerJob: 60, levels: 1, complexities: []uint8{0, 1}}
	factory     = &activity{use: town.UseIndustrial, floorPerJob: 60, levels: 1, complexities: []uint8{0, 1, 1, 2}}
	depot       = &activity{use: town.UseIndustrial, floorPerJob: 150, levels: 1, complexities: []uint8{0}}
	farm        = &activity{use: town.UseFarm, floorPerJob: 500, levels: 1, complexities: []uint8{0}}
	civic       = &activity{use: town.UsePublic, floorPerJob: 50, levels: 2, canShelter: true, complexities: []uint8{2}}
	hall        = &activity{use: town.UsePublic, floorPerJob: 300, levels: 1, canShelter: true, complexities: []uint8{1}}
	worship     = &activity{use: town.UsePublic, floorPerJob: 500, levels: 1, canShelter: true, complexities: []uint8{2}}
	service     = &activity{use: town.UsePublic, floorPerJob: 70, levels: 2, complexities: []uint8{1, 2}}
	hospital    = &activity{use: town.UsePublic, floorPerJob: 40, levels: 3, complexities: []uint8{3}}
	resort      = &activity{use: town.UseCommercial, floorPerJob: 150, levels: 1, complexities: []uint8{0}} // a spa, a rink, a cinema
	pastime     = &activity{use: town.UseCommercial, floorPerJob: 150, levels: 1, complexities: []uint8{0}} // may be one floor
	mall        = &activity{use: town.UseCommercial, floorPerJob: 50, levels: 1, complexities: []uint8{0, 1, 1}}
	station     = &activity{use: town.UsePublic, floorPerJob: 200, levels: 1, complexities: []uint8{0, 1}}
	institution = &activity{use: town.UsePublic, floorPerJob: 70, levels: 2, complexities: []uint8{1, 2}} // a prison, a barracks
	monument    = &activity{use: town.UseOther, levels: 1}                                                // or any other structure that nobody works in
	schoolUse   = &activity{use: town.UseSchool, levels: 2, canShelter: true}
	shelterUse  = &activity{use: town.UseShelter, levels: 1}
)

func (t *activity) hasHomes() bool { return t.use == town.UseResidential || t.use == town.UseMixed }

// fillsBuilding reports whether an activity has a building to itself, where a shop or a surgery may have flats above.
func (t *activity) fillsBuilding() bool {
	switch t {
	case hotel, hospital, resort, mall, station, institution, monument, factory:
		return true
	}
	return false
}

// buildingActivities are for the values of building and building:use.
var buildingActivities = wordTable(map[string]*activity{
	"house detached semidetached_house semi farm farmhouse villa duplex townhouse presbytery manse": house,
	"terrace terraced_house row_house":                                     terrace,
	"bungalow static_caravan mobile_home houseboat stilt_house ger trullo": bungalow,
	"apartments apartment dormitory flats condominium hall_of_residence":   flats,
	"residential residence dwelling":                                       dwelling,
	"mixed mixed_use shophouse":                                            shopHouse,
	"retail supermarket kiosk shop store":                                  shop,
	"mall shopping_centre department_store":                                mall,
	"restaurant gastronomy":                                                restaurant,
	"hotel motel hostel accommodation":                                     hotel,
	"commercial":                                                           business,
	"office offices":                                                       office,
	"industrial industry factory manufacture brewery winery works mill":    factory,
	"workshop": workshop,
	"warehouse hangar depot storage data_center data_centre":                                       depot,
	"greenhouse glasshouse greenhouse_horticulture agricultural agriculture":                       farm,
	"public civic government townhall library administrative":                                      civic,
	"sports_hall sports_centre sport sports gymnasium gym museum stadium hall cultural culture":    hall,
	"church cathedral mosque temple synagogue religious kingdom_hall monastery convent":            worship,
	"kindergarten fire_station police post_office school college university education educational": service,
	"prison barracks military": institution,
	"train_station station railway railway_station transportation transport terminal": station,
	"spa leisure recreation entertainment":                                            resort,
	"hospital clinic medical healthcare":                                              hospital,
	`garage garages carport parking parking_garage shed hut cabin roof canopy stable cowshed sty barn farm_auxiliary
	livestock silo slurry_tank storage_tank tank service utility transformer_tower water_tower tower bunker ruins
	construction allotment_house boathouse bridge chapel shrine wayside_shrine container toilets pavilion grandstand
	outbuilding annex conservatory atrium ship tent shelter gatehouse guardhouse collapsed abandoned damaged
	underpass_entrance riding_hall digester tech_cab disused vacant ruin ruined bell_tower clock_tower triumphal_arch
	beach_hut summer_house quonset_hut granary chicken_coop substation power gasometer chimney lighthouse windmill
	castle fort mausoleum tomb wall stairs elevator porch veranda marquee`: unused,
})

// purpose is a key that says what a thing is for.
type purpose struct {
	key string
	// values are the known ones. They count on a building, on grounds and on a point.
	values map[string]*activity
	// usual is for any other value. It is nil for a key whose other values say nothing of a building.
	usual *activity
	// open is set if every value is a business, so that usual counts on grounds and points too.
	open bool
}

// incidental marks a value that says nothing of a building's use: a home may have a post box or a plaque on its wall,
// or stand in a park.
var incidental = &activity{}

// purposes are in order of precedence.
var purposes = []purpose{
	{key: "amenity", usual: service, values: wordTable(map[string]*activity{
		"restaurant cafe fast_food pub bar biergarten ice_cream food_court nightclub canteen stripclub hookah_lounge": restaurant,
		`pharmacy fuel car_wash car_rental post_office driving_school vehicle_inspection internet_cafe gambling
		funeral_hall money_transfer dive_centre`: shop,
		"cinema casino spa public_bath sauna swimming_pool": resort,
		"love_hotel": hotel,
		"bank embassy coworking_space studio bureau_de_change": office,
		"doctors dentist clinic veterinary research_institute": practice,
		"hospital": hospital,
		"townhall library courthouse public_building archive": civic,
		`community_centre theatre arts_centre conference_centre events_venue concert_hall social_centre
		exhibition_centre music_venue planetarium`: hall,
		"place_of_worship monastery": worship,
		`police fire_station kindergarten childcare preschool social_facility school college university music_school
		language_school prep_school dancing_school training dojo animal_shelter animal_boarding`: service,
		"prison nursing_home crematorium":                                                 institution,
		"ferry_terminal bus_station":                                                      station,
		"post_depot waste_transfer_station":                                               depot,
		"dormitory student_accommodation retirement_home":                                 flats,
		"parking shelter toilets bicycle_parking motorcycle_parking recycling grave_yard": unused,
		`atm post_box telephone vending_machine clock bench waste_basket waste_disposal drinking_water fountain
		parcel_locker charging_station parking_entrance parking_space bicycle_rental car_sharing taxi public_bookcase
		letter_box photo_booth polling_station compressed_air`: incidental,
	})},
	{key: "tourism", usual: service, values: wordTable(map[string]*activity{
		"hotel motel resort":               hotel,
		"hostel guest_house":               lodging,
		"museum":                           hall,
		"gallery":                          shop,
		"aquarium zoo theme_park":          resort,
		"alpine_hut wilderness_hut chalet": monument,
		"camp_site caravan_site":           unused,
		"attraction artwork viewpoint information apartment picnic_site yes": incidental,
	})},
	{key: "leisure", usual: resort, values: wordTable(map[string]*activity{
		"sports_centre sports_hall ice_rink": hall,
		"fitness_centre dance amusement_arcade adult_gaming_centre escape_game tanning_salon hackerspace sauna": pastime,
		"spa water_park resort beach_resort bowling_alley trampoline_park indoor_play stadium":                  resort,
		"horse_riding":                  farm,
		"bandstand bird_hide bleachers": unused,
		"park garden nature_reserve common playground picnic_table outdoor_seating": incidental,
	})},
	{key: "office", usual: office, open: true, values: wordTable(map[string]*activity{
		"it research engineer architect lawyer": practice,
		"government":                            civic,
	})},
	{key: "shop", usual: shop, open: true, values: wordTable(map[string]*activity{"mall department_store": mall})},
	{key: "healthcare", usual: practice, open: true, values: wordTable(map[string]*activity{
		"hospital": hospital, "hospice": institution,
	})},
	{key: "craft", usual: workshop, open: true},
	{key: "education", usual: service, open: true},
	{key: "man_made", usual: monument, values: wordTable(map[string]*activity{
		"works":                        factory,
		"wastewater_plant water_works": depot,
		`storage_tank water_tower tower silo reservoir_covered pumping_station gasometer lighthouse windmill watermill
		observatory kiln`: unused,
		"antenna mast surveillance flagpole survey_point monitoring_station chimney courtyard": incidental,
	})},
	{key: "power", usual: monument, values: wordTable(map[string]*activity{
		"plant": factory,
		"substation sub_station station converter": unused,
	})},
	{key: "military", usual: institution, values: wordTable(map[string]*activity{
		"barracks base naval_base airfield": institution,
		"bunker":                            unused,
	})},
	{key: "aeroway", usual: depot, values: wordTable(map[string]*activity{
		"terminal": station, "aerodrome hangar": depot, "helipad": incidental,
	})},
	{key: "railway", usual: depot, values: wordTable(map[string]*activity{
		"station halt": station, "subway_entrance train_station_entrance": incidental,
	})},
	{key: "public_transport", usual: monument, values: wordTable(map[string]*activity{"station": station})},
	{key: "aerialway", values: wordTable(map[string]*activity{"station": station})},
	{key: "historic", values: wordTable(map[string]*activity{
		"castle fort ruins city_gate tower monument archaeological_site church tomb": monument,
	})},
	{key: "emergency", values: wordTable(map[string]*activity{
		"ambulance_station disaster_response mountain_rescue water_rescue": service,
	})},
	{key: "social_facility", usual: service},
	{key: "industrial", usual: factory},
	{key: "telecom", usual: depot},
	{key: "government", usual: civic},
	{key: "club", usual: service},
	{key: "sport", usual: hall},
	{key: "bath:type", usual: resort},
	{key: "spa", usual: pastime},
	{key: "parking", usual: unused},
	{key: "highway", usual: unused},
	{key: "location", values: wordTable(map[string]*activity{"underground": unused})},
}

// landActivities give the activity of an untyped building from the landuse tag of the land around it.
var landActivities = wordTable(map[string]*activity{
	"residential":     dwelling,
	"industrial port": factory,
	"railway depot quarry landfill logistics": depot,
	"commercial": business,
	"retail":     shop,
	"farmyard greenhouse_horticulture plant_nursery animal_keeping": farm,
	"civil civic_admin institutional":                               civic,
	"military education religious":                                  service,
	"allotments cemetery garages recreation_ground brownfield":      unused,
})

// namedActivities are for a building whose name is all that says what it is for. The first that matches counts.
var namedActivities = []struct {
	*activity
	phrases
}{
	{lodging, newPhrases("guest house, guesthouse, gästehaus, _hostel_, herberge, _alberg_, _albergue_, _auberge_")},
	// Homes are often named after what stood there, or after their street.
	{nil, newPhrases(`_ehem, _former, _old_, _alte_, _altes_, _ancien, _antig, _residen, _apart, _appart, _flats_, wohn,
		_house_, _court_, _villa, _cottage, _mansions_, _lofts_, _view_, _road_, _street_, _lane_, strasse, straße`)},
	{hotel, newPhrases("hotel_, _resort_, гостиница, ホテル")},
	{hospital, newPhrases("_hospital_, klinik, krankenhaus, hôpital, ospedale, ziekenhuis, szpital, больница, 病院, 医院")},
	{resort, newPhrases(`_spa_, therme_, _thermes_, _terme_, _termas_, _balneari, kurhaus, _baths_, thermalbad, hallenbad,
		_piscine_, _cinema_, _kino_, bowling, _casino_`)},
	{civic, newPhrases(`rathaus, town hall, city hall, _mairie_, ayuntamiento, _municipio_, ministeri, _ministry_, ministère,
		landesamt, finanzamt, _secretaria_, _library_, bibliot, regierung_, _landtag, _parliament_, _parlament, _préfecture_`)},
	{hall, newPhrases(`museum, _musée_, museo_, _museu_, _theater, _theatre_, _teatro_, stadthalle, turnhalle, sporthalle,
		kongress, gemeindehaus, sports hall, _gymnase_, _pavelló_, polideportivo, _stadium_, stadion, centre d'art`)},
	{worship, newPhrases("kirche_, _church_, _chapel_, _église_, _iglesia_, _igreja_, _chiesa_, _mosque_, kloster_, церковь")},
	{station, newPhrases("bahnhof_, station_, _gare_, _estació, _stazione_, _terminal_")},
	{factory, newPhrases("fabrik_, _factory_, _usine_, kraftwerk_, wasserwerk_, завод, 工場")},
	{business, newPhrases("_gmbh_, _ltd_, _llp_, _plc_, _institut, zentrum_, _centre_, _center_, _centro_, _office, _oficina")},
}
