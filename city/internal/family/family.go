// Package family reads a household and the days of its members, for those who plan for all of them at once.
package family

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/timetable"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// Family is a copy of a household.
type Family struct {
	Home ecs.Entity
	// Site is the home's, if Housed.
	Site   travel.Site
	Housed bool
	// Members are in order of age, the eldest first.
	Members []Member
}

// Member is a copy of one person.
type Member struct {
	timetable.Person
	Entity ecs.Entity
	Years  int32
	// Wheels are zero unless they Choose among modes.
	Wheels travel.Wheels
	Choose bool
	// Duty and Sleep are filled by [Reader.ReadDays].
	Duty  timetable.Duty
	Sleep timetable.Window
	// Booked holds the other times at which they are out.
	Booked []timetable.Window

	self    citizens.Citizen
	student schools.Student
	worker  work.Worker
}

// Reader is the handles that read households, in any job.
type Reader struct {
	env       core.Env
	household ecs.Read[citizens.Household]
	members   ecs.ReadBuffer[citizens.Member]
	citizen   ecs.Read[citizens.Citizen]
	student   ecs.Read[schools.Student]
	worker    ecs.Read[work.Worker]
	wheels    ecs.Read[travel.Wheels]
	site      ecs.Read[travel.Site]
}

// NewReader takes the handles.
func NewReader(s ecs.Scope) *Reader {
	return &Reader{
		core.NewEnv(s), ecs.Reads[citizens.Household](s), ecs.ReadsBuffer[citizens.Member](s), ecs.Reads[citizens.Citizen](s),
		ecs.Reads[schools.Student](s), ecs.Reads[work.Worker](s), ecs.Reads[travel.Wheels](s), ecs.Reads[travel.Site](s),
	}
}

// Read fills f with a household, reusing its memory.
func (r *Reader) Read(in ecs.Context, household ecs.Entity, f *Family) {
	address, _ := r.household.Lookup(in).Get(household)
	f.Home = address.Home
	f.Site, f.Housed = r.site.Lookup(in).Get(f.Home)
	list, people := r.members.Lookup(in).Get(household), r.citizen.Lookup(in)
	f.Members = slices.Grow(f.Members[:0], len(list))[:len(list)]
	for i, listed := range list {
		m := &f.Members[i]
		m.Entity, m.ID = listed.Citizen, r.env.ID(in, listed.Citizen)
		m.self, _ = people.Get(m.Entity)
	}
	slices.SortFunc(f.Members, func(a, b Member) int { return cmp.Or(cmp.Compare(a.self.Born, b.self.Born), cmp.Compare(a.ID, b.ID)) })
	students, workers, wheels := r.student.Lookup(in), r.worker.Lookup(in), r.wheels.Lookup(in)
	for i := range f.Members {
		m, has := &f.Members[i], false
		m.Self, m.Studies, m.Works, m.Years, m.Booked = &m.self, nil, nil, m.self.Years(core.Now(in)), m.Booked[:0]
		if m.worker, has = workers.Get(m.Entity); has {
			m.Works = &m.worker
		} else if m.student, has = students.Get(m.Entity); has {
			m.Studies = &m.student
		}
		m.Wheels, m.Choose = wheels.Get(m.Entity)
	}
}

// ReadDays adds everyone's duty and sleep to what Read gave.
func (r *Reader) ReadDays(in ecs.Context, f *Family) {
	rules, dice := r.env.Rules(in), r.env.Dice(in)
	for i := range f.Members {
		m := &f.Members[i]
		m.Duty = m.Person.Duty(rules, dice)
		m.Sleep = m.Person.Sleep(&rules.Lives, dice, &m.Duty)
	}
}

// Journey returns their daily one, which is zero if they have none.
func (m *Member) Journey() travel.Journey {
	switch {
	case m.Works != nil:
		return m.Works.Journey
	case m.Studies != nil:
		return m.Studies.Journey
	}
	return travel.Journey{}
}

// Away returns when their school or job keeps them from home, with a little to spare.
func (m *Member) Away() timetable.Window {
	if m.Duty.Length == 0 {
		return timetable.Window{}
	}
	return timetable.Window{Start: m.Duty.Start, Length: m.Duty.Length + m.Duty.Journey.Back + core.Minutes(5)}
}

// Free reports whether they have nothing else to do at a time, but perhaps sleep.
func (m *Member) Free(w timetable.Window) bool {
	return !w.Overlaps(m.Away()) && !slices.ContainsFunc(m.Booked, w.Overlaps)
}
