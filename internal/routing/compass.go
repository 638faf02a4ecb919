package routing

import "github.com/borough/borough/internal/geom"

// compass tells the exact driving time from any junction to one goal, while no road is closed.
type compass struct {
	*oracle
	// goal holds the goal's ports, with the oracle's numbers for their junctions.
	goal  [2]port
	exits []hub
	// box surrounds the junctions below the core from which the hierarchy leads down to the goal.
	box geom.Box

	// descent holds the time from those junctions. It is filled only when a climb comes near enough to need it.
	descent   frontier
	descended bool
	// climbs remembers belowCore's answers, less one so that even never differs from a junction not yet asked about.
	climbs frontier
}

func (c *compass) aim(goal [2]port) {
	c.goal, c.exits, c.box, c.descended = goal, c.exits[:0], geom.Empty(), false
	for i := range c.goal {
		if p := &c.goal[i]; p.cost < never {
			p.junction = c.place[p.junction]
			c.exits = addHubs(c.exits, c.down.core(p.junction), p.cost)
			c.box = c.box.Union(c.down.all[p.junction].box)
		}
	}
}

// from returns the time from a junction to the goal's door, or never.
func (c *compass) from(junction int32) Cost {
	j := c.place[junction]
	best := c.belowCore(j)
	for _, entrance := range c.up.core(j) {
		row, onwards := c.row(entrance.id), never
		for _, exit := range c.exits {
			onwards = min(onwards, row[exit.id]+exit.cost)
		}
		best = min(best, entrance.cost+onwards)
	}
	return best
}

// belowCore returns the time by the best path that climbs and comes down without touching the core.
func (c *compass) belowCore(j int32) Cost {
	if !c.up.all[j].box.Intersects(c.box) {
		return never
	}
	if !c.descended {
		c.descend()
	}
	return c.climb(j)
}

func (c *compass) climb(j int32) Cost {
	if known := c.climbs.cost[j]; known != never {
		return known + 1
	}
	best := c.descent.cost[j]
	for _, h := range c.up.local(j) {
		best = min(best, h.cost+c.belowCore(h.id))
	}
	c.climbs.set(j, best-1)
	return best
}

func (c *compass) descend() {
	if c.descent.cost == nil {
		c.descent, c.climbs = newFrontier(len(c.up.all)), newFrontier(len(c.up.all))
	}
	c.descended = true
	c.descent.reset()
	c.climbs.reset()
	for _, p := range c.goal {
		c.descent.offer(p.junction, p.cost)
	}
	for j, cost, ok := c.descent.settle(); ok; j, cost, ok = c.descent.settle() {
		for _, h := range c.down.local(j) {
			c.descent.offer(h.id, cost+h.cost)
		}
	}
}
