package work

import (
	"cmp"
	"slices"

	"github.com/borough/borough/internal/geom"
)

// counts are one measure, such as commuters, for each workplace or each zone. Each stays between zero and its most.
type counts struct {
	have, most []int64
	// given says which of them a figure covers.
	given []bool
}

func newCounts(n int) counts { return counts{make([]int64, n), make([]int64, n), make([]bool, n)} }

// figure is what some of the counts must add up to.
type figure struct {
	members []int32
	target  int64
}

func smallestFirst(a, b figure) int { return cmp.Compare(len(a.members), len(b.members)) }

func sumOf(values []int64, members []int32) (sum int64) {
	for _, i := range members {
		sum += values[i]
	}
	return sum
}

// where returns the indexes below n that pass a test.
func where(n int, passes func(i int32) bool) (members []int32) {
	for i := range int32(n) {
		if passes(i) {
			members = append(members, i)
		}
	}
	return members
}

// shift changes the members' sum by as much of an amount as their limits allow, and returns that much. Each moves in proportion to its
// room in that direction. Remainders are carried on to the next, so that small members get their share too.
func (c counts) shift(members []int32, by int64) int64 {
	sign, room := int64(1), func(i int32) int64 { return max(c.most[i]-c.have[i], 0) }
	if by < 0 {
		sign, room = -1, func(i int32) int64 { return c.have[i] }
	}
	var all, passed, moved int64
	for _, i := range members {
		all += room(i)
	}
	amount := min(sign*by, all)
	if amount == 0 {
		return 0
	}
	for _, i := range members {
		passed += room(i)
		due := geom.MulDiv(amount, passed, all)
		c.have[i], moved = c.have[i]+sign*(due-moved), due
	}
	return sign * amount
}

// meet brings the counts to the figures. Inner areas go first and then keep their counts, which is exact for areas that nest. Those
// that overlap are adjusted in turn until they agree. Where they cannot, the largest has its way.
func (c counts) meet(figures []figure) {
	const mostRounds = 100
	slices.SortStableFunc(figures, smallestFirst)
	for _, f := range figures {
		rest := slices.DeleteFunc(slices.Clone(f.members), func(i int32) bool { return c.given[i] })
		c.shift(rest, f.target-sumOf(c.have, f.members))
		for _, i := range rest {
			c.given[i] = true
		}
	}
	for round, moved := 0, true; round < mostRounds && moved; round++ {
		moved = false
		for _, f := range figures {
			moved = c.shift(f.members, f.target-sumOf(c.have, f.members)) != 0 || moved
		}
	}
}
