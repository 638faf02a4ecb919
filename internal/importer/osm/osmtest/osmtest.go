// Package osmtest draws small maps and writes them in every encoding, for tests.
package osmtest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/borough/borough/internal/importer/osm"
	"github.com/borough/borough/town"
)

// Map is a map being drawn. Positions are given in metres east and north of its origin.
type Map struct {
	Nodes     []osm.Node
	Ways      []osm.Way
	Relations []osm.Relation

	projection town.Projection
	lastID     int64
	corners    map[town.LonLat]int64
	backwards  bool
}

// New returns an empty map. Its ids lie past 2^32, as new objects' do.
func New(origin town.LonLat) *Map {
	return &Map{projection: town.NewProjection(origin), lastID: 1 << 33, corners: map[town.LonLat]int64{}}
}

// Tags reads "key=value|key=value".
func Tags(text string) osm.Tags {
	var tags osm.Tags
	for pair := range strings.SplitSeq(text, "|") {
		if key, value, ok := strings.Cut(pair, "="); ok {
			tags = append(tags, osm.Tag{Key: key, Value: value})
		}
	}
	return tags
}

// At returns the position of a point.
func (m *Map) At(x, y int32) town.LonLat {
	return m.projection.Unproject(town.Point{X: x * 100, Y: y * 100})
}

// Node adds a point.
func (m *Map) Node(tags string, x, y int32) town.ID {
	m.lastID++
	m.Nodes = append(m.Nodes, osm.Node{ID: m.lastID, At: m.At(x, y), Tags: Tags(tags)})
	return town.NewID(town.KindNode, m.lastID)
}

// Way adds a line through x, y, x, y and so on. Ways share a node wherever they share a corner.
func (m *Map) Way(tags string, xy ...int32) town.ID {
	way := osm.Way{Tags: Tags(tags)}
	for p := range slices.Chunk(xy, 2) {
		at := m.At(p[0], p[1])
		if m.corners[at] == 0 {
			m.corners[at] = m.Node("", p[0], p[1]).Number()
		}
		way.Nodes = append(way.Nodes, m.corners[at])
	}
	m.lastID++
	way.ID = m.lastID
	m.Ways = append(m.Ways, way)
	return town.NewID(town.KindWay, way.ID)
}

// Box adds a rectangle by its south-west corner, width and height.
func (m *Map) Box(tags string, x, y, w, h int32) town.ID {
	return m.Way(tags, x, y, x+w, y, x+w, y+h, x, y+h, x, y)
}

// Relation adds a relation of an outer way and any inner ones.
func (m *Map) Relation(tags string, outer town.ID, inner ...town.ID) town.ID {
	m.lastID++
	r := osm.Relation{ID: m.lastID, Tags: Tags(tags), Ways: []osm.Member{{ID: outer.Number(), Role: "outer"}}}
	for _, id := range inner {
		r.Ways = append(r.Ways, osm.Member{ID: id.Number(), Role: "inner"})
	}
	m.Relations = append(m.Relations, r)
	return town.NewID(town.KindRelation, r.ID)
}

// Group adds a relation with members of any kind.
func (m *Map) Group(tags string, members ...osm.Reference) town.ID {
	m.lastID++
	m.Relations = append(m.Relations, osm.Relation{ID: m.lastID, Tags: Tags(tags), Members: members})
	return town.NewID(town.KindRelation, m.lastID)
}

func membersOf(r osm.Relation) (members []osm.Reference) {
	if r.Members != nil {
		return r.Members
	}
	for _, way := range r.Ways {
		members = append(members, osm.Reference{ID: town.NewID(town.KindWay, way.ID), Role: way.Role})
	}
	if r.Via != 0 {
		members = append(members, osm.Reference{ID: town.NewID(town.KindNode, r.Via), Role: "via"})
	}
	return members
}

// Backwards returns the map set to be written last object first: relations, then ways, then nodes.
func (m *Map) Backwards() *Map {
	reversed := *m
	reversed.backwards = true
	return &reversed
}

// inOrder joins the written objects, which are given in the usual order.
func inOrder[T any](m *Map, objects []T) []T {
	if m.backwards {
		slices.Reverse(objects)
	}
	return objects
}

// Encodings returns the map in every form that holds its ids, by name.
func (m *Map) Encodings() map[string][]byte {
	return map[string][]byte{
		"dense raw PBF":           m.PBF(PBFStyle{}),
		"dense zlib PBF":          m.PBF(PBFStyle{Packing: Zlib, Metadata: true}),
		"plain LZ4 PBF":           m.PBF(PBFStyle{Packing: LZ4, Plain: true}),
		"plain zstd PBF":          m.PBF(PBFStyle{Packing: Zstd, Plain: true, Metadata: true}),
		"backwards PBF":           m.Backwards().PBF(PBFStyle{Packing: Zlib}),
		"XML":                     m.XML(),
		"backwards gzip XML":      Gzip(m.Backwards().XML()),
		"Overpass JSON":           m.Overpass(),
		"backwards Overpass JSON": m.Backwards().Overpass(),
	}
}

// File writes data to a temporary file whose name says nothing of its encoding.
func File(tb testing.TB, data []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "download")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}
