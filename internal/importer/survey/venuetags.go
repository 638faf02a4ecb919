package survey

import (
	"strings"

	"github.com/borough/borough/internal/importer/osm"
	"github.com/borough/borough/town"
)

// trade is a sort of venue. The pulls are guesses at the visitors of an ordinary day.
type trade struct {
	kind town.VenueKind
	// pull is that of one with the usual area, which is in square metres of ground.
	pull int32
	area int64
	// named is set if one without a name is most likely somebody's own.
	named bool
}

var (
	seldomShop     = &trade{kind: town.Shop, pull: 30, area: 200}
	smallShop      = &trade{kind: town.Shop, pull: 60, area: 150}
	dailyShop      = &trade{kind: town.Shop, pull: 100, area: 150}
	largeShop      = &trade{kind: town.Shop, pull: 250, area: 1500}
	supermarket    = &trade{kind: town.Shop, pull: 600, area: 1200}
	shoppingCentre = &trade{kind: town.Shop, pull: 1200, area: 5000}
	eatery         = &trade{kind: town.Leisure, pull: 100, area: 200}
	meetingPlace   = &trade{kind: town.Leisure, pull: 50, area: 400}
	largeLeisure   = &trade{kind: town.Leisure, pull: 200, area: 1500}
	sportsGround   = &trade{kind: town.Leisure, pull: 150, area: 10_000}
	pool           = &trade{kind: town.Leisure, pull: 150, area: 1000, named: true}
	park           = &trade{kind: town.Park, pull: 150, area: 10_000}
	garden         = &trade{kind: town.Park, pull: 80, area: 5000, named: true}
	playground     = &trade{kind: town.Park, pull: 50, area: 800}
	pitch          = &trade{kind: town.Park, pull: 30, area: 3000}
)

// tradeKeys are in order of precedence. Other is for any value that is not listed.
var tradeKeys = []struct {
	key    string
	values map[string]*trade
	other  *trade
}{
	{"shop", wordTable(map[string]*trade{
		"supermarket":           supermarket,
		"mall department_store": shoppingCentre,
		"doityourself garden_centre furniture wholesale":                                   largeShop,
		"convenience bakery butcher greengrocer chemist kiosk newsagent general beverages": dailyShop,
		"car car_repair car_parts tyres motorcycle funeral_directors trade kitchen":        seldomShop,
		"no vacant": nil,
	}), smallShop},
	{"amenity", wordTable(map[string]*trade{
		"pharmacy post_office fuel":                                                dailyShop,
		"bank doctors dentist clinic townhall":                                     smallShop,
		"veterinary courthouse car_wash vehicle_inspection":                        seldomShop,
		"hospital marketplace":                                                     largeShop,
		"restaurant cafe fast_food pub bar biergarten ice_cream nightclub library": eatery,
		`place_of_worship community_centre social_centre arts_centre events_venue music_school dancing_school dojo casino
		sauna planetarium`: meetingPlace,
		"cinema theatre concert_hall music_venue food_court public_bath spa": largeLeisure,
		"swimming_pool": pool,
	}), nil},
	{"leisure", wordTable(map[string]*trade{
		"fitness_centre": eatery,
		"dance sauna amusement_arcade escape_game horse_riding miniature_golf": meetingPlace,
		"sports_hall ice_rink bowling_alley trampoline_park indoor_play spa":   largeLeisure,
		"sports_centre stadium water_park":                                     sportsGround,
		"swimming_pool":                                                        pool,
		"park common recreation_ground":                                        park,
		"garden":                                                               garden,
		"playground dog_park":                                                  playground,
		"pitch track":                                                          pitch,
	}), nil},
	{"tourism", wordTable(map[string]*trade{"museum gallery": meetingPlace, "zoo aquarium theme_park": sportsGround}), nil},
	{"healthcare", map[string]*trade{"no": nil, "laboratory": nil}, smallShop},
	{"office", wordTable(map[string]*trade{"government insurance lawyer notary estate_agent employment_agency": seldomShop}), nil},
	{"landuse", wordTable(map[string]*trade{"recreation_ground village_green": park}), nil},
}

// buildingTrades are for a building whose type is all that says what it is for.
var buildingTrades = wordTable(map[string]*trade{
	"retail shop store kiosk":                  dailyShop,
	"supermarket":                              supermarket,
	"mall shopping_centre department_store":    shoppingCentre,
	"restaurant":                               eatery,
	"church cathedral mosque temple synagogue": meetingPlace,
	"sports_hall sports_centre":                largeLeisure,
})

// tradeOf returns the sort of venue that tags describe, or nil if they describe none that is open to the public.
func tradeOf(tags osm.Tags) *trade {
	if access := tags.Get("access"); access == "private" || access == "no" || disused(tags) {
		return nil
	}
	for _, k := range tradeKeys {
		value, _, _ := strings.Cut(tags.Get(k.key), ";")
		t, listed := k.values[value]
		if !listed && value != "" {
			t = k.other
		}
		if t != nil && (!t.named || tags.Get("name") != "") {
			return t
		}
	}
	return nil
}
