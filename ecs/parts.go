package ecs

import (
	"fmt"
	"slices"

	"github.com/borough/borough/internal/engine/storage"
)

// Add gives e each of the types, in one move. A [Value] takes the place of any that e has; a plain handle leaves it, or adds
// the zero value. It panics if e is not alive or a link is refused, and then changes nothing.
func (w *World) Add(e Entity, types ...Component) {
	list := hidden(types)
	if w.canSkipChecks() && w.Alive(e) {
		if b := w.direct.worker.bundles.find(w, nil, list); b != nil && b.direct && !b.links {
			table, row, moved := w.store.AddTypes(e.id, b.recipeIn(w.store))
			b.write(w.store, e.id, table, row, moved, list)
			return
		}
	}
	w.addStaged(e, list)
}

func (w *World) addStaged(e Entity, types []Component) {
	defer w.endChange(w.beginChange())
	w.store.AddParts(e.id, w.stageDirect(opAddParts, e, types))
}

// Remove takes each of the types from e, in one move. It does nothing if e is not alive.
func (w *World) Remove(e Entity, types ...Component) {
	list := hidden(types)
	if w.canSkipChecks() {
		if b := w.direct.worker.bundles.find(w, nil, list); b != nil {
			w.store.RemoveTypes(e.id, b.recipeIn(w.store))
			return
		}
	}
	w.removeStaged(e, list)
}

func (w *World) removeStaged(e Entity, types []Component) {
	w.mustAllowChange("Remove")
	defer w.endChange(w.beginChange())
	w.store.RemoveTypes(e.id, w.store.RecipeOf(w.staging.stageParts(types, true)))
}

// Add records [World.Add].
func (c *Commands) Add(e Entity, types ...Component) {
	list := hidden(types)
	if b := c.worker.bundles.find(c.world, nil, list); b != nil && b.packed {
		c.recordTarget(opAddPacked, b, e)
		b.pack(c.newRecord(b), list)
		return
	}
	c.recordParts(opAddParts, e, list)
}

// Remove records [World.Remove].
func (c *Commands) Remove(e Entity, types ...Component) {
	list := hidden(types)
	if b := c.worker.bundles.find(c.world, nil, list); b != nil {
		c.recordTarget(opRemoveBundle, b, e)
		return
	}
	c.recordParts(opRemoveParts, e, list)
}

func (c *Commands) recordParts(kind opKind, e Entity, types []Component) *op {
	c.stageParts(types, kind == opRemoveParts)
	o := c.push(kind, e)
	o.first, o.count = uint32(len(c.parts)-len(types)), uint32(len(types))
	return o
}

// stageDirect returns the parts of a direct change to e, or of a spawn, and panics unless it can be made. The caller must
// reset w.staging.
func (w *World) stageDirect(kind opKind, e Entity, types []Component) []storage.Part {
	if w.running || w.loops > 0 {
		panic(directChangeMessage(kind.String()))
	}
	if !kind.spawns() && !w.Alive(e) {
		panic(w.missing(kind, nil, e))
	}
	w.staging.stageParts(types, false)
	parts := w.staging.parts
	source, prefab := w.linkSource(kind, e.id, parts)
	for i := range parts {
		p := &parts[i]
		if w.checked && p.Value != nil {
			w.checkDirectWrite(kind, p.Type.Recorded(), p.Value, p.N)
		}
		if p.Type.Links != nil {
			w.mustAllowLink(p.Type, source, p.Target(), prefab)
		}
	}
	if prefab && kind.spawns() {
		w.staging.parts = append(parts, storage.Part{Type: w.store.PrefabType()})
	}
	return w.staging.parts
}

// linkSource returns the source of the links among a change's parts, which is null if it is yet to be made, and whether it is
// a prefab. What is spawned as part of a prefab is one.
func (w *World) linkSource(kind opKind, e storage.Entity, parts []storage.Part) (source storage.Entity, prefab bool) {
	switch kind {
	case opAddParts:
		return e, w.store.IsPrefab(e)
	case opSpawn:
		return source, slices.ContainsFunc(parts, func(p storage.Part) bool {
			return p.Type.Links != nil && p.Type.Links.Cascade && w.store.IsPrefab(p.Target())
		})
	default:
		return source, kind == opSpawnPrefab
	}
}

// spawnWith is Spawn for a list that has values in it.
func (w *World) spawnWith(kind opKind, types []Component) Entity {
	defer w.endChange(w.beginChange())
	return w.spawnStaged(kind, types)
}

// spawnStaged spawns the types together with any that are already staged, within a change.
func (w *World) spawnStaged(kind opKind, types []Component) Entity {
	parts := w.stageDirect(kind, Entity{}, types)
	e, _, _ := w.store.Spawn(w.store.RecipeOf(parts))
	w.store.Fill(e, parts, false)
	return Entity{e}
}

// parts returns a command's parts, with their placeholders resolved.
func (p *player) parts(o *op) []storage.Part {
	parts := p.segment.commands.parts[o.first:][:o.count]
	for i := range parts {
		if part := &parts[i]; part.Value != nil {
			if shape := part.Type.Recorded().Shape; shape.Entities {
				shape.EachPlaceholder(part.Value, part.N, p)
			}
		}
	}
	return parts
}

func (p *player) addParts(o *op, e storage.Entity) {
	store, parts := p.world.store, p.parts(o)
	if store.Locate(e) == nil {
		p.skip(o.kind, nil, e)
		return
	}
	for i := range parts {
		if t := parts[i].Type; t.Links != nil && p.refusal(t, e, parts[i].Target(), store.IsPrefab(e)) != storage.Allowed {
			return
		}
	}
	store.AddParts(e, parts)
}

// allowedParts returns the parts for new entities, without the links that cannot be made. Doomed is set if the entities would
// have been destroyed with a target that is already dead.
func (p *player) allowedParts(kind opKind, parts []storage.Part) (allowed []storage.Part, doomed bool) {
	w := p.world
	source, prefab := w.linkSource(kind, storage.Entity{}, parts)
	allowed, w.refused = w.allowed[:0], w.refused[:0]
	for _, part := range parts {
		if t := part.Type; t.Links != nil {
			if why := p.refusal(t, source, part.Target(), prefab); why != storage.Allowed {
				doomed = doomed || why == storage.DeadTarget && t.Links.Cascade
				w.refused = append(w.refused, t)
				continue
			}
		}
		allowed = append(allowed, part)
	}
	if prefab {
		allowed = append(allowed, storage.Part{Type: w.store.PrefabType()})
	}
	w.allowed = allowed
	return allowed, doomed
}

// spawn plays a command that makes entities.
func (p *player) spawn(o *op, root storage.Entity) {
	store := p.world.store
	made := p.segment.commands.worker.spawned[p.segment.firstSpawned+int(o.id):][:o.made]
	if o.kind == opInstantiate && store.Locate(root) == nil {
		p.skip(o.kind, nil, root)
		return
	}
	parts, doomed := p.parts(o), false
	if len(store.Relations) > 0 || o.kind == opSpawnPrefab {
		parts, doomed = p.allowedParts(o.kind, parts)
	}
	switch {
	case o.kind == opInstantiate:
		store.Instantiate(made, root, parts, p.world.refused)
	case len(made) == 1:
		made[0], _, _ = store.Spawn(store.RecipeOf(parts))
		store.Fill(made[0], parts, false)
	default:
		table := spawnMany(store, len(made), parts)
		copy(made, table.Entities[table.Len()-len(made):])
	}
	for i := 0; doomed && i < len(made); i++ {
		store.Destroy(made[i])
	}
}

// spawnMany returns the table whose last n rows are the new entities.
func spawnMany(store *storage.Store, n int, parts []storage.Part) *storage.Table {
	table := store.SpawnMany(store.RecipeOf(parts), n)
	if slices.ContainsFunc(parts, func(p storage.Part) bool { return p.Value != nil }) {
		for _, e := range table.Entities[table.Len()-n:] {
			store.Fill(e, parts, true)
		}
	}
	return table
}

func (w *World) mustAllowLink(t *storage.Type, source, target storage.Entity, prefab bool) {
	if why := w.store.CanLink(t, source, target, prefab); why != storage.Allowed {
		panicMisuse(describeRefusal(why, t, source, target, testAlive))
	}
}

// refusal tests a link, and counts the command as skipped if it cannot be made.
func (p *player) refusal(t *storage.Type, source, target storage.Entity, prefab bool) storage.Refusal {
	why := p.world.store.CanLink(t, source, target, prefab)
	if why == storage.Allowed || why == storage.DeadTarget && p.segment.commands.lenient {
		return why
	}
	p.world.skipped++
	if p.world.checked {
		p.report(describeRefusal(why, t, source, target, useIfAlive))
	}
	return why
}

func describeRefusal(why storage.Refusal, t *storage.Type, source, target storage.Entity, ifDead string) string {
	from := "a new entity"
	if source.Index != 0 {
		from = Entity{source}.String()
	}
	return fmt.Sprintf("Link of %s from %s to %v, %s", t.Name, from, Entity{target}, [...]string{
		storage.DeadTarget:  "which is not alive: " + ifDead,
		storage.Cycle:       "which would close a cycle: unlink first, or register the relation without Acyclic",
		storage.MixedPrefab: "of which only one is a prefab: spawn a prefab's parts with their links, and link other things to an instance",
	}[why])
}
