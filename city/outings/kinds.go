package outings

import (
	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/gravity"
	"github.com/borough/borough/city/internal/plans"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// kind is a kind of outing: to one kind of venue, whose number it has, or to a home.
type kind uint8

const (
	toShop    = kind(town.Shop)
	toLeisure = kind(town.Leisure)
	toPark    = kind(town.Park)
	toHome    = toPark + 1
	kinds     = toHome + 1
)

func (k kind) planned() plans.Kind {
	return [kinds]plans.Kind{toShop: plans.Shopping, toLeisure: plans.Leisure, toPark: plans.Leisure, toHome: plans.Visiting}[k]
}

func (r *Rules) shares() [kinds]int32 {
	return [kinds]int32{toShop: r.Shopping, toLeisure: r.Leisure, toPark: r.Parks, toHome: r.Visits}
}

func (r *Rules) drawStay(k kind, random *ecs.Random) core.Duration {
	mean := core.Minutes([kinds]int32{toShop: r.ShoppingMinutes, toLeisure: r.LeisureMinutes, toPark: r.ParkMinutes, toHome: r.VisitMinutes}[k])
	return mean/2 + core.Duration(random.IntN(int(mean)))
}

func (r *Rules) decay(k kind, metres int32) gravity.Decay {
	const near = 500_00 // a few minutes on foot, within which distance hardly counts
	keeps := r.FarDecay
	if k == toShop || k == toPark {
		keeps = r.NearbyDecay
	}
	return gravity.Decay{Near: near, Furthest: int64(metres) * 100, Keeps: int64(keeps)}
}

const firstHour = 7

// setOutAt holds how likely someone who is free all day is to set out in each hour from firstHour. They are guesses: shops are
// busiest before noon, and the rest later. School and work push many outings into the evening.
var setOutAt = [kinds][]int32{
	toShop:    {1, 6, 13, 16, 14, 10, 9, 9, 7, 6, 5, 4, 2},
	toLeisure: {1, 3, 7, 9, 11, 11, 10, 10, 8, 7, 7, 8, 7, 3},
	toPark:    {2, 4, 9, 12, 11, 9, 12, 13, 10, 8, 6, 5, 2},
	toHome:    {0, 1, 6, 10, 10, 9, 12, 14, 10, 8, 7, 7, 5, 2},
}

func (k kind) drawTime(r *ecs.Random) core.Duration {
	const hour = core.TicksPerDay / 24
	return (core.Duration(firstHour+drawByWeight(setOutAt[k], r))*hour + core.Duration(r.IntN(hour))) &^ (core.TicksPerStep - 1)
}

// drawByWeight returns an index, or -1 if all weights are zero.
func drawByWeight(weights []int32, r *ecs.Random) int {
	var sum int32
	for _, w := range weights {
		sum += w
	}
	nth := int32(r.IntN(int(max(1, sum))))
	for i, w := range weights {
		if nth -= w; nth < 0 {
			return i
		}
	}
	return -1
}
