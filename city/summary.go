package city

import (
	"fmt"

	"github.com/borough/borough/city/chirps"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/emergency"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/travel"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// Summary is a city's main figures. Those about people are of residents, but for CommutersIn.
type Summary struct {
	Tick core.Tick `json:"tick"`
	Hash string    `json:"hash"`

	Citizens int `json:"citizens"`
	Homeless int `json:"homeless"`
	// Students includes StudentsOutside, who study in another town. The Seatless want a seat and have none.
	Students        int `json:"students"`
	StudentsOutside int `json:"students_outside"`
	Seatless        int `json:"seatless"`
	// Employed includes CommutersOut, who work in another town. The Unemployed want a job and have none.
	Employed     int `json:"employed"`
	CommutersOut int `json:"commuters_out"`
	Unemployed   int `json:"unemployed"`
	CommutersIn  int `json:"commuters_in"`

	Buildings  int `json:"buildings"`
	Schools    int `json:"schools"`
	Workplaces int `json:"workplaces"`
	Shelters   int `json:"shelters"`
	// Unreachable counts the homes, schools, workplaces and shelters that no usable road or path comes near.
	Unreachable int `json:"unreachable"`
	Chirps      int `json:"chirps"`

	// Evacuations has one for each disaster so far, oldest first. It is never nil.
	Evacuations []Evacuation `json:"evacuations"`
}

// summariser holds the queries behind a Summary.
type summariser struct {
	resident ecs.Read[citizens.Resident]
	student  ecs.Read[schools.Student]
	worker   ecs.Read[work.Worker]
	site     ecs.Read[travel.Site]
	outside  ecs.Type[core.Outside]

	residents, students, workers, places                          *ecs.Query
	seatless, commuters, buildings, schools, workplaces, shelters *ecs.Query
	chirps                                                        *ecs.Query
}

func newSummariser(w *ecs.World) *summariser {
	s := &summariser{
		resident: ecs.Reads[citizens.Resident](w), student: ecs.Reads[schools.Student](w), worker: ecs.Reads[work.Worker](w),
		site: ecs.Reads[travel.Site](w), outside: ecs.TypeOf[core.Outside](w),
	}
	s.residents, s.students, s.workers = core.Live(w, ecs.All(s.resident)), core.Live(w, ecs.All(s.student)), core.Live(w, ecs.All(s.worker))
	s.places = core.Live(w, ecs.All(s.site), ecs.Any(ecs.TypeOf[citizens.Home](w), ecs.TypeOf[core.Facility](w)))
	s.seatless = core.Live(w, ecs.With[schools.Seatless]())
	s.commuters = core.Live(w, ecs.With[citizens.Commuter](), ecs.With[work.Worker]())
	s.buildings = core.Live(w, ecs.With[objects.Building]())
	s.schools = core.Live(w, ecs.With[schools.School](), ecs.With[core.Facility]())
	s.workplaces = core.Live(w, ecs.With[work.Workplace](), ecs.With[core.Facility]())
	s.shelters = core.Live(w, ecs.With[emergency.Shelter]())
	s.chirps = core.Live(w, ecs.With[chirps.Chirp]())
	return s
}

// Summary counts the city as it stands.
func (c *City) Summary() Summary {
	w, s := c.world, c.summariser
	return Summary{
		Tick: c.Tick(), Hash: fmt.Sprintf("%016x", w.Hash()),

		Citizens: c.census.residents.Count(w),
		Homeless: count(w, s.residents, s.resident, func(r citizens.Resident) bool { return r.Home.IsNull() }),
		Students: c.census.students.Count(w), Seatless: s.seatless.Count(w),
		StudentsOutside: count(w, s.students, s.student, func(st schools.Student) bool { return s.outside.Has(st.School) }),
		Employed:        c.census.employed.Count(w), Unemployed: c.census.unemployed(w, c.agesAt()), CommutersIn: s.commuters.Count(w),
		CommutersOut: count(w, s.workers, s.worker, func(job work.Worker) bool { return s.outside.Has(job.Workplace) }),

		Buildings: s.buildings.Count(w), Schools: s.schools.Count(w), Workplaces: s.workplaces.Count(w),
		Shelters: s.shelters.Count(w), Chirps: s.chirps.Count(w),
		Unreachable: count(w, s.places, s.site, func(site travel.Site) bool { return !site.Reachable() }),
		Evacuations: c.evacuations(),
	}
}

func count[T any](w *ecs.World, q *ecs.Query, column ecs.Read[T], counts func(T) bool) int {
	n := 0
	for c := range q.Chunks(w) {
		for _, v := range column.Column(c) {
			if counts(v) {
				n++
			}
		}
	}
	return n
}
