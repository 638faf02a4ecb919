package lists

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/borough/borough/internal/importer/allot"
	"github.com/borough/borough/internal/text/wording"
	"github.com/borough/borough/town"
)

const (
	// floorPerJob is the gross floor of an assumed workplace, in square metres: a guess between an office's and a shop's.
	floorPerJob = 30
	// leastFloorPerJob limits a workplace that has no Room.
	leastFloorPerJob = 8
)

// jobDensity has a workplace's Room for its space. Where that is too little, each is filled by half.
var jobDensity = density{least: 1, usual: 2}

// staffing holds the town's workplaces by zone, while their jobs are fitted.
type staffing struct {
	*census
	// fixedIn holds those of schools, and those whose capacity the user gave. The others are in flexibleIn.
	fixedIn, flexibleIn map[*zone][]int32
	lastID              int64
}

// setJobs gives every area its jobs. It comes after the lists of schools and workplaces, whose capacities it keeps if it can.
func (c *census) setJobs() error {
	figures := c.columns[town.Jobs].values
	if !hasAny(figures) && !hasAny(c.columns[town.CommutersIn].values) && !c.bare {
		c.remarkCrowdedWorkplaces()
		return nil
	}
	c.placeNewBuildings()
	s := c.newStaffing()
	s.measure()
	s.shareJobs()
	rest := slices.DeleteFunc(c.unlisted(figures), func(z *zone) bool { return !z.isOpen() })
	if c.bare && c.files.Workplaces == "" {
		// The few workplaces on the map were sized for the whole town.
		jobDensity.split(rest, max(scaled(sum(rest, c.residentsIn), int64(c.rules.JobsPerResident), 100), sum(rest, fixedOf)))
	}
	if err := cmp.Or(c.checkCounts(town.Jobs), c.checkNested(town.Jobs)); err != nil {
		return err
	}
	if c.scaled {
		c.takeCounts(town.Jobs)
		c.disagreements = nil // they are of the rounding
	}
	c.remarkDisagreements()
	s.remarkSqueezed(figures)
	for _, z := range c.zones {
		if z.owner(figures) >= 0 || z.count != z.fixed+z.estimate || c.bare && c.files.Workplaces == "" {
			s.staff(z)
		}
	}
	s.finish(sum(rest, countOf))
	return nil
}

func (s *staffing) shareJobs() {
	given := s.columns[town.Jobs].values
	s.share(given, jobDensity)
	figures, implied := s.impliedJobs()
	if implied {
		s.share(figures, jobDensity)
	}
	if s.findPlots(figures, jobDensity, town.Jobs) {
		s.measure()
		s.share(figures, jobDensity)
	}
	if implied {
		// What was only implied gives way to what was given.
		for _, z := range s.zones {
			z.estimate = max(z.count-z.fixed, 0)
		}
		s.share(given, density{usual: jobDensity.usual})
	}
}

func (c *census) remarkCrowdedWorkplaces() {
	if crowded := allot.CrowdedWorkplaces(c.Town); crowded != "" && c.repeopled && c.files.Workplaces == "" {
		c.remarks = append(c.remarks, crowded)
	}
}

func (c *census) newStaffing() *staffing {
	s := &staffing{census: c, fixedIn: map[*zone][]int32{}, flexibleIn: map[*zone][]int32{}}
	schools := c.schoolIDs()
	for i, w := range c.Workplaces {
		in := s.flexibleIn
		if schools[w.ID] || w.Source == town.FromUser && !w.Estimated {
			in = s.fixedIn
		}
		z := c.zoneOf[w.Building]
		if in[z] = append(in[z], int32(i)); w.ID.Kind() == town.KindWorkplace {
			s.lastID = max(s.lastID, w.ID.Number())
		}
	}
	for _, z := range c.zones {
		z.plots = nil
	}
	return s
}

func (s *staffing) measure() {
	for _, z := range s.zones {
		// Jobs that have no workplace go where people live, and to empty ground only where nobody does.
		z.holding = holding{draw: 16*s.residentsIn(z) + int64(len(z.plots)+len(z.buildings))}
		for _, i := range s.fixedIn[z] {
			z.fixed += int64(s.Workplaces[i].Capacity)
		}
		for _, i := range s.flexibleIn[z] {
			w := &s.Workplaces[i]
			b := &s.Buildings[w.Building]
			z.estimate += int64(w.Capacity)
			z.space += cmp.Or(int64(w.Room), int64(b.Area)*int64(b.Levels)/leastFloorPerJob, 1)
		}
	}
}

func (s *staffing) remarkSqueezed(figures []int32) {
	var squeezed []string
	for _, i := range s.order {
		if zones := s.areas[i].zones; figures[i] != absent {
			if own := s.ownZones(i, figures); sum(own, fixedOf) > sum(own, countOf) {
				squeezed = append(squeezed, fmt.Sprintf("%s has %s for %s",
					s.labelOf(i), wording.Plural(sum(own, countOf), "job"), wording.Number(sum(own, fixedOf))))
				if len(own) < len(zones) && sum(zones, countOf) > sum(own, countOf) {
					squeezed[len(squeezed)-1] += ", outside the areas within it"
				}
			}
		}
	}
	s.remark(squeezed, "with fewer jobs than the schools and listed workplaces there had, so those were cut")
}

// staff sizes a zone's workplaces to its count, and assumes more if they are too small.
func (s *staffing) staff(z *zone) {
	fixed, lacking := min(z.count, z.fixed), jobDensity.lacking([]*zone{z}, z.count)
	if fixed < z.fixed {
		s.resize(s.fixedIn[z], fixed, 0)
	}
	// Each keeps a job, if there are enough to go round.
	jobs, flexible := z.count-fixed-lacking, s.flexibleIn[z]
	s.resize(flexible, jobs, min(jobs/max(int64(len(flexible)), 1), 1))
	if lacking > 0 {
		s.assumeWorkplaces(z, lacking)
	}
}

// resize shares jobs among workplaces in proportion to those that they have. Each gets at least so many.
func (s *staffing) resize(workplaces []int32, jobs, least int64) {
	weights := make([]int64, len(workplaces))
	for n, i := range workplaces {
		weights[n] = int64(s.Workplaces[i].Capacity)
	}
	shares := allot.Apportion(jobs, weights)
	if least > 0 && slices.Contains(shares, 0) {
		shares = allot.Apportion(jobs-least*int64(len(workplaces)), weights)
	} else {
		least = 0
	}
	for n, i := range workplaces {
		s.Workplaces[i].Capacity = int32(least + shares[n])
	}
}

// groundFloorJobs returns no more jobs than [staffing.assumeWorkplaces] has room for in a zone's homes.
func (c *census) groundFloorJobs(z *zone) int64 {
	var ground int64
	for _, i := range c.homesIn(z) {
		ground += int64(c.Buildings[i].Area)
	}
	return ground / 4 / floorPerJob
}

// assumeWorkplaces uses the ground floors of the largest quarter of a zone's homes, and then new buildings. Without free
// ground, it crowds into the buildings that there are.
func (s *staffing) assumeWorkplaces(z *zone, jobs int64) {
	hosts := s.homesIn(z)
	if len(hosts) == 0 && len(z.plots) == 0 {
		hosts = slices.Clone(z.buildings)
	}
	slices.SortStableFunc(hosts, func(a, b int32) int { return cmp.Compare(s.Buildings[b].Area, s.Buildings[a].Area) })
	var rooms []int64
	left := jobs
	for n, i := range hosts {
		if left <= 0 || len(z.plots) > 0 && 4*n >= len(hosts) {
			break
		}
		room := max(int64(s.Buildings[i].Area)/floorPerJob, 1)
		rooms, left = append(rooms, room), left-room
	}
	hosts = slices.Clone(hosts[:len(rooms)])
	if left > 0 && len(z.plots) > 0 {
		for _, i := range s.assumeFloor(z, left*floorPerJob, 2*usualFloor, town.UseCommercial) {
			b := &s.Buildings[i]
			hosts, rooms = append(hosts, i), append(rooms, max(int64(b.Area)*int64(b.Levels)/floorPerJob, 1))
			if b.Levels > 2 {
				b.Use = town.UseOffice
			}
		}
	}
	for n, share := range allot.Apportion(jobs, rooms) {
		if share > 0 {
			s.addWorkplace(hosts[n], int32(share), int32(rooms[n]))
		}
	}
}

func (s *staffing) addWorkplace(building, jobs, usual int32) {
	const mostCrowding = 3
	b := &s.Buildings[building]
	switch b.Use {
	case town.UseResidential:
		b.Use = town.UseMixed
	case town.UseOther:
		b.Use = town.UseCommercial
	}
	s.lastID++
	// Nothing is known of the trade, so they have a town's mix: mostly simple and complex work.
	trades := [...]uint8{1, 2, 0, 1, 2, 1, 0, 3}
	s.Workplaces = append(s.Workplaces, town.Workplace{
		Complexity: trades[s.lastID%int64(len(trades))], Level: usualLevel(jobs),
		Facility: town.Facility{
			ID: town.NewID(town.KindWorkplace, s.lastID), Building: building, Capacity: jobs,
			Source: town.Assumed, Estimated: true, Room: mostCrowding * usual,
		},
	})
}

// finish drops the estimated workplaces that are left with no jobs, and says what the town has.
func (s *staffing) finish(unlisted int64) {
	schools := s.schoolIDs()
	s.Workplaces = slices.DeleteFunc(s.Workplaces, func(w town.Workplace) bool {
		return w.Capacity == 0 && w.Source != town.FromUser && !schools[w.ID]
	})
	var jobs, assumed, inAssumed int64
	for _, w := range s.Workplaces {
		if jobs += int64(w.Capacity); w.Source == town.Assumed && !schools[w.ID] {
			assumed, inAssumed = assumed+1, inAssumed+int64(w.Capacity)
		}
	}
	text := fmt.Sprintf("the town has %s in %s", wording.Plural(jobs, "job"), wording.Plural(len(s.Workplaces), "workplace"))
	if assumed > 0 {
		text += fmt.Sprintf("; %s of them are in %s, as the others are too few or too small",
			wording.Number(inAssumed), wording.Plural(assumed, "assumed workplace"))
	}
	if unlisted > 0 {
		text += "; " + wording.Number(unlisted) + " are estimated, in no area with a figure for jobs"
		if hasAny(s.columns[town.CommutersIn].values) {
			text += ", and grow if the commuters need more"
		}
	}
	s.remarks = append(s.remarks, text)
	s.remarkCrowdedWorkplaces()
}
