package objects_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/borough/borough/city/core"
	. "github.com/borough/borough/city/internal/citytest"
	"github.com/borough/borough/city/objects"
	"github.com/borough/borough/ecs"
)

// scene is objects by name.
type scene struct {
	*ecs.World
	named map[string]ecs.Entity
}

func own(w *ecs.World, owner, part ecs.Entity) {
	Add(w, part, objects.Owner{Entity: owner})
	list(w, owner, part)
}

func list(w *ecs.World, owner, part ecs.Entity) {
	parts := ecs.BufferOf[objects.SubObject](w)
	if !parts.Has(owner) {
		parts.Add(w, owner)
	}
	parts.Append(w, owner, objects.SubObject{Part: part})
}

func (s scene) get(name string) ecs.Entity {
	if _, ok := s.named[name]; !ok {
		s.named[name] = s.Spawn(ecs.TypeOf[objects.Object](s.World))
	}
	return s.named[name]
}

// build reads statements such as "a owns b c" and "hidden a b", parted by semicolons.
func build(t *testing.T, text string) scene {
	s := scene{Empty(t), map[string]ecs.Entity{}}
	w := s.World
	relations := map[string]func(*ecs.World, ecs.Entity, ecs.Entity){
		"owns": own, "lists": list,
		"previews": func(w *ecs.World, e, original ecs.Entity) { Add(w, e, core.Temp{Original: original}) },
	}
	marks := map[string]func(ecs.Entity){
		"hidden":    func(e ecs.Entity) { Add(w, e, core.Hidden{}) },
		"deleted":   func(e ecs.Entity) { Add(w, e, core.Deleted{}) },
		"temp":      func(e ecs.Entity) { Add(w, e, core.Temp{}) },
		"building":  func(e ecs.Entity) { Add(w, e, objects.Building{}) },
		"vehicle":   func(e ecs.Entity) { Add(w, e, objects.Vehicle{}) },
		"creature":  func(e ecs.Entity) { Add(w, e, objects.Creature{}) },
		"destroyed": w.Destroy,
	}
	for statement := range strings.SplitSeq(text, ";") {
		words := strings.Fields(statement)
		if relate := relations[words[1]]; relate != nil {
			for _, name := range words[2:] {
				relate(w, s.get(words[0]), s.get(name))
			}
			continue
		}
		for _, name := range words[1:] {
			marks[words[0]](s.get(name))
		}
	}
	return s
}

func those[T any](s scene) string {
	var names []string
	for name, e := range s.named {
		if Has[T](s.World, e) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestHiding(t *testing.T) {
	for _, c := range []struct{ name, given, hidden, changed string }{
		{"an object with no owner hides its descendants", "a owns b c; b owns d; hidden a", "a b c d", "b c d"},
		{"a building hides its descendants whatever its owner", "o owns a; a owns b; building a; hidden a", "a b", "b"},
		{"so does a vehicle", "o owns a; a owns b; vehicle a; hidden a", "a b", "b"},
		{"so does a creature", "o owns a; a owns b; creature a; hidden a", "a b", "b"},
		{"a vehicle without parts is not visited", "o owns a; vehicle a; hidden a", "a", ""},
		{"a part of a hidden owner hides its descendants", "o owns a; a owns b; hidden o a", "a b o", "b"},
		{"a part that is previewed hides its descendants", "o owns a; a owns b; p previews a; hidden a", "a b", "b"},
		{"so does a part whose owner is previewed", "o owns a; a owns b; p previews o; hidden a", "a b", "b"},
		{"so does one whose owner has a new part in preview", "o owns a p; a owns b; temp p; hidden a", "a b", "b"},
		{"a preview's preview owner is not in the map", "o owns a p; temp o p; hidden a", "", "a"},
		{"a deleted preview is not in the map", "o owns a; p previews a; deleted p; hidden a", "", "a"},
		{"otherwise a part and its descendants are shown", "o owns a; a owns b c; b owns d; hidden a b d", "", "a b d"},
		{"a part whose owner is destroyed is shown", "o owns a; hidden a; destroyed o", "", "a"},
		{"hiding stops at a building", "a owns b; b owns c; building b; hidden a", "a", ""},
		{"showing stops at a building", "o owns a; a owns b; b owns c; building b; hidden a b c", "b c", "a"},
		{"hiding enters only a child that points back", "a lists b c; o owns b; hidden a", "a", ""},
		{"showing enters only a child that points back", "o owns a; a lists b; x owns b; hidden a b x", "b x", "a"},
		{"showing passes over what is previewed, and all below", "o owns a; a owns b d; b owns c; p previews b; hidden a b c d", "b c", "a d"},
		{"hiding goes through a deleted hidden child", "a owns b; b owns c; hidden a b; deleted b", "a b c", "c"},
		{"hiding goes through a hidden child of a shown parent", "a owns b; b owns c; c owns d; hidden a c; p previews c", "a b c d", "b d"},
		{"a deleted object is not visited", "a owns b; hidden a; deleted a", "a", ""},
		{"destroyed entries are skipped", "a owns b c; destroyed b; hidden a", "a c", "c"},
		{"a part that is listed twice is hidden once", "a owns b; a lists b b; hidden a", "a b", "b"},
		{"hiding round a cycle ends", "a owns b; b owns c; c owns a; hidden a; p previews a", "a b c", "b c"},
		{"showing round a cycle ends", "a owns b; b owns c; c owns a; hidden a", "", "a"},
		{"an object that owns itself ends", "a owns a; hidden a", "a", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := build(t, c.given)
			played := Phases(t, s.World, core.Modification).Commands()
			if got := those[core.Hidden](s); got != c.hidden {
				t.Errorf("hidden: %q, want %q", got, c.hidden)
			}
			if got := those[core.BatchesUpdated](s); got != c.changed {
				t.Errorf("to be drawn anew: %q, want %q", got, c.changed)
			}
			if c.changed == "" && played != 0 {
				t.Errorf("%d commands were recorded, with nothing to change", played)
			}
		})
	}
}

func TestHidingRunsLastInItsPhaseAndOnlyWhenSomethingIsHidden(t *testing.T) {
	s := build(t, "a owns b")
	if Phases(t, s.World, core.Modification).Ran("objects.hiding") {
		t.Error("it ran")
	}
	last := ""
	for _, system := range s.Schedule() {
		if system.Phase == core.Modification {
			last = system.Name
		}
	}
	if last != "objects.hiding" {
		t.Errorf("%s is last", last)
	}
}

func TestAChain100000DeepIsHiddenSettlesAndIsShown(t *testing.T) {
	w := Empty(t)
	chain := []ecs.Entity{w.Spawn()}
	Add(w, chain[0], core.Hidden{})
	for i := range 100_000 {
		chain = append(chain, w.Spawn(ecs.TypeOf[objects.Object](w)))
		own(w, chain[i], chain[i+1])
	}

	Phases(t, w, core.Modification, core.Cleanup)
	if got := len(All[core.Hidden](w)); got != len(chain) {
		t.Fatalf("%d of %d are hidden", got, len(chain))
	}
	if got := Phases(t, w, core.Modification).Commands(); got != 0 {
		t.Errorf("a settled chain recorded %d commands", got)
	}
	ecs.TypeOf[core.Hidden](w).Remove(w, chain[0])
	Phases(t, w, core.Modification)
	if got := len(All[core.Hidden](w)); got != 0 {
		t.Errorf("%d are still hidden", got)
	}
}

func TestHidingAndShowingAnOrdinaryTreeAllocatesNothing(t *testing.T) {
	s := build(t, "a owns b c; b owns d e; c owns f; p previews x")
	root, hidden, phases := s.get("a"), ecs.TypeOf[core.Hidden](s.World), []ecs.Phase{core.Modification, core.Cleanup}
	toggle := func() {
		if hidden.Has(root) {
			hidden.Remove(s.World, root)
		} else {
			hidden.Add(s.World, root, core.Hidden{})
		}
		if err := s.RunPhases(phases...); err != nil || hidden.Has(s.get("f")) != hidden.Has(root) {
			t.Fatal("the leaf did not follow the root", err)
		}
	}
	s.Close() // so that one worker's scratch serves every run
	for range 10 {
		toggle()
	}
	if n := testing.AllocsPerRun(100, toggle); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestDeletionReachesEveryPartAndCleanupDestroysThem(t *testing.T) {
	s := build(t, "a owns b; b owns c; a lists x; o owns x; deleted a")
	Phases(t, s.World, core.ModificationStart)
	if got := those[core.Deleted](s); got != "a b c" {
		t.Errorf("deleted: %q", got)
	}
	Phases(t, s.World, core.Cleanup)
	if got := those[objects.Object](s); got != "o x" {
		t.Errorf("left: %q", got)
	}
}

func TestCleanupEndsTheLifecycleTagsButNotTempOrHidden(t *testing.T) {
	s := build(t, "temp a; hidden a")
	w, a := s.World, s.get("a")
	Add(w, a, core.Created{})
	Add(w, a, core.Updated{})
	Add(w, a, core.BatchesUpdated{})
	Phases(t, w, core.Publish)
	if !Has[core.Created](w, a) || !Has[core.Updated](w, a) || !Has[core.BatchesUpdated](w, a) {
		t.Error("a tag went before Cleanup")
	}
	Phases(t, w, core.Cleanup)
	if Has[core.Created](w, a) || Has[core.Updated](w, a) || Has[core.BatchesUpdated](w, a) ||
		!Has[core.Temp](w, a) || !Has[core.Hidden](w, a) {
		t.Error("the wrong tags are left")
	}
}
