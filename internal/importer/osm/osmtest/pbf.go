package osmtest

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"

	"github.com/borough/borough/internal/importer/osm"
	"github.com/borough/borough/town"
)

// Packing is how a PBF block is compressed.
type Packing uint8

// The packings of a block.
const (
	Raw Packing = iota
	Zlib
	LZ4
	Zstd
)

// PBFStyle is one of the ways to write a PBF file.
type PBFStyle struct {
	Packing         Packing
	Plain, Metadata bool
	// Feature is one more that the file says it requires.
	Feature string
}

// Message is a protocol buffer message.
type Message []byte

// Number adds a field that holds a number.
func (m Message) Number(field, value uint64) Message {
	return binary.AppendUvarint(binary.AppendUvarint(m, field<<3), value)
}

// Bytes adds a field that holds bytes.
func (m Message) Bytes(field uint64, value []byte) Message {
	return append(binary.AppendUvarint(binary.AppendUvarint(m, field<<3|2), uint64(len(value))), value...)
}

func zigzag(n int64) uint64 { return uint64(n<<1 ^ n>>63) }

func deltas(values []int64) (packed []byte) {
	last := int64(0)
	for _, v := range values {
		packed, last = binary.AppendVarint(packed, v-last), v
	}
	return packed
}

// Frame puts a Blob message into a file's frame.
func Frame(kind string, blob Message) []byte {
	header := Message{}.Bytes(1, []byte(kind)).Number(3, uint64(len(blob)))
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(header))), header, blob)
}

func pack(data []byte, packing Packing) Message {
	sized := Message{}.Number(2, uint64(len(data)))
	// Packing into memory cannot fail.
	switch packing {
	case Zlib:
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		_, _ = w.Write(data)
		_ = w.Close()
		return sized.Bytes(3, packed.Bytes())
	case LZ4:
		packed := make([]byte, lz4.CompressBlockBound(len(data)))
		n, _ := lz4.CompressBlock(data, packed, nil)
		return sized.Bytes(6, packed[:n])
	case Zstd:
		return sized.Bytes(7, zstd.EncodeTo(nil, data))
	}
	return Message{}.Bytes(1, data)
}

// block is a PrimitiveBlock being written.
type block struct {
	PBFStyle
	strings Message
	count   uint64
}

func (b *block) text(list []byte, s string) []byte {
	b.strings, b.count = b.strings.Bytes(1, []byte(s)), b.count+1
	return binary.AppendUvarint(list, b.count-1)
}

func (b *block) object(id uint64, tags osm.Tags) Message {
	var keys, values []byte
	for _, t := range tags {
		keys, values = b.text(keys, t.Key), b.text(values, t.Value)
	}
	m := Message{}.Number(1, id).Bytes(2, keys).Bytes(3, values)
	if b.Metadata {
		m = m.Bytes(4, Message{}.Number(1, 2))
	}
	return m
}

func (b *block) nodes(nodes []osm.Node) (group Message) {
	if b.Plain {
		for _, n := range nodes {
			node := b.object(zigzag(n.ID), n.Tags)
			group = group.Bytes(1, node.Number(8, zigzag(int64(n.At.Lat))).Number(9, zigzag(int64(n.At.Lon))))
		}
		return group
	}
	var ids, lats, lons []int64
	var pairs []byte
	for _, n := range nodes {
		ids, lats, lons = append(ids, n.ID), append(lats, int64(n.At.Lat)), append(lons, int64(n.At.Lon))
		for _, t := range n.Tags {
			pairs = b.text(b.text(pairs, t.Key), t.Value)
		}
		pairs = append(pairs, 0)
	}
	dense := Message{}.Bytes(1, deltas(ids))
	if b.Metadata {
		dense = dense.Bytes(5, Message{}.Bytes(1, bytes.Repeat([]byte{2}, len(ids))))
	}
	return group.Bytes(2, dense.Bytes(8, deltas(lats)).Bytes(9, deltas(lons)).Bytes(10, pairs))
}

func (b *block) ways(ways []osm.Way) (group Message) {
	for _, w := range ways {
		group = group.Bytes(3, b.object(uint64(w.ID), w.Tags).Bytes(8, deltas(w.Nodes)))
	}
	return group
}

func (b *block) relations(relations []osm.Relation) (group Message) {
	for _, r := range relations {
		var ids []int64
		var roles, types []byte
		for _, m := range membersOf(r) {
			ids, roles, types = append(ids, m.ID.Number()), b.text(roles, m.Role), append(types, byte(m.ID.Kind()-town.KindNode))
		}
		group = group.Bytes(4, b.object(uint64(r.ID), r.Tags).Bytes(8, roles).Bytes(9, deltas(ids)).Bytes(10, types))
	}
	return group
}

// blocks writes a list in small blocks, so that even a small map has several.
func blocks[T any](style PBFStyle, list []T, group func(*block, []T) Message) (frames [][]byte) {
	for part := range slices.Chunk(list, max(len(list)/200, 16)) {
		b := &block{PBFStyle: style}
		b.text(nil, "")
		content := group(b, part)
		frames = append(frames, Frame("OSMData", pack(Message{}.Bytes(1, b.strings).Bytes(2, content), style.Packing)))
	}
	return frames
}

// PBF writes the map in the binary format.
func (m *Map) PBF(style PBFStyle) []byte {
	header := Message{}.Bytes(4, []byte("OsmSchema-V0.6"))
	if style.Feature != "" {
		header = header.Bytes(4, []byte(style.Feature))
	}
	frames := inOrder(m, slices.Concat(blocks(style, m.Nodes, (*block).nodes), blocks(style, m.Ways, (*block).ways),
		blocks(style, m.Relations, (*block).relations)))
	return append(Frame("OSMHeader", pack(header, style.Packing)), slices.Concat(frames...)...)
}
