package town

import "math/bits"

// Point is a position in centimetres east and north of a town's origin.
type Point struct{ X, Y int32 }

// Distance returns the length of the straight line to q, in centimetres, rounded down.
func (p Point) Distance(q Point) int64 {
	dx, dy := int64(p.X)-int64(q.X), int64(p.Y)-int64(q.Y)
	return int64(sqrt(uint64(dx*dx) + uint64(dy*dy)))
}

func sqrt(n uint64) uint64 {
	if n == 0 {
		return 0
	}
	x := uint64(1) << ((bits.Len64(n) + 1) / 2)
	for {
		next := (x + n/x) / 2
		if next >= x {
			return x
		}
		x = next
	}
}

// LonLat is a position on the globe (WGS 84), in ten-millionths of a degree.
type LonLat struct{ Lon, Lat int32 }

// Projection lays the globe flat around an origin, with the scale that is true at the origin's latitude. At 50 degrees
// north, east-west lengths are off by 0.2% for every 10 km north or south of the origin.
type Projection struct {
	Origin LonLat
	// East and North are the lengths of one degree of longitude and of latitude, in centimetres.
	East, North int32
}

const (
	degree = 10_000_000
	one    = 1 << 30 // the unit of fixed-point sines
)

// NewProjection returns the projection centred on origin.
func NewProjection(origin LonLat) Projection {
	cos := cosine(int64(origin.Lat))
	sin2 := one - cos*cos/one
	// The WGS 84 ellipsoid's radii of curvature, to first order in the squared sine of the latitude.
	east := (11_131_949 + 37_350*sin2/one) * cos / one
	north := 11_057_428 + 111_700*sin2/one
	return Projection{Origin: origin, East: int32(max(east, 1)), North: int32(north)}
}

// cosine sums the Taylor series, for an angle of at most 90 degrees.
func cosine(angle int64) int64 {
	const pi = 3_373_259_426
	x := angle * pi / (180 * degree)
	x2 := x * x / one
	sum, term := int64(one), int64(one)
	for n := int64(2); term != 0; n += 2 {
		term = -term * x2 / one / (n * (n - 1))
		sum += term
	}
	return sum
}

// Project returns the point at a position. It takes the short way round the globe, so a town may span longitude 180.
func (p Projection) Project(at LonLat) Point {
	lon := wrapLongitude(int64(at.Lon) - int64(p.Origin.Lon))
	lat := int64(at.Lat) - int64(p.Origin.Lat)
	return Point{int32(divRound(lon*int64(p.East), degree)), int32(divRound(lat*int64(p.North), degree))}
}

// Unproject returns the position of a point. It panics on the zero Projection.
func (p Projection) Unproject(at Point) LonLat {
	lon := int64(p.Origin.Lon) + divRound(int64(at.X)*degree, int64(p.East))
	lat := int64(p.Origin.Lat) + divRound(int64(at.Y)*degree, int64(p.North))
	return LonLat{int32(wrapLongitude(lon)), int32(lat)}
}

func wrapLongitude(lon int64) int64 {
	const turn = 360 * degree
	return ((lon+turn/2)%turn+turn)%turn - turn/2
}

func divRound(n, d int64) int64 {
	if n < 0 {
		return -((-n + d/2) / d)
	}
	return (n + d/2) / d
}
