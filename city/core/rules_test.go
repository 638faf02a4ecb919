package core_test

import (
	"strings"
	"testing"

	"github.com/borough/borough/city/core"
)

func TestRulesThatAProgramSetsWronglyAreRefusedByName(t *testing.T) {
	if defaults := core.DefaultRules(); defaults.Validate() != nil {
		t.Fatal(defaults.Validate())
	}
	for want, change := range map[string]func(*core.Rules){
		"lives.death_doubling must be from 3 to 30": func(r *core.Rules) { r.Lives.DeathDoubling = 0 },
		"travel.walk_speed must be from 10 to 200":  func(r *core.Rules) { r.Travel.WalkSpeed = 0 },
		"schools.choices must be from 1 to 16":      func(r *core.Rules) { r.Schools.Choices = -1 },
		"lives.first_parent_age must be below":      func(r *core.Rules) { r.Lives.FirstParentAge = 50 },
		"add up to more than 100":                   func(r *core.Rules) { r.Work.NightShift = 100 },
	} {
		rules := core.DefaultRules()
		change(&rules)
		if err := rules.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
