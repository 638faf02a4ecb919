package roadworks

import (
	"slices"

	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/town"
)

// spot is a place on a link. Piece counts the bends before it, and along the centimetres of the link's shape.
type spot struct {
	link  int32
	piece int32
	along int64
	at    town.Point
}

// lengthOf measures a line as the router does, with each piece rounded up.
func lengthOf(line []town.Point) (length int64) {
	for i := 1; i < len(line); i++ {
		if square := geom.Distance2(line[i-1], line[i]); square > 0 {
			length += geom.Sqrt(square-1) + 1
		}
	}
	return length
}

// pointAlong returns the point that is a distance along a line, or its end.
func pointAlong(line []town.Point, along int64) town.Point {
	for i := 1; i < len(line); i++ {
		piece := lengthOf(line[i-1 : i+1])
		if along < piece {
			return geom.Between(line[i-1], line[i], along, piece)
		}
		along -= piece
	}
	return line[len(line)-1]
}

func spotOn(link int32, line []town.Point, piece int, at town.Point) spot {
	return spot{link, int32(piece), lengthOf(line[:piece+1]) + line[piece].Distance(at), at}
}

func nearestSpot(r *town.Roads, link int32, p town.Point) spot {
	line := course(r, link)
	best, piece := line[0], 0
	for i := range len(line) - 1 {
		if q := geom.NearestOnSegment(p, line[i], line[i+1]); geom.Distance2(p, q) < geom.Distance2(p, best) {
			best, piece = q, i
		}
	}
	return spotOn(link, line, piece, best)
}

// split cuts a link at a spot between its ends, and returns the new junction. Spots nearer its start stay good.
func (p *plan) split(s spot) int32 {
	r := p.own()
	first, drawn := r.Links[s.link], lengthOf(course(r, s.link))
	length := max(int64(first.Length), drawn)
	rest, junction, added := first, int32(len(r.Junctions)), int32(len(r.Links))
	first.To, first.EndBend = junction, first.FirstBend+s.piece
	rest.From, rest.FirstBend = junction, first.EndBend
	first.Length = int32(min(max(geom.MulDiv(length, s.along, drawn), 1), length-1))
	rest.Length = int32(length) - first.Length

	mendSignals(r, s.link, added)
	mendRestrictions(r, s.link, added)
	r.Junctions, r.Links = append(r.Junctions, s.at), append(r.Links, rest)
	r.Links[s.link] = first
	if was, closed := p.closed.Of(s.link); closed {
		p.closed.Update([]int32{added}, func(c *roads.ClosedLink) { c.Foot, c.Car, c.Bus = was.Foot, was.Car, was.Bus })
	}
	p.splits = append(p.splits, roads.Split{Link: s.link, At: first.Length, Rest: added})
	return junction
}

// mendSignals moves the light at the far end of a link that is about to be cut to its second part.
func mendSignals(r *town.Roads, link, rest int32) {
	l := &r.Links[link]
	switch i := slices.Index(r.Signals, town.Approach{Link: link, Junction: l.To}); {
	case i < 0:
	case l.From == l.To: // both ends of a loop meet the light
		r.Signals = append(r.Signals, town.Approach{Link: rest, Junction: l.To})
	default:
		r.Signals[i].Link = rest
	}
}

// mendRestrictions makes them name the parts of a link that is about to be cut. One that ends on the link ends on the part
// that a car reaches first.
func mendRestrictions(r *town.Roads, link, rest int32) {
	cut := &r.Links[link]
	// Either end of a loop could be meant, unless it is one-way.
	backwardLoop := cut.From == cut.To && cut.Access&town.DriveForward == 0
	for i := range r.Restrictions {
		turn := &r.Restrictions[i]
		if turn.From == (town.Approach{Link: link, Junction: cut.To}) && !backwardLoop {
			turn.From.Link = rest
		}
		if !slices.Contains(turn.Links, link) {
			continue
		}
		var way []int32
		at := turn.From.Junction
		for k, next := range turn.Links {
			parts := []int32{next}
			if next == link {
				if parts = []int32{link, rest}; at != cut.From || backwardLoop {
					parts = []int32{rest, link}
				}
			}
			if k == len(turn.Links)-1 {
				parts = parts[:1]
			}
			way, at = append(way, parts...), at^r.Links[next].From^r.Links[next].To
		}
		turn.Links = way
	}
}
