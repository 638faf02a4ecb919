package lists

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/borough/borough/internal/importer/survey"
	"github.com/borough/borough/town"
)

// column holds one figure of every row of a population list, or absent.
type column struct {
	// Figure says what is counted. It has no Target.
	town.Figure
	values []int32
}

// oldest is the greatest age that a band may name.
const oldest = 120

var (
	betweenWords = regexp.MustCompile(`[^\pL\d+%]+`)
	closedBand   = regexp.MustCompile(`^(?:age[sd]?|alter) ?(\d{1,3}) ?(?:to|bis| ) ?(\d{1,3})(?: ?years)?$`)
	openBand     = regexp.MustCompile(`^(?:age[sd]?|alter) ?(\d{1,3}) ?(?:\+|plus|(?:(?:and|or) ?)?(?:up|over|older|more))(?: ?years)?$`)
	firstBand    = regexp.MustCompile(`^age[sd]? ?under ?(\d{1,3})(?: ?years)?$`)
)

// bandOf reads a header such as age_0_14, "Age 15-64" or "aged 65+". A band that runs backwards has BelowAge <= FromAge.
func bandOf(title string) (town.Figure, bool) {
	if len(title) >= 60 || !strings.ContainsAny(title, "0123456789") || isShare(title) {
		return town.Figure{}, false
	}
	if unit := strings.IndexAny(title, "(["); unit > 0 && strings.ContainsAny(title[:unit], "0123456789") {
		title = title[:unit]
	}
	words := strings.TrimSpace(betweenWords.ReplaceAllString(strings.ToLower(title), " "))
	age := func(digits string) uint8 {
		n, _ := strconv.Atoi(digits)
		return uint8(min(n, oldest))
	}
	band := town.Figure{Measure: town.Aged}
	if ages := closedBand.FindStringSubmatch(words); ages != nil {
		band.FromAge, band.BelowAge = age(ages[1]), age(ages[2])+1
	} else if ages := openBand.FindStringSubmatch(words); ages != nil {
		band.FromAge = age(ages[1])
	} else if ages := firstBand.FindStringSubmatch(words); ages != nil && age(ages[1]) > 0 {
		band.BelowAge = age(ages[1])
	} else {
		return band, false
	}
	return band, true
}

// isShare reports whether a header marks its figures as shares or rates, which must not be taken for counts.
func isShare(title string) bool {
	title = strings.ToLower(title)
	return strings.ContainsAny(title, "%‰") || strings.Contains(title, "(per ") || strings.Contains(title, "percent")
}

// bandHeadings returns a heading for each band of ages that a header or --column names.
func (l layout) bandHeadings(header []string) (bands []heading) {
	if l.list != populationList {
		return nil
	}
	titles := slices.Clone(header)
	for _, key := range slices.Sorted(maps.Keys(l.named)) {
		titles = append(titles, strings.TrimPrefix(key, populationList+"."))
	}
	seen := map[town.Figure]bool{}
	for _, title := range titles {
		if band, ok := bandOf(title); ok && !seen[band] && len(bands) <= 2*oldest {
			seen[band], bands = true, append(bands, heading{field: field(band.Column())})
		}
	}
	return bands
}

// figures returns what a list may count: each measure at the index of its number, and then the list's bands, youngest first.
func (s *sheet) figures() []town.Figure {
	var all []town.Figure
	for m := range town.Aged {
		all = append(all, town.Figure{Measure: m})
	}
	for f := range s.columns {
		if band, ok := bandOf(string(f)); ok {
			all = append(all, band)
		}
	}
	slices.SortFunc(all[town.Aged:], func(a, b town.Figure) int {
		return cmp.Or(cmp.Compare(a.FromAge, b.FromAge), cmp.Compare(a.BelowAge, b.BelowAge))
	})
	return all
}

// figureFields returns those of the figures that the list has a column for.
func (s *sheet) figureFields() (fields []field) {
	for _, f := range s.figures() {
		if name := field(f.Column()); s.has(name) {
			fields = append(fields, name)
		}
	}
	return fields
}

// readFigures reads the rows that are wanted.
func (s *sheet) readFigures(wanted func(i int) bool) ([]column, error) {
	var columns []column
	for _, f := range s.figures() {
		name := field(f.Column())
		if f.BelowAge != 0 && f.BelowAge <= f.FromAge {
			return nil, fmt.Errorf("the ages of the column %.60q run backwards; name a band such as age_15_64", s.header[s.columns[name]])
		}
		values, err := s.counts(name, 0, survey.MaxCitizens, wanted)
		if err != nil {
			return nil, err
		}
		columns = append(columns, column{f, values})
	}
	return columns, nil
}

// ages is what a row's bands say together.
type ages struct {
	bands int
	// people is their sum, and children that of those who are all too young to work or to keep house.
	people, children int64
	// complete says that the bands hold every age.
	complete bool
}

// agesOf fails if two bands of a row overlap.
func (c *census) agesOf(i int32) (ages, error) {
	const workingAge = 16
	var a ages
	var last *column
	gaps, next := false, uint8(0)
	for k := range c.columns[town.Aged:] {
		band := &c.columns[int(town.Aged)+k]
		if band.values[i] == absent {
			continue
		}
		if last != nil && (last.BelowAge == 0 || band.FromAge < last.BelowAge) {
			return a, fmt.Errorf("%s gives both %s and %s, which overlap; leave one out", c.labelOf(i), last.Column(), band.Column())
		}
		gaps, next, last = gaps || band.FromAge != next, band.BelowAge, band
		a.bands, a.people = a.bands+1, a.people+int64(band.values[i])
		if band.BelowAge != 0 && band.BelowAge <= workingAge {
			a.children += int64(band.values[i])
		}
	}
	a.complete = last != nil && !gaps && (next == 0 || next >= 100)
	return a, nil
}
