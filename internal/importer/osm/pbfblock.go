package osm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/borough/borough/internal/geom/degrees"
	"github.com/borough/borough/town"
)

// block decodes one PrimitiveBlock. The field numbers here are those of the format's osmformat.proto.
type block struct {
	batch
	strings []string
	// Coordinates are offset + granularity * value, in billionths of a degree.
	granularity, lonOffset, latOffset int64
	// Objects take their lists from these, which saves an allocation each.
	tagPool []Tag
	refPool []int64
	// last is the latest object, and lastInfo its metadata.
	last     town.ID
	lastInfo []byte
	// err is the first fault found. Decoding stops at the end of that object.
	err error
}

func (b *block) check(err error) {
	if b.err == nil {
		b.err = err
	}
}

func decodeBlock(data []byte) (*batch, error) {
	b := &block{granularity: 100}
	w := protoReader{rest: data}
	for w.next() {
		switch w.field {
		case 1:
			b.stringTable(w.bytes)
		case 17:
			b.granularity = int64(w.number)
		case 19:
			b.latOffset = int64(w.number)
		case 20:
			b.lonOffset = int64(w.number)
		}
	}
	if w.bad || b.granularity <= 0 || b.granularity > 1e9 {
		return nil, errDamaged
	}
	for w = (protoReader{rest: data}); b.err == nil && w.next(); {
		if w.field == 2 {
			b.group(w.bytes)
		}
	}
	objects := b.batch
	return &objects, b.err
}

func (b *block) stringTable(data []byte) {
	text := string(data)
	w := protoReader{rest: data}
	for w.next() {
		if end := len(data) - len(w.rest); w.field == 1 {
			b.strings = append(b.strings, text[end-len(w.bytes):end])
		}
	}
	b.check(w.err())
}

func (b *block) text(index uint64) string {
	if index >= uint64(len(b.strings)) {
		b.check(fmt.Errorf("%w: string %d of %d is asked for", errDamaged, index, len(b.strings)))
		return ""
	}
	return b.strings[index]
}

func (b *block) group(data []byte) {
	w := protoReader{rest: data}
	for b.err == nil && w.next() {
		switch w.field {
		case 1:
			b.plainNode(w.bytes)
		case 2:
			b.denseNodes(w.bytes)
		case 3:
			b.way(w.bytes)
		case 4:
			b.relation(w.bytes)
		}
		if len(b.ways)+len(b.relations) > maxBlockObjects {
			b.check(fmt.Errorf("it holds more than the limit of %d ways and relations", maxBlockObjects))
		}
	}
	b.check(w.err())
}

// fields holds an object's fields by number, each as a packed list.
type fields [11]protoReader

func (b *block) split(data []byte, f *fields) {
	w := protoReader{rest: data}
	for w.next() {
		if w.field < uint64(len(f)) {
			f[w.field].extend(w.bytes)
		}
	}
	b.check(w.err())
}

// checkConsumed checks that parallel lists have all been read to their end without damage.
func (b *block) checkConsumed(f *fields, numbers ...int) {
	for _, n := range numbers {
		if f[n].bad || f[n].more() {
			b.check(errDamaged)
		}
	}
}

func takeFromPool[T any](pool *[]T, n int) []T {
	if n == 0 {
		return nil
	}
	if len(*pool) < n {
		*pool = make([]T, max(n, 1024))
	}
	list := (*pool)[:n:n]
	*pool = (*pool)[n:]
	return list
}

func (b *block) newTags(n int) Tags {
	if n > MaxTags {
		b.check(errManyTags)
		return nil
	}
	return takeFromPool(&b.tagPool, n)
}

func (b *block) tags(f *fields) Tags {
	tags := b.newTags(f[2].count())
	for i := range tags {
		tags[i] = Tag{b.text(f[2].unsigned()), b.text(f[3].unsigned())}
	}
	b.checkConsumed(f, 1, 2, 3)
	return tags
}

// locate returns a position, and whether it is on the globe.
func (b *block) locate(lon, lat int64) (town.LonLat, bool) {
	round := func(nano int64) int64 { return (nano + 50*int64(cmp.Compare(nano, 0))) / 100 }
	x, y := round(b.lonOffset+b.granularity*lon), round(b.latOffset+b.granularity*lat)
	return town.LonLat{Lon: int32(x), Lat: int32(y)}, degrees.OnGlobe(x, y)
}

func (b *block) node(id, lon, lat int64, tags Tags) {
	at, ok := b.locate(lon, lat)
	b.check(checkID(id))
	if !ok {
		b.check(fmt.Errorf("node/%d is not on the globe", id))
	}
	b.addNode(id, at, tags)
}

// noteRepeat keeps the versions of an object that comes twice in a row, as in a history file whose header does not say
// that it is one. No other metadata is worth the time to decode.
func (b *block) noteRepeat(kind town.Kind, number int64, info []byte) {
	id := town.NewID(kind, number)
	if id == b.last {
		for _, data := range [][]byte{b.lastInfo, info} {
			if versions := b.versionsIn(data); versions.more() {
				b.addVersion(id, versions.unsigned())
			}
		}
	}
	b.last, b.lastInfo = id, info
}

// versionsIn returns the versions in an Info or a DenseInfo.
func (b *block) versionsIn(info []byte) *protoReader {
	var f fields
	b.split(info, &f)
	return &f[1]
}

func (b *block) plainNode(data []byte) {
	var f fields
	b.split(data, &f)
	id := f[1].signed()
	b.node(id, f[9].signed(), f[8].signed(), b.tags(&f))
	b.noteRepeat(town.KindNode, id, f[4].rest)
	b.checkConsumed(&f, 8, 9)
}

func (b *block) denseNodes(data []byte) {
	var f fields
	b.split(data, &f)
	ids, lats, lons, pairs := &f[1], &f[8], &f[9], &f[10]
	b.positions = slices.Grow(b.positions, min(ids.count(), len(lats.rest)))
	var id, lon, lat int64
	first, repeats := len(b.positions), false
	for b.err == nil && ids.more() && !lats.bad {
		step := ids.signed()
		id, lon, lat, repeats = id+step, lon+lons.signed(), lat+lats.signed(), repeats || step == 0
		b.node(id, lon, lat, b.denseTags(pairs))
	}
	if repeats && b.err == nil {
		versions := b.versionsIn(f[5].rest)
		for i := first; i < len(b.positions) && versions.more(); i++ {
			b.addVersion(town.NewID(town.KindNode, b.positions[i].id), versions.unsigned())
		}
	}
	b.checkConsumed(&f, 1, 8, 9, 10)
}

// denseTags reads keys and values up to a zero key. A block without any tags leaves the whole list out.
func (b *block) denseTags(pairs *protoReader) Tags {
	n := 0
	for ahead := (protoReader{rest: pairs.rest}); ahead.more() && ahead.unsigned() != 0; n++ {
		ahead.unsigned()
	}
	tags := b.newTags(n)
	for i := range tags {
		tags[i] = Tag{b.text(pairs.unsigned()), b.text(pairs.unsigned())}
	}
	if pairs.more() {
		pairs.unsigned()
	}
	return tags
}

func (b *block) way(data []byte) {
	var f fields
	b.split(data, &f)
	refs, lats, lons := &f[8], &f[9], &f[10]
	way := Way{ID: int64(f[1].unsigned()), Tags: b.tags(&f), Nodes: takeFromPool(&b.refPool, refs.count())}
	located := lats.more()
	var id, lon, lat int64
	for i := range way.Nodes {
		id += refs.signed()
		way.Nodes[i] = id
		if located {
			lon, lat = lon+lons.signed(), lat+lats.signed()
			if at, ok := b.locate(lon, lat); ok { // a node that the writer lacked is put off the globe
				b.addNode(id, at, nil)
			}
		}
	}
	b.checkConsumed(&f, 8, 9, 10)
	b.check(checkID(way.ID))
	b.noteRepeat(town.KindWay, way.ID, f[4].rest)
	b.ways = append(b.ways, way)
}

func (b *block) relation(data []byte) {
	const typeNode, typeWay = 0, 1
	var f fields
	b.split(data, &f)
	roles, ids, types := &f[8], &f[9], &f[10]
	relation := Relation{ID: int64(f[1].unsigned()), Tags: b.tags(&f)}
	kinds, all := [...]town.Kind{town.KindNode, town.KindWay, town.KindRelation}, needsMembers(relation.Tags)
	for id := int64(0); ids.more() && b.err == nil; {
		id += ids.signed()
		role, kind := b.text(roles.unsigned()), types.unsigned()
		if all && kind < uint64(len(kinds)) {
			relation.addMember(kinds[kind], id, role)
		}
		switch {
		case kind == typeWay:
			relation.Ways = append(relation.Ways, Member{id, role})
		case kind == typeNode && role == "via":
			relation.Via = id
		}
	}
	b.checkConsumed(&f, 8, 9, 10)
	b.check(checkID(relation.ID))
	b.noteRepeat(town.KindRelation, relation.ID, f[4].rest)
	b.relations = append(b.relations, relation)
}
