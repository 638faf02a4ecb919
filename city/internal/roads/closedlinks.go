package roads

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/internal/transport/routing"
	"github.com/borough/borough/town"
)

// ClosedLinks is the singleton that lists the links which edits have closed. It is absent while there are none, and the
// methods that only read it take nil for that.
type ClosedLinks struct {
	// Links are in rising order.
	Links []ClosedLink
	// Next is the earliest tick at which one reopens.
	Next core.Tick
}

// ClosedLink gives the ticks at which a link reopens on foot, to the buses of lines and to all other vehicles. Zero means that it is open.
type ClosedLink struct {
	Link           int32
	Foot, Car, Bus core.Tick
}

// Forever is when a closure that has no duration ends.
const Forever core.Tick = math.MaxInt64

// All returns the links.
func (c *ClosedLinks) All() []ClosedLink {
	if c == nil {
		return nil
	}
	return c.Links
}

// Clone returns a copy that shares no memory.
func (c *ClosedLinks) Clone() ClosedLinks { return ClosedLinks{slices.Clone(c.All()), c.earliest()} }

// Of returns the closure of a link, or false if it is open.
func (c *ClosedLinks) Of(link int32) (ClosedLink, bool) {
	if i, found := search(c.All(), link); found {
		return c.Links[i], true
	}
	return ClosedLink{}, false
}

func search(all []ClosedLink, link int32) (int, bool) {
	return slices.BinarySearchFunc(all, link, func(l ClosedLink, link int32) int { return cmp.Compare(l.Link, link) })
}

// Update calls change with the closure of each of some distinct links, which for an open one has only its index.
func (c *ClosedLinks) Update(links []int32, change func(*ClosedLink)) {
	sorted := len(c.Links)
	for _, link := range links {
		i, found := search(c.Links[:sorted], link)
		if !found {
			i, c.Links = len(c.Links), append(c.Links, ClosedLink{Link: link})
		}
		change(&c.Links[i])
	}
	slices.SortFunc(c.Links, func(a, b ClosedLink) int { return cmp.Compare(a.Link, b.Link) })
	c.Expire(0)
}

// Expire ends the closures that last until a tick, or less.
func (c *ClosedLinks) Expire(now core.Tick) {
	for i := range c.Links {
		for _, end := range [...]*core.Tick{&c.Links[i].Foot, &c.Links[i].Car, &c.Links[i].Bus} {
			if *end <= now {
				*end = 0
			}
		}
	}
	c.Links = slices.DeleteFunc(c.Links, func(l ClosedLink) bool { return l == ClosedLink{Link: l.Link} })
	c.Next = c.earliest()
}

func (c *ClosedLinks) earliest() core.Tick {
	next := Forever
	for _, l := range c.All() {
		next = min(next, cmp.Or(l.Foot, Forever), cmp.Or(l.Car, Forever), cmp.Or(l.Bus, Forever))
	}
	return next
}

// Validate returns an error if the closures are out of order, or do not fit the roads.
func (c *ClosedLinks) Validate(r *town.Roads) error {
	previous := int32(-1)
	for _, l := range c.All() {
		if l.Link <= previous || int(l.Link) >= len(r.Links) || min(l.Foot, l.Car, l.Bus) < 0 || max(l.Foot, l.Car, l.Bus) == 0 {
			return fmt.Errorf("the closure of road link %d is out of order, closes nothing or names no link of the town", l.Link)
		}
		previous = l.Link
	}
	if c != nil && c.Next != c.earliest() {
		return errors.New("the closed roads are wrong about which reopens next")
	}
	return nil
}

// closing is what closures do to a network. It is zero if there are none.
type closing struct {
	foot, car, bus routing.LinkSet
	AccessRules
}

func (c *ClosedLinks) closing(rules AccessRules) (sets closing) {
	for _, l := range c.All() {
		if sets.AccessRules = rules; l.Foot != 0 {
			sets.foot.Add(l.Link)
		}
		if l.Car != 0 {
			sets.car.Add(l.Link)
		}
		if l.Bus != 0 {
			sets.bus.Add(l.Link)
		}
	}
	return sets
}

func (c closing) equal(other closing) bool {
	return c.AccessRules == other.AccessRules && slices.Equal(c.foot, other.foot) && slices.Equal(c.car, other.car) && slices.Equal(c.bus, other.bus)
}

// ClosedToWalkers returns the links that edits have closed on foot.
func (n *Network) ClosedToWalkers() routing.LinkSet { return n.closing.foot }

// ClosedToBuses returns those that they have closed to the buses of lines. No query here knows of them.
func (n *Network) ClosedToBuses() routing.LinkSet { return n.closing.bus }

// Open returns the network with no link closed.
func (n *Network) Open() *Network { return n.open }
