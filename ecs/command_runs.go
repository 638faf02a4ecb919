package ecs

import (
	"slices"
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

// A run is consecutive commands of one callback that differ only in their entities and values. They share an op, and are played
// in one loop.

// bundleRun is the part of a run's op that has pointers.
type bundleRun struct {
	bundle *bundle
	// record is where its values start in Commands.records.
	record int
}

// recordRun records a command that has no value.
func (c *Commands) recordRun(kind opKind, id uint32, e Entity) {
	o := c.openRun(kind, id)
	if o == nil {
		o = c.startRun(kind, id)
	}
	o.count++
	c.targets = append(c.targets, e.id)
}

func (c *Commands) recordRunEach(kind opKind, id uint32, entities []Entity) {
	if len(entities) == 0 {
		return
	}
	c.recordRun(kind, id, entities[0])
	c.ops[len(c.ops)-1].count += uint32(len(entities) - 1)
	c.targets = append(c.targets, storedEntities(entities[1:])...)
}

// openRun returns the callback's latest op if it is of this kind and type, or else nil.
func (c *Commands) openRun(kind opKind, id uint32) *op {
	if c.serial == c.worker.callback.serial {
		if o := &c.ops[len(c.ops)-1]; o.kind == kind && o.id == id {
			return o
		}
	}
	return nil
}

func (c *Commands) startRun(kind opKind, id uint32) *op {
	o := c.push(kind, Entity{})
	o.id, o.first = id, uint32(len(c.targets))
	return o
}

// openBundleRun is openRun for a bundle.
func (c *Commands) openBundleRun(kind opKind, b *bundle) *op {
	if c.serial == c.worker.callback.serial {
		if o := &c.ops[len(c.ops)-1]; o.kind == kind && c.runs[o.entity.Index].bundle == b {
			return o
		}
	}
	return nil
}

func (c *Commands) startBundleRun(kind opKind, b *bundle) *op {
	o := c.startRun(kind, 0)
	o.entity.Index = uint32(len(c.runs))
	c.runs = append(c.runs, bundleRun{b, len(c.records)})
	return o
}

// recordTarget adds e to a run that adds or removes a bundle.
func (c *Commands) recordTarget(kind opKind, b *bundle, e Entity) {
	o := c.openBundleRun(kind, b)
	if o == nil {
		o = c.startBundleRun(kind, b)
	}
	o.count++
	c.targets = append(c.targets, e.id)
}

// recordPackedSpawn adds an entity to a run that spawns a bundle, and returns its placeholder.
func (c *Commands) recordPackedSpawn(b *bundle) Entity {
	ws, o := c.worker, c.openBundleRun(opSpawnPacked, b)
	number := uint32(len(ws.spawned) - ws.callback.firstSpawned)
	// The callback may meanwhile have taken a placeholder for another barrier.
	if o == nil || o.id+o.made != number {
		o = c.startBundleRun(opSpawnPacked, b)
		o.id = number
		c.noteSpawning()
	}
	o.made++
	ws.spawned = append(ws.spawned, storage.Entity{})
	return Entity{storage.Entity{Index: number, Gen: c.segments[len(c.segments)-1].scope}}
}

// newRecord returns room for the values of the command that was just added to a run of the bundle.
func (c *Commands) newRecord(b *bundle) unsafe.Pointer {
	at, words := len(c.records), int(b.packing.Size/8)
	// One word is kept spare, so that a record of no size has an address too.
	if at+words >= cap(c.records) {
		c.records = slices.Grow(c.records, words+1)
	}
	c.records = c.records[:at+words]
	return c.recordAt(at)
}

func (c *Commands) recordAt(word int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(c.records)), 8*word)
}

// minBatched is the length from which a run goes through the world's batch. A shorter one would not repay finishing it.
const minBatched = 8

// spawnRun plays a run of spawns.
func (p *player) spawnRun(o *op) {
	c, w := p.segment.commands, p.world
	run := c.runs[o.entity.Index]
	recipe, packing, records := run.bundle.recipeIn(w.store), &run.bundle.packing, c.recordAt(run.record)
	made := c.worker.spawned[p.segment.firstSpawned+int(o.id):][:o.made]
	if len(made) >= minBatched {
		w.batch.Spawn(made, recipe, packing, records)
		packing.EachPlaceholder(records, len(made), p)
		return
	}
	w.batch.Finish()
	for i := range made {
		e, table, row := w.store.Spawn(recipe)
		made[i] = e
		packing.EachPlaceholder(packing.Record(records, i), 1, p)
		w.store.Unpack(packing, packing.Record(records, i), table, row)
	}
}

// playRun plays a command on many entities, a few at a time so that their places in the index are fetched together.
func (p *player) playRun(o *op) {
	together := 256
	if p.world.checked && o.kind == opAddPacked {
		together = 1 // so that faults are reported in the order of their commands
	}
	targets := p.segment.commands.targets[o.first:][:o.count]
	for first := 0; first < len(targets); first += together {
		some := targets[first:min(first+together, len(targets))]
		for i := range some {
			p.VisitEntity(&some[i])
		}
		if len(targets) >= minBatched {
			p.world.store.Prefetch(some)
		}
		switch o.kind {
		case opDestroy:
			p.destroy(o, some)
		case opAddPacked:
			p.addPacked(o, some, first)
		case opAddTag:
			p.addTag(o, some)
		default:
			p.remove(o, some)
		}
	}
}

// useBatchOrFinish reports whether a run goes through the batch, and finishes the batch if not.
func (p *player) useBatchOrFinish(o *op) bool {
	if o.count < minBatched {
		p.world.batch.Finish()
	}
	return o.count >= minBatched
}

func (p *player) destroy(o *op, targets []storage.Entity) {
	if p.useBatchOrFinish(o) {
		p.world.batch.Destroy(targets)
		return
	}
	for _, e := range targets {
		p.world.store.Destroy(e)
	}
}

// addPacked plays the part of a run that starts with the given record.
func (p *player) addPacked(o *op, targets []storage.Entity, first int) {
	c, w := p.segment.commands, p.world
	run := c.runs[o.entity.Index]
	recipe, packing := run.bundle.recipeIn(w.store), &run.bundle.packing
	records, batched := packing.Record(c.recordAt(run.record), first), p.useBatchOrFinish(o)
	packing.EachPlaceholder(records, len(targets), p)
	for i := 0; i < len(targets); i++ {
		if batched {
			if i += w.batch.Add(targets[i:], recipe, packing, packing.Record(records, i)); i == len(targets) {
				return
			}
		}
		if w.store.Locate(targets[i]) == nil {
			p.skip(o.kind, run.bundle.first, targets[i])
			continue
		}
		table, row, _ := w.store.AddTypes(targets[i], recipe)
		w.store.Unpack(packing, packing.Record(records, i), table, row)
	}
}

func (p *player) addTag(o *op, targets []storage.Entity) {
	store := p.world.store
	p.world.batch.Finish()
	t := store.Types[o.id]
	for targets = store.TagEach(t, targets); len(targets) > 0; targets = store.TagEach(t, targets[1:]) {
		p.skip(o.kind, t, targets[0])
	}
}

func (p *player) remove(o *op, targets []storage.Entity) {
	w := p.world
	var recipe *storage.Recipe
	if o.kind == opRemoveBundle {
		recipe = p.segment.commands.runs[o.entity.Index].bundle.recipeIn(w.store)
	} else if t := w.store.Types[o.id]; t.InPlace {
		w.batch.Finish()
		w.store.RemoveEach(t, targets)
		return
	} else {
		recipe = t.Recipe()
	}
	if p.useBatchOrFinish(o) {
		w.batch.Remove(targets, recipe)
		return
	}
	for _, e := range targets {
		w.store.RemoveTypes(e, recipe)
	}
}
