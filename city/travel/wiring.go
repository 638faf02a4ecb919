package travel

import (
	"github.com/borough/borough/city/internal/wiring"
	"github.com/borough/borough/ecs"
)

func init() { wiring.Travel = wiring.Domain{Register: register} }

func register(m *ecs.Module) {
	ecs.Register[Site](m, "travel.Site")
	ecs.Register[Whereabouts](m, "travel.Whereabouts")
}
