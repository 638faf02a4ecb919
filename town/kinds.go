package town

import (
	"fmt"
	"slices"
	"strings"
)

// Use is what a building is mainly for.
type Use uint8

// The uses of a building. Their numbers are stored in saves.
const (
	UseOther Use = iota // sheds, garages, huts, stables: nobody lives or works there
	UseResidential
	UseMixed // homes above shops or offices
	UseCommercial
	UseOffice
	UseIndustrial
	UseFarm
	UsePublic
	UseSchool
	UseShelter
)

var useNames = [...]string{
	"other", "residential", "mixed", "commercial", "office", "industrial", "farm", "public", "school", "shelter",
}

// String returns the name that tables and scenarios give the use.
func (u Use) String() string { return nameOf(useNames[:], uint8(u)) }

// ParseUse is the inverse of [Use.String].
func ParseUse(name string) (Use, error) {
	i := slices.Index(useNames[:], name)
	if i < 0 {
		return 0, fmt.Errorf("%q is not a use; the uses are %s", name, strings.Join(useNames[:], ", "))
	}
	return Use(i), nil
}

// Source says where a building or a facility came from.
type Source uint8

// The sources. Their numbers are stored in saves.
const (
	FromMap   Source = iota
	FromUser         // a list, a scenario or an edit
	Generated        // part of a generated town
	Assumed          // not on the map, but the town could not do without it
)

var sourceNames = [...]string{"map", "user", "generated", "assumed"}

// String returns the name that tables give the source.
func (s Source) String() string { return nameOf(sourceNames[:], uint8(s)) }

func nameOf(names []string, i uint8) string {
	if int(i) < len(names) {
		return names[i]
	}
	return fmt.Sprintf("unknown(%d)", i)
}
