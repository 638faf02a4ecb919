package census

import (
	"slices"

	"github.com/borough/borough/town"
)

// coverPercent is the share of a district's buildings that an area must hold to count as covering it. A user's outline of a
// district seldom agrees with the map's on every farm.
const coverPercent = 90

// divide returns a town's figures, and the zone of each of its buildings.
func divide(t *town.Town) (c Census, zones []int32) {
	var whole []int32
	for i, a := range t.Census {
		c.Areas = append(c.Areas, Area{Name: a.Name, Whole: a.Whole, Figures: slices.Clone(a.Figures)})
		if a.Whole {
			whole = append(whole, int32(i))
		}
	}
	tree := pathTree{nodes: []pathNode{{area: -1}}, children: map[pathNode]int32{}}
	zones, ofDistrict := tree.walk(t)

	// Only the paths that something ends on become zones.
	zoneOf := map[int32]int32{0: 0}
	c.Zones = []Zone{{whole}}
	for _, list := range [][]int32{zones, ofDistrict} {
		for i, node := range list {
			if _, known := zoneOf[node]; !known {
				zoneOf[node] = int32(len(c.Zones))
				c.Zones = append(c.Zones, Zone{tree.areas(node, whole)})
			}
			list[i] = zoneOf[node]
		}
	}
	c.OfDistrict = ofDistrict
	for z, zone := range c.Zones {
		for _, a := range zone.Areas {
			c.Areas[a].Zones = append(c.Areas[a].Zones, int32(z))
		}
	}
	return c, zones
}

// pathTree numbers sets of areas. A node stands for the areas on its path from the root, which is node 0.
type pathTree struct {
	nodes    []pathNode
	children map[pathNode]int32
}

type pathNode struct{ parent, area int32 }

// walk returns the node of each building and of each district.
func (p *pathTree) walk(t *town.Town) (ofBuilding, ofDistrict []int32) {
	var index map[town.ID]int32
	ofBuilding, ofDistrict = make([]int32, len(t.Buildings)), make([]int32, len(t.Districts))
	sizes, held := map[int32]int{}, map[int32]int{}
	for a, area := range t.Census {
		if area.Whole {
			continue
		}
		if index == nil {
			index = make(map[town.ID]int32, len(t.Buildings))
			for i := range t.Buildings {
				index[t.Buildings[i].ID] = int32(i)
				sizes[t.Buildings[i].District]++
			}
		}
		clear(held)
		for _, id := range area.Buildings {
			i, ok := index[id]
			if !ok || !p.extend(&ofBuilding[i], int32(a)) {
				continue
			}
			d := t.Buildings[i].District
			if held[d]++; d >= 0 && int(d) < len(ofDistrict) && 100*held[d] >= coverPercent*sizes[d] {
				p.extend(&ofDistrict[d], int32(a))
			}
		}
	}
	return ofBuilding, ofDistrict
}

// extend adds an area to a set, and reports whether it was new. Areas must come in rising order.
func (p *pathTree) extend(node *int32, area int32) bool {
	if p.nodes[*node].area == area {
		return false
	}
	step := pathNode{*node, area}
	child, ok := p.children[step]
	if !ok {
		child = int32(len(p.nodes))
		p.nodes, p.children[step] = append(p.nodes, step), child
	}
	*node = child
	return true
}

func (p *pathTree) areas(node int32, whole []int32) []int32 {
	all := slices.Clone(whole)
	for ; node != 0; node = p.nodes[node].parent {
		all = append(all, p.nodes[node].area)
	}
	slices.Sort(all)
	return all
}
