// Citydays prints what a city's set-up and days cost, in seconds and in plain passes of Pos += Vel over a million
// entities on one core. It needs about 2.5 GB.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"runtime/debug"
	"slices"
	"time"

	"github.com/borough/borough/city"
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/outings"
	"github.com/borough/borough/city/table"
	"github.com/borough/borough/city/traffic"
)

type vector struct{ X, Y float64 }

var positions, velocities = make([]vector, 1_000_000), slices.Repeat([]vector{{1, 2}}, 1_000_000)

func seconds(f func()) float64 {
	start := time.Now()
	f()
	return time.Since(start).Seconds()
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// pass returns the time of a pass just now, since the machine's speed drifts.
func pass() float64 {
	times := make([]float64, 21)
	for n := range times {
		times[n] = seconds(func() {
			p, v := positions, velocities[:len(positions)]
			for i := range p {
				p[i].X += v[i].X
				p[i].Y += v[i].Y
			}
		})
	}
	return median(times)
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

type measuredCity struct {
	citizens, workers int
	// queues and outings are the rules traffic.queues and outings.per_100_residents.
	queues, outings int32
	// passages holds the nanoseconds of all workers that the queues spent on a link passage, each day.
	passages         []float64
	city             *city.City
	setUp, setUpPass float64
	days, dayPasses  []float64
}

func (s *measuredCity) build() {
	s.setUp = seconds(func() {
		rules := core.DefaultRules()
		t, err := city.GenerateTown(s.citizens, rules.Town, 1)
		must(err)
		o := city.Options{Workers: s.workers, ModRules: city.DefaultModRules(nil)}
		o.ModRules["traffic"].(*traffic.Rules).Queues = s.queues
		o.ModRules["outings"].(*outings.Rules).Per100Residents = s.outings
		s.city, err = city.New(t, rules, 1, o)
		must(err)
	})
	s.setUpPass = pass()
}

func (s *measuredCity) runDay() float64 {
	s.city.World().StartProfiling(context.Background())
	took := seconds(func() { must(s.city.Run(core.TicksPerDay)) })
	var spent time.Duration
	passages := int64(1)
	for _, system := range s.city.World().Timings().Systems {
		if system.Name == "city.traffic.flow" {
			spent = system.Update + system.Jobs
		}
	}
	for _, t := range s.city.Tables() {
		if t.Name == "roads" && s.queues != 0 {
			vehicles := slices.IndexFunc(t.Columns, func(c table.Column) bool { return c.Name == "vehicles" })
			for row := range t.Rows {
				passages += row[vehicles].Number()
			}
		}
	}
	s.passages = append(s.passages, float64(spent)/float64(passages))
	return took
}

func main() {
	days := flag.Int("days", 7, "the days to run in each city")
	flag.Parse()
	debug.SetGCPercent(10) // as the command line does
	usual := city.DefaultModRules(nil)["outings"].(*outings.Rules).Per100Residents
	whole := func(citizens, workers int) *measuredCity {
		return &measuredCity{citizens: citizens, workers: workers, queues: 1, outings: usual}
	}
	large, oneWorker, small := whole(1_000_000, 2), whole(1_000_000, 1), whole(100_000, 2)
	cities := []*measuredCity{large, oneWorker, small, {citizens: 1_000_000, workers: 2}}
	for _, s := range cities {
		s.build()
	}
	var speedUps, growths, passes []float64
	for day := range *days {
		for _, s := range cities {
			took, unit := s.runDay(), pass()
			s.days, s.dayPasses, passes = append(s.days, took), append(s.dayPasses, took/unit), append(passes, unit)
		}
		speedUps, growths = append(speedUps, oneWorker.days[day]/large.days[day]), append(growths, large.days[day]/small.days[day]/10)
	}
	fmt.Println("| citizens | queues and outings | workers | set-up, s | passes | a day, s | passes | a link passage, ns |\n| --: | --: | --: | --: | --: | --: | --: | --: |")
	for _, s := range cities {
		fmt.Printf("| %d | %d | %d | %.1f | %.0f | %.2f | %.0f | %.0f |\n",
			s.citizens, s.queues, s.workers, s.setUp, s.setUp/s.setUpPass, median(s.days), median(s.dayPasses), median(s.passages))
	}
	fmt.Printf("\nA pass takes %.2f ms. Two workers are %.2f times as fast as one. A citizen of the larger city costs %.2f times as much.\n",
		1000*median(passes), median(speedUps), median(growths))
}
