package town

// Venue is somewhere that people go on an outing: a shop, a restaurant, a sports hall or a park.
type Venue struct {
	// ID is unique among venues. One that is a whole building may share the building's.
	ID   ID
	Name string
	Kind VenueKind
	// Building is the id of the one that it is in, and zero for a place in the open. A venue whose building the town lacks is
	// passed over.
	Building ID
	// At is where people go, for a place in the open.
	At Point
	// Pull is its share of the visitors, beside others of its kind that are as near. A corner shop or a café has about 100.
	Pull   int32
	Source Source
}

// VenueKind is what people go to a Venue for.
type VenueKind uint8

// The kinds of venue. Their numbers are stored in saves.
const (
	// Shop stands for personal business too, such as at a bank, a surgery or a town hall.
	Shop VenueKind = iota
	// Leisure is for eating out, sport, culture and worship.
	Leisure
	Park
)

// String returns the name that tables give the kind.
func (k VenueKind) String() string { return nameOf([]string{"shop", "leisure", "park"}, uint8(k)) }
