package ecs

import (
	"slices"
	"unsafe"

	"github.com/borough/borough/internal/engine/storage"
)

// bundle is what has been worked out about one list of handles and values, as Spawn, Add and Remove are given. A list that was
// seen before is recognised by its words in memory, and its values are copied from there, with no call through an interface.
type bundle struct {
	// first, if not nil, has a value that comes before the list, as in [Type.Spawn].
	first   *storage.Type
	entries []bundleEntry
	// longer holds the bundles that have one more entry.
	longer []*bundle

	// packing lays out the values, if they are all packable. Then packed is set.
	packing storage.Packing
	packed  bool
	// direct is set if each value of the list can be written straight to its row: it is a link, or a component with no slice.
	direct bool
	// small is set if each value of the list is [storage.IsSmall].
	small bool
	// values is set if the list has any, and links if it has a relation.
	values, links bool
	// recipe is found when it is first needed, which is never on a worker.
	recipe *storage.Recipe
	// table is the one that was last written, or 0.
	table uint32
}

type bundleEntry struct {
	// methods identifies the entry's Go type: a Value if given is set, and otherwise a handle.
	methods unsafe.Pointer
	typ     *storage.Type
	// handle is the latest of the type's that was seen here.
	handle *handle
	given  bool
	// size is 0 unless a packable value is given, and offset is then its place in a record.
	size, offset uintptr
	// column is the type's in bundle.table.
	column *storage.Column
}

// interfaceWords is an interface value, in a form that compares without a call. A handle is one pointer, which is then the
// data itself. A Value lies at data, and starts with its handle.
type interfaceWords struct{ methods, data unsafe.Pointer }

func wordsOf(c *Component) *interfaceWords { return (*interfaceWords)(unsafe.Pointer(c)) }

// valueIn returns the address of the value in a Value. No type is aligned to more than the handle before it.
func valueIn(c *Component) unsafe.Pointer {
	return unsafe.Add(wordsOf(c).data, unsafe.Sizeof((*handle)(nil)))
}

// handleIn returns the handle of a component, or nil unless that has the entry's Go type.
func (e *bundleEntry) handleIn(c *Component) *handle {
	switch words := wordsOf(c); {
	case words.methods != e.methods:
		return nil
	case e.given:
		return *(**handle)(words.data)
	default:
		return (*handle)(words.data)
	}
}

// bundles holds the bundles that one goroutine has met.
type bundles struct {
	last *bundle
	// roots holds the bundles of no entries: at 0 the one with no first type, and the others by its id plus one.
	roots []*bundle
}

// find returns the bundle for a list, and for a first type of w's unless that is nil. It returns nil if the list has anything but
// w's own handles and Values, such as a pointer to one.
func (bs *bundles) find(w *World, first *storage.Type, list []Component) (b *bundle) {
	inlined(func() {
		if b = bs.last; b == nil || b.first != first || !b.isLatest(list) {
			b = bs.search(w, first, list)
		}
	})
	return b
}

// isLatest reports whether a list has the very handles that the bundle was last found for.
func (b *bundle) isLatest(list []Component) bool {
	if len(b.entries) != len(list) {
		return false
	}
	for i := range list {
		if e := &b.entries[i]; e.handleIn(&list[i]) != e.handle {
			return false
		}
	}
	return true
}

func (bs *bundles) search(w *World, first *storage.Type, list []Component) *bundle {
	b := bs.root(first)
	for i := range list {
		if b = b.with(w, &list[i]); b == nil {
			return nil
		}
	}
	for i := range list {
		b.entries[i].handle = b.entries[i].handleIn(&list[i])
	}
	bs.last = b
	return b
}

func (bs *bundles) root(first *storage.Type) *bundle {
	at := 0
	if first != nil {
		at = first.ID + 1
	}
	if at >= len(bs.roots) || bs.roots[at] == nil {
		bs.addRoot(at, first)
	}
	return bs.roots[at]
}

func (bs *bundles) addRoot(at int, first *storage.Type) {
	b := &bundle{first: first, direct: true, small: true, packed: first == nil || first.Packable()}
	if first != nil {
		b.packing = b.packing.With(first)
	}
	bs.roots = append(bs.roots, make([]*bundle, max(0, at+1-len(bs.roots)))...)
	bs.roots[at] = b
}

func (b *bundle) with(w *World, c *Component) *bundle {
	for i, next := range b.longer {
		e := &next.entries[len(b.entries)]
		if h := e.handleIn(c); h != nil && h.typ == e.typ {
			if i > 0 { // what is used often comes to be found first
				b.longer[i-1], b.longer[i] = next, b.longer[i-1]
			}
			return next
		}
	}
	h, level := (*c).component()
	words, given := wordsOf(c), level == givenValue
	if h == nil || h.world != w || given && words.methods != h.valueMethods || !given && words.data != unsafe.Pointer(h) {
		return nil
	}
	t, next := h.typ, &bundle{first: b.first, packing: b.packing, packed: b.packed, direct: b.direct, links: b.links}
	next.values, next.small = b.values || given, b.small && (!given || t.Packable() && storage.IsSmall(t.Value.Size))
	entry := bundleEntry{methods: words.methods, typ: t, handle: h, given: given}
	switch {
	case t.Links != nil:
		next.packed, next.direct, next.links = false, b.direct && given, true
	case given && t.Packable():
		entry.size, entry.offset, next.packing = t.Value.Size, b.packing.Size, b.packing.With(t)
	case given:
		next.packed, next.direct = false, b.direct && t.Role == storage.Component && !t.Shape.Slices
	}
	if given && t == b.first {
		next.direct = false // the first value is written last, but must give way to this one
	}
	next.entries = append(slices.Clip(b.entries), entry)
	b.longer = append(b.longer, next)
	return next
}

func (b *bundle) recipeIn(s *storage.Store) *storage.Recipe {
	if b.recipe == nil {
		b.findRecipe(s)
	}
	return b.recipe
}

func (b *bundle) findRecipe(s *storage.Store) {
	if b.recipe = s.Recipe(); b.first != nil {
		b.recipe = b.recipe.With(b.first)
	}
	for i := range b.entries {
		b.recipe = b.recipe.With(b.entries[i].typ)
	}
}

// pack copies the list's values into a record.
func (b *bundle) pack(record unsafe.Pointer, list []Component) {
	for i := range list {
		if e := &b.entries[i]; e.size > 0 {
			storage.CopyPlain(unsafe.Add(record, e.offset), valueIn(&list[i]), e.size)
		}
	}
}

// allowsLinks reports whether a new entity that is no prefab may have the list's links.
func (b *bundle) allowsLinks(s *storage.Store, list []Component) bool {
	for i := range list {
		if t := b.entries[i].typ; t.Links != nil && s.CanLink(t, storage.Entity{}, *(*storage.Entity)(valueIn(&list[i])), false) != storage.Allowed {
			return false
		}
	}
	return true
}

// write gives e, which has the types of a direct bundle at the given place, the list's values. A new row needs no stamp.
func (b *bundle) write(s *storage.Store, e storage.Entity, table, row uint32, newRow bool, list []Component) {
	if b.table != table {
		b.findColumns(table)
	}
	entries := b.entries[:len(list)]
	if b.small && newRow {
		// With no call in it, this loop keeps everything in registers.
		for i := range list {
			if entry := &entries[i]; entry.given {
				storage.CopySmall(entry.column.Row(row), valueIn(&list[i]), entry.size)
			}
		}
		return
	}
	for i := range list {
		entry := &entries[i]
		if !entry.given {
			continue
		}
		value := valueIn(&list[i])
		switch at := entry.column.Write(row, s.Version); {
		case entry.size > 0:
			storage.CopyPlain(at, value, entry.size)
		case entry.typ.Links != nil:
			s.Relink(entry.typ, e, at, *(*storage.Entity)(value))
		default:
			entry.typ.Value.Copy(at, value, 1)
		}
	}
}

func (b *bundle) findColumns(table uint32) {
	b.table = table
	for i := range b.entries {
		b.entries[i].column = b.entries[i].typ.Columns[table]
	}
}
