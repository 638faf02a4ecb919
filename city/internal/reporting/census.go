package reporting

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// Census counts residents, within a tick or between ticks.
type Census struct {
	env      core.Env
	rules    work.RulesInForce
	citizen  ecs.Read[citizens.Citizen]
	identity ecs.Read[core.Identity]
	ledger   ecs.ReadSingleton[citizens.Ledger]
	history  ecs.ReadSingleton[history]

	residents, students, employed, jobless *ecs.Query
}

// NewCensus takes the handles.
func NewCensus(s ecs.Scope) *Census {
	c := &Census{env: core.NewEnv(s), rules: work.NewRulesInForce(s), citizen: ecs.Reads[citizens.Citizen](s), identity: ecs.Reads[core.Identity](s)}
	c.ledger, c.history = ecs.ReadsSingleton[citizens.Ledger](s), ecs.ReadsSingleton[history](s)
	resident := ecs.With[citizens.Resident]()
	c.residents = core.Live(s, resident)
	c.students = core.Live(s, resident, ecs.With[schools.Student]())
	c.employed = core.Live(s, resident, ecs.With[work.Worker]())
	c.jobless = core.Live(s, resident, ecs.All(c.citizen, c.identity), ecs.Without[work.Worker](), ecs.Without[schools.Student]())
	return c
}

// Today returns the day that is under way, as it stands between ticks.
func (c *Census) Today(w *ecs.World) Day { return c.day(w, agesAt(w)) }

func (c *Census) day(in ecs.Context, agesAt core.Tick) Day {
	now, before := c.ledger.Get(in), c.history.Get(in).Ledger
	return Day{
		Day:      core.Now(in).Day(),
		Citizens: int32(c.residents.Count(in)), Students: int32(c.students.Count(in)),
		Employed: int32(c.employed.Count(in)), Unemployed: int32(c.unemployed(in, agesAt)),
		Births: int32(now.Births - before.Births), Deaths: int32(now.Deaths - before.Deaths),
		MovedIn: int32(now.MovedIn - before.MovedIn), MovedOut: int32(now.MovedOut - before.MovedOut),
	}
}

// unemployed counts residents who want a job and have none.
func (c *Census) unemployed(in ecs.Context, at core.Tick) int {
	rules, dice, n := new(c.rules.Get(in)), c.env.Dice(in), 0
	for chunk := range c.jobless.Chunks(in) {
		ids := c.identity.Column(chunk)
		for i, person := range c.citizen.Column(chunk) {
			if work.InLabourForce(person, ids[i].ID, at, rules, dice) {
				n++
			}
		}
	}
	return n
}

// agesAt returns the moment at which to reckon ages for a report between ticks: the last tick that has run. So a report
// at midnight agrees with the day that has just ended, and not with a month in which nothing has happened yet.
func agesAt(w *ecs.World) core.Tick { return max(0, core.Now(w)-1) }
