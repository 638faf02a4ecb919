// Package transit runs a city's public transport.
package transit

import (
	"github.com/borough/borough/city/internal/domain"
	"github.com/borough/borough/city/internal/lines"
	"github.com/borough/borough/ecs"
	"github.com/borough/borough/town"
)

// Domain plugs the package into a city, to prepare its timetable on so many workers. Only package city has a use for it.
func Domain(int) domain.Domain {
	return domain.Domain{
		Name: "transit", Register: lines.Register, Tables: tables,
		Rules: domain.Rules[Rules](nil),
		SetUp: func(w *ecs.World, t *town.Town, _ []ecs.Entity) {
			if len(t.Transit.Lines) > 0 {
				lines.Replace(w, lines.Clone(&t.Transit))
			}
		},
	}
}
