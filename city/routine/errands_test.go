package routine_test

import (
	"slices"
	"testing"

	"github.com/borough/borough/city/citizens"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/city/routine"
	"github.com/borough/borough/ecs"
)

func (w worker) errand(place, staying string) routine.Errand {
	e, _ := w.city.Find(place)
	return routine.Errand{Place: e, Going: citizens.NewPurpose("going"), Staying: citizens.NewPurpose(staying), Stay: core.Minutes(10)}
}

// stays runs to an hour, and returns the errands that they stayed at and the minute of the day at which each began.
func (w worker) stays(hour int32, names ...string) (done []string, began []int32) {
	for minute := int32(w.city.Tick().TimeOfDay().Seconds()/60) + 2; minute < hour*60; minute += 2 {
		citytest.RunTo(w.T, w.city, 1, 0, minute)
		doing := citytest.Get[citizens.TravelPurpose](w.city.World(), w.entity).Purpose
		for _, name := range names {
			if doing == citizens.NewPurpose(name) && (len(done) == 0 || done[len(done)-1] != name) {
				done, began = append(done, name), append(began, minute)
			}
		}
	}
	return done, began
}

func TestErrandsAreRunInTurnAndNoneReplacesAnother(t *testing.T) {
	for _, how := range []string{"directly", "at one barrier"} {
		t.Run(how, func(t *testing.T) {
			w := newWorker(t)
			citytest.RunTo(t, w.city, 1, 1, 0)
			world := w.city.World()
			errands, commands := routine.NewErrands(world), world.NewCommands()
			to := map[string]ecs.Target{"directly": world, "at one barrier": commands}[how]
			errands.Send(to, w.entity, w.errand("Shop", "a"))
			errands.Send(to, w.entity, w.errand("Works", "b"))
			if err := commands.Flush(); err != nil {
				t.Fatal(err)
			}
			citytest.RunTo(t, w.city, 1, 1, 5)
			errands.Send(world, w.entity, w.errand("Shop", "c"))
			if done, _ := w.stays(5, "a", "b", "c"); !slices.Equal(done, []string{"a", "b", "c"}) || citytest.Has[routine.Errand](world, w.entity) {
				t.Errorf("they did %v", done)
			}
			w.at(5, 0, citizens.Sleeping, "Home")
		})
	}
}

func TestAPlannedErrandWaitsForItsTimeEvenAtWork(t *testing.T) {
	w := newWorker(t)
	world := w.city.World()
	errands := routine.NewErrands(world)
	errands.SendAt(world, w.entity, w.errand("Shop", "noon"), core.Tick(core.Minutes(12*60)))
	errands.SendAt(world, w.entity, w.errand("Shop", "night"), core.Tick(core.Minutes(3*60)))
	done, began := w.stays(14, "noon", "night")
	if !slices.Equal(done, []string{"night", "noon"}) || began[0]/30 != 6 || began[1]/30 != 24 {
		t.Errorf("they did %v at the minutes %v", done, began)
	}
	w.at(14, 0, citizens.Working, "Works")
}
