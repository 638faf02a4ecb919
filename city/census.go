package city

import (
	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/schools"
	"github.com/borough/borough/city/work"
	"github.com/borough/borough/ecs"
)

// census counts residents, within a tick or between ticks.
type census struct {
	env      core.Env
	citizen  ecs.Read[citizens.Citizen]
	identity ecs.Read[core.Identity]

	residents, students, employed, jobless *ecs.Query
}

func newCensus(s ecs.Scope) *census {
	c := &census{env: core.NewEnv(s), citizen: ecs.Reads[citizens.Citizen](s), identity: ecs.Reads[core.Identity](s)}
	resident := ecs.With[citizens.Resident]()
	c.residents = core.Live(s, resident)
	c.students = core.Live(s, resident, ecs.With[schools.Student]())
	c.employed = core.Live(s, resident, ecs.With[work.Worker]())
	c.jobless = core.Live(s, resident, ecs.All(c.citizen, c.identity), ecs.Without[work.Worker](), ecs.Without[schools.Student]())
	return c
}

// unemployed counts residents who want a job and have none.
func (c *census) unemployed(in ecs.Context, at core.Tick) int {
	rules, dice, n := &c.env.Rules(in).Work, c.env.Dice(in), 0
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
func (c *City) agesAt() core.Tick { return max(0, c.Tick()-1) }
