package traffic

import (
	"slices"
	"testing"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/choice"
	"github.com/borough/borough/city/internal/driving"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

func TestTheLogGivesBackEveryRecord(t *testing.T) {
	r := ecs.NewRandom(1, 0, 0, "")
	upTo := func(width int) uint64 { return r.Uint64() >> (64 - r.IntN(width+1)) }
	var log tripLog
	want := make([]driving.Record, 5000)
	for i := range want {
		place := func() ecs.Entity { return ecs.EntityFromBits(upTo(32)<<32 | []uint64{1, 1, 0, upTo(32)}[r.IntN(4)]) }
		record := &want[i]
		*record = driving.Record{
			Who: town.ID(upTo(64)), Origin: place(), Destination: place(), Takes: core.Duration(upTo(31)), Metres: int32(upTo(31)),
			Purpose: uint32(upTo(2)) << 30, Delay: uint16(upTo(16)), Flags: driving.Queued * driving.Flags(r.IntN(2)), Mode: choice.Mode(r.IntN(3)),
		}
		if record.Departed = core.Tick(upTo(40)); flowsFreely(record) {
			record.From, record.To = town.Point{X: -int32(upTo(31)), Y: 1}, town.Point{X: 2, Y: int32(upTo(31))}
		}
		log.append(record)
	}
	if got := slices.Collect(log.all()); !slices.Equal(got, want) || len(log.Bits.Pages) < 2 {
		t.Errorf("%d records in %d pages differ from the %d that were entered", len(got), len(log.Bits.Pages), len(want))
	}
}
