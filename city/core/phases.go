package core

import "github.com/borough/borough/ecs"

// The phases of a city's tick, in order. Each is closed by its barrier.
const (
	// Tool is where edits arrive.
	Tool ecs.Phase = "Tool"
	// ModificationStart spreads deletion to what an entity owns or holds.
	ModificationStart ecs.Phase = "ModificationStart"
	// Modification spreads the other consequences of an edit. Sub-object hiding comes last.
	Modification ecs.Phase = "Modification"
	// ModificationEnd mends references to what is deleted or has changed.
	ModificationEnd ecs.Phase = "ModificationEnd"
	// Publish is where observers collect what is Created, Updated, BatchesUpdated or Deleted.
	Publish ecs.Phase = "Publish"
	// Cleanup destroys what is Deleted, and removes Created, Updated and BatchesUpdated.
	Cleanup ecs.Phase = "Cleanup"
	// Simulation is where people live. Its barrier is the end of the frame.
	Simulation ecs.Phase = "Simulation"
)

// Phases returns every phase, in order.
func Phases() []ecs.Phase {
	return []ecs.Phase{Tool, ModificationStart, Modification, ModificationEnd, Publish, Cleanup, Simulation}
}
