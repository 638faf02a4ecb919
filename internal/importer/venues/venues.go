// Package venues gives a town the shops, leisure and parks that its residents must have and its map does not show.
package venues

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/borough/borough/internal/geom"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

// UsualPull is that of a corner shop or a café.
const UsualPull = 100

// Pull returns the pull of a venue of some area, given that of one of the usual area. Four times the area draws twice the visitors,
// within limits, since an outline is often more or less than the venue.
func Pull(usual int32, area, usualArea int64) int32 {
	percent := min(max(geom.Sqrt(area*100*100/usualArea), 50), 500)
	return int32(max(int64(usual)*percent/100, 1))
}

// square is a part of the town, as wide as the rule venue_distance.
type square struct {
	x, y      int32
	residents int64
	// pull is that of its venues, by kind.
	pull [town.Park + 1]int64
	// hosts are the buildings that could take in a venue.
	hosts []int32
	// around holds it and its neighbours.
	around []*square
}

type grid struct {
	side    int32
	at      map[[2]int32]*square
	squares []*square
}

func (g *grid) of(p town.Point) *square {
	key := [2]int32{(p.X + geom.Limit) / g.side, (p.Y + geom.Limit) / g.side}
	s := g.at[key]
	if s == nil {
		s = &square{x: key[0], y: key[1]}
		g.at[key], g.squares = s, append(g.squares, s)
	}
	return s
}

// Assume adds venues wherever residents have implausibly few of a kind near them. It first removes those that it added before, so call
// it again when the town's buildings, residents or workplaces have changed.
func Assume(t *town.Town, rules town.Rules) {
	t.Venues = slices.DeleteFunc(t.Venues, func(v town.Venue) bool { return v.Source == town.Assumed })
	if rules.ResidentsPerVenue <= 0 || rules.VenueDistance <= 0 {
		return
	}
	g := newGrid(t, rules.VenueDistance*100)
	jobs := make([]int32, len(t.Buildings))
	for i := range t.Workplaces {
		jobs[t.Workplaces[i].Building] += t.Workplaces[i].Capacity
	}
	var last int64
	for _, v := range t.Venues {
		if v.ID.Kind() == town.KindVenue {
			last = max(last, v.ID.Number())
		}
	}
	for _, s := range g.squares {
		wanted := [...]int64{
			town.Shop:    s.lacking(town.Shop, int64(rules.ResidentsPerVenue)),
			town.Leisure: s.lacking(town.Leisure, int64(rules.ResidentsPerVenue)),
			town.Park:    s.lacking(town.Park, int64(rules.ResidentsPerVenue)*venuesPerPark),
		}
		if slices.Max(wanted[:]) <= 0 {
			continue
		}
		slices.SortFunc(s.hosts, func(a, b int32) int {
			p, q := &t.Buildings[a], &t.Buildings[b]
			return cmp.Or(cmp.Compare(suits(q), suits(p)), cmp.Compare(jobs[b], jobs[a]),
				cmp.Compare(q.Residents, p.Residents), cmp.Compare(p.ID, q.ID))
		})
		next := 0
		for kind, n := range wanted {
			for range n {
				host := &t.Buildings[s.hosts[next%len(s.hosts)]]
				next, last = next+1, last+1
				v := town.Venue{ID: town.NewID(town.KindVenue, last), Kind: town.VenueKind(kind), Pull: UsualPull, Source: town.Assumed}
				if v.Kind == town.Park {
					// It stands for a walk round the neighbourhood. A building's place can be reached if the building can.
					v.At = host.Centre
				} else {
					v.Building = host.ID
				}
				t.Venues = append(t.Venues, v)
				s.pull[kind] += UsualPull
			}
		}
	}
}

// venuesPerPark is how many times as many residents a park serves as a shop does. It is a guess.
const venuesPerPark = 3

// suits ranks a building as the place of a shop or a café, and is 0 for one that cannot be.
func suits(b *town.Building) int {
	switch {
	case b.Use == town.UseCommercial || b.Use == town.UseMixed:
		return 3
	case b.Use == town.UseOffice:
		return 2
	case b.Residents > 0:
		return 1
	}
	return 0
}

// newGrid returns the squares with the most residents first, so that a village's shop is in its middle.
func newGrid(t *town.Town, side int32) *grid {
	g := &grid{side: side, at: map[[2]int32]*square{}}
	within := map[town.ID][town.Park + 1]int64{}
	for _, v := range t.Venues {
		switch pull := within[v.Building]; {
		case v.Kind > town.Park:
		case v.Building == 0:
			g.of(v.At).pull[v.Kind] += int64(v.Pull)
		default:
			pull[v.Kind] += int64(v.Pull)
			within[v.Building] = pull
		}
	}
	for i := range t.Buildings {
		b := &t.Buildings[i]
		s := g.of(b.Centre)
		s.residents += int64(b.Residents)
		for kind, pull := range within[b.ID] {
			s.pull[kind] += pull
		}
		if suits(b) > 0 {
			s.hosts = append(s.hosts, int32(i))
		}
	}
	for _, s := range g.squares {
		for n := range int32(9) {
			if other := g.at[[2]int32{s.x + n%3 - 1, s.y + n/3 - 1}]; other != nil {
				s.around = append(s.around, other)
			}
		}
	}
	slices.SortFunc(g.squares, func(a, b *square) int {
		return cmp.Or(cmp.Compare(b.residents, a.residents), cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y))
	})
	return g
}

// lacking returns how many venues of a kind the square should gain: what it and its neighbours lack, but no more than its own residents
// would keep open.
func (s *square) lacking(kind town.VenueKind, residentsEach int64) int64 {
	var residents, pull int64
	for _, other := range s.around {
		residents, pull = residents+other.residents, pull+other.pull[kind]
	}
	short := residents*UsualPull/residentsEach - pull
	return max(min((short+UsualPull/2)/UsualPull, (s.residents+residentsEach-1)/residentsEach), 0)
}

// Count is the number of venues of one kind.
type Count struct {
	Kind    string `json:"kind"`
	Found   int    `json:"found"`
	Assumed int    `json:"assumed"`
}

// Counts has one for each kind.
type Counts []Count

// Tally counts a town's venues.
func Tally(t *town.Town) Counts {
	counts := make(Counts, town.Park+1)
	for kind := range counts {
		counts[kind].Kind = town.VenueKind(kind).String()
	}
	for _, v := range t.Venues {
		switch {
		case v.Kind > town.Park:
		case v.Source == town.Assumed:
			counts[v.Kind].Assumed++
		default:
			counts[v.Kind].Found++
		}
	}
	return counts
}

// String returns one line for a report.
func (counts Counts) String() string {
	var parts []string
	for _, c := range counts {
		parts = append(parts, fmt.Sprintf("%s: %s found and %s assumed", c.Kind, wording.Number(c.Found), wording.Number(c.Assumed)))
	}
	return strings.Join(parts, "; ")
}
