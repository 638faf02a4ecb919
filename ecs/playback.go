package ecs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

// playBarrier plays what every worker has recorded for a barrier. No job may be running.
func (w *World) playBarrier(barrier int, p *player) {
	segments := w.segments[:0]
	for _, ws := range w.workers {
		if c := ws.commands[barrier]; len(c.segments) > 0 || c.partner != nil {
			segments = c.appendSegments(segments)
		}
	}
	if len(segments) == 0 {
		return
	}
	p.playInOrder(segments, w.phases[barrier].name)
	for _, ws := range w.workers {
		ws.commands[barrier].reset()
	}
}

// shareBatch has the workers finish the batch. Between ticks it starts no goroutine, since a program that never runs a tick
// has no reason to call Close.
func (w *World) shareBatch() bool {
	if !w.running {
		return false
	}
	w.pool.Submit(&w.batchJob, nil)
	w.pool.Wait(&w.batchJob)
	return true
}

// player plays segments, and gathers what checked mode finds.
type player struct {
	world   *World
	segment *segment
	first   error
	further int
}

func (p *player) fail(err error) {
	switch {
	case err == nil:
	case p.first == nil:
		p.first = err
	default:
		p.further++
	}
}

func (p *player) result() error {
	if p.first == nil {
		return nil
	}
	return p.takeErrors()
}

func (p *player) takeErrors() error {
	err, further := p.first, p.further
	p.first, p.further = nil, 0
	if further > 0 {
		return fmt.Errorf("%w (and %d more)", err, further)
	}
	return err
}

// playInOrder plays the segments of a barrier, or with no phase those of a buffer that the program flushes.
func (p *player) playInOrder(segments []segment, of Phase) {
	// Segments of one order come from one worker, so their numbers break the tie.
	slices.SortFunc(segments, func(a, b segment) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.number, b.number))
	})
	w := p.world
	w.segments = segments
	// If a type's Decode panics, the rows that have moved must still get their values.
	defer w.batch.Finish()
	for i := range segments {
		seg := &segments[i]
		p.play(seg)
		if w.tracing != nil && of != "" && (i == len(segments)-1 || segments[i+1].system != seg.system) {
			w.batch.Finish()
			w.checkpoint(seg.system, of)
		}
	}
}

func (p *player) play(seg *segment) {
	p.segment = seg
	c := seg.commands
	for i := seg.first; i < seg.end; i++ {
		switch o := &c.ops[i]; {
		case o.kind.hasTargets():
			p.playRun(o)
		case o.kind == opSpawnPacked:
			p.spawnRun(o)
		case o.kind == opSend:
			p.send(o)
		default:
			p.world.batch.Finish()
			p.playOne(o)
		}
	}
}

func (p *player) playOne(o *op) {
	seg, store := p.segment, p.world.store
	c := seg.commands
	e := o.entity
	if e.IsPlaceholder() {
		e = p.resolve(e)
	}
	switch o.kind {
	case opSpawn, opSpawnPrefab, opInstantiate:
		p.spawn(o, e)
	case opAddParts:
		p.addParts(o, e)
	case opRemoveParts:
		store.RemoveTypes(e, store.RecipeOf(c.parts[o.first:][:o.count]))
	case opLink:
		p.link(o, e)
	case opClone:
		clone := store.Clone(e)
		if clone == (storage.Entity{}) {
			p.skip(o.kind, nil, e)
		}
		c.worker.spawned[seg.firstSpawned+int(o.id)] = clone
	case opDestroyAll:
		store.DestroyAll(&c.queries[e.Index].filter)
	default:
		p.changeValues(o, e)
	}
}

func (p *player) changeValues(o *op, e storage.Entity) {
	c, t := p.segment.commands, p.world.store.Types[o.id]
	values := unsafe.Pointer(&c.none)
	if item := t.Recorded(); o.count > 0 && item.Value.Size > 0 {
		values = c.values[t.ID].At(&item.Value, int(o.first))
		if item.Shape.Entities {
			item.Shape.EachPlaceholder(values, int(o.count), p)
		}
	}
	var q *Query
	if o.kind >= opAddAll {
		q = c.queries[e.Index]
	}
	if !execute(p.world.store, o.kind, t, e, q, values, int(o.count)) {
		p.skip(o.kind, t, e)
	}
}

// execute makes a change to one type. It returns false if e is dead, or lacks what the change needs.
func execute(s *storage.Store, kind opKind, t *storage.Type, e storage.Entity, q *Query, src unsafe.Pointer, n int) bool {
	switch kind {
	case opAdd:
		row := s.Add(t, e)
		if row != nil {
			s.Put(t, e, row, src, n)
		}
		return row != nil
	case opAddAll:
		s.AddAll(&q.filter, t, src, n)
	case opRemoveAll:
		s.RemoveAll(&q.filter, t)
	case opSetSingleton:
		t.Assign(t.Single, src, n)
		s.SetPresent(t, true)
	case opRemoveSingleton:
		s.SetPresent(t, false)
	default:
		c, row := s.Find(t, e)
		if c == nil {
			return false
		}
		editRow(kind, t, c.Write(row, s.Version), src, n)
	}
	return true
}

func editRow(kind opKind, t *storage.Type, row, src unsafe.Pointer, n int) {
	switch kind {
	case opAppend:
		t.Append((*storage.List)(row), src, n)
	case opDelete:
		for i := range n {
			t.Delete((*storage.List)(row), t.Value.At(src, i))
		}
	default:
		t.Assign(row, src, n)
	}
}

// VisitEntity turns a placeholder in a recorded value into its entity.
func (p *player) VisitEntity(e *storage.Entity) {
	if e.IsPlaceholder() {
		*e = p.resolve(*e)
	}
}

func (p *player) resolve(placeholder storage.Entity) storage.Entity {
	seg := p.segment
	spawned := seg.commands.worker.spawned[seg.firstSpawned:]
	if placeholder.Gen == seg.scope && int(placeholder.Index) < len(spawned) {
		if real := spawned[placeholder.Index]; real != (storage.Entity{}) {
			return real
		}
		if !seg.commands.lenient {
			p.report("a placeholder whose entity was never made, or is made at a later barrier: use it at or after its own barrier")
		}
	} else {
		p.report("a placeholder from another callback: use it only in commands from the callback that made it")
	}
	return storage.Entity{}
}

func (p *player) skip(kind opKind, t *storage.Type, e storage.Entity) {
	if p.segment.commands.lenient && p.world.store.Locate(e) == nil {
		return
	}
	p.world.skipped++
	if p.world.checked {
		p.report(p.world.describeSkip(kind, t, e, useIfAlive))
	}
}

func (p *player) report(what string) {
	if p.world.checked {
		p.fail(errors.New("ecs: " + p.segment.system.prefix() + "recorded " + what))
	}
}
