package work

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/ecs"
)

// fitted is the singleton of a city whose hiring was fitted to a census.
type fitted struct {
	// These stand in for the rules of their names.
	Participation, CommuteIn, CommuteOut standIn
	// LongestTrip is the rule at set-up. Commuters whom the figures count make longer trips if they must, until it is lowered.
	LongestTrip int32
	// Groups are the parts of the town that keep a share of commuters to other towns. OfZone has the index of one for each zone of
	// the census, and is empty if there is only one.
	Groups []group
	OfZone []int32
	// Uncounted is how many residents start in jobs that no figure counts.
	Uncounted int32
	// Notes say what had to give way to the figures.
	Notes []string
}

// standIn is a fitted value, which applies while its rule is as it was at set-up.
type standIn struct{ Rule, Value int32 }

func (s standIn) or(rule int32) int32 {
	if rule == s.Rule {
		return s.Value
	}
	return rule
}

// group has the counts that it started with.
type group struct {
	LabourForce, CommutersOut int32
	// Counted says that a figure gives its commuters.
	Counted bool
}

// quota is on each workplace that a fitted city started with.
type quota struct {
	// Commuters hold so many of so many slots, and the same share if it is resized.
	Commuters, Slots int32
	// CountedJobs and CountedCommuters say which figures cover it.
	CountedJobs, CountedCommuters bool
}

// RulesInForce is the handles that give the rules of work as they apply. In a city that was fitted to a census, fitted values
// stand in for Participation, CommuteIn and CommuteOut, each for as long as that rule is as it was at set-up.
type RulesInForce struct {
	rules  ecs.ReadSingleton[core.Rules]
	fitted ecs.ReadSingleton[fitted]
}

// NewRulesInForce takes the handles, from a system's set-up or from a city's world.
func NewRulesInForce(s ecs.Scope) RulesInForce {
	return RulesInForce{ecs.ReadsSingleton[core.Rules](s), ecs.ReadsSingleton[fitted](s)}
}

// Get returns a copy of the rules.
func (r RulesInForce) Get(in ecs.Context) core.WorkRules {
	rules := r.rules.Get(in).Work
	if f := r.fitted.Get(in); f != nil {
		rules.Participation = f.Participation.or(rules.Participation)
		rules.CommuteIn, rules.CommuteOut = f.CommuteIn.or(rules.CommuteIn), f.CommuteOut.or(rules.CommuteOut)
	}
	return rules
}

// Notes returns a line for each thing that had to give way to a census at set-up.
func (r RulesInForce) Notes(in ecs.Context) []string {
	if f := r.fitted.Get(in); f != nil {
		return append([]string(nil), f.Notes...)
	}
	return nil
}
