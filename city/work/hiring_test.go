package work_test

import (
	"testing"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	. "github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// eager has everyone look for work in the town at once, and keep it.
func eager(r *core.Rules) {
	r.Work.CommuteIn, r.Work.CommuteOut, r.Work.JobEnds, r.Work.Search, r.Work.MoveUp = 0, 0, 0, 1000, 0
}

// oneWorkplace returns a city whose only workplace is the given one.
func oneWorkplace(t *testing.T, people int, w work.Workplace, changes ...func(*core.Rules)) (*city.City, ecs.Entity) {
	town := Town(t, people)
	town.Workplaces = town.Workplaces[:1]
	only := &town.Workplaces[0]
	only.Capacity, only.Complexity, only.Level = w.MaxWorkers, uint8(w.Complexity), w.Level
	c := City(t, town, append([]func(*core.Rules){eager}, changes...)...)
	return c, All[work.FreeWorkplaces](c.World())[0]
}

func TestHiringFillsMoreSlotsThanAByteCanCount(t *testing.T) {
	c, e := oneWorkplace(t, 3000, work.Workplace{MaxWorkers: 800, Complexity: work.Manual, Level: 1}) // 600 of level 0
	RunTo(t, c, 1, 0, 0)
	if s := c.Summary(); s.Employed != 800 || s.Unemployed == 0 || Get[work.FreeWorkplaces](c.World(), e).Count() != 0 {
		t.Errorf("%d are employed, and %v are free", s.Employed, Get[work.FreeWorkplaces](c.World(), e))
	}
}

func TestSeekersTakeTheBestSlotThatTheirEducationAllows(t *testing.T) {
	c, _ := oneWorkplace(t, 500, work.Workplace{MaxWorkers: 5000, Complexity: work.Complex, Level: 1}) // levels 1 to 3
	w, levels := c.World(), map[core.Education]bool{}
	for _, e := range All[work.Worker](w) {
		level := Get[work.Worker](w, e).Level
		if levels[level] = true; level != min(3, Get[citizens.Citizen](w, e).Education) {
			t.Fatalf("%+v has a job of level %d", Get[citizens.Citizen](w, e), level)
		}
	}
	if len(levels) != 3 {
		t.Errorf("the levels held are %v", levels)
	}
}

func TestNobodyTakesAJobBeyondATolerableCommute(t *testing.T) {
	c, _ := oneWorkplace(t, 3000, work.Workplace{MaxWorkers: 5000, Level: 1}, func(r *core.Rules) { r.Work.LongestTrip = 7 })
	for _, e := range All[work.Worker](c.World()) {
		if takes := Get[work.Worker](c.World(), e).Journey.Out; takes > core.Minutes(7) {
			t.Fatalf("a commute takes %d s", takes.Seconds())
		}
	}
	RunTo(t, c, 1, 5, 0)
	if s := c.Summary(); s.Employed == 0 || s.Unemployed == 0 {
		t.Errorf("%+v", s)
	}
}

func TestAWorkplaceLaysOffWhenItShrinksChangesLevelOrGoes(t *testing.T) {
	c, e := oneWorkplace(t, 1000, work.Workplace{MaxWorkers: 160, Level: 1}) // 120 and 40
	w := c.World()
	for minute, step := range []struct {
		to   work.Workplace
		want int
	}{
		{work.Workplace{MaxWorkers: 80, Level: 1}, 80}, // 60 and 20
		{work.Workplace{MaxWorkers: 80, Level: 5}, 40}, // 20, 40 and 20
	} {
		Add(w, e, step.to)
		Add(w, e, core.Updated{})
		RunTo(t, c, 1, 0, int32(minute+1))
		if got := c.Summary().Employed; got != step.want {
			t.Errorf("as %+v it employs %d, want %d", step.to, got, step.want)
		}
	}
	Add(w, e, core.Deleted{})
	RunTo(t, c, 1, 0, 10)
	if got := c.Summary().Employed; got != 0 {
		t.Errorf("%d still work there", got)
	}
}

func TestTheUnderemployedMoveUp(t *testing.T) {
	c, e := oneWorkplace(t, 500, work.Workplace{MaxWorkers: 5000, Level: 1}, func(r *core.Rules) { r.Work.MoveUp = 1000 })
	w := c.World()
	Add(w, e, work.Workplace{MaxWorkers: 5000, Level: 5}) // opens level 2, and keeps level 1
	Add(w, e, core.Updated{})
	RunTo(t, c, 1, 5, 0)
	for _, worker := range All[work.Worker](w) {
		if job := Get[work.Worker](w, worker); job.Level != min(2, Get[citizens.Citizen](w, worker).Education) {
			t.Fatalf("%+v still has %+v", Get[citizens.Citizen](w, worker), job)
		}
	}
	if c.Summary().Employed == 0 {
		t.Error("nobody works")
	}
}

func TestWorkersRetire(t *testing.T) {
	c := City(t, Town(t, 500))
	w := c.World()
	e := All[work.Worker](w, ecs.With[citizens.Resident]())[0]
	ecs.Writes[citizens.Citizen](w).Edit(w).Get(e).Born = 1 - 65*12
	RunTo(t, c, 1, 6, 0)
	if !w.Alive(e) || Has[work.Worker](w, e) {
		t.Error("they are gone, or still at work")
	}
}

func TestCommutingFollowsTheRules(t *testing.T) {
	town := Town(t, 10_000)
	c := City(t, town, func(r *core.Rules) { r.Work.CommuteIn, r.Work.CommuteOut = 50, 40 })
	jobs, s := 0, c.Summary()
	for _, w := range town.Workplaces {
		jobs += int(w.Capacity)
	}
	if in := s.CommutersIn * 100 / jobs; in < 47 || in > 53 {
		t.Errorf("commuters hold %d%% of the jobs", in)
	}
	if out := s.CommutersOut * 100 / (s.Employed + s.Unemployed); out < 36 || out > 40 {
		t.Errorf("%d%% of the labour force work elsewhere", out)
	}
}

func TestAnEditThatMovesNothingLeavesEveryWorkerTheirJourney(t *testing.T) {
	c := City(t, Town(t, 2000))
	w, before := c.World(), map[ecs.Entity]work.Worker{}
	for _, e := range All[work.Worker](w) {
		before[e] = Get[work.Worker](w, e)
	}
	for _, e := range All[work.Workplace](w, ecs.With[core.Facility]()) {
		Add(w, e, core.Updated{})
	}
	RunTo(t, c, 1, 0, 1)
	if c.Summary().CommutersIn == 0 {
		t.Fatal("the town has no commuters")
	}
	for e, was := range before {
		if now := Get[work.Worker](w, e); now != was {
			t.Fatalf("%+v has become %+v", was, now)
		}
	}
}

func TestATownThatWasEmptyHiresOnceOnTheDayThatNewcomersArrive(t *testing.T) {
	c := City(t, Town(t, 2000), func(r *core.Rules) { r.Lives.RefillYears, r.Work.JobEnds = 1, 500 })
	w := c.World()
	RunTo(t, c, 1, 1, 0)
	ecs.TypeOf[citizens.Leaving](w).AddEach(w, All[citizens.Resident](w), citizens.Leaving{})
	RunTo(t, c, 2, 0, 10)
	if got := c.Today().Citizens; got != 0 {
		t.Fatalf("%d residents are left", got)
	}
	RunTo(t, c, 2, 3, 50)
	if today := c.Today(); today.Citizens == 0 || today.Employed != 0 || today.Students != 0 {
		t.Errorf("before 04:00 newcomers should be here, with no job or seat yet: %+v", today)
	}
	RunTo(t, c, 2, 6, 0)
	if today := c.Today(); today.Employed == 0 || today.Students == 0 {
		t.Errorf("by 06:00 some should have jobs and seats: %+v", today)
	}
}

func TestHiringThatIsWokenAgainGivesNewIDs(t *testing.T) {
	c := City(t, Town(t, 2000), func(r *core.Rules) { r.Work.JobEnds = 300 })
	RunTo(t, c, 1, 5, 0)
	before, rules := c.Summary().CommutersIn, c.Rules()
	rules.Work.CommuteIn = 60
	if err := c.SetRules(rules); err != nil {
		t.Fatal(err)
	}
	c.World().Wake("work.hiring")
	RunTo(t, c, 1, 5, 1) // which checks the ids
	if after := c.Summary().CommutersIn; after <= before {
		t.Errorf("there were %d commuters, and are %d", before, after)
	}
}

func TestAWorkplaceThatIsCutOffKeepsNobodyFromAnother(t *testing.T) {
	place := Town(t, 500)
	place.Workplaces = place.Workplaces[:2]
	near, far, r := &place.Workplaces[0], &place.Workplaces[1], &place.Roads
	near.Capacity, near.Complexity, near.Level = 5000, uint8(work.Manual), 1
	employed := func() int { return City(t, place, eager).Summary().Employed }

	// Its slots are of higher levels, so they would be chosen first.
	far.Capacity, far.Complexity, far.Level = 5000, uint8(work.Complex), 1
	island, first := place.Buildings[far.Building], int32(len(r.Junctions))
	island.ID, island.Centre, island.Residents, island.Beds = town.NewID(town.KindBuilding, 1_000_000), town.Point{X: 3000_00}, 0, 0
	far.Building, place.Buildings = int32(len(place.Buildings)), append(place.Buildings, island)
	r.Junctions, r.Islands = append(r.Junctions, island.Centre, town.Point{X: 3100_00}), true
	r.Links = append(r.Links, town.Link{From: first, To: first + 1, Length: 100_00, Class: town.Footpath, Access: town.Walk})

	got := employed()
	place.Workplaces = place.Workplaces[:1]
	if want := employed(); got != want || want == 0 {
		t.Errorf("%d are employed, and without the island %d", got, want)
	}
}

// The short limit does to a small town what its size does to one of millions: from most homes, another town is too far.
func TestThoseWhoseFirstOfferIsTooFarFindANearerOne(t *testing.T) {
	place := Town(t, 5000)
	with := func(tries int32) int {
		return unemployment(FreeFlowing(t, place, func(r *core.Rules) { r.Work.LongestTrip, r.Work.SearchRadius, r.Work.Tries = 10, 600, tries }))
	}
	if once, usual := with(1), with(core.DefaultRules().Work.Tries); once < 15 || usual > 4 {
		t.Errorf("unemployment is %d%%, and with one try %d%%", usual, once)
	}
}
