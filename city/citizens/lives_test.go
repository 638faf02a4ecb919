package citizens_test

import (
	"testing"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	. "github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/ecs"
)

func TestANewCityHasExactlyItsPopulationOfAllAges(t *testing.T) {
	c := City(t, Town(t, 20_000))
	w, young, old := c.World(), 0, 0
	residents := All[citizens.Resident](w)
	for _, e := range residents {
		switch years := Get[citizens.Citizen](w, e).Years(0); {
		case years < 18:
			young++
		case years >= 65:
			old++
		}
	}
	households := len(All[citizens.Household](w))
	if len(residents) != 20_000 || young < 3400 || young > 5000 || old < 3400 || old > 5000 || households < 7500 || households > 10_500 {
		t.Errorf("%d residents in %d households: %d under 18 and %d over 65", len(residents), households, young, old)
	}
}

func TestPeopleAreBornLeaveHomeMoveAndDie(t *testing.T) {
	c := City(t, Town(t, 3000))
	w := c.World()
	var children []ecs.Entity
	for _, e := range All[citizens.Resident](w) {
		if Get[citizens.Citizen](w, e).Dependant {
			children = append(children, e)
		}
	}
	RunTo(t, c, 7, 0, 0)
	l, left := *ecs.ReadsSingleton[citizens.Ledger](w).Get(w), 0
	for _, e := range children {
		if w.Alive(e) && !Get[citizens.Citizen](w, e).Dependant {
			left++
		}
	}
	if min(l.Births, l.Deaths, l.MovedIn, l.MovedOut) == 0 || left == 0 {
		t.Errorf("%+v, and %d left home", l, left)
	}
}

func family(t *testing.T, w *ecs.World) (household ecs.Entity, adults, children []ecs.Entity) {
	for _, h := range All[citizens.Household](w) {
		adults, children = nil, nil
		for _, m := range List[citizens.Member](w, h) {
			if Get[citizens.Citizen](w, m.Citizen).Years(0) < 15 {
				children = append(children, m.Citizen)
			} else {
				adults = append(adults, m.Citizen)
			}
		}
		if len(adults) == 2 && len(children) == 2 {
			return h, adults, children
		}
	}
	t.Fatal("the town has no family of four")
	return
}

func TestChildrenWhoAreLeftAloneGoToRelatives(t *testing.T) {
	c := City(t, Town(t, 1000))
	w := c.World()
	household, adults, children := family(t, w)
	Add(w, adults[0], citizens.Leaving{Died: true})
	RunTo(t, c, 1, 0, 1)
	if !w.Alive(children[0]) {
		t.Fatal("a child left while a parent lived")
	}
	Add(w, adults[1], citizens.Leaving{Died: true})
	RunTo(t, c, 1, 0, 2)
	if l := ecs.ReadsSingleton[citizens.Ledger](w).Get(w); w.Alive(household) || l.Deaths != 2 || l.MovedOut != 2 {
		t.Errorf("%+v", l)
	}
}

func TestAHouseholdWhoseHomeGoesFindsAnotherTogether(t *testing.T) {
	c := City(t, Town(t, 5000), func(r *core.Rules) { r.Lives.MovingAway = 0 })
	w := c.World()
	household, _, _ := family(t, w)
	RunTo(t, c, 1, 2, 0)
	Add(w, Get[citizens.Household](w, household).Home, core.Deleted{})
	RunTo(t, c, 1, 2, 1)
	if !Has[citizens.Homeless](w, household) || c.Summary().Homeless < 4 {
		t.Fatal("they are not homeless")
	}
	RunTo(t, c, 1, 4, 0)
	if Has[citizens.Homeless](w, household) || len(List[citizens.Member](w, household)) < 4 {
		t.Error("they have no home, or were parted")
	}
}

func TestAHouseholdThatFindsNoHomeMovesAwayInTheEnd(t *testing.T) {
	c := City(t, Town(t, 200), func(r *core.Rules) { r.Lives.HomelessMonths = 2 })
	w := c.World()
	for _, home := range All[citizens.Home](w) {
		Add(w, home, core.Deleted{})
	}
	RunTo(t, c, 2, 12, 0)
	if s := c.Summary(); s.Homeless != s.Citizens || s.Citizens < 190 {
		t.Fatalf("%+v", s)
	}
	RunTo(t, c, 5, 12, 0)
	if s := c.Summary(); s.Citizens != 0 {
		t.Errorf("%+v", s)
	}
}
