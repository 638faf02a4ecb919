package emergency

import (
	"cmp"
	"slices"

	"github.com/borough/borough/city/core"
	"github.com/borough/borough/city/internal/roads"
	"github.com/borough/borough/town"
)

// fate returns a citizen's, or nil if the disaster did not endanger them.
func (r *Record) fate(citizen town.ID) *Fate {
	i, found := slices.BinarySearchFunc(r.Fates, citizen, func(f Fate, id town.ID) int { return cmp.Compare(f.Citizen, id) })
	if !found {
		return nil
	}
	return &r.Fates[i]
}

// noteSafe records that someone is out of every zone but those that still hold them.
func (s *shift) noteSafe(citizen town.ID, stillIn roads.Set, at core.Tick, inBus bool) {
	for i, r := range s.active {
		if stillIn.Has(i) {
			continue
		}
		if f := r.fate(citizen); f != nil && f.Outcome == InZone {
			f.Outcome, f.Took, f.ByBus = LeftZone, core.Duration(max(0, at-r.Warned)), inBus
		}
	}
}

// noteShelter records the shelter that has given someone a place, or with the zero id that none has.
func (s *shift) noteShelter(citizen, shelter town.ID) {
	for _, r := range s.active {
		if f := r.fate(citizen); f != nil && f.Safe() {
			if f.Outcome, f.Shelter = Sheltered, shelter; shelter == 0 {
				f.Outcome = LeftZone
			}
		}
	}
}

// noteStranded records that the impact found someone in the zone, at some stage of getting out.
func (s *shift) noteStranded(r *Record, p person) {
	if f := r.fate(p.id); f != nil && f.Outcome == InZone {
		f.Outcome, f.Reason = Stranded, TooFar
		switch p.Stage { //nolint:exhaustive // At every other stage they are on their way.
		case Unaware:
			f.Reason = HeardTooLate
		case Waiting:
			f.Reason = NoBus
		case Trapped:
			f.Reason = NoRoute
		}
		s.env.Tell(s.commands, core.Event{Kind: "stranded", Subject: p.id, About: r.Kind})
	}
}
