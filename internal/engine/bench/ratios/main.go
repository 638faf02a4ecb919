// Ratios prints the engine's speed beside plain slices, and the scheduler's costs, as Markdown tables.
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/borough/borough/internal/engine/bench"
)

// Each ratio is the median of builds*rounds.
const builds, rounds = 7, 3

func main() {
	only := flag.String("only", "", "measure only the workloads whose id matches this pattern, or the `scheduler` or gameplay")
	neighbour := flag.Bool("neighbour", false, "be the other busy process (used by the command itself)")
	flag.Parse()
	if *neighbour {
		runNeighbour()
		return
	}
	chosen, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s, %s/%s, %d cores\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	printWorkloads(chosen)
	if chosen.MatchString("gameplay") {
		printFeatures()
	}
	if chosen.MatchString("scheduler") {
		printWorkers()
		printIdle()
		printFewMatches()
		printHeavyWork()
	}
}

// printHeading starts a table with a column for each size.
func printHeading(first string) {
	fmt.Printf("| %s |", first)
	for _, n := range bench.Sizes() {
		fmt.Printf(" %d |", n)
	}
	fmt.Println("\n| --- |" + strings.Repeat(" --: |", len(bench.Sizes())))
}

func printWorkloads(chosen *regexp.Regexp) {
	if !slices.ContainsFunc(bench.Workloads(), func(w bench.Workload) bool { return chosen.MatchString(w.ID) }) {
		return
	}
	printHeading("workload: ns, and speed beside plain slices")
	for _, w := range bench.Workloads() {
		if !chosen.MatchString(w.ID) {
			continue
		}
		fmt.Printf("| %s |", w.Name)
		for _, n := range bench.Sizes() {
			r := bench.Compare(n, builds, rounds, w.Engine, w.Plain)
			fmt.Printf(" %.2f, %.2f |", w.Each(r[0].Nanoseconds, n), r[1].Ratio)
		}
		fmt.Println()
	}
}

func printFeatures() {
	const n = 100_000
	fmt.Println("\n| workload | ns | times as long as without the feature |")
	fmt.Println("| --- | --: | --: |")
	for _, f := range bench.Features() {
		if f.Without == nil {
			fmt.Printf("| %s | %.1f | |\n", f.Name, bench.Compare(n, builds, rounds, f.Engine)[0].Nanoseconds/n)
			continue
		}
		r := bench.Compare(n, builds, rounds, f.Without, f.Engine)
		fmt.Printf("| %s | %.1f | %.2f |\n", f.Name, r[1].Nanoseconds/n, r[1].Ratio)
	}
}

func printWorkers() {
	fmt.Println("\n| entities | one worker, µs | two workers | sixteen workers | two workers, in each of two processes |")
	fmt.Println("| --: | --: | --: | --: | --: |")
	one, two := bench.Moving(1, bench.Move), bench.Moving(2, bench.Move)
	for _, n := range []int{1000, 3000, 10_000, 30_000, 100_000, 1_000_000} {
		r := bench.Compare(n, builds, rounds, one, two, bench.Moving(16, bench.Move))
		fmt.Printf("| %d | %.2f | %.2f | %.2f | %.2f |\n", n, r[0].Nanoseconds/1000, r[1].Ratio, r[2].Ratio, crowded(n))
	}
}

func printIdle() {
	fmt.Println("\n| a tick with 50 idle systems | ns | plain passes over 150 entities |")
	fmt.Println("| --- | --: | --: |")
	pass := func(int) bench.Case { return bench.PlainMoving(150) }
	r := bench.Compare(1000, builds, rounds, pass,
		bench.Idle(bench.Quiet), bench.Idle(bench.BesideAnUpdate), bench.Idle(bench.AfterAChange))
	for i, name := range []string{"and nothing else", "and one empty `Update`", "after a spawn and a destroy, which are included"} {
		fmt.Printf("| %s | %.0f | %.2f |\n", name, r[i+1].Nanoseconds, r[i+1].Ratio)
	}
}

func printFewMatches() {
	fmt.Println()
	printHeading("a tick on ten matching rows, ns")
	for _, having := range []bool{true, false} {
		fmt.Printf("| having the tag: %v |", having)
		for _, n := range bench.Sizes() {
			fmt.Printf(" %.0f |", bench.Compare(n, builds, rounds, bench.FewMatches(having))[0].Nanoseconds)
		}
		fmt.Println()
	}
}

func printHeavyWork() {
	const n = 8
	fmt.Printf("\nOn two workers, `Uses` makes two heavy jobs %.2f times as fast, and `Grain(1)` a job over %d heavy entities %.2f.\n",
		bench.Compare(n, builds, rounds, bench.TwoJobs(true), bench.TwoJobs(false))[1].Ratio, n,
		bench.Compare(n, builds, rounds, bench.HeavyEntities(1), bench.HeavyEntities(0))[1].Ratio)
}
