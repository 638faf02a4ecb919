package storage

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unsafe"
)

// Links is the far side of a relation: each target's sources, in the order in which they were linked. The near side is
// the type's column, which holds each source's target.
type Links struct {
	// Nodes is indexed by slot. Slots past its end have no link.
	Nodes []Node
	// Count is the number of links. Edits changes whenever one does, and is no part of the state.
	Count int
	Edits uint64

	Cascade, Acyclic bool
}

// Node is one entity's place in a relation. Each field but Sources is a slot, or 0 for none.
type Node struct {
	Target uint32
	// First is its first source, and Sources their number.
	First, Sources uint32
	// Next and previous are the sources beside it. The first source's previous is the last.
	Next, previous uint32
}

// Node returns a slot's node.
func (l *Links) Node(slot uint32) Node {
	if uint(slot) < uint(len(l.Nodes)) {
		return l.Nodes[slot]
	}
	return Node{}
}

func (l *Links) attach(source, target uint32) {
	if need := int(max(source, target)) + 1; need > len(l.Nodes) {
		l.extend(need)
	}
	nodes := l.Nodes
	s, t := &nodes[source], &nodes[target]
	if t.First == 0 {
		t.First, s.previous = source, source
	} else {
		first := &nodes[t.First]
		nodes[first.previous].Next = source
		s.previous, first.previous = first.previous, source
	}
	s.Target = target
	t.Sources++
	l.Count++
	l.Edits++
}

// extend gives the nodes a new length. Those past the old one are zero.
func (l *Links) extend(slots int) {
	if slots > cap(l.Nodes) {
		l.Nodes = resized(l.Nodes, len(l.Nodes), max(slots, 2*cap(l.Nodes)))
	}
	l.Nodes = l.Nodes[:slots]
}

func (l *Links) detach(source uint32) {
	nodes := l.Nodes
	s := &nodes[source]
	t := &nodes[s.Target]
	nodes[cmp.Or(s.Next, t.First)].previous = s.previous
	if t.First == source {
		t.First = s.Next
	} else {
		nodes[s.previous].Next = s.Next
	}
	s.Target, s.Next, s.previous = 0, 0, 0
	t.Sources--
	l.Count--
	l.Edits++
}

// After returns the slot that follows one in a walk of root's descendants, parents first, or 0 at the end. The walk starts
// at root itself, and does not come back to it round a cycle.
func (l *Links) After(slot, root uint32) uint32 {
	next := l.Node(slot).First
	for {
		if next == root {
			next = l.Nodes[root].Next
		}
		if next != 0 || slot == root {
			return next
		}
		next, slot = l.Nodes[slot].Next, l.Nodes[slot].Target
	}
}

// closesCycle reports whether target is source or lies below it. The walk up from target stops when a walk of source's tree
// does, so linking a leaf under a deep chain costs as little as linking a large tree under a root.
func (l *Links) closesCycle(source, target uint32) bool {
	for below := source; below != 0 && target != 0; below, target = l.After(below, source), l.Node(target).Target {
		if target == source {
			return true
		}
	}
	return false
}

// Refusal is why a link cannot be made.
type Refusal uint8

// The refusals.
const (
	Allowed Refusal = iota
	DeadTarget
	Cycle
	// MixedPrefab is a cascading link between a prefab and an entity that is none.
	MixedPrefab
)

// CanLink tests a link from a source, which is null if it has yet to be spawned.
func (s *Store) CanLink(t *Type, source, target Entity, fromPrefab bool) Refusal {
	r := s.Locate(target)
	switch {
	case r == nil:
		return DeadTarget
	case t.Links.Cascade && s.Tables[r.Table].Prefab != fromPrefab:
		return MixedPrefab
	case t.Links.Acyclic && source.Index != 0 && t.Links.closesCycle(source.Index, target.Index):
		return Cycle
	}
	return Allowed
}

// Link gives a living source a target that [Store.CanLink] allows.
func (s *Store) Link(t *Type, source, target Entity) {
	s.Relink(t, source, s.Add(t, source), target)
}

// Relink is [Store.Link] for a source that has a row of the relation.
func (s *Store) Relink(t *Type, source Entity, row unsafe.Pointer, target Entity) {
	link := (*Entity)(row)
	if *link == target {
		return
	}
	if t.OnGain == nil && t.OnLoss == nil {
		if link.Index != 0 {
			t.Links.detach(source.Index)
		}
		*link = target
		t.Links.attach(source.Index, target.Index)
		return
	}
	c := t.Columns[s.Records[source.Index].Table]
	if link.Index != 0 {
		s.lost(c, source, row, false)
	}
	*link = target
	s.gained(c, source, row)
}

// Occupant returns the entity in an occupied slot, or for slot 0 the null entity.
func (x *Index) Occupant(slot uint32) Entity { return Entity{slot, x.Records[slot].Gen} }

func (s *Store) addRelation(t *Type) {
	at, _ := slices.BinarySearchFunc(s.Relations, t, func(a, b *Type) int { return cmp.Compare(a.Name, b.Name) })
	s.Relations = slices.Insert(s.Relations, at, t)
}

func (s *Store) hasLinks() bool {
	return slices.ContainsFunc(s.Relations, func(t *Type) bool { return t.Links.Count > 0 })
}

func (s *Store) isTarget(slot uint32) bool {
	for _, t := range s.Relations {
		if nodes := t.Links.Nodes; uint(slot) < uint(len(nodes)) && nodes[slot].First != 0 {
			return true
		}
	}
	return false
}

// destroyTarget destroys an entity that has sources, and then those that go with it, nearest first. Nothing is spawned
// meanwhile, so a doomed source may keep its link to a slot that is already vacant.
func (s *Store) destroyTarget(e Entity) {
	doomed := append(s.doomed[:0], e)
	for i := 0; i < len(doomed); i++ {
		e := doomed[i]
		r := s.Locate(e)
		if r == nil {
			continue
		}
		for _, t := range s.Relations {
			for source := t.Links.Node(e.Index).First; source != 0; {
				next := t.Links.Nodes[source].Next
				if t.Links.Cascade {
					doomed = append(doomed, s.Occupant(source))
				} else {
					s.Remove(t, s.Occupant(source))
				}
				source = next
			}
		}
		s.destroyAny(r, e.Index)
	}
	s.doomed = doomed
}

// Order returns every source's slot, by target and then in the target's order.
func (l *Links) Order() []uint32 {
	order := make([]uint32, 0, l.Count)
	for _, target := range l.Nodes {
		for source := target.First; source != 0; source = l.Nodes[source].Next {
			order = append(order, source)
		}
	}
	return order
}

// BuildLinks makes a staged relation's far side from its column and what [Links.Order] returned, which must be as long as
// the type has holders. It fails unless the two agree and keep the relation's rules.
func (s *Store) BuildLinks(t *Type, order []uint32) error {
	for _, slot := range order {
		if uint(slot) >= uint(len(s.Records)) || t.Links.Node(slot).Target != 0 {
			return fmt.Errorf("slot %d is out of range or listed twice", slot)
		}
		source := s.Occupant(slot)
		c, row := s.Find(t, source)
		if c == nil {
			return fmt.Errorf("slot %d is listed and has no link", slot)
		}
		target := *(*Entity)(c.Row(row))
		if s.Locate(target) == nil {
			return fmt.Errorf("the target of entity %dv%d is not alive", slot, source.Gen)
		}
		t.Links.attach(slot, target.Index)
	}
	return nil
}

// CheckRules returns an error if staged links are such as their relation would have refused.
func (s *Store) CheckRules(l *Links) error {
	for slot, n := range l.Nodes {
		if n.Target != 0 && l.Cascade && s.IsPrefab(s.Occupant(uint32(slot))) != s.IsPrefab(s.Occupant(n.Target)) {
			return errors.New("it cascades, and links a prefab with an entity that is none")
		}
	}
	if l.Acyclic && l.Rootless() > 0 {
		return errors.New("it is acyclic, and its saved links have a cycle")
	}
	return nil
}

// Rootless counts the links that are in a cycle or lead to one.
func (l *Links) Rootless() int {
	left := l.Count
	for slot, n := range l.Nodes {
		if root := uint32(slot); n.Target == 0 {
			for at := l.After(root, root); at != 0; at = l.After(at, root) {
				left--
			}
		}
	}
	return left
}

func (l *Links) copyFrom(src *Links) {
	l.copyCounts(src)
	copy(l.Nodes, src.Nodes)
}

// copyCounts gives l as many nodes and links as src. The caller copies the nodes that differ.
func (l *Links) copyCounts(src *Links) {
	clear(l.Nodes[min(len(src.Nodes), len(l.Nodes)):])
	l.extend(len(src.Nodes))
	l.Count = src.Count
	l.Edits++
}
