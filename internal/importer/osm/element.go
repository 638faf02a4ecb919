package osm

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/borough/borough/internal/geom/degrees"
	"github.com/borough/borough/town"
)

// element is an object as XML and Overpass JSON write it. Overpass can put the positions of a way's nodes, and of a
// relation's ways, inside the object.
type element struct {
	Type string      `json:"type"`
	ID   json.Number `json:"id"`
	rawPosition
	Version  json.Number   `json:"version"`
	Centre   *rawPosition  `json:"center"`
	Bounds   *rawBounds    `json:"bounds"`
	Nodes    []int64       `json:"nodes"`
	Geometry []rawPosition `json:"geometry"`
	Members  []rawMember   `json:"members"`
	Visible  *bool         `json:"visible"`
	tags     Tags
}

// rawPosition is empty for a node that the file has no position for.
type rawPosition struct {
	Lon json.Number `json:"lon"`
	Lat json.Number `json:"lat"`
}

type rawMember struct {
	Type     string        `json:"type"`
	Ref      int64         `json:"ref"`
	Role     string        `json:"role"`
	Geometry []rawPosition `json:"geometry"`
	rawPosition
}

func (p rawPosition) parse() (town.LonLat, error) {
	return degrees.ParseLonLat(string(p.Lon), string(p.Lat))
}

var kindsByName = map[string]town.Kind{"node": town.KindNode, "way": town.KindWay, "relation": town.KindRelation}

func parseID(text string) (int64, error) {
	id, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the id %.30q is not a whole number", text)
	}
	return id, checkID(id)
}

// addElement adds a node, way or relation, and passes over anything else.
func (b *batch) addElement(e *element) error {
	kind := kindsByName[strings.ToLower(strings.TrimSpace(e.Type))]
	if kind == 0 {
		return nil
	}
	id, err := parseID(string(e.ID))
	if err != nil {
		return fmt.Errorf("a %s: %w", e.Type, err)
	}
	if number, err := e.Version.Int64(); err == nil {
		b.addVersion(town.NewID(kind, id), uint64(number))
	}
	switch {
	case len(e.tags) > MaxTags:
		err = errManyTags
	case e.Visible != nil && !*e.Visible:
		b.deleted = append(b.deleted, town.NewID(kind, id))
	case kind == town.KindNode && e.rawPosition == rawPosition{}:
		b.unplaced = append(b.unplaced, Node{ID: id, Tags: e.tags})
	case kind == town.KindNode:
		var at town.LonLat
		if at, err = e.parse(); err == nil {
			b.addNode(id, at, e.tags)
		}
	case kind == town.KindWay:
		way := Way{ID: id, Tags: e.tags}
		way.Nodes, err = b.addGeometry(e.Nodes, e.Geometry)
		b.ways = append(b.ways, way)
	default:
		err = b.addRelation(id, e)
	}
	if err == nil && kind != town.KindNode {
		err = b.addCentre(town.NewID(kind, id), e)
	}
	if err != nil {
		return fmt.Errorf("%s/%d: %w", e.Type, id, err)
	}
	return nil
}

// missingNode stands for a node that a way gives neither an id nor a position for. No node has this id.
const missingNode = maxID + 1

// addGeometry adds the positions given inside a way, and returns the way's nodes.
func (b *batch) addGeometry(ids []int64, geometry []rawPosition) ([]int64, error) {
	named := len(ids) > 0
	if named && len(geometry) > 0 && len(geometry) != len(ids) {
		return nil, fmt.Errorf("it has %d nodes but %d positions", len(ids), len(geometry))
	}
	for i, raw := range geometry {
		p := position{id: missingNode}
		if raw != (rawPosition{}) {
			at, err := raw.parse()
			if err != nil {
				return nil, err
			}
			if p = anonymousNode(at); named {
				p.id = ids[i]
			}
			b.positions = append(b.positions, p)
		}
		if !named {
			ids = append(ids, p.id)
		}
	}
	return ids, nil
}

func (b *batch) addRelation(id int64, e *element) error {
	relation := Relation{ID: id, Tags: e.tags}
	var drawnBy []int64
	inline, all := false, needsMembers(e.tags)
	for _, m := range e.Members {
		if all {
			relation.addMember(kindsByName[m.Type], m.Ref, m.Role)
		}
		if m.Type == "node" && m.Role == "via" {
			relation.Via = m.Ref
		}
		if m.Type != "way" {
			continue
		}
		relation.Ways, drawnBy = append(relation.Ways, Member{m.Ref, m.Role}), append(drawnBy, m.Ref)
		if len(m.Geometry) > 0 {
			nodes, err := b.addGeometry(nil, m.Geometry)
			if err != nil {
				return err
			}
			drawnBy[len(drawnBy)-1], inline = b.addPart(nodes), true
		}
	}
	if inline {
		relation.inline = drawnBy
	}
	b.relations = append(b.relations, relation)
	return nil
}

// addPart adds a way without tags that is only a piece of a relation, and returns the id made for it.
func (b *batch) addPart(nodes []int64) int64 {
	id := contentID(nodes, nil)
	b.ways = append(b.ways, Way{ID: id, Nodes: nodes})
	return id
}

// checkRemark fails on the note with which Overpass ends an answer that it could not finish.
func checkRemark(remark string) error {
	if remark = strings.TrimSpace(remark); strings.Contains(remark, "runtime error") {
		return fmt.Errorf("the download is incomplete: Overpass says %.200q", remark)
	}
	return nil
}

// isAnonymous reports whether a node's id was made by [anonymousNode].
func isAnonymous(id int64) bool { return id < -maxID }

// anonymousPosition is the inverse of [anonymousNode].
func anonymousPosition(id int64) town.LonLat {
	n := id - math.MinInt64
	return town.LonLat{Lon: int32(n/latitudes - 180*degrees.One), Lat: int32(n%latitudes - 90*degrees.One)}
}

const latitudes = 180*degrees.One + 1

// anonymousNode returns a node for a position that has no id in the file. Its id is made from the position, so lines
// that meet there share the node, and is below every real id.
func anonymousNode(at town.LonLat) position {
	return position{math.MinInt64 + (int64(at.Lon)+180*degrees.One)*latitudes + int64(at.Lat) + 90*degrees.One, at}
}
