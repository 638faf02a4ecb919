package roads

import (
	"fmt"

	"github.com/borough/borough/town"
)

// Validate returns an error if an index in the roads is out of range.
func Validate(r *town.Roads) error {
	isJunction := func(j int32) bool { return j >= 0 && int(j) < len(r.Junctions) }
	for i, l := range r.Links {
		if !isJunction(l.From) || !isJunction(l.To) || l.FirstBend < 0 || l.EndBend < l.FirstBend || int(l.EndBend) > len(r.Bends) {
			return fmt.Errorf("road link %d names a junction or a bend that the town does not have", i)
		}
	}
	for _, gate := range r.Gates {
		if !isJunction(gate) {
			return fmt.Errorf("gate %d is not a junction of the town", gate)
		}
	}
	return nil
}
