package census

import (
	"math"
	"slices"

	"github.com/borough/borough/town"
)

// Follow makes a change to a town, and moves each area's figures with the residents and jobs that it adds there or takes away.
// A fit to the old figures would undo it. A change that alters the figures itself is left with those.
func Follow(t *town.Town, change func() error) error {
	given, before := slices.Clone(t.Census), sizesOf(t)
	for i := range given {
		given[i].Figures = slices.Clone(given[i].Figures)
	}
	if err := change(); err != nil {
		return err
	}
	if !slices.EqualFunc(given, t.Census, func(a, b town.Area) bool { return a.Name == b.Name && slices.Equal(a.Figures, b.Figures) }) {
		return nil
	}
	for i, after := range sizesOf(t) {
		for n := range t.Census[i].Figures {
			f := &t.Census[i].Figures[n]
			was, now := before[i].residents, after.residents
			if f.Measure == town.Jobs || f.Measure == town.CommutersIn {
				was, now = before[i].jobs, after.jobs
			}
			target := int64(f.Target) + now - was
			if f.Measure != town.Residents && f.Measure != town.Jobs {
				target = (int64(f.Target)*now + was/2) / max(was, 1)
			}
			if now != was {
				f.Target = int32(min(max(target, 0), math.MaxInt32))
			}
		}
	}
	return nil
}

type size struct{ residents, jobs int64 }

// sizesOf goes by the town's areas.
func sizesOf(t *town.Town) []size {
	if len(t.Census) == 0 {
		return nil
	}
	c, zones := divide(t)
	inZone, sizes := make([]size, len(c.Zones)), make([]size, len(c.Areas))
	for i, z := range zones {
		inZone[z].residents += int64(t.Buildings[i].Residents)
	}
	for i := range t.Workplaces {
		inZone[zones[t.Workplaces[i].Building]].jobs += int64(t.Workplaces[i].Capacity)
	}
	for i, a := range c.Areas {
		sizes[i] = size{a.Sum(func(z int32) int64 { return inZone[z].residents }), a.Sum(func(z int32) int64 { return inZone[z].jobs })}
	}
	return sizes
}
