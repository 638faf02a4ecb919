package gtfs

import (
	"cmp"
	"slices"

	"github.com/borough/borough/town"
)

// The values of transfer_type. Those above these are about staying aboard from one trip to the next.
const (
	timedTransfer     = 1
	slowTransfer      = 2
	forbiddenTransfer = 3
	lastTransferType  = 5
)

// transferRule is what a row says of one pair of stops.
type transferRule struct {
	town.Transfer
	// exact counts the ends that the row names as stops, and not by their station.
	exact int
	// ordinary says that the row asks for nothing special, which matters where it overrides one for a station.
	ordinary bool
}

// overrides puts the more exact rule first, and of equals the stricter.
func (r transferRule) overrides(old transferRule) bool {
	if r.exact != old.exact {
		return r.exact > old.exact
	}
	return old.ordinary || !old.Forbidden && (r.Forbidden || r.Seconds > old.Seconds)
}

func (f *feed) readTransfers() error {
	named := map[string][]int32{} // the kept stops that each id stands for
	for _, s := range f.stops {
		if s.kept != 0 {
			if named[s.id] = append(named[s.id], s.kept-1); s.station != "" && s.station != s.id {
				named[s.station] = append(named[s.station], s.kept-1)
			}
		}
	}
	isStop := func(c *column) int {
		if i, known := f.stopByID[string(c.cell)]; known && f.stops[i].kept != 0 && f.stops[i].station != f.stops[i].id {
			return 1
		}
		return 0
	}
	from, to, kind, least := optional("from_stop_id"), optional("to_stop_id"), needed("transfer_type"), optional("min_transfer_time")
	narrow := []*column{optional("from_route_id"), optional("to_route_id"), optional("from_trip_id"), optional("to_trip_id")}
	rules := map[[2]int32]transferRule{}
	err := f.scan(transfersFile, append([]*column{from, to, kind, least}, narrow...), func(row int32) error {
		f.counts.transfers++
		code, err := kind.option(lastTransferType)
		if err == nil && code >= timedTransfer && code <= forbiddenTransfer {
			err = filled(from, to)
		}
		starts, ends := named[string(from.cell)], named[string(to.cell)]
		if err != nil || starts == nil || ends == nil {
			return err
		}
		if code > forbiddenTransfer || slices.ContainsFunc(narrow, func(c *column) bool { return !c.empty() }) {
			f.remark(narrowTransfer, row)
			return nil
		}
		if code == slowTransfer && least.empty() {
			f.remark(untimedTransfer, row)
		}
		rule := transferRule{exact: isStop(from) + isStop(to)}
		rule.Forbidden, rule.ordinary = code == forbiddenTransfer, code != forbiddenTransfer && code != timedTransfer && least.empty()
		if !rule.Forbidden {
			rule.Seconds, err = least.option(day)
		}
		if err = cmp.Or(err, f.budget.transfers.take(len(starts)*len(ends))); err != nil {
			return err
		}
		f.counts.transfersInTown++
		for _, rule.From = range starts {
			for _, rule.To = range ends {
				pair := [2]int32{rule.From, rule.To}
				if old, has := rules[pair]; !has || rule.overrides(old) {
					rules[pair] = rule
				}
			}
		}
		return nil
	})
	for _, r := range rules {
		// Nobody walks over the edge of the map.
		if !r.ordinary && f.transit.Stops[r.From].Beyond == f.transit.Stops[r.To].Beyond {
			f.transit.Transfers = append(f.transit.Transfers, r.Transfer)
		}
	}
	slices.SortFunc(f.transit.Transfers, func(a, b town.Transfer) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return err
}
