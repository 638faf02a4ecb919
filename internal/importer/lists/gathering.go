package lists

import (
	"slices"

	"github.com/borough/borough/town"
)

// gatherHouseholds makes room for large households. Each home that is lived in holds one at least, so where an area has more
// such homes than households, or nearly as many and the households are large, the people of its small homes move together.
// Every zone and every district keeps its residents and beds.
func (c *census) gatherHouseholds() {
	households := c.columns[town.Households].values
	var gathered []string
	for _, i := range c.order {
		given := int64(households[i])
		if given <= 0 {
			continue
		}
		residents, homes := sum(c.areas[i].zones, c.residentsIn), sum(c.areas[i].zones, c.inhabitedIn)
		if large := 2*residents >= 5*given; homes <= given && (!large || 4*homes <= 3*given) {
			continue
		}
		for _, z := range c.ownZones(i, households) {
			c.gather(z, int32((residents+given-1)/given))
		}
		if sum(c.areas[i].zones, c.inhabitedIn) < homes {
			gathered = append(gathered, c.labelOf(i))
		}
	}
	c.remark(gathered, "with households too large for the smallest homes, so some of those stand empty and others hold more")
}

func (c *census) inhabitedIn(z *zone) int64 {
	return int64(len(slices.DeleteFunc(slices.Clone(z.buildings), func(i int32) bool { return c.Buildings[i].Residents == 0 })))
}

// gather joins the people of a zone's homes that have fewer than least, until each has that many.
func (c *census) gather(z *zone, least int32) {
	filling := map[int32]*town.Building{}
	for _, i := range z.buildings {
		b := &c.Buildings[i]
		switch to := filling[b.District]; {
		case b.Residents == 0 || b.Residents >= least:
		case to == nil || to.Residents >= least:
			filling[b.District] = b
		default:
			to.Residents, to.Beds, b.Residents, b.Beds = to.Residents+b.Residents, to.Beds+b.Beds, 0, 0
		}
	}
}
