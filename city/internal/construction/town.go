package construction

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/internal/importer/allot"
	"github.com/borough/borough/town"
)

// Town builds all of t and what stands for other towns, and returns the buildings in the order of t's.
func (b *Builder) Town(t *town.Town, rules *core.Rules) []ecs.Entity {
	buildings := make([]ecs.Entity, len(t.Buildings))
	for i := range t.Buildings {
		buildings[i] = b.AddBuilding(&t.Buildings[i])
	}
	for _, s := range t.Schools {
		b.AddSchool(buildings[s.Building], s)
	}
	for _, w := range t.Workplaces {
		b.AddWorkplace(buildings[w.Building], w)
	}
	for _, s := range t.Shelters {
		b.AddShelter(buildings[s.Building], s)
	}
	b.addOutside(t, rules)
	return buildings
}

// addOutside adds the school of each level, and the workplace, that stand for those in other towns. Their ids have
// numbers that no facility in a town has.
func (b *Builder) addOutside(t *town.Town, rules *core.Rules) {
	w, s := b.world, &rules.Schools
	seats := [...]int32{1: s.OutsideElementary, s.OutsideSecondary, s.OutsideCollege, s.OutsideUniversity}
	var inTown, heldBack [len(seats)]bool
	var townSeats [len(seats)]int64
	for i := range t.Schools {
		school := &t.Schools[i]
		inTown[school.Level], townSeats[school.Level] = true, townSeats[school.Level]+int64(school.Capacity)
		if school.Estimated && school.Room > 0 && school.Capacity >= school.Room && core.Education(school.Level) > core.Educated {
			heldBack[school.Level] = true
		}
	}
	outside, population := ecs.TypeOf[core.Outside](w), int64(t.Population())
	needed := allot.SeatsNeeded(t, rules.Town)
	for level := core.PoorlyEducated; level <= core.HighlyEducated; level++ {
		thousandths := population * int64(seats[level])
		// No college or university is assumed for the seats that its site has no room for, so they are elsewhere too.
		if !inTown[level] || heldBack[level] {
			thousandths += max(0, needed[level]-1000*townSeats[level])
		}
		e := w.Spawn(outside, b.identity, b.school, b.enrolments)
		b.identity.Set(w, e, core.Identity{ID: town.NewID(town.KindSchool, -int64(level))})
		b.school.Set(w, e, schools.School{Capacity: int32((thousandths + 999) / 1000), Level: level})
	}
	e := w.Spawn(outside, b.identity, b.workplace, b.employees)
	b.identity.Set(w, e, core.Identity{ID: town.NewID(town.KindWorkplace, -1)})
	b.workplace.Set(w, e, work.Workplace{})
}
