package scene

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/chirps"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Citizen is someone's home, day and life.
type Citizen struct {
	Age       int32          `json:"age"`
	Education core.Education `json:"education"`
	Purpose   string         `json:"purpose"`
	Home      *Place         `json:"home"`
	School    *Place         `json:"school"`
	Workplace *Place         `json:"workplace"`
	// Place is where they are, or are going.
	Place *Place `json:"place"`
	Shift string `json:"shift"`
	// Mode, TravelMode and TripTicks describe their daily journey. Mode is walk or ride, and TravelMode is as in the table of trips.
	Mode       string        `json:"mode"`
	TravelMode string        `json:"travel_mode"`
	TripTicks  core.Duration `json:"trip_ticks"`
	// Arrives is when their trip ends, and NextMove when they next decide what to do. Each is zero if it does not apply.
	Arrives   core.Tick `json:"arrives"`
	NextMove  core.Tick `json:"next_move"`
	Household Roll      `json:"household"`
	Followed  bool      `json:"followed"`
	LifePath  []Chirp   `json:"life_path"`
}

func (s *Scene) citizen(e ecs.Entity, where travel.Whereabouts) *Citizen {
	id := s.env.ID(s.world, e)
	from, _ := get[citizens.Citizen](s, e)
	why, _ := get[citizens.TravelPurpose](s, e)
	resident, _ := get[citizens.Resident](s, e)
	student, studies := get[schools.Student](s, e)
	job, employed := get[work.Worker](s, e)
	journey, who := job.Journey, travel.Adult
	if studies {
		journey, who = student.Journey, schools.Traveller(student.Level)
	}
	c := &Citizen{
		Age: from.Years(s.city.Tick()), Education: from.Education, Purpose: s.city.PurposeName(why.Purpose),
		Home: s.place(resident.Home), School: s.place(student.School), Workplace: s.place(job.Workplace), Place: s.place(where.Place),
		TravelMode: journey.Mode.Name(who), TripTicks: journey.Out,
		Household: newRoll(), Followed: s.follower.Follows(id),
		LifePath: s.chirps(func(chirp Chirp) bool { return chirp.LifePath && chirp.sender == id }),
	}
	if c.Mode = c.TravelMode; journey.Mode > travel.Walking {
		c.Mode = "ride"
	}
	if has[citizens.Commuter](s, e) {
		c.Home = &outside
	}
	if employed {
		c.Shift = map[work.Shift]string{work.Day: "day", work.Evening: "evening", work.Night: "night"}[job.Shift]
	}
	if due, _ := get[citizens.Due](s, e); where.Mode != travel.Still {
		c.Arrives = where.Arrival()
	} else if due != citizens.Never {
		c.NextMove = core.Tick(due) * core.TicksPerStep
	}
	for _, member := range list[citizens.Member](s, resident.Household) {
		if member.Citizen != e {
			s.addToRoll(&c.Household, member.Citizen)
		}
	}
	return c
}

// Chirp is a post on the feed.
type Chirp struct {
	Number int64     `json:"number"`
	Tick   core.Tick `json:"tick"`
	Sender string    `json:"sender"`
	Text   string    `json:"text"`
	// LifePath says that it records the life of someone who is followed.
	LifePath bool `json:"life_path"`

	sender town.ID
}

const maxChirps = 60

// Chirps returns the latest chirps, newest first.
func (s *Scene) Chirps() []Chirp { return s.chirps(func(Chirp) bool { return true }) }

func (s *Scene) chirps(wanted func(Chirp) bool) []Chirp {
	found, lifePath := []Chirp{}, ecs.TypeOf[chirps.LifePathEvent](s.world)
	for e, from := range each[chirps.Chirp](s) {
		chirp := Chirp{Number: from.Number, Tick: from.CreationTick, Text: from.Text, LifePath: lifePath.Has(e), sender: from.Sender}
		if wanted(chirp) {
			found = append(found, chirp)
		}
	}
	slices.SortFunc(found, func(a, b Chirp) int { return cmp.Compare(b.Number, a.Number) })
	found = found[:min(len(found), maxChirps)]
	for i := range found {
		found[i].Sender = found[i].sender.String()
	}
	return found
}
