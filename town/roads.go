package town

// Roads is a town's network of streets and paths. With no links, people travel in straight lines.
type Roads struct {
	Junctions []Point
	Links     []Link
	// Bends holds the points between the ends of every link.
	Bends []Point
	// Names holds street names. The first is empty.
	Names []string
	// Gates are indexes of the junctions where main roads leave the town. Commuters come and go through them.
	Gates []int32
}

// Link is a stretch of road between two junctions.
type Link struct {
	// From and To are indexes into Roads.Junctions.
	From, To int32
	// The link passes through Roads.Bends[FirstBend:EndBend], in order from From.
	FirstBend, EndBend int32
	// Length is in centimetres, along the bends, and at least 1.
	Length int32
	// Name is an index into Roads.Names.
	Name int32
	// Speed is a car's at free flow, in km/h. It is at least 1 where cars may go.
	Speed  uint8
	Class  RoadClass
	Access Access
}

// RoadClass ranks a road by size.
type RoadClass uint8

// The classes of road. Their numbers are stored in saves.
const (
	Footpath RoadClass = iota
	ServiceRoad
	Street
	MainRoad
	Motorway
)

// Access is a set of ways in which a link may be travelled.
type Access uint8

// The ways to travel a link. Walking goes both ways.
const (
	Walk Access = 1 << iota
	DriveForward
	DriveBackward
)
