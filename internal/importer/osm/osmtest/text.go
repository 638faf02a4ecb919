package osmtest

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"html"
	"strings"

	"github.com/borough/borough/internal/importer/osm"
	"github.com/borough/borough/town"
)

var typeNames = [...]string{town.KindNode: "node", town.KindWay: "way", town.KindRelation: "relation"}

func degrees(n int32) string {
	sign := ""
	if n < 0 {
		sign, n = "-", -n
	}
	return fmt.Sprintf("%s%d.%07d", sign, n/10_000_000, n%10_000_000)
}

func each[T any](list []T, write func(T) string) []string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = write(item)
	}
	return texts
}

func joined[T any](list []T, separator string, write func(T) string) string {
	return strings.Join(each(list, write), separator)
}

func (m *Map) objects(node func(osm.Node) string, way func(osm.Way) string, rel func(osm.Relation) string) []string {
	return inOrder(m, append(append(each(m.Nodes, node), each(m.Ways, way)...), each(m.Relations, rel)...))
}

// XML writes the map as the website does.
func (m *Map) XML() []byte {
	tags := func(tags osm.Tags) string {
		return joined(tags, "", func(t osm.Tag) string {
			return fmt.Sprintf(`<tag k="%s" v="%s"/>`, html.EscapeString(t.Key), html.EscapeString(t.Value))
		})
	}
	objects := m.objects(func(n osm.Node) string {
		return fmt.Sprintf(`<node id="%d" visible="true" version="2" lat="%s" lon="%s">%s</node>`,
			n.ID, degrees(n.At.Lat), degrees(n.At.Lon), tags(n.Tags))
	}, func(w osm.Way) string {
		nodes := joined(w.Nodes, "", func(id int64) string { return fmt.Sprintf(`<nd ref="%d"/>`, id) })
		return fmt.Sprintf(`<way id="%d">%s%s</way>`, w.ID, nodes, tags(w.Tags))
	}, func(r osm.Relation) string {
		members := joined(membersOf(r), "", func(m osm.Reference) string {
			return fmt.Sprintf(`<member type="%s" ref="%d" role="%s"/>`, typeNames[m.ID.Kind()], m.ID.Number(), m.Role)
		})
		return fmt.Sprintf(`<relation id="%d">%s%s</relation>`, r.ID, members, tags(r.Tags))
	})
	return fmt.Appendf(nil, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<osm version=\"0.6\">\n%s\n</osm>\n",
		strings.Join(objects, "\n"))
}

func jsonTags(tags osm.Tags) string {
	return "{" + joined(tags, ",", func(t osm.Tag) string {
		value, _ := json.Marshal(t.Value) // a string always encodes
		return fmt.Sprintf("%q:%s", t.Key, value)
	}) + "}"
}

// Overpass writes the map as Overpass JSON.
func (m *Map) Overpass() []byte {
	objects := m.objects(func(n osm.Node) string {
		return fmt.Sprintf(`{"type":"node","id":%d,"lat":%s,"lon":%s,"tags":%s}`,
			n.ID, degrees(n.At.Lat), degrees(n.At.Lon), jsonTags(n.Tags))
	}, func(w osm.Way) string {
		nodes := joined(w.Nodes, ",", func(id int64) string { return fmt.Sprint(id) })
		return fmt.Sprintf(`{"type":"way","id":%d,"nodes":[%s],"tags":%s}`, w.ID, nodes, jsonTags(w.Tags))
	}, func(r osm.Relation) string {
		members := joined(membersOf(r), ",", func(m osm.Reference) string {
			return fmt.Sprintf(`{"type":%q,"ref":%d,"role":%q}`, typeNames[m.ID.Kind()], m.ID.Number(), m.Role)
		})
		return fmt.Sprintf(`{"type":"relation","id":%d,"members":[%s],"tags":%s}`, r.ID, members, jsonTags(r.Tags))
	})
	return fmt.Appendf(nil, "{\"version\":0.6,\"elements\":[\n%s\n]}\n", strings.Join(objects, ",\n"))
}

// GeoJSON writes the map as overpass turbo does. Every way of a relation must be closed.
func (m *Map) GeoJSON() []byte {
	positions, lines := map[int64]string{}, map[int64]string{}
	for _, n := range m.Nodes {
		positions[n.ID] = "[" + degrees(n.At.Lon) + "," + degrees(n.At.Lat) + "]"
	}
	for _, w := range m.Ways {
		lines[w.ID] = "[" + joined(w.Nodes, ",", func(id int64) string { return positions[id] }) + "]"
	}
	var features []string
	add := func(kind town.Kind, id int64, tags osm.Tags, shape, coordinates string) {
		if len(tags) > 0 {
			features = append(features, fmt.Sprintf(
				`{"type":"Feature","id":"%s","properties":%s,"geometry":{"type":%q,"coordinates":%s}}`,
				town.NewID(kind, id), jsonTags(tags), shape, coordinates))
		}
	}
	for _, n := range m.Nodes {
		add(town.KindNode, n.ID, n.Tags, "Point", positions[n.ID])
	}
	for _, w := range m.Ways {
		if w.Nodes[0] == w.Nodes[len(w.Nodes)-1] && w.Tags.Get("highway") == "" {
			add(town.KindWay, w.ID, w.Tags, "Polygon", "["+lines[w.ID]+"]")
		} else {
			add(town.KindWay, w.ID, w.Tags, "LineString", lines[w.ID])
		}
	}
	for _, r := range m.Relations {
		rings := joined(r.Ways, ",", func(m osm.Member) string { return lines[m.ID] })
		add(town.KindRelation, r.ID, r.Tags, "MultiPolygon", "[["+rings+"]]")
	}
	return fmt.Appendf(nil, "{\"type\":\"FeatureCollection\",\"features\":[\n%s\n]}\n",
		strings.Join(inOrder(m, features), ",\n"))
}

// Gzip compresses data.
func Gzip(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a buffer takes everything
	_ = w.Close()
	return packed.Bytes()
}
