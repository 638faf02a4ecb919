package town

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ID names a thing for the life of a city, such as way/44963556 or school/3. The zero ID names nothing.
type ID uint64

// Kind is the part of an [ID] before the slash.
type Kind uint8

// The kinds of ID. The first three are OpenStreetMap's. Their numbers are stored in saves.
const (
	KindNode Kind = iota + 1
	KindWay
	KindRelation
	KindBuilding
	KindSchool
	KindWorkplace
	KindShelter
	KindCitizen
	KindBuilt // added to a running city
	KindLink  // an index into Roads.Links
	KindVenue // one that is generated or assumed
)

// A name that is added must be one that [NewModID] refuses, as a mod may already use any other.
var kindNames = [...]string{
	"", "node", "way", "relation", "building", "school", "workplace", "shelter", "citizen", "built", "link", "town_venue",
}

const numberBits = 56

// NewID returns the ID of the given kind and number. The number may be negative, and only its low 56 bits are kept.
func NewID(kind Kind, number int64) ID {
	return ID(kind)<<numberBits | ID(number)&(1<<numberBits-1)
}

// Kind returns the part before the slash.
func (id ID) Kind() Kind {
	if id.isOfMod() {
		return KindMod
	}
	return Kind(id >> numberBits)
}

// Number returns the part after the slash.
func (id ID) Number() int64 {
	if id.isOfMod() {
		return int64(id & MostModNumber)
	}
	return int64(id<<(64-numberBits)) >> (64 - numberBits)
}

// String returns kind/number, or "" for the zero ID.
func (id ID) String() string {
	if id == 0 {
		return ""
	}
	kind := nameOf(kindNames[:], uint8(id.Kind()))
	if id.isOfMod() {
		kind = id.modKind()
	}
	return kind + "/" + strconv.FormatInt(id.Number(), 10)
}

// ParseID is the inverse of [ID.String] for every ID but the zero one and mods'. For those, see [ParseModID].
func ParseID(text string) (ID, error) {
	name, digits, _ := strings.Cut(text, "/")
	kind := slices.Index(kindNames[:], name)
	number, err := strconv.ParseInt(digits, 10, numberBits)
	if kind <= 0 || err != nil {
		return 0, fmt.Errorf("%q is not an id such as way/44963556", text)
	}
	return NewID(Kind(kind), number), nil
}
