package generate

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/importer/unionfind"
	"github.com/borough/borough/town"
)

// ends returns the junctions of the segment that begins at a vertex.
func (p *plan) ends(vertex int32) (from, to int32) {
	return p.vertices[vertex].junction, p.vertices[p.vertices[vertex].next].junction
}

// shared reports whether both cars and people on foot may use the segment that begins at a vertex.
func (p *plan) shared(vertex int32) bool {
	class := p.streets[p.vertices[vertex].street].class
	return p.vertices[vertex].next != none && class != town.Footpath && class != town.Motorway
}

// degrees counts the paved segments at each junction: all of them, or only the shared ones.
func (p *plan) degrees(all bool) []uint8 {
	degrees := make([]uint8, len(p.junctions))
	for i, s := range p.vertices {
		if s.paved && (all || p.shared(int32(i))) {
			from, to := p.ends(int32(i))
			degrees[from]++
			degrees[to]++
		}
	}
	return degrees
}

// paveBridges paves the river crossings that have a paved street at both ends.
func (p *plan) paveBridges() {
	degrees := p.degrees(false)
	for _, i := range p.river {
		if from, to := p.ends(i); degrees[from] > 0 && degrees[to] > 0 {
			p.vertices[i].paved = true
		}
	}
}

// connectOutlying paves roads to blocks that are cut off. It builds a minimum spanning tree from the unpaved segments,
// and then prunes its dead ends.
func (p *plan) connectOutlying() {
	reach := unionfind.New[int32](len(p.junctions))
	var unpaved []int32
	for i := range int32(len(p.vertices)) {
		if p.shared(i) && p.vertices[i].paved {
			reach.Join(p.ends(i))
		} else if p.shared(i) {
			unpaved = append(unpaved, i)
		}
	}
	length2 := func(i int32) int64 { return geom.Distance2(p.at(i), p.at(p.vertices[i].next)) }
	slices.SortStableFunc(unpaved, func(a, b int32) int { return cmp.Compare(length2(a), length2(b)) })
	degrees := p.degrees(false)
	// which holds the XOR of the added segments at each junction. When only one is left, that is its number.
	added, which := make([]uint8, len(p.junctions)), make([]int32, len(p.junctions))
	toggle := func(i int32, by uint8) {
		p.vertices[i].paved = by == 1
		from, to := p.ends(i)
		added[from], which[from] = added[from]+by, which[from]^i
		added[to], which[to] = added[to]+by, which[to]^i
	}
	for _, i := range unpaved {
		if reach.Join(p.ends(i)) {
			toggle(i, 1)
		}
	}
	for j := range int32(len(p.junctions)) {
		for degrees[j] == 0 && added[j] == 1 {
			from, to := p.ends(which[j])
			toggle(which[j], 1<<8-1)
			j ^= from ^ to
		}
	}
}

// checkOneWays leaves a street one-way only if it is paved throughout and a driver can already get from its end back
// to its start. So every junction can reach every other.
func (p *plan) checkOneWays() {
	reach := unionfind.New[int32](len(p.junctions))
	for i, s := range p.vertices {
		if s.paved && p.shared(int32(i)) && !p.streets[s.street].oneWay {
			reach.Join(p.ends(int32(i)))
		}
	}
	for k := range p.streets {
		s := &p.streets[k]
		if !s.oneWay {
			continue
		}
		all := side{from: s.first, to: s.first + 1}
		s.oneWay = reach.Find(p.vertices[all.from].junction) == reach.Find(p.vertices[all.to].junction)
		for i := range p.segments(all) {
			if p.vertices[i].paved {
				reach.Join(p.ends(i))
			} else {
				s.oneWay = false
			}
		}
	}
}

// roads returns the paved part of the plan, as it lies on the map.
func (g *generator) roads() town.Roads {
	p := &g.plan
	p.paveBridges()
	p.connectOutlying()
	p.checkOneWays()
	g.markBridges()
	degrees := p.degrees(true)
	r := town.Roads{Names: []string{""}}
	numbers := slices.Repeat([]int32{none}, len(p.junctions))
	number := func(j int32) int32 {
		if numbers[j] == none {
			numbers[j] = int32(len(r.Junctions))
			r.Junctions = append(r.Junctions, g.land.warp(p.junctions[j]))
		}
		return numbers[j]
	}
	var polyline []town.Point
	for k, s := range p.streets {
		link := town.Link{Speed: s.speed, Class: s.class, Access: s.access(), Name: none}
		for i := s.first; p.vertices[i].next != none; {
			if !p.vertices[i].paved {
				i = p.vertices[i].next
				continue
			}
			if link.Name == none {
				link.Name = g.names.street(&r.Names, s.form)
				p.streets[k].name = link.Name
			}
			link.From = number(p.vertices[i].junction)
			polyline = append(polyline[:0], r.Junctions[link.From])
			bridge := p.vertices[i].bridge
			if link.Flags = 0; bridge {
				link.Flags = town.Bridge
			}
			// A vertex that no other street meets is only a bend, unless a bridge begins or ends there.
			isBend := func(v vertex) bool { return v.paved && degrees[v.junction] == 2 && v.bridge == bridge }
			for first := i; i == first || isBend(p.vertices[i]); i = p.vertices[i].next {
				polyline = g.land.appendPolyline(polyline, p.at(i), p.at(p.vertices[i].next))
			}
			link.To, link.Length = number(p.vertices[i].junction), lengthOf(polyline)
			link.FirstBend = int32(len(r.Bends))
			r.Bends = append(r.Bends, polyline[1:len(polyline)-1]...)
			link.EndBend = int32(len(r.Bends))
			r.Links = append(r.Links, link)
		}
	}
	for _, j := range p.gates {
		r.Gates = append(r.Gates, number(j))
	}
	// The town outlives the generator, so it should not keep the spare room that appending left.
	r.Junctions, r.Links, r.Bends = slices.Clone(r.Junctions), slices.Clone(r.Links), slices.Clone(r.Bends)
	return r
}

func (s street) access() town.Access {
	switch {
	case s.class == town.Footpath:
		return town.Walk
	case s.class == town.Motorway:
		return town.DriveForward | town.DriveBackward
	case !s.oneWay:
		return town.Walk | town.DriveForward | town.DriveBackward
	case s.first/2%2 == 0:
		return town.Walk | town.DriveForward
	}
	return town.Walk | town.DriveBackward
}

func lengthOf(polyline []town.Point) int32 {
	var length int64
	for i := 1; i < len(polyline); i++ {
		length += polyline[i-1].Distance(polyline[i])
	}
	return int32(max(length, 1))
}
